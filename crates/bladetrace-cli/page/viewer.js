// Holds what is shown. The picture and every control are drawn from that, and never read back.

import { saveAddress } from "./address.js";
import { Camera } from "./camera.js";
import { page, shotOf } from "./data.js";
import { byId } from "./dom.js";
import { showLabels, showTip } from "./labels.js";
import { showLegend } from "./legend.js";
import { listOutcomes, showChosen } from "./outcomes.js";
import { Picture } from "./picture.js";
import { showLanes, showTime } from "./timeline.js";
import { clamp } from "./vector.js";

export class Viewer {
  /** @param {Shot} shot @param {(choice: Choice) => void} showChoice Brings the menus in line. */
  constructor(shot, showChoice) {
    /** @type {Shown} */
    this.shown = { ...shot, time: shot.take.moment, chosen: null, hidden: new Set() };
    this.showChoice = showChoice;
    this.canvas = byId("view", HTMLCanvasElement);
    this.picture = new Picture(this.canvas, new Camera(page.axes, shot.take.framing));
    /** The latest choice, whose film may still be unpacking. */
    this.wanted = shot.choice;
    /** The animation frame that has been asked for, while playing. @type {number | null} */
    this.playing = null;
    /** What the editor draws over the picture, and does with a tap. @type {Tool | null} */
    this.tool = null;
  }

  /**
   * Shows a take, a method and a rate, at their most telling outcome unless a time is given.
   * @param {Partial<Choice>} change
   * @param {{outcome: number, time: number, hidden: Set<Ink>}} [saved]
   */
  async open(change, saved) {
    const choice = (this.wanted = { ...this.wanted, ...change });
    document.body.setAttribute("aria-busy", "true");
    const shot = await shotOf(choice);
    if (choice !== this.wanted) return;
    const [{ take, variant }, before] = [shot, this.shown];
    const isNew = choice.take !== before.choice.take;
    const hasTime = saved && Number.isFinite(saved.time);
    const chosen = variant.outcomes[hasTime ? saved.outcome : (variant.chosen ?? -1)] ?? null;
    const time = hasTime
      ? saved.time
      : (chosen?.time ?? (isNew || before.chosen ? take.moment : before.time));
    this.shown = {
      ...shot,
      chosen,
      time: clamp(time, take.times[0], take.times[1]),
      hidden: saved?.hidden ?? before.hidden,
    };
    if (isNew) this.picture.camera = new Camera(page.axes, take.framing);

    this.showChoice(choice);
    listOutcomes(shot, (outcome) => this.choose(outcome));
    showLanes(shot);
    showLegend(this.shown, () => this.settle());
    showChosen(this.shown, () => this.unchoose());
    this.move((camera) => camera.reveal(chosen?.points ?? []));
    this.settle();
    document.body.setAttribute("aria-busy", "false");
  }

  /** Goes to an outcome, and brings it into view on the canvas and on the screen. @param {Outcome} outcome */
  choose(outcome) {
    Object.assign(this.shown, { chosen: outcome, time: outcome.time });
    this.shown.hidden.delete(outcome.ink);
    showLegend(this.shown, () => this.settle());
    showChosen(this.shown, () => this.unchoose());
    this.picture.camera.reveal(outcome.points);
    this.settle();
    this.watch();
  }

  /** Leaves nothing chosen. The time and the camera stay. */
  unchoose() {
    if (this.shown.chosen === null) return showTip(this.picture, null);
    // The figures go, and the keyboard must not go with them.
    if (byId("details", HTMLElement).contains(document.activeElement))
      this.canvas.focus({ preventScroll: true });
    this.shown.chosen = null;
    showChosen(this.shown, () => {});
    this.settle();
  }

  watch() {
    this.canvas.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} time */
  seek(time) {
    this.pause();
    this.shown.time = clamp(time, this.shown.take.times[0], this.shown.take.times[1]);
    this.draw();
  }

  /** @param {(camera: Camera) => void} change */
  move(change) {
    this.picture.camera.size = [this.canvas.clientWidth, this.canvas.clientHeight];
    change(this.picture.camera);
    this.draw();
  }

  /** @param {number[] | null} at @param {boolean} isTap */
  point(at, isTap) {
    if (at && isTap && this.tool?.tap(at)) return;
    const outcome = at && isTap && this.picture.spotAt(at)?.outcome;
    if (outcome) this.choose(outcome);
    else showTip(this.picture, at);
  }

  /** @param {() => number} speed @param {number} [before] When the last frame was drawn, in milliseconds. */
  play(speed, before) {
    byId("play", HTMLElement).textContent = "Pause";
    this.playing = requestAnimationFrame((now) => {
      const [start, end] = this.shown.take.times;
      const time = this.shown.time + (speed() * (now - (before ?? now))) / 1000;
      this.shown.time = time > end ? start : time;
      this.draw();
      this.play(speed, now);
    });
  }

  pause() {
    if (this.playing !== null) cancelAnimationFrame(this.playing);
    this.playing = null;
    byId("play", HTMLElement).textContent = "Play";
  }

  /** Stops at what is shown, and keeps that in the address. */
  settle() {
    this.pause();
    this.draw();
    saveAddress(this.shown);
  }

  draw() {
    this.picture.paint(this.shown);
    this.tool?.draw();
    showLabels(this.shown, this.picture);
    showTip(this.picture, null);
    showTime(this.shown);
  }
}
