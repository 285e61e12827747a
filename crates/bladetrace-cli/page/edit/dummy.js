// The dummy's handles and numbers. The program says whether it is hit.

import { page } from "../data.js";
import { byId, make } from "../dom.js";
import { viewer } from "../main.js";
import { dot, plus } from "../vector.js";
import { checkbox, numberField } from "./fields.js";
import { cross } from "./geometry.js";
import { along, isSeen } from "./handles.js";
import { send } from "./link.js";
import { shapeDummy } from "./stage.js";
import { editor, isDummyShown, shownClip, update } from "./state.js";

/** What the arrow keys add to a length. */
export const lengthStep = () => 10 ** Math.round(Math.log10(editor.facts.size / 200));

/** @param {Partial<Dummy>} change */
function place(change) {
  editor.dummy = { ...editor.dummy, ...change };
  shapeDummy();
  viewer.draw();
  send({ place: editor.dummy });
}

/** @returns {Handle[]} */
export function dummyHandles() {
  const [{ foot, height, radius }, { forward }, up] = [editor.dummy, editor.facts, page.axes[1]];
  const [right, , eye] = viewer.picture.camera.axes;
  const away = cross(up, right);
  /** @type {(id: string, label: string, lift: number, change: (way: Point) => Partial<Dummy>) => Handle} */
  const handle = (id, label, lift, change) => ({
    id,
    label,
    at: plus(foot, up, lift),
    ink: "dummy",
    grab: () => (way) => place(change(way)),
  });
  // From the ground's own level, its depth cannot be pointed at.
  const depth = (/** @type {Point} */ way) =>
    Math.abs(dot(eye, up)) > 0.15 ? along(away, way) : 0;
  const handles = [
    handle("dummy-foot", "Move over the ground", 0, (way) => ({
      foot: plus(plus(foot, right, dot(way, right)), away, depth(way)),
    })),
    isSeen(forward) &&
      handle("dummy-range", "Move nearer or farther", height / 2, (way) => ({
        foot: plus(foot, forward, along(forward, way)),
      })),
    isSeen(up) &&
      handle("dummy-size", "Height", height, (way) => ({
        height: Math.max(height + along(up, way), 2 * radius),
      })),
  ];
  return handles.filter((own) => own !== false);
}

export function showDummy() {
  const [{ dummy, facts, trial, hasDummy }, up] = [editor, page.axes[1]];
  const panel = byId("dummy", HTMLElement);
  panel.hidden = !shownClip()?.weapons.length;
  panel.dataset.verdict = isDummyShown() ? (trial.outcomes[0]?.ink ?? "gap") : "";
  /** @type {(words: string, value: number, change: (value: number) => Partial<Dummy>) => HTMLElement} */
  const field = (words, value, change) => {
    const set = (/** @type {number} */ value) => place(change(value));
    const key = `dummy-${words.toLowerCase()}`;
    return make("label", "", words, numberField(key, `Dummy: ${words}`, value, lengthStep(), set));
  };
  const ways = { Ahead: facts.forward, Aside: cross(facts.forward, up), Up: up };
  const places = Object.entries(ways).map(([words, way]) =>
    field(words, dot(dummy.foot, way), (value) => {
      const { foot } = editor.dummy;
      return { foot: plus(foot, way, value - dot(foot, way)) };
    }),
  );
  const sizes = [
    field("Height", dummy.height, (height) => ({ height })),
    field("Radius", dummy.radius, (radius) => ({ radius })),
  ];
  byId("dummy-switch", HTMLElement).replaceChildren(
    checkbox("dummy", "Dummy", hasDummy, (hasDummy) => update({ hasDummy })),
  );
  byId("dummy-numbers", HTMLElement).replaceChildren(...(hasDummy ? [...places, ...sizes] : []));
}
