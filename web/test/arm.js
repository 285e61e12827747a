// A character of three bones, which three can pose 2,000 times a second at little cost.

import * as THREE from "three";

export const BLADE = { type: "capsule", a: [0, 0, 0.1], b: [0, 0, 0.9], radius: 0.02 };
const UP = new THREE.Vector3(0, 1, 0);

export function arm() {
  const scene = new THREE.Group();
  const [shoulder, elbow, hand] = ["shoulder", "elbow", "hand"].map((name) =>
    Object.assign(new THREE.Object3D(), { name }),
  );
  scene.add(shoulder.add(elbow.add(hand)));
  elbow.position.z = hand.position.z = 0.3;
  return { scene, shoulder, elbow, hand, mixer: new THREE.AnimationMixer(scene) };
}

/** A bone's turns about the vertical, in radians, spread evenly over a second. */
export function turns(bone, angles) {
  const keys = angles.flatMap((own) => new THREE.Quaternion().setFromAxisAngle(UP, own).toArray());
  const times = angles.map((_, key) => key / (angles.length - 1));
  return new THREE.QuaternionKeyframeTrack(`${bone}.quaternion`, times, keys);
}

/** A ball that the straight arm's blade first touches at an angle. */
export function ballAt(angle) {
  const [distance, radius] = [1.2, 0.1];
  const center = new THREE.Vector3(0, 0, distance);
  center.applyAxisAngle(UP, angle + Math.asin((radius + BLADE.radius) / distance));
  return { type: "sphere", center, radius };
}
