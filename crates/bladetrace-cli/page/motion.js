// Where sampled things are at any time.

import { clamp, combine, mix, plus } from "./vector.js";

/**
 * The points at a time, between two samples. They hold at both ends, and before a gap.
 * @param {number[]} times
 * @param {(Point[] | null)[]} samples
 * @param {number} time
 * @returns {Point[] | null}
 */
export function pointsAt(times, samples, time) {
  const index = Math.max(
    times.findLastIndex((other) => other <= time),
    0,
  );
  const [from, to] = [samples.at(index), samples.at(index + 1)];
  if (!from || !to) return from ?? null;
  const share = clamp((time - times[index]) / (times[index + 1] - times[index]) || 0, 0, 1);
  return from.map((point, i) => mix(point, to[i], share));
}

/**
 * A body's points and radius in the world, or null while it is not there.
 * @param {Solid} body
 * @param {number} time
 * @returns {{points: Point[], radius: number} | null}
 */
export function bodyAt(body, time) {
  const columns = pointsAt(body.times, body.transforms, time);
  if (!columns) return null;
  const stretch = Math.max(...columns.slice(0, 3).map((axis) => Math.hypot(...axis)));
  const points = body.points.map((point) => plus(combine(columns, point), columns[3], 1));
  return { points, radius: body.radius * stretch };
}

/**
 * Where a method has the blade, or null outside its sweep.
 * @param {Ribbon} ribbon
 * @param {number} time
 * @returns {Point[] | null}
 */
export function bladeAt({ stepped, times, blades }, time) {
  if (!(times[0] <= time && time <= times[times.length - 1])) return null;
  return stepped
    ? blades[times.findLastIndex((other) => other <= time)]
    : pointsAt(times, blades, time);
}
