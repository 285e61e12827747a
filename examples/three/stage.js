// Plain three.js: a lit floor, a camera, the render loop and a line of text.

import * as THREE from "three";

export const scene = new THREE.Scene();
scene.background = new THREE.Color(0x59636f);
const sun = new THREE.DirectionalLight(0xffffff, 2);
sun.position.set(3, 4, 1);
scene.add(sun, new THREE.HemisphereLight(0xffffff, 0x444444, 1.5));
scene.add(new THREE.GridHelper(6, 12, 0x8a94a0, 0x8a94a0));

const camera = new THREE.PerspectiveCamera(40);
camera.position.set(-4, 2, 0.6);
camera.lookAt(0, 0.9, 0.6);

const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement);

function resize() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
resize();
addEventListener("resize", resize);

/** @param {(dt: number) => void} update Runs before each frame is drawn, with its seconds. */
export function animate(update) {
  /** @type {number | undefined} */
  let before;
  renderer.setAnimationLoop((now) => {
    // A tab that was hidden comes back with one very long frame.
    update(Math.min((now - (before ?? now)) / 1000, 0.25));
    before = now;
    renderer.render(scene, camera);
  });
}

/** @param {string} text */
export function show(text) {
  document.querySelector("output")?.replaceChildren(text);
}
