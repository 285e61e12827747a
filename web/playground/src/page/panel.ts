// The frame rate, the methods with their scores, and the switches.

import { RATES } from "../game/rates.ts";
import { byMethod, type Method, METHODS, type Score } from "../hits/score.ts";
import { count, find, focusGame, prefersStillness, setText } from "./dom.ts";
import { LOOKS } from "./methods.ts";
import { closeNotice } from "./notice.ts";

const FIRST_RATE = 15;

export class Panel {
  readonly autopilot = find("#autopilot", HTMLInputElement);
  readonly shapes = find("#shapes", HTMLInputElement);
  method: Method = "overlap";
  readonly #rate = find("#rate", HTMLInputElement);
  readonly #cards = byMethod((method) => this.#addCard(method));

  constructor(onRateChange: () => void) {
    this.#rate.max = String(RATES.length - 1);
    this.#rate.valueAsNumber = RATES.indexOf(FIRST_RATE);
    this.#rate.addEventListener("input", () => {
      this.#showRate();
      onRateChange();
    });
    this.#showRate();
    this.choose(this.method);
    this.autopilot.checked = !prefersStillness;

    find("#dismiss", HTMLElement).addEventListener("click", () => {
      closeNotice();
      focusGame();
    });
    // After a click, the arrows and the space bar should play, and not work that control again.
    find("#panel", HTMLElement).addEventListener("pointerup", ({ target }) => {
      if (target instanceof Element && !target.closest("form, #compare")) {
        setTimeout(focusGame);
      }
    });
  }

  get fps(): number {
    return RATES[this.#rate.valueAsNumber] ?? FIRST_RATE;
  }

  choose(method: Method): void {
    this.method = method;
    find("input", HTMLInputElement, this.#cards[method]).checked = true;
    document.body.style.setProperty("--ink", LOOKS[method].ink);
  }

  show(score: Score): void {
    for (const method of METHODS) {
      const { landed, lost, ghost } = score[method];
      const part = (selector: string): HTMLElement =>
        find(selector, HTMLElement, this.#cards[method]);
      setText(part(".lost"), landed + lost ? `${String(lost)} lost` : "No hits");
      setText(part(".landed"), landed + lost ? `of ${count(landed + lost, "hit")}` : "yet");
      setText(part(".ghosts"), ghost ? count(ghost, "false hit") : "");
      part(".bar span").style.width = `${String(lost && (100 * lost) / (landed + lost))}%`;
      this.#cards[method].classList.toggle("losing", lost > 0);
    }
    const { landed, lost } = score[this.method];
    const result =
      landed + lost ? `lost ${String(lost)} of ${count(landed + lost, "hit")}` : "has no hits yet";
    const headline = `${LOOKS[this.method].name} at ${String(this.fps)} fps ${result}`;
    setText(find("#headline", HTMLElement), headline);
  }

  #showRate(): void {
    find("#fps", HTMLElement).textContent = this.#rate.ariaValueText = `${String(this.fps)} fps`;
  }

  #addCard(method: Method): HTMLElement {
    const template = find("#method", HTMLTemplateElement).content;
    const card = document.importNode(find("label", HTMLElement, template), true);
    card.id = method;
    card.style.setProperty("--ink", LOOKS[method].ink);
    find(".name", HTMLElement, card).textContent = LOOKS[method].name;
    find(".about", HTMLElement, card).textContent = LOOKS[method].about;
    card.addEventListener("change", () => this.choose(method));
    return find("#methods", HTMLElement).appendChild(card);
  }
}
