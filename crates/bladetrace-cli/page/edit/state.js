// All that the editor shows. Its panels are drawn from this, and never read back.

/** The first reply fills in the rest. */
export const editor = /** @type {Editor} */ ({
  tab: "attack",
  chosen: null,
  picking: null,
  hasDummy: true,
});

/** It is sent "change" when anything is to be drawn again, and "reply" with the program's. */
export const changes = new EventTarget();

/** @param {Partial<Editor>} change */
export function update(change) {
  Object.assign(editor, change);
  changes.dispatchEvent(new Event("change"));
}

/** The entry of the clip that is shown, unless that is the pose at rest. */
export const shownClip = () => editor.facts.clips.find(({ clip }) => clip === editor.facts.clip);

/** @type {(role: Role, name: string) => Collider | undefined} */
export const colliderNamed = (role, name) =>
  editor.facts.colliders.find((own) => own.role === role && own.name === name);

/** The collider and the shape that are being edited, while their panel is open. */
export function chosenShape() {
  const { chosen, tab } = editor;
  const collider = chosen && tab === "shapes" && colliderNamed(chosen.role, chosen.name);
  if (!collider) return null;
  const index = Math.min(chosen.shape, collider.shapes.length - 1);
  return { collider, index, shape: collider.shapes[index] };
}

/** What follows a collider's bone, whether or not it is drawn. @param {Collider} collider */
export function thingOf(collider) {
  const { facts, film, wings } = editor;
  return [...film.things, ...wings.things][wings.places[facts.colliders.indexOf(collider)]];
}

export const isDummyShown = () => editor.hasDummy && Boolean(shownClip()?.weapons.length);
