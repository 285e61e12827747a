// The dots over the picture that are dragged, and those of the chosen shape.

import { byId, inked, make } from "../dom.js";
import { viewer } from "../main.js";
import { transformAt } from "../motion.js";
import { combine, dot, moved, plus, stretch } from "../vector.js";
import { draggable } from "./dragging.js";
import {
  AXES,
  axesOf,
  boundsOf,
  cross,
  inBone,
  partOf,
  shifted,
  stretched,
  times,
  turned,
  unit,
} from "./geometry.js";
import { correct } from "./link.js";
import { reshape } from "./stage.js";
import { thingOf } from "./state.js";

/** In pixels: how far an arrow reaches beyond its shape's thickness, and the least gap from the middle to a handle. */
const [ARROW, APART] = [44, 20];
/** Red, green and blue, as in every modeller. */
const AXIS_INKS = ["missed", "hit", "method"];

/** Each outlives the drawings, or a drag would lose it. @type {Map<string, {dot: HTMLElement, handle: Handle}>} */
const dots = new Map();

/** @param {Handle[]} handles */
export function showHandles(handles) {
  const { pen, camera } = viewer.picture;
  dots.forEach(({ dot }, id) => (dot.hidden = !handles.some((own) => own.id === id)));
  for (const handle of handles) {
    const { id, label, at, from, ink = "method" } = handle;
    const entry = dots.get(id) ?? { dot: newDot(id), handle };
    dots.set(id, Object.assign(entry, { handle }));
    const [x, y] = camera.project(at);
    Object.assign(inked(entry.dot, ink), { title: label }).style.translate = `${x}px ${y}px`;
    if (from) pen.stroke(viewer.picture.outline().line([from, at]), ink, 2);
  }
}

/** @param {string} id */
function newDot(id) {
  const dot = make("i", "handle", /^[XYZ]$/.test(id) ? id : "");
  dot.dataset.handle = id;
  draggable(dot, () => {
    viewer.pause();
    const [{ camera }, handle] = [viewer.picture, dots.get(id)?.handle];
    const follow = handle?.grab();
    return {
      move: (right, down) =>
        follow?.(times(combine(camera.axes, [right, -down, 0]), 1 / camera.scale)),
      drop: () => handle?.drop?.(),
    };
  });
  return byId("handles", HTMLElement).appendChild(dot);
}

/** What is seen of a direction. @type {(axis: Point) => Point} */
const flattened = (axis) => {
  const eye = viewer.picture.camera.axes[2];
  return plus(axis, eye, -dot(axis, eye));
};

/** Whether an axis points so little at the eye that a drag can follow it. @type {(axis: Point) => boolean} */
export const isSeen = (axis) => Math.hypot(...flattened(unit(axis))) > 0.25;

/** How many of an axis keep up with the pointer. @type {(axis: Point, way: Point) => number} */
export const along = (axis, way) => dot(way, axis) / dot(flattened(axis), axis);

/** Of eight ways across the view, the farthest from the arrows along these axes. @param {Point[]} axes */
function clearOf(axes) {
  const ways = [0, 1, 2, 3, 4, 5, 6, 7]
    .map((eighth) => (eighth * Math.PI) / 4)
    .map((angle) => combine(viewer.picture.camera.axes, [Math.cos(angle), Math.sin(angle), 0]));
  const nearness = ways.map((way) =>
    Math.max(...axes.map((own) => dot(way, unit(flattened(own))))),
  );
  return ways[nearness.indexOf(Math.min(...nearness))];
}

/** @type {(collider: Collider) => void} */
export const sendShapes = ({ role, name, bone, shapes }) =>
  void correct({ type: "shapes", role, name, bone, shapes: [...shapes] });

/** Outlines a shape, and gives its handles. @param {{collider: Collider, index: number, shape: Shape}} chosen */
export function shapeHandles({ collider, index, shape }) {
  const { pen, camera } = viewer.picture;
  const bone = transformAt(thingOf(collider).track, viewer.shown.time);
  const [axes, scale, pixel] = [axesOf(bone), stretch(bone), 1 / camera.scale];
  const outline = viewer.picture.outline().cover(partOf(shape), [bone]);
  pen.fill(outline, "method");
  pen.stroke(outline, "method", 2.5);

  const { middle, reach } = boundsOf(shape);
  const centre = moved(bone, middle);
  /** @type {(id: string, label: string, at: Point, change: (way: Point) => Shape) => Handle} */
  const handle = (id, label, at, change) => ({
    id,
    label,
    at,
    grab: () => (way) => reshape(collider, index, change(way)),
    drop: () => sendShapes(collider),
  });
  /** @type {(way: Point, length: number) => Point} */
  const out = (way, length) => plus(centre, way, Math.max(length * scale, APART * pixel));
  // A shape of no size could never be caught again.
  const least = 0.02 * reach;
  const handles = AXES.filter((_, i) => isSeen(axes[i])).map((own) => {
    const [i, thickness] = [AXES.indexOf(own), Math.min(partOf(shape).radius * scale, 60 * pixel)];
    const at = plus(centre, unit(flattened(axes[i])), thickness + ARROW * pixel);
    const move = (/** @type {Point} */ way) => shifted(shape, times(own, along(axes[i], way)));
    const name = "XYZ"[i];
    const arrow = handle(name, `Move along the bone's ${name}`, at, move);
    return /** @type {Handle} */ ({ ...arrow, from: centre, ink: AXIS_INKS[i] });
  });
  if (shape.type === "capsule") {
    for (const end of /** @type {const} */ (["a", "b"])) {
      const move = (/** @type {Point} */ way) => ({
        ...shape,
        [end]: plus(shape[end], inBone(bone, way), 1),
      });
      handles.push(handle(end, `Move end ${end.toUpperCase()}`, moved(bone, shape[end]), move));
    }
  }
  if (shape.type === "box") {
    turned(shape.rotation).forEach((own, i) => {
      const axis = times(combine(axes, own), -1);
      const size = (/** @type {Point} */ way) => {
        const half = Math.max(shape.half_extents[i] + along(axis, way), least);
        return { ...shape, half_extents: shape.half_extents.with(i, half) };
      };
      const at = out(unit(axis), shape.half_extents[i]);
      if (isSeen(axis)) handles.push(handle(`size-${i}`, "Size", at, size));
    });
  } else {
    const spine = shape.type === "capsule" ? combine(axes, plus(shape.b, shape.a, -1)) : [0, 0, 0];
    const across = cross(camera.axes[2], spine);
    const side = Math.hypot(...across) > pixel ? unit(across) : clearOf(axes);
    const length = shape.type === "hull" ? reach : shape.radius;
    const size = (/** @type {Point} */ way) => {
      const grown = Math.max(length + dot(way, side) / scale, least);
      const factors = Array(3).fill(grown / length);
      return shape.type === "hull" ? stretched(shape, factors) : { ...shape, radius: grown };
    };
    handles.push(
      handle("size", shape.type === "hull" ? "Size" : "Radius", out(side, length), size),
    );
  }
  return [...handles, handle("move", "Move", centre, (way) => shifted(shape, inBone(bone, way)))];
}
