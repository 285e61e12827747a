// The page of `run`.

import assert from "node:assert/strict";

import { MARKUP } from "./fighter.js";
import { testPage } from "./harness.js";
import { distance, middleOf } from "./visit.js";

testPage(
  "late",
  "a miss is listed as --explain has it, and its gap is drawn",
  async (visit, { explanations }) => {
    const rows = explanations.map(
      (miss) => `${miss.time.toFixed(4)} ${miss.target} missed by ${miss.distance.toFixed(4)}`,
    );
    assert.deepEqual(await visit.texts("#outcomes button"), rows);
    await visit.press("#front");
    const [gap, blade, runner] = [
      await visit.pixels("gap"),
      await visit.pixels("weapon"),
      await visit.pixels("hurtbox"),
    ];
    assert.ok(
      distance(gap, blade) < 4 && distance(gap, runner) < 4 && distance(blade, runner) > 20,
    );
  },
);

for (const [name, rule, cause] of [
  ["wall", "blocked", "a blocker"],
  ["parry", "clashed", "a clash"],
]) {
  testPage(
    name,
    "a spared target has its rule, and the swing is seen to have ended",
    async (visit) => {
      await visit.press("#outcomes button", `spared dropped: ${rule}`);
      assert.match(await visit.text("#details"), new RegExp(`${cause} had ended the swing`));
      assert.match(await visit.text("#lanes"), new RegExp(`ended by ${cause}`));
      assert.ok((await visit.texts("#labels span")).includes("blade (not swinging)"));
      assert.equal((await visit.pixels("weapon")).length, 0);
      assert.ok(distance(await visit.pixels("idle"), await visit.pixels("dropped")) < 3);
      assert.ok((await visit.pixels("ended")).length > 20);
    },
  );
}

testPage("lag", "the target is drawn where it is, and where the attacker saw it", async (visit) => {
  assert.match(await visit.text("#details"), /View delay\s*100 ms/);
  assert.ok((await visit.texts("#labels span")).includes("runner, as seen 100 ms ago"));
  const blade = await visit.pixels("weapon");
  assert.ok(distance(blade, await visit.pixels("hit")) < 3);
  assert.ok(distance(blade, await visit.pixels("hurtbox")) > 20);
  await visit.seek(0.91);
  assert.match(await visit.pointAt(middleOf(await visit.pixels("seen"))), /as the attacker saw it/);
});

testPage("self", "a lagged attacker has no second view of himself", async (visit) => {
  assert.deepEqual(await visit.texts("#outcomes .who"), ["runner"]);
  await visit.seek(0.91);
  const names = await visit.texts("#labels span");
  assert.deepEqual(names.sort(), ["blade", "chest", "runner", "runner, as seen 100 ms ago"]);
});

testPage(
  "kill",
  "a kill is named, drawn on its victim and marked in time",
  async (visit, report) => {
    const { time } = report.events[0];
    assert.match(await visit.text("#headline"), /: 1 kill\.$/);
    assert.equal(await visit.text(".callout"), "kill, hit-stop");
    assert.ok((await visit.texts("#labels span")).includes("leg (killed)"));
    assert.ok(distance(await visit.pixels("weapon"), await visit.pixels("killed")) < 3);
    assert.ok((await visit.texts(".caption")).includes(`killed at ${time.toFixed(3)} s, by blade`));
    await visit.press("#outcomes button", "head");
    assert.ok((await visit.text("#details")).includes(`killed at ${time.toFixed(4)} s, by blade`));
    assert.ok((await visit.texts("#labels span")).includes("head (killed)"));
    await visit.select("#take", "1: club");
    assert.match(await visit.text("#summary"), /ended by its attacker's death/);
  },
);

testPage(
  "kill",
  "a hit-stop has its length, and the weapon is seen to wait",
  async (visit, report) => {
    const [start, end] = [0, 0.05].map((after) => report.events[0].time + after);
    assert.ok((await visit.text("#details")).includes(`for 50 ms, until ${end.toFixed(4)} s`));
    const captions = await visit.texts(".caption");
    assert.ok(captions.includes(`hit-stop ${start.toFixed(3)}–${end.toFixed(3)} s`), `${captions}`);
    const blade = async (time) => {
      await visit.seek(time);
      return (await visit.texts("#labels span")).find((name) => name.startsWith("blade"));
    };
    for (const time of [start + 0.001, end - 0.001])
      assert.equal(await blade(time), "blade (in a hit-stop)");
    for (const time of [start - 0.001, end + 0.001]) assert.equal(await blade(time), "blade");
  },
);

testPage(
  "wall",
  "things have names and roles, and a contact has its figures",
  async (visit, { events: [hit] }) => {
    const figures = await visit.texts("#details dd");
    for (const figure of [
      `${hit.time.toFixed(5)} s`,
      hit.closing_speed.toFixed(2),
      hit.along.toFixed(2),
    ]) {
      assert.ok(figures.includes(figure), `${figure} is not among ${figures}`);
    }
    await visit.seek(0.1);
    // The wall has been struck by now, and still looks like a wall.
    assert.equal(await visit.pointAt(middleOf(await visit.pixels("blocker"))), "wall: blocker");
    assert.equal(await visit.pointAt(middleOf(await visit.pixels("hit"))), "first: hurtbox, hit");
  },
);

testPage(
  "wall",
  "labels and colours belong to the moment shown",
  async (visit, { events: [hit] }) => {
    assert.equal(await visit.text(".callout"), "hit");
    await visit.seek(hit.time - 0.004);
    assert.equal(await visit.text(".callout"), "");
    assert.equal((await visit.pixels("hit")).length + (await visit.pixels("dropped")).length, 0);
    await visit.seek(hit.time + 0.004);
    assert.equal(await visit.text(".callout"), "");
    assert.ok((await visit.pixels("hit")).length > 50);
    assert.equal((await visit.pixels("dropped")).length, 0);
  },
);

testPage(
  "minute",
  "each swing is shown by itself, with the blade on its contact",
  async (visit, { events }) => {
    assert.equal((await visit.texts("#take option")).length, events.length);
    for (const [swing, { time }] of events.entries()) {
      await visit.select("#take", `${swing}: blade`);
      assert.deepEqual(await visit.texts("#outcomes button"), [`${time.toFixed(4)} post hit`]);
      assert.ok(await visit.page.$eval("#time", ({ min, max }) => max - min < 1));
      await visit.press("#front");
      // The blade's outline is as far from the post's centre as the post's own.
      await visit.showOnly("weapon");
      const blade = await visit.pixels("weapon");
      await visit.showOnly("hit");
      await visit.seek(time + 1e-6);
      const post = await visit.pixels("hit");
      const radius = (Math.max(...post.map(([x]) => x)) - Math.min(...post.map(([x]) => x))) / 2;
      const centre = [
        Math.min(...post.map(([x]) => x)) + radius,
        Math.min(...post.map(([, y]) => y)) + radius,
      ];
      assert.ok(Math.abs(distance(blade, [centre]) - radius) < 2.5, `swing ${swing}`);
      await visit.showOnly("weapon", "hit");
    }
  },
);

testPage(
  "duel",
  "a body has its layers and windows, and the dead are gone",
  async (visit, { events: [kill] }) => {
    assert.deepEqual(await visit.texts("#lanes b"), [
      "red: Attack_0",
      "red: Dualwield_Attack on chest",
      "blade",
      MARKUP,
    ]);
    assert.deepEqual(await visit.texts(".caption"), [
      "swing 0, 0.300–0.600 s",
      `killed at ${kill.time.toFixed(3)} s, by blade`,
    ]);
    await visit.showOnly("mesh", "hurtbox", "hit");
    await visit.seek(0.35);
    assert.match(await visit.text("#lanes"), /weight 0\.25/);
    const heart = middleOf(await visit.pixels("hurtbox"));
    assert.equal(
      await visit.pointAt(heart),
      `heart: hurtbox on chest of ${MARKUP}\nBody: mesh of ${MARKUP}`,
    );
    await visit.seek(kill.time + 0.01);
    assert.equal(
      await visit.pointAt([heart[0], heart[1] + 1]).then((tip) => /heart:|mesh/.test(tip)),
      false,
    );
  },
);

testPage(
  "corner",
  "a method's missed hit is shown beside the true motion",
  async (visit, { events }) => {
    assert.deepEqual(events, []);
    assert.equal(await visit.text(".callout"), "missed hit");
    assert.ok((await visit.texts("#labels span")).includes(MARKUP));
    assert.ok(
      (await visit.pixels("method")).length > 100 && (await visit.pixels("truth")).length > 100,
    );
    await visit.select("#method", "exact");
    assert.equal(await visit.text("#summary"), "1 hit.");
  },
);

testPage("solids", "a compound is drawn whole, with its hull's radius", async (visit) => {
  assert.match(await visit.text("#details"), /Weapon's shape\s*1/);
  await visit.press("#front");
  await visit.seek(Number((await visit.text("#details dd")).split(" ")[0]) + 1e-5);
  await visit.showOnly("weapon");
  const weapon = await visit.pixels("weapon");
  await visit.showOnly("hit");
  assert.ok(distance(weapon, await visit.pixels("hit")) < 2);
});

testPage("settled", "a hit-stop begins when its hit has settled", async (visit, { events }) => {
  const [start, end] = [0.02, 0.07].map((after) => (events[0].time + after).toFixed(3));
  assert.match(await visit.text("#details"), /hit, hit-stop.*for 50 ms/s);
  assert.ok((await visit.texts(".caption")).includes(`hit-stop ${start}–${end} s`));
});
