import type { Contact, Pose, Sweep, Vec3Like, WholePose } from "./types.js";
import { call } from "./wasm.js";

/**
 * When `weapon` first touches `target`, between the times 0 and 1. It needs no world.
 * A search that runs out of budget throws, since that is not a miss.
 */
export function firstContact(weapon: Sweep, target: Sweep, tolerance?: number): Contact | null {
  return call(0, "firstContact", [weapon, target, tolerance]) as Contact | null;
}

/**
 * The poses at which the Unreal recipe tests for overlaps: about every `spacing` along a Bézier.
 * It is for ports and comparisons, as it misses what lies between them.
 */
export function bezierSteps(from: Pose, to: Pose, up: Vec3Like, spacing: number): WholePose[] {
  return call(0, "bezierSteps", [from, to, up, spacing]) as WholePose[];
}
