// The keyboard, the mouse, and the stick and button of a touch screen.

import { Vector2, Vector3 } from "three";

import type { Intent } from "../game/steering.ts";
import { type Method, METHODS } from "../hits/score.ts";
import { find, focusGame } from "./dom.ts";

/** By the keys' places, so that other layouts have the same cluster. */
const DIRECTIONS: Partial<Record<string, readonly [x: number, z: number]>> = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};
const ATTACKS = ["Space", "Pointer"];
/** In pixels. */
const STICK_TRAVEL = 36;
const DEAD_ZONE = 0.2;

interface Listeners {
  onPlay: () => void;
  onMethod: (method: Method) => void;
}

export class Controls {
  readonly #held = new Set<string>();
  /** Pressed since the last frame. At 5 fps a whole tap fits between two. */
  readonly #tapped = new Set<string>();
  readonly #stick = new Vector2();
  readonly #listeners: Listeners;

  constructor(listeners: Listeners) {
    this.#listeners = listeners;
    addEventListener("keydown", (event) => this.#onKey(event));
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
    this.#watchCanvas(find("#canvas", HTMLElement));
    this.#watchAttack(find("#attack", HTMLElement));
    // A keyboard or a screen reader clicks with no pointer.
    find("#attack", HTMLElement).addEventListener("click", ({ detail }) => {
      if (detail === 0) this.#tap();
    });
    this.#watchStick(find("#stick", HTMLElement), find("#knob", HTMLElement));
  }

  /** Call it once for each frame of the game. */
  take(): Intent {
    const codes = new Set([...this.#held, ...this.#tapped]);
    const attack = ATTACKS.some((code) => codes.has(code));
    this.#tapped.clear();
    const move = new Vector3();
    if (this.#stick.length() > DEAD_ZONE) move.set(this.#stick.x, 0, this.#stick.y);
    for (const code of codes) {
      const [x, z] = DIRECTIONS[code] ?? [0, 0];
      move.add({ x, y: 0, z });
    }
    return { move: move.clampLength(0, 1), attack };
  }

  #press(code: string): void {
    this.#held.add(code);
    this.#tapped.add(code);
    this.#listeners.onPlay();
  }

  #tap(): void {
    this.#press("Pointer");
    this.#held.delete("Pointer");
  }

  #onKey(event: KeyboardEvent): void {
    const { code, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    const method = METHODS.find((_, index) => code === `Digit${String(index + 1)}`);
    if (!(method || DIRECTIONS[code] || ATTACKS.includes(code)) || isKeptBy(target, code)) return;
    event.preventDefault();
    if (target.closest("form")) focusGame();
    if (method) this.#listeners.onMethod(method);
    else this.#press(code);
  }

  /** A finger attacks as it lifts. One that scrolls the page is cancelled before that. */
  #watchCanvas(canvas: HTMLElement): void {
    const isFinger = ({ pointerType }: PointerEvent): boolean => pointerType !== "mouse";
    this.#watchAttack(canvas, isFinger);
    canvas.addEventListener("pointerup", (event) => {
      if (isFinger(event)) this.#tap();
    });
  }

  #watchAttack(element: HTMLElement, isIgnored?: (event: PointerEvent) => boolean): void {
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || isIgnored?.(event)) return;
      element.setPointerCapture(event.pointerId);
      this.#press("Pointer");
    });
    for (const end of ["pointerup", "pointercancel"]) {
      element.addEventListener(end, () => this.#held.delete("Pointer"));
    }
  }

  #watchStick(pad: HTMLElement, knob: HTMLElement): void {
    const tilt = (x: number, y: number): void => {
      const pixels = new Vector2(x, y).clampLength(0, STICK_TRAVEL);
      knob.style.translate = `${String(pixels.x)}px ${String(pixels.y)}px`;
      this.#stick.copy(pixels).divideScalar(STICK_TRAVEL);
    };
    const follow = (event: PointerEvent): void => {
      if (!pad.hasPointerCapture(event.pointerId)) return;
      const { x, y, width, height } = pad.getBoundingClientRect();
      tilt(event.clientX - x - width / 2, event.clientY - y - height / 2);
      this.#listeners.onPlay();
    };
    pad.addEventListener("pointerdown", (event) => {
      pad.setPointerCapture(event.pointerId);
      follow(event);
    });
    pad.addEventListener("pointermove", follow);
    for (const end of ["pointerup", "pointercancel"]) pad.addEventListener(end, () => tilt(0, 0));
  }
}

/** Whether a focused control needs one of the game's keys in order to be worked by keyboard. */
function isKeptBy(control: Element, code: string): boolean {
  if (control.closest("dialog")) return true;
  if (code.startsWith("Digit")) return control.matches("[type=number]");
  if (code.startsWith("Arrow")) return control.matches("input, select");
  return code === "Space" && control.matches("button, summary, [type=checkbox], [type=radio]");
}
