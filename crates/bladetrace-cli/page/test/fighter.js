// A character made of boxes, with a skinned body and a sword in each hand.

/** A name that would run as script if it were taken for markup. In a clip's, `1H` swings one sword. */
export const MARKUP = `</script><img src=x onerror="window.injected=1"><!--{data}&amp;' 1H`;

const FLOAT = 5126;
const SHORT = 5123;
const FACES = [
  0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7,
  1, 7, 3,
];

/** @type {(low: number[], high: number[]) => number[]} */
const corners = (low, high) =>
  [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) =>
    [0, 1, 2].map((axis) => ((corner >> axis) & 1 ? high : low)[axis]),
  );

/** As glTF. It has so many gentle cuts, beside one wild one and one with both swords. @param {number} cuts */
export function fighter(cuts) {
  const [buffers, bufferViews, accessors] = [[], [], []];
  /** @param {string} type @param {Float32Array | Uint16Array} values */
  const add = (type, values) => {
    const [bytes, index] = [Buffer.from(values.buffer), accessors.length];
    const count = values.length / { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 }[type];
    buffers.push({
      byteLength: bytes.length,
      uri: `data:application/octet-stream;base64,${bytes.toString("base64")}`,
    });
    bufferViews.push({ buffer: index, byteLength: bytes.length });
    accessors.push({
      bufferView: index,
      componentType: values instanceof Float32Array ? FLOAT : SHORT,
      count,
      type,
    });
    return index;
  };
  const indices = add("SCALAR", Uint16Array.from(FACES));
  /** @type {(low: number[], high: number[], more?: object) => object} */
  const box = (low, high, more) => ({
    primitives: [
      {
        indices,
        attributes: { POSITION: add("VEC3", Float32Array.from(corners(low, high))), ...more },
      },
    ],
  });
  const skin = {
    JOINTS_0: add(
      "VEC4",
      Uint16Array.from({ length: 32 }, (_, i) => Number(i % 4 === 1)),
    ),
    WEIGHTS_0: add(
      "VEC4",
      Float32Array.from({ length: 32 }, (_, i) => (i % 4 < 2 ? 0.5 : 0)),
    ),
  };
  const meshes = [
    box([-0.2, 0, -0.15], [0.2, 1.7, 0.15], skin),
    box([0, -0.04, -0.02], [1, 0.04, 0.02]),
    box([-1, -0.04, -0.02], [0, 0.04, 0.02]),
  ];
  const binds = [0, -1.4].flatMap((y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1]);
  const skins = [
    { joints: [0, 1], inverseBindMatrices: add("MAT4", Float32Array.from(binds)) },
    { joints: [0, 1, 2, 3] },
  ];
  const input = add("SCALAR", Float32Array.of(0, 0.3, 0.4, 0.5, 0.6, 1));
  /** The chest turns between 0.3 and 0.6 s of one second. @type {(name: string, degrees: number) => object} */
  const cut = (name, degrees) => {
    const halves = [0, 0, 1, 2, 3, 3].map((third) => (third * degrees * Math.PI) / 1080);
    const output = add(
      "VEC4",
      Float32Array.from(halves.flatMap((half) => [0, Math.sin(half), 0, Math.cos(half)])),
    );
    return {
      name,
      samplers: [{ input, output }],
      channels: [{ sampler: 0, target: { node: 1, path: "rotation" } }],
    };
  };
  const gentle = Array.from({ length: cuts }, (_, index) => cut(`Attack_${index}`, 60 + index));
  const animations = [...gentle, cut("Dualwield_Attack", 120), cut(`Attack ${MARKUP}`, 340)];
  const nodes = [
    { name: "hips", children: [1] },
    { name: "chest", translation: [0, 1.4, 0], children: [2, 3] },
    { name: "hand.R", translation: [0.6, 0, 0], children: [4] },
    { name: "hand.L", translation: [-0.6, 0, 0], children: [5] },
    { name: "Sword", mesh: 1 },
    { name: "Sword_Offhand", mesh: 2 },
    { name: "Body", mesh: 0, skin: 0 },
  ];
  return {
    asset: { version: "2.0" },
    nodes,
    skins,
    meshes,
    animations,
    buffers,
    bufferViews,
    accessors,
  };
}

/** `Attack_0` has a marker left over, and in `Attack_1` nothing moves. */
export function doubtful() {
  const gltf = fighter(2);
  const [marked, still] = gltf.animations;
  marked.extras = { [`hit_start:${MARKUP}`]: 0.4 };
  const rest = Buffer.from(Float32Array.from({ length: 24 }, (_, i) => Number(i % 4 === 3)).buffer);
  gltf.buffers[still.samplers[0].output].uri =
    `data:application/octet-stream;base64,${rest.toString("base64")}`;
  return gltf;
}
