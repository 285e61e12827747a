// A character's meshes, as the fitter takes them.

import { Box3, type BufferGeometry, Matrix4, type Mesh, type SkinnedMesh, Vector3 } from "three";
import { packed } from "../fitter.js";
import type { Shape } from "../types.js";
import { BladetraceError, Module } from "../wasm.js";
import type { Node, Nodes } from "./nodes.js";

/** In the character's space at rest, with the node that moves each vertex most. */
interface Surface {
  points: Vector3[];
  indices: number[];
  movers: Node[];
}

export interface Fitted {
  node: Node;
  shape: Shape;
}

/** It is a module of its own, so that a server does not load it. */
const fitter = new Module(packed, 'call `await init()` after importing "bladetrace/three"');

/** Clones of a character share their geometry, and so are fitted once. */
const gearFits = new WeakMap<BufferGeometry, { key: string; shape: Shape | null }>();
const fits = new WeakMap<BufferGeometry, { key: string; shapes: [number, Shape][] }>();

/** Capsules for the visible meshes that make the body. */
export function fitHurtboxes(nodes: Nodes, gear: readonly Node[]): Fitted[] {
  const isFlesh = (node: Node): boolean =>
    !node.parent || (node.object.visible && !gear.includes(node) && isFlesh(node.parent));
  const { all } = nodes;
  const visible = all.filter((node) => isMesh(node) && isFlesh(node));
  if (visible.length === 0) {
    throw new BladetraceError("the character has no visible mesh to fit; give it `hurtboxes`");
  }
  const numbers = new Map(all.map((node, number) => [node, number]));
  const bones = all.map((node) => [node.parent && numbers.get(node.parent), node.matrix.elements]);
  const geometries = visible.map((node) => (node.object as Mesh).geometry);
  const key = JSON.stringify([
    bones,
    visible.map((own) => numbers.get(own)),
    geometries.map((own) => own.id),
  ]);
  let fit = fits.get(geometries[0]);
  if (fit?.key !== key) {
    const surface = fleshOf(nodes, visible);
    const movers = surface.movers.map((node) => numbers.get(node));
    const shapes = fitter.call(0, "hurtboxes", [bones, flat(surface), movers]) as [number, Shape][];
    if (shapes.length === 0) {
      throw new BladetraceError("the character's meshes have no area; give it `hurtboxes`");
    }
    fits.set(geometries[0], (fit = { key, shapes }));
  }
  return fit.shapes.map(([number, shape]) => ({ node: all[number], shape }));
}

/** Beside a skin, rigid meshes are gear. But a robot or a puppet may have skin only on its hands. */
function fleshOf(nodes: Nodes, meshes: readonly Node[]): Surface {
  const [skin, whole] = [meshes.filter(isSkinned), meshes].map((own) => surfaceOf(nodes, own));
  const height = ({ points }: Surface): number =>
    new Box3().setFromPoints(points).getSize(new Vector3()).y;
  return 2 * height(skin) > height(whole) ? skin : whole;
}

const FITS = { weapon: "weapon", blocker: "shield", capsule: "blade" };

/** The shapes that `bladetrace bake` gives, or one capsule for the part that strikes. The origin counts as the grip. */
export function fitGear(nodes: Nodes, held: Node, kind: keyof typeof FITS): Fitted {
  if (!Object.hasOwn(FITS, kind)) throw new BladetraceError('a `shape` is an object, or "capsule"');
  const { node, surface, geometry } = heldSurface(nodes, held);
  // Rounded as a mesh's own numbers are, so that where it is held makes no difference.
  const [points, indices] = flat(surface);
  const mesh = [points.map((own) => (Math.abs(own) < 1e-12 ? 0 : Math.fround(own))), indices];
  const key = JSON.stringify([kind, mesh]);
  let fit = gearFits.get(geometry);
  if (fit?.key !== key) {
    // A mesh with no faces has only a blade.
    const shape = fitter.call(0, FITS[kind], [mesh]) ?? fitter.call(0, FITS.capsule, [mesh]);
    gearFits.set(geometry, (fit = { key, shape: shape as Shape | null }));
  }
  if (!fit.shape) throw shapeless(held);
  return { node, shape: fit.shape };
}

/** The meshes at and below a node, in the space of what carries them: for a skin, its bone. */
function heldSurface(
  nodes: Nodes,
  held: Node,
): { node: Node; surface: Surface; geometry: BufferGeometry } {
  const isHeld = (node: Node | undefined): boolean =>
    node === held || (!!node && isHeld(node.parent));
  const meshes = nodes.all.filter((node) => isMesh(node) && isHeld(node));
  const surface = surfaceOf(nodes, meshes);
  if (surface.points.length === 0) throw shapeless(held);
  const node = meshes.every(isSkinned) ? surface.movers[0] : held;
  const inverse = node.matrix.clone().invert();
  for (const point of surface.points) point.applyMatrix4(inverse);
  return { node, surface, geometry: (meshes[0].object as Mesh).geometry };
}

function shapeless({ object }: Node): Error {
  return new BladetraceError(
    `${JSON.stringify(object.name)} has no mesh to fit; give it a \`shape\``,
  );
}

function isMesh({ object }: Node): boolean {
  return (object as Mesh).isMesh && (object as Mesh).geometry.hasAttribute("position");
}

function isSkinned({ object }: Node): boolean {
  return (
    (object as SkinnedMesh).isSkinnedMesh && (object as Mesh).geometry.hasAttribute("skinIndex")
  );
}

function flat({ points, indices }: Surface): [number[], number[]] {
  return [points.flatMap((point) => point.toArray()), indices];
}

function surfaceOf(nodes: Nodes, meshes: readonly Node[]): Surface {
  const surface: Surface = { points: [], indices: [], movers: [] };
  for (const node of meshes) {
    const { index, attributes } = (node.object as Mesh).geometry;
    const [first, { count }] = [surface.points.length, attributes.position];
    const place = isSkinned(node) ? skinning(nodes, node.object as SkinnedMesh) : undefined;
    for (let vertex = 0; vertex < count; vertex++) {
      const point = new Vector3().fromBufferAttribute(attributes.position, vertex);
      surface.movers.push(place?.(vertex, point) ?? node);
      surface.points.push(place ? point : point.applyMatrix4(node.matrix));
    }
    const corners = index?.count ?? count;
    for (let corner = 0; corner < corners - (corners % 3); corner++) {
      surface.indices.push(first + (index?.getX(corner) ?? corner));
    }
  }
  return surface;
}

/** What moves a vertex to the rest pose, and gives its main bone. three's own uses the present pose. */
function skinning(
  nodes: Nodes,
  mesh: SkinnedMesh,
): (vertex: number, point: Vector3) => Node | undefined {
  const { skeleton, bindMatrix, geometry } = mesh;
  const bones = skeleton.bones.map((bone, joint) => {
    const node = nodes.get(bone);
    if (!node) {
      const cause = `the mesh ${JSON.stringify(mesh.name)} is bound to bones outside the character`;
      throw new BladetraceError(`${cause}; copy characters with SkeletonUtils.clone`);
    }
    const matrix = new Matrix4().multiplyMatrices(node.matrix, skeleton.boneInverses[joint]);
    return { node, matrix: matrix.multiply(bindMatrix) };
  });
  const [bound, moved] = [new Vector3(), new Vector3()];
  return (vertex, point) => {
    let main: Node | undefined;
    bound.copy(point);
    point.set(0, 0, 0);
    for (let i = 0, most = 0; i < 4; i++) {
      const bone = bones.at(geometry.attributes.skinIndex.getComponent(vertex, i));
      const weight = geometry.attributes.skinWeight.getComponent(vertex, i);
      if (!bone) continue;
      point.addScaledVector(moved.copy(bound).applyMatrix4(bone.matrix), weight);
      if (weight > most) [main, most] = [bone.node, weight];
    }
    return main;
  };
}
