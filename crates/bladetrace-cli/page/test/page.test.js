// Drives the pages of `audit` and `run` in headless Chromium.
//
// BLADETRACE is the program and CHROMIUM the browser. SCREENSHOTS is a folder to keep pictures in.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

import { MARKUP, writeFiles } from "./files.js";

const folder = mkdtempSync(join(tmpdir(), "bladetrace-page-"));
const bladetrace = (...args) =>
  execFileSync(process.env.BLADETRACE ?? "bladetrace", args, { cwd: folder, encoding: "utf8" });
let browser, report;

before(async () => {
  writeFiles(folder);
  const pictures = (name) => ["--html", `${name}.html`, "--svg", `${name}.svg`];
  report = JSON.parse(
    bladetrace("audit", "arm.gltf", "--blade", "0,0,0,1,0,0,0.03", "--json", ...pictures("audit")),
  );
  bladetrace("run", "scene.json", "--fps", "10", "--sampled", "linear", ...pictures("run"));
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** A test of one file, which must also raise no error, run no name and ask for nothing else. */
function testFile(file, name, steps, viewport = { width: 1240, height: 860 }) {
  test(`${file}: ${name}`, async () => {
    const page = await browser.newPage({ viewport, offline: true });
    const url = pathToFileURL(join(folder, file)).href;
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url() !== url && faults.push(request.url()));
    await page.goto(url);
    await steps(page);
    assert.equal(await page.evaluate(() => window.injected ?? document.querySelector("img")), null);
    assert.deepEqual(faults, []);
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${file} ${name}.png`) });
    await page.close();
  });
}

const picture = (page) => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
const time = async (page) => parseFloat(await page.locator("#clock").textContent());

/** How many pixels have the colour of a missed hit. */
const redPixels = (page) =>
  page.locator("canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter(
      (red, i) => i % 4 === 0 && red > 170 && data[i + 1] < 90 && data[i + 3] > 100,
    ).length;
  });

async function assertRedraws(page, action) {
  const old = await picture(page);
  await action();
  await page.waitForFunction((old) => document.querySelector("canvas").toDataURL() !== old, old, {
    polling: 50,
  });
}

testFile("audit.html", "a clip whose name is markup stays text", async (page) => {
  assert.ok((await page.locator("#take option").first().textContent()).startsWith(MARKUP));
});

testFile("audit.html", "the chart has the report's figures and chooses the view", async (page) => {
  const cells = page.locator("#chart [data-method]");
  const { scores, true_hits: hits } = report.total;
  const figures = await cells.locator("text").allTextContents();
  assert.equal(figures.length, scores.length);
  scores.forEach(({ missed, ghosts }, index) => {
    assert.ok(Math.abs(figures[index].replace("<", "") - (100 * (missed + ghosts)) / hits) <= 0.1);
  });
  await cells.last().click();
  assert.equal(await page.locator("#method").inputValue(), "Bladetrace, body");
  assert.equal(await page.locator("#events .missed").count(), 0);
  assert.equal(await redPixels(page), 0);
  await cells.first().click();
  assert.equal(await page.locator("#rate").inputValue(), "10 fps");
  assert.ok((await page.locator("#events .missed").count()) > 0);
  assert.ok((await redPixels(page)) > 500);
  await page.getByLabel("missed hit").uncheck();
  assert.equal(await redPixels(page), 0);
});

testFile("audit.html", "the view orbits, zooms and resets", async (page) => {
  const first = await picture(page);
  await page.locator("canvas").hover();
  await page.mouse.down();
  await assertRedraws(page, () => page.mouse.move(300, 300));
  await page.mouse.up();
  await assertRedraws(page, () => page.mouse.wheel(0, -300));
  await assertRedraws(page, () => page.keyboard.press("ArrowLeft"));
  await page.locator("canvas").dblclick();
  assert.equal(await picture(page), first);
  for (const layer of ["skeleton", "true sweep", "method's sweep"]) {
    await assertRedraws(page, () => page.getByLabel(layer).uncheck());
  }
});

testFile("audit.html", "it plays, scrubs and goes to an event", async (page) => {
  await assertRedraws(page, () => page.locator("#play").click());
  await assertRedraws(page, () => page.locator("#time").fill("0.01"));
  assert.equal(await page.locator("#play").textContent(), "Play");
  assert.equal(await time(page), 0.01);
  const event = page.locator("#events button").last();
  await assertRedraws(page, () => event.click());
  assert.equal(await time(page), Number(await event.locator("time").textContent()));
});

testFile(
  "audit.html",
  "it fits a phone",
  async (page) => {
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  },
  { width: 390, height: 844 },
);

testFile("run.html", "it shows what the chosen path loses", async (page) => {
  const events = async () =>
    (await page.locator("#events b, #events span").allTextContents()).join(" ");
  assert.equal(await events(), `missed sword → ${MARKUP} blocked sword → wall`);
  await page.locator("#events button").first().click();
  assert.ok((await redPixels(page)) > 20);
  await page.locator("#method").selectOption("The scene's own motion");
  assert.equal(await events(), `hit sword → ${MARKUP} blocked sword → wall`);
  await assertRedraws(page, () => page.getByLabel("skeleton").uncheck());
});

for (const file of ["audit.svg", "run.svg"]) {
  testFile(file, "it is well formed and keeps markup as text", async (page) => {
    assert.equal(await page.locator("parsererror").count(), 0);
    assert.ok((await page.evaluate(() => document.documentElement.textContent)).includes(MARKUP));
  });
}
