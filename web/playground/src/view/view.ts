import { PerspectiveCamera, Vector3, WebGLRenderer } from "three";

import type { Dummy } from "../game/dummy.ts";
import type { Report } from "../game/game.ts";
import type { Method } from "../hits/score.ts";
import type { Swing } from "../hits/swing.ts";
import { Refusal } from "../refusal.ts";
import { Chaff } from "./chaff.ts";
import { makeCourtyard } from "./courtyard.ts";
import { Labels } from "./labels.ts";
import { Puppet } from "./puppet.ts";
import { Trail } from "./trail.ts";

/** From the point that the camera looks at. */
const EYE = new Vector3(0, 5, 6);
const FIELD_OF_VIEW = 38;
/** A narrower view is widened, so that a whole swing fits on a phone. */
const LEAST_ASPECT = 0.95;

/** Draws the game at the display's rate. The fighter moves only in the game's own frames. */
export class View {
  readonly scene = makeCourtyard();
  readonly #renderer: WebGLRenderer;
  readonly #camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 0.5, 40);
  readonly #focus = new Vector3(0, 1, 0);
  readonly #puppets: Map<Dummy, Puppet>;
  readonly #chaff = new Chaff();
  readonly #trail = new Trail();
  readonly #labels = new Labels();
  #swing: Swing | undefined;

  constructor(canvas: HTMLCanvasElement, dummies: readonly Dummy[]) {
    this.#renderer = makeRenderer(canvas);
    this.#renderer.shadowMap.enabled = true;
    this.#puppets = new Map(dummies.map((dummy) => [dummy, new Puppet(dummy)]));
    this.scene.add(...this.#puppets.values(), this.#chaff.mesh, this.#trail);
    new ResizeObserver(() => this.#resize(canvas)).observe(canvas);
  }

  /** Shows what a frame of the game brought. */
  tell({ swing, struck, hasEnded }: Report, attacker: Vector3, method: Method): void {
    if (swing !== this.#swing) this.#labels.clear();
    this.#swing = swing;
    this.#trail.follow(swing);
    for (const dummy of struck) {
      this.#puppets.get(dummy)?.strike(attacker);
      this.#chaff.burst(dummy.position.clone().setY(1.15), attacker);
      this.#labels.show(dummy, "landed");
    }
    for (const [dummy, verdict] of hasEnded ? swing.verdicts(method) : []) {
      if (verdict !== "landed") this.#labels.show(dummy, verdict);
    }
  }

  draw(dt: number, fighter: Vector3, method: Method): void {
    this.#focus.lerp(fighter.clone().multiplyScalar(0.85).setY(1), 1 - Math.exp(-4 * dt));
    this.#camera.position.addVectors(this.#focus, EYE);
    this.#camera.lookAt(this.#focus);
    for (const part of [...this.#puppets.values(), this.#chaff]) part.update(dt);
    this.#trail.update(dt, method);
    this.#renderer.render(this.scene, this.#camera);
    this.#labels.update(dt, this.#camera);
  }

  #resize({ clientWidth: width, clientHeight: height }: HTMLElement): void {
    this.#renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    this.#camera.aspect = width / height;
    this.#camera.zoom = Math.min(1, this.#camera.aspect / LEAST_ASPECT);
    this.#camera.updateProjectionMatrix();
    // A new size clears the canvas.
    this.#renderer.render(this.scene, this.#camera);
  }
}

function makeRenderer(canvas: HTMLCanvasElement): WebGLRenderer {
  try {
    return new WebGLRenderer({ canvas, antialias: true });
  } catch (cause) {
    const advice = "Switch on graphics acceleration in its settings, or try another browser.";
    throw new Refusal(`This browser cannot draw in 3D. ${advice}`, { cause });
  }
}
