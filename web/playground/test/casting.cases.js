// The choices about a visitor's own character: its weapon, its window and its place.

import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";

import { testPage } from "./harness.js";
import { keyAway, skinSword, windmill } from "./windmill.js";

const SQUIRE = fileURLToPath(new URL("../../../assets/squire.glb", import.meta.url));

/** The score of a windmill's first seconds in a fresh yard. */
async function scoreOf(visit, edit, weapon) {
  await visit.reload();
  assert.equal(await visit.drop("windmill.glb", windmill(edit)), "");
  if (weapon) await visit.choose("#cast-weapon", weapon);
  await visit.assertFights("The windmill");
  return visit.score();
}

testPage("any mesh or bone can be the weapon, skinned or not, whatever its name", async (visit) => {
  const expected = await scoreOf(visit);
  const rename = (document) => (document.nodes[2].name = "Baguette.001");
  assert.deepEqual(await scoreOf(visit, rename, "Baguette.001"), expected);
  assert.deepEqual(await scoreOf(visit, skinSword), expected);
  assert.equal(await visit.value("#cast-weapon"), "sword");
  const both = (document) => [rename, skinSword].forEach((edit) => edit(document));
  assert.deepEqual(await scoreOf(visit, both, "Baguette.001"), expected);
  assert.deepEqual(await scoreOf(visit, both, "arm"), expected);
  const options = await visit.page.$$eval("#cast-weapon option", (all) => all.map((o) => o.text));
  for (const node of ["post", "arm", "Baguette.001"])
    assert.ok(options.includes(node) && options.includes(`A sword on ${node}`), node);
});

testPage("a model that is built or keyed off the origin fights as one on it", async (visit) => {
  const expected = await scoreOf(visit);
  const move = ({ nodes }) => (nodes[0].translation = [30, 5, -20]);
  assert.deepEqual(await scoreOf(visit, move), expected);
  assert.deepEqual(await scoreOf(visit, keyAway), expected);
});

testPage("a window that opens in a clip's first frame meets every phase", async (visit) => {
  await visit.setRate(5);
  await visit.drop("windmill.glb", windmill());
  // The sword stands still in a dummy for half a frame, so about half of all phases see it there.
  await visit.type("#cast-end", "0.1");
  for (const start of ["0", "0.01"]) {
    await visit.type("#cast-start", start);
    await visit.play(30);
    const { overlap, bladetrace } = await visit.score();
    assert.ok(Math.abs(overlap.lost / overlap.hits - 0.5) < 0.25, JSON.stringify(overlap));
    assert.deepEqual(bladetrace, { hits: overlap.hits, lost: 0, ghosts: 0 });
  }
});

testPage("an attack that hits nothing has empty bars, and says so", async (visit) => {
  assert.match(await visit.text("#overlap .tally"), /^No hits yet/);
  await visit.drop(
    "tall.glb",
    windmill(
      ({ nodes }) =>
        ([nodes[1].translation, nodes[2].scale] = [
          [0, 3, 0],
          [1, 1, 0.1],
        ]),
    ),
  );
  const rows = await visit.compare();
  assert.deepEqual(new Set(rows.flatMap((row) => row.slice(1))), new Set(["No hits"]));
  const bars = await visit.page.$$eval("tbody td", (cells) =>
    cells.map(({ style }) => style.getPropertyValue("--landed")),
  );
  assert.deepEqual(new Set(bars), new Set(["0%"]));
  assert.ok(await visit.page.$("#no-hits:not([hidden])"));
});

testPage("our squire fights with its own sword, in its marked windows", async (visit) => {
  assert.equal(await visit.open(SQUIRE), "");
  const form = () =>
    Promise.all(["attack", "weapon", "start", "end"].map((id) => visit.value(`#cast-${id}`)));
  assert.deepEqual(await form(), ["Slash", "Sword", "0.28", "0.45"]);
  assert.doesNotMatch(await visit.text("#cast-weapon"), /Sword_1/, "A material is no node.");
  await visit.assertFights("Slash");
  await visit.choose("#cast-attack", "Chop");
  assert.deepEqual(await form(), ["Chop", "Sword", "0.35", "0.52"]);
  await visit.assertFights("Chop");
  await visit.choose("#cast-attack", "Lunge");
  await visit.assertFights("Lunge");
  await visit.choose("#cast-weapon", "hand.r");
  await visit.assertFights("The fist");
});
