// Reads a GLB with three.js, and never asks the network for anything that it names.

import { Light, LoadingManager, Mesh, type Object3D, Texture } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACO_GLTF_CONFIG, DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { Refusal } from "../refusal.ts";
import { type Clips, likelyAttack, likelyIdle } from "./clips.ts";
import { nameNodes } from "./names.ts";
import { checkOutline, isElsewhere, type Outline } from "./outline.ts";
import { stand } from "./stand.ts";

const MOST_MEGABYTES = 200;

/** A file's character, scaled to the knight's size and stood on the ground. */
export interface Guest {
  readonly model: Object3D;
  /** The file's own nodes are below this, which is in the model. */
  readonly scene: Object3D;
  readonly clips: Clips;
  readonly lacksTextures: boolean;
}

export async function readGuest(file: File): Promise<Guest> {
  if (file.size > MOST_MEGABYTES * 1e6)
    throw new Refusal(`It is over ${String(MOST_MEGABYTES)} MB.`);
  const { scene, animations, parser } = await parse(await file.arrayBuffer());
  const [first, ...others] = animations.filter(
    (clip) => clip.duration > 0 && clip.tracks.length > 0,
  );
  if (!first) throw new Refusal("It has no animation, so there is no attack to play.");

  scene.traverse((object) => {
    // Tracks find a node with no name left, such as "...", by its id, which a copy does not keep.
    object.name ||= object.uuid;
    if (object instanceof Mesh) [object.castShadow, object.frustumCulled] = [true, false];
    if (object instanceof Light) object.layers.disableAll();
  });
  const clips = [first, ...others] as const;
  const model = stand(scene, likelyIdle(clips) ?? likelyAttack(clips));
  const { images = [] } = parser.json as Outline;
  return { model, scene, clips, lacksTextures: images.some(isElsewhere) };
}

/** Frees what it holds on the graphics card. */
export function release({ model }: Guest): void {
  model.traverse((object) => {
    if (!(object instanceof Mesh)) return;
    const { geometry, material } = object as Mesh;
    const materials = [material].flat();
    const textures = materials.flatMap((each) =>
      Object.values(each).filter((value) => value instanceof Texture),
    );
    for (const part of [geometry, ...materials, ...textures]) part.dispose();
  });
}

async function parse(bytes: ArrayBuffer): Promise<GLTF> {
  if (bytes.byteLength === 0) throw new Refusal("It is empty.");
  if (new TextDecoder().decode(bytes.slice(0, 4)) !== "glTF") {
    throw new Refusal(
      "It is not a GLB. Export it as binary glTF (.glb), with everything in one file.",
    );
  }
  if (bytes.byteLength < 12 || new DataView(bytes).getUint32(8, true) > bytes.byteLength) {
    throw new Refusal("It is cut short. Download or export it again.");
  }
  if (new DataView(bytes).getUint32(4, true) < 2)
    throw new Refusal("It is in the first version of glTF. Export it as glTF 2.0.");
  const draco = new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG);
  // A texture in another file is left out.
  const manager = new LoadingManager().setURLModifier((url) =>
    /^(blob|data):/.test(url) ? url : "data:,",
  );
  const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder).setDRACOLoader(draco);
  loader.register(({ json }) => ({
    name: "outline",
    beforeRoot: () => {
      checkOutline(json as Outline);
      nameNodes(json as Outline);
      return null;
    },
  }));
  try {
    return await loader.parseAsync(bytes, "");
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const advice = "It is damaged, or is not glTF 2.0. Export it again.";
    throw new Refusal(advice, { cause: error });
  } finally {
    draco.dispose();
  }
}
