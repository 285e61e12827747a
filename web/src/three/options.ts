import type { AnimationClip, Object3D } from "three";
import type { Baked } from "../assets.js";
import type { BoneCollider, Path, Rules, Shape } from "../types.js";
import { BladetraceError } from "../wasm.js";

/** The seconds of a clip in which a weapon swings or a shield parries. */
export interface ActionWindow {
  clip: AnimationClip;
  start: number;
  end: number;
  /** On top of the character's. */
  rules?: Rules;
}

/** A weapon or a shield. */
export interface Gear {
  /** What carries it, in the character: its mesh, a group of meshes, or a bone. */
  object: Object3D | string;
  /** For events and `findCollider`; the object's by default. */
  name?: string;
  /** In the object's space. By default it gets the shapes that `bladetrace bake` would fit; with "capsule", one of those. */
  shape?: Shape | "capsule";
  /** More of its collider's, such as a `margin`, or `dormant` for a shield that only parries. */
  settings?: Omit<BoneCollider, "role" | "name" | "shape" | "bone">;
  /** A shield parries in these, and blocks outside them. */
  windows?: readonly ActionWindow[];
}

export interface Hurtbox {
  object: Object3D | string;
  /** In the object's space. */
  shape: Shape;
  name?: string;
  priority?: number;
  group?: number;
}

export interface FollowOptions {
  /** A whole number. By default each character has one of its own, from 2³² up. */
  owner?: number;
  team?: number;
  weapons?: readonly Gear[];
  shields?: readonly Gear[];
  /** By default those of `baked`, or else capsules that are fitted to the meshes. */
  hurtboxes?: readonly Hurtbox[];
  /** A baked file of this character, for its shapes, and its windows by the clips' names. */
  baked?: Baked;
  /** Which of the baked weapons and shields it carries; all by default. */
  equip?: readonly string[];
  /** For all its swings. */
  rules?: Rules;
  /** The guess at how the character moves from frame to frame; "curve" by default. */
  path?: Path;
  /** Whether lagging swings meet it in its present pose and state. */
  presentState?: boolean;
  /**
   * Your IK, and whatever else moves bones after the mixer. Each step calls it once, with the
   * character posed for the step's end, and sweeps the result.
   */
  adjust?: () => void;
}

/** A misspelt field would otherwise leave a weapon that never hits. */
export function checkOptions(options: FollowOptions): void {
  const lists = ["weapons", "shields", "hurtboxes"] as const;
  checkFields("the options", options, [
    ...lists,
    "owner",
    "team",
    "baked",
    "equip",
    "rules",
    "path",
    "presentState",
    "adjust",
  ]);
  if (options.adjust !== undefined && typeof options.adjust !== "function") {
    throw new BladetraceError("`adjust` must be a function");
  }
  for (const gear of [...listOf(options, "weapons"), ...listOf(options, "shields")]) {
    checkFields("a weapon or shield", gear, ["object", "name", "shape", "settings", "windows"]);
    for (const window of listOf(gear, "windows")) {
      checkFields("a window", window, ["clip", "start", "end", "rules"]);
    }
  }
  for (const hurtbox of listOf(options, "hurtboxes")) {
    checkFields("a hurtbox", hurtbox, ["object", "shape", "name", "priority", "group"]);
  }
}

function listOf<T, K extends keyof T & string>(data: T, field: K): NonNullable<T[K]> {
  const list = data[field] ?? [];
  if (!Array.isArray(list)) throw new BladetraceError(`\`${field}\` must be an array`);
  return list as NonNullable<T[K]>;
}

function checkFields<T>(what: string, data: T, fields: readonly (keyof T & string)[]): void {
  const expected = `expected an object with some of ${fields.join(", ")}`;
  if (typeof data !== "object" || data === null) {
    throw new BladetraceError(`${what} is ${JSON.stringify(data)}; ${expected}`);
  }
  const unknown = Object.keys(data).find((key) => !(fields as readonly string[]).includes(key));
  if (unknown) throw new BladetraceError(`unknown field \`${unknown}\` in ${what}; ${expected}`);
}
