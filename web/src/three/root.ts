// A character's place in the scene, as a body's root. A root has no shear. So below an unevenly scaled
// parent it takes that parent's axes, and the character's own turn is a layer on its top bone.

import { Matrix4, type Object3D, type Quaternion, type Vector3 } from "three";
import { Follower } from "../follower.js";
import type { BodyId } from "../types.js";
import type { World } from "../world.js";
import { type Place, decomposed, localPlace, matrixOf } from "./nodes.js";

const SLOT = Follower.FIRST_SLOT - 1;

export class Root {
  /** Whether there is more shear than a root and a turn can hold. */
  isSheared = false;
  #place!: Place;
  #turn: Quaternion | undefined;
  /** The parent whose axes the root has. */
  #frame: Object3D | undefined;

  constructor(
    private readonly world: World,
    private readonly body: BodyId,
    private readonly character: Object3D,
    private readonly topBone: string,
  ) {
    this.teleport();
  }

  teleport(): void {
    this.#read();
    this.#jump(this.#place, this.#turn);
  }

  /** Has the root get to where the character stands in some seconds, and gives that place. */
  aim(seconds: number): Place {
    const [place, turn, frame] = [this.#place, this.#turn, this.#frame];
    this.#read();
    if (frame !== this.#frame) {
      // The sweep needs its start in the same terms as its end.
      const whole = turn ? place.quaternion.clone().multiply(turn) : place.quaternion;
      const quaternion = this.#frame ? this.#place.quaternion : whole;
      this.#jump(
        { ...place, quaternion },
        this.#frame && quaternion.clone().invert().multiply(whole),
      );
    }
    const { position, quaternion: rotation, scale } = this.#place;
    this.world.setRoot(this.body, { position, rotation, scale });
    if (this.#turn) this.world.setLayerTurn(this.body, SLOT, this.#turn, seconds);
    return this.#place;
  }

  #jump({ position, quaternion: rotation, scale }: Place, turn: Quaternion | undefined): void {
    this.world.teleportBody(this.body, { position, rotation, scale });
    this.world.play(this.body, SLOT, turn ? { turn: { bone: this.topBone, rotation: turn } } : {});
  }

  #read(): void {
    const { character } = this;
    character.updateWorldMatrix(true, false);
    let frame = character.parent;
    while (frame && frame !== this.#frame && isEven(localPlace(frame).scale)) frame = frame.parent;
    const whole = character.matrixWorld;
    [this.#place, this.#turn, this.#frame, this.isSheared] = [
      worldPlace(character),
      undefined,
      undefined,
      false,
    ];
    if (!frame || whole.determinant() === 0) return;

    const place = { ...worldPlace(frame), position: this.#place.position };
    const inner = decomposed(matrixOf(place).invert().multiply(whole));
    place.scale.multiplyScalar(Math.abs(inner.scale.x));
    const held = matrixOf(place).multiply(
      new Matrix4().makeRotationFromQuaternion(inner.quaternion),
    );
    const slack = 1e-5 * place.scale.length();
    this.isSheared = held.elements.some((own, i) => Math.abs(own - whole.elements[i]) > slack);
    [this.#place, this.#turn, this.#frame] = [place, inner.quaternion.normalize(), frame];
  }
}

function isEven({ x, y, z }: Vector3): boolean {
  return [y, z].every((own) => Math.abs(Math.abs(own) - Math.abs(x)) <= 1e-6 * Math.abs(x));
}

/** A flattened matrix has lost its rotation, so that comes from the objects. */
function worldPlace(object: Object3D): Place {
  const place = decomposed(object.matrixWorld);
  if (object.matrixWorld.determinant() === 0) {
    for (let own: Object3D | null = object; own; own = own.parent) {
      place.quaternion.premultiply(own.quaternion);
    }
  }
  return place;
}
