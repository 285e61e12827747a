// What bodies are made from. None of it ever changes, and any number of worlds can share it.

import type {
  Bone,
  BoneCollider,
  Character,
  ClipData,
  ClipWindow,
  Layer,
  Rules,
  WholePose,
} from "./types.js";
import { BladetraceError, Made, Resource, bytesOf, call, withoutNulls } from "./wasm.js";

/** Named bones with their poses at rest. */
export class Skeleton extends Resource {
  constructor(bones: readonly Bone[]) {
    super(bones instanceof Made ? bones.handle : (call(0, "Skeleton.new", [bones]) as number));
  }

  /** The bones' names, in the order in which final poses are given. */
  get bones(): string[] {
    return this.describe().map(({ name }) => name);
  }

  /** Its bones in full, to make another skeleton from. */
  describe(): Bone[] {
    return (call(this, "Skeleton.bones") as Bone[]).map(withoutNulls);
  }
}

/** An animation of a skeleton, with its windows. What no channel keys stays at rest. */
export class Clip extends Resource {
  constructor(skeleton: Skeleton, data: ClipData) {
    super(data instanceof Made ? data.handle : (call(0, "Clip.new", [skeleton, data]) as number));
  }

  get duration(): number {
    return call(this, "Clip.duration") as number;
  }

  get windows(): ClipWindow[] {
    return call(this, "Clip.windows") as ClipWindow[];
  }

  get notifies(): ClipWindow[] {
    return call(this, "Clip.notifies") as ClipWindow[];
  }

  /** If it has root motion: where that has taken the root by a clip time. */
  rootMotion(time: number): WholePose | null {
    return call(this, "Clip.rootMotion", [time]) as WholePose | null;
  }
}

/** One bone's motion through a clip, for a collider that is on no body. */
export class Track extends Resource {
  /** It serves shapes that `reach` this far from the bone, in a world of this tolerance. */
  constructor(clip: Clip, bone: string, reach: number, tolerance?: number) {
    super(call(0, "Track.new", [clip, bone, reach, tolerance]) as number);
  }
}

/** What `bladetrace bake` writes: a skeleton, named colliders on it, and clips with their windows. */
export class Baked extends Resource implements Character {
  /** The tolerance that it was baked for. */
  readonly tolerance: number;
  readonly skeleton: Skeleton;
  readonly colliders: readonly BoneCollider[];
  readonly clipNames: readonly string[];
  readonly #rules: Map<string, Rules>;
  readonly #clips = new Map<string, Clip>();

  constructor(file: ArrayBuffer | Uint8Array) {
    super(call(0, "Baked.new", [], bytesOf("Baked.new", file)) as number);
    type Contents = [number, BoneCollider[], [string, Rules][]];
    const [tolerance, colliders, clips] = call(this, "Baked.contents") as Contents;
    this.tolerance = tolerance;
    this.skeleton = new Skeleton(new Made(call(this, "Baked.skeleton") as number) as never);
    this.colliders = colliders.map(withoutNulls);
    this.#rules = new Map(clips.map(([name, rules]) => [name, withoutNulls(rules)]));
    this.clipNames = [...this.#rules.keys()];
  }

  clip(name: string): Clip {
    let clip = this.#clips.get(name);
    if (!clip) {
      const made = new Made(call(this, "Baked.clip", [name]) as number);
      this.#clips.set(name, (clip = new Clip(this.skeleton, made as never)));
    }
    return clip;
  }

  /** A layer that plays this clip by its rules. The options are any of a layer's, such as `at` or `fadeIn`. */
  layer(name: string, options: Partial<Layer> = {}): Layer {
    return { clip: this.clip(name), bakedRules: { ...this.#rules.get(name) }, ...options };
  }

  /** Also frees its skeleton and its clips. */
  override free(): void {
    for (const part of [this.skeleton, ...this.#clips.values()]) part.free();
    this.#clips.clear();
    super.free();
  }
}

/** A layer as the module reads it. */
export function layerData(method: string, layer: Layer): object {
  if (typeof layer !== "object" || layer === null || layer instanceof Resource) {
    throw new BladetraceError(`${method}: it needs a layer, such as { clip }`);
  } else if ("clip" in layer && !layer.clip) {
    // It would clear the slot, and a failed look-up would go unseen.
    throw new BladetraceError(`${method}: \`clip\` is ${layer.clip}; {} clears a slot`);
  }
  if (typeof layer.weight !== "number" && !layer.mask) return layer;
  const weight = typeof layer.weight === "number" ? [[0, layer.weight]] : layer.weight;
  return { ...layer, weight, mask: layer.mask && Object.entries(layer.mask) };
}
