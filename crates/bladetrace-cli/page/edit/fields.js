// The controls that the panels are made of. Each has a key, by which it keeps the focus when they are drawn anew.

import { button, make } from "../dom.js";

/** @template {HTMLElement} T @param {T} element @param {string} key */
export function keyed(element, key) {
  element.dataset.key = key;
  return element;
}

/** @type {(key: string, words: string, act: () => void, className?: string) => HTMLButtonElement} */
export const action = (key, words, act, className = "") =>
  keyed(button(`action ${className}`, act, words), key);

/** A button that shows a sign, such as ×. @type {(key: string, sign: string, label: string, act: () => void) => HTMLButtonElement} */
export const signed = (key, sign, label, act) =>
  Object.assign(keyed(button("sign", act, sign), key), { title: label, ariaLabel: label });

/**
 * @param {string} key
 * @param {string} label
 * @param {number} value
 * @param {number} step A power of ten, for the arrow keys. A tenth of it is shown.
 * @param {(value: number) => void} change
 */
export function numberField(key, label, value, step, change) {
  const field = keyed(make("input", "number"), key);
  const decimals = Math.max(1 - Math.round(Math.log10(step)), 0);
  const shown = (/** @type {number} */ number) => String(Number(number.toFixed(decimals)));
  Object.assign(field, { inputMode: "decimal", defaultValue: shown(value), ariaLabel: label });
  const commit = () => {
    const number = Number(field.value.replace(",", ".").replace("−", "-").trim() || NaN);
    if (!Number.isFinite(number)) field.value = field.defaultValue;
    if (field.value === field.defaultValue) return;
    field.defaultValue = field.value;
    change(number);
  };

  field.addEventListener("blur", () => field.isConnected && !isRedrawing && commit());
  field.addEventListener("keydown", ({ key, shiftKey }) => {
    const way = Number(key === "ArrowUp") - Number(key === "ArrowDown");
    if (way) field.value = shown(Number(field.value) + way * step * (shiftKey ? 10 : 1));
    if (way || key === "Enter") commit();
  });
  return field;
}

/** @type {(key: string, words: string, isOn: boolean, change: (isOn: boolean) => void) => HTMLElement} */
export function checkbox(key, words, isOn, change) {
  const box = Object.assign(keyed(make("input", ""), key), { type: "checkbox", checked: isOn });
  box.addEventListener("change", () => change(box.checked));
  return make("label", "check", box, words);
}

/**
 * @param {string} key
 * @param {string} label
 * @param {[heading: string, entries: [value: string, words: string][]][]} groups
 */
export function menu(key, label, groups) {
  const items = groups.flatMap(([heading, entries]) => {
    const options = entries.map(([value, words]) => new Option(words, value));
    /** @type {HTMLElement[]} */
    const group = [Object.assign(make("optgroup", "", ...options), { label: heading })];
    return heading && options.length > 0 ? group : options;
  });
  return Object.assign(keyed(make("select", "", ...items), key), { ariaLabel: label });
}

/** Names as a menu's entries. @type {(names: string[]) => [string, string][]} */
export const entriesOf = (names) => names.map((name) => [name, name]);

/** The program's clauses as sentences. @type {(clause: string) => string} */
export const sentence = (clause) => {
  // It may begin with a name or a file's, whose letter case matters.
  const start = clause.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
  return /[.?]$/.test(start) ? start : `${start}.`;
};

let isRedrawing = false;

/** Draws controls anew, and keeps the focus and what is half typed. @param {() => Promise<void>} draw */
export async function keepingFocus(draw) {
  const before = document.activeElement;
  isRedrawing = true;
  await draw().finally(() => (isRedrawing = false));
  if (!(before instanceof HTMLElement) || before.isConnected || !before.dataset.key) return;
  const after = document.querySelector(`[data-key="${CSS.escape(before.dataset.key)}"]`);
  if (after instanceof HTMLElement) after.focus({ preventScroll: true });
  if (before instanceof HTMLInputElement && after instanceof HTMLInputElement) {
    if (before.type !== "text") return;
    const isTyped = before.value !== before.defaultValue;
    if (isTyped) after.value = before.value;
    if (isTyped) after.setSelectionRange(before.selectionStart, before.selectionEnd);
    else after.select();
  }
}
