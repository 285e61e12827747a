// Reads what crates/bladetrace-wasm/src/events.rs writes. Each object's fields are in that order.

import type { Vec3, WorldEvent } from "./types.js";

const TYPES = [
  "hit",
  "blocked",
  "clash",
  "swingStarted",
  "swingEnded",
  "unresolved",
  "clipEnded",
  "notify",
  "notifyBegan",
  "notifyEnded",
  "timeout",
] as const;
const decoder = new TextDecoder();
let [view, next]: [DataView, number] = [new DataView(new ArrayBuffer(0)), 0];

export function readEvents(bytes: Uint8Array): WorldEvent[] {
  if (view.buffer !== bytes.buffer) view = new DataView(bytes.buffer);
  const [events, end] = [[] as WorldEvent[], bytes.byteOffset + bytes.length];
  for (next = bytes.byteOffset; next < end;) events.push(event() as WorldEvent);
  return events;
}

function event(): object {
  const [type, time] = [TYPES[number()], number()];
  switch (type) {
    case "swingStarted":
      return { type, time, swing: number(), user: number(), weapon: party() };
    case "swingEnded":
      return { type, time, swing: number(), user: number(), weapon: party(), reason: text() };
    case "unresolved":
      return { type, time, swing: number(), user: number(), weapon: party(), target: party() };
    case "clipEnded":
      return { type, time, body: number(), owner: number(), slot: number(), user: number() };
    case "timeout":
      return { type, time, body: optional(), key: number() };
    case "notify":
    case "notifyBegan":
    case "notifyEnded":
      return {
        type,
        time,
        body: number(),
        owner: number(),
        slot: number(),
        user: number(),
        name: text(),
      };
  }
  return {
    type,
    time,
    swing: number(),
    user: number(),
    weapon: party(),
    target: party(),
    point: vector(),
    normal: vector(),
    relativeVelocity: vector(),
    localPoint: vector(),
    localVelocity: vector(),
    closingSpeed: number(),
    along: number(),
    depth: number(),
    weaponShape: number(),
    targetShape: number(),
    triangle: optional(),
    startedInside: number() === 1,
    isParry: number() === 1,
  };
}

function party(): object {
  return { id: number(), body: optional(), owner: optional(), name: text(), user: number() };
}

function vector(): Vec3 {
  return { x: number(), y: number(), z: number() };
}

function number(): number {
  return view.getFloat64((next += 8) - 8, true);
}

function optional(): number | null {
  const value = number();
  return Number.isNaN(value) ? null : value;
}

function text(): string | null {
  const [length, start] = [optional(), next];
  if (length === null) return null;
  next += length;
  // A decoder costs more than a whole event, so it gets only what is not ASCII.
  let plain = "";
  for (let at = start; at < next; at++) {
    const code = view.getUint8(at);
    if (code > 127) return decoder.decode(new Uint8Array(view.buffer, start, length));
    plain += String.fromCharCode(code);
  }
  return plain;
}
