// Per-frame calls pass bare numbers. crates/bladetrace-wasm/src/quick.rs reads them.

import type { Pose, Report } from "./types.js";
import { BladetraceError, ROOM, type Resource, bytesOf, core, finite, handleOf } from "./wasm.js";

/** The call that is being written. */
let [method, numbers, next]: [string, Float64Array, number] = ["", new Float64Array(), 0];

function refuse(cause: string): never {
  throw new BladetraceError(`${method}: ${cause}`);
}

function number(value: unknown, field = "an argument"): void {
  numbers[next++] = Number.isFinite(value) ? (value as number) : unusual(value, field);
}

/** It is apart so that `number` is small enough to be inlined. */
function unusual(value: unknown, field: string): number {
  if (typeof value !== "number") {
    const given = (value ?? null) === null ? "null or undefined" : `a ${typeof value}`;
    refuse(`${field} has ${given}, expected a number`);
  }
  return Number.isNaN(value) ? refuse(`${field} has a NaN`) : finite(value);
}

function optional(value: unknown, field?: string): void {
  if (value === undefined || value === null) numbers[next++] = NaN;
  else number(value, field);
}

function vector(value: unknown, field: string, length: 3 | 4): void {
  const own = value as Partial<ArrayLike<unknown> & Record<"x" | "y" | "z" | "w", unknown>> | null;
  if (own?.length === length) {
    for (let i = 0; i < length; i++) number(own[i], field);
  } else if (own?.x !== undefined) {
    number(own.x, field);
    number(own.y, field);
    number(own.z, field);
    if (length === 4) number(own.w, field);
  } else {
    refuse(`${field} needs ${length === 3 ? "x, y and z" : "x, y, z and w"}`);
  }
}

const NO_MOVE = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };

function pose(value: unknown): void {
  if (typeof value !== "object" || value === null) refuse("it needs a pose, such as { position }");
  for (const field in value) {
    if (field !== "position" && field !== "rotation" && field !== "scale") {
      refuse(`unknown field \`${field}\`, expected one of \`position\`, \`rotation\`, \`scale\``);
    }
  }
  const { position, rotation, scale } = value as Pose;
  vector(position ?? NO_MOVE.position, "`position`", 3);
  vector(rotation ?? NO_MOVE.rotation, "`rotation`", 4);
  vector(scale ?? NO_MOVE.scale, "`scale`", 3);
}

function list<T>(all: ArrayLike<T>, write: (own: T) => void): void {
  if (typeof all?.length !== "number") refuse("it needs an array");
  number(all.length);
  for (let i = 0; i < all.length && next < ROOM; i++) write(all[i]);
}

function report([own, layer]: [Report, Resource]): void {
  number(own.id, "`id`");
  number(handleOf(layer));
  number(own.time, "`time`");
  number(own.speed ?? 1, "`speed`");
  const { weight = 1, loop } = own;
  number(typeof weight === "object" ? 1 : weight, "`weight`");
  number(own.restarted ? 1 : 0);
  number(own.leaving ? 1 : 0);
  optional(own.from, "`from`");
  optional(loop === undefined ? loop : Number(loop));
  list(typeof weight === "object" ? weight : [], (key) => {
    number(key[0], "`weight`");
    number(key[1], "`weight`");
  });
}

const WRITERS: Record<string, (value: never) => void> = {
  number,
  optional,
  pose,
  rotation: (value) => vector(value, "the rotation", 4),
  numbers: (all: number[]) => list(all, number),
  reports: (all: [Report, Resource][]) => list(all, report),
  resource: (own: Resource) => number(handleOf(own)),
  boolean(value: unknown) {
    number(typeof value === "boolean" ? Number(value) : refuse("it needs true or false"));
  },
  bones(value: unknown) {
    if (!(value instanceof Float32Array)) refuse("it needs a Float32Array");
    core.buffer(method, value.byteLength).set(bytesOf(method, value));
  },
};

function reply(count: number): unknown {
  const all = core.numbers;
  if (count === 1) return all[0];
  if (count === 16) return Array.from(all.subarray(0, count));
  const vector = (at: number): object => ({ x: all[at], y: all[at + 1], z: all[at + 2] });
  return { position: vector(0), rotation: { ...vector(3), w: all[6] }, scale: vector(7) };
}

/** The method of a world that has this place in the module's list, and arguments of these kinds. */
export function quickMethod(name: string, place: number, kinds: readonly string[]) {
  const writers = kinds.map((kind) => WRITERS[kind]);
  return function (this: Resource, ...args: unknown[]): unknown {
    method = name;
    numbers = core.numbers;
    next = 0;
    for (let i = 0; i < writers.length; i++) writers[i](args[i] as never);
    if (next >= ROOM) refuse(`it has more than ${ROOM} numbers`);
    const count = core.quick(this, name, place);
    return count === 0 ? undefined : reply(count);
  };
}
