// A world that runs out of memory, which is the one trap that a caller can cause.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { init } from "bladetrace";
import { assertTimes } from "./blows.js";
import { gym } from "./boxer.js";

setFlagsFromString("--wasm-max-mem-pages=256");
await init();

test("a world that runs out of memory is lost, and the others go on", () => {
  const other = gym();
  other.world.play(other.body, 0, { clip: other.clip });
  other.world.step(0.05);
  const { world } = gym();
  const shape = { type: "mesh", vertices: new Float32Array(2.4e6), indices: [0, 1, 2] };
  assert.throws(() => world.add({ role: "blocker", shape }), /World.add: it ran out of memory/);
  assert.throws(() => world.step(1), /the World was lost/);
  world.free();
  assertTimes(other.world.step(1), [0.1]);
  const later = gym();
  later.world.play(later.body, 0, { clip: later.clip });
  assertTimes(later.world.step(1), [0.1]);
});
