// The plain data that goes in and comes out. Lengths are in your units, and times in seconds.

import type { Clip, Skeleton, Track } from "./assets.js";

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

export interface WholePose {
  position: Vec3;
  rotation: Quat;
  scale: Vec3;
}

/** The guess between two poses; "curve" by default. `bezier` is the Unreal recipe, with the world's up. */
export type Path = "curve" | "screw" | "linear" | { bezier: Vec3Like };

/** Poses in world time. One with `teleport` is jumped to. */
export interface Motion {
  keys: readonly { time: number; pose: Pose; teleport?: boolean }[];
  path?: Path;
}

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
  /** Of a swing's contacts with one owner, that of the highest weapon part and then hurtbox is reported. */
  priority?: number;
  /** Which blockers stop a weapon; all by default. */
  stoppedBy?: "allBlockers" | "ownedBlockers" | "nothing";
  /** Whether a lagging swing meets it in its pose and state now, which favours the defender's parry. */
  presentState?: boolean;
  /** Whether a blocker on a body is there only to parry, in its clips' windows. */
  dormant?: boolean;
  /** Whether a weapon clashes with others; it does by default. */
  clashes?: boolean;
  /** A blocker on a body stops attackers within this angle about the way that it faces; π by default. */
  arc?: number;
  /** A weapon touches hurtboxes and shields from this far away. */
  margin?: number;
  /** The part of its owner that a hurtbox belongs to. A swing hits each group once. */
  group?: number;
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
  /** Gives all its colliders `presentState`. */
  presentState?: boolean;
  path?: Path;
}

export interface Bone {
  name: string;
  /** The parent's place in the skeleton. */
  parent?: number;
  /** In the parent's space. */
  rest?: Pose;
  /** Makes it a socket, on which an item that is equipped lies at this pose. */
  socket?: Pose;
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
 * Clip times in which the weapon with this name swings, the blocker parries, or the hurtbox is
 * invulnerable. "*" names all hurtboxes, and "@" with a bone's name whatever that holds.
 */
export interface ClipWindow {
  name: string;
  start: number;
  end: number;
}

export interface ClipData {
  duration: number;
  channels?: readonly Channel[];
  /** Whether the channels hold changes and not poses, to be played with `additiveFromRest`. */
  changes?: boolean;
  windows?: readonly ClipWindow[];
  /** Named spans, which give events. One of no length is an instant. */
  notifies?: readonly ClipWindow[];
  /** This bone's travel moves the body's root instead; with an `up`, only that over the ground. */
  rootMotion?: { bone: string; up?: Vec3Like };
}

/** By default a swing hits each owner once, and ends at a blocker or a clash. `Infinity` lifts a limit. */
export interface Rules {
  /** The seconds after which an owner can be hit again. */
  rehit?: number;
  /** Whether an owner can be hit again once the weapon has been out of it. */
  perEntry?: boolean;
  maxHits?: number;
  /** Forgives a near miss by this much, on top of the weapon's own margin. */
  margin?: number;
  /** A slower touch is no hit. */
  minSpeed?: number;
  /** The seconds for which it watches an owner, to report the hurtbox of highest priority. */
  settle?: number;
  throughBlockers?: boolean;
  throughClashes?: boolean;
  /** Lag compensation: targets are met as they were this long ago. With none it has its body's; with 0, the present. */
  viewDelay?: number;
  /** A lift or a ship that carries that past along. */
  viewFrame?: ColliderId;
  /** A hit counts only while no blocker lies between this collider and the contact. */
  lineFrom?: ColliderId;
  /** More weapons that swing along and share the hit list. */
  parts?: readonly ColliderId[];
  /** What to pass through, each until a world time. A hurtbox stands for its whole owner. */
  ignored?: readonly (readonly [target: ColliderId, until: number])[];
  /** A whole number of yours, which events hand back. */
  user?: number;
}

export interface Swing extends Rules {
  /** In world time; now by default. */
  start?: number;
  /** With `Infinity`, it lasts until it is cancelled. */
  duration: number;
}

export interface LiveSwing {
  id: SwingId;
  weapon: Party;
  /** When it is live, in world time, as things stand. */
  start: number;
  end: number;
  rules: Rules;
  /** Its own, or its body's. */
  viewDelay: number;
  hits: number;
  /** What it now passes through, having hit or been told to ignore it. */
  spentOwners: number[];
  spentColliders: ColliderId[];
}

/** What a body plays in a slot: a `clip`, a `blend` or a `turn`. With none, it clears the slot. */
export interface Layer {
  clip?: Clip;
  /** Clips that run in step, each with its share. */
  blend?: readonly (readonly [clip: Clip, share: number])[];
  /** An aim: a turn of one bone, about its parent's axes or the body's. Keys are in world time. */
  turn?: { bone: string; inBodySpace?: boolean } & (
    { rotation: QuatLike } | { keys: readonly (readonly [time: number, rotation: QuatLike])[] }
  );
  /** The world time at which it takes over; now by default. */
  at?: number;
  /** The seconds of its cross-fade from what the slot held. */
  fadeIn?: number;
  /** The clip time before its end over which it fades away. With none, it holds its last pose. */
  fadeOut?: number;
  clipStart?: number;
  /** The world time at which the clip time is `clipStart`; `at` by default. */
  start?: number;
  speed?: number;
  loop?: boolean;
  /** Whether the clip's change since its first pose is added to the slots below. */
  additive?: boolean;
  /** As `additive`, with its change from the rest pose. */
  additiveFromRest?: boolean;
  /** From 0 to 1: a number, or keys in world time with straight lines between them. */
  weight?: number | readonly (readonly [time: number, weight: number])[];
  /** A factor for the weight, for a bone and all below it. Bones above the entries have 0. */
  mask?: Readonly<Record<string, number>>;
  /** Whether the clip's windows swing weapons; they do by default. */
  windows?: boolean;
  /** More windows, in clip time and with rules of their own. A blocker's is parry frames, and a hurtbox's is i-frames. */
  ownWindows?: readonly (readonly [collider: ColliderId, window: Swing])[];
  /** For its clip's windows. Only those that are set overrule `bakedRules`. */
  rules?: Rules;
  /** What `Baked.layer` gives. */
  bakedRules?: Rules;
  /** Whether it carries on the clip that its slot plays now, with its swings and hit lists. */
  continues?: boolean;
  /** The nodes above it in a blend graph, from the root down. Its weight then counts among its siblings. */
  graph?: readonly { type: "blend" | "filled" | "sum"; id: number; weight?: number }[];
}

/** Where one of an engine's clips is at the end of a frame. */
export interface Report {
  /** A whole number that tells it from the player's others, from frame to frame. */
  id: number;
  /** Its clip, with all that does not change. It is read once, so keep it, and make another to change it. */
  layer: Layer;
  time: number;
  /** It is 0 while the clip is paused, even if the game sets its time. */
  speed?: number;
  /** Its weight now or, if the engine knows, keys by the seconds since the frame began. */
  weight?: number | readonly (readonly [seconds: number, weight: number])[];
  loop?: boolean;
  /** If the engine knows: the clip time from which it played in this frame. */
  from?: number;
  /** If the engine knows: that the game has started it anew. */
  restarted?: boolean;
  /** Whether it only fades out, so that its hit windows are over. */
  leaving?: boolean;
}

export interface Playback extends Pick<Layer, "start" | "clipStart" | "speed" | "loop"> {
  track: Track;
}

/** A ray, a shape that is cast `to` a point, or an area. It meets hurtboxes and blockers, and takes no time. */
export type Probe = (
  { from: Vec3Like; to: Vec3Like } | { shape: Shape; pose?: Pose; to?: Vec3Like }
) &
  Pick<Collider, "owner" | "team" | "layers" | "meets" | "stoppedBy"> &
  Pick<Rules, "viewDelay" | "viewFrame" | "maxHits" | "throughBlockers"> & {
    /** Who asks. It takes that body's owner, team and view delay, unless it has its own. */
    by?: BodyId;
    /** A hurtbox counts only if no blocker lies between this point and its centre. */
    lineFrom?: Vec3Like;
    ignored?: readonly ColliderId[];
  };

export interface Touch extends Pick<
  Strike,
  "target" | "point" | "normal" | "localPoint" | "triangle" | "targetShape" | "isParry"
> {
  role: Role;
  /** How far a ray or a cast had gone. For an area, how far the hurtbox's surface is from its centre. */
  distance: number;
}

/** A new weapon, or one of the world's that is thrown. By default it is spent at its first contact. */
export type Projectile = ({ weapon: Collider; pose?: Pose } | { thrown: ColliderId }) & {
  velocity: Vec3Like;
  /** None by default, since no axis is up. */
  gravity?: Vec3Like;
  /** The axis about which it turns, as long as its radians a second. */
  spin?: Vec3Like;
  /** When it leaves; now by default. */
  at?: number;
  /** Ten seconds by default. */
  lifetime?: number;
  /** Who shoots it. It takes that body's owner, team and view delay. */
  by?: BodyId;
  /** With `maxHits: Infinity` it pierces. */
  rules?: Rules;
};

export interface WorldOptions {
  /** 0.001 by default, which is a millimetre where the unit is a metre. */
  tolerance?: number;
  /** The seconds of past motion to keep: the longest view delay. */
  history?: number;
  /** The seconds to keep for `explain` and `recording`. */
  record?: number;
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
  /** Which of their shapes, if they are compounds. */
  weaponShape: number;
  targetShape: number;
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
  /** Whether the target is a blocker in one of its windows. Outside those it only blocks. */
  isParry: boolean;
}

/** A moment in what a body plays. */
interface Cue {
  time: number;
  body: BodyId;
  owner: number;
  slot: number;
  /** The `user` of the layer's rules. */
  user: number;
}

export type EndReason = "finished" | "blocked" | "clashed" | "maxHits" | "cancelled" | "removed";

/** Later releases may add types. */
export type WorldEvent =
  | Strike<"hit">
  | Strike<"blocked">
  | Strike<"clash">
  | (Moment & { type: "swingStarted" })
  | (Moment & { type: "swingEnded"; reason: EndReason })
  /** A search ran out of budget, so a contact with this target may be missing from this step. */
  | (Moment & { type: "unresolved"; target: Party })
  | (Cue & { type: "clipEnded" })
  | (Cue & { type: "notify" | "notifyBegan" | "notifyEnded"; name: string })
  | { type: "timeout"; time: number; body: BodyId | null; key: number };

/** Why a contact did not count. */
export type Rule =
  | "sameOwner"
  | "sameTeam"
  | "layers"
  | "swingOver"
  | "disabled"
  | "notSwinging"
  | "ignored"
  | "alreadyHit"
  | "lineBlocked"
  | "rejected"
  | "notStopped"
  | "tooSlow"
  | "outranked";

/** What came of one swing and one target. `reason` is why the swing was over, and `collider` what the rule names. */
export type Explanation =
  | { type: "struck"; time: number }
  | { type: "missed"; time: number; distance: number }
  | {
      type: "dropped";
      time: number;
      rule: Rule;
      reason: EndReason | null;
      collider: ColliderId | null;
    };

export interface Recollection {
  /** Column-major. */
  transform: number[];
  /** Whether it could be touched. */
  isEnabled: boolean;
  /** How many seconds earlier it really stood so. */
  delay: number;
}

/** A shape in world space. Two corners of a box share an edge when their indices differ in one bit. */
export type Outline =
  | { type: "capsule"; a: Vec3; b: Vec3; radius: number }
  | { type: "box" | "triangle"; corners: Vec3[] };

export type Drawing =
  | { type: "sweep"; id: ColliderId; time: number; outline: Outline }
  | { type: "collider"; id: ColliderId; role: Role; outline: Outline }
  | { type: "contact"; role: Role; point: Vec3; normal: Vec3 };
