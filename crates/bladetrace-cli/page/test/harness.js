// Runs the program, and opens its pages in a headless browser.
//
// BLADETRACE is the program. BROWSER is Chromium or Firefox, by name or path.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

import { doubtful, fighter } from "./fighter.js";
import { SCENES } from "./scenes.js";
import { Visit } from "./visit.js";

export const DESKTOP = { width: 1280, height: 860 };
export const PHONE = { width: 375, height: 667 };

const folder = mkdtempSync(join(tmpdir(), "bladetrace-page-"));
const reports = new Map();
let browser;

writeFileSync(join(folder, "fighter.gltf"), JSON.stringify(fighter(2)));
writeFileSync(join(folder, "veteran.gltf"), JSON.stringify(fighter(68)));
writeFileSync(join(folder, "doubtful.gltf"), JSON.stringify(doubtful()));
writeFileSync(
  join(folder, "parts.toml"),
  `version = 1
  model = ${JSON.stringify(fileURLToPath(new URL("../../../../assets/squire.glb", import.meta.url)))}
  scale = 2
  clips.Slash.weapons = "upper_arm.r"
  weapons."Sword/tip".shapes = [{ type = "sphere", center = [0, 1.2, 0], radius = 0.05 }]
  hurtboxes.head.shapes = [
    { type = "capsule", a = [0, 0, 0], b = [0, 0.3, 0.4], radius = 0.1 },
    { type = "box", center = [0, 0, 0], half_extents = [0.1, 0.2, 0.3] },
  ]`,
);
writeFileSync(join(folder, "elsewhere.html"), "<!doctype html><title>Elsewhere</title>");
for (const [name, scene] of Object.entries(SCENES)) {
  writeFileSync(join(folder, `${name}.json`), JSON.stringify({ version: 1, ...scene }));
}

const COMMANDS = {
  audit: "audit fighter.gltf --method overlap,traces,track --fps 5,10 --phases 4",
  veteran: "audit veteran.gltf --method traces --fps 30 --phases 1 --targets-per-phase 16",
  inspect: "inspect fighter.gltf",
  parts: "inspect parts.toml",
  doubtful: "inspect doubtful.gltf",
  "doubtful-audit":
    "audit doubtful.gltf --method traces --fps 30 --phases 1 --targets-per-phase 16",
  corner: "run corner.json --explain --fps 10 --sampled linear",
};

/** Writes a page and its still, once, and gives what the program printed beside them. @param {string} name */
function write(name) {
  const command = `${COMMANDS[name] ?? `run ${name}.json --explain`} --json --html ${name}.html --svg ${name}.svg`;
  const run = () =>
    execFileSync(process.env.BLADETRACE ?? "bladetrace", command.split(" "), {
      cwd: folder,
      encoding: "utf8",
      stdio: "pipe",
    });
  if (!reports.has(name)) reports.set(name, JSON.parse(run()));
  return reports.get(name);
}

/** @type {(file: string) => string} */
export const addressOf = (file) => pathToFileURL(join(folder, file)).href;

export const newPage = () => browser.newPage();

before(async () => {
  const name = process.env.BROWSER ?? "chromium";
  const executablePath = execFileSync("which", [name], { encoding: "utf8" }).trim();
  const args = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  browser = await puppeteer.launch(
    /firefox/i.test(name) ? { browser: "firefox", executablePath } : { executablePath, args },
  );
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/**
 * A test of one page, which must also raise no error, run no name and ask for no other file.
 * @param {string} name
 * @param {string} title
 * @param {(visit: Visit, report: any) => Promise<void>} steps
 */
export function testPage(name, title, steps, viewport = DESKTOP) {
  test(`${name}: ${title}`, async (context) => {
    const [report, page, faults] = [write(name), await browser.newPage(), []];
    context.after(() => page.close());
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => {
      // Firefox loads a font of its own from a `data:` address.
      if (!request.isNavigationRequest() && !request.url().startsWith("data:"))
        faults.push(request.url());
    });
    await page.setViewport(viewport);
    await page.goto(addressOf(`${name}.html`));
    const visit = new Visit(page);
    await visit.settled();
    await steps(visit, report);
    assert.equal(
      await page.evaluate(() => Boolean(window.injected ?? document.querySelector("img"))),
      false,
    );
    assert.deepEqual(faults, []);
  });
}
