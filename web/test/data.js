// The files that .ci/web names.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";

const { BLADETRACE_DATA = "../../shared/data", BAKED_KNIGHT = "../target/knight.baked" } =
  process.env;

export const PROGRAM = resolve(process.env.BLADETRACE ?? "../target/release/bladetrace");
export const CHECKOUT = resolve(process.env.BLADETRACE_CHECKOUT ?? "..");
const ASSETS = ["squire.glb", "squire.baked", "axe.baked"];
export const FILES = {
  ...Object.fromEntries(ASSETS.map((name) => [name, resolve(CHECKOUT, "assets", name)])),
  "Knight.glb": resolve(BLADETRACE_DATA, "kaykit/Knight.glb"),
  "knight.baked": resolve(BAKED_KNIGHT),
};

export const readShared = (path) => readFileSync(resolve(BLADETRACE_DATA, path));
export const readBakedKnight = () => readFileSync(BAKED_KNIGHT);
