// What games do to a character besides playing actions, against times that are worked out by hand.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Baked, World, init } from "bladetrace";
import { Arena } from "bladetrace/three";
import * as THREE from "three";
import { BLADE, arm, ballAt, turns } from "./arm.js";
import { assertNear, assertTimes, blowsOf } from "./blows.js";
import { FILES } from "./data.js";
import { actor, loadGltf } from "./knight.js";

await init();
const RATES = [5, 30, 240];

/** The cut turns the arm by 2 radians in a second, and meets the ball after half of that. */
function yard(options, place) {
  const [own, arena] = [arm(), new Arena()];
  const clip = new THREE.AnimationClip("cut", 1, [turns("shoulder", [0, 2])]);
  const weapons = [{ object: "hand", shape: BLADE, windows: [{ clip, start: 0, end: 1 }] }];
  place?.(own);
  const body = arena.follow(own.scene, own.mixer, { weapons, hurtboxes: [], ...options?.(own) });
  const cut = own.mixer.clipAction(clip).setLoop(THREE.LoopOnce).play();
  const ball = arena.add({ role: "hurtbox", shape: ballAt(1) });
  return { ...own, arena, body, clip, cut, ball, blade: arena.findCollider(body, "hand") };
}

/** `before` and `after` get each frame's end. */
function run({ arena }, fps, before, after) {
  return Array.from({ length: fps }, (_, frame) => {
    before?.((frame + 1) / fps);
    const events = arena.stepTo((frame + 1) / fps);
    after?.((frame + 1) / fps);
    return events;
  }).flat();
}

function assertTipOnHand({ arena, blade, hand }, time = arena.time) {
  const tip = new THREE.Vector3(...BLADE.b);
  const ours = tip
    .clone()
    .applyMatrix4(new THREE.Matrix4().fromArray(arena.transformAt(blade, time)));
  assertNear(ours.distanceTo(hand.localToWorld(tip)), 0, 1e-4);
}

const cases = {
  "a paused action that is given its time hits once": [
    0.5,
    ({ cut }, end) => Object.assign(cut, { paused: true, time: end }),
    0.2,
  ],
  "a weight that is set each frame is swept": [
    Math.SQRT1_2,
    ({ cut }, end) => (cut.weight = end),
    0,
  ],
  "a bone that no clip keys is swept as the game turns it": [
    0.5,
    ({ cut, shoulder, arena, blade }, end) => {
      if (arena.time === 0) [cut.stop(), arena.step(1e-6), arena.swing(blade, { duration: 1 })];
      shoulder.rotation.y = 2 * end;
    },
  ],
  "a mixer that is given its time hits once": [
    0.5,
    ({ mixer, arena }) => mixer.setTime(arena.time),
  ],
};
for (const [name, [time, before, start]] of Object.entries(cases)) {
  test(name, () => {
    for (const fps of RATES) {
      const own = yard();
      if (start === 0) [(own.cut.weight = 0), own.arena.step(0)];
      assertTimes(
        run(own, fps, (end) => before(own, end)),
        [time],
      );
    }
  });
}

test("a correction neither repeats a hit nor loses one", () => {
  for (const [at, by] of [
    [0.6, -0.09],
    [0.4, 0.09],
  ].flatMap((own) => [own, [own[0], own[1] / 2]])) {
    for (const [fps, paused] of RATES.flatMap((fps) => [
      [fps, true],
      [fps, false],
    ])) {
      const own = yard();
      own.arena.change(own.ball, {
        role: "hurtbox",
        shape: { ...ballAt(at > 0.5 ? 1.07 : 0.76), radius: 0.01 },
      });
      own.cut.paused = paused;
      const events = run(own, fps, (end) => {
        if (paused) own.cut.time = Math.min(1, end + (end > at ? by : 0));
        else if (own.arena.time === at) own.cut.time += by;
      });
      assert.equal(blowsOf(events).length, 1, `by ${by} at ${fps} fps`);
    }
  }
});

test("a character at scale 0 has no size", () => {
  for (const [scale, times] of [
    [1, [0.5]],
    [0, []],
  ]) {
    const [own, ghost] = [yard(), arm()];
    own.arena.remove(own.ball);
    ghost.scene.scale.setScalar(scale);
    ghost.scene.position.y = 1;
    const { center, radius } = ballAt(1);
    const shape = { type: "sphere", center: center.setY(-1), radius };
    own.arena.follow(ghost.scene, ghost.mixer, { hurtboxes: [{ object: ghost.scene, shape }] });
    assertTimes(run(own, 5), times);
  }
});

test("a rider is where its horse has it in this frame, whichever was followed first", () => {
  for (const fps of RATES) {
    const horse = arm();
    const own = yard(undefined, ({ scene }) => horse.shoulder.add(scene));
    own.arena.follow(horse.scene, horse.mixer, { hurtboxes: [] });
    horse.mixer.clipAction(new THREE.AnimationClip("wheel", 2, [turns("shoulder", [0, 2])])).play();
    own.cut.clampWhenFinished = true;
    assertTimes(
      run(own, fps, undefined, () => assertTipOnHand(own)),
      [0.25],
    );
  }
});

test("below an unevenly scaled parent the blade is on the hand, also between frames", () => {
  for (const scale of [
    [1, 1, 1],
    [1, 1, 1.5],
  ]) {
    const place = ({ scene }) => {
      new THREE.Group().add(scene).rotateX(0.3).scale.set(2, 1, 0.7);
      scene.rotateY(0.7).scale.fromArray(scale);
    };
    const [own, twin] = [yard(undefined, place), yard(undefined, place)];
    own.arena.step(0.8);
    assertTipOnHand(own);
    twin.arena.step(0.4);
    if (scale[2] === 1) assertTipOnHand({ ...own, hand: twin.hand }, 0.4);
  }
});

test("a parent that begins to squash a character sweeps it nowhere", () => {
  const parent = new THREE.Group();
  const own = yard(undefined, ({ scene }) => parent.add(scene.rotateY(2)));
  own.cut.timeScale = 0;
  assertTimes(
    run(
      own,
      5,
      (end) => (parent.scale.y = end > 0.5 ? 0.9 : 1),
      () => assertTipOnHand(own),
    ),
    [],
  );
});

test("a clip that is edited in place has its new keys", () => {
  const own = yard();
  own.arena.stepTo(0.2);
  own.clip.tracks[0].values.set(turns("shoulder", [0, 2.5]).values);
  assertTimes(own.arena.stepTo(0.9), [0.4]);
  assertTipOnHand(own);
});

test("the game's own `mixer.update` is refused until the body is despawned", () => {
  const { arena, mixer, body, cut } = yard();
  assert.throws(() => mixer.update(0.1), /`arena.step` updates this mixer/);
  arena.despawn(body);
  mixer.update(0.1);
  assert.equal(cut.time, 0.1);
});

test("`adjust` is swept in the frame that it is for, and stays on the character", () => {
  for (const fps of RATES) {
    let [lead, calls] = [0, 0];
    const own = yard(({ shoulder }) => ({ adjust: () => [shoulder.rotateY(lead), calls++] }));
    own.cut.clampWhenFinished = true;
    const after = (end) => {
      assertTipOnHand(own);
      assertNear(own.shoulder.quaternion.angleTo(new THREE.Quaternion()), 2.5 * end);
    };
    assertTimes(
      run(own, fps, (end) => (lead = 0.5 * end), after),
      [0.4],
    );
    assert.equal(calls, fps);
  }
});

test("with no `adjust`, a turn after the step counts from the next, and is not doubled", () => {
  for (const fps of RATES) {
    const own = yard();
    own.cut.clampWhenFinished = true;
    const after = (end) => {
      assertNear(own.shoulder.quaternion.angleTo(new THREE.Quaternion()), 2 * end);
      if (end < 0.7) own.shoulder.rotateY(0.1);
    };
    assertTimes(run(own, fps, undefined, after), [0.45]);
    if (fps > 5) assertTipOnHand(own);
  }
});

test("a weapon that is removed leaves its clip playing", () => {
  const own = yard();
  own.arena.step(0.1);
  own.arena.remove(own.blade);
  own.cut.reset();
  assertTimes(own.arena.step(0.7), []);
  assertNear(own.cut.time, 0.7);
});

test("a listener may despawn its character", () => {
  const own = yard();
  own.mixer.addEventListener("finished", () => own.arena.despawn(own.body));
  assertTimes(own.arena.step(2), [0.5]);
  assert.deepEqual(own.arena.bodies(), []);
});

test("of more actions than a body has layers, those with no weight are left out", () => {
  const own = yard();
  for (let i = 0; i < 80; i++) own.mixer.clipAction(own.clip.clone()).setEffectiveWeight(0).play();
  assertTimes(run(own, 5), [0.5]);
});

test("a callback that throws loses no event, and leaves no mixer behind", () => {
  const [{ arena, cut }, seen] = [yard(), []];
  const react = (event) => assert.fail(`the game's ${seen.push(event)}`);
  assert.throws(() => arena.step(2, react), /the game's 1/);
  assert.deepEqual(
    seen.map(({ type }) => type),
    ["swingStarted", "hit", "swingEnded"],
  );
  assert.deepEqual([arena.events(), cut.time], [seen, 1]);
});

test("a private field that three lacks is named", () => {
  const [{ scene, mixer }, { arena, cut }] = [arm(), yard()];
  delete mixer._nActiveActions;
  assert.throws(
    () => arena.follow(scene, mixer),
    /three r\d+ has no AnimationMixer._nActiveActions/,
  );
  delete cut._loopCount;
  assert.throws(() => arena.step(1), /has no AnimationAction._loopCount/);
});

const squire = await loadGltf(readFileSync(FILES["squire.glb"]));
const baked = new Baked(readFileSync(FILES["squire.baked"]));

test("a weapon and a shield get the shapes that `bake` gives", () => {
  const [{ scene, mixer }, arena, world] = [actor(squire), new Arena(), new World()];
  const gear = { weapons: [{ object: "Sword" }], shields: [{ object: "Shield" }], hurtboxes: [] };
  const bodies = new Map([
    [arena, arena.follow(scene, mixer, gear)],
    [world, world.spawn(baked, { owner: 1, pose: {} })],
  ]);
  for (const name of ["Sword", "Shield"]) {
    const [ours, theirs] = [...bodies].map(([own, body]) => {
      const id = own.findCollider(body, name);
      const matrix = new THREE.Matrix4().fromArray(own.transformAt(id));
      return own.collider(id).shape.shapes.map(({ vertices }) => {
        const points = new THREE.BufferAttribute(new Float64Array(vertices), 3);
        return [...points.applyMatrix4(matrix).array];
      });
    });
    assert.deepEqual(
      ours.map(({ length }) => length),
      theirs.map(({ length }) => length),
    );
    ours.flat().forEach((own, i) => assertNear(own, theirs.flat()[i], 1e-4));
  }
});

test("a baked file's notifies, parries and dodges come through a mixer", () => {
  const [{ scene, mixer, action }, arena] = [actor(squire), new Arena()];
  const body = arena.follow(scene, mixer, { baked });
  const play = (name) => [mixer.stopAllAction(), action(name).play()];
  play("Chop");
  const notifies = arena.step(0.8).filter(({ type }) => type === "notify");
  assert.deepEqual(
    notifies.map(({ name, time }) => `${name} ${time.toFixed(2)}`),
    ["release 0.37", "impact 0.57"],
  );
  const area = { shape: { type: "sphere", radius: 9 } };
  play("Dodge");
  assert.deepEqual(
    [0.2, 0.3].map((dt) => (arena.step(dt), arena.probe(area).length)),
    [0, 1],
  );
  play("Block");
  const ray = { from: [0, 1.25, 3], to: [0, 1.25, 0] };
  assert.deepEqual(
    [0.2, 0.3].map((dt) => (arena.step(dt), arena.probe(ray)[0].isParry)),
    [true, false],
  );
  assert.throws(() => arena.equip(body, "socket.r"), /`follow` it anew/);
});
