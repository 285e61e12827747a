import {
  type AnimationMixer,
  Matrix4,
  type Object3D,
  PropertyBinding,
  Quaternion,
  Vector3,
} from "three";
import { BladetraceError } from "../wasm.js";
import { type Binding, activeBindings, originalOffset } from "./internals.js";

export interface Place {
  position: Vector3;
  quaternion: Quaternion;
  scale: Vector3;
}

/** An object of a character, as it is while nothing plays. */
export interface Node extends Place {
  object: Object3D;
  parent: Node | undefined;
  /** To the character's space. */
  matrix: Matrix4;
}

/** What a mixer can do to an object's place, in the order of a transform's factors. */
export const PROPERTIES = ["position", "quaternion", "scale"] as const;
export type Property = (typeof PROPERTIES)[number];

/** Which of those a binding sets, if it sets the whole of one. */
export function propertyOf({ binding: { parsedPath } }: Binding): Property | undefined {
  const name = parsedPath.propertyName as Property;
  return PROPERTIES.includes(name) && parsedPath.propertyIndex === undefined ? name : undefined;
}

export function matrixOf({ position, quaternion, scale }: Place): Matrix4 {
  return new Matrix4().compose(position, quaternion, scale);
}

/** three's own gives a flattened matrix a scale of 1, or NaN. */
export function decomposed(matrix: Matrix4): Place {
  const [position, quaternion, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  if (matrix.determinant() !== 0) matrix.decompose(position, quaternion, scale);
  else scale.setFromMatrixScale(matrix);
  return { position: position.setFromMatrixPosition(matrix), quaternion, scale };
}

export function localPlace(object: Object3D): Place {
  return object.matrixAutoUpdate ? object : decomposed(object.matrix);
}

/** A character's objects, each after its parent. The character itself is at the origin. */
export class Nodes {
  readonly #nodes = new Map<Object3D, Node>();

  constructor(
    readonly character: Object3D,
    mixer: AnimationMixer,
  ) {
    character.traverse((object) => {
      const parent = object.parent ? this.#nodes.get(object.parent) : undefined;
      const place = parent ? localPlace(object) : decomposed(new Matrix4());
      const [position, scale] = [place.position.clone(), place.scale.clone()];
      const [quaternion, matrix] = [place.quaternion.clone(), new Matrix4()];
      this.#nodes.set(object, { object, parent, position, quaternion, scale, matrix });
    });
    for (const own of activeBindings(mixer)) {
      const [object, name] = [own.binding.targetObject, propertyOf(own)];
      const node = object && this.#nodes.get(object);
      if (node?.parent && name) node[name].fromArray(Array.from(own.buffer), originalOffset(own));
    }
    for (const { parent, position, quaternion, scale, matrix } of this.all) {
      if (parent) matrix.compose(position, quaternion, scale).premultiply(parent.matrix);
    }
  }

  get all(): Node[] {
    return [...this.#nodes.values()];
  }

  get(object: Object3D): Node | undefined {
    return this.#nodes.get(object);
  }

  /** A name may be as in the file, since three's loaders strip dots and spaces. */
  find(wanted: Object3D | string): Node {
    if (typeof wanted !== "string") {
      const node = this.get(wanted);
      if (node) return node;
      throw new BladetraceError(
        `the object ${JSON.stringify(wanted?.name)} is not in the character`,
      );
    }
    const { all } = this;
    const node =
      all.find(({ object }) => object.name === wanted) ??
      all.find(({ object }) => object.name === PropertyBinding.sanitizeNodeName(wanted));
    if (node) return node;
    throw new BladetraceError(`no object of the character is named ${JSON.stringify(wanted)}`);
  }
}
