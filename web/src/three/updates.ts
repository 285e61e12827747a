// Who may update a followed mixer. If the game did so too, it would run at twice its speed.

import type { AnimationMixer } from "three";
import { BladetraceError } from "../wasm.js";

let isAllowed = false;

export function allowingUpdates<T>(work: () => T): T {
  const before = isAllowed;
  isAllowed = true;
  try {
    return work();
  } finally {
    isAllowed = before;
  }
}

/** Refuses the game's updates until the function that it gives is called. Seeks and `update(0)` are harmless. */
export function guardUpdates(mixer: AnimationMixer): () => void {
  const own = { update: mixer.update.bind(mixer), setTime: mixer.setTime.bind(mixer) };
  mixer.setTime = (time) => allowingUpdates(() => own.setTime(time));
  mixer.update = (seconds) => {
    if (isAllowed || seconds === 0) return own.update(seconds);
    throw new BladetraceError(
      "`arena.step` updates this mixer, so do not call `mixer.update` until the body is despawned",
    );
  };
  return () => void Object.assign(mixer, own);
}
