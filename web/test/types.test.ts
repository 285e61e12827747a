// Every export, used through the types that the package declares.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readFileSync } from "node:fs";
import * as bt from "bladetrace";
import { Arena, WorldHelper } from "bladetrace/three";
import type { ActionWindow, FollowOptions, Gear, Hurtbox } from "bladetrace/three";
import * as THREE from "three";

await bt.init();

const near = (actual: number, expected: number): void =>
  assert.ok(Math.abs(actual - expected) < 2e-3, `${actual} is not near ${expected}`);
const strikes = (events: bt.WorldEvent[]): bt.Strike[] =>
  events.filter((own) => own.type === "hit" || own.type === "blocked" || own.type === "clash");
const ball = (radius: number, z = 0): bt.Shape => ({ type: "sphere", center: [0, 0, z], radius });
const UPRIGHT: bt.QuatLike = { x: 0, y: 0, z: 0, w: 1 };
const HOME: bt.Pose = { position: { x: 0, y: 0, z: 0 }, rotation: UPRIGHT, scale: [1, 1, 1] };

await test("bodies, layers, reactions and rollback", () => {
  const bones: bt.Bone[] = [{ name: "hips" }, { name: "arm", parent: 0, rest: HOME }];
  const skeleton = new bt.Skeleton(bones);
  const channels: bt.Channel[] = [
    {
      bone: "arm",
      property: "position",
      interpolation: "linear",
      times: [0, 1],
      values: [0, 0, 0, 0, 0, 2],
    },
    { bone: "arm", property: "rotation", interpolation: "step", times: [0], values: [0, 0, 0, 1] },
    {
      bone: "arm",
      property: "scale",
      interpolation: "cubic",
      times: [0],
      values: [0, 0, 0, 1, 1, 1, 0, 0, 0],
    },
  ];
  const windows: bt.ClipWindow[] = [{ name: "fist", start: 0, end: 1 }];
  const clip = new bt.Clip(skeleton, { duration: 1, channels, windows } satisfies bt.ClipData);
  assert.deepEqual([skeleton.bones, clip.duration, clip.windows], [["hips", "arm"], 1, windows]);

  const world = new bt.World({
    tolerance: 0.001,
    history: 0.2,
    startTime: 1,
  } satisfies bt.WorldOptions);
  const arm: bt.BoneCollider = {
    role: "weapon",
    name: "fist",
    bone: "arm",
    shape: ball(0.1),
    stoppedBy: "allBlockers",
  };
  const options: bt.BodyOptions = {
    owner: 1,
    team: 1,
    equip: ["fist"],
    pose: HOME,
    mix: "nlerp",
    path: "linear",
  };
  const body: bt.BodyId = world.spawn(
    { skeleton, colliders: [arm] } satisfies bt.Character,
    options,
  );
  const fist: bt.ColliderId = world.findCollider(body, "fist");
  const guard = world.attach(body, {
    role: "blocker",
    bone: "hips",
    shape: ball(0.1),
    dormant: true,
  });
  const sides = {
    owner: 2,
    team: 2,
    layers: 1,
    meets: ~0,
    user: 7,
    priority: 1,
    presentState: true,
  };
  const bag = world.add({
    role: "hurtbox",
    name: "bag",
    shape: ball(0.2, 1.3),
    path: "screw",
    ...sides,
  });
  assert.deepEqual([world.bodies(), world.collidersOf(body)], [[body], [fist, guard]]);
  assert.equal(world.collider(bag).user, 7);

  const rules: bt.Rules = {
    rehit: 9,
    maxHits: 2,
    settle: 0,
    throughBlockers: true,
    throughClashes: true,
    user: 3,
  };
  const layer: bt.Layer = {
    clip,
    at: 1,
    fadeIn: 0,
    fadeOut: 0.1,
    clipStart: 0,
    speed: 2,
    loop: false,
  };
  world.play(body, 0, {
    ...layer,
    additive: false,
    weight: [[0, 1]],
    mask: { hips: 1 },
    windows: true,
    rules,
  });
  world.play(body, 1, { blend: [[clip, 1]], weight: 0, windows: false });
  world.play(body, 2, { turn: { bone: "hips", rotation: UPRIGHT } });
  world.play(body, 3, {});
  world.setLayerWeight(body, 0, 1, 0.1);
  world.setLayerShares(body, 1, [1], 0.1);
  world.setLayerTurn(body, 2, [0, 0, 0, 1], 0.1);
  world.setLayerSpeed(body, 0, 1);
  world.setLayerTime(body, 0, 0.1);
  world.setRate(body, 2);
  world.setViewDelay(body, 0.1);
  world.setBodyEnabled(body, true);
  world.teleportBody(body, HOME);
  world.setRoot(body, HOME);

  const [copy, bytes]: [bt.World, Uint8Array] = [world.clone(), world.toBytes()];
  const events = world.step(0.3, (event) => {
    if (event.type === "hit") world.hitStop(event.weapon.id, 1);
  });
  const [hit] = strikes(events);
  const target: bt.Party = { id: bag, body: null, owner: 2, name: "bag", user: 7 };
  for (const [field, value] of Object.entries(target))
    assert.equal(hit.target[field as keyof bt.Party], value);
  assert.deepEqual(
    [hit.type, hit.weapon.body, hit.user, hit.startedInside, hit.triangle],
    ["hit", body, 3, false, null],
  );
  const vectors: bt.Vec3[] = [
    hit.point,
    hit.normal,
    hit.relativeVelocity,
    hit.localPoint,
    hit.localVelocity,
  ];
  vectors.forEach(({ z }, i) => near(z, [1.1, -1, 4, 1.1, 4][i]));
  [hit.time, hit.closingSpeed, hit.depth, world.time].forEach((own, i) =>
    near(own, [1.2, 4, 0, 1.3][i]),
  );
  assert.ok(
    hit.along >= 0 && events.some((own) => own.type === "swingStarted" && own.swing === hit.swing),
  );
  near(world.layerTime(body, 0), 0.5);
  near(world.transformAt(fist, 1.25)[14], 1);
  const drawings: bt.Drawing[] = world.draw(0.1);
  assert.deepEqual(
    new Set(drawings.map(({ type }) => type)),
    new Set(["sweep", "contact", "collider"]),
  );

  world.copyFrom(copy);
  const rest = world.stepTo(2, (event) => event.type === "hit" && world.reject());
  assert.deepEqual(strikes(rest), []);
  assert.ok(rest.some((own) => own.type === "swingEnded" && own.reason === "finished"));
  assert.ok(rest.some((own) => own.type === "clipEnded" && own.body === body && own.slot === 0));
  near(strikes(bt.World.fromBytes(bytes).stepTo(2))[0].time, 1.2);

  const poses = new Float32Array([0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 3, 0, 0, 0, 1, 1, 1, 1]);
  world.setBonePoses(body, poses);
  world.setLocalBonePoses(body, poses);
  world.setBoneMatrices(body, new Float32Array(bones.flatMap(() => new THREE.Matrix4().elements)));
  world.clearBonePoses(body);
  world.despawn(body);
  for (const own of [world, clip, skeleton]) own.free();
  assert.throws(() => world.step(1), bt.BladetraceError);
});

await test("free colliders, shapes and queries", () => {
  const vertices = [-1, -1, 1, 1, -1, 1, 0, 1, 1];
  const shapes: bt.Shape[] = [
    { type: "capsule", a: [0, 0, 1.5], b: [0, 0, 2], radius: 0.5 },
    { type: "box", center: [0, 0, 2], halfExtents: [1, 1, 1], rotation: UPRIGHT },
    { type: "hull", vertices: [...vertices, 0, 0, 2], radius: 0 },
    { type: "mesh", vertices, indices: [0, 1, 2] },
    { type: "compound", shapes: [ball(1, 2)] },
  ];
  const to: bt.Pose = { position: [0, 0, 2] satisfies bt.Vec3Like };
  const sweep: bt.Sweep = { shape: ball(0.1), from: HOME, to, path: "curve" };
  for (const shape of shapes) {
    const contact: bt.Contact | null = bt.firstContact(sweep, { shape }, 0.001);
    near(contact?.time ?? NaN, 0.45);
  }
  assert.equal(bt.bezierSteps(HOME, to, [0, 1, 0], 1).length, 3);

  const world = new bt.World();
  const recipe: bt.Path = { bezier: [0, 1, 0] };
  const wall = world.add({ role: "blocker" satisfies bt.Role, shape: shapes[1], path: recipe });
  const [spear, tip] = [0, -1].map((z) =>
    world.add({ role: "weapon", shape: ball(0.1, z) } satisfies bt.Collider),
  );
  const aids = { viewDelay: 0, viewFrame: wall, lineFrom: tip, parts: [tip] };
  const swing: bt.SwingId = world.swing(spear, {
    start: 0,
    duration: Infinity,
    ...aids,
  } satisfies bt.Swing);
  world.setEnabled(wall, true);
  world.teleport(spear, HOME);
  world.setPose(spear, to);
  assert.equal(strikes(world.step(1))[0].type, "blocked");
  assert.equal(world.cancel(swing), false);
  world.remove(wall);
});

await test("a baked character", () => {
  const knight = new bt.Baked(readFileSync(process.env.BAKED_KNIGHT ?? "knight.baked"));
  const chop = "1H_Melee_Attack_Chop";
  assert.ok(
    knight.tolerance > 0 && knight.clipNames.includes(chop) && knight.clip(chop).duration > 0,
  );
  assert.ok(knight.colliders.every(({ bone }) => knight.skeleton.bones.includes(bone)));
  const world = new bt.World();
  world.play(world.spawn(knight, { owner: 1, equip: ["1H_Sword"] }), 0, knight.layer(chop));
  const joiner = bt.World.fromBytes(world.toBytes([knight]), [knight]);
  assert.ok(joiner.step(1).some(({ type }) => type === "swingStarted"));
  const baked: FollowOptions = { baked: knight, equip: ["Axe"] };
  const scene = new THREE.Group();
  assert.throws(() => new Arena().follow(scene, new THREE.AnimationMixer(scene), baked), /Axe/);
  knight.free();
});

await test("three.js", () => {
  const [character, hand] = [new THREE.Group(), new THREE.Object3D()];
  character.add(Object.assign(hand, { name: "hand" }));
  const track = new THREE.VectorKeyframeTrack("hand.position", [0, 1], [0, 0, 0, 0, 0, 2]);
  const [clip, mixer] = [
    new THREE.AnimationClip("thrust", 1, [track]),
    new THREE.AnimationMixer(character),
  ];
  const window: ActionWindow = { clip, start: 0.1, end: 0.9, rules: { user: 5 } };
  const fist: Gear = { object: "hand", name: "fist", shape: ball(0.1), windows: [window] };
  const trunk: Hurtbox = { object: character, shape: ball(0.3), name: "trunk", priority: 1 };
  const shields = [{ object: hand, shape: ball(0.2) }];
  const arena = new Arena({ history: 0 });
  const options = {
    owner: 1,
    team: 1,
    weapons: [fist],
    shields,
    hurtboxes: [trunk],
    rules: { maxHits: 1 },
  };
  const body = arena.follow(character, mixer, { ...options, path: "linear" });
  arena.add({ role: "hurtbox", shape: ball(0.2, 2.3) });
  character.position.z = 1;
  arena.teleportBody(body);
  mixer.clipAction(clip).play();

  const [hit] = strikes(arena.step(0.8));
  near(hit.time, 0.5);
  near(hand.position.z, 1.6);
  assert.deepEqual([hit.weapon.name, hit.weapon.body, hit.user], ["fist", body, 5]);
  const helper = new WorldHelper(arena satisfies bt.World, 0.2);
  new THREE.Scene().add(helper);
  helper.update();
  assert.ok(
    helper.world === arena && helper.spacing === 0.2 && helper.geometry.drawRange.count > 0,
  );
  helper.dispose();
  arena.despawn(body);
  arena.free();
});
