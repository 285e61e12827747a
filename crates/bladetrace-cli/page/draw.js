// Paints the 3D view. Everything is translucent, so that no verdict hides another.

import { bladeAt, bodyAt, pointsAt } from "./motion.js";
import { clamp, combine, dot, plus } from "./vector.js";

/** How strongly each kind of body is filled. */
const OPACITY = { clear: 0.07, hit: 0.16, missed: 0.5, ghost: 0.5, weapon: 0.45 };

export class Painter {
  /** @param {HTMLCanvasElement} canvas @param {import("./camera.js").Camera} camera */
  constructor(canvas, camera) {
    camera.size = [canvas.clientWidth, canvas.clientHeight];
    // Setting the size also clears the canvas.
    [canvas.width, canvas.height] = camera.size.map((length) =>
      Math.round(length * devicePixelRatio),
    );
    this.camera = camera;
    this.style = getComputedStyle(canvas);
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.pen.lineCap = this.pen.lineJoin = "round";
  }

  /** @param {Shown} shown */
  paint({ take, variant, time, event, hidden }) {
    this.ground();
    if (!hidden.has("skeleton"))
      take.skeletons.forEach((skeleton) => this.skeleton(skeleton, time));
    /** @param {Verdict[]} verdicts */
    const bodies = (...verdicts) =>
      take.bodies.forEach((body, index) => {
        const verdict = variant.verdicts[index];
        if (verdicts.includes(verdict) && !hidden.has(verdict))
          this.body(body, time, verdict, false);
      });
    bodies("clear", "hit");
    if (!hidden.has("truth")) take.truth.forEach((ribbon) => this.ribbon(ribbon, "truth", 4));
    if (!hidden.has("sweep"))
      [...variant.sweeps, ...variant.frames].forEach((ribbon) =>
        this.ribbon(ribbon, "sweep", 1.75),
      );
    bodies("missed", "ghost", "weapon");
    for (const blade of hidden.has("sweep")
      ? []
      : variant.sweeps.map((ribbon) => bladeAt(ribbon, time))) {
      if (blade) this.stroke(this.lines([blade]), "sweep", 1, 4);
    }
    for (const { point, verdict, time: when } of variant.events) {
      if (point && when <= time && !hidden.has(verdict))
        this.fill(this.capsule([point, point], 0, 3), verdict, 1);
    }
    if (event?.point && event.body !== null) {
      this.body(take.bodies[event.body], time, event.verdict, true);
      this.callout(event.point, `${event.kind}: ${event.text}`);
    }
  }

  ground() {
    const { axes, centre, radius, floor } = this.camera.framing;
    const decade = 10 ** Math.floor(Math.log10(radius / 8));
    const step = decade * ([1, 2, 5].find((times) => 8 * times * decade >= radius) ?? 10);
    const count = Math.ceil(radius / step);
    const middle = plus(centre, axes[1], floor);
    /** @type {(x: number, z: number) => Point} */
    const at = (x, z) => plus(middle, combine(axes, [x, 0, z]), step);
    const offsets = Array.from({ length: 2 * count + 1 }, (_, index) => index - count);
    const lines = offsets.flatMap((i) => [
      [at(i, -count), at(i, count)],
      [at(-count, i), at(count, i)],
    ]);
    this.stroke(this.lines(lines), "line", 0.7, 1);
    this.ink("skeleton", 0.8);
    this.pen.font = `12px ${this.style.fontFamily}`;
    this.pen.fillText(`Grid: ${Number(step.toPrecision(1))} units`, 12, 20);
  }

  /** @param {Skeleton} skeleton @param {number} time */
  skeleton({ links, times, poses }, time) {
    const points = pointsAt(times, poses, time);
    if (!points || time > times[times.length - 1]) return;
    const [limbs, bones] = [new Path2D(), new Path2D()];
    for (const [from, to, radius] of links) {
      (radius > 0 ? limbs : bones).addPath(this.capsule([points[from], points[to]], radius, 1.25));
      if (radius === 0) bones.addPath(this.capsule([points[to], points[to]], 0, 2.5));
    }
    this.fill(limbs, "skeleton", 0.16);
    this.fill(bones, "skeleton", 1);
  }

  /** @param {Solid} body @param {number} time @param {Verdict} verdict @param {boolean} isChosen */
  body(body, time, verdict, isChosen) {
    const placed = bodyAt(body, time);
    if (!placed) return;
    const { points, radius } = placed;
    const faces = body.faces.map((face) => face.map((corner) => points[corner]));
    const path = faces.length > 0 ? this.polygons(faces) : this.capsule(points, radius, 1.5);
    this.fill(path, verdict, OPACITY[verdict]);
    this.stroke(
      path,
      isChosen ? "weapon" : verdict,
      isChosen ? 1 : 0.2 + OPACITY[verdict],
      isChosen ? 2 : 1,
    );
  }

  /** @param {Ribbon} ribbon @param {string} colour @param {number} width Of the tip's path. */
  ribbon({ stepped, blades }, colour, width) {
    if (stepped) {
      this.stroke(this.lines(blades), colour, 0.85, width);
      return;
    }
    const strips = blades.slice(1).map(([hilt, tip], index) => [...blades[index], tip, hilt]);
    this.fill(this.polygons(strips), colour, 0.2);
    this.stroke(this.lines([blades.map(([, tip]) => tip)]), colour, 0.9, width);
  }

  /** @param {Point} point @param {string} text */
  callout(point, text) {
    const [x, y] = this.camera.project(point);
    this.pen.font = `600 13px ${this.style.fontFamily}`;
    const width = this.pen.measureText(text).width + 14;
    const left = clamp(x + 12, 0, Math.max(this.camera.size[0] - width, 0));
    const label = new Path2D();
    label.roundRect(left, y - 34, width, 22, 4);
    this.fill(label, "weapon", 0.9);
    this.stroke(this.capsule([point, point], 0, 6), "weapon", 1, 2);
    this.pen.fillStyle = "white";
    this.pen.fillText(text, left + 7, y - 18);
  }

  /** @param {Point[]} ends @param {number} radius @param {number} least In pixels. @returns {Path2D} */
  capsule(ends, radius, least) {
    const [a, b] = ends.map((end) => this.camera.project(end));
    const across = Math.atan2(b[1] - a[1], b[0] - a[0]) + Math.PI / 2;
    const pixels = Math.max(radius * this.camera.scale, least);
    const path = new Path2D();
    path.arc(a[0], a[1], pixels, across, across + Math.PI);
    path.arc(b[0], b[1], pixels, across + Math.PI, across + 2 * Math.PI);
    path.closePath();
    return path;
  }

  /** @param {Point[][]} lines @returns {Path2D} */
  lines(lines) {
    const path = new Path2D();
    for (const line of lines) {
      line
        .map((point) => this.camera.project(point))
        .forEach(([x, y], index) => (index ? path.lineTo(x, y) : path.moveTo(x, y)));
    }
    return path;
  }

  /** All are wound one way, so that where two overlap they do not cancel. @param {Point[][]} polygons @returns {Path2D} */
  polygons(polygons) {
    const [right, up] = this.camera.axes;
    const wound = polygons.map((corners) => {
      const [u, v] = [
        plus(corners[2], corners[0], -1),
        plus(corners[corners.length - 1], corners[1], -1),
      ];
      const ring = [...corners, corners[0]];
      return dot(u, right) * dot(v, up) < dot(u, up) * dot(v, right) ? ring.reverse() : ring;
    });
    return this.lines(wound);
  }

  /** @param {Path2D} path @param {string} colour @param {number} opacity */
  fill(path, colour, opacity) {
    this.ink(colour, opacity);
    this.pen.fill(path);
  }

  /** @param {Path2D} path @param {string} colour @param {number} opacity @param {number} width */
  stroke(path, colour, opacity, width) {
    this.ink(colour, opacity);
    this.pen.lineWidth = width;
    this.pen.stroke(path);
  }

  /** @param {string} colour The name of a variable in the style sheet. @param {number} opacity */
  ink(colour, opacity) {
    this.pen.fillStyle = this.pen.strokeStyle = this.style.getPropertyValue(`--${colour}`);
    this.pen.globalAlpha = opacity;
  }
}
