// That no call of the core's `World` is missing, and those that world.test.js leaves out.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Baked, Clip, Follower, Skeleton, Track, World, init } from "bladetrace";
import { assertNear, assertTimes, blowsOf } from "./blows.js";
import { ball, gym } from "./boxer.js";
import { CHECKOUT, FILES, PROGRAM } from "./data.js";

await init();

const RENAMED = {
  new: "constructor",
  builder: "constructor",
  play_on: "play",
  play: "playTrack",
  to_bytes_without: "toBytes",
  from_bytes_with: "fromBytes",
};

test("every call of the core's World is there, and is declared", () => {
  const folder = join(CHECKOUT, "crates/bladetrace/src");
  const files = readdirSync(folder, { recursive: true }).filter((own) => own.endsWith(".rs"));
  const source = files.map((own) => readFileSync(join(folder, own), "utf8")).join("\n");
  const blocks = source.match(/^impl (\w+::)*World \{.*?^\}/gms).join("\n");
  const wanted = [...blocks.matchAll(/^ {4}pub (?:const )?fn (\w+)/gm)].map(
    ([, name]) => RENAMED[name] ?? name.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
  );
  assert.ok(wanted.length > 80);
  const world = new World();
  assert.deepEqual(
    wanted.filter((name) => !(name in world || name in World)),
    [],
  );

  const types = ["calls", "world"].map(
    (name) => new URL(`${name}.d.ts`, import.meta.resolve("bladetrace")),
  );
  const text = types.map((own) => readFileSync(own, "utf8")).join("\n");
  const declared = [...text.matchAll(/^ {4}(?:get |protected )?(\w+)\(/gm)].map(([, name]) => name);
  assert.deepEqual(declared.sort(), Object.getOwnPropertyNames(World.prototype).sort());
});

const keys = (z) => ({
  keys: [0, 1].map((time) => ({ time, pose: { position: [0, 0, z * time] } })),
});

/** What is done after the punch is played, and the times of the blows in the next second. */
const cases = {
  change: [
    ({ world, bag }) => world.change(bag, { role: "hurtbox", shape: ball(0.7, [0, 0, 1.3]) }),
    [0.05],
  ],
  setSide: [
    ({ world, body, bag }) => [
      world.setSide(body, 4, 2),
      world.change(bag, { ...world.collider(bag), team: 2 }),
    ],
    [],
  ],
  setEnabledAt: [
    ({ world, bag }) => [world.setEnabled(bag, false), world.setEnabledAt(bag, 0.12, true)],
    [0.12],
  ],
  setBodyEnabledAt: [({ world, body }) => world.setBodyEnabledAt(body, 0.09, false), []],
  setBodyMotion: [({ world, body }) => world.setBodyMotion(body, keys(10)), [0.05]],
  setMotion: [({ world, bag }) => world.setMotion(bag, keys(-10)), [0.05]],
  "a weapon's margin": [
    ({ world, fist }) => world.change(fist, { ...world.collider(fist), margin: 0.2 }),
    [0.08],
  ],
  "a swing's margin": [({ play }) => play({ rules: { margin: 0.3 } }), [0.07]],
  minSpeed: [({ play }) => play({ rules: { minSpeed: 11 } }), []],
  ignored: [({ play, bag }) => play({ rules: { ignored: [[bag, 0.13]] } }), [0.13]],
  start: [({ play }) => play({ start: -0.02 }), [0.08]],
  ownWindows: [
    ({ play, fist }) =>
      play({ windows: false, ownWindows: [[fist, { start: 0.11, duration: 0.05 }]] }),
    [0.11],
  ],
  graph: [({ play }) => play({ graph: [{ type: "filled", id: 0 }], weight: 0.8 }), [0.125]],
  "rules on top of baked ones": [
    ({ play }) => play({ bakedRules: { rehit: 0.025, maxHits: 2 }, rules: { maxHits: Infinity } }),
    [0.1, 0.125, 0.15],
  ],
  group: [
    ({ world, bag }) => {
      world.remove(bag);
      for (const [group, z] of [
        [0, 0.8],
        [0, 1.3],
        [1, 1.8],
      ]) {
        world.add({ role: "hurtbox", owner: 2, group, shape: ball(0.2, [0, 0, z]) });
      }
    },
    [0.05, 0.15],
  ],
  "a projectile that pierces": [
    ({ world, body }) => {
      world.play(body, 0, {});
      world.add({ role: "hurtbox", shape: ball(0.2, [0, 0, 2.3]) });
      const weapon = { role: "weapon", shape: ball(0.1) };
      world.launch({
        weapon,
        velocity: [0, 0, 0],
        gravity: [0, 0, 8],
        by: body,
        rules: { maxHits: Infinity },
      });
    },
    [0.5, Math.SQRT1_2],
  ],
  "a thrown weapon": [
    ({ world, fist }) => world.launch({ thrown: fist, velocity: [0, 0, 2], spin: [9, 0, 0] }),
    [0.5],
  ],
};

for (const [name, [act, times]] of Object.entries(cases)) {
  test(name, () => {
    const own = gym();
    const play = (more) => own.world.play(own.body, 0, { clip: own.clip, ...more });
    play({});
    act({ ...own, play });
    assertTimes(own.world.step(1), times);
  });
}

test("questions about what is to come, and about swings", () => {
  const { world, body, fist, bag, clip } = gym({ history: 0.1, tolerance: 0.0005 });
  assertTimes(world.forecast(body, 0, { clip }, 1), [0.1]);
  world.play(body, 0, { clip, at: 0.5, speed: 2 });
  assert.deepEqual(world.nextWindow(fist), { start: 0.5, end: 0.6 });
  assert.deepEqual(
    [world.bodyOf(fist), world.bodyOf(bag), world.colliders().length],
    [body, null, 3],
  );
  const swing = world.swing(fist, { duration: Infinity, user: 4 });
  world.setSwingEnd(swing, 0.3);
  world.setSwingDelay(swing, 0.05);
  const [{ id, end, viewDelay, rules, hits }] = world.swings();
  assert.deepEqual([id, end, viewDelay, rules.user, hits], [swing, 0.3, 0.05, 4, 0]);
  assert.equal(world.nextEvent(0.55).type, "swingStarted");
  assert.equal(world.stepTo(0.55).length, world.events().length);
  assert.deepEqual([world.layerSpeed(body, 0), world.rate(body), world.tolerance], [2, 1, 0.0005]);
  assertNear(world.boneAt(body, 1)[14], 1);
  world.shiftOrigin([0, 0, 5]);
  assert.equal(world.root(body).position.z, -5);
});

test("an event has a name in any script", () => {
  const { world, body, bag, clip } = gym();
  world.change(bag, { ...world.collider(bag), name: "épée 剣 🗡" });
  world.play(body, 0, { clip });
  const [{ target, isParry, targetShape }] = blowsOf(world.step(1));
  assert.deepEqual([target.name, isParry, targetShape], ["épée 剣 🗡", false, 0]);
});

test("probes, and what became of them", () => {
  const { world, body, bag } = gym({ record: 1 });
  const [ray, pose] = [{ from: [0, 0, 0], to: [0, 0, 9], by: body }, { position: [0, 0, 0.5] }];
  const all = [
    ray,
    { shape: ball(0.1), pose, to: [0, 0, 9] },
    { shape: ball(0.7), pose, owner: 1 },
  ];
  for (const [i, probe] of all.entries()) {
    const [touch, ...others] = world.probe(probe);
    assert.deepEqual([touch.target.name, touch.role, others], ["bag", "hurtbox", []]);
    assertNear(touch.distance, [1.1, 0.5, 0.6][i], 2e-3);
  }
  assert.equal(world.explainProbe({ ...ray, ignored: [bag] }, 0, bag).rule, "ignored");
  assert.throws(() => world.probe({ from: [0, 0, 0] }), /has `from` and `to`/);
});

test("a recording explains a miss, and the program replays it", (context) => {
  const { world, body, fist, bag, clip } = gym({ record: 2 });
  const far = world.add({ role: "hurtbox", shape: ball(0.2, [1, 0, 1]) });
  world.play(body, 3, { clip });
  const [{ swing, time }] = blowsOf(world.step(1));
  assert.deepEqual(world.explain(swing, bag), { type: "struck", time });
  assertNear(world.explain(swing, far).distance, 0.7);
  assert.equal(world.explain(swing, world.findCollider(body, "trunk")).rule, "sameOwner");
  world.closestPoints(swing, far, 0.1).forEach(({ x }, i) => assertNear(x, [0.1, 0.8][i]));
  assertNear(world.recall(fist, 0.05).transform[14], 0.5);
  assert.deepEqual(world.recallLayers(body, 0.05), [[3, 1]]);

  const folder = mkdtempSync(join(tmpdir(), "bladetrace-"));
  context.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "scene.json"), world.recording());
  const output = execFileSync(PROGRAM, ["run", "scene.json", "--json"], { cwd: folder });
  assertNear(JSON.parse(output).events.find((own) => own.point).time, time, 1e-6);
});

test("a free collider on a track", () => {
  const { world, clip } = gym();
  const spike = world.add({ role: "weapon", owner: 1, shape: ball(0.1) });
  world.playTrack(spike, { track: new Track(clip, "arm", 0.1), speed: 2 });
  world.setWindows(spike, [{ start: 0, duration: 0.2 }]);
  world.setSpeed(spike, 0.5);
  world.setClipTime(spike, 0.05);
  assertTimes(world.step(0.2), [0.1]);
  assertNear(world.clipTime(spike) * world.speed(spike), 0.075);
  world.stopPlaying(spike);
  assert.throws(() => world.clipTime(spike), /World.clipTime/);
});

test("notifies, timers, root motion and a skeleton that grows", () => {
  const { world, boxer, body } = gym();
  const channels = [
    { bone: "hips", property: "position", times: [0, 1], values: [0, 0, 0, 3, 0, 0] },
  ];
  const notifies = [
    { name: "step", start: 0.1, end: 0.1 },
    { name: "cancel", start: 0.2, end: 0.6 },
  ];
  const clip = new Clip(boxer.skeleton, {
    duration: 1,
    channels,
    notifies,
    rootMotion: { bone: "hips" },
  });
  assert.deepEqual(clip.notifies, notifies);
  world.play(body, 0, { clip });
  world.setTimer(body, 7, 0.3);
  world.setTimer(null, 8, 0.4);
  world.setTimer(null, 8, null);
  const moves = [world.rootMotion(body, 0.5), clip.rootMotion(0.5)];
  const events = world.step(0.5).map((own) => `${own.type} ${own.name ?? own.key}`);
  assert.deepEqual(events, ["notify step", "notifyBegan cancel", "timeout 7"]);
  assert.deepEqual(world.openNotifies(body), ["cancel"]);
  for (const { position } of [...moves, world.root(body)]) assertNear(position.x, 1.5);
  const tail = { name: "tail", parent: 0, rest: { position: [1, 0, 0] } };
  world.grow(body, new Skeleton([...boxer.skeleton.describe(), tail]));
  assertNear(world.boneAt(body, 2)[12], 2.5);
});

test("an item swings in the windows for its hand", () => {
  const [squire, axe] = ["squire.baked", "axe.baked"].map(
    (name) => new Baked(readFileSync(FILES[name])),
  );
  const world = new World();
  const body = world.spawn(squire, { owner: 1, pose: {} });
  for (const item of [axe, [{ role: "weapon", shape: ball(0.1) }]]) {
    const held = world.equip(body, "socket.r", item);
    world.play(body, 0, squire.layer("Chop"));
    assert.equal(world.step(1).find(({ type }) => type === "swingStarted").weapon.id, held);
  }
  assert.equal(world.equip(body, "socket.r"), null);
});

test("a follower has a body play what is reported, and holds the engine in a hit-stop", () => {
  const { world, body, clip } = gym();
  const [follower, layer] = [new Follower(world, body), { clip }];
  follower.report(0.15, [{ id: 0, layer, time: follower.seconds(0.15) }]);
  assertTimes(
    world.stepTo(0.15, (own) => own.point && world.hitStop(own.weapon.id, 1)),
    [0.1],
  );
  assertNear(follower.rewind(), 0.05);
  assert.throws(() => follower.report(1, [{ id: 0, layer, time: NaN }]), /`time` has a NaN/);
});
