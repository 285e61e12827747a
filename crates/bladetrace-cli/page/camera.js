// An orthographic camera, in which a capsule is exactly a line with round ends.

import { clamp, combine, dot, plus } from "./vector.js";

export class Camera {
  /** @param {Framing} framing */
  constructor(framing) {
    this.framing = framing;
    this.centre = framing.centre;
    this.radius = framing.radius;
    this.yaw = framing.yaw;
    this.pitch = framing.pitch;
    this.axes = this.viewAxes();
    /** The size of the canvas, in CSS pixels. */
    this.size = [1, 1];
  }

  /** Right, up and towards the eye, in the world. @returns {Point[]} */
  viewAxes() {
    const [sinYaw, cosYaw] = [Math.sin(this.yaw), Math.cos(this.yaw)];
    const [sinPitch, cosPitch] = [Math.sin(this.pitch), Math.cos(this.pitch)];
    return [
      combine(this.framing.axes, [cosYaw, 0, -sinYaw]),
      combine(this.framing.axes, [-sinYaw * sinPitch, cosPitch, -cosYaw * sinPitch]),
      combine(this.framing.axes, [sinYaw * cosPitch, sinPitch, cosYaw * cosPitch]),
    ];
  }

  /** Pixels per world unit. @returns {number} */
  get scale() {
    return Math.min(...this.size) / (2 * this.radius);
  }

  /** A point's place on the canvas, and its nearness. @param {Point} point @returns {Point} */
  project(point) {
    const offset = plus(point, this.centre, -1);
    const [x, y, near] = this.axes.map((axis) => dot(offset, axis) * this.scale);
    return [this.size[0] / 2 + x, this.size[1] / 2 - y, near];
  }

  /** @param {number} right @param {number} down In pixels. */
  orbit(right, down) {
    this.yaw -= right / 150;
    this.pitch = clamp(this.pitch + down / 150, -Math.PI / 2, Math.PI / 2);
    this.axes = this.viewAxes();
  }

  /** @param {number} right @param {number} down In pixels. */
  pan(right, down) {
    this.centre = plus(this.centre, combine(this.axes, [-right, down, 0]), 1 / this.scale);
  }

  /** @param {number} factor */
  zoom(factor) {
    this.radius = clamp(this.radius / factor, this.framing.radius / 500, this.framing.radius * 20);
  }
}

/**
 * Lets the mouse, fingers and keys move whichever camera is current.
 * @param {HTMLCanvasElement} canvas
 * @param {() => Camera} current
 * @param {() => void} moved
 */
export function steer(canvas, current, moved) {
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  /** @type {(a: PointerEvent, b: PointerEvent) => number} */
  const apart = (a, b) => Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1);

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  });
  canvas.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    const [right, down] = [event.clientX - before.clientX, event.clientY - before.clientY];
    const other = [...pointers.values()].find((pointer) => pointer !== before);
    if (other) {
      current().zoom(apart(event, other) / apart(before, other));
      current().pan(right / 2, down / 2);
    } else if (event.shiftKey || event.buttons > 1) {
      current().pan(right, down);
    } else {
      current().orbit(right, down);
    }
    pointers.set(event.pointerId, event);
    moved();
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels =
      event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
    current().zoom(Math.exp(-pixels / 600));
    moved();
  });
  canvas.addEventListener("keydown", (event) => {
    /** @type {Partial<Record<string, () => void>>} */
    const keys = {
      ArrowLeft: () => current().orbit(-15, 0),
      ArrowRight: () => current().orbit(15, 0),
      ArrowUp: () => current().orbit(0, -15),
      ArrowDown: () => current().orbit(0, 15),
      "+": () => current().zoom(1.2),
      "-": () => current().zoom(1 / 1.2),
    };
    const action = keys[event.key];
    if (!action || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
    moved();
  });
}
