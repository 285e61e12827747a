// The warnings above the picture. One that is about a clip leads to it.

import { button, byId, make } from "./dom.js";

/** @param {Warning[]} warnings @param {(take: number) => void} show */
export function showWarnings(warnings, show) {
  const panel = byId("warnings", HTMLElement);
  /** @param {Warning} warning */
  const row = ({ text, take }) =>
    make(
      "li",
      "",
      make("span", "", text),
      ...(take === null ? [] : [button("", () => show(take), "Show")]),
    );
  panel.hidden = warnings.length === 0;
  panel.children[0].textContent = `${warnings.length} warning${warnings.length === 1 ? "" : "s"}`;
  panel.children[1].replaceChildren(...warnings.map(row));
}
