import assert from "node:assert/strict";

import { LAPTOP, PHONE, testPage } from "./harness.js";
import { windmill } from "./windmill.js";

/** The elements that are not wholly on the screen. */
function outOfSight(visit, selector) {
  return visit.page.$$eval(selector, (all) =>
    all
      .filter((element) => {
        const { top, bottom, right, height } = element.getBoundingClientRect();
        return height === 0 || top < 0 || bottom > innerHeight + 1 || right > innerWidth;
      })
      .map(({ id }) => id),
  );
}

const SIDEWAYS = { ...PHONE, width: PHONE.height, height: PHONE.width };

for (const [name, viewport] of Object.entries({ LAPTOP, PHONE, SIDEWAYS })) {
  testPage(
    `the manual's link and a file's form need no scrolling: ${name.toLowerCase()}`,
    async (visit) => {
      assert.match(await visit.text("#about"), /Bladetrace is a library/);
      assert.deepEqual(await outOfSight(visit, "#about, #manual"), []);
      if (viewport === LAPTOP) assert.deepEqual(await outOfSight(visit, "#open, #compare"), []);
      await visit.page.$eval("#open", (button) => button.scrollIntoView());
      await visit.drop("windmill.glb", windmill());
      assert.deepEqual(await outOfSight(visit, "#casting select, #casting input"), []);
      assert.ok((await visit.page.evaluate(() => scrollY)) < 20, "The yard is in sight too.");
    },
    { viewport },
  );
}

testPage(
  "on the narrowest phone, every text of the comparison stays in its cell",
  async (visit) => {
    await visit.compare();
    const spilling = await visit.page.$$eval("dialog, th, td", (all) =>
      all.filter((cell) => cell.scrollWidth > cell.clientWidth).map((cell) => cell.textContent),
    );
    assert.deepEqual(spilling, []);
  },
  { viewport: { ...PHONE, width: 320 } },
);
