// From a file and the user's choices to a character that the game can play.

import type { AnimationClip } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";

import type { Attack, Character } from "../character/character.ts";
import { RATES } from "../game/rates.ts";
import { Refusal } from "../refusal.ts";
import { type Arm, equip } from "./arms.ts";
import { likelyIdle, likelyRun, LONGEST_WINDOW } from "./clips.ts";
import type { Guest } from "./read.ts";

/** In seconds. The fighter varies a swing's phase by skipping up to a frame of its wind-up. */
const SHORTEST_WIND_UP = 1 / Math.min(...RATES);

export function cast(guest: Guest, arm: Arm, attack: Attack): Character {
  checkWindow(attack);
  const [idle, run] = [likelyIdle(guest.clips), likelyRun(guest.clips)];
  for (const clip of [attack.clip, idle, run]) if (clip) checkKeys(clip);
  const model = clone(guest.model);
  const weapon = equip(model, arm).name;
  // A clip can only fade into a copy of itself.
  return { model, weapon, idle, run, attacks: [withWindUp(attack), withWindUp(attack)] };
}

/** A copy of the attack. If its window opens too soon, the copy first holds its opening pose. */
function withWindUp({ clip, window: [start, end] }: Attack): Attack {
  const [copy, hold] = [clip.clone(), Math.max(0, SHORTEST_WIND_UP - start)];
  for (const track of copy.tracks) track.shift(hold);
  // Keys are single precision, so the last may be rounded up.
  copy.duration = Math.max(clip.duration + hold, copy.resetDuration().duration);
  return { clip: copy, window: [start + hold, end + hold] };
}

function checkWindow({ clip, window: [start, end] }: Attack): void {
  if (Number.isNaN(start + end))
    throw new Refusal("Type both times of the hit window, in seconds.");
  if (!(start >= 0 && start < end && end <= clip.duration)) {
    const seconds = Math.floor(1000 * clip.duration) / 1000;
    throw new Refusal(
      `The hit window must begin before it ends, within the clip's ${String(seconds)} s.`,
    );
  }
  if (end - start > LONGEST_WINDOW)
    throw new Refusal(`The hit window may last ${String(LONGEST_WINDOW)} s at most.`);
}

function checkKeys({ name, tracks }: AnimationClip): void {
  const refuse = (fault: string): never => {
    throw new Refusal(
      `Its animation “${name}” has ${fault}. Bake that animation and export again.`,
    );
  };
  for (const { times, values } of tracks) {
    if (!times.every(Number.isFinite) || !values.every(Number.isFinite))
      refuse("a keyframe that is not a number");
    if (times.some((time, key) => time < (times[key - 1] ?? -Infinity)))
      refuse("keyframes that are out of order");
  }
}
