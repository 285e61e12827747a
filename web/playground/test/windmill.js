/** A GLB of a post with an arm that swings a sword. `edit` may change its document. */
export function windmill(edit = () => {}) {
  const yaw = (degrees) => [
    0,
    Math.sin((degrees * Math.PI) / 360),
    0,
    Math.cos((degrees * Math.PI) / 360),
  ];
  const arrays = [
    ["VEC3", [-0.1, 0, 0, 0.1, 0, 0, 0, 1.9, 0]],
    ["VEC3", [-0.04, 0, 0.2, 0.04, 0, 0.2, 0, 0.02, 1.8]],
    ["SCALAR", [0, 0.1, 0.2, 0.3, 0.5]],
    ["VEC4", [-120, -120, 0, 120, 120].flatMap(yaw)],
    // For `skinSword` and `keyAway`.
    ["VEC4", Array(3).fill([1, 0, 0, 0]).flat()],
    ["VEC4", Array(12).fill(0)],
    ["VEC3", Array(5).fill([-8, 3, 6]).flat()],
  ];
  const data = Buffer.from(Float32Array.from(arrays.flatMap(([, values]) => values)).buffer);
  let end = 0;
  const document = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [
      { name: "post", mesh: 0, children: [1] },
      { translation: [0, 1.2, 0], children: [2] },
      { name: "sword", mesh: 1 },
    ],
    meshes: [0, 1].map((POSITION) => ({ primitives: [{ attributes: { POSITION } }] })),
    animations: [
      {
        name: "Slash",
        samplers: [{ input: 2, output: 3 }],
        channels: [{ sampler: 0, target: { node: 1, path: "rotation" } }],
      },
    ],
    accessors: arrays.map(([type, values]) => ({
      type,
      bufferView: 0,
      componentType: 5126,
      byteOffset: 4 * ((end += values.length) - values.length),
      count: values.length / { SCALAR: 1, VEC3: 3, VEC4: 4 }[type],
    })),
    bufferViews: [{ buffer: 0, byteLength: data.length }],
    buffers: [{ byteLength: data.length }],
  };
  edit(document, data);

  const text = JSON.stringify(document);
  const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const word = (number) => Buffer.from(Uint32Array.of(number).buffer);
  const chunks = [
    word(json.length),
    Buffer.from("JSON"),
    json,
    word(data.length),
    Buffer.from("BIN\0"),
    data,
  ];
  return Buffer.concat([
    Buffer.from("glTF"),
    word(2),
    word(28 + json.length + data.length),
    ...chunks,
  ]);
}

/** An edit that skins the sword to the arm, and names that "arm". */
export function skinSword(document) {
  const [, arm, sword] = document.nodes;
  [arm.name, arm.children, sword.skin] = ["arm", undefined, 0];
  document.scenes[0].nodes.push(2);
  document.skins = [{ joints: [1] }];
  document.accessors[5].componentType = 5121;
  Object.assign(document.meshes[1].primitives[0].attributes, { WEIGHTS_0: 4, JOINTS_0: 5 });
}

/** An edit with which the clip plays 10 m from the rest pose. */
export function keyAway({ animations: [{ samplers, channels }] }) {
  samplers.push({ input: 2, output: 6 });
  channels.push({ sampler: 1, target: { node: 0, path: "translation" } });
}
