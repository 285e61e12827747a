// Scenes that each ask one question. In most, a blade of 1.2 cuts upwards through 120° about Z.

import { MARKUP } from "./fighter.js";

/** @type {(degrees: number) => number[]} */
const roll = (degrees) => [
  0,
  0,
  Math.sin((degrees * Math.PI) / 360),
  Math.cos((degrees * Math.PI) / 360),
];

/** It cuts for 0.1 s from each of these times. @param {number[]} starts */
const blade = (...starts) => ({
  name: "blade",
  role: "weapon",
  owner: "attacker",
  shape: { type: "capsule", a: [0.2, 0, 0], b: [1.2, 0, 0], radius: 0.02 },
  motion: {
    type: "keys",
    keys: starts.flatMap((time) => [
      { time, rotation: roll(-60) },
      { time: time + 0.1, rotation: roll(60) },
    ]),
  },
});

/** @type {(name: string, center: number[], more?: object) => object} */
const ball = (name, center, more) => ({
  name,
  role: "hurtbox",
  shape: { type: "sphere", center, radius: 0.1 },
  ...more,
});

/** @type {(keys: [time: number, x: number][]) => object} */
const running = (...keys) => ({
  motion: {
    type: "keys",
    path: "linear",
    keys: keys.map(([time, x]) => ({ time, position: [x, 0, 0] })),
  },
});

/** @type {(start: number, more?: object) => object} */
const swing = (start, more) => ({ weapon: "blade", start, end: start + 0.1, ...more });

const wall = {
  name: "wall",
  role: "blocker",
  shape: { type: "box", center: [0.9, 0.1, 0], half_extents: [0.3, 0.1, 0.3] },
};
const starts = [0, 20.003, 41.2071, 59.9];

export const SCENES = {
  late: {
    colliders: [
      blade(0),
      ball("runner", [0, 0, 0], running([0, 2], [0.1, 1])),
      ball("tower", [5000, 0, 0]),
    ],
    swings: [swing(0)],
  },
  wall: {
    colliders: [blade(0), ball("first", [0.6, -0.6, 0]), wall, ball("spared", [0.7, 0.7, 0])],
    swings: [swing(0)],
  },
  parry: {
    colliders: [
      blade(0),
      {
        name: "parry",
        role: "weapon",
        shape: { type: "capsule", a: [0.8, 0, -0.5], b: [0.8, 0, 0.5], radius: 0.02 },
      },
      ball("spared", [0.7, 0.7, 0]),
    ],
    swings: [swing(0), swing(0, { weapon: "parry" })],
  },
  lag: {
    colliders: [blade(0.9), ball("runner", [0, 0, 0], running([0.7, 0.06], [1.2, 3.06]))],
    swings: [swing(0.9, { view_delay: 0.1 })],
  },
  self: {
    colliders: [
      blade(0.9),
      ball("chest", [0, 0.5, 0], { owner: "attacker", ...running([0.7, -2], [1.2, 0]) }),
      ball("runner", [0, 0, 0], running([0.7, 0.06], [1.2, 3.06])),
    ],
    swings: [swing(0.9, { view_delay: 0.1 })],
  },
  kill: {
    colliders: [
      blade(0),
      ball("leg", [0.8, -0.5, 0], { owner: "victim" }),
      ball("head", [0.8, 0.5, 0], { owner: "victim" }),
      ball("club", [2, 0, 0], { owner: "victim", role: "weapon" }),
    ],
    swings: [swing(0, { lethal: true, hit_stop: 0.05 }), swing(0, { weapon: "club" })],
  },
  settled: {
    colliders: [
      blade(0),
      ball("leg", [0.8, -0.5, 0], { owner: "victim" }),
      ball("head", [0.8, 0.5, 0], { owner: "victim", priority: 1 }),
    ],
    swings: [swing(0, { settle: 0.02, hit_stop: 0.05 })],
  },
  minute: {
    colliders: [blade(...starts), ball("post", [1, 0.3, 0])],
    swings: starts.map((start) => swing(start)),
  },
  // At 10 fps a linear path cuts the corner that the ball is in.
  corner: {
    colliders: [
      {
        ...blade(0),
        motion: { type: "clip", file: "fighter.gltf", clip: `Attack ${MARKUP}`, bone: "hand.R" },
      },
      ball(MARKUP, [1, 1.4, -1.5]),
    ],
    swings: [swing(0.3, { end: 0.6 })],
  },
  solids: {
    colliders: [
      {
        ...blade(0),
        shape: {
          type: "compound",
          shapes: [
            blade().shape,
            {
              type: "hull",
              radius: 0.05,
              vertices: [
                [1, 0, 0],
                [1.3, 0, 0],
                [1.3, 0.4, 0],
                [1.1, 0.2, 0.1],
              ],
            },
          ],
        },
      },
      ball("post", [1.2, 0.5, 0]),
    ],
    swings: [swing(0)],
  },
  duel: {
    bodies: [
      {
        name: "red",
        file: "fighter.gltf",
        layers: [
          { clip: "Attack_0" },
          {
            clip: "Dualwield_Attack",
            weight: [
              [0.3, 0],
              [0.5, 1],
            ],
            mask: { chest: 1 },
          },
        ],
      },
      {
        name: MARKUP,
        file: "fighter.gltf",
        layers: [],
        root: { type: "keys", keys: [{ time: 0, position: [0.6, 0, -1.2] }] },
      },
    ],
    colliders: [
      { ...blade(), owner: undefined, motion: { type: "bone", body: "red", bone: "hand.R" } },
      ball("heart", [0, 0, 0], { motion: { type: "bone", body: MARKUP, bone: "chest" } }),
    ],
    swings: [swing(0.3, { end: 0.6, lethal: true })],
  },
};
