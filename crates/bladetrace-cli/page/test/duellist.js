// The fighter, with a clip that no guess from motion can get right.

import { MARKUP, fighter } from "./fighter.js";

/**
 * In `Attack_Feint` one sword makes a fast cut to the front, which is a feint. Then the other turns
 * backwards about its hand, slowly and steadily, at a foe who stands behind.
 */
export const BLOW = { hand: [0.6, 1.4, 0], start: 0.7, end: 1.5, degrees: 90, thickness: 0.04 };

/** As glTF. It faces +Z, and `Attack_Still` has no motion to go by. */
export function duellist() {
  const model = fighter(0);
  const { buffers, bufferViews, accessors, nodes } = model;
  /** @type {(type: string, values: number[]) => number} */
  const add = (type, values) => {
    const bytes = Buffer.from(Float32Array.from(values).buffer);
    const uri = `data:application/octet-stream;base64,${bytes.toString("base64")}`;
    const buffer = buffers.push({ byteLength: bytes.length, uri }) - 1;
    const bufferView = bufferViews.push({ buffer, byteLength: bytes.length }) - 1;
    const count = values.length / (type === "VEC4" ? 4 : 1);
    return accessors.push({ bufferView, componentType: 5126, count, type }) - 1;
  };
  /** Each turn is a node, its start and end, and its degrees about Y. @type {(name: string, ...turns: number[][]) => object} */
  const clip = (name, ...turns) => ({
    name,
    channels: turns.map(([node], sampler) => ({ sampler, target: { node, path: "rotation" } })),
    samplers: turns.map(([, start, end, degrees]) => {
      const halves = [0, 0, degrees, degrees].map((angle) => (angle * Math.PI) / 360);
      const turned = halves.flatMap((half) => [0, Math.sin(half), 0, Math.cos(half)]);
      return { input: add("SCALAR", [0, start, end, 2]), output: add("VEC4", turned) };
    }),
  });
  ["hand.L", "hand.R", "Dagger", "Sword"].forEach((name, i) => (nodes[2 + i].name = name));
  model.animations = [
    clip("Attack_Feint", [3, 0.2, 0.4, 140], [2, BLOW.start, BLOW.end, BLOW.degrees]),
    clip("Attack_Still", [3, 0.2, 0.4, 0]),
    clip(`Idle ${MARKUP}`, [1, 0.2, 1.8, 10]),
  ];
  return model;
}
