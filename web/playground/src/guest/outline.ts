// Refuses, from its JSON alone, a file that three.js would take too long over or could not finish.

import { Refusal } from "../refusal.ts";

const MOST_NODES = 5000;
const MOST_DEPTH = 200;
const MOST_VERTICES = 1_000_000;
/** In all accessors together. Compression lets a small file hold any amount. */
const MOST_ELEMENTS = 20_000_000;

/** The parts of a glTF document that are looked at before it is loaded. */
export interface Outline {
  scenes?: unknown[];
  nodes?: { name?: string; children?: number[]; mesh?: number }[];
  meshes?: { name?: string; primitives: { attributes: { POSITION?: number } }[] }[];
  accessors?: { count: number }[];
  buffers?: { uri?: string }[];
  images?: { uri?: string }[];
  extensionsRequired?: string[];
}

export function isElsewhere({ uri }: { uri?: string }): boolean {
  return uri !== undefined && !uri.startsWith("data:");
}

export function checkOutline(outline: Outline): void {
  const { scenes = [], buffers = [], extensionsRequired = [] } = outline;
  if (extensionsRequired.includes("KHR_texture_basisu"))
    throw new Refusal("Its textures are KTX2. Export them as PNG or JPEG.");
  if (scenes.length === 0)
    throw new Refusal("It has no scene. Export the character with its animations.");
  const outside = buffers.find(isElsewhere)?.uri;
  if (outside !== undefined)
    throw new Refusal(
      `It keeps its data in another file, ${outside}. Export everything in one file.`,
    );
  checkSize(outline);
  checkTree(outline);
}

function checkSize({ nodes = [], meshes = [], accessors = [] }: Outline): void {
  limit(nodes.length, MOST_NODES, "objects and bones");
  limit(
    sum(accessors.map(({ count }) => count)),
    MOST_ELEMENTS,
    "keyframes and points of mesh data",
  );
  const drawn = nodes.map(({ mesh = -1 }) => meshes[mesh]?.primitives ?? []);
  limit(sum(drawn.map(({ length }) => length)), MOST_NODES, "mesh parts");
  const vertices = drawn
    .flat()
    .map(({ attributes }) => accessors[attributes.POSITION ?? -1]?.count ?? 0);
  limit(sum(vertices), MOST_VERTICES, "vertices");
}

/** The loader would wait for ever for a node that is its own ancestor. */
function checkTree({ nodes = [] }: Outline): void {
  const parents = new Map<number, number>();
  for (const [node, { children = [] }] of nodes.entries()) {
    for (const child of children) {
      if (parents.has(child)) {
        const name = nodes[child]?.name;
        const subject = name ? `Its object “${name}”` : "One of its objects";
        throw new Refusal(`${subject} has two parents. Export it again.`);
      }
      parents.set(child, node);
    }
  }
  for (const node of parents.keys()) {
    const line = new Set([node]);
    for (let above = parents.get(node); above !== undefined; above = parents.get(above)) {
      if (line.has(above))
        throw new Refusal("One of its objects is parented to its own child. Export it again.");
      limit(line.add(above).size, MOST_DEPTH, "levels in its hierarchy");
    }
  }
}

function limit(amount: number, most: number, things: string): void {
  if (amount > most)
    throw new Refusal(
      `It has over ${most.toLocaleString("en")} ${things}, which is more than this page can play.`,
    );
}

function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}
