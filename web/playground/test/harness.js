// Builds the playground, serves it on a free local port, and opens it in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

import puppeteer from "puppeteer-core";
import { build, preview } from "vite";

import { Visit } from "./visit.js";

export const DESKTOP = { width: 800, height: 500 };
export const LAPTOP = { width: 1280, height: 650 };
export const PHONE = { width: 360, height: 640, hasTouch: true, isMobile: true };

const folder = mkdtempSync(join(tmpdir(), "bladetrace-playground-"));
let browser, server;

before(async () => {
  const config = {
    root: fileURLToPath(new URL("..", import.meta.url)),
    logLevel: "warn",
    build: { outDir: join(folder, "site"), emptyOutDir: true, reportCompressedSize: false },
    preview: { host: "127.0.0.1", port: 0 },
  };
  await build(config);
  server = await preview(config);
  browser = await puppeteer.launch({
    executablePath: execFileSync("which", [process.env.BROWSER ?? "chromium"])
      .toString()
      .trim(),
    args: ["--enable-unsafe-swiftshader", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
  });
});

after(async () => {
  await browser?.close();
  await server?.close();
  rmSync(folder, { recursive: true });
});

/** Writes a file for the page to open, and gives its path. */
export function file(name, bytes) {
  writeFileSync(join(folder, name), bytes);
  return join(folder, name);
}

/** A test of the page, which must also raise no error, and ask only for its own files. */
export function testPage(title, steps, { viewport = DESKTOP, skip = false } = {}) {
  test(title, { skip }, async (context) => {
    const [page, faults, site] = [await browser.newPage(), [], server.resolvedUrls.local[0]];
    context.after(() => page.close());
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      const url = request.url();
      const isOwn =
        [site, `${site}index.html`].includes(url) ||
        ["assets", "manual"].some((own) => url.startsWith(`${site}${own}/`)) ||
        /^(blob|data):/.test(url);
      if (!isOwn) faults.push(`It asked for ${url}`);
    });
    await page.setViewport(viewport);
    await steps(await Visit.open(page, site), context);
    assert.deepEqual(faults, []);
  });
}
