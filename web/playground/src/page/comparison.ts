// The dialog that plays the same swings at several frame rates, and sets the scores side by side.

import type { Character } from "../character/character.ts";
import { SWINGS_IN_A_ROUND } from "../game/drill.ts";
import { playRound } from "../game/round.ts";
import { addSwing, byMethod, emptyScore, type Method, METHODS } from "../hits/score.ts";
import { count, find, focusGame } from "./dom.ts";
import { LOOKS } from "./methods.ts";
import { complain } from "./notice.ts";

const COMPARED_RATES = [5, 10, 15, 30, 60, 120, 240];

export class Comparison {
  readonly #dialog = find("#comparison", HTMLDialogElement);
  readonly #rows = find("tbody", HTMLTableSectionElement, this.#dialog);
  readonly #hint = find("#no-hits", HTMLElement);
  #run = new AbortController();

  constructor(character: () => Character) {
    find("#swings", HTMLElement).textContent = String(SWINGS_IN_A_ROUND);
    for (const method of METHODS) {
      const heading = find("thead tr", HTMLElement).appendChild(document.createElement("th"));
      [heading.textContent, heading.style.color] = [LOOKS[method].name, LOOKS[method].ink];
    }
    find("#compare", HTMLElement).addEventListener("click", () => {
      this.#run.abort();
      this.#run = new AbortController();
      this.#dialog.showModal();
      this.#fill(character(), this.#run.signal).catch((error: unknown) => {
        this.#dialog.close();
        complain("The comparison has stopped.", error, "Try another attack or weapon.");
      });
    });
    this.#dialog.addEventListener("close", () => {
      this.#run.abort();
      focusGame();
    });
    addEventListener("drop", () => this.#dialog.close());
  }

  get isOpen(): boolean {
    return this.#dialog.open;
  }

  async #fill(character: Character, signal: AbortSignal): Promise<void> {
    this.#rows.replaceChildren();
    this.#rows.ariaBusy = "true";
    this.#hint.hidden = true;
    let hasHit = false;
    for (const { fps, cells } of COMPARED_RATES.map((fps) => this.#addRow(fps))) {
      const score = emptyScore();
      for (const swing of playRound(character, fps)) {
        addSwing(score, swing);
        // The page answers its user between two swings.
        await new Promise((resume) => setTimeout(resume));
        if (signal.aborted) return;
      }
      for (const method of METHODS) {
        const { landed, lost, ghost } = score[method];
        const cell = cells[method];
        const hits = landed + lost;
        hasHit ||= hits > 0;
        cell.textContent = hits ? `${String(landed)} of ${String(hits)}` : "No hits";
        cell.style.setProperty("--landed", `${String(hits && (100 * landed) / hits)}%`);
        if (ghost)
          cell.appendChild(document.createElement("small")).append(count(ghost, "false hit"));
      }
    }
    this.#hint.hidden = hasHit;
    this.#rows.ariaBusy = "false";
  }

  #addRow(fps: number): { fps: number; cells: Record<Method, HTMLElement> } {
    const row = this.#rows.insertRow();
    row.appendChild(document.createElement("th")).append(`${String(fps)} fps`);
    const cells = byMethod((method) => {
      const cell = row.insertCell();
      cell.textContent = "…";
      cell.style.setProperty("--ink", LOOKS[method].ink);
      return cell;
    });
    return { fps, cells };
  }
}
