// Undo, save, bake and quit; whether all is saved; and what the program has to say.

import { byId, make } from "../dom.js";
import { action, sentence } from "./fields.js";
import { isBusy, send } from "./link.js";
import { changes, editor } from "./state.js";

let hasQuit = false;

/** A correction that is still on its way counts too. */
const isUnsaved = () => !hasQuit && (editor.status?.is_changed || isBusy());

/** @param {string} words @param {boolean} isFault @param {HTMLElement[]} choices */
function tell(words, isFault, ...choices) {
  const notice = byId("notice", HTMLElement);
  notice.replaceChildren(make("span", "", words), ...choices);
  Object.assign(notice, { hidden: !words, className: isFault ? "fault" : "" });
}

export function showToolbar() {
  const { status, facts, message, is_refused, is_conflict } = editor;
  const state = status.is_changed ? "Unsaved changes" : status.exists ? "Saved" : "Not written yet";
  Object.assign(byId("saved", HTMLElement), { textContent: state, title: status.file });
  byId("saved", HTMLElement).classList.toggle("doubt", status.is_changed);
  document.title = `${status.is_changed ? "• " : ""}${editor.page.title} – Bladetrace`;
  byId("undo", HTMLButtonElement).disabled = !status.can_undo;
  byId("redo", HTMLButtonElement).disabled = !status.can_redo;
  byId("bake", HTMLElement).title = `Save, and bake ${status.baked}`;
  byId("text", HTMLElement).textContent = facts.text;
  const warnings = facts.warnings.map((warning) => make("li", "", sentence(warning)));
  byId("edit-warnings", HTMLElement).replaceChildren(...warnings);
  const reload = is_conflict ? [action("reload", "Read it again", () => send("reload"))] : [];
  tell(message ? sentence(message) : "", is_refused, ...reload);
}

/** A field that is being typed in is committed first. @param {Action} order */
function command(order) {
  const field = document.activeElement;
  if (field instanceof HTMLInputElement) field.dispatchEvent(new Event("blur"));
  send(order);
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const { ctrlKey, metaKey, shiftKey, target } = event;
  const key = ctrlKey || metaKey ? event.key.toLowerCase() : "";
  const isTyping =
    target instanceof HTMLInputElement &&
    target.type === "text" &&
    target.value !== target.defaultValue;
  if (!["s", "z", "y"].includes(key) || (isTyping && key !== "s") || hasQuit) return;
  event.preventDefault();
  command(key === "s" ? "save" : key === "y" || shiftKey ? "redo" : "undo");
}

export function joinToolbar() {
  for (const order of /** @type {const} */ (["undo", "redo", "save", "bake"])) {
    byId(order, HTMLElement).addEventListener("click", () => command(order));
  }
  const question = byId("question", HTMLDialogElement);
  byId("quit", HTMLElement).addEventListener("click", () => {
    question.returnValue = "";
    if (isUnsaved()) question.showModal();
    else send("quit");
  });
  question.addEventListener("close", () => {
    // If the save is refused, so is what follows it.
    if (question.returnValue === "save") send("save");
    if (question.returnValue) send("quit");
  });
  addEventListener("keydown", shortcut);
  addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault());
  changes.addEventListener("quit", () => {
    hasQuit = true;
    document.body.classList.add("over");
    tell("The editor has quit. You can close this page.", false);
  });
  changes.addEventListener("lost", (event) => {
    const error = event instanceof CustomEvent && event.detail;
    const gone = "The program does not answer. The File tab has your work, to copy.";
    tell(error instanceof TypeError ? gone : sentence(error.message), true);
  });
}
