// Hits on the KayKit knight, as a three.js game gets them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Baked, init } from "bladetrace";
import { Arena, WorldHelper } from "bladetrace/three";
import * as THREE from "three";
import { assertNear, assertSameBlows, assertTimes, blowsOf } from "./blows.js";
import { readBakedKnight, readShared } from "./data.js";
import { CHOP, FACING, mixerDuel } from "./fight.js";
import { SWORD, actor, clipOf, loadGltf } from "./knight.js";

await init();
const knight = await loadGltf(readShared("kaykit/Knight.glb"));
const chop = clipOf(knight, CHOP);
const BLADE = { type: "capsule", a: [0, 0.2, 0], b: [0, 1.4, 0], radius: 0.05 };
const BALL = { type: "sphere", center: [-0.6, 1.1, 1.2], radius: 0.35 };
const WINDOW = { clip: chop, start: 0.5, end: 0.7 };

function yard(options, window = WINDOW) {
  const [own, arena] = [actor(knight), new Arena()];
  const weapons = [{ object: SWORD, shape: BLADE, windows: [window] }];
  const body = arena.follow(own.scene, own.mixer, { weapons, hurtboxes: [], ...options });
  const ball = arena.add({ role: "hurtbox", shape: BALL });
  return { ...own, arena, body, ball };
}

/** `script` has what the game does at some times, which are those of frames at any rate that is used. */
function run(own, fps, seconds, script = {}, react) {
  return Array.from({ length: seconds * fps }, (_, frame) => {
    script[frame / fps]?.(own);
    return own.arena.stepTo((frame + 1) / fps, react);
  }).flat();
}

/** With three alone: the first overlap in each pass through the window, at 4,000 fps. */
function bruteForce(script, seconds) {
  const [own, times, center] = [actor(knight), [], new THREE.Vector3(...BALL.center)];
  const [sword, action] = [own.scene.getObjectByName(SWORD), own.action(CHOP)];
  for (let tick = 0, isSpent = false; tick < seconds * 4000; tick++) {
    script[tick / 4000]?.(own);
    own.mixer.update(1 / 4000);
    const isBack = action.loop === THREE.LoopPingPong && action._loopCount % 2 === 1;
    const time = isBack ? chop.duration - action.time : action.time;
    if (!action.isRunning() || time < WINDOW.start || time > WINDOW.end) {
      isSpent = false;
    } else if (!isSpent) {
      const ends = [BLADE.a, BLADE.b].map((end) => sword.localToWorld(new THREE.Vector3(...end)));
      const nearest = new THREE.Line3(...ends).closestPointToPoint(
        center,
        true,
        new THREE.Vector3(),
      );
      isSpent = nearest.distanceTo(center) < BALL.radius + BLADE.radius;
      if (isSpent) times.push(own.mixer.time / own.mixer.timeScale);
    }
  }
  return times;
}

const once = (action) => action.reset().setLoop(THREE.LoopOnce).play();
const scripts = {
  "a loop": [3, { 0: ({ action }) => action(CHOP).play() }],
  "several laps in a frame": [
    20,
    { 0: ({ action }) => action(CHOP).setDuration(0.07).setLoop(THREE.LoopRepeat, 20).play() },
  ],
  backwards: [3, { 0: ({ action }) => action(CHOP).setEffectiveTimeScale(-1).play() }],
  "ping-pong": [3, { 0: ({ action }) => action(CHOP).setLoop(THREE.LoopPingPong, 9).play() }],
  "the same attack again and again": [
    3,
    Object.fromEntries([0, 0.8, 2].map((time) => [time, ({ action }) => once(action(CHOP))])),
  ],
  "an attack that is stopped before its stroke": [
    1,
    {
      0: ({ action }) => once(action(CHOP)),
      0.4: ({ action }) => action(CHOP).stop(),
      1: ({ action }) => once(action(CHOP)),
    },
  ],
  "a restart inside the window": [
    2,
    {
      0: ({ action }) => once(action(CHOP)).setEffectiveTimeScale(1.12),
      0.6: ({ action }) => once(action(CHOP)),
    },
  ],
  "a warped cross-fade from a run": [
    3,
    {
      0: ({ action }) => action("Running_A").play(),
      0.2: ({ action }) => action(CHOP).play().crossFadeFrom(action("Running_A"), 0.6, true),
    },
  ],
  "another action that changes inside the window": [
    1,
    {
      0: ({ action }) => once(action(CHOP)).setEffectiveTimeScale(0.5),
      1.2: ({ action }) => action("Idle").setEffectiveWeight(0.1).play().fadeIn(0.03),
    },
  ],
  "a mixer in slow motion": [
    1,
    { 0: ({ action, mixer }) => [action(CHOP).play(), (mixer.timeScale = 0.3)] },
  ],
};

for (const [name, [count, script]] of Object.entries(scripts)) {
  test(`the hits are those of a brute force, at any frame rate: ${name}`, () => {
    const times = bruteForce(script, 3);
    assert.equal(times.length, count);
    for (const fps of [5, 60, 240]) assertTimes(run(yard(), fps, 3, script), times);
  });
}

const attack = { 0: ({ action }) => once(action(CHOP)) };
const [STRIKE] = bruteForce(attack, 1);

test("a duel with flinches and hit-stops is the same at any frame rate", () => {
  const [first, ...others] = [5, 30, 144].map((fps) => blowsOf(mixerDuel(knight, fps)));
  assert.deepEqual(new Set(first.map(({ weapon }) => weapon.owner)), new Set([0, 1]));
  for (const blows of others) assertSameBlows(blows, first);
});

test("an attack that is faded out no longer hits", () => {
  const script = { ...attack, 0.4: ({ action }) => action(CHOP).fadeOut(9) };
  assertTimes(run(yard(), 5, 1, script), []);
});

test("a bystander's action starts at the instant of the event that starts it", () => {
  for (const fps of [1, 60]) {
    const [own, friend] = [yard(), actor(knight)];
    const weapons = [{ object: SWORD, shape: BLADE, windows: [WINDOW] }];
    own.arena.follow(friend.scene, friend.mixer, { weapons, hurtboxes: [] });
    const idle = friend.action("Idle").setEffectiveWeight(1e-4).play();
    const react = ({ type, weapon }) => {
      if (type === "swingStarted" && weapon.body === own.body) once(friend.action(CHOP));
    };
    const hits = run(own, fps, 2, attack, react).filter(({ type }) => type === "hit");
    assertTimes(hits, [STRIKE, WINDOW.start + STRIKE]);
    assertNear(idle.time, 2 % idle.getClip().duration, 1e-5);
  }
});

test("a hit-stop holds the mixer, with the blade on the contact", () => {
  const own = yard();
  run(own, 5, 1, attack, ({ type, weapon }) => type === "hit" && own.arena.hitStop(weapon.id, 9));
  assertNear(own.action(CHOP).time, STRIKE);
});

test("the mixer's own events still come, once each", () => {
  const [own, seen] = [yard(), []];
  for (const name of ["loop", "finished"]) own.mixer.addEventListener(name, () => seen.push(name));
  own.action(CHOP).setLoop(THREE.LoopRepeat, 3).play();
  const events = run(own, 1, 5, {}, () => {});
  assert.deepEqual(seen, ["loop", "loop", "finished"]);
  assert.ok(events.every(({ type }) => type !== "clipEnded"));
});

test("a character is swept as it moves, in a scaled parent, unless it is teleported", () => {
  for (const isTeleported of [false, true]) {
    const { arena, scene, body } = yard({ path: "linear" });
    new THREE.Group().add(scene).scale.setScalar(2);
    arena.teleportBody(body);
    const sword = arena.findCollider(body, SWORD);
    const tip = scene.getObjectByName(SWORD).localToWorld(new THREE.Vector3(...BLADE.b));
    const center = tip.add(new THREE.Vector3(0, 0, 10));
    arena.add({ role: "hurtbox", name: "far", shape: { type: "sphere", center, radius: 0.9 } });
    arena.swing(sword, { duration: 1 });
    scene.position.z = 10;
    if (isTeleported) arena.teleportBody(body);
    const far = blowsOf(arena.step(1)).filter(({ target }) => target.name === "far");
    assertTimes(far, isTeleported ? [] : [0.45], 0.005);
  }
});

test("a shield parries in its windows, and blocks outside them unless it is dormant", () => {
  const block = clipOf(knight, "Blocking");
  for (const [windows, dormant, type] of [
    [undefined, false, "blocked"],
    [[{ clip: block, start: 0.4, end: 0.8 }], true, "parry"],
    [[{ clip: block, start: 0, end: 0.3 }], false, "blocked"],
    [[{ clip: block, start: 0, end: 0.3 }], true, "hit"],
  ]) {
    const [own, blue] = [yard(), actor(knight)];
    // Its shield is above the ball.
    blue.scene.position.set(-0.4, 0.9, 1.6);
    blue.scene.quaternion.fromArray(FACING);
    const shields = [{ object: "Round_Shield", windows, settings: { dormant } }];
    own.arena.follow(blue.scene, blue.mixer, { shields, hurtboxes: [] });
    blue.action(block).play();
    const blows = blowsOf(run(own, 5, 1, attack));
    assert.equal(blows.map((blow) => (blow.isParry ? "parry" : blow.type)).join(), type);
  }
});

test("with a baked file, it hits as a server that plays that file does", () => {
  const baked = new Baked(readBakedKnight());
  const [own, server] = [yard({ weapons: [], baked, equip: [SWORD] }), new Arena()];
  server.add({ role: "hurtbox", shape: BALL });
  server.play(server.spawn(baked, { owner: 1, equip: [SWORD], pose: {} }), 0, baked.layer(CHOP));
  const [{ time }] = blowsOf(server.step(1));
  assertTimes(run(own, 5, 1, attack), [time], 1e-4);
});

test("shapes are fitted to characters of other makers, in their own units", async () => {
  for (const file of [
    "kaykit/Knight.glb",
    "quaternius/KnightCharacter.glb",
    "robot/RobotExpressive.glb",
  ]) {
    const gltf = await loadGltf(readShared(file));
    const [{ scene, mixer, action }, arena] = [actor(gltf), new Arena()];
    arena.follow(scene, mixer);
    action(gltf.animations.find(({ name }) => /run/i.test(name))).play();
    arena.step(0.3);
    const helper = new WorldHelper(arena);
    helper.update();
    scene.updateMatrixWorld();
    const drawn = boundsOf(helper);
    const real = new THREE.Box3().setFromObject(scene, true);
    const height = real.max.y - real.min.y;
    for (const end of ["min", "max"]) assertNear(drawn[end].y, real[end].y, 0.15 * height);
  }
});

function boundsOf({ geometry }) {
  return new THREE.Box3().setFromArray(
    geometry.attributes.position.array.subarray(0, 3 * geometry.drawRange.count),
  );
}

test("the helper draws the sweep that no frame shows, and then forgets it", () => {
  const { arena, action, ball } = yard();
  const helper = new WorldHelper(arena);
  const reach = (seconds) => {
    arena.step(seconds);
    helper.update();
    return boundsOf(helper).max.y;
  };
  arena.remove(ball);
  once(action(CHOP)).clampWhenFinished = true;
  const [during, after] = [reach(2), reach(0.1)];
  assert.ok(during > after + 0.5, `${during} and ${after}`);
  helper.dispose();
});

test("bad options are refused with their cause, and leave no body", () => {
  const [{ scene, mixer }, arena] = [actor(knight), new Arena()];
  const armed = (more) => ({ weapons: [{ object: SWORD, ...more }], hurtboxes: [] });
  for (const [options, message] of [
    [{ weapon: SWORD }, /unknown field `weapon`/],
    [{ weapons: { object: SWORD } }, /`weapons` must be an array/],
    [{ weapons: [SWORD] }, /a weapon or shield is "1H_Sword"; expected an object/],
    [armed({ window: WINDOW }), /unknown field `window`/],
    [armed({ object: "Sword" }), /no object of the character is named "Sword"/],
    [armed({ object: new THREE.Mesh() }), /is not in the character/],
    [armed({ object: "heelIK.l" }), /has no mesh to fit/],
    [armed({ windows: [{ ...WINDOW, clip: CHOP }] }), /has no AnimationClip/],
    [
      armed({ windows: [{ ...WINDOW, start: 15, end: 21 }] }),
      /from 15 to 21 s, but its clip lasts/,
    ],
    [armed({ windows: [{ ...WINDOW, rules: { reHit: 1 } }] }), /unknown field `reHit`/],
    [armed({ shape: { type: "sphere", radius: -1 } }), /radius is -1/],
    [{ equip: [SWORD] }, /`baked`, which is not given/],
  ]) {
    assert.throws(() => arena.follow(scene, mixer, options), { name: "BladetraceError", message });
  }
  assert.throws(() => arena.follow(knight, mixer), /must be an Object3D/);
  assert.throws(() => arena.follow(scene), /AnimationMixer/);
  assert.throws(() => arena.follow(scene, new THREE.AnimationMixer(knight.scene)), /another/);
  assert.throws(
    () => arena.follow(knight.scene.clone(), new THREE.AnimationMixer(scene)),
    /another/,
  );
  assert.deepEqual(arena.bodies(), []);
  arena.follow(scene, mixer, armed());
  assert.throws(() => arena.follow(scene, mixer), /a mixer of its own/);
  assert.throws(() => arena.copyFrom(new Arena()), /cannot roll back its mixers/);
});

test("a track that cannot be followed stops the step until its action stops", () => {
  const own = yard();
  const track = new THREE.NumberKeyframeTrack("hips.rotation[y]", [0, 1], [0, 1]);
  const spin = own.action(new THREE.AnimationClip("spin", 1, [track])).play();
  assert.throws(() => own.arena.step(1), /"hips.rotation\[y\]" of "spin" must key a whole/);
  assert.equal(own.arena.time, 0);
  spin.stop();
  assertTimes(run(own, 5, 1, attack), [STRIKE]);
});

test("a character that is despawned in a callback is left alone", () => {
  const own = yard();
  run(own, 5, 1, attack, ({ type }) => type === "hit" && own.arena.despawn(own.body));
  assertNear(own.mixer.time, STRIKE);
  own.arena.free();
  assert.throws(() => own.arena.step(1), /has been freed/);
});
