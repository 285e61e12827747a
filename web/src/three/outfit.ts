// From a character's options to its colliders and windows.

import type { AnimationClip } from "three";
import type { ClipWindow, Collider, ColliderId, Layer, Rules } from "../types.js";
import { BladetraceError } from "../wasm.js";
import { fitGear, fitHurtboxes } from "./meshes.js";
import type { Node, Nodes } from "./nodes.js";
import type { FollowOptions, Gear } from "./options.js";

export interface Worn {
  node: Node;
  collider: Collider;
}

/** A window, with the places among what is worn of the colliders that it is for. */
interface Window {
  places: number[];
  start: number;
  end: number;
  rules: Rules;
}

export class Outfit {
  readonly worn: Worn[] = [];
  /** By a clip or, for those that are baked, by its name. */
  readonly #windows = new Map<AnimationClip | string, Window[]>();
  readonly #notifies = new Map<string, ClipWindow[]>();
  readonly #rules: Rules | undefined;

  constructor(nodes: Nodes, options: FollowOptions) {
    const { weapons = [], shields = [], hurtboxes, baked, rules } = options;
    this.#rules = rules;
    for (const gear of weapons) this.#wear(nodes, gear, "weapon", rules);
    for (const gear of shields) this.#wear(nodes, gear, "blocker", rules);
    for (const { object, ...own } of hurtboxes ?? []) {
      const node = nodes.find(object);
      this.worn.push({ node, collider: { role: "hurtbox", name: node.object.name, ...own } });
    }
    if (baked) {
      this.#wearBaked(nodes, { ...options, baked });
    } else if (options.equip) {
      throw new BladetraceError("`equip` chooses among what is `baked`, which is not given");
    } else if (!hurtboxes) {
      const gear = [...weapons, ...shields].map(({ object }) => nodes.find(object));
      for (const { node, shape } of fitHurtboxes(nodes, gear)) {
        this.worn.push({ node, collider: { role: "hurtbox", name: node.object.name, shape } });
      }
    }
  }

  get rules(): Rules[] {
    return [this.#rules ?? {}, ...[...this.#windows.values()].flat().map(({ rules }) => rules)];
  }

  /** `ids` has one for each thing that is worn, unless that has been removed. */
  windowsOf(clip: AnimationClip, ids: readonly (ColliderId | undefined)[]): Layer {
    const all = [clip, clip.name].flatMap((key) => this.#windows.get(key) ?? []);
    const ownWindows = all.flatMap(({ places, start, end, rules }) => {
      const [present, times] = [
        places.flatMap((place) => ids[place] ?? []),
        { start, duration: end - start },
      ];
      if (this.worn[places[0]].collider.role !== "weapon")
        return present.map((id) => [id, times] as const);
      const parts = [...present.slice(1), ...(rules.parts ?? [])];
      return present.slice(0, 1).map((id) => [id, { ...rules, ...times, parts }] as const);
    });
    return { ownWindows, rules: { user: this.#rules?.user } };
  }

  notifiesOf({ name, duration }: AnimationClip): ClipWindow[] {
    return (this.#notifies.get(name) ?? []).filter(({ start }) => start <= duration);
  }

  #wear(nodes: Nodes, gear: Gear, role: "weapon" | "blocker", rules: Rules | undefined): void {
    const held = nodes.find(gear.object);
    const { name = held.object.name, windows = [] } = gear;
    if (this.worn.some(({ collider }) => collider.name === name)) {
      throw new BladetraceError(
        `two things are named ${JSON.stringify(name)}; give one a \`name\``,
      );
    }
    const { node, shape } =
      typeof gear.shape === "object"
        ? { node: held, shape: gear.shape }
        : fitGear(nodes, held, gear.shape ?? role);
    const places = [
      this.worn.push({ node, collider: { ...gear.settings, role, name, shape } }) - 1,
    ];
    for (const { clip, start, end, rules: own } of windows) {
      const subject = `a window of ${JSON.stringify(name)}`;
      if (!clip?.tracks)
        throw new BladetraceError(`${subject} has no AnimationClip as its \`clip\``);
      if (!(0 <= start && start <= clip.duration && start <= end && end <= start + clip.duration)) {
        const times = `runs from ${start} to ${end} s`;
        throw new BladetraceError(`${subject} ${times}, but its clip lasts ${clip.duration} s`);
      }
      const window = { places, start, end, rules: { ...rules, ...own } };
      this.#windows.set(clip, [...(this.#windows.get(clip) ?? []), window]);
    }
  }

  #wearBaked(nodes: Nodes, options: FollowOptions & Required<Pick<FollowOptions, "baked">>): void {
    const { baked, equip, hurtboxes, rules } = options;
    const lacking = equip?.find((name) => !baked.colliders.some((own) => isPartOf(own, name)));
    if (lacking !== undefined) {
      throw new BladetraceError(`nothing in the baked file is named ${JSON.stringify(lacking)}`);
    }
    const kept = baked.colliders.filter((own) =>
      own.role === "hurtbox" ? !hurtboxes : (equip?.some((name) => isPartOf(own, name)) ?? true),
    );
    for (const { bone, ...collider } of kept) this.worn.push({ node: nodes.find(bone), collider });
    for (const name of baked.clipNames) {
      const { windows, notifies } = baked.clip(name);
      const own = { ...baked.layer(name).bakedRules, ...rules };
      const all = windows.map((window) => ({
        ...window,
        places: this.#named(nodes, window.name),
        rules: own,
      }));
      this.#windows.set(
        name,
        all.filter(({ places }) => places.length > 0),
      );
      this.#notifies.set(name, notifies);
    }
  }

  /** The places of what a baked window names. In a hand, that is the weapons if there are any. */
  #named(nodes: Nodes, name: string): number[] {
    const hand = name.startsWith("@") ? nodes.find(name.slice(1)) : undefined;
    const isHeld = (node?: Node): boolean => !!node && (node === hand || isHeld(node.parent));
    const isNamed = ({ node, collider }: Worn): boolean =>
      collider.role === "hurtbox"
        ? name === "*" || isPartOf(collider, name)
        : isHeld(node) || isPartOf(collider, name);
    const all = this.worn.flatMap((own, place) => (isNamed(own) ? place : []));
    const weapons = all.filter((place) => this.worn[place].collider.role === "weapon");
    return weapons.length > 0 ? weapons : all;
  }
}

function isPartOf({ name = "" }: { name?: string }, whole: string): boolean {
  return name === whole || name.startsWith(`${whole}/`);
}
