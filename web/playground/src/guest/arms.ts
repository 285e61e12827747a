// What a file's character could strike with, and a first guess among those.

import { Bone, Mesh, type Object3D, PropertyBinding, Vector3 } from "three";

import { makeSword } from "../character/knight.ts";
import { UP } from "../game/steering.ts";
import { labelOf, named } from "./names.ts";
import type { Guest } from "./read.ts";
import { copyFlesh, copySkins, isSkinned, meshesIn, moversOf } from "./skin.ts";

/** Earlier patterns win. */
const HANDS = [
  /right.?hand|(hand|palm|wrist)[^a-z]*r(ight)?$/i,
  /right.?arm|arm.*r(ight)?([^a-z]|$)/i,
  /hand|head/i,
];
const WEAPON = /sword|blade|axe|spear|mace|hammer|dagger|knife|staff|club|weapon/i;
const SHIELD = /shield/i;
const SPARE = new RegExp(`${WEAPON.source}|mug`, "i");
const PLACEHOLDER_LENGTH = 1.1;

/**
 * A node, which strikes with the meshes at and below it, with the skin that it moves, or with a
 * placeholder sword.
 */
export interface Arm {
  readonly object: Object3D;
  readonly kind: "mesh" | "flesh" | "placeholder";
}

/** Every node can hold the placeholder, and every node that moves a vertex can strike by itself. */
export function armsOf({ scene }: Guest): Arm[] {
  const nodes: Object3D[] = [];
  for (const child of scene.children) child.traverse((object) => nodes.push(object));
  const meshes = meshesIn(scene);
  const fleshy = withAncestors(meshes.filter(isSkinned).flatMap(moversOf));
  const solid = withAncestors(meshes);
  const arms = (kind: Arm["kind"], isSuch: (object: Object3D) => boolean): Arm[] =>
    nodes.filter((object) => labelOf(object) && isSuch(object)).map((object) => ({ object, kind }));
  return [
    ...arms("mesh", (object) => solid.has(object) && !fleshy.has(object)),
    ...arms("flesh", (object) => fleshy.has(object)),
    ...arms("placeholder", () => true),
  ];
}

export function likelyArm(arms: readonly Arm[], { clips }: Guest): Arm | undefined {
  const own = arms.find(
    ({ object, kind }) =>
      kind === "mesh" &&
      WEAPON.test(object.name) &&
      !/off.?hand|left/i.test(object.name) &&
      isProp(object),
  );
  const tracks = clips.flatMap((clip) => clip.tracks);
  const keyed = new Set(tracks.map((track) => PropertyBinding.parseTrackName(track.name).nodeName));
  const joints = arms.filter(
    ({ object, kind }) =>
      kind === "placeholder" && (object instanceof Bone || keyed.has(object.name)),
  );
  const hand = named(
    joints.map(({ object }) => object),
    HANDS,
  );
  return own ?? joints.find(({ object }) => object === hand) ?? joints.at(-1) ?? arms.at(-1);
}

/** Arms a copy of the guest's model, and gives the object whose meshes the blade is fitted to. */
export function equip(model: Object3D, { object, kind }: Arm): Object3D {
  model.updateMatrixWorld(true);
  const holder = model.getObjectByName(object.name) ?? model;
  hideSpareGear(model, kind === "mesh" ? holder : undefined);
  if (kind === "placeholder") return lendSword(holder);
  return (kind === "flesh" ? copyFlesh(model, holder) : copySkins(holder)) ?? holder;
}

/** Files often carry all of a character's gear at once. A character's only shield is no spare. */
function hideSpareGear(model: Object3D, weapon: Object3D | undefined): void {
  const gear: Object3D[] = [];
  const collect = (object: Object3D): void => {
    if ((SPARE.test(object.name) || SHIELD.test(object.name)) && isProp(object)) gear.push(object);
    else object.children.forEach(collect);
  };
  collect(model);
  const shields = gear.filter(({ name }) => SHIELD.test(name));
  for (const object of gear) {
    const isChosen = weapon?.getObjectById(object.id) ?? object.getObjectById(weapon?.id ?? -1);
    if (!isChosen && !(shields.length === 1 && shields[0] === object)) object.visible = false;
  }
}

/** The sword points forwards and outwards at rest, which is about where a thumb does. */
function lendSword(joint: Object3D): Object3D {
  const place = joint.getWorldPosition(new Vector3());
  const pointing = new Vector3(0.6 * Math.sign(place.x), 0, 1).normalize();
  const sword = makeSword(PLACEHOLDER_LENGTH);
  sword.position.copy(place);
  sword.quaternion.setFromUnitVectors(UP, pointing);
  joint.attach(sword);
  return sword;
}

/** Whether it is a mesh that moves in one piece, or holds only such. A body named Swordsman is not. */
function isProp(object: Object3D): boolean {
  if (object instanceof Bone) return false;
  if (isSkinned(object)) return new Set(moversOf(object)).size === 1;
  return object instanceof Mesh || (object.children.length > 0 && object.children.every(isProp));
}

function withAncestors(objects: readonly (Object3D | undefined)[]): Set<Object3D> {
  const all = new Set<Object3D>();
  for (const object of objects) {
    for (let above = object ?? null; above && !all.has(above); above = above.parent) all.add(above);
  }
  return all;
}
