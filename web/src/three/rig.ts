// A character's objects as a skeleton, and its clips as clips of that.

import {
  type AnimationClip,
  DiscreteInterpolant,
  type Interpolant,
  LinearInterpolant,
  type Object3D,
  QuaternionLinearInterpolant,
} from "three";
import { Clip, Skeleton } from "../assets.js";
import type { Bone, Channel } from "../types.js";
import { BladetraceError } from "../wasm.js";
import type { Action } from "./internals.js";
import { type Node, propertyOf } from "./nodes.js";
import type { Outfit } from "./outfit.js";
import { hasEndings, isAdditive } from "./playback.js";
import { sampled } from "./sampling.js";

interface Converted {
  clip: Clip;
  variant: string;
  /** Copies of the keys that it was made from, since a game may edit those in place. */
  sources: {
    track: number;
    times: Interpolant["sampleValues"];
    values: Interpolant["sampleValues"];
  }[];
}

/** Clones of a character share their clips, and so convert them once. */
const conversions = new WeakMap<AnimationClip, Map<string, Converted>>();

export class Rig {
  readonly skeleton: Skeleton;
  /** One for each bone, with the character first. */
  readonly nodes: Node[] = [];
  readonly #bones: Bone[] = [];
  readonly #places = new Map<Object3D, number>();
  readonly #actions = new WeakMap<Action, Converted>();

  /** It has these nodes, and those above them. */
  constructor(carriers: readonly Node[]) {
    for (const node of carriers) this.#add(node);
    this.skeleton = new Skeleton(this.#bones);
  }

  boneOf(node: Node): string {
    return this.#bones[this.#add(node)].name;
  }

  nodeOf(object: Object3D): Node | undefined {
    const place = this.#places.get(object);
    return place === undefined ? undefined : this.nodes[place];
  }

  convert(action: Action, outfit: Outfit): Clip {
    const source = action.getClip();
    const endings = hasEndings(action) && Object.values(action._interpolantSettings);
    const variant = [action.blendMode, source.duration, endings].join();
    const known = this.#actions.get(action);
    if (known?.variant === variant && isCurrent(known, action)) return known.clip;

    const targets = action._interpolants.map((_, track) => this.#target(action, track));
    const notifies = outfit.notifiesOf(source);
    const kinds = action._interpolants.map((own) => own.constructor.name);
    const key = JSON.stringify([variant, targets, kinds, notifies, this.#bones]);
    const all = conversions.get(source) ?? new Map<string, Converted>();
    let converted = all.get(key);
    if (!converted || !isCurrent(converted, action)) {
      const used = action._interpolants.flatMap((keys, track) =>
        targets[track] ? { keys, track } : [],
      );
      const channels = used.map(({ keys, track }) => ({ ...targets[track]!, ...keysOf(keys) }));
      const data = { duration: source.duration, channels, notifies, changes: isAdditive(action) };
      const sources = used.map(({ keys, track }) => ({
        track,
        times: keys.parameterPositions.slice(),
        values: keys.sampleValues.slice(),
      }));
      converted = { clip: new Clip(this.skeleton, data), variant, sources };
      conversions.set(source, all.set(key, converted));
    }
    this.#actions.set(action, converted);
    return converted.clip;
  }

  #add(node: Node): number {
    const { object, position, quaternion: rotation, scale } = node;
    let place = this.#places.get(object);
    if (place === undefined) {
      if (node.parent && object.pivot) {
        throw new BladetraceError(`${JSON.stringify(object.name)} has a pivot; use a parent Group`);
      }
      const parent = node.parent && this.#add(node.parent);
      this.#places.set(object, (place = this.nodes.push(node) - 1));
      const isOwn = object.name && this.#bones.every(({ name }) => name !== object.name);
      const name = isOwn ? object.name : `${object.name} (${place})`;
      this.#bones.push({ name, parent, rest: { position, rotation, scale } });
    }
    return place;
  }

  /** What a track keys, if that moves any collider. */
  #target(action: Action, track: number): Pick<Channel, "bone" | "property"> | undefined {
    const own = action._propertyBindings[track];
    const { targetObject, parsedPath, path } = own.binding;
    const place = targetObject ? this.#places.get(targetObject) : undefined;
    const isPlacing = /^(position|quaternion|rotation|scale)$/.test(parsedPath.propertyName);
    if (place === undefined || !isPlacing) return undefined;
    const name = propertyOf(own);
    const subject = `the track ${JSON.stringify(path)} of ${JSON.stringify(action.getClip().name)}`;
    if (place === 0) {
      throw new BladetraceError(`${subject} moves the character itself; follow a Group around it`);
    } else if (!name) {
      throw new BladetraceError(`${subject} must key a whole position, quaternion or scale`);
    }
    return { bone: this.#bones[place].name, property: name === "quaternion" ? "rotation" : name };
  }
}

function isCurrent({ sources }: Converted, action: Action): boolean {
  return sources.every(({ track, times, values }) => {
    const keys = action._interpolants[track];
    return isSame(times, keys.parameterPositions) && isSame(values, keys.sampleValues);
  });
}

function isSame(one: ArrayLike<number>, other: ArrayLike<number>): boolean {
  for (let i = 0; i < one.length; i++) if (one[i] !== other[i]) return false;
  return one.length === other.length;
}

type Keys = Pick<Channel, "interpolation" | "times" | "values">;

function keysOf(interpolant: Interpolant): Keys {
  const { parameterPositions: times, sampleValues: values, valueSize } = interpolant;
  const isLinear = [LinearInterpolant, QuaternionLinearInterpolant].some(
    (own) => interpolant instanceof own,
  );
  if (values.length === 3 * times.length * valueSize) {
    // glTF's cubic keys, each between its two tangents.
    return { interpolation: "cubic", times, values };
  } else if (interpolant instanceof DiscreteInterpolant) {
    return { interpolation: "step", times, values };
  } else if (isLinear || times.length === 1) {
    return { interpolation: "linear", times, values };
  }
  // Smooth, Bézier and a game's own kinds have no match in the core, so they are sampled. In eighths,
  // since a curve from one key to the next may bend both ways.
  const valuesAt = (time: number): number[] =>
    Array.from(interpolant.evaluate(time)).slice(0, valueSize);
  const tolerance = 1e-5 * Math.max(1, ...valuesAt(times[0]).map(Math.abs));
  const keys = Array.from({ length: 8 * (times.length - 1) }, (_, part) => {
    const [start, end] = times.subarray(part >> 3);
    const at = (eighths: number): number => start + ((end - start) * eighths) / 8;
    return sampled(valuesAt, at(part % 8), at((part % 8) + 1), tolerance).slice(part ? 1 : 0);
  }).flat();
  return { times: keys.map(([time]) => time), values: keys.flatMap(([, own]) => own) };
}
