// The methods of a world that need no code here. The module lists them, and `World` takes them on.

import type { Skeleton } from "./assets.js";
import type * as bt from "./types.js";
import type { BodyId, ColliderId, Pose, SwingId } from "./types.js";

export interface Calls {
  /** Freezes a collider's whole body, which then goes on from where it stopped. */
  hitStop(collider: ColliderId, seconds: number): void;
  /** Gives a "timeout" after some seconds of a body's clock, or of the world's. With none, it stops that key's timer. */
  setTimer(body: BodyId | null, key: number, seconds: number | null): void;
  /** Makes a point the new origin. Everything moves by its negative, and nothing is swept. */
  shiftOrigin(origin: bt.Vec3Like): void;

  /** Removes a body and its colliders. Its swings end. */
  despawn(body: BodyId): void;
  /** Puts one more collider on a body. `remove` takes it off. */
  attach(body: BodyId, collider: bt.BoneCollider): ColliderId;
  /** Gives a body a skeleton that begins with all the bones of its own, and has more. */
  grow(body: BodyId, skeleton: Skeleton): void;
  /** Gives a body another owner and team. */
  setSide(body: BodyId, owner: number, team?: number): void;
  /** Says where a body's root will be at the end of the next step. It is swept there. */
  setRoot(body: BodyId, pose: Pose): void;
  /** Puts a body's root somewhere now. Nothing is swept. */
  teleportBody(body: BodyId, pose: Pose): void;
  /** Makes a body's root follow keys in world time, until it is next given a pose. */
  setBodyMotion(body: BodyId, motion: bt.Motion): void;
  /** Where a body's root is now. */
  root(body: BodyId): bt.WholePose;
  /** The move that a body's clips make in the next seconds, in its own space. The world makes it, unless you set the root. */
  rootMotion(body: BodyId, seconds: number): bt.WholePose;
  /** A disabled body neither hits, nor is hit, nor blocks. */
  setBodyEnabled(body: BodyId, enabled: boolean): void;
  /** As `setBodyEnabled`, from an exact time on. */
  setBodyEnabledAt(body: BodyId, time: number, enabled: boolean): void;
  /** Sets how fast a body's layers, fades and windows run. Its root does not follow. */
  setRate(body: BodyId, rate: number): void;
  rate(body: BodyId): number;
  /** Lag compensation: its swings meet targets as they were this long ago. It needs `history`. */
  setViewDelay(body: BodyId, seconds: number): void;
  /**
   * Says where every bone will really be at the end of the next step, relative to the root. Each has
   * 10 numbers: a position, a rotation with w last, and a scale.
   */
  setBonePoses(body: BodyId, poses: Float32Array): void;
  /** As `setBonePoses`, with each pose in its parent's space, as a clip has it. */
  setLocalBonePoses(body: BodyId, poses: Float32Array): void;
  /** As `setBonePoses`, from column-major matrices of 16 numbers, which can also hold shear. */
  setBoneMatrices(body: BodyId, matrices: Float32Array): void;
  /** Forgets a body's final poses. Its bones jump back to its layers. */
  clearBonePoses(body: BodyId): void;
  /** As `transformAt`, for the bone with this place in the skeleton. */
  boneAt(body: BodyId, bone: number, time?: number): number[];

  /** Ramps the weight of the layer in a slot, over some seconds. */
  setLayerWeight(body: BodyId, slot: number, weight: number, seconds?: number): void;
  /** Ramps the shares of the blend in a slot, one for each clip. */
  setLayerShares(body: BodyId, slot: number, shares: ArrayLike<number>, seconds?: number): void;
  /** Slerps the turn in a slot from where it is. */
  setLayerTurn(body: BodyId, slot: number, rotation: bt.QuatLike, seconds?: number): void;
  /** Changes the speed of the clip in a slot, which keeps its place. */
  setLayerSpeed(body: BodyId, slot: number, speed: number): void;
  /** Has the clip in a slot jump to a clip time. No window opens twice in a lap. */
  setLayerTime(body: BodyId, slot: number, clipTime: number): void;
  /** The present clip time of the layer in a slot. */
  layerTime(body: BodyId, slot: number): number;
  layerSpeed(body: BodyId, slot: number): number;
  /** The spans whose "notifyBegan" has come, and not yet their "notifyEnded". */
  openNotifies(body: BodyId): string[];

  /** Adds a collider that is on no body. Its shape is in world space until it gets a pose. */
  add(collider: bt.Collider): ColliderId;
  /** Removes a collider. Its swings end. */
  remove(collider: ColliderId): void;
  /** Gives a collider other settings, but for its role and its path. It keeps its id and its place on hit lists. */
  change(collider: ColliderId, settings: bt.Collider): void;
  /** Says where a free collider will be at the end of the next step. Its first pose places it. */
  setPose(collider: ColliderId, pose: Pose): void;
  /** Puts a free collider somewhere now. Nothing is swept. */
  teleport(collider: ColliderId, pose: Pose): void;
  /** As `setBodyMotion`, for a free collider. */
  setMotion(collider: ColliderId, motion: bt.Motion): void;
  /** Makes a collider touchable or not. */
  setEnabled(collider: ColliderId, enabled: boolean): void;
  /** As `setEnabled`, from an exact time on. */
  setEnabledAt(collider: ColliderId, time: number, enabled: boolean): void;
  /** Puts a free collider on a track. Its pose becomes that of the track's root. */
  playTrack(collider: ColliderId, playback: bt.Playback): void;
  /** Gives a weapon hit windows, in the clip time of its track. */
  setWindows(collider: ColliderId, windows: readonly bt.Swing[]): void;
  /** As `setLayerSpeed`, for a collider's track. */
  setSpeed(collider: ColliderId, speed: number): void;
  /** As `setLayerTime`, for a collider's track. */
  setClipTime(collider: ColliderId, clipTime: number): void;
  speed(collider: ColliderId): number;
  clipTime(collider: ColliderId): number;
  /** Takes a collider off its track. It jumps back to its own pose. */
  stopPlaying(collider: ColliderId): void;

  /** Makes a weapon live for a time. A clip's windows do this by themselves. */
  swing(weapon: ColliderId, swing: bt.Swing): SwingId;
  /** Ends a swing now, and says whether it was still to end. */
  cancel(swing: SwingId): boolean;
  /** Moves a swing's end, and keeps its hit list. */
  setSwingEnd(swing: SwingId, end: number): void;
  /** Changes a swing's view delay, and keeps its hit list. */
  setSwingDelay(swing: SwingId, seconds: number): void;
  /** When a weapon's next hit window opens and closes, in world time, as things stand. */
  nextWindow(weapon: ColliderId): { start: number; end: number } | null;
  /** Adds a weapon that flies and swings. It is removed right after that swing's end. */
  launch(projectile: bt.Projectile): ColliderId;
  /** What a ray, a cast shape or an area touches now. Each owner comes once. */
  probe(probe: bt.Probe): bt.Touch[];

  bodies(): BodyId[];
  /** All of them, with those on bodies. */
  colliders(): ColliderId[];
  /** The body that a collider is on, unless it is free. */
  bodyOf(collider: ColliderId): BodyId | null;
  collidersOf(body: BodyId): ColliderId[];
  /** The first collider on a body with exactly this name. */
  findCollider(body: BodyId, name: string): ColliderId;
  /**
   * Where a collider is, or was at a time in the last step or the history, as a column-major 4×4
   * matrix. With no history, ask before setting the next poses.
   */
  transformAt(collider: ColliderId, time?: number): number[];

  /** How close a swing came to a target and when, or which rule dropped their contact. It needs `record`. */
  explain(swing: SwingId, target: ColliderId): bt.Explanation;
  /** As `explain`, for a probe at a time that `transformAt` takes. */
  explainProbe(probe: bt.Probe, time: number, target: ColliderId): bt.Explanation;
  /** How a collider stood at a recorded time; with a swing, as that met it under its view delay. */
  recall(collider: ColliderId, time: number, seenBy?: SwingId): bt.Recollection;
  /** Each slot that a body played in at a recorded time, with its weight. */
  recallLayers(body: BodyId, time: number): [slot: number, weight: number][];
  /** The points of a swing's weapon and of a target that were nearest at a recorded time. */
  closestPoints(swing: SwingId, target: ColliderId, time: number): [bt.Vec3, bt.Vec3];
  /** The last step: each swinging weapon about every `spacing`, 0.1 by default; the contacts; and every collider. */
  draw(spacing?: number): bt.Drawing[];
}
