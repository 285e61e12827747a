// The file button, dropping a file, and the form that corrects the guesses about it.

import type { Attack, Character } from "../character/character.ts";
import { type Arm, armsOf, likelyArm } from "../guest/arms.ts";
import { cast } from "../guest/casting.ts";
import { likelyAttack, likelyWindow } from "../guest/clips.ts";
import { labelOf } from "../guest/names.ts";
import { type Guest, readGuest, release } from "../guest/read.ts";
import { Refusal } from "../refusal.ts";
import { find, focusGame } from "./dom.ts";
import { closeNotice, complain } from "./notice.ts";

/** In the order of `armsOf`. */
const GROUPS: readonly (readonly [Arm["kind"], string])[] = [
  ["mesh", "Meshes"],
  ["flesh", "Bones, with the skin that they move"],
  ["placeholder", "A placeholder sword"],
];

interface Choice {
  readonly caption: string;
  readonly guest: Guest;
  readonly arms: readonly Arm[];
  readonly arm: Arm;
  readonly attack: Attack;
}

export class Wardrobe {
  readonly #section = find("#guest", HTMLElement);
  readonly #form = find("#casting", HTMLFormElement);
  readonly #attack = find("#cast-attack", HTMLSelectElement);
  readonly #weapon = find("#cast-weapon", HTMLSelectElement);
  readonly #start = find("#cast-start", HTMLInputElement);
  readonly #end = find("#cast-end", HTMLInputElement);
  readonly #caption = find("#file-name", HTMLElement);
  readonly #play: (character: Character) => void;
  #choice: Choice | undefined;
  /** Files are read one at a time, so that the last one given is the one that stays. */
  #reading = Promise.resolve();

  /** `play` must change nothing if it throws. */
  constructor(knight: Character, play: (character: Character) => void) {
    this.#play = play;
    const [input, open] = [find("#file", HTMLInputElement), find("#open", HTMLElement)];
    open.addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      this.#open(input.files?.[0]);
      input.value = "";
    });
    find("#restore", HTMLElement).addEventListener("click", () => {
      play(knight);
      this.#adopt(undefined);
      open.focus({ preventScroll: true });
    });
    this.#watchForm();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, (event) => {
        event.preventDefault();
        document.body.classList.toggle("dropping", type === "dragover");
        if (type === "drop") this.#open(event.dataTransfer?.files[0]);
      });
    }
  }

  /** A correction by pointer, or one that Enter ends, gives all keys back to the game. */
  #watchForm(): void {
    let pointedAt: EventTarget | null = null;
    this.#form.addEventListener("pointerdown", ({ target }) => (pointedAt = target));
    this.#form.addEventListener("keydown", ({ key, target }) => {
      pointedAt = null;
      if (key === "Enter" && target instanceof HTMLInputElement) focusGame();
    });
    this.#form.addEventListener("change", ({ target }) => {
      this.#correct();
      if (target === pointedAt) focusGame();
    });
  }

  #open(file: File | undefined): void {
    if (!file) return;
    const load = async (): Promise<void> => {
      const guest = await readGuest(file);
      const arms = armsOf(guest);
      const [arm, clip] = [likelyArm(arms, guest), likelyAttack(guest.clips)];
      if (!arm) throw new Refusal("It has no bone or moving part that could hold a weapon.");
      const caption =
        file.name +
        (guest.lacksTextures ? ", without the textures that it keeps in other files" : "");
      this.#try({ caption, guest, arms, arm, attack: { clip, window: likelyWindow(clip) } });
    };
    this.#reading = this.#reading.then(load).catch((error: unknown) => {
      const advice = "Its attack does not play. Bake its animation and export it again.";
      complain(`${file.name} cannot be used.`, error, advice);
    });
  }

  #correct(): void {
    const old = this.#choice;
    const clip = old?.guest.clips[this.#attack.selectedIndex];
    const arm = old?.arms[this.#weapon.selectedIndex];
    if (!clip || !arm) return;
    const typed = [this.#start.valueAsNumber, this.#end.valueAsNumber] as const;
    try {
      this.#try({
        ...old,
        arm,
        attack: { clip, window: clip === old.attack.clip ? typed : likelyWindow(clip) },
      });
    } catch (error) {
      const advice = "That weapon cannot be swung in that animation. Choose another of either.";
      complain("That choice cannot be used.", error, advice);
    }
  }

  #try(choice: Choice): void {
    this.#play(cast(choice.guest, choice.arm, choice.attack));
    this.#adopt(choice);
  }

  #adopt(choice: Choice | undefined): void {
    const old = this.#choice;
    this.#choice = choice;
    closeNotice();
    this.#section.hidden = !choice;
    this.#caption.textContent = choice?.caption ?? "";
    if (old && old.guest !== choice?.guest) release(old.guest);
    if (!choice) return;

    const { guest, arms, arm, attack } = choice;
    if (guest !== old?.guest) {
      this.#attack.replaceChildren(...guest.clips.map((clip) => new Option(clip.name)));
      this.#weapon.replaceChildren(...groupsOf(arms));
      // A phone then shows as much of the yard as fits above the form.
      scrollTo(0, 0);
      this.#section.scrollIntoView({ block: "nearest" });
    }
    this.#attack.selectedIndex = guest.clips.indexOf(attack.clip);
    this.#weapon.selectedIndex = arms.indexOf(arm);
    this.#start.max = this.#end.max = String(attack.clip.duration);
    [this.#start.valueAsNumber, this.#end.valueAsNumber] = attack.window;
  }
}

function groupsOf(arms: readonly Arm[]): HTMLOptGroupElement[] {
  return GROUPS.flatMap(([kind, label]) => {
    const group = Object.assign(document.createElement("optgroup"), { label });
    const prefix = kind === "placeholder" ? "A sword on " : "";
    for (const { object } of arms.filter((arm) => arm.kind === kind))
      group.append(new Option(prefix + labelOf(object)));
    return group.hasChildNodes() ? [group] : [];
  });
}
