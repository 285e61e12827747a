import type { AnimationMixer, Object3D } from "three";
import type { Baked } from "../assets.js";
import { Follower } from "../follower.js";
import type { BodyId, Collider, ColliderId, Pose, WorldEvent } from "../types.js";
import { BladetraceError } from "../wasm.js";
import { World } from "../world.js";
import { Followed, TIMER_KEY } from "./followed.js";
import { checkMixer } from "./internals.js";
import { type FollowOptions, checkOptions } from "./options.js";

/** A world that sweeps three.js characters along what their mixers play, and updates those mixers. */
export class Arena extends World {
  readonly #followers = new Map<BodyId | null, Followed>();
  #nextOwner = 2 ** 32;

  /**
   * Makes a body of a character, where that stands now. From then on each step updates the mixer, and
   * `mixer.update` throws. `despawn` ends it.
   */
  follow(character: Object3D, mixer: AnimationMixer, options: FollowOptions = {}): BodyId {
    if (!character?.isObject3D) {
      throw new BladetraceError("the character must be an Object3D, such as `gltf.scene`");
    } else if (typeof mixer?.getRoot !== "function") {
      throw new BladetraceError(
        "the character needs an AnimationMixer, even if that plays nothing",
      );
    } else if (!isAnimatedBy(character, mixer)) {
      throw new BladetraceError("the mixer's root is another character, or a group of them");
    } else if ([...this.#followers.values()].some((other) => other.mixer === mixer)) {
      throw new BladetraceError("each character needs a mixer of its own");
    }
    checkMixer(mixer);
    checkOptions(options);
    const owner = options.owner ?? this.#nextOwner++;
    const follower = new Followed(this, character, mixer, { ...options, owner });
    this.#followers.set(follower.body, follower);
    return follower.body;
  }

  /**
   * Sweeps each character to where it stands now, and updates its mixer. In `react`, an action that
   * you start starts at the event's instant, and the event's two parties are posed as they are then.
   */
  override stepTo(time: number, react?: (event: WorldEvent) => void): WorldEvent[] {
    this.checkIdle("stepTo");
    const followers = this.#followers;
    const thrown: unknown[] = [];
    // Once the step has begun, no fault may leave a mixer behind.
    const attempt = (work: () => void): void => {
      try {
        work();
      } catch (error) {
        thrown.push(error);
      }
    };
    const each = (work: (own: Followed) => void): void => {
      for (const own of followers.values()) attempt(() => work(own));
    };
    for (const follower of followers.values()) follower.begin(time);
    if (time > this.time) aim([...followers.values()]);
    const events = super.stepTo(time, (event) => {
      if (event.type === "timeout" && !isShown(event)) {
        followers.get(event.body)?.timerRang();
      } else if (react && isShown(event)) {
        each((own) => own.skip());
        const parties = [
          "weapon" in event && event.weapon,
          "target" in event && event.target,
          event,
        ];
        for (const own of parties) {
          if (own && "body" in own) attempt(() => followers.get(own.body)?.advance());
        }
        attempt(() => react(event));
        each((own) => own.replan());
      } else {
        return;
      }
      each((own) => own.readIfChanged());
    });
    each((own) => own.advance());
    if (thrown.length > 0) throw thrown[0];
    return events.filter(isShown);
  }

  override events(): WorldEvent[] {
    return super.events().filter(isShown);
  }

  /** Refused while it follows any character, whose mixer needs the whole step. */
  override nextEvent(end: number): WorldEvent | null {
    if (this.#followers.size > 0) throw new BladetraceError("in an Arena, give `step` a callback");
    return super.nextEvent(end);
  }

  /** With no pose, a followed character's body goes to where the character stands now. */
  override teleportBody(body: BodyId, pose?: Pose): void {
    const follower = this.#followers.get(body);
    if (follower && !pose) follower.root.teleport();
    else super.teleportBody(body, pose as Pose);
  }

  /** Refused for a followed character, whose weapons are its objects. */
  override equip(
    body: BodyId,
    socket: string,
    item?: Baked | readonly Collider[],
  ): ColliderId | null {
    if (!this.#followers.has(body)) return super.equip(body, socket, item);
    throw new BladetraceError(
      "to change a followed character's weapon, `despawn` and `follow` it anew",
    );
  }

  override despawn(body: BodyId): void {
    super.despawn(body);
    this.#followers.get(body)?.free();
    this.#followers.delete(body);
  }

  /** Refused while it follows any character, since the mixers cannot go back with it. */
  override copyFrom(other: World): void {
    if (this.#followers.size > 0) {
      throw new BladetraceError("an Arena cannot roll back its mixers; play layers in a World");
    }
    super.copyFrom(other);
  }

  override free(): void {
    for (const follower of this.#followers.values()) follower.free();
    this.#followers.clear();
    super.free();
  }
}

/** Whether an event is the game's, and not about the adapter's own timer or layers. */
function isShown(event: WorldEvent): boolean {
  if (event.type === "timeout") return event.key !== TIMER_KEY;
  return event.type !== "clipEnded" || Math.floor(event.slot / Follower.FIRST_SLOT) !== 1;
}

/** A mount is posed for the step's end before its rider's place is read. */
function aim(all: Followed[]): void {
  const above = new Set<unknown>();
  const depths = all.map((own) => {
    let depth = 0;
    own.character.traverseAncestors((object) => (above.add(object), depth++));
    return { own, depth };
  });
  const undoers = [];
  try {
    for (const { own } of depths.sort((a, b) => a.depth - b.depth)) {
      undoers.push(own.aim(above.has(own.character) || above.has(own.mixer.getRoot())));
    }
  } finally {
    for (const undo of undoers) undo?.();
  }
}

/** Whether either of a character and a mixer's root holds the other. */
function isAnimatedBy(character: Object3D, mixer: AnimationMixer): boolean {
  const root = mixer.getRoot();
  const holds = (outer: Object3D, inner: Object3D): boolean => !!outer.getObjectById(inner.id);
  return "isObject3D" in root && (holds(character, root) || holds(root, character));
}
