import assert from "node:assert/strict";

import { testPage } from "./harness.js";

const AMBER = [0xff, 0xc2, 0x4d];
const GREEN = [0x52, 0xe5, 0xa3];

testPage("left alone, it shows a lost hit within three seconds", async (visit) => {
  assert.deepEqual(await visit.play(3), ["Hit", "Lost!"]);
  const { hits, lost } = (await visit.score()).overlap;
  assert.equal(await visit.text("#headline"), `Overlap at 15 fps lost ${lost} of ${hits} hits`);
  assert.ok((await visit.pixels(AMBER)) > 100, "The tested blades are drawn.");
  assert.equal(await visit.pixels(GREEN), 0);

  await visit.page.keyboard.press("3");
  await visit.play(1);
  assert.deepEqual(await visit.play(4), ["Hit"]);
  // A sweep fades between two swings.
  for (let tries = 0; tries < 8 && (await visit.pixels(GREEN)) === 0; tries++)
    await visit.play(0.25);
  assert.ok((await visit.pixels(GREEN)) > 100, "The sweep is drawn.");
});

testPage("the slider runs from 5 to 240 fps, and each rate has a new score", async (visit) => {
  const scores = {};
  for (const fps of [5, 240]) {
    await visit.setRate(fps);
    assert.equal((await visit.score()).overlap.hits, 0);
    await visit.play(10);
    const { overlap, bladetrace } = (scores[fps] = await visit.score());
    assert.deepEqual(bladetrace, { hits: overlap.hits, lost: 0, ghosts: 0 });
  }
  assert.ok(scores[5].overlap.lost > 0 && scores[5].recipe.lost > 0);
  assert.ok(scores[240].overlap.hits > 0 && scores[240].overlap.lost === 0);
});

testPage("the comparison gives Bladetrace all of the same hits at every rate", async (visit) => {
  await visit.page.click("#compare");
  await visit.page.keyboard.press("Escape");
  const rows = await visit.compare();
  const [rates, overlap, recipe, bladetrace] = rows[0].map((_, at) => rows.map((row) => row[at]));
  assert.deepEqual([rates[0], rates.at(-1)], ["5 fps", "240 fps"]);
  const hits = parseInt(bladetrace[0]);
  assert.deepEqual(bladetrace, Array(rows.length).fill(`${hits} of ${hits}`));
  assert.ok(parseInt(overlap[0]) < parseInt(recipe[0]) && parseInt(recipe[0]) < hits);

  await visit.page.click("dialog button");
  await visit.play(3);
  assert.ok((await visit.score()).bladetrace.hits > 0, "The fight goes on.");
});

testPage("the display's rate does not change the fight", async (visit) => {
  const scores = [];
  for (const hertz of [4, 60]) {
    await visit.reload();
    await visit.play(4, hertz);
    scores.push(await visit.score());
  }
  assert.ok(scores[0].overlap.lost > 0);
  assert.deepEqual(scores[0], scores[1]);
});
