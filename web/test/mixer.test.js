// The blade between frames, against a second mixer that three alone steps at 2,000 fps.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init } from "bladetrace";
import { Arena } from "bladetrace/three";
import * as THREE from "three";
import { readShared } from "./data.js";
import { SWORD, actor, clipOf, loadGltf } from "./knight.js";

await init();
const knight = await loadGltf(readShared("kaykit/Knight.glb"));
const [CHOP, SLICE, RUN, IDLE] = [
  "1H_Melee_Attack_Chop",
  "1H_Melee_Attack_Slice_Diagonal",
  "Running_A",
  "Idle",
];
const FPS = 2000;
const ENDS = [new THREE.Vector3(0, 0, 0), new THREE.Vector3(0, 1.4, 0)];

/** `script` has what the game does at each of some tenths of a second. */
function farthest(script, fps, seconds = 2) {
  const [ours, theirs, arena] = [actor(knight), actor(knight), new Arena()];
  const body = arena.follow(ours.scene, ours.mixer, {
    weapons: [{ object: SWORD, shape: { type: "sphere", radius: 1 } }],
    hurtboxes: [],
  });
  const [blade, sword] = [arena.findCollider(body, SWORD), theirs.scene.getObjectByName(SWORD)];
  const apart = (matrix) => {
    const distance = (end) =>
      end.clone().applyMatrix4(matrix).distanceTo(sword.localToWorld(end.clone()));
    return Math.max(...ENDS.map(distance));
  };
  const ticks = FPS / fps;
  let worst = 0;
  for (let frame = 0; frame < seconds * fps; frame++) {
    for (const own of [ours, theirs]) script[frame / fps]?.(own);
    arena.stepTo((frame + 1) / fps);
    for (let tick = 1; tick <= ticks; tick++) {
      theirs.mixer.update(1 / FPS);
      const time = (frame + tick / ticks) / fps;
      // Where the pose jumps, rounding decides which side each is on.
      const around = [0, -1e-7, 1e-7].map((own) => Math.min(time + own, arena.time));
      const errors = around.map((own) =>
        apart(new THREE.Matrix4().fromArray(arena.transformAt(blade, own))),
      );
      if (tick < ticks) worst = Math.max(worst, Math.min(...errors));
    }
  }
  arena.free();
  return worst;
}

function variant(name, change) {
  const clip = clipOf(knight, name).clone();
  change(clip);
  return clip;
}
const only = (name, pattern) =>
  variant(name, (clip) => (clip.tracks = clip.tracks.filter((own) => pattern.test(own.name))));
const interpolated = (kind, pattern) =>
  variant(CHOP, ({ tracks }) =>
    tracks.filter((own) => pattern.test(own.name)).forEach((own) => own.setInterpolation(kind)),
  );
const once = (action, clamp = false) =>
  Object.assign(action.setLoop(THREE.LoopOnce), { clampWhenFinished: clamp });

const arms = only(CHOP, /arm|hand|wrist|chest/);
const turnsOnly = only(SLICE, /quaternion/);
const flinch = variant("Hit_A", (clip) => THREE.AnimationUtils.makeClipAdditive(clip));
const lean = variant("Hit_B", (clip) =>
  THREE.AnimationUtils.makeClipAdditive(clip, 0, clipOf(knight, RUN)),
);
const stepped = interpolated(THREE.InterpolateDiscrete, /./);
const smooth = interpolated(THREE.InterpolateSmooth, /position/);
const bezier = new THREE.AnimationClip("bezier", 1, [
  Object.assign(
    new THREE.VectorKeyframeTrack(
      "hips.position",
      [0, 1],
      [0, 0, 0, 1, 1, 1],
      THREE.InterpolateBezier,
    ),
    {
      settings: {
        inTangents: Array(6).fill([0.2, 1.5]).flat(),
        outTangents: Array(6).fill([0.7, -0.4]).flat(),
      },
    },
  ),
]);

const scripts = {
  "a clip, over its loop's seam": { 0: ({ action }) => action(CHOP).play() },
  "a cross-fade there and back": {
    0: ({ action }) => action(RUN).play(),
    0.3: ({ action }) => action(CHOP).play().crossFadeFrom(action(RUN), 0.55),
    1: ({ action }) => action(RUN).reset().crossFadeFrom(action(CHOP), 0.23),
  },
  "a fade that another interrupts": {
    0: ({ action }) => [action(IDLE).play(), action(CHOP).play().crossFadeFrom(action(IDLE), 0.9)],
    0.4: ({ action }) => action(SLICE).play().crossFadeFrom(action(CHOP), 0.35),
  },
  "fades from and to nothing": {
    0: ({ action }) => [action(CHOP).play().fadeIn(0.75), action(RUN).play().fadeIn(0.33)],
    1: ({ action }) => [action(CHOP).fadeOut(0.66), action(RUN).fadeOut(0.66)],
  },
  "weights under 1 in sum": {
    0: ({ action }) => [
      action(CHOP).setEffectiveWeight(0.5).play(),
      action(RUN).setEffectiveWeight(0.2).play(),
    ],
  },
  "weights over 1 in sum": {
    0: ({ action }) => [
      action(RUN).play(),
      action(CHOP).setEffectiveWeight(4).play().fadeIn(0.8),
      action(SLICE).play(),
    ],
    1.2: ({ action }) => action(RUN).stop(),
  },
  "an arms-only clip over a run": {
    0: ({ action }) => [action(RUN).play(), action(arms).setEffectiveWeight(9).play().fadeIn(0.45)],
  },
  "a clip without positions": {
    0: ({ action }) => [
      action("Jump_Full_Short").play(),
      action(turnsOnly).play().fadeIn(0.6),
      action(arms).play(),
    ],
  },
  "time scales": {
    0: ({ action }) => action(CHOP).setEffectiveTimeScale(1.7).play(),
    0.5: ({ mixer }) => (mixer.timeScale = 0.4),
    0.9: ({ action }) => (action(CHOP).timeScale = -3),
    1.3: ({ action }) => (action(CHOP).paused = true),
    1.5: ({ action, mixer }) => [(action(CHOP).paused = false), (mixer.timeScale = -0.6)],
  },
  "a cross-fade with a warp": {
    0: ({ action }) => action(RUN).play(),
    0.2: ({ action }) => action(CHOP).play().crossFadeFrom(action(RUN), 0.45, true),
  },
  "a warp and a halt": {
    0: ({ action }) => action(CHOP).play().warp(0.2, 2.5, 0.83),
    1: ({ action }) => action(CHOP).halt(0.57),
  },
  "once, and held": { 0: ({ action }) => once(action(CHOP), true).play() },
  "once, over a run": { 0: ({ action }) => [action(RUN).play(), once(action(CHOP)).play()] },
  "ping-pong": {
    0: ({ action }) => action(CHOP).setLoop(THREE.LoopPingPong, 3).setDuration(0.57).play(),
  },
  "two repetitions, backwards": {
    0: ({ action }) => action(CHOP).setLoop(THREE.LoopRepeat, 2).setEffectiveTimeScale(-1.9).play(),
  },
  "a start that is scheduled": { 0: ({ action }) => action(CHOP).startAt(0.337).play() },
  "a jump in time, and a restart": {
    0: ({ action }) => action(CHOP).play(),
    0.2: ({ action }) => (action(CHOP).time = 0.45),
    0.6: ({ action }) => action(CHOP).reset(),
  },
  "a listener that starts the next clip": {
    0: ({ action, mixer }) => {
      once(action(CHOP), true).setDuration(0.6499).play();
      mixer.addEventListener("finished", () =>
        action(IDLE).play().crossFadeFrom(action(CHOP), 0.6),
      );
    },
  },
  "additive actions": {
    0: ({ action }) => [
      action(flinch).play().fadeIn(0.7),
      action(CHOP).setEffectiveWeight(0.8).play(),
    ],
    0.4: ({ action }) => action(lean).setEffectiveWeight(0.6).play(),
    1.2: ({ action }) => [
      action(flinch).setEffectiveWeight(1.6).fadeOut(0.7),
      action(CHOP).fadeOut(0.5),
    ],
  },
  "actions that stop as others start, beside additive ones": {
    0: ({ action }) => [action(lean).play(), action(RUN).play(), action(flinch).play()],
    0.4: ({ action }) => [action(lean).stop(), action(CHOP).play(), action(SLICE).play()],
    0.8: ({ action }) => [action(SLICE).stop(), action(CHOP).stop(), action(lean).play()],
  },
  "a pose of no length": {
    0: ({ action }) => [action("T-Pose").play(), action(CHOP).play().fadeIn(0.5)],
  },
  "step keys": { 0: ({ action }) => action(stepped).setEffectiveTimeScale(0.987).play() },
  "smooth keys": { 0: ({ action }) => action(smooth).play() },
  "Bézier keys": { 0: ({ action }) => [action(bezier).play(), action(CHOP).play()] },
};

for (const [name, script] of Object.entries(scripts)) {
  test(`the blade is within 1 mm of the mixer's own: ${name}`, (t) => {
    const worst = Math.max(farthest(script, 10), farthest(script, 50));
    t.diagnostic(`${(worst * 1000).toFixed(3)} mm`);
    assert.ok(worst < 0.001, `${worst} m apart`);
  });
}
