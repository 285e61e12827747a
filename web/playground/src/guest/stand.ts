// Scales a file's character to the knight's size, and stands it on the origin.

import { type AnimationClip, AnimationMixer, Box3, Group, type Object3D, Vector3 } from "three";

import { Refusal } from "../refusal.ts";
import { meshesIn } from "./skin.ts";

/** In metres, whatever the file's unit. */
const SIZE = 1.9;
/** The share of its height that counts as its feet. The whole box would lean towards a weapon. */
const FEET = 0.25;
/** In metres. Less than this between the rest pose's floor and the stance's is a toe or a lowered blade. */
const SLACK = 0.4;

/** It stands where the first frame of `stance` has it, since a clip may key it far from its rest pose. */
export function stand(scene: Object3D, stance: AnimationClip): Object3D {
  const rest = new Box3().setFromPoints(verticesOf(scene));
  if (rest.isEmpty())
    throw new Refusal("It has animation but no mesh. Export the character with it.");
  const size = rest.getSize(new Vector3());
  const scale = SIZE / Math.max(size.y, size.x / 1.5, size.z / 1.5);
  if (!(scale > 0 && scale < Infinity))
    throw new Refusal("Its mesh has no size, or a vertex whose position is not a number.");

  const mixer = new AnimationMixer(scene);
  mixer.clipAction(stance).play();
  mixer.update(0);
  const points = verticesOf(scene);
  mixer.stopAllAction();
  const { min, max } = new Box3().setFromPoints(points);
  const feet = points.filter(({ y }) => y <= min.y + FEET * (max.y - min.y));
  const place = feet
    .reduce((sum, point) => sum.add(point), new Vector3())
    .divideScalar(feet.length);
  place.y = Math.abs(min.y - rest.min.y) * scale > SLACK ? min.y : rest.min.y;

  const model = new Group().add(scene);
  model.scale.setScalar(scale);
  model.position.copy(place).multiplyScalar(-scale);
  return model;
}

function verticesOf(scene: Object3D): Vector3[] {
  scene.updateMatrixWorld(true);
  return meshesIn(scene).flatMap((mesh) =>
    Array.from({ length: mesh.geometry.getAttribute("position").count }, (_, vertex) =>
      mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld),
    ),
  );
}
