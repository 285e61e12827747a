// The panel of the clip that is shown: its doubts, and what strikes in it.

import { byId, make } from "../dom.js";
import { action, checkbox, entriesOf, menu, sentence, signed } from "./fields.js";
import { correct } from "./link.js";
import { strikeWith } from "./picking.js";
import { colliderNamed, editor, shownClip, update } from "./state.js";

/** @param {Listed} listed @param {Timing} lane */
function weaponRow({ clip, weapons }, { name, bases }) {
  const parts = editor.facts.colliders.filter(({ whole }) => whole === name);
  const [weapon, window] = bases ?? [];
  const basis = weapon === window ? `${weapon}` : `${weapon}, its windows ${window}`;
  const edit = () => update({ tab: "shapes", chosen: { role: "weapon", name, shape: 0 } });
  const row = make(
    "div",
    "weapon",
    make("span", "who", make("b", "", name), make("small", "", basis)),
  );
  if (colliderNamed("weapon", name)) row.append(action(`edit-${name}`, "Shapes", edit));
  if (weapons.length > 1) {
    const names = weapons.filter((own) => own !== name);
    const remove = () => correct({ type: "weapons", clip, names });
    row.append(signed(`drop-${name}`, "×", `${name} does not strike`, remove));
  }
  if (!name.endsWith(" strike") || parts.length === 0) return [row];
  const bones = parts.map(({ bone }) => bone);
  const more = bones.length > 3 ? `${bones.length} more bones` : bones.join(", ");
  const alone = action(`alone-${name}`, "This bone alone", () => correct({ type: "alone", name }));
  return [row, make("div", "weapon", make("small", "who", `With ${more}`), alone)];
}

/** For what is hard to point at, and for the keyboard. */
function namedChoice() {
  const { held, bones, colliders } = editor.facts;
  const known = colliders.filter(({ role, whole }) => role === "weapon" && !whole);
  const names = menu("striker", "What strikes", [
    [
      "Weapons and held meshes",
      entriesOf([...new Set([...known.map(({ name }) => name), ...held])]),
    ],
    ["Bones", bones.map((bone) => [`${bone} strike`, bone])],
  ]);
  const use = () => strikeWith(names.value, editor.picking === "too");
  return make("div", "buttons", names, action("use-striker", "Use", use, "primary"));
}

/** @param {Listed} listed */
function strikers(listed) {
  const [{ clip }, { facts, picking }] = [listed, editor];
  const lanes = facts.lanes.filter(({ kind }) => kind === "hit");
  const bases = lanes.flatMap((lane) => lane.bases ?? []);
  /** @type {(mode: "instead" | "too", words: string) => HTMLElement} */
  const picker = (mode, words) => {
    const toggle = () => update({ picking: picking === mode ? null : mode });
    return Object.assign(action(`pick-${mode}`, words, toggle), {
      ariaPressed: String(picking === mode),
    });
  };
  const confirm = () => correct({ type: "confirm", clip });
  const guess = () => correct({ type: "guess", clip });
  const check = (/** @type {boolean} */ is_checked) => correct({ type: "check", clip, is_checked });
  const [isGiven, isDoubtful] = [bases.includes("given"), listed.doubts.length > 0];
  return [
    make("h3", "", "Strikes with"),
    ...lanes.flatMap((lane) => weaponRow(listed, lane)),
    make("div", "buttons", picker("instead", "Pick what strikes"), picker("too", "Pick one more")),
    picking ? namedChoice() : "",
    make("h3", "", "Hit windows"),
    make("p", "quiet", "Drag them on the speed curve, by their middles or their edges."),
    lanes.some(({ bases }) => bases?.[1] !== "guessed")
      ? checkbox("check", "Warn if one misses the stroke", facts.is_checked, check)
      : "",
    make(
      "div",
      "buttons",
      listed.is_settled && !isDoubtful
        ? ""
        : action("confirm", "✓ It is right", confirm, "primary"),
      isGiven ? action("guess", "Guess again", guess) : "",
    ),
  ];
}

export function showAttack() {
  const [listed, panel] = [shownClip(), byId("attack", HTMLElement)];
  const banner = byId("picking", HTMLElement);
  banner.hidden = !editor.picking;
  byId("picture", HTMLElement).classList.toggle("picking", !banner.hidden);
  if (!listed)
    return panel.replaceChildren(make("p", "quiet", "Choose a clip to see what strikes in it."));
  const { clip, name, weapons, doubts } = listed;
  const say = (/** @type {boolean} */ is_attack) => correct({ type: "attack", clip, is_attack });
  panel.replaceChildren(
    make("h2", "", name),
    ...doubts.map((doubt) => make("p", "doubt", sentence(doubt))),
    checkbox("is-attack", "This clip is an attack", weapons.length > 0, say),
    ...(weapons.length > 0 ? strikers(listed) : []),
  );
}
