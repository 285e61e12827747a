import { layerData } from "./assets.js";
import type { BodyId, Layer, Report } from "./types.js";
import { BladetraceError, Resource, call } from "./wasm.js";
import { type World, methods } from "./world.js";

class KeptLayer extends Resource {
  constructor(layer: Layer) {
    super(call(0, "Layer.new", [layerData("Follower.report", layer)]) as number);
  }
}

const kept = new WeakMap<Layer, KeptLayer>();

/**
 * Has a body play what an engine plays, from one report for each clip and frame. It sweeps times and
 * weights from report to report, and tells a correction from a seek or a restart. `Arena` uses it.
 */
export class Follower extends Resource {
  /** It plays in the slots from this one to twice that. A game's own layers go below or above. */
  static readonly FIRST_SLOT = 2 ** 30;

  constructor(
    readonly world: World,
    readonly body: BodyId,
  ) {
    super(call(world, "World.follower", [body]) as number);
  }

  /** For how long the engine is to animate in the frame that ends at a time. Rates and hit-stops count. */
  seconds(end: number): number {
    return methods["Follower.seconds"].call(this.world, this, end) as number;
  }

  /** By how many seconds the engine is ahead after a hit-stop. Call it only if you then put it back by as much. */
  rewind(): number {
    return methods["Follower.rewind"].call(this.world, this) as number;
  }

  /**
   * Has the body play until a time, to where these say that the engine's clips are then. A clip that is
   * not among them has stopped. It says whether the pose jumps.
   */
  report(end: number, reports: readonly Report[]): boolean {
    const pair = (own: Report): [Report, KeptLayer] => {
      if (!own?.layer) throw new BladetraceError("Follower.report: a report needs a `layer`");
      if (!kept.has(own.layer)) kept.set(own.layer, new KeptLayer(own.layer));
      return [own, kept.get(own.layer)!];
    };
    return methods["Follower.report"].call(this.world, this, end, reports.map(pair)) === 1;
  }
}
