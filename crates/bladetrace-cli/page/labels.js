// Words over the picture: the chosen outcome, the names of things, and what is pointed at.

import { styles } from "./data.js";
import { byId, inked, make } from "./dom.js";
import { presentOutcome } from "./moment.js";
import { clamp, mean, moved, stretch } from "./vector.js";

/** In a picture of more things, only the chosen ones are named. */
const MOST_NAMED = 6;

/** @type {(a: number[], b: number[]) => number} */
const overlap = (a, b) =>
  Math.max(Math.min(a[2], b[2]) - Math.max(a[0], b[0]), 0) *
  Math.max(Math.min(a[3], b[3]) - Math.max(a[1], b[1]), 0);

/**
 * Puts a label beside a box, on the canvas, where it covers least of what is `taken`.
 * @param {HTMLElement} label
 * @param {number[]} box
 * @param {number[]} size
 * @param {number[][]} taken It joins these.
 */
function putBeside(label, [left, top, right, bottom], size, taken) {
  const { offsetWidth: width, offsetHeight: height } = label;
  const [x, y] = [(left + right - width) / 2, (top + bottom - height) / 2];
  const corners = [
    [x, top - height - 3],
    [right + 4, y],
    [x, bottom + 3],
    [left - width - 4, y],
    [x, y],
    [x, top - 2 * height - 6],
    [x, bottom + height + 6],
  ];
  const boxes = corners.map((corner) => {
    const [x, y] = [
      clamp(corner[0], 2, Math.max(size[0] - width - 2, 0)),
      clamp(corner[1], 2, size[1] - height - 2),
    ];
    return [x, y, x + width, y + height];
  });
  const costs = boxes.map((box) => taken.reduce((sum, other) => sum + overlap(box, other), 0));
  const best = boxes[costs.indexOf(Math.min(...costs))];
  taken.push(best);
  label.style.transform = `translate(${Math.round(best[0])}px, ${Math.round(best[1])}px)`;
}

/** A box around a capsule's first end, if that is in view. @param {Placed} placed @param {import("./camera.js").Camera} camera */
function hiltOf({ parts: [{ points, radius }], transform }, camera) {
  const [[x, y], reach] = [
    camera.project(moved(transform, points[0])),
    radius * stretch(transform) * camera.scale + 2,
  ];
  const box = [x - reach, y - reach, x + reach, y + reach];
  return overlap(box, [0, 0, ...camera.size]) > 0 && box;
}

/** What a thing is doing, if that is not plain from its role. @param {Placed} placed */
function stateOf({ ink, role }) {
  return ["hurtbox", "blocker", "truth"].includes(ink) || styles[ink].label === role
    ? ""
    : styles[ink].label.replace(/,? ?weapon,? ?/, "");
}

/** @param {Shown} shown @param {import("./picture.js").Picture} picture */
export function showLabels(shown, { camera, spots }) {
  const [layer, present, taken] = [
    byId("labels", HTMLElement),
    presentOutcome(shown),
    /** @type {number[][]} */ ([]),
  ];
  const whole = [0, 0, ...camera.size];
  /** @type {(label: HTMLElement, box: number[]) => void} */
  const add = (label, box) => {
    if (overlap(box, whole) === 0) return;
    const seen = box.map((edge, i) => clamp(edge, 0, camera.size[i % 2]));
    putBeside(layer.appendChild(label), seen, camera.size, taken);
  };
  layer.replaceChildren();
  // A slanted weapon's box is mostly empty, so that may be covered.
  const things = spots.flatMap(({ placed, box }) => (placed ? [{ placed, box }] : []));
  const named = things.filter(({ placed }) => placed.isChosen || shown.things.length <= MOST_NAMED);
  taken.push(...named.filter(({ placed }) => placed.role !== "weapon").map(({ box }) => box));
  if (present && present.points.length > 0 && !shown.hidden.has(present.ink)) {
    const [x, y] = camera.project(mean(present.points));
    taken.push([x - 14, y - 14, x + 14, y + 14]);
    add(inked(make("span", "callout", present.verdict), present.ink), [
      x - 26,
      y - 26,
      x + 26,
      y + 26,
    ]);
  }
  for (const { placed, box } of named.toReversed()) {
    const state =
      shown.take.sweeps.length > 0 && ["idle", "disabled", "killed", "held"].includes(placed.ink)
        ? ` (${stateOf(placed)})`
        : "";
    const isBlade =
      placed.role === "weapon" && placed.parts.length === 1 && placed.parts[0].points.length === 2;
    add(
      inked(make("span", "name", placed.name + state), placed.ink),
      (isBlade && hiltOf(placed, camera)) || box,
    );
  }
}

/** Says what is at a place on the canvas, or nothing. @param {import("./picture.js").Picture} picture @param {number[] | null} at */
export function showTip(picture, at) {
  const [tip, { placed, outcome } = {}] = [
    byId("tip", HTMLElement),
    (at && picture.spotAt(at)) ?? undefined,
  ];
  const words = [
    placed &&
      [`${placed.name}: ${placed.role}${placed.place}`, stateOf(placed)].filter(Boolean).join(", "),
    outcome && `${outcome.text}: ${outcome.verdict} at ${outcome.time.toFixed(4)} s`,
    at && picture.raster.nameAt(at),
  ].filter(Boolean);
  tip.textContent = words.join("\n");
  tip.hidden = words.length === 0;
  if (at)
    putBeside(tip, [at[0] - 14, at[1] - 14, at[0] + 14, at[1] + 14], picture.camera.size, [
      [at[0] - 9, at[1] - 9, at[0] + 9, at[1] + 9],
    ]);
}
