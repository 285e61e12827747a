// The plain data that goes in and comes out. Lengths are in your units, and times in seconds.

import type { Clip, Skeleton } from "./assets.js";

declare const kind: unique symbol;

/** Names a body in its world, and in that world's copies. */
export type BodyId = number & { readonly [kind]: "body" };
/** Names a collider, likewise. */
export type ColliderId = number & { readonly [kind]: "collider" };
/** Names a swing, likewise. */
export type SwingId = number & { readonly [kind]: "swing" };

export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

export type Vec3Like = Readonly<Vec3> | readonly [x: number, y: number, z: number];

export interface Quat extends Vec3 {
  w: number;
}

export type QuatLike = Readonly<Quat> | readonly [x: number, y: number, z: number, w: number];

/** A point is scaled, then turned, then moved. What is left out changes nothing. */
export interface Pose {
  position?: Vec3Like;
  rotation?: QuatLike;
  scale?: Vec3Like;
}

/** The guess between two poses; "curve" by default. `bezier` is the Unreal recipe, with the world's up. */
export type Path = "curve" | "screw" | "linear" | { bezier: Vec3Like };

/** In the space of what moves it. `vertices` are x, y and z for each, and `indices` three a triangle. */
export type Shape<V = Vec3Like, Q = QuatLike> =
  | { type: "sphere"; center?: V; radius: number }
  | { type: "capsule"; a: V; b: V; radius: number }
  | { type: "box"; center?: V; halfExtents: V; rotation?: Q }
  | { type: "hull"; vertices: ArrayLike<number>; radius?: number }
  | { type: "mesh"; vertices: ArrayLike<number>; indices: ArrayLike<number> }
  | { type: "compound"; shapes: readonly Shape<V, Q>[] };

/** A weapon touches things while it swings, a hurtbox takes hits, and a blocker stops swings. */
export type Role = "weapon" | "hurtbox" | "blocker";

export interface Collider {
  role: Role;
  shape: Shape;
  /** Windows find it by this. `axe/head` and `axe/haft` are the parts of `axe`. */
  name?: string;
  /** A swing passes through its own owner, and hits each other owner once. */
  owner?: number;
  /** A swing passes through its own team. */
  team?: number;
  /** The collision layers that it is on, as 32 bits; all by default. */
  layers?: number;
  /** Those that it meets. Two colliders meet only if each meets the other. */
  meets?: number;
  /** A whole number of yours, which events hand back. */
  user?: number;
  path?: Path;
  /** Of an owner's hurtboxes that a swing touches together, the highest is reported. */
  priority?: number;
  /** Which blockers stop a weapon; all by default. */
  stoppedBy?: "allBlockers" | "ownedBlockers" | "nothing";
  /** Whether a lagging swing meets it in its pose and state now, which favours the defender's parry. */
  presentState?: boolean;
  /** Whether a blocker on a body blocks only in its clips' windows. */
  dormant?: boolean;
  /** Whether a weapon clashes with others; it does by default. */
  clashes?: boolean;
  /** A blocker on a body stops attackers within this angle about the way that it faces; π by default. */
  arc?: number;
}

/** It takes its body's owner, team and path. */
export interface BoneCollider extends Omit<Collider, "owner" | "team" | "path"> {
  bone: string;
}

/** What a body is made of. A `Baked` is one. */
export interface Character {
  skeleton: Skeleton;
  colliders: readonly BoneCollider[];
}

export interface BodyOptions {
  /** A whole number. A swing passes through its own owner, and hits each other owner once. */
  owner: number;
  team?: number;
  /** The weapons and blockers that it keeps; all by default. */
  equip?: readonly string[];
  /** Where its root is. By default, its first pose places it. */
  pose?: Pose;
  /** How its layers blend rotations; "slerp" by default. */
  mix?: "slerp" | "nlerp";
  path?: Path;
}

export interface Bone {
  name: string;
  /** The parent's place in the skeleton. */
  parent?: number;
  /** In the parent's space. */
  rest?: Pose;
}

/** The keys of one property of one bone, laid out as in glTF. */
export interface Channel {
  bone: string;
  property: "position" | "rotation" | "scale";
  /** "linear" by default. A cubic key has a tangent in, a value and a tangent out. */
  interpolation?: "step" | "linear" | "cubic";
  times: ArrayLike<number>;
  values: ArrayLike<number>;
}

/**
 * Clip times in which the weapon with this name swings, the dormant blocker parries, or the hurtbox
 * is invulnerable. "*" names all hurtboxes.
 */
export interface ClipWindow {
  name: string;
  start: number;
  end: number;
}

export interface ClipData {
  duration: number;
  channels?: readonly Channel[];
  windows?: readonly ClipWindow[];
}

/** By default a swing hits each owner once, and ends at a blocker or a clash. */
export interface Rules {
  /** The seconds after which an owner can be hit again. */
  rehit?: number;
  maxHits?: number;
  /** The seconds for which it watches an owner, to report the hurtbox of highest priority. */
  settle?: number;
  throughBlockers?: boolean;
  throughClashes?: boolean;
  /** Lag compensation: targets are met as they were this long ago. */
  viewDelay?: number;
  /** A lift or a ship that carries that past along. */
  viewFrame?: ColliderId;
  /** A hit counts only while no blocker lies between this collider and the contact. */
  lineFrom?: ColliderId;
  /** More weapons that swing along and share the hit list. */
  parts?: readonly ColliderId[];
  /** A whole number of yours, which events hand back. */
  user?: number;
}

export interface Swing extends Rules {
  /** In world time; now by default. */
  start?: number;
  /** With `Infinity`, it lasts until it is cancelled. */
  duration: number;
}

/** What a body plays in a slot: a `clip`, a `blend` or a `turn`. With none, it clears the slot. */
export interface Layer {
  clip?: Clip;
  /** Clips that run in step, each with its share. */
  blend?: readonly (readonly [clip: Clip, share: number])[];
  /** An aim: a turn of one bone in its parent's space. */
  turn?: { bone: string; rotation: QuatLike };
  /** The world time at which it takes over; now by default. */
  at?: number;
  /** The seconds of its cross-fade from what the slot held. */
  fadeIn?: number;
  /** The clip time before its end over which it fades away. With none, it holds its last pose. */
  fadeOut?: number;
  clipStart?: number;
  speed?: number;
  loop?: boolean;
  /** Whether the clip's change since its first pose is added to the slots below. */
  additive?: boolean;
  /** From 0 to 1: a number, or keys in world time with straight lines between them. */
  weight?: number | readonly (readonly [time: number, weight: number])[];
  /** A factor for the weight, for a bone and all below it. Bones above the entries have 0. */
  mask?: Readonly<Record<string, number>>;
  /** Whether the clip's windows swing weapons; they do by default. */
  windows?: boolean;
  rules?: Rules;
}

export interface WorldOptions {
  /** 0.001 by default, which is a millimetre where the unit is a metre. */
  tolerance?: number;
  /** The seconds of past motion to keep: the longest view delay. */
  history?: number;
  startTime?: number;
}

/** A shape that goes from one pose at time 0 to another at time 1. */
export interface Sweep {
  shape: Shape;
  from?: Pose;
  /** `from` by default. */
  to?: Pose;
  path?: Path;
}

export interface Contact {
  time: number;
  /** On the target's surface. */
  point: Vec3;
  /** The target's outward normal there. */
  normal: Vec3;
  closingSpeed: number;
  /** The velocity of the weapon's touching point, less that of the target's. */
  relativeVelocity: Vec3;
  /** Where on the weapon, from 0 at the hilt to 1 at the tip. */
  along: number;
  /** The two already overlapped when contact began to count, by `depth`. */
  startedInside: boolean;
  depth: number;
  /** Which triangle, if the target is a mesh. */
  triangle: number | null;
}

/** A collider in an event. Once it has been removed, it has no `body` or `name`. */
export interface Party {
  id: ColliderId;
  body: BodyId | null;
  owner: number | null;
  name: string | null;
  user: number;
}

interface Moment {
  time: number;
  swing: SwingId;
  /** The `user` of the swing's rules. */
  user: number;
  weapon: Party;
}

/** A weapon touched a hurtbox, a blocker, or another weapon that swings. */
export interface Strike<Type = "hit" | "blocked" | "clash"> extends Moment, Contact {
  type: Type;
  target: Party;
  /** The point in the space of the target's shape: where to put the wound. */
  localPoint: Vec3;
  /** The relative velocity along the weapon's own axes: edge or flat. */
  localVelocity: Vec3;
}

/** Later releases may add types. */
export type WorldEvent =
  | Strike<"hit">
  | Strike<"blocked">
  | Strike<"clash">
  | (Moment & { type: "swingStarted" })
  | (Moment & {
      type: "swingEnded";
      reason: "finished" | "blocked" | "clashed" | "maxHits" | "cancelled" | "removed";
    })
  /** A search ran out of budget, so a contact with this target may be missing from this step. */
  | (Moment & { type: "unresolved"; target: Party })
  | { type: "clipEnded"; time: number; body: BodyId; slot: number; user: number };

/** A shape in world space. Two corners of a box share an edge when their indices differ in one bit. */
export type Outline =
  | { type: "capsule"; a: Vec3; b: Vec3; radius: number }
  | { type: "box" | "triangle"; corners: Vec3[] };

export type Drawing =
  | { type: "sweep"; id: ColliderId; time: number; outline: Outline }
  | { type: "collider"; id: ColliderId; role: Role; outline: Outline }
  | { type: "contact"; role: Role; point: Vec3; normal: Vec3 };
