// Weapons that are skinned. Every method moves one rigid capsule, so they get a rigid, unseen copy.

import { BufferGeometry, Mesh, type Object3D, SkinnedMesh, Vector3 } from "three";

const movers = new WeakMap<SkinnedMesh, readonly (Object3D | undefined)[]>();

export function meshesIn(root: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  root.traverse((object) => {
    if (object instanceof Mesh && (object as Mesh).geometry.hasAttribute("position"))
      meshes.push(object as Mesh);
  });
  return meshes;
}

export function isSkinned(mesh: Object3D): mesh is SkinnedMesh {
  return mesh instanceof SkinnedMesh && (mesh as SkinnedMesh).geometry.hasAttribute("skinIndex");
}

/** For each vertex, the bone with the most weight on it. */
export function moversOf(mesh: SkinnedMesh): readonly (Object3D | undefined)[] {
  let found = movers.get(mesh);
  if (!found) {
    const [joints, weights] = [
      mesh.geometry.getAttribute("skinIndex"),
      mesh.geometry.getAttribute("skinWeight"),
    ];
    found = Array.from({ length: joints.count }, (_, vertex) => {
      const shares = [0, 1, 2, 3].map((slot) => weights.getComponent(vertex, slot));
      return mesh.skeleton.bones[joints.getComponent(vertex, shares.indexOf(Math.max(...shares)))];
    });
    movers.set(mesh, found);
  }
  return found;
}

/** The skin that a bone and the bones below it move, as a mesh on that bone, if there is any. */
export function copyFlesh(model: Object3D, bone: Object3D): Mesh | undefined {
  const limb = new Set<Object3D | undefined>();
  bone.traverse((object) => limb.add(object));
  const points = meshesIn(model)
    .filter(isSkinned)
    .flatMap((mesh) => trianglesOf(mesh, (vertex) => limb.has(moversOf(mesh)[vertex])));
  return points.length > 0 ? attach(points, bone) : undefined;
}

/** The meshes at and below a node, as one mesh on the bone that moves most of them, if all are skinned. */
export function copySkins(holder: Object3D): Mesh | undefined {
  const meshes = meshesIn(holder);
  if (!meshes.every(isSkinned)) return undefined;
  const votes = new Map<Object3D | undefined, number>();
  for (const bone of meshes.flatMap(moversOf)) votes.set(bone, (votes.get(bone) ?? 0) + 1);
  const carrier = [...votes].sort(([, one], [, other]) => other - one)[0]?.[0];
  const points = meshes.flatMap((mesh) => trianglesOf(mesh, () => true));
  return carrier && attach(points, carrier);
}

/** The corners, in the world, of each triangle that has a wanted vertex. */
function trianglesOf(mesh: Mesh, isWanted: (vertex: number) => boolean): Vector3[] {
  const { index } = mesh.geometry;
  const count = index?.count ?? mesh.geometry.getAttribute("position").count;
  const points: Vector3[] = [];
  for (let first = 0; first + 2 < count; first += 3) {
    const vertices = [first, first + 1, first + 2].map((corner) => index?.getX(corner) ?? corner);
    if (!vertices.some(isWanted)) continue;
    for (const vertex of vertices)
      points.push(mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld));
  }
  return points;
}

function attach(points: Vector3[], bone: Object3D): Mesh {
  const toBone = bone.matrixWorld.clone().invert();
  const copy = new Mesh(new BufferGeometry().setFromPoints(points).applyMatrix4(toBone));
  [copy.name, copy.visible] = [copy.uuid, false];
  bone.add(copy);
  return copy;
}
