// The list of what came of a take, and the figures of the chosen outcome.

import { button, byId, inked, make, markCurrent, scrollWithin } from "./dom.js";
import { trialOf } from "./moment.js";

/** A pose at rest has no times to tell. @type {(take: Take) => boolean} */
const isTimed = ({ times }) => times[0] !== 0 || times[1] !== 0;

/** @param {Shot} shot @param {(outcome: Outcome) => void} choose */
export function listOutcomes({ take, variant: { summary, outcomes } }, choose) {
  const rows = outcomes.flatMap((outcome, index) => {
    const { time, ink, group, verdict, text } = outcome;
    const words = [
      make("time", "", time.toFixed(4)),
      make("span", "who", text),
      inked(make("b", "", verdict), ink),
    ];
    const row = button("row", () => choose(outcome), ...words.slice(isTimed(take) ? 0 : 1));
    return group === outcomes[index - 1]?.group ? [row] : [make("h3", "", group), row];
  });
  byId("summary", HTMLElement).textContent = summary;
  byId("outcomes", HTMLElement).replaceChildren(...rows);
  byId("outcomes", HTMLElement).scrollTop = 0;
}

/** @param {Shown} shown @param {() => void} unchoose */
export function showChosen(shown, unchoose) {
  const [{ variant, chosen }, list, details] = [
    shown,
    byId("outcomes", HTMLElement),
    byId("details", HTMLElement),
  ];
  const [rows, index] = [
    [...list.querySelectorAll("button")],
    chosen ? variant.outcomes.indexOf(chosen) : -1,
  ];
  markCurrent(rows, index);
  byId("trial", HTMLElement).textContent = variant.trials[trialOf(shown)]?.name ?? "";
  details.hidden = !chosen;
  if (!chosen) return;
  const figures = [["Time", `${chosen.time.toFixed(5)} s`], ...chosen.figures].slice(
    isTimed(shown.take) ? 0 : 1,
  );
  const close = button("close", unchoose, "×");
  close.title = close.ariaLabel = "Clear the choice";
  details.replaceChildren(
    close,
    make("h2", "", chosen.text, inked(make("b", "", chosen.verdict), chosen.ink)),
    make("p", "", chosen.reason),
    make(
      "dl",
      "",
      ...figures.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", value)]),
    ),
  );
  scrollWithin(list, rows[index]);
}
