// A server with a baked knight and no three.js.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Baked, World, init } from "bladetrace";
import { PROGRAM, readBakedKnight } from "./data.js";
import { CHOP, FACING, bakedDuel } from "./fight.js";
import { assertSameBlows, blowsOf } from "./blows.js";

await init();
const knight = new Baked(readBakedKnight());
const ticks = (from, to, rate) =>
  Array.from({ length: (to - from) * rate }, (_, tick) => from + (tick + 1) / rate);

test("a duel has the same blows at any tick rate", () => {
  const [first, ...others] = [5, 30, 128].map((rate) => {
    const { world, stepTo } = bakedDuel(knight);
    return blowsOf(ticks(0, 3, rate).flatMap((time) => stepTo(world, time)));
  });
  assert.deepEqual(new Set(first.map(({ weapon }) => weapon.owner)), new Set([1, 2]));
  for (const blows of others) assertSameBlows(blows, first);
});

test("a baked layer takes options", () => {
  const world = new World();
  const body = world.spawn(knight, { owner: 1 });
  world.play(body, 0, knight.layer(CHOP, { speed: 0.5 }));
  world.step(0.2);
  assert.ok(Math.abs(world.layerTime(body, 0) - 0.1) < 1e-9);
});

test("a copy, a rollback and saved bytes go on with the same bits", () => {
  const { world, stepTo } = bakedDuel(knight);
  const run = (world, from, to) => ticks(from, to, 20).flatMap((time) => stepTo(world, time));
  run(world, 0, 0.75);
  const [copy, kept] = [world.clone(), world.clone()];
  const [whole, light] = [world.toBytes(), world.toBytes([knight])];
  assert.ok(light.length < whole.length / 4);
  const expected = run(world, 0.75, 3);
  assert.ok(blowsOf(expected).length >= 2);
  world.copyFrom(kept);
  const joiner = World.fromBytes(light, [new Baked(readBakedKnight())]);
  for (const other of [copy, world, World.fromBytes(whole), joiner]) {
    assert.deepEqual(run(other, 0.75, 3), expected);
  }
  assert.throws(() => World.fromBytes(light), /shared assets/);
});

test("a hit is the one that the native program finds", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "bladetrace-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const pose = { position: [-0.6, 0, 1.5], rotation: FACING };
  const [file, equip, mask] = ["knight.baked", ["1H_Sword"], { spine: 1 }];
  const weight = [
    [0, 0],
    [0.8, 1],
  ];
  const bodies = [
    { name: "red", file, equip, layers: [{ clip: "Running_A" }, { clip: CHOP, weight, mask }] },
    { name: "blue", file, equip, layers: [{ clip: "Idle" }] },
  ];
  bodies[1].root = { type: "keys", keys: [{ time: 0, ...pose }] };
  writeFileSync(join(folder, file), readBakedKnight());
  writeFileSync(join(folder, "scene.json"), JSON.stringify({ version: 1, bodies }));
  const output = execFileSync(PROGRAM, ["run", "scene.json", "--json"], { cwd: folder });
  const [native] = JSON.parse(output).events;

  const world = new World();
  const red = world.spawn(knight, { owner: 1, equip, pose: {} });
  world.play(world.spawn(knight, { owner: 2, equip, pose }), 0, knight.layer("Idle"));
  world.play(red, 0, knight.layer("Running_A"));
  world.play(red, 1, { ...knight.layer(CHOP), weight, mask });
  const [hit] = blowsOf(world.step(1));
  assert.equal(`blue/${hit.target.name}`, native.target);
  assert.ok(Math.abs(hit.time - native.time) < 1e-4);
  assert.ok(Math.hypot(...Object.values(hit.point).map((own, i) => own - native.point[i])) < 0.002);
  assert.ok(Math.abs(hit.closingSpeed / native.closing_speed - 1) < 0.02);
});

test("its colliders, with one more, make a character of one's own", () => {
  const horn = {
    role: "weapon",
    name: "horn",
    bone: "head",
    shape: { type: "sphere", radius: 0.1 },
  };
  const world = new World();
  const describe = (character) =>
    world.collidersOf(world.spawn(character, { owner: 1 })).map((id) => world.collider(id).name);
  const own = describe({ skeleton: knight.skeleton, colliders: [...knight.colliders, horn] });
  assert.deepEqual(own, [...describe(knight), "horn"]);
});

test("a file that is not whole is refused with the cause", () => {
  const bytes = readBakedKnight();
  assert.throws(() => new Baked(bytes.subarray(0, 999)), /Baked.new: .*cut short/);
  assert.throws(() => new Baked(new TextEncoder().encode("<!doctype html> Not found")), /damaged/);
  assert.throws(() => new Baked("knight.baked"), /needs an ArrayBuffer or a Uint8Array/);
  assert.throws(() => knight.layer("Chop"), /no clip is named "Chop"/);
  const padded = new Uint8Array([0, ...bytes, 0]);
  assert.deepEqual(new Baked(padded.subarray(1, -1)).clipNames, knight.clipNames);
});
