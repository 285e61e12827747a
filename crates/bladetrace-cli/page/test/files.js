// A character and a scene whose names would run as script if they were taken for markup.

import { writeFileSync } from "node:fs";
import { join } from "node:path";

export const MARKUP = `</script><img src=x onerror="window.injected=1"><!--{data}&amp;'`;

/** Writes `arm.gltf`, which turns 270° about Y in 0.3 s, and `scene.json`, which swings it. */
export function writeFiles(folder) {
  const turns = [0, 1, 2, 3].flatMap((i) => [
    0,
    Math.sin((i * Math.PI) / 4),
    0,
    Math.cos((i * Math.PI) / 4),
  ]);
  const bytes = Buffer.from(Float32Array.of(0, 0.1, 0.2, 0.3, ...turns).buffer);
  const arm = {
    asset: { version: "2.0" },
    nodes: [
      { name: "hips", children: [1] },
      { name: "chest", translation: [0, 1.4, 0], children: [2] },
      { name: "hand.R", translation: [0.6, 0, 0] },
    ],
    skins: [{ joints: [0, 1, 2] }],
    buffers: [
      { byteLength: 80, uri: `data:application/octet-stream;base64,${bytes.toString("base64")}` },
    ],
    bufferViews: [{ buffer: 0, byteLength: 80 }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 4, type: "SCALAR", min: [0], max: [0.3] },
      { bufferView: 0, byteOffset: 16, componentType: 5126, count: 4, type: "VEC4" },
    ],
    animations: [
      {
        name: MARKUP,
        samplers: [{ input: 0, output: 1 }],
        channels: [{ sampler: 0, target: { node: 1, path: "rotation" } }],
      },
    ],
  };
  // The ball is on the tip's arc between two frames at 10 fps, where a linear path cuts the corner.
  const scene = {
    version: 1,
    colliders: [
      {
        name: "sword",
        role: "weapon",
        shape: { type: "capsule", a: [0, 0, 0], b: [1, 0, 0], radius: 0.03 },
        motion: { type: "clip", file: "arm.gltf", bone: "hand.R" },
      },
      {
        name: MARKUP,
        role: "hurtbox",
        shape: { type: "sphere", center: [1.16, 1.4, -1.16], radius: 0.1 },
      },
      {
        name: "wall",
        role: "blocker",
        shape: { type: "box", center: [-1.2, 1, 0.8], half_extents: [0.5, 1, 0.1] },
      },
    ],
    swings: [{ weapon: "sword", start: 0, end: 0.3 }],
  };
  writeFileSync(join(folder, "arm.gltf"), JSON.stringify(arm));
  writeFileSync(join(folder, "scene.json"), JSON.stringify(scene));
}
