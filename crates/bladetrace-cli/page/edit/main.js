// Sets the editor's panels around the viewer, and draws all anew when anything changes.

import { byId, rove } from "../dom.js";
import { viewer } from "../main.js";
import { showAttack } from "./attack.js";
import { showClips } from "./clips.js";
import { dummyHandles, showDummy } from "./dummy.js";
import { keepingFocus } from "./fields.js";
import { shapeHandles, showHandles } from "./handles.js";
import { editLanes } from "./lanes.js";
import { isBusy, send, waitForPointers } from "./link.js";
import { pick } from "./picking.js";
import { lookCloser, showShapes } from "./shapes.js";
import { showStage } from "./stage.js";
import { changes, chosenShape, editor, isDummyShown, update } from "./state.js";
import { joinToolbar, showToolbar } from "./toolbar.js";

const TABS = /** @type {const} */ (["attack", "shapes", "file"]);

/** Drawings follow each other, since the viewer's takes a turn or two. */
let drawing = Promise.resolve();

/** @param {boolean} toOutcome */
function redraw(toOutcome) {
  const draw = async () => {
    const wasPlaying = viewer.playing !== null;
    await showStage(toOutcome && !wasPlaying);
    if (wasPlaying) byId("play", HTMLElement).click();
    for (const tab of TABS) {
      byId(`tab-${tab}`, HTMLElement).ariaPressed = String(tab === editor.tab);
      byId(tab, HTMLElement).hidden = tab !== editor.tab;
    }
    for (const show of [showClips, showAttack, showDummy, showShapes, editLanes, showToolbar])
      show();
    // The lanes have changed the picture's height.
    viewer.move(() => {});
  };
  drawing = drawing.then(() => keepingFocus(draw)).catch(reportError);
}

/** @param {Reply & {isBehind: boolean}} reply */
function receive({ view, dummy, isBehind, ...reply }) {
  const strikers = () => String(editor.facts?.lanes.flatMap((own) => (own.bases ? own.name : [])));
  const before = strikers();
  Object.assign(editor, reply, view, !isBehind || !editor.dummy ? { dummy } : {});
  viewer.tool = { draw: drawTools, tap: pick };
  // Where the dummy or the weapon is another, so is the moment that tells most.
  redraw(view ? strikers() !== before : !reply.message);
}

function drawTools() {
  const chosen = !editor.picking && chosenShape();
  const hasDummy = !editor.picking && !chosen && isDummyShown();
  showHandles([...(hasDummy ? dummyHandles() : []), ...(chosen ? shapeHandles(chosen) : [])]);
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, target, ctrlKey, metaKey } = event;
  if (!editor.facts) return;
  if (key === "Escape") update(editor.picking ? { picking: null } : { chosen: null });
  if (key === "f" && target === viewer.canvas && !ctrlKey && !metaKey) lookCloser();
}

// Each of the editor's parts says where in the viewer it goes.
for (const part of byId("editor", HTMLTemplateElement).content.querySelectorAll("[data-into]")) {
  document.querySelector(part.getAttribute("data-into") ?? "")?.append(part);
}
byId("dummy-numbers", HTMLElement).before(
  byId("summary", HTMLElement),
  byId("outcomes", HTMLElement),
);
document.body.classList.add("editor");

for (const tab of TABS) {
  byId(`tab-${tab}`, HTMLElement).addEventListener("click", () => update({ tab, picking: null }));
}
byId("clip-search", HTMLElement).addEventListener("input", showClips);
for (const list of ["clip-list", "colliders"]) rove(byId(list, HTMLElement), 1);
addEventListener("keydown", press);
changes.addEventListener("change", () => redraw(false));
changes.addEventListener("reply", (event) => event instanceof CustomEvent && receive(event.detail));
changes.addEventListener("busy", async () => {
  if (!isBusy()) await drawing;
  byId("tools", HTMLElement).ariaBusy = String(isBusy());
});
waitForPointers();
joinToolbar();
send("look");
