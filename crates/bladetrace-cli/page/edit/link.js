// Sends orders to the program, one at a time, and passes on its replies when they disturb nothing.

import { expanded, page } from "../data.js";
import { changes } from "./state.js";

/** @type {Action[]} */
const waiting = [];
/** What the program has last said, which may be ahead of what is shown. */
const known = { revision: 0, clip: /** @type {number | null} */ (null), meshes: page.meshes };
/** The replies that have not been passed on, as one. @type {Reply | null} */
let held = null;
let [isSending, isPressed, isOnHandle] = [false, false, false];

/** Whether there are orders whose outcome is not yet shown. */
export const isBusy = () => isSending || held !== null;

/** @param {Correction} correction */
export const correct = (correction) => send({ correct: correction });

/** @param {Action} action */
export async function send(action) {
  const isPlacing = (/** @type {Action | undefined} */ own) =>
    typeof own === "object" && "place" in own;
  // Only the latest place of a dragged dummy matters.
  if (isPlacing(action) && isPlacing(waiting.at(-1))) waiting.pop();
  waiting.push(action);
  if (isSending) return;
  isSending = true;
  changes.dispatchEvent(new Event("busy"));
  try {
    for (let next; (next = waiting.shift());) {
      const reply = await ask(next);
      if (!reply) return void changes.dispatchEvent(new Event("quit"));
      keep(reply);
      // A handle outlives the drawing, so a dragged dummy gets its answers at once.
      if (isOnHandle && !held?.view) passOn();
    }
  } catch (error) {
    waiting.length = 0;
    changes.dispatchEvent(new CustomEvent("lost", { detail: error }));
  } finally {
    isSending = false;
  }
  if (!isPressed) passOn();
  changes.dispatchEvent(new Event("busy"));
}

/** There is none once the program quits. @param {Action} action @returns {Promise<Reply | null>} */
async function ask(action) {
  const order = { ...known, meshes: known.meshes.map(({ name }) => name), action };
  const response = await fetch(location.href, { method: "POST", body: JSON.stringify(order) });
  if (!response.ok) throw new Error(await response.text());
  return expanded(await response.json());
}

/** @param {Reply} reply */
function keep(reply) {
  const { view, status, is_refused } = reply;
  known.revision = status.revision;
  if (view?.has_same_meshes) view.page.meshes = known.meshes;
  if (view) [known.clip, known.meshes] = [view.facts.clip, view.page.meshes];
  // What follows was meant to build on it.
  if (is_refused) waiting.length = 0;
  held = { ...reply, view: view ?? held?.view ?? null };
}

function passOn() {
  const detail = held;
  held = null;
  // A dummy that is still being dragged is ahead of the program's.
  const isBehind = isPressed || waiting.length > 0;
  if (detail) changes.dispatchEvent(new CustomEvent("reply", { detail: { ...detail, isBehind } }));
}

/** To draw the panels anew under a pressed pointer would lose its click or its drag. */
export function waitForPointers() {
  const release = () => {
    isPressed = isOnHandle = false;
    if (!isSending) passOn();
    changes.dispatchEvent(new Event("busy"));
  };
  const press = (/** @type {Event} */ { target }) => {
    // A menu's own list swallows the release.
    isPressed = !(target instanceof HTMLSelectElement);
    isOnHandle = target instanceof HTMLElement && "handle" in target.dataset;
  };
  addEventListener("pointerdown", press, true);
  for (const name of ["pointerup", "pointercancel", "contextmenu", "dragend"]) {
    addEventListener(name, () => setTimeout(release), true);
  }
}
