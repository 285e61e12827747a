import { Baked, init } from "bladetrace";
import { Arena, WorldHelper } from "bladetrace/three";
import { AnimationMixer } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { animate, scene, show } from "./stage.js";

await init();
const baked = new Baked(await (await fetch("squire.baked")).arrayBuffer());
const arena = new Arena();

const fighters = [
  { owner: 1, z: 0, clipName: "Slash" },
  { owner: 2, z: 1.2, clipName: "Idle" },
];
for (const { owner, z, clipName } of fighters) {
  const { scene: squire, animations } = await new GLTFLoader().loadAsync("squire.glb");
  squire.position.z = z;
  scene.add(squire);
  const mixer = new AnimationMixer(squire);
  const [clip] = animations.filter(({ name }) => name === clipName);
  arena.follow(squire, mixer, { owner, baked });
  mixer.clipAction(clip).play();
}

const helper = new WorldHelper(arena); // Draws hurtboxes, sweeps and contacts.
scene.add(helper);

animate((dt) => {
  arena.step(dt, (event) => {
    if (event.type !== "hit") return;
    show(`fighter ${event.target.owner} is hit at ${event.time.toFixed(2)} s`);
    arena.hitStop(event.weapon.id, 0.1);
  });
  helper.update();
});
