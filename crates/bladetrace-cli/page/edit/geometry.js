// Shapes as a character file has them: their middles and sizes, and the same moved or sized.

import { combine, dot, plus } from "../vector.js";

export const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const DEGREE = Math.PI / 180;

/** @type {(point: Point, factor: number) => Point} */
export const times = (point, factor) => point.map((value) => value * factor);

/** @type {(a: Point, b: Point) => Point} */
export const cross = (a, b) => [1, 2, 0].map((i) => a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i]);

/** @type {(point: Point) => Point} */
export const unit = (point) => times(point, 1 / (Math.hypot(...point) || 1));

/** @type {(transform: Transform) => Point[]} */
export const axesOf = (transform) => [0, 3, 6].map((i) => transform.slice(i, i + 3));

/** A way in the world, in a bone's space. @type {(transform: Transform, way: Point) => Point} */
export function inBone(transform, way) {
  const [x, y, z] = axesOf(transform);
  const volume = dot(x, cross(y, z));
  return [cross(y, z), cross(z, x), cross(x, y)].map((row) => dot(row, way) / volume || 0);
}

/** The axes that a quaternion turns to. @type {(rotation: number[]) => Point[]} */
export function turned([x, y, z, w]) {
  return AXES.map((axis) => {
    const twice = times(cross([x, y, z], axis), 2);
    return plus(plus(axis, twice, w), cross([x, y, z], twice), 1);
  });
}

/** In degrees: about X, then Y, then Z. @type {(rotation: number[]) => Point} */
export function anglesOf(rotation) {
  const [x, y, z] = turned(rotation);
  const level = Math.hypot(x[0], x[1]);
  const angles =
    level < 1e-5
      ? [Math.atan2(-z[1], y[1]), Math.atan2(-x[2], level), 0]
      : [Math.atan2(y[2], z[2]), Math.atan2(-x[2], level), Math.atan2(x[1], x[0])];
  return times(angles, 1 / DEGREE);
}

/** @type {(angles: Point) => number[]} */
export function rotationOf(angles) {
  const [[sx, sy, sz], [cx, cy, cz]] = [Math.sin, Math.cos].map((of) =>
    angles.map((angle) => of((angle * DEGREE) / 2)),
  );
  return [
    sx * cy * cz - cx * sy * sz,
    cx * sy * cz + sx * cy * sz,
    cx * cy * sz - sx * sy * cz,
    cx * cy * cz + sx * sy * sz,
  ];
}

/** For the viewer to draw. @param {Shape} shape @returns {Part} */
export function partOf(shape) {
  if (shape.type === "sphere") return { points: [shape.center], radius: shape.radius };
  if (shape.type === "capsule") return { points: [shape.a, shape.b], radius: shape.radius };
  if (shape.type === "hull") return { points: shape.vertices, radius: shape.radius };
  const corners = [0, 1, 2, 3, 4, 5, 6, 7];
  const points = corners.map((corner) => {
    const amounts = shape.half_extents.map((half, i) => (corner & (1 << i) ? half : -half));
    return plus(shape.center, combine(turned(shape.rotation), amounts), 1);
  });
  const edges = corners.flatMap((corner) => [1, 2, 4].map((bit) => [corner, corner | bit]));
  return { points, radius: 0, edges: edges.filter(([from, to]) => from !== to) };
}

/** The box around its points, and how far the shape gets from that box's middle. @param {Shape} shape */
export function boundsOf(shape) {
  const { points, radius } = partOf(shape);
  const [low, high] = [Math.min, Math.max].map((most) =>
    [0, 1, 2].map((i) => most(...points.map((point) => point[i]))),
  );
  const middle = times(plus(low, high, 1), 0.5);
  const reach = Math.max(...points.map((point) => Math.hypot(...plus(point, middle, -1))));
  return { middle, sides: plus(high, low, -1), reach: reach + radius };
}

/** @type {(shape: Shape, change: (point: Point) => Point) => Shape} */
export function withPoints(shape, change) {
  if (shape.type === "capsule") return { ...shape, a: change(shape.a), b: change(shape.b) };
  if (shape.type === "hull") return { ...shape, vertices: shape.vertices.map(change) };
  return { ...shape, center: change(shape.center) };
}

/** @type {(shape: Shape, way: Point) => Shape} */
export const shifted = (shape, way) => withPoints(shape, (point) => plus(point, way, 1));

/** Its points, by a factor on each axis about their middle. @type {(shape: Shape, factors: Point) => Shape} */
export function stretched(shape, factors) {
  const { middle } = boundsOf(shape);
  return withPoints(shape, (at) => middle.map((own, i) => own + (at[i] - own) * factors[i]));
}

/** @type {(type: string, center: Point, radius: number) => Shape} */
export function newShape(type, center, radius) {
  if (type === "sphere") return { type, center, radius };
  const [a, b] = [-1, 1].map((way) => plus(center, AXES[1], way * radius));
  if (type === "capsule") return { type, a, b, radius };
  return { type: "box", center, half_extents: [radius, radius, radius], rotation: [0, 0, 0, 1] };
}
