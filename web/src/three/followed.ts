// Keeps one body and one mixer in step. The body plays what the mixer is about to do, and its clock
// then drives the mixer. A timer rings where that changes course, so the mixer's listeners run at
// that very instant at any frame rate, and it is read again.

import type { AnimationMixer, Object3D } from "three";
import { Follower } from "../follower.js";
import type { BodyId, ColliderId, Layer, Report } from "../types.js";
import type { World } from "../world.js";
import { FinalPose, keepingChanges } from "./final.js";
import { type Action, activeActions, checkAction, stateOf } from "./internals.js";
import { Nodes } from "./nodes.js";
import type { FollowOptions } from "./options.js";
import { Outfit } from "./outfit.js";
import { INSTANT, isAdditive, playbackOf, preview, skipAhead, update } from "./playback.js";
import { Rig } from "./rig.js";
import { Root } from "./root.js";
import { guardUpdates } from "./updates.js";

export const TIMER_KEY = Number.MAX_SAFE_INTEGER;
/** The timer rings this much late, so that the mixer has passed the instant. */
const MARGIN = INSTANT / 2;
/** A body has room for only so many layers. Of more actions than this, those with no weight are left out. */
const MANY_ACTIONS = 16;
const MIXED: Layer["graph"] = [{ type: "filled", id: 0 }];

/** An enabled action, as it was last read. */
interface Seen {
  weight: number;
  isFading: boolean;
  report: Report | undefined;
}

export class Followed {
  readonly body: BodyId;
  readonly root: Root;
  readonly #follower: Follower;
  readonly #outfit: Outfit;
  readonly #rig: Rig;
  readonly #final: FinalPose;
  readonly #colliders: ColliderId[];
  readonly #adjust: (() => void) | undefined;
  readonly #unguard: () => void;
  readonly #ids = new WeakMap<Action, number>();
  #nextId = 0;
  #layers = new WeakMap<Action, Layer>();
  #seen = new Map<Action, Seen>();
  #seenAt = NaN;
  /** The mixer as it was left. There is none while the body does not play what the mixer does. */
  #state: unknown[] | undefined;
  /** When the step ends, and the body's seconds from the mixer's present until then. */
  #end = 0;
  #seconds = 0;
  #jumps = false;
  #isFreed = false;

  constructor(
    private readonly world: World,
    readonly character: Object3D,
    readonly mixer: AnimationMixer,
    options: FollowOptions & { owner: number },
  ) {
    const nodes = new Nodes(character, mixer);
    const { worn, rules } = (this.#outfit = new Outfit(nodes, options));
    const rig = (this.#rig = new Rig([nodes.all[0], ...worn.map(({ node }) => node)]));
    const colliders = worn.map(({ node, collider }) => ({ ...collider, bone: rig.boneOf(node) }));
    const { owner, team, path, presentState } = options;
    const body = world.spawn(
      { skeleton: rig.skeleton, colliders },
      { owner, team, path, presentState },
    );
    try {
      // So that bad rules are refused now, and not at the first attack.
      for (const own of rules) world.play(body, 0, { rules: own });
      this.root = new Root(world, body, character, rig.skeleton.bones[0]);
    } catch (error) {
      world.despawn(body);
      throw error;
    }
    this.body = body;
    this.#colliders = world.collidersOf(body);
    this.#follower = new Follower(world, body);
    this.#final = new FinalPose(world, body, rig, mixer);
    this.#adjust = options.adjust;
    this.#unguard = guardUpdates(mixer);
  }

  /** Has the body play what the mixer will do in a step. */
  begin(end: number): void {
    this.#end = end;
    this.replan();
    if (end > this.world.time || !this.#state) this.#jumps = this.#report(true);
  }

  /**
   * Says where its root and its bones will be at the step's end. Where that takes posing it ahead, it
   * gives what undoes the changes that were made only for that.
   */
  aim(isCarrying: boolean): (() => void) | undefined {
    const { mixer } = this;
    const ahead = (): void => preview(mixer, this.#seconds);
    const isAdjusted = !!this.#adjust || this.root.isSheared || this.#final.isChanged();
    let undo;
    if (this.#adjust) {
      ahead();
      this.#adjust();
    } else if (isAdjusted || isCarrying || this.#final.isGiven) {
      undo = keepingChanges(mixer, ahead);
    }
    this.#final.give(this.root.aim(this.#seconds), isAdjusted, this.#jumps);
    return undo;
  }

  /** Brings the mixer to the body's present. */
  advance(): void {
    this.#catchUp((mixer, seconds) => {
      if (this.#adjust) keepingChanges(mixer, () => update(mixer, seconds));
      else update(mixer, seconds);
    });
  }

  /** As `advance`, for its times alone. Posing the character is most of the cost. */
  skip(): void {
    this.#catchUp(skipAhead);
  }

  /** Takes account of the body's rate and hit-stops. The mixer must be at its present. */
  replan(): void {
    this.#follower.rewind();
    this.#seconds = this.#follower.seconds(this.#end);
  }

  timerRang(): void {
    this.#state = undefined;
  }

  readIfChanged(): void {
    if (!this.#isStale) return;
    try {
      this.advance();
    } finally {
      // A listener may have despawned it.
      if (!this.#isFreed) {
        this.replan();
        this.#report(false);
      }
    }
  }

  free(): void {
    this.#isFreed = true;
    this.#unguard();
    this.#follower.free();
    this.#rig.skeleton.free();
  }

  /** Whether the game has changed the mixer or any action since they were last read. */
  get #isStale(): boolean {
    const [old, now] = [this.#state, stateOf(this.mixer)];
    return old?.length !== now.length || now.some((own, i) => !Object.is(own, old[i]));
  }

  #catchUp(run: (mixer: AnimationMixer, seconds: number) => void): void {
    const [seconds, isStale] = [
      Math.max(0, this.#seconds - this.#follower.rewind()),
      this.#isStale,
    ];
    this.#seconds = this.#follower.seconds(this.#end);
    this.#state = undefined;
    run(this.mixer, seconds);
    if (!isStale) this.#state = stateOf(this.mixer);
  }

  #report(isNewFrame: boolean): boolean {
    try {
      return this.#tryReport(isNewFrame);
    } catch {
      // A layer may have windows for a collider that has been removed since.
      this.#layers = new WeakMap();
      return this.#tryReport(isNewFrame);
    }
  }

  /** It says whether the pose jumps. */
  #tryReport(isNewFrame: boolean): boolean {
    const { mixer } = this;
    const enabled = activeActions(mixer).filter((own) => own.enabled);
    const seen = new Map<Action, Seen>();
    const hasRun = Math.abs(mixer.time - this.#seenAt) > 2 * INSTANT * Math.abs(mixer.timeScale);
    let soonest = Infinity;
    for (const action of enabled) {
      const [id, last] = [this.#idOf(action), this.#seen.get(action)];
      const { time, speed, loop, weights, seconds } = playbackOf(action);
      const { weight, _weightInterpolant: fade } = action;
      const isReset =
        action._loopCount <= 0 && speed !== 0 && Math.abs(action.time / speed) < 2 * INSTANT;
      const restarted = isReset && (!last || hasRun);
      // A weight that the game sets between frames is for the frame's end. Any other counts at once.
      const isSet =
        last && !last.isFading && !fade && !restarted && (isNewFrame || weight === last.weight);
      const isLeftOut =
        enabled.length > MANY_ACTIONS && !(weight > 0 || (isSet && last.weight > 0));
      const report = isLeftOut
        ? undefined
        : {
            id,
            layer: this.#layerOf(action),
            time: time + speed * this.#seconds,
            from: speed === 0 ? undefined : time,
            speed,
            loop,
            weight: isSet ? weights[0][1] : weights,
            restarted,
            leaving: fade?.sampleValues[1] === 0,
          };
      seen.set(action, { weight, isFading: !!fade, report });
      soonest = Math.min(soonest, seconds);
    }
    const reports = [...seen.values()].flatMap(({ report }) => report ?? []);
    // The follower would guess when in the frame a missing clip ended.
    for (const [place, [action, { report }]] of [...this.#seen].entries()) {
      if (!report || seen.get(action)?.report) continue;
      const { id, layer, time, loop } = report;
      reports.splice(place, 0, { id, layer, time, loop, speed: 0, weight: [[0, 0]] });
    }
    // three adds to the whole blend.
    reports.sort((a, b) => Number(!a.layer.graph) - Number(!b.layer.graph));
    const jumps = this.#follower.report(this.#end, reports);
    this.world.setTimer(this.body, TIMER_KEY, soonest < 1e6 ? soonest + MARGIN : null);
    [this.#seen, this.#seenAt, this.#state] = [seen, mixer.time, stateOf(mixer)];
    return jumps;
  }

  #idOf(action: Action): number {
    if (!this.#ids.has(action)) {
      checkAction(action);
      this.#ids.set(action, this.#nextId++);
    }
    return this.#ids.get(action)!;
  }

  #layerOf(action: Action): Layer {
    const source = action.getClip();
    const clip = this.#rig.convert(action, this.#outfit);
    let layer = this.#layers.get(action);
    if (layer?.clip !== clip) {
      const present = this.world.collidersOf(this.body);
      const ids = this.#colliders.map((id) => (present.includes(id) ? id : undefined));
      const blend = isAdditive(action) ? { additiveFromRest: true } : { graph: MIXED };
      layer = { clip, ...blend, ...this.#outfit.windowsOf(source, ids) };
      this.#layers.set(action, layer);
    }
    return layer;
  }
}
