// The panel of the colliders: which there are, and the numbers of the chosen shape.

import { button, byId, inked, make, markCurrent } from "../dom.js";
import { viewer } from "../main.js";
import { transformAt } from "../motion.js";
import { moved, plus, stretch } from "../vector.js";
import { lengthStep } from "./dummy.js";
import { action, entriesOf, keyed, menu, numberField } from "./fields.js";
import { anglesOf, boundsOf, newShape, rotationOf, shifted, stretched, times } from "./geometry.js";
import { sendShapes } from "./handles.js";
import { correct } from "./link.js";
import { strikeWith, strikerOf } from "./picking.js";
import { reshape } from "./stage.js";
import { chosenShape, colliderNamed, editor, shownClip, thingOf, update } from "./state.js";

/** @type {[Role, string][]} */
const ROLES = [
  ["weapon", "Weapon"],
  ["blocker", "Shield"],
  ["hurtbox", "Hurtbox"],
];
/** The radius of a new shape, as a share of the character's size. */
const NEW_RADIUS = 0.05;

/** Fills the picture with the chosen shape. */
export function lookCloser() {
  const chosen = chosenShape();
  if (!chosen) return;
  const bone = transformAt(thingOf(chosen.collider).track, viewer.shown.time);
  const { middle, reach } = boundsOf(chosen.shape);
  const radius = Math.max(2.5 * reach * stretch(bone), editor.facts.size / 20);
  viewer.move((camera) => Object.assign(camera, { centre: moved(bone, middle), radius }));
}

/** @param {Collider} collider @param {number} index */
function shapeNumbers(collider, index) {
  /** An earlier field may have changed it since they were drawn. @type {() => any} */
  const now = () => collider.shapes[index];
  /** @type {(words: string, read: (shape: any) => number[], write: (values: number[]) => Shape, scale?: number, step?: number) => HTMLElement[]} */
  const row = (words, read, write, scale = collider.scale, step = lengthStep()) => [
    make("span", "words", words),
    ...read(now()).map((value, i, all) => {
      const label = all.length > 1 ? `${words} ${"XYZ"[i]}` : words;
      return numberField(`shape-${label}`, label, value * scale, step, (typed) => {
        reshape(collider, index, write(read(now()).with(i, typed / scale)));
        sendShapes(collider);
      });
    }),
  ];
  /** @type {(words: string, key: string) => HTMLElement[]} */
  const point = (words, key) =>
    row(
      words,
      (own) => own[key],
      (values) => ({ ...now(), [key]: values }),
    );
  const radius = () =>
    row(
      "Radius",
      (own) => [own.radius],
      ([radius]) => ({ ...now(), radius: Math.abs(radius) }),
    );
  const rows = {
    sphere: () => [point("Centre", "center"), radius()],
    capsule: () => [point("End A", "a"), point("End B", "b"), radius()],
    box: () => [
      point("Centre", "center"),
      row(
        "Size",
        (own) => times(own.half_extents, 2),
        (sides) => ({ ...now(), half_extents: times(sides, 0.5).map(Math.abs) }),
      ),
      row(
        "Turn °",
        (own) => anglesOf(own.rotation),
        (angles) => ({ ...now(), rotation: rotationOf(angles) }),
        1,
        1,
      ),
    ],
    hull: () => [
      row(
        "Centre",
        (own) => boundsOf(own).middle,
        (to) => shifted(now(), plus(to, boundsOf(now()).middle, -1)),
      ),
      row(
        "Size",
        (own) => boundsOf(own).sides,
        (to) =>
          stretched(
            now(),
            boundsOf(now()).sides.map((side, i) => (side ? to[i] / side : 1)),
          ),
      ),
      radius(),
    ],
  }[collider.shapes[index].type]();
  const axes = ["missed", "hit", "method"].map((ink, i) => inked(make("b", "", "XYZ"[i]), ink));
  return make("div", "numbers", make("span", ""), ...axes, ...rows.flat());
}

/** @param {{collider: Collider, index: number, shape: Shape}} chosen */
function chosenPanel({ collider, index, shape }) {
  const { role, name, bone, shapes, scale } = collider;
  const choose = (/** @type {number} */ shape) => update({ chosen: { role, name, shape } });
  const tabs = shapes.map(({ type }, i) =>
    Object.assign(
      action(`shape-${i}`, shapes.length > 1 ? `${type} ${i + 1}` : type, () => choose(i)),
      {
        ariaPressed: String(i === index),
      },
    ),
  );
  const adders = ["sphere", "capsule", "box"].map((type) =>
    action(`add-${type}`, `+ ${type}`, () => {
      editor.chosen = { role, name, shape: shapes.length };
      const more = newShape(type, boundsOf(shape).middle, (NEW_RADIUS * editor.facts.size) / scale);
      sendShapes({ ...collider, shapes: [...shapes, more] });
    }),
  );
  const remove = () => sendShapes({ ...collider, shapes: shapes.toSpliced(index, 1) });
  const canStrike = shownClip() && !shownClip()?.weapons.includes(strikerOf(collider));
  return [
    make("h2", "", name),
    make("p", "quiet", `On ${bone}, along its axes, in world units.`),
    make("div", "buttons", ...tabs),
    shapeNumbers(collider, index),
    make("div", "buttons", ...adders),
    make(
      "div",
      "buttons",
      action("remove-shape", "Remove", remove),
      action("closer", "Look closer", lookCloser),
      collider.is_reshaped
        ? action("fit", "Fit again", () => correct({ type: "fit", role, name }))
        : "",
      canStrike
        ? action("strike", "Strike with it", () => strikeWith(strikerOf(collider), false))
        : "",
    ),
  ];
}

function newCollider() {
  const { bones, bone_scales, size } = editor.facts;
  const roles = menu("new-role", "What to add", [["", ROLES.toReversed()]]);
  const places = menu("new-bone", "Its bone", [["", entriesOf(bones)]]);
  places.value = chosenShape()?.collider.bone ?? bones[0];
  const add = () => {
    const [role, bone] = [/** @type {Role} */ (roles.value), places.value || bones[0]];
    const stem =
      role === "hurtbox" ? bone : `${bone} ${roles.selectedOptions[0].text.toLowerCase()}`;
    let name = stem;
    for (let number = 2; colliderNamed(role, name); number++) name = `${stem} ${number}`;
    const radius = (NEW_RADIUS * size) / bone_scales[bones.indexOf(bone)];
    editor.chosen = { role, name, shape: 0 };
    correct({
      type: "shapes",
      role,
      name,
      bone,
      shapes: [newShape("capsule", [0, radius, 0], radius)],
    });
  };
  return make("div", "buttons", roles, "on", places, action("new-collider", "Add", add));
}

export function showShapes() {
  const [chosen, { colliders }] = [chosenShape(), editor.facts];
  const hint = make("p", "quiet", "Click a shape in the picture, or choose one below.");
  byId("chosen", HTMLElement).replaceChildren(...(chosen ? chosenPanel(chosen) : [hint]));
  const rows = colliders.map(({ role, name, shapes, is_reshaped }) => {
    const count = shapes.length > 1 ? `${shapes.length} shapes` : shapes[0].type;
    const words = [
      make("span", "who", name),
      make("small", "", is_reshaped ? `${count}, changed` : count),
    ];
    return keyed(
      button("row", () => update({ chosen: { role, name, shape: 0 } }), ...words),
      `${role}-${name}`,
    );
  });
  markCurrent(rows, chosen ? colliders.indexOf(chosen.collider) : -1);
  const headings = { weapon: "Weapons", blocker: "Shields", hurtbox: "Hurtboxes" };
  byId("colliders", HTMLElement).replaceChildren(
    ...colliders.flatMap(({ role }, i) =>
      role === colliders[i - 1]?.role ? [rows[i]] : [make("h3", "", headings[role]), rows[i]],
    ),
  );
  byId("new-collider", HTMLElement).replaceChildren(newCollider());
}
