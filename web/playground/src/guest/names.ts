// Finds things by their names, and names them for the user.

import type { Object3D } from "three";

import type { Outline } from "./outline.ts";

/** The first thing that matches the earliest pattern that any matches. */
export function named<T extends { name: string }>(
  things: readonly T[],
  patterns: readonly RegExp[],
): T | undefined {
  // Patterns that backtrack would be slow on a name of any length.
  return patterns.flatMap((pattern) =>
    things.filter(({ name }) => pattern.test(name.slice(-100))),
  )[0];
}

/** Names the nodes that have no name, before they are loaded. */
export function nameNodes({ nodes = [], meshes = [] }: Outline): void {
  for (const [index, node] of nodes.entries())
    node.name ||= meshes[node.mesh ?? -1]?.name || `Unnamed part ${String(index)}`;
}

/**
 * A node's name as the file spells it, with its dots and spaces. The meshes that three.js makes for
 * each of a node's materials have none.
 */
export function labelOf({ userData }: Object3D): string {
  return typeof userData.name === "string" ? userData.name : "";
}
