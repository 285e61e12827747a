// All that the playground needs in order to find hits with Bladetrace.

import type { ColliderId, Shape } from "bladetrace";
import { Arena } from "bladetrace/three";
import { Vector3 } from "three";

import type { Character } from "../character/character.ts";
import type { Actor } from "../game/actor.ts";
import type { Dummy } from "../game/dummy.ts";
import type { Capsule } from "./capsule.ts";

const FIGHTER = 1;

export class Detector {
  readonly arena = new Arena();
  /** As the adapter fitted it, in the weapon's space. Every method uses it. */
  readonly blade: Capsule;
  readonly #dummies = new Map<ColliderId, Dummy>();

  constructor({ weapon, attacks }: Character, actor: Actor, dummies: readonly Dummy[]) {
    const windows = attacks.map(({ clip, window: [start, end] }) => ({ clip, start, end }));
    const body = this.arena.follow(actor.root, actor.mixer, {
      owner: FIGHTER,
      weapons: [{ object: weapon, shape: "capsule", windows }],
      hurtboxes: [],
      path: "linear",
    });
    for (const [index, dummy] of dummies.entries()) {
      const owner = FIGHTER + 1 + index;
      const shapes = dummy.hurtboxes.map((capsule): Shape => ({ type: "capsule", ...capsule }));
      const id = this.arena.add({ role: "hurtbox", shape: { type: "compound", shapes }, owner });
      this.#dummies.set(id, dummy);
    }
    const { shape } = this.arena.collider(this.arena.findCollider(body, weapon));
    if (shape.type !== "capsule") throw new Error(`The weapon ${weapon} is not a capsule.`);
    this.blade = {
      a: new Vector3().copy(shape.a),
      b: new Vector3().copy(shape.b),
      radius: shape.radius,
    };
  }

  /** Plays the actor's mixer for one frame, and gives the dummies that were hit in it. */
  step(dt: number): Dummy[] {
    const hits = this.arena.step(dt).filter((event) => event.type === "hit");
    return hits.flatMap((hit) => this.#dummies.get(hit.target.id) ?? []);
  }
}
