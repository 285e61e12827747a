/** @type {(a: Point, b: Point) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** `a` plus `times` times `b`. @type {(a: Point, b: Point, times: number) => Point} */
export const plus = (a, b, times) => [
  a[0] + b[0] * times,
  a[1] + b[1] * times,
  a[2] + b[2] * times,
];

/** @type {(a: Point, b: Point, share: number) => Point} */
export const mix = (a, b, share) => plus(a, plus(b, a, -1), share);

/** The sum of `axes`, each times its weight. @type {(axes: Point[], weights: Point) => Point} */
export const combine = ([x, y, z], weights) =>
  plus(plus(plus([0, 0, 0], x, weights[0]), y, weights[1]), z, weights[2]);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
