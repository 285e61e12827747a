import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  LineBasicMaterial,
  LineSegments,
  Vector3,
} from "three";
import type { Outline, Vec3 } from "../types.js";
import type { World } from "../world.js";

const COLORS = {
  weapon: new Color(0xffd23f),
  hurtbox: new Color(0x3fb6ff),
  blocker: new Color(0xb9a7ff),
  sweep: new Color(0xff8a3f),
  contact: new Color(0xff3355),
};
const SEGMENTS = 16;

type Line = (from: Vec3, to: Vec3) => void;

/** Draws a world's colliders, and the sweeps and contacts of its last step. Add it to the scene itself. */
export class WorldHelper extends LineSegments<BufferGeometry, LineBasicMaterial> {
  /** A swinging weapon is drawn about every `spacing` along its way. */
  constructor(
    public world: World,
    public spacing = 0.1,
  ) {
    const material = { vertexColors: true, depthTest: false, transparent: true, toneMapped: false };
    super(new BufferGeometry(), new LineBasicMaterial(material));
    this.frustumCulled = false;
  }

  /** Call it after each step. */
  update(): void {
    const [positions, colors]: number[][] = [[], []];
    for (const drawing of this.world.draw(this.spacing)) {
      const { r, g, b } = COLORS[drawing.type === "collider" ? drawing.role : drawing.type];
      const line: Line = (from, to) => {
        positions.push(from.x, from.y, from.z, to.x, to.y, to.z);
        colors.push(r, g, b, r, g, b);
      };
      if (drawing.type === "contact") {
        const { point, normal } = drawing;
        line(point, new Vector3().copy(point).addScaledVector(normal, 3 * this.spacing));
        drawCapsule(point, point, this.spacing / 2, line);
      } else if (drawing.type === "sweep" && drawing.outline.type === "capsule") {
        // So many whole capsules would hide each other.
        line(drawing.outline.a, drawing.outline.b);
        if (isSphere(drawing.outline)) drawOutline(drawing.outline, line);
      } else {
        drawOutline(drawing.outline, line);
      }
    }
    this.#fill(positions, colors);
  }

  override dispose(): void {
    // Older releases have none.
    super.dispose?.();
    this.geometry.dispose();
    this.material.dispose();
  }

  #fill(positions: number[], colors: number[]): void {
    const { geometry } = this;
    const room = geometry.hasAttribute("position") ? geometry.attributes.position.array.length : -1;
    // The renderer cannot resize a buffer, and frees one only with its geometry.
    if (room < positions.length) geometry.dispose();
    for (const [name, values] of Object.entries({ position: positions, color: colors })) {
      if (room < values.length)
        geometry.setAttribute(name, new Float32BufferAttribute(2 * values.length, 3));
      geometry.attributes[name].array.set(values);
      geometry.attributes[name].needsUpdate = true;
    }
    geometry.setDrawRange(0, positions.length / 3);
  }
}

function isSphere({ a, b, radius }: Extract<Outline, { type: "capsule" }>): boolean {
  return new Vector3().copy(a).distanceTo(b) < radius;
}

function drawOutline(outline: Outline, line: Line): void {
  if (outline.type === "capsule") return drawCapsule(outline.a, outline.b, outline.radius, line);
  const { type, corners } = outline;
  for (const [i, corner] of corners.entries()) {
    const others =
      type === "triangle" ? [(i + 1) % 3] : [i | 1, i | 2, i | 4].filter((j) => j !== i);
    for (const other of others) line(corner, corners[other]);
  }
}

function drawCapsule(a: Vec3, b: Vec3, radius: number, line: Line): void {
  const axis = new Vector3().subVectors(b, a).normalize();
  if (axis.lengthSq() === 0) axis.set(0, 1, 0);
  const u = (Math.abs(axis.x) < 0.7 ? new Vector3(1, 0, 0) : new Vector3(0, 1, 0))
    .cross(axis)
    .normalize();
  const v = axis.clone().cross(u);
  const arc = (center: Vec3, x: Vector3, y: Vector3, from: number, to: number): Vec3[] =>
    Array.from({ length: (to - from) * SEGMENTS + 1 }, (_, i) => {
      const angle = 2 * Math.PI * (from + i / SEGMENTS);
      const point = new Vector3().copy(center).addScaledVector(x, radius * Math.cos(angle));
      return point.addScaledVector(y, radius * Math.sin(angle));
    });
  const rings = [a, b].map((end) => arc(end, u, v, 0, 1));
  const profiles = [u, v].map((side) => [
    ...arc(b, side, axis, 0, 0.5),
    ...arc(a, side, axis, 0.5, 1),
  ]);
  for (const loop of [...rings, ...profiles]) {
    loop.forEach((point, i) => line(point, loop[(i + 1) % loop.length]));
  }
}
