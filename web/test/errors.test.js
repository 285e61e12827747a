// Bad input names its cause and changes nothing, and what was freed throws.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Baked, BladetraceError, Clip, Skeleton, World, init } from "bladetrace";
import { assertTimes } from "./blows.js";
import { ball, gym } from "./boxer.js";
import { readBakedKnight } from "./data.js";

function assertRefused(call, cause) {
  assert.throws(call, (error) => {
    assert.ok(error instanceof BladetraceError, error.stack);
    assert.match(error.message, cause);
    return true;
  });
}

assertRefused(() => new World(), /call `await init\(\)` first/);
await Promise.all([init(), init()]);

test("bad input is refused with its cause, and the world stays as it was", () => {
  const { world, boxer, body, fist, bag, clip } = gym();
  const { skeleton } = boxer;
  const add = (more) => world.add({ role: "hurtbox", shape: ball(1), ...more });
  const play = (layer) => world.play(body, 0, layer);
  const keyed = (more) => {
    const channel = { bone: "arm", property: "position", times: [0], values: [0, 0, 0], ...more };
    return new Clip(skeleton, { duration: 1, channels: [channel] });
  };
  const stranger = new Clip(new Skeleton([{ name: "tail" }]), { duration: 1 });
  let nested = ball(1);
  for (let i = 0; i < 100; i++) nested = { type: "compound", shapes: [nested] };
  play({ clip });
  const before = world.toBytes();

  for (const [call, cause] of [
    [() => new World({ tolerance: -1 }), /tolerance is -1/],
    [() => new World({ histroy: 1 }), /unknown field `histroy`/],
    [() => world.step(), /dt is undefined/],
    [() => world.step(-1), /dt is -1/],
    [() => world.stepTo(-1), /^World.stepTo: .* is -1/],
    [() => world.stepTo(NaN), /has a NaN/],
    [() => world.reject(), /only the contact/],
    [() => world.setRoot(body, { position: [0, NaN, 0] }), /^World.setRoot: `position` has a NaN/],
    [() => world.setRoot(body, { position: { x: 0, y: NaN, z: 0 } }), /`position` has a NaN/],
    [() => world.setRoot(body, { position: [Infinity, 0, 0] }), /position/],
    [
      () => world.setRoot(body, { position: [0, "1", 0] }),
      /`position` has a string, expected a number/,
    ],
    [() => world.setRoot(body, { position: [0, 1] }), /`position` needs x, y and z/],
    [() => world.setRoot(body, { position: [0, 1, 2, 3] }), /`position` needs x, y and z/],
    [() => world.setRoot(body, { rotation: [0, 0, 0, 0] }), /rotation has no length/],
    [() => world.setRoot(body, { quaternion: [0, 0, 0, 1] }), /unknown field `quaternion`/],
    [() => world.setRoot(12345, {}), /body is not in this world/],
    [() => world.setRoot(undefined, {}), /null or undefined/],
    [() => world.setRoot(body + 0.5, {}), /not a whole number/],
    [() => world.setRoot(body), /needs a pose/],
    [() => world.setEnabled(bag, 0), /needs true or false/],
    [() => world.setLayerShares(body, 0, Array(5000).fill(1)), /more than 4096 numbers/],
    [() => add({ shape: ball(1, [0, "1", 0]) }), /in `shape`.* expected a number/],
    [() => play({ clip, rules: { maxHits: 1.5 } }), /must be a whole number/],
    [() => play({ clip, rules: { duration: 1 } }), /rules have no `start` or `duration`/],
    [() => world.setPose(fist, {}), /is on a body/],
    [() => world.setBonePoses(body, [1]), /needs a Float32Array/],
    [() => world.setBonePoses(body, new Float32Array(21)), /21 numbers, but need 10 each/],
    [() => world.setBonePoses(body, new Float32Array(10)), /is 1, but must be 2/],
    [() => world.setBonePoses(body, new Float32Array(20).fill(NaN)), /bone 0/],
    [() => add({ role: "shield" }), /in `role`, unknown value `shield`, expected one of `weapon`/],
    [() => add({ shape: ball(-1) }), /radius is -1/],
    [() => add({ shape: { type: "sphere" } }), /in `shape`, missing field `radius`/],
    [() => add({ shape: nested }), /nested too deeply/],
    [() => add({ owner: 1.5 }), /in `owner`.* expected a whole number/],
    [() => add({ owner: 1n }), /`owner` has a BigInt/],
    [() => add({ layers: 2 ** 32 }), /do not fit in 32 bits/],
    [() => world.spawn(undefined, { owner: 1 }), /needs a Baked/],
    [() => world.spawn(boxer, {}), /missing field `owner`/],
    [() => world.spawn(boxer, { owner: 2, equip: ["axe"] }), /named "axe"/],
    [
      () => world.attach(body, { role: "weapon", bone: "leg", shape: ball(1) }),
      /no bone is named "leg"/,
    ],
    [() => world.swing(bag, { duration: 1 }), /only a weapon can swing/],
    [() => world.swing(fist), /such as { duration }/],
    [() => world.swing(fist, { duration: 1, viewDelay: 1 }), /beyond the world's history/],
    [() => play(), /needs a layer/],
    [() => play(clip), /needs a layer/],
    [() => play({ clip: undefined }), /`clip` is undefined/],
    [() => play({ clip: "Chop" }), /in `clip`, expected Bladetrace's own Clip/],
    [() => play({ clip: skeleton }), /a Clip is needed/],
    [() => play({ clip: stranger }), /another skeleton/],
    [() => play({ clip, looped: true }), /unknown field `looped`/],
    [() => play({ clip, weight: 2 }), /weight is 2/],
    [() => world.layerTime(body, 7), /slot 7 plays no/],
    [() => world.copyFrom({}), /expected Bladetrace's own/],
    [() => World.fromBytes(before.subarray(0, 40)), /damaged/],
    [() => new Skeleton([{ name: "a", parent: 0 }]), /cycle/],
    [() => keyed({ values: [0, 0] }), /2 numbers, but need 3 each/],
    [() => keyed({ times: [1, 0], values: Array(6).fill(0) }), /on the bone "arm", key 1/],
  ]) {
    assertRefused(call, cause);
    assert.deepEqual(world.toBytes(), before, String(call));
  }
  assertTimes(world.step(1), [0.1]);
});

test("what must wait for the end of a step says so", () => {
  const { world, body, clip } = gym();
  const other = world.clone();
  world.play(body, 0, { clip });
  const events = world.step(1, () => {
    for (const call of [
      () => world.step(1),
      () => world.setRoot(body, {}),
      () => world.toBytes(),
      () => world.clone(),
      () => world.copyFrom(other),
    ]) {
      assertRefused(call, /must wait until the step is over/);
    }
  });
  assertTimes(events, [0.1]);
});

test("a callback that throws loses no event, and leaves the step finished", () => {
  const { world, body, clip } = gym();
  world.play(body, 0, { clip });
  const [expected, seen] = [world.clone().step(1), []];
  const react = (event) => assert.fail(`the game's ${seen.push(event)}`);
  assert.throws(() => world.step(1, react), /the game's 1/);
  assert.deepEqual([seen, world.events(), world.time], [expected, expected, 1]);
  world.play(body, 0, { clip });
  assertTimes(world.step(1), [1.1]);
});

test("freed objects throw, and what shared their data goes on", () => {
  const { world, boxer, body, clip } = gym();
  world.play(body, 0, { clip });
  const [copy, baked] = [world.clone(), new Baked(readBakedKnight())];
  const idle = baked.layer("Idle");
  for (const own of [world, clip, boxer.skeleton, baked]) [own.free(), own.free()];
  // These may take the memory that was given back.
  const others = Array.from({ length: 20 }, () => gym());
  assertRefused(() => world.step(1), /the World has been freed/);
  assertRefused(() => copy.copyFrom(world), /the World has been freed/);
  assertRefused(() => clip.duration, /the Clip has been freed/);
  assertRefused(() => copy.play(body, 0, idle), /the Clip has been freed/);
  assertRefused(() => copy.spawn(boxer, { owner: 2 }), /the Skeleton has been freed/);
  assertRefused(() => copy.spawn(baked, { owner: 2 }), /the Baked has been freed/);
  assertRefused(() => baked.layer("Idle"), /the Baked has been freed/);
  assertTimes(copy.step(1), [0.1]);

  const [last] = others;
  last.world.play(last.body, 0, { clip: last.clip });
  assertRefused(() => last.world.step(1, () => last.world.free()), /the World has been freed/);
});

test("garbage collection takes nothing that a world still uses", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const [world, dropped] = (({ world, body, clip }) => {
    world.play(body, 0, { clip });
    return [world, new WeakRef(clip)];
  })(gym());
  for (let i = 0; i < 3; i++) await new Promise((next) => setTimeout(() => next(collect())));
  assert.equal(dropped.deref(), undefined);
  assertTimes(world.step(1), [0.1]);
});
