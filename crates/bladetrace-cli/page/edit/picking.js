// What a click on the picture does: it says what strikes, or else chooses a shape.

import { page } from "../data.js";
import { viewer } from "../main.js";
import { partOf } from "./geometry.js";
import { correct } from "./link.js";
import { editor, shownClip, thingOf, update } from "./state.js";

/** The name by which a collider strikes. @type {(collider: Collider) => string} */
export const strikerOf = ({ role, name, whole, bone }) =>
  role === "hurtbox" ? `${bone} strike` : (whole ?? name);

/** @param {string} name @param {boolean} isAdded Whether the present weapons strike too. */
export function strikeWith(name, isAdded) {
  const listed = shownClip();
  update({ picking: null, tab: "attack" });
  if (!listed) return;
  const names = isAdded ? [...listed.weapons, name] : [name];
  correct({ type: "weapons", clip: listed.clip, names });
}

/** @param {Placed} placed */
function colliderOf({ parts }) {
  return editor.facts.colliders.find(
    (own) => page.solids[thingOf(own).solid[0][1]].parts === parts,
  );
}

/** The smallest of a collider's shapes at a place. @type {(collider: Collider, placed: Placed, at: number[]) => number} */
function shapeAt({ shapes }, { transform }, at) {
  const areas = shapes.map((shape) => {
    const { path, box } = viewer.picture.outline().cover(partOf(shape), [transform]);
    return viewer.picture.pen.isInside(path, at) ? (box[2] - box[0]) * (box[3] - box[1]) : Infinity;
  });
  return areas.indexOf(Math.min(...areas));
}

/** Whether it has used the click. @param {number[]} at */
export function pick(at) {
  const [{ picking, facts }, spot] = [editor, viewer.picture.spotAt(at)];
  const collider = spot?.placed && colliderOf(spot.placed);
  if (picking) {
    const mesh = viewer.picture.raster.nameAt(at);
    const held = facts.held.find((name) => mesh?.startsWith(`${name}: `));
    const spare = spot?.placed?.role === "weapon" ? spot.placed.name : undefined;
    const name = collider ? strikerOf(collider) : (spare ?? held);
    if (name !== undefined) strikeWith(name, picking === "too");
    return true;
  }
  if (collider && spot.placed) {
    const { role, name } = collider;
    update({ tab: "shapes", chosen: { role, name, shape: shapeAt(collider, spot.placed, at) } });
  } else if (!spot && editor.chosen) {
    update({ chosen: null });
  }
  return Boolean(collider);
}
