// Times a battle of squires from Node, in turns with the same one in Rust, and fails beyond its limits.
// The argument is the built example `battle` of crates/bladetrace-wasm. It needs Linux.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Baked, World, init } from "bladetrace";

await init();
const baked = new Baked(readFileSync(new URL("../../assets/squire.baked", import.meta.url)));
const attacks = ["Slash", "Chop"].map((own) => ({
  ...baked.layer(own),
  fadeIn: 0.1,
  fadeOut: 0.1,
}));
const ROUNDS = 5;

/** The main thread's CPU time. The kernel brings that up to date when the thread sleeps. */
function milliseconds() {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 0.1);
  return parseInt(readFileSync("/proc/self/schedstat", "utf8")) / 1e6;
}

/** @type {(squire: number, tick: number) => import("bladetrace").Pose} */
function place(squire, tick) {
  const [pair, side] = [squire >> 1, squire % 2];
  const sway = Math.abs(((tick + 7 * squire) % 120) - 60) / 200;
  const position = { x: (pair % 32) * 3, y: 0, z: (pair >> 5) * 4 + side * 1.1 + sway };
  return { position, rotation: [0, side, 0, 1 - side] };
}

/** @type {(count: number, ticks: number) => number[]} The blows, and the milliseconds. */
function battle(count, ticks) {
  const world = new World();
  const bodies = Array.from({ length: count }, (_, owner) => {
    const body = world.spawn(baked, { owner, pose: place(owner, 0) });
    world.play(body, 0, { ...baked.layer("Idle"), loop: true });
    return body;
  });
  const began = milliseconds();
  let blows = 0;
  for (let tick = 1; tick <= ticks; tick++) {
    bodies.forEach((body, squire) => {
      world.setRoot(body, place(squire, tick));
      const attack = attacks[(Math.floor(tick / 90) + squire) % 2];
      if ((tick + 37 * squire) % 90 === 0) world.play(body, 1, attack);
    });
    blows += world.stepTo(tick / 60).filter((event) => "point" in event).length;
  }
  const took = milliseconds() - began;
  world.free();
  return [blows, took];
}

function setPose() {
  const [world, calls] = [new World(), 500_000];
  const id = world.add({ role: "weapon", shape: { type: "sphere", radius: 1 } });
  const began = milliseconds();
  for (let z = 0; z < calls; z++)
    world.setPose(id, { position: [0, 0, z], rotation: [0, 0, 0, 1] });
  return (1000 * (milliseconds() - began)) / calls;
}

const faults = [];
for (const [count, ticks] of [
  [64, 900],
  [1000, 120],
]) {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const rust = JSON.parse(String(execFileSync(process.argv[2], [`${count}`, `${ticks}`])));
    const ours = battle(count, ticks);
    assert.equal(ours[0], rust[0]);
    return [rust[1] / ticks, ours[1] / ticks, ours[0]];
  });
  const [rust, ours, blows] = [0, 1, 2].map((i) => Math.min(...rounds.map((own) => own[i])));
  const times = `Rust ${rust.toFixed(2)} ms a step, Node ${ours.toFixed(2)}`;
  console.log(`${count} squires, ${blows} blows: ${times}, ${(ours / rust).toFixed(2)} times`);
  if (ours > 3 * rust) faults.push(`${count} squires take over three times Rust's time`);
}
const each = Math.min(...Array.from({ length: ROUNDS }, setPose));
console.log(`setPose: ${each.toFixed(3)} µs`);
if (each > 0.44) faults.push("setPose takes over 0.44 µs");
assert.deepEqual(faults, []);
