// The pages of `audit` and `inspect`.

import assert from "node:assert/strict";

import { MARKUP } from "./fighter.js";
import { testPage } from "./harness.js";
import { distance, middleOf } from "./visit.js";

/** @type {(tally: any, method: string, fps: number) => any} */
const scoreOf = (tally, method, fps) =>
  tally.scores.find((score) => score.method === method && score.fps === fps);

/** Per 100 true hits. @type {(tally: any, score: any) => number} */
const wrong = (tally, { missed, ghosts }) => (100 * (missed + ghosts)) / tally.true_hits;

testPage(
  "audit",
  "attacks are ranked by the report's figures, and the worst is shown",
  async (visit, { attacks }) => {
    const score = (attack) => scoreOf(attack, "traces", 10);
    const ranked = attacks.toSorted((a, b) => wrong(b, score(b)) - wrong(a, score(a)));
    const rows = await visit.texts("#attacks button");
    assert.equal(rows.length, ranked.length);
    ranked.forEach((attack, index) => {
      const { missed, ghosts } = score(attack);
      assert.ok(
        rows[index].includes(`${missed} of ${attack.true_hits} hits missed, ${ghosts} ghost`),
        rows[index],
      );
    });
    assert.ok(rows[0].startsWith(`Attack ${MARKUP} with Sword`));
    assert.equal(
      await visit.page.$eval("#take", (menu) => menu.selectedOptions[0].text),
      `Attack ${MARKUP} with Sword`,
    );

    const { missed } = score(ranked[0]);
    assert.ok(
      missed > 10 &&
        (await visit.text("#summary")).startsWith(
          `${missed} of ${ranked[0].true_hits} hits missed`,
        ),
    );
    assert.equal(
      (await visit.texts("#outcomes button")).filter((row) => row.endsWith("missed hit")).length,
      missed,
    );
  },
);

testPage(
  "audit",
  "a missed hit is drawn on the weapon, and a right method has none",
  async (visit) => {
    assert.ok((await visit.pixels("missed")).length > 300);
    await visit.press("#outcomes button", "missed hit");
    assert.ok(distance(await visit.pixels("missed"), await visit.pixels("weapon")) < 3);
    await visit.select("#method", "track");
    assert.equal((await visit.pixels("missed")).length, 0);
  },
);

testPage("audit", "a method has one name and one figure", async (visit, { methods, total }) => {
  assert.deepEqual(await visit.texts("#method option"), methods);
  const [names, cells] = [
    await visit.texts("#chart th[scope]"),
    await visit.texts("#chart td:last-child button"),
  ];
  assert.deepEqual(
    names.map((name) => name.split(" ")[0]),
    methods,
  );
  assert.deepEqual(
    cells.map(Number),
    methods.map((name) => Number(wrong(total, scoreOf(total, name, 10)).toFixed(1))),
  );
  assert.ok(
    (await visit.text("#headline")).includes(
      `10 fps: ${methods.map((name, i) => `${name} ${cells[i]}`).join(", ")}.`,
    ),
  );
});

testPage(
  "audit",
  "the whole clip plays, with its windows against the tip's speed",
  async (visit, { attacks }) => {
    const { windows, peak_speed } = attacks.find(({ clip }) => clip.includes(MARKUP));
    assert.deepEqual(
      await visit.texts(".caption"),
      windows.map(({ start, end }) => `hit window ${start.toFixed(3)}–${end.toFixed(3)} s`),
    );
    assert.deepEqual(await visit.page.$eval("#time", ({ min, max }) => [min, max]), ["0", "1"]);
    await visit.seek(0.45);
    assert.equal(await visit.text("#lanes output"), `tip speed ${peak_speed.toFixed(0)}`);
    const before = await visit.picture();
    await visit.press("#play");
    await visit.page.waitForFunction(() => document.getElementById("time").valueAsNumber !== 0.45);
    await visit.press("#play");
    assert.notEqual(await visit.picture(), before);
    await visit.seek(0.9);
    assert.equal(await visit.text("#lanes output"), "tip speed 0");
  },
);

for (const name of ["audit", "inspect"]) {
  testPage(
    name,
    "both weapons of a dual wield lie over their meshes, as do the hurtboxes",
    async (visit) => {
      await visit.select("#take", "Dualwield_Attack");
      assert.deepEqual((await visit.texts("#lanes b")).sort(), ["Sword", "Sword_Offhand"]);
      await visit.seek(0);
      await visit.press("#front");
      await visit.showOnly("mesh", "idle", "hurtbox");
      const [weapons, [middle]] = [
        await visit.pixels("idle"),
        middleOf(await visit.pixels("hurtbox")),
      ];
      for (const [side, weapon] of [
        [1, "Sword"],
        [-1, "Sword_Offhand"],
      ]) {
        const tip = await visit.pointAt(middleOf(weapons.filter(([x]) => side * (x - middle) > 0)));
        assert.match(tip, new RegExp(`^${weapon}: weapon on hand.*\n${weapon}: mesh of fighter$`));
      }
      assert.match(
        await visit.pointAt(middleOf(await visit.pixels("hurtbox"))),
        /hurtbox on .*\nBody: mesh/,
      );
    },
  );
}

testPage("inspect", "a level sweep is as thick as its weapon", async (visit) => {
  await visit.select("#take", "Attack_0");
  await visit.press("#front");
  const heightOf = async (ink) => {
    await visit.showOnly(ink);
    return new Set((await visit.pixels()).map(([, y]) => y)).size;
  };
  const [sweep, weapon] = [await heightOf("truth"), await heightOf("weapon")];
  assert.ok(weapon > 10 && Math.abs(sweep - weapon) <= 2, `${sweep} and ${weapon}`);
});

testPage(
  "inspect",
  "hurtboxes and fits are listed as the report has them",
  async (visit, report) => {
    assert.deepEqual(
      await visit.texts("#outcomes .who"),
      report.hurtboxes.map(({ name }) => name),
    );
    await visit.select("#take", "Sword, from close");
    const { fit } = report.weapons.find(({ name }) => name === "Sword");
    assert.ok((await visit.texts("#details dd")).includes(`${(100 * fit.coverage).toFixed(1)}%`));
    assert.match(await visit.pointAt(middleOf(await visit.pixels("idle"))), /Sword: mesh/);
  },
);

testPage("veteran", "every attack is kept, and the page says so", async (visit, { attacks }) => {
  assert.equal(attacks.length, 71);
  assert.equal((await visit.texts("#take option")).length, 71);
  assert.match(await visit.text("#notes"), /Every attack is drawn, 71 in all/);
  const last = (await visit.texts("#attacks .who")).at(-1);
  await visit.press("#attacks button", last);
  assert.equal(await visit.page.$eval("#take", (menu) => menu.selectedOptions[0].text), last);
});
