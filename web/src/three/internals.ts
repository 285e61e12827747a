// All that the adapter reads of three's private state. No public call gives a fade's times, the
// order in which actions blend, or the pose that fills up weights.

import {
  type AnimationAction,
  type AnimationMixer,
  type Interpolant,
  type Object3D,
  REVISION,
} from "three";
import { BladetraceError } from "../wasm.js";

export interface Binding {
  binding: {
    path: string;
    targetObject?: Object3D | null;
    parsedPath: { propertyName: string; propertyIndex?: string };
  };
  buffer: ArrayLike<number>;
  valueSize: number;
  _origIndex: number;
}

export type Action = AnimationAction & {
  _loopCount: number;
  _startTime: number | null;
  _weightInterpolant: Interpolant | null;
  _timeScaleInterpolant: Interpolant | null;
  _interpolants: Interpolant[];
  _interpolantSettings: { endingStart: number; endingEnd: number };
  _propertyBindings: Binding[];
};

interface Mixer {
  _actions: Action[];
  _nActiveActions: number;
  _bindings: Binding[];
  _nActiveBindings: number;
  _accuIndex: number;
}

function need<T extends object>(
  kind: string,
  object: T,
  fields: readonly (keyof T & string)[],
): void {
  const lacking = fields.find((field) => !(field in object));
  if (lacking) {
    throw new BladetraceError(
      `three r${REVISION} has no ${kind}.${lacking}, which Bladetrace reads; ` +
        "it is tested with r170 to r188, and with no mangling of property names",
    );
  }
}

export function checkMixer(mixer: AnimationMixer): void {
  need("AnimationMixer", mixer as unknown as Mixer, [
    "_actions",
    "_nActiveActions",
    "_bindings",
    "_nActiveBindings",
    "_accuIndex",
  ]);
  activeActions(mixer).forEach(checkAction);
}

export function checkAction(action: Action): void {
  need("AnimationAction", action, [
    "_loopCount",
    "_startTime",
    "_weightInterpolant",
    "_timeScaleInterpolant",
    "_interpolants",
    "_interpolantSettings",
    "_propertyBindings",
  ]);
  for (const own of action._propertyBindings) {
    need("PropertyMixer", own, ["binding", "buffer", "valueSize", "_origIndex"]);
  }
}

/** In the order in which they blend. */
export function activeActions(mixer: AnimationMixer): Action[] {
  const { _actions, _nActiveActions } = mixer as unknown as Mixer;
  return _actions.slice(0, _nActiveActions);
}

export function activeBindings(mixer: AnimationMixer): Binding[] {
  const { _bindings, _nActiveBindings } = mixer as unknown as Mixer;
  return _bindings.slice(0, _nActiveBindings);
}

/** Where a binding's buffer has what its property was before any action played. */
export function originalOffset({ valueSize, _origIndex }: Binding): number {
  return _origIndex * valueSize;
}

/** Where it has what the mixer last made of that. */
export function mixedOffset(mixer: AnimationMixer, { valueSize }: Binding): number {
  return ((mixer as unknown as Mixer)._accuIndex + 1) * valueSize;
}

/** Everything that decides what a mixer does next, to tell whether the game has changed it. */
export function stateOf(mixer: AnimationMixer): unknown[] {
  const state: unknown[] = [mixer.time, mixer.timeScale];
  for (const own of activeActions(mixer)) {
    state.push(own, own.enabled, own.paused, own.weight, own.time, own.timeScale, own.loop);
    state.push(own.repetitions, own.blendMode, own._loopCount, own._startTime);
    for (const ramp of [own._weightInterpolant, own._timeScaleInterpolant]) {
      if (ramp) state.push(...ramp.parameterPositions, ...ramp.sampleValues);
      state.push(null);
    }
  }
  return state;
}
