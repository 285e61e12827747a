// Hands the viewer what it is to show: the program's film, the dummy, and what is asked for of the rest.

import { Camera } from "../camera.js";
import { page, replaceFilm } from "../data.js";
import { viewer } from "../main.js";
import { showChosen } from "../outcomes.js";
import { IDENTITY, dot, plus } from "../vector.js";
import { partOf } from "./geometry.js";
import { chosenShape, editor, isDummyShown, thingOf } from "./state.js";

/** From the side and a little in front, where reach is easiest to judge. */
const FIRST_VIEW = { yaw: -1.15, pitch: 0.25 };

/** The dummy's solid, which comes after the program's. */
const dummySolid = { parts: /** @type {Part[]} */ ([]) };
/** The clip that the camera was set up for. @type {number | null | undefined} */
let framed;

export function shapeDummy() {
  const { foot, height, radius } = editor.dummy;
  const ends = [radius, Math.max(height - radius, radius)];
  dummySolid.parts = [{ points: ends.map((up) => plus(foot, page.axes[1], up)), radius }];
}

/** Shows a change of shapes before the program has it. @type {(collider: Collider, index: number, shape: Shape) => void} */
export function reshape(collider, index, shape) {
  collider.shapes[index] = shape;
  page.solids[thingOf(collider).solid[0][1]].parts[index] = partOf(shape);
  viewer.draw();
}

/** @returns {Thing} */
function dummyThing() {
  const [times, axes, positions] = [[0], IDENTITY.slice(0, 9), [0, 0, 0]].map(
    (numbers) => new Float64Array(numbers),
  );
  return {
    name: "Dummy",
    role: "hurtbox",
    place: "",
    solid: [[0, page.solids.indexOf(dummySolid)]],
    ink: [[0, "dummy"]],
    track: { times, axes, positions },
    twin: null,
  };
}

/** Holds the dummy too, and keeps the way that the user has been looking. @param {Framing} framing */
function frame(framing) {
  const [ahead, { height, foot }] = [editor.facts.forward, editor.dummy];
  const way = plus(plus(foot, page.axes[1], height / 2), framing.centre, -1);
  const apart = Math.hypot(...way);
  const more = isDummyShown() ? Math.max(apart + height / 2 - framing.radius, 0) / 2 : 0;
  const facing = Math.atan2(dot(ahead, page.axes[0]), dot(ahead, page.axes[2]));
  const { yaw, pitch } = viewer.picture.camera;
  viewer.picture.camera = new Camera(page.axes, {
    ...framing,
    centre: plus(framing.centre, way, Math.min(more / apart || 0, 1)),
    radius: framing.radius + more,
    // To choose a hit is to go to its time, and not to zoom in on it.
    close: framing.radius + more,
    floor: framing.floor - dot(way, page.axes[1]) * Math.min(more / apart || 0, 1),
    yaw: facing + FIRST_VIEW.yaw,
    pitch: FIRST_VIEW.pitch,
  });
  if (framed !== undefined) viewer.picture.camera.turnTo(yaw, pitch);
}

/** @param {boolean} toOutcome Whether to go to the time at which the dummy is hit, or nearest missed. */
export async function showStage(toOutcome) {
  const { film, wings, facts, picking, trial } = editor;
  const [take, isNew, chosen] = [film.takes[0], facts.clip !== framed, chosenShape()];
  Object.assign(page, editor.page, { solids: [...editor.page.solids, dummySolid] });
  shapeDummy();
  const isWanted = (/** @type {Thing} */ thing) =>
    (picking && thing.role === "weapon") || (chosen && thing === thingOf(chosen.collider));
  const things = [...film.things, ...wings.things.filter(isWanted)];
  // The dummy and the sweep would hide a shape that is being changed. The verdict is still listed.
  const outcomes = trial.outcomes.map((own) =>
    chosen ? { ...own, points: [], normal: null } : { ...own, target: things.length },
  );
  const variant = isDummyShown() ? { ...trial, outcomes } : { ...trial, summary: "", outcomes: [] };
  replaceFilm({
    things: isDummyShown() && !chosen ? [...things, dummyThing()] : things,
    figures: picking && wings.spares ? [...film.figures, wings.spares] : film.figures,
    takes: [{ ...take, sweeps: chosen ? [] : take.sweeps, variants: [variant] }],
  });
  if (isNew) frame(take.framing);
  framed = facts.clip;

  const [first, { time, hidden }] = [variant.outcomes.at(0) ?? null, viewer.shown];
  const now = isNew || toOutcome ? (first?.time ?? (isNew ? take.moment : time)) : time;
  // The outcome is chosen afterwards, or the viewer would move its camera under a drag.
  await viewer.open({}, { outcome: -1, time: now, hidden });
  viewer.shown.chosen = first;
  showChosen(viewer.shown, () => viewer.unchoose());
}
