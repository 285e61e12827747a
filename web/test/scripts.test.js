// Seeded random scripts of a mixer. An arena must give the hits of three's own poses at 2,000 fps, each once.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init } from "bladetrace";
import { Arena } from "bladetrace/three";
import * as THREE from "three";
import { BLADE, arm, ballAt, turns } from "./arm.js";

await init();
const [TICKS, SECONDS, RATES] = [2000, 3, [5, 15, 60, 240]];
/** The game acts at these intervals, which are whole frames at every rate. */
const BEAT = 0.2;
const [OPENS, CLOSES] = [0.25, 0.7];
/** A touch or a miss by less than this is not judged. */
const GRAZE = 0.004;
const SEEDS = Number(process.env.SEEDS || 25);
const BALLS = [-0.9, -0.3, 0.3, 0.8].map(ballAt);

function randomFrom(seed) {
  const next = (from = 0, to = 1) => from + (to - from) * THREE.MathUtils.seededRandom();
  THREE.MathUtils.seededRandom(seed);
  return Object.assign(next, { of: (all) => all[Math.floor(next(0, all.length))] });
}

function clipsOf(random) {
  const some = (most) => Array.from({ length: 4 }, () => random(-most, most));
  const attack = (name, side) => {
    const reach = some(0.1).flatMap((own) => [0, own, 0.3 + own]);
    const more = [
      turns("elbow", some(0.5)),
      new THREE.VectorKeyframeTrack("hand.position", [0, 0.3, 0.6, 1], reach),
    ];
    const cut = turns(
      "shoulder",
      some(0.2).map((own, key) => own + side * [1.3, 0.9, -1.1, -1.3][key]),
    );
    return new THREE.AnimationClip(name, 1, [cut, ...more.filter(() => random() < 0.7)]);
  };
  const stance = new THREE.AnimationClip("stance", 1, [
    turns("shoulder", some(0.4)),
    turns("hand", some(0.4)),
  ]);
  const flinch = new THREE.AnimationClip(
    "flinch",
    1,
    [turns("elbow", [0, random(0.1, 0.3), 0])],
    THREE.AdditiveAnimationBlendMode,
  );
  return [attack("left", 1), attack("right", -1), stance, flinch];
}

/** One run's objects. `hooks` hears what the game itself knows: restarts, corrections and hit-stops. */
function gameOf(clips, hooks) {
  const own = arm();
  const [left, right, stance, flinch] = clips.map((clip) => own.mixer.clipAction(clip));
  const start = (action, loop, speed) => {
    hooks.restart?.(action);
    return action.reset().setLoop(loop, 3).setEffectiveTimeScale(speed).play();
  };
  return { ...own, ...hooks, attacks: [left, right], stance, flinch, start, driven: new Map() };
}

const LOOPS = [THREE.LoopOnce, THREE.LoopOnce, THREE.LoopRepeat, THREE.LoopPingPong];
const isPlaying = (action) => action.isRunning() && action.loop !== THREE.LoopPingPong;

// Each move looks at the reference's game, and gives what is then done to every game, if anything.
const moves = {
  attack(random) {
    const [which, loop, speed] = [random.of([0, 1]), random.of(LOOPS), random(0.6, 2.2)];
    const [fade, isWarped, isHeld] = [random(0.05, 0.4), random() < 0.3, random() < 0.5];
    return ({ attacks, start }) => {
      const [action, other] = [start(attacks[which], loop, speed), attacks[1 - which]];
      action.clampWhenFinished = isHeld;
      if (other.isRunning()) action.crossFadeFrom(other, fade, isWarped);
      else other.stop();
    };
  },
  stop(random) {
    const [which, fade] = [random.of([0, 1]), random.of([0, 0.13])];
    return ({ attacks }) => (fade ? attacks[which].fadeOut(fade) : attacks[which].stop());
  },
  hasten(random, { attacks }) {
    const [which, speed] = [attacks.findIndex(isPlaying), random(0.4, 2.5)];
    return ({ attacks }) => attacks[which]?.setEffectiveTimeScale(speed);
  },
  /** Forwards, or back to before the window. */
  seek(random, { attacks }) {
    const which = attacks.findIndex(isPlaying);
    const from = attacks[which]?.time;
    const isBack = from > 0.35 && random() < 0.5;
    const to = isBack ? random(0.12, 0.22) : from + random(0.12, 0.4);
    if (!(to < 0.95)) return;
    return ({ attacks, restart }) => [
      isBack && restart?.(attacks[which]),
      (attacks[which].time = to),
    ];
  },
  /** The game sets the stance's weight in every frame. */
  blend(random, { stance, driven }, now) {
    const [from, to, seconds] = [
      stance.weight,
      random.of([0, 0.3, 0.8]),
      BEAT * random.of([1, 2, 3]),
    ];
    if (driven.get("weight")?.until > now - BEAT / 2) return;
    const weightAt = (time) => from + (to - from) * Math.min(1, (time - now) / seconds);
    return ({ stance, driven }) =>
      driven.set("weight", {
        until: now + seconds,
        set: (time) => (stance.weight = weightAt(time)),
      });
  },
  /** A networked game pauses an attack, and sets its time in every frame. */
  drive(random, { attacks: [old] }, now) {
    const [speed, loop] = [random.of([0.5, 1]), random.of([THREE.LoopOnce, THREE.LoopRepeat])];
    if (old.isScheduled() && old.time < 0.79) return;
    return ({ attacks: [action], driven, restart }) => {
      restart?.(action);
      Object.assign(action.play(), { paused: true, loop });
      driven.set("time", { set: (time) => (action.time = Math.min(1, (time - now) * speed)) });
    };
  },
  solo(random, { attacks: [old] }) {
    const [speed, loop] = [random(0.6, 1.6), random.of([THREE.LoopOnce, THREE.LoopRepeat])];
    if (!old.isRunning()) return ({ attacks, start }) => start(attacks[0], loop, speed);
  },
  correct(random, { attacks: [old] }) {
    const by = random(-0.06, 0.06);
    if (!old.isRunning() || old.time + by < 0 || old.time + by > 1) return;
    return ({ attacks: [action], correct }) =>
      correct ? correct(action, by) : (action.time += by);
  },
};

const kinds = {
  "fades, seeks, listeners, flinches and hit-stops": {
    moves: ["attack", "attack", "stop", "hasten", "seek", "seek"],
    listens: true,
    onHit({ flinch, start, hitStop }) {
      if (!flinch.isRunning()) start(flinch, THREE.LoopOnce, 2);
      hitStop(0.04);
    },
  },
  "fades, seeks, listeners and weights by hand": {
    moves: ["attack", "attack", "hasten", "seek", "blend", "blend"],
    listens: true,
  },
  "times and weights by hand": { moves: ["drive", "drive", "blend"] },
  corrections: { moves: ["solo", "solo", "correct", "correct", "correct", "seek", "hasten"] },
};

function setUp(kind, clips, hooks) {
  const game = gameOf(clips, hooks);
  game.stance.setEffectiveWeight(0).play();
  game.mixer.addEventListener("finished", ({ action }) => {
    const [first, second] = game.attacks;
    if (kind.listens && action === first) game.start(second, THREE.LoopOnce, 1.3).fadeIn(0.1);
  });
  return game;
}

/** Plays with three alone, and makes the script up on the way. */
function reference(kind, clips, random) {
  const [script, touches, passes, ends] = [[], [], new Map(), [BLADE.a, BLADE.b]];
  const [blade, nearest] = [new THREE.Line3(), new THREE.Vector3()];
  const [gaps, speeds] = [[], []];
  let [now, heldUntil, correctedAt] = [0, 0, -1];

  const look = () => {
    game.hand.updateWorldMatrix(true, false);
    [blade.start, blade.end].forEach((end, i) =>
      end.fromArray(ends[i]).applyMatrix4(game.hand.matrixWorld),
    );
    for (const action of game.attacks) {
      const isBack = action.loop === THREE.LoopPingPong && action._loopCount % 2 === 1;
      const time = isBack ? 1 - action.time : action.time;
      const outside = Math.max(OPENS - time, time - CLOSES);
      const isLeaving = action._weightInterpolant?.sampleValues[1] === 0;
      if (!action.isScheduled() || !action.getEffectiveWeight() || isLeaving || outside > 0.003)
        continue;
      if (!passes.has(action)) passes.set(action, []);
      for (const [ball, { center, radius }] of BALLS.entries()) {
        const gap =
          blade.closestPointToPoint(center, true, nearest).distanceTo(center) -
          radius -
          BLADE.radius;
        const closing = gaps[ball] - gap;
        if (closing !== 0) [gaps[ball], speeds[ball]] = [gap, closing];
        if (gap > GRAZE) continue;
        if (!passes.get(action)[ball]) {
          const slack = now - correctedAt < BEAT + 0.1 ? 0.15 : 0.003;
          touches.push((passes.get(action)[ball] = { ball, from: now - slack, slack, deep: 0 }));
        }
        const touch = passes.get(action)[ball];
        if (gap < 0 && outside <= 0 && !touch.isHit) [(touch.isHit = true), kind.onHit?.(game)];
        // A hit-stop holds the blade at the surface, however hard it came.
        const depth = touch.isHit && now < heldUntil ? 4 * speeds[ball] : -gap;
        if (depth > GRAZE && outside < -0.003 && ++touch.deep === 1) touch.to = now + touch.slack;
      }
    }
  };
  const game = setUp(kind, clips, {
    restart: (action) => passes.delete(action),
    hitStop: (seconds) => (heldUntil = now + seconds),
    // What a correction skips must still hit.
    correct(action, by) {
      correctedAt = now;
      for (let part = 0; part < 120; part++)
        [(action.time += by / 120), game.mixer.update(0), by > 0 && look()];
    },
  });
  game.mixer.addEventListener("loop", ({ action }) => passes.delete(action));

  for (let tick = 0; tick < SECONDS * TICKS; tick++) {
    if (tick % (BEAT * TICKS) === 0) {
      const move = moves[tick === 0 ? kind.moves[0] : random.of(kind.moves)](random, game, now);
      script.push(move);
      move?.(game);
    }
    now = (tick + 1) / TICKS;
    for (const { set } of game.driven.values()) set(now);
    game.mixer.update(now - heldUntil > 1e-9 ? 1 / TICKS : 0);
    look();
  }
  return { script, touches };
}

function hitsAt(fps, kind, clips, script) {
  const arena = new Arena();
  const game = setUp(kind, clips, { hitStop: (seconds) => arena.hitStop(blade, seconds) });
  const windows = clips.slice(0, 2).map((clip) => ({ clip, start: OPENS, end: CLOSES }));
  const weapons = [{ object: "hand", shape: BLADE, windows }];
  const [blade] = arena.collidersOf(
    arena.follow(game.scene, game.mixer, { weapons, hurtboxes: [] }),
  );
  BALLS.forEach((shape, user) => arena.add({ role: "hurtbox", shape, user }));
  const hits = [];
  for (let frame = 0; frame < SECONDS * fps; frame++) {
    if (frame % (BEAT * fps) === 0) script[frame / (BEAT * fps)]?.(game);
    for (const { set } of game.driven.values()) set((frame + 1) / fps);
    arena.stepTo((frame + 1) / fps, ({ type, target, time }) => {
      if (type === "hit") [hits.push({ ball: target.user, time }), kind.onHit?.(game)];
    });
  }
  arena.free();
  return hits;
}

for (const [name, kind] of Object.entries(kinds)) {
  test(`random scripts hit as three's own poses do: ${name}`, (t) => {
    const faults = [];
    let [judged, count] = [0, 0];
    for (let seed = 1; seed <= SEEDS; seed++) {
      const random = randomFrom(seed);
      const clips = clipsOf(random);
      const { script, touches } = reference(kind, clips, random);
      // After a graze, nothing says which way the fight goes.
      if (touches.some(({ deep }) => deep < 4)) continue;
      [judged, count] = [judged + 1, count + touches.length];
      for (const fps of RATES) {
        const hits = hitsAt(fps, kind, clips, script);
        const lost = touches.filter(({ ball, from, to }) => {
          const place = hits.findIndex(
            (hit) => hit.ball === ball && from <= hit.time && hit.time <= to,
          );
          return place < 0 || !hits.splice(place, 1);
        });
        if (lost.length + hits.length > 0)
          faults.push(JSON.stringify({ seed, fps, lost, false: hits }));
      }
    }
    t.diagnostic(`${count} hits in ${judged} scripts`);
    assert.deepEqual(faults, []);
    assert.ok(judged >= SEEDS / 2 && count >= 3 * judged);
  });
}
