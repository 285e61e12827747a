import { Baked, layerData } from "./assets.js";
import type { Calls } from "./calls.js";
import { readEvents } from "./events.js";
import { quickMethod } from "./quick.js";
import type {
  BodyId,
  BodyOptions,
  Character,
  Collider,
  ColliderId,
  Layer,
  LiveSwing,
  Quat,
  Shape,
  Vec3,
  WorldEvent,
  WorldOptions,
} from "./types.js";
import { BladetraceError, Made, Resource, bytesOf, call, core, withoutNulls } from "./wasm.js";

type AddedCollider = Omit<Collider, "shape"> & { shape: Shape<Vec3, Quat> };

/** All that the module can do to a world, as it takes its arguments. */
export const methods: Record<string, (this: World, ...args: unknown[]) => unknown> = {};
/** Only the package calls these. */
const INNER = /^(get|Follower\.|advance$)/;

function takeOnMethods(): void {
  const [plain, quick] = call(0, "World.methods") as [name: string, args: string[]][][];
  for (const [name, places] of plain) {
    const whole = `World.${name}`;
    methods[name] = function (...args) {
      return call(
        this,
        whole,
        places.map((_, place) => args[place]),
      );
    };
  }
  for (const [place, [name, kinds]] of quick.entries()) {
    const shown = name === "advance" ? "stepTo" : name;
    methods[name] = quickMethod(name.includes(".") ? name : `World.${shown}`, place, kinds);
  }
  for (const [name, value] of Object.entries(methods)) {
    if (INNER.test(name) || name in World.prototype) continue;
    Object.defineProperty(World.prototype, name, { value, writable: true, configurable: true });
  }
}

/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging, @typescript-eslint/no-empty-object-type
   -- test/calls.test.js holds `Calls` to the module's list. */
export interface World extends Calls {}

/** Bodies, colliders and swings, stepped once a frame. Worlds share nothing, so make one a match. */
export class World extends Resource {
  /** Those so far, while `stepTo` is under way. */
  #events: WorldEvent[] | undefined;
  #isRejected = false;
  #isStepping = false;

  constructor(options: WorldOptions = {}) {
    super(options instanceof Made ? options.handle : (call(0, "World.new", [options]) as number));
    if (!methods.getTime) takeOnMethods();
  }

  /** When the last step ended, or the time of the event at which the world stands. */
  get time(): number {
    return methods.getTime.call(this) as number;
  }

  get tolerance(): number {
    return this.#call("getTolerance") as number;
  }

  /**
   * Advances by `dt` seconds, and returns what happened.
   *
   * `react` gets each event while the world stands at its instant. What it changes counts from then,
   * so a kill or a parry has the same result at any frame rate. If it throws, it still gets the other
   * events. The step then throws the first error, and `events()` has what it would have returned.
   */
  step(dt: number, react?: (event: WorldEvent) => void): WorldEvent[] {
    if (!(Number.isFinite(dt) && dt >= 0)) {
      throw new BladetraceError(`World.step: dt is ${String(dt)}, but must be a number from 0`);
    }
    return this.stepTo(this.time + dt, react);
  }

  /** As `step`, to a time. Unlike a sum of steps, this gathers no rounding. */
  stepTo(time: number, react?: (event: WorldEvent) => void): WorldEvent[] {
    if (this.#events) this.checkIdle("stepTo");
    const events: WorldEvent[] = (this.#events = this.#isStepping ? this.events() : []);
    const thrown: unknown[] = [];
    try {
      for (let event = this.#next(time); event; event = this.#next(time)) {
        events.push(event);
        try {
          react?.(event);
        } catch (error) {
          thrown.push(error);
        }
      }
    } finally {
      this.#events = undefined;
    }
    if (thrown.length > 0) throw thrown[0];
    return events;
  }

  /** Advances as far as the next event, for a loop of your own. Pass the same `end` until there is none. */
  nextEvent(end: number): WorldEvent | null {
    if (this.#events) this.checkIdle("nextEvent");
    return this.#next(end);
  }

  /** The events of the last step, or so far of the one under way, less those that were rejected. */
  events(): WorldEvent[] {
    return readEvents(core.callForBytes(this, "World.events"));
  }

  /** Makes the hit, block or clash at which the world stands count for nothing. The swing goes on. */
  reject(): void {
    this.#call("reject");
    if (!this.#isRejected) this.#events?.pop();
    this.#isRejected = true;
  }

  /** Adds a body, which stands in its rest pose until it plays something. */
  spawn(character: Character, options: BodyOptions): BodyId {
    if (!character?.colliders) {
      throw new BladetraceError("World.spawn: it needs a Baked, or a skeleton and colliders");
    }
    const source =
      character instanceof Baked ? [character, null] : [character.skeleton, character.colliders];
    return this.#call("spawn", ...source, options) as BodyId;
  }

  /**
   * Puts an item in a socket, in place of the weapons and blockers that it holds, and gives its first
   * collider. The item is a file of `bladetrace bake --item`, or colliders. With none, it drops those.
   */
  equip(body: BodyId, socket: string, item: Baked | readonly Collider[] = []): ColliderId | null {
    const parts = item instanceof Baked ? [item, []] : [null, item];
    return this.#call("equip", body, socket, ...parts) as ColliderId | null;
  }

  /** Has a layer take over one of a body's slots. Slots apply from the lowest number up. */
  play(body: BodyId, slot: number, layer: Layer): void {
    this.#call("play", body, slot, layerData("World.play", layer));
  }

  /** The hits and blocks that a layer would land in the next seconds, if a body played it now. */
  forecast(body: BodyId, slot: number, layer: Layer, seconds: number): WorldEvent[] {
    const data = layerData("World.forecast", layer);
    return readEvents(core.callForBytes(this, "World.forecast", [body, slot, data, seconds]));
  }

  /** The swings that are under way or still to come. A window's is listed once it opens. */
  swings(): LiveSwing[] {
    const all = this.#call("swings") as LiveSwing[];
    return all.map((own) => ({ ...own, rules: withoutNulls(own.rules) }));
  }

  /** A collider as it was added, but for its bone and its path. */
  collider(collider: ColliderId): AddedCollider {
    return withoutNulls(this.#call("collider", collider) as AddedCollider);
  }

  /** The last `record` seconds, as the text of a scene file for `bladetrace run`. */
  recording(): string {
    const letters = Array.from(core.callForBytes(this, "World.recording"), (own) =>
      String.fromCharCode(own),
    );
    return JSON.stringify({ version: 1, recording: btoa(letters.join("")) });
  }

  /** A world that gives the same events for the same calls, bit for bit. */
  clone(): World {
    const copy = new World();
    copy.copyFrom(this);
    return copy;
  }

  /** Becomes a copy of another world, in the memory that it has. For rollback, keep a ring of them. */
  copyFrom(other: World): void {
    this.checkIdle("copyFrom");
    if (other instanceof World) other.checkIdle("copyFrom");
    call(this, "World.copyFrom", [other]);
  }

  /** The whole state, for a save or a late joiner; less what the `shared` characters hold. */
  toBytes(shared: readonly Baked[] = []): Uint8Array {
    return core.callForBytes(this, "World.toBytes", [shared]).slice();
  }

  /** Reads what `toBytes` wrote, here or in Rust, given the same `shared` in the same order. */
  static fromBytes(bytes: ArrayBuffer | Uint8Array, shared: readonly Baked[] = []): World {
    const handle = call(0, "World.fromBytes", [shared], bytesOf("World.fromBytes", bytes));
    return new World(new Made(handle as number) as never);
  }

  #call(method: string, ...args: unknown[]): unknown {
    return methods[method].apply(this, args);
  }

  #next(end: number): WorldEvent | null {
    const length = methods.advance.call(this, end) as number;
    [this.#isStepping, this.#isRejected] = [length > 0, false];
    return length > 0 ? readEvents(core.buffer("World.stepTo", length))[0] : null;
  }

  protected checkIdle(method: string): void {
    if (this.#events || this.#isStepping) {
      throw new BladetraceError(`World.${method}: this must wait until the step is over`);
    }
  }
}
