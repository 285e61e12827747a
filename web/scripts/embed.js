// Builds the WebAssembly modules, and writes them into dist/binary.js and dist/fitter.js. Inside a script
// they need no setup in any bundler or server, and gzipped first they cost no more to send than files of
// their own. With --quick they are built in half the time, and are neither as small nor as fast.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { gzipSync } from "node:zlib";

const isQuick = process.argv.includes("--quick");
const TARGET = "wasm32-unknown-unknown";

/** @typedef {{ package_id: string, manifest_path: string, filenames: string[] }} Artifact */

/**
 * @param {string} features
 * @returns {Artifact[]} The crates that are in the module, with the module last.
 */
function build(features) {
  const what = `rustc --locked --package bladetrace-wasm --features=${features} --profile wasm`;
  const how = `--target ${TARGET} --target-dir target/web --message-format json-render-diagnostics`;
  const less = isQuick ? ' --config profile.wasm.package.bladetrace.opt-level="s"' : "";
  // The package puts the stack back after a trap.
  const link = "-- -C link-arg=--export=__stack_pointer";
  const messages = execFileSync("cargo", `${what} ${how}${less} ${link}`.split(" "), {
    cwd: "..",
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    env: {
      ...process.env,
      CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128",
    },
  });
  return messages
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter((message) => message.filenames?.[0].includes(TARGET));
}

/**
 * The licence of a crate that is not ours, which must go with every copy of it: MIT, if it offers that.
 * @param {Artifact} crate
 */
function noticeOf({ manifest_path: manifest }) {
  const folder = dirname(manifest);
  const files = readdirSync(folder).sort();
  const file = files.find((name) => /^licen[cs]e([-_]mit)?(\.\w+)?$/i.test(name));
  const isApache = /^license = ".*Apache-2\.0/m.test(readFileSync(manifest, "utf8"));
  if (!file && !isApache) throw new Error(`${folder} has no MIT or Apache licence`);
  const text = file ? readFileSync(join(folder, file), "utf8").trim() : "See LICENSE-APACHE.";
  return `== ${basename(folder)}\n\n${text}\n`;
}

/**
 * Ordering the functions by name puts like code within gzip's reach.
 * @param {string} file
 */
async function shrink(file) {
  const { default: binaryen } = await import("binaryen");
  const module = binaryen.readBinary(readFileSync(file));
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  binaryen.setDebugInfo(true);
  module.optimize();
  module.runPasses(["reorder-functions-by-name", "strip-debug", "strip-producers"]);
  binaryen.setDebugInfo(false);
  return module.emitBinary();
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
/** @type {Artifact[]} */
let crates = [];
for (const [name, features] of Object.entries({ binary: "", fitter: "fitter" })) {
  crates = build(features);
  const [file] = crates[crates.length - 1].filenames;
  const code = isQuick ? readFileSync(file) : await shrink(file);
  const packed = gzipSync(code, { level: 9 }).toString("base64");
  writeFileSync(`dist/${name}.js`, `export const packed = "${packed}";\n`);
}

for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../${licence}`, licence);
const others = crates.filter((crate) => !crate.package_id.startsWith("path+"));
writeFileSync("LICENSE-THIRD-PARTY", others.map(noticeOf).sort().join("\n"));
