// The list of clips, with the doubtful attacks first.

import { button, byId, make, markCurrent, scrollWithin } from "../dom.js";
import { keyed } from "./fields.js";
import { send } from "./link.js";
import { editor } from "./state.js";

/** The clip that the list was last scrolled to. @type {number | null | undefined} */
let scrolledTo;

/** @type {(listed: Listed) => string} */
const groupOf = ({ doubts, weapons }) =>
  doubts.length > 0 ? "Doubtful" : weapons.length > 0 ? "Attacks" : "Other clips";

/** @param {Listed} listed */
function clipRow(listed) {
  const { clip, name, weapons, is_settled } = listed;
  // A long name breaks between its words.
  const parts = name.split(/(?<=[_|])/).flatMap((part) => [part, make("wbr", "")]);
  const words = make(
    "span",
    "who",
    make("span", "", ...parts),
    make("small", "", weapons.join(", ")),
  );
  const row = keyed(
    button("row", () => send({ show: clip }), words),
    `clip-${clip}`,
  );
  if (listed.doubts.length > 0) {
    row.append(Object.assign(make("b", "badge doubt", "?"), { title: "The guess is doubtful" }));
  } else if (weapons.length > 0 && is_settled) {
    row.append(Object.assign(make("b", "badge settled", "✓"), { title: "Nothing is guessed" }));
  }
  return row;
}

export function showClips() {
  const [{ clips, clip }, list] = [editor.facts, byId("clip-list", HTMLElement)];
  const sought = byId("clip-search", HTMLInputElement).value.trim().toLowerCase();
  const found = clips.filter(({ name }) => name.toLowerCase().includes(sought));
  const rows = found.map(clipRow);
  const rest = keyed(
    button("row", () => send({ show: null }), make("span", "who", "At rest")),
    "clip-rest",
  );
  const groups = found.map(groupOf);
  list.replaceChildren(
    ...rows.flatMap((row, i) => {
      const count = groups.filter((own) => own === groups[i]).length;
      return groups[i] === groups[i - 1] ? [row] : [make("h3", "", `${groups[i]} (${count})`), row];
    }),
  );
  byId("clip-rest", HTMLElement).replaceChildren(rest);
  const current = found.findIndex((own) => own.clip === clip);
  markCurrent(rows, current);
  markCurrent([rest], clip === null ? 0 : -1);
  if (scrolledTo !== clip) scrollWithin(list, rows[current]);
  scrolledTo = clip;
}
