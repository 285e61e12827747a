// What there is to see at the time shown. Nothing has a verdict's colour before that verdict.

import { page } from "./data.js";
import { stepAt, transformAt } from "./motion.js";
import { IDENTITY } from "./vector.js";

/** The chosen outcome, if it is now. @type {(shown: Shown) => Outcome | null} */
export const presentOutcome = ({ chosen, time }) => (chosen?.time === time ? chosen : null);

/** The number of the trial that is drawn. @type {(shown: Shown) => number} */
export const trialOf = ({ chosen }) => chosen?.trial ?? 0;

/** The touches so far. A gap is none: it is there for one instant. @param {Shown} shown */
export function touchesSoFar({ variant, time, hidden }) {
  return variant.outcomes.filter(
    (past) => past.time <= time && past.ink !== "gap" && !hidden.has(past.ink),
  );
}

/** @param {Shown} shown @returns {Placed[]} */
export function placeAll(shown) {
  const { things, time, hidden } = shown;
  const [touches, present] = [touchesSoFar(shown), presentOutcome(shown)];
  // The list has what counted first, so that is the one to keep.
  const verdicts = new Map(touches.toReversed().map(({ target, ink }) => [target, ink]));
  const named = new Set([present?.weapon, present?.target]);
  const twinOfTarget = things[present?.target ?? -1]?.twin;
  const placed = things.flatMap((thing, index) => {
    const ownInk = stepAt(thing.ink, time);
    const isChosen = named.has(index) || index === twinOfTarget;
    // What is disabled is not there, unless it is the answer to why a touch did not count.
    const isGone = ["disabled", "killed"].includes(ownInk);
    if (isGone && !isChosen) return [];
    const takesVerdict = !isGone && thing.role === "hurtbox";
    return {
      name: thing.name,
      role: thing.role,
      place: thing.place,
      ink: (takesVerdict && verdicts.get(index)) || ownInk,
      ownInk,
      parts: page.solids[stepAt(thing.solid, time)].parts,
      transform: transformAt(thing.track, time),
      isChosen,
      twin:
        index === present?.target && thing.twin !== null
          ? transformAt(things[thing.twin].track, time)
          : null,
    };
  });
  const props = touches.flatMap((outcome) => {
    // A chosen target is easier to judge without the others.
    const isShown = present ? outcome === present : outcome.trial === trialOf(shown);
    const { prop, text: name, verdict: role, ink } = outcome;
    if (!prop || !isShown) return [];
    return {
      name,
      role,
      place: "",
      ink,
      ownInk: ink,
      parts: [prop],
      transform: IDENTITY,
      isChosen: outcome === present,
      twin: null,
    };
  });
  return [...placed, ...props].filter(({ ink }) => !hidden.has(ink));
}

/** Every ink that a shot may use, at any time. @param {Shot} shot @returns {Set<Ink>} */
export function inksOf({ figures, things, take, variant }) {
  const inked = [
    ...take.sweeps,
    ...take.lanes.flatMap((lane) => lane.spans),
    ...variant.outcomes,
    ...variant.trials.flatMap((trial) => trial.ribbons),
  ];
  return new Set([
    "ground",
    ...figures.flatMap(({ meshes, bones }) => [
      ...(meshes.length ? ["mesh"] : []),
      ...(bones.length ? ["bone"] : []),
    ]),
    ...things.flatMap((thing) => thing.ink.map(([, ink]) => ink)),
    ...inked.map(({ ink }) => ink),
  ]);
}
