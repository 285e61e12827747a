// The installed package in browsers, with and without a bundler, and the examples that show it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { build } from "vite";
import { FILES } from "./data.js";
import { examples } from "./examples.js";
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

const all = examples();
test("the manual and the README have examples", () => assert.ok(all.length >= 4));

for (const { file, prints, needsBrowser } of all) {
  test(`${file} prints what it says`, async (context) => {
    let lines;
    if (needsBrowser) {
      const page = await open(chromium, context);
      lines = await page.evaluate(async (module) => {
        const lines = [];
        console.log = (...parts) => lines.push(parts.join(" "));
        await import(module);
        return lines;
      }, site.address + file);
    } else {
      copyFileSync(FILES["squire.baked"], "squire.baked");
      lines = execFileSync(process.execPath, [file], { encoding: "utf8" }).trim().split("\n");
    }
    assert.deepEqual(lines, prints);
  });
}
