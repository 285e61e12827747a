// The pages of `audit` and `inspect`.

import assert from "node:assert/strict";

import { MARKUP } from "./fighter.js";
import { PHONE, testPage } from "./harness.js";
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
    assert.equal((await visit.texts("#lanes output"))[0], `tip speed ${peak_speed.toFixed(0)}`);
    const before = await visit.picture();
    await visit.press("#play");
    await visit.page.waitForFunction(() => document.getElementById("time").valueAsNumber !== 0.45);
    await visit.press("#play");
    assert.notEqual(await visit.picture(), before);
    await visit.seek(0.9);
    assert.deepEqual(await visit.texts("#lanes output"), ["tip speed 0"]);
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

testPage(
  "parts",
  "every part of a weapon lies in its sweep",
  async (visit, { attacks }) => {
    for (const clip of ["Slash", "Chop"]) {
      const [{ start, end }] = attacks.find((attack) => attack.clip === clip).windows;
      await visit.select("#take", clip);
      await visit.seek((start + end) / 2);
      await visit.showOnly("truth");
      const sweep = new Set((await visit.pixels()).map(String));
      await visit.showOnly("weapon");
      const weapon = await visit.pixels("weapon");
      const outside = weapon.filter((place) => !sweep.has(String(place)));
      assert.ok(outside.length < 0.05 * weapon.length, `${outside.length} of ${weapon.length}`);
    }
    assert.ok((await visit.pixels("weapon")).length > 100);
    await visit.select("#take", "Sword, from close");
    await visit.showOnly("idle");
    assert.ok((await visit.texts("#labels span")).includes("Sword/tip"));
  },
  PHONE,
);

testPage("parts", "a chosen hurtbox has its sizes in world units", async (visit) => {
  await visit.press("#outcomes button", "head");
  assert.deepEqual((await visit.texts("#details dd")).slice(1, 4), [
    "2.0000",
    "radius 0.200, 1.400 end to end",
    "0.400 × 0.800 × 1.200",
  ]);
});

for (const name of ["doubtful", "doubtful-audit"]) {
  testPage(name, "warnings stand above the picture, and lead to their clips", async (visit) => {
    const warnings = await visit.texts("#warnings li");
    assert.equal(await visit.text("#warnings summary"), `${warnings.length} warnings`);
    assert.ok(warnings.some((text) => text.includes('"Attack_1"')));
    const top = (selector) => visit.page.$eval(selector, (own) => own.getBoundingClientRect().top);
    assert.ok(
      (await top("#warnings li")) > 0 && (await top("#warnings li")) < (await top("#view")),
    );
    const marked = warnings.findIndex((text) => /^"Attack_0".*<img.*has no end/.test(text));
    await visit.press(`#warnings li:nth-child(${marked + 1}) button`);
    assert.match(
      await visit.page.$eval("#take", (menu) => menu.selectedOptions[0].text),
      /^Attack_0/,
    );
  });
}

testPage("doubtful", "a doubtful attack says so, and why", async (visit, { attacks }) => {
  const [{ reason }] = attacks.find(({ clip }) => clip === "Attack_1").doubts;
  assert.ok((await visit.text("#warnings li")).includes(reason));
  await visit.select("#take", "Attack_1 (doubtful)");
  assert.ok((await visit.text("#summary")).includes(`Doubtful: ${reason}`));
});

testPage("veteran", "every attack is kept, and the page says so", async (visit, { attacks }) => {
  assert.equal(attacks.length, 71);
  assert.equal((await visit.texts("#take option")).length, 71);
  assert.match(await visit.text("#notes"), /Every attack is drawn, 71 in all/);
  const last = (await visit.texts("#attacks .who")).at(-1);
  await visit.press("#attacks button:last-child");
  assert.equal(await visit.page.$eval("#take", (menu) => menu.selectedOptions[0].text), last);
});
