import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { runnerImport } from "vite";

import { PHONE, testPage } from "./harness.js";

const { module } = await runnerImport(
  fileURLToPath(new URL("../manual/render.ts", import.meta.url)),
);

test("a page has GitHub's anchors, and names the files that the site lacks", () => {
  const site = { "README.md": "index.html", "docs/a.png": "docs/a.png" };
  const text = `# \`World\`, C# & Bézier
## Again
## Again
[Home](../README.md#top), ![A](a.png), <img src="../docs/a.png">, [far](https://example.org/a.md),
[the duel](../examples/duel.c) and [\`assets/x.glb\`](../assets/x.glb).`;
  const page = module.render("docs/guide.md", text, (path) => site[path]);
  const all = (pattern) => [...page.split("<main>")[1].matchAll(pattern)].map(([, own]) => own);
  assert.deepEqual(all(/ id="(.*?)"/g), ["world-c--bézier", "again", "again-1"]);
  assert.deepEqual(all(/ href="(.*?)"/g), ["../index.html#top", "https://example.org/a.md"]);
  assert.deepEqual(all(/ src="(.*?)"/g), ["a.png", "a.png"]);
  assert.match(page, /the duel \(<code>examples\/duel.c<\/code> in the repository\)/);
  assert.match(page, / and <code>assets\/x.glb<\/code>\./);
});

testPage(
  "the link opens the manual, which has every guide, fits a phone, and has no dead link",
  async ({ page, address }) => {
    await Promise.all([page.waitForNavigation(), page.tap("#manual")]);
    assert.match(await page.title(), /Bladetrace/);

    const guides = readdirSync(new URL("../../../docs", import.meta.url), { recursive: true })
      .filter((name) => name.endsWith(".md"))
      .map((name) => `${address}manual/docs/${name.replace(/md$/, "html")}`);
    const [pages, anchors, links] = [new Set([page.url(), ...guides]), new Set(), []];
    for (const url of pages) {
      await page.goto(url);
      const found = await page.evaluate(() => ({
        ids: [...document.querySelectorAll("[id]")].map(({ id }) => id),
        hrefs: [...document.links].map(({ href }) => decodeURI(href)),
        broken: [...document.images].filter((image) => !image.naturalWidth).map(({ alt }) => alt),
        width: document.documentElement.scrollWidth,
        isPage: !!document.querySelector("nav + main h1"),
      }));
      const { ids, hrefs, ...looks } = found;
      assert.deepEqual({ url, ...looks }, { url, broken: [], width: PHONE.width, isPage: true });
      for (const id of ids) anchors.add(`${url}#${id}`);
      for (const href of hrefs.filter((href) => href.startsWith(`${address}manual/`))) {
        pages.add(href.split("#")[0]);
        if (href.includes("#")) links.push([url, href]);
      }
    }
    assert.deepEqual(
      links.filter(([, href]) => !anchors.has(href)),
      [],
    );

    await Promise.all([page.waitForNavigation(), page.tap("nav a:last-child")]);
    assert.equal(await page.title(), "Bladetrace playground");
  },
  { viewport: PHONE },
);
