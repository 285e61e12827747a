// What an action is about to do, for as long as its weight and its clip time run in straight lines.
// Whatever happens at the end of that, the mixer itself decides.

import {
  AdditiveAnimationBlendMode,
  type AnimationMixer,
  CubicInterpolant,
  type Interpolant,
  LoopOnce,
  LoopPingPong,
  LoopRepeat,
} from "three";
import { type Action, activeActions } from "./internals.js";
import { allowingUpdates } from "./updates.js";

/** In seconds. */
export const INSTANT = 2e-7;
/** A warp is cut into straight pieces that stray by at most this much clip time. */
const WARP_ERROR = 5e-6;
/**
 * A mixer gives a whole frame the speed at its end, so its warps depend on the frame rate. Here they
 * run as with frames of this length.
 */
const WARP_FRAME = 1 / 2000;
/** An endless loop whose lap takes less than this counts as a pose. */
const SHORTEST_LAP = 1e-3;

/** Seconds are the body's, which the mixer's `timeScale` multiplies. */
export interface Playback {
  time: number;
  speed: number;
  loop: boolean;
  /** By the seconds from now. */
  weights: [seconds: number, weight: number][];
  /** For how long all this holds. */
  seconds: number;
}

export function isAdditive(action: Action): boolean {
  return action.blendMode === AdditiveAnimationBlendMode;
}

/** Whether its curves depend on the lap that it is in. */
export function hasEndings(action: Action): boolean {
  return action._interpolants.some((own) => own instanceof CubicInterpolant);
}

export function playbackOf(action: Action): Playback {
  const { time: now, timeScale: rate } = action.getMixer();
  const [fade, warp] = [
    action._weightInterpolant,
    action.paused ? null : action._timeScaleInterpolant,
  ];
  const until = (time: number): number =>
    (time - now) / rate > 0 ? (time - now) / rate : Infinity;
  // The mixer has something to do at these even if they have just passed.
  const due = (time: number): number => (rate > 0 ? Math.max(0, (time - now) / rate) : until(time));
  const ahead = ({ parameterPositions: [start, end] }: Interpolant): number =>
    Math.min(until(start), due(end));

  let seconds = fade ? ahead(fade) : Infinity;
  const keyTimes = seconds > 0 && seconds < Infinity ? [0, seconds] : [0];
  let speed = action.paused ? 0 : action.timeScale * rate;
  if (warp && rate !== 0) {
    const [[start, end], [from, to]] = [warp.parameterPositions, warp.sampleValues];
    const change = Math.abs((action.timeScale * (to - from)) / (end - start));
    const piece = Math.sqrt((8 * WARP_ERROR) / change) / Math.abs(rate);
    seconds = Math.min(seconds, ahead(warp), piece > 0 ? piece : Infinity);
    speed = meanWarp(action, warp, seconds) * rate;
  }
  if (action._startTime !== null) {
    speed = 0;
    seconds = Math.min(
      seconds,
      (action._startTime - now) / rate >= 0
        ? (action._startTime - now) / rate
        : rate
          ? 0
          : Infinity,
    );
  }

  const { duration } = action.getClip();
  // In a loop of no length, three's time is NaN.
  const time = duration > 0 ? action.time : 0;
  const isEndless = action.loop !== LoopOnce && action.repetitions === Infinity;
  if (isEndless && duration < SHORTEST_LAP * Math.abs(speed)) speed = 0;
  if (speed !== 0)
    seconds = Math.min(seconds, Math.max(0, ((speed > 0 ? duration : 0) - time) / speed));
  // Its next update brings its time into range, and its first chooses its endings.
  const isOutside = time < 0 || time > duration;
  if (speed !== 0 && (isOutside || (speed > 0 && action._loopCount === -1 && hasEndings(action))))
    seconds = 0;

  const hasMoreLaps = action.repetitions - Math.max(0, action._loopCount) > 1;
  const isHeld = speed === 0 && (time < 0 || time >= duration);
  const isOddLap = action._loopCount === -1 ? speed < 0 : action._loopCount % 2 === 1;
  const isReturning = action.loop === LoopPingPong && isOddLap;
  return {
    time: isReturning ? duration - time : time,
    speed: isReturning ? -speed : speed,
    loop: action.loop === LoopRepeat && hasMoreLaps && !isHeld,
    weights: keyTimes.map((later) => [later, weightAfter(action, later)]),
    seconds,
  };
}

function weightAfter(action: Action, seconds: number): number {
  const { time, timeScale } = action.getMixer();
  const faded = action._weightInterpolant?.evaluate(time + seconds * timeScale)[0] ?? 1;
  return Math.max(0, action.weight * faded);
}

/** Poses a character as its playbacks have it after some seconds, and leaves its actions as they are. */
export function preview(mixer: AnimationMixer, seconds: number): void {
  const restorers = activeActions(mixer).map((action) => {
    const [own, { duration }] = [playbackOf(action), action.getClip()];
    const later = own.time + own.speed * seconds;
    const lap = own.loop && duration > 0 ? Math.floor(later / duration) : 0;
    const still = {
      time: own.speed === 0 ? later : Math.max(0, Math.min(later - lap * duration, duration)),
      weight: weightAfter(action, seconds),
      _loopCount: -1,
      _startTime: null,
      _weightInterpolant: null,
      _timeScaleInterpolant: null,
    };
    const kept = Object.keys(still).map((key) => [key, action[key as keyof typeof still]] as const);
    Object.assign(action, still);
    return () => Object.assign(action, Object.fromEntries(kept));
  });
  try {
    mixer.update(0);
  } finally {
    for (const restore of restorers) restore();
  }
}

/**
 * `mixer.update`, with warps that do not depend on the frame rate. The mixer itself plays only the last
 * instant, since it gives all of an update's time to an action that a listener starts in it.
 */
export function update(mixer: AnimationMixer, seconds: number): void {
  const last = Math.min(seconds, INSTANT);
  skipAhead(mixer, seconds - last);
  allowingUpdates(() => mixer.update(last));
}

/** As `update` within a playback's `seconds`, but it poses nothing. */
export function skipAhead(mixer: AnimationMixer, seconds: number): void {
  for (const action of activeActions(mixer).filter(isUnderWay)) {
    const warp = action._timeScaleInterpolant;
    const speed = warp ? meanWarp(action, warp, seconds) : action.timeScale;
    action.time += speed * seconds * mixer.timeScale;
  }
  mixer.time += seconds * mixer.timeScale;
}

function isUnderWay(action: Action): boolean {
  return action.enabled && !action.paused && action._startTime === null;
}

function meanWarp(action: Action, warp: Interpolant, seconds: number): number {
  const { time: now, timeScale: rate } = action.getMixer();
  return action.timeScale * warp.evaluate(now + ((seconds + WARP_FRAME) / 2) * rate)[0];
}
