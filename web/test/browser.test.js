// The installed package in browsers, with and without a bundler, and the examples that show it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { build } from "vite";
import { FILES } from "./data.js";
import { MANUAL, README, blocks } from "./examples.js";
import { report } from "./fight.js";
import { launch, serve } from "./site.js";

let site, chromium, onServer;
before(async () => {
  [site, chromium] = [await serve(), await launch("chromium")];
  onServer = JSON.parse(await report((name) => readFileSync(FILES[name])));
  for (const events of [onServer.baked, onServer.mixers]) {
    assert.ok(events.filter(({ type }) => type === "hit").length >= 2);
  }
});
after(async () => {
  await chromium?.close();
  site?.close();
});

async function open(browser, context) {
  const page = await browser.newPage();
  context?.after(() => page.close());
  await page.goto(site.address);
  return page;
}

async function assertSameAsServer(page, module) {
  const inBrowser = await page.evaluate(async (module) => {
    const { report } = await import(module);
    return report(async (name) => (await fetch(name)).arrayBuffer());
  }, site.address + module);
  assert.deepEqual(JSON.parse(inBrowser), onServer);
}

test("Chromium gives the server's events and bytes, from a Vite bundle", async (context) => {
  const lib = { entry: "test/fight.js", formats: ["es"], fileName: "fight" };
  await build({ configFile: false, logLevel: "error", build: { lib, outDir: "bundle" } });
  await assertSameAsServer(await open(chromium, context), "bundle/fight.js");
});

const name = process.env.BROWSER ?? "chromium";
test(`${name} gives the server's events and bytes, from an import map`, async (context) => {
  const browser = await launch(name);
  context.after(() => browser.close());
  await assertSameAsServer(await open(browser), "test/fight.js");
});

const [main, unbaked, ...servers] = blocks(MANUAL, "js");
for (const name of ["squire.glb", "squire.baked"]) cpSync(FILES[name], `public/${name}`);

/** Bundles examples/three with this as its main.js, and gives the first text that the page shows. */
async function firstShown(folder, code, context) {
  cpSync("example", folder, { recursive: true });
  writeFileSync(`${folder}/main.js`, code);
  const options = { root: folder, base: "./", publicDir: "../public" };
  await build({ configFile: false, logLevel: "error", ...options });
  const page = await chromium.newPage();
  context.after(() => page.close());
  await page.setViewport({ width: 320, height: 240 });
  const shown = new Promise((resolve, reject) => {
    page.on("pageerror", reject).on("console", (message) => {
      if (message.type() === "info") resolve(message.text());
    });
  });
  await page.evaluateOnNewDocument(() => {
    new MutationObserver(() => {
      const text = document.querySelector("output")?.textContent;
      if (text) console.info(text);
    }).observe(document, { childList: true, subtree: true });
  });
  await page.goto(`${site.address}${folder}/dist/index.html`);
  return shown;
}

test("examples/three is the manual's code, and shows the manual's hit", async (context) => {
  assert.equal(main, readFileSync("example/main.js", "utf8"));
  assert.equal(await firstShown("baked", main, context), blocks(MANUAL, "text")[0].trim());
});

test("it also hits with the manual's lines for a character that is not baked", async (context) => {
  const code = main.replace(/arena\.follow.*/, unbaked);
  assert.notEqual(code, main);
  assert.match(await firstShown("unbaked", code, context), /^fighter 2 is hit at 0\.[34]\d s$/);
});

for (const [page, programs] of Object.entries({ manual: servers, README: blocks(README, "js") })) {
  test(`the ${page}'s programs for Node print what their comments say`, () => {
    assert.ok(programs.length > 0);
    copyFileSync(FILES["squire.baked"], "squire.baked");
    for (const code of programs) {
      writeFileSync("program.js", code);
      const printed = execFileSync(process.execPath, ["program.js"], { encoding: "utf8" });
      const promised = [...code.matchAll(/\/\/ → (.*)/g)].map(([, line]) => line);
      assert.deepEqual(printed.trim().split("\n"), promised);
    }
  });
}
