// What IK and the game do to bones after the mixer. The core sweeps it as a correction of the layers.

import { type AnimationMixer, Matrix4, Quaternion, type Vector3 } from "three";
import type { BodyId } from "../types.js";
import type { World } from "../world.js";
import { activeBindings, mixedOffset, originalOffset } from "./internals.js";
import { PROPERTIES, type Place, localPlace, matrixOf, propertyOf } from "./nodes.js";
import type { Rig } from "./rig.js";

type Value = Vector3 | Quaternion;

export class FinalPose {
  /** Whether the body has final poses. */
  isGiven = false;
  #isNew = true;
  #wasAdjusted = false;
  readonly #matrices: Float32Array;

  constructor(
    private readonly world: World,
    private readonly body: BodyId,
    private readonly rig: Rig,
    private readonly mixer: AnimationMixer,
  ) {
    this.#matrices = new Float32Array(16 * rig.nodes.length);
  }

  /** Whether any of its bones is not as its layers have it. */
  isChanged(): boolean {
    const { rig, mixer } = this;
    const keyed = new Set<Value>();
    for (const own of activeBindings(mixer)) {
      const [object, name] = [own.binding.targetObject, propertyOf(own)];
      const node = object && rig.nodeOf(object);
      if (!node || !name) continue;
      if (!isAt(object[name], own.buffer, mixedOffset(mixer, own))) return true;
      if (!isAt(node[name], own.buffer, originalOffset(own))) return true;
      keyed.add(node[name]);
    }
    return rig.nodes.some((node) => {
      if (!node.parent) return false;
      const now = localPlace(node.object);
      const isMoved = PROPERTIES.some(
        (own) => !keyed.has(node[own]) && !isSame(now[own], node[own]),
      );
      return isMoved || node.object.parent !== node.parent.object;
    });
  }

  /** Gives the bones as they stand for the step's end, for as long as they are adjusted and one step more. */
  give(root: Place, isAdjusted: boolean, jumps: boolean): void {
    const { world, body } = this;
    const { nodes } = this.rig;
    const isWanted = (isAdjusted || this.#wasAdjusted) && matrixOf(root).determinant() !== 0;
    if (this.isGiven && (jumps || !isWanted)) world.clearBonePoses(body);
    if (isWanted && !this.isGiven && !this.#isNew) {
      // First poses only place the bones, so these are the layers' own.
      const {
        position,
        rotation: { x, y, z, w },
        scale,
      } = world.root(body);
      const quaternion = new Quaternion(x, y, z, w);
      const now = { position: position as Vector3, quaternion, scale: scale as Vector3 };
      this.#set(
        now,
        nodes.map((_, bone) => new Matrix4().fromArray(world.boneAt(body, bone))),
      );
    }
    if (isWanted) {
      nodes[0].object.updateWorldMatrix(false, true);
      this.#set(
        root,
        nodes.map(({ object }) => object.matrixWorld),
      );
    }
    [this.isGiven, this.#wasAdjusted, this.#isNew] = [isWanted, isAdjusted, false];
  }

  #set(root: Place, inWorld: readonly Matrix4[]): void {
    const [inverse, own] = [matrixOf(root).invert(), new Matrix4()];
    if (inverse.determinant() === 0) return;
    inWorld.forEach((matrix, i) =>
      own.multiplyMatrices(inverse, matrix).toArray(this.#matrices, 16 * i),
    );
    this.world.setBoneMatrices(this.body, this.#matrices);
  }
}

/**
 * Has a mixer pose its character, and then changes what that overwrote as the game had changed it.
 * It gives what undoes this.
 */
export function keepingChanges(mixer: AnimationMixer, pose: () => void): () => void {
  const changes = activeBindings(mixer).flatMap((own) => {
    const [name, offset] = [propertyOf(own), mixedOffset(mixer, own)];
    const value = name && own.binding.targetObject?.[name];
    if (!value || isAt(value, own.buffer, offset)) return [];
    return {
      value,
      changed: value.clone(),
      mixed: value.clone().fromArray(own.buffer, offset),
    };
  });
  pose();
  // A mixer leaves alone a property whose value it has not changed.
  const overwritten = changes.filter(({ value, changed }) => !isSame(value, changed));
  const posed = overwritten.map(({ value }) => value.toArray());
  for (const { value, changed, mixed } of overwritten) {
    if (!("w" in value)) value.add(changed).sub(mixed);
    else value.multiply((mixed as Quaternion).invert()).multiply(changed as Quaternion);
  }
  return () => overwritten.forEach(({ value }, i) => value.fromArray(posed[i]));
}

function isSame(one: Value, other: Value): boolean {
  return (
    (one as Quaternion).w === (other as Quaternion).w &&
    one.x === other.x &&
    one.y === other.y &&
    one.z === other.z
  );
}

function isAt(value: Value, numbers: ArrayLike<number>, at: number): boolean {
  const isTurned = "w" in value && value.w !== numbers[at + 3];
  return (
    !isTurned &&
    value.x === numbers[at] &&
    value.y === numbers[at + 1] &&
    value.z === numbers[at + 2]
  );
}
