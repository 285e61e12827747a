// First guesses at a file's clips and at its hit window, which the page lets the user correct.

import type { AnimationClip } from "three";

import type { Attack } from "../character/character.ts";
import { named } from "./names.ts";

export type Clips = readonly [AnimationClip, ...AnimationClip[]];

/** In each list, earlier patterns win. */
const ATTACKS = [
  /(slash|slice).*horizontal/i,
  /slash|slice|swing/i,
  /^(?!.*(run|block)).*attack/i,
  /^(?!.*left).*(attack|punch|jab)/i,
  /attack|punch|jab|kick|bite/i,
];
const IDLES = [/(^|\|)idle$/i, /idle/i];
const RUNS = [/(^|\|)run(ning)?(_a)?$/i, /run/i, /walk/i];

/** In seconds. The referee samples all of it. */
export const LONGEST_WINDOW = 3;

export const likelyAttack = (clips: Clips): AnimationClip => named(clips, ATTACKS) ?? clips[0];
export const likelyIdle = (clips: Clips): AnimationClip | undefined => named(clips, IDLES);
export const likelyRun = (clips: Clips): AnimationClip | undefined => named(clips, RUNS);

/** The clip's first marked window, or else its middle. `bladetrace inspect` guesses far better. */
export function likelyWindow(clip: AnimationClip): Attack["window"] {
  const [start, end] = [markedAt(clip, "hit_start"), markedAt(clip, "hit_end")];
  const isUsable = start >= 0 && start < end && end <= clip.duration;
  if (isUsable && end - start <= LONGEST_WINDOW) return [start, end];
  const round = (seconds: number): number => Number(seconds.toFixed(clip.duration < 0.1 ? 4 : 2));
  const from = 0.15 * clip.duration;
  return [round(from), round(Math.min(0.65 * clip.duration, from + LONGEST_WINDOW / 2))];
}

/** Infinity if the clip has no such marker. */
function markedAt({ userData: { markers } }: AnimationClip, wanted: string): number {
  const all = (Array.isArray(markers) ? markers : []) as (Record<string, unknown> | null)[];
  const times = all.map((marker) => (marker?.name === wanted ? marker.time : undefined));
  return times.filter((time) => typeof time === "number").sort((a, b) => a - b)[0] ?? Infinity;
}
