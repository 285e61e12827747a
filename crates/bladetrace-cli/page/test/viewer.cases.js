// What all the pages share.

import assert from "node:assert/strict";

import { DESKTOP, PHONE, addressOf, testPage } from "./harness.js";
import { middleOf } from "./visit.js";

/** Against white, as WCAG defines it. @param {number[]} colour */
function contrast(colour) {
  const [r, g, b] = colour.map((c) =>
    c / 255 <= 0.04045 ? c / 255 / 12.92 : ((c / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 1.05 / (0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05);
}

for (const [size, viewport] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  for (const [name, words, ink] of [
    ["late", "runner", "gap"],
    ["late", "tower", "gap"],
    ["audit", "missed hit", "missed"],
  ]) {
    const steps = async (visit) => {
      await visit.type(...Array(12).fill("+"), ...Array(25).fill("Shift+ArrowLeft"));
      await visit.page.evaluate(() => scrollTo(0, document.body.scrollHeight));
      await visit.press("#outcomes button", words);
      const [x, y] = middleOf(await visit.pixels(ink));
      assert.equal(
        await visit.page.evaluate((x, y) => document.elementFromPoint(x, y)?.id, x, y),
        "view",
      );
      assert.equal((await visit.texts(".callout")).length, 1);
    };
    testPage(
      name,
      `on a ${size}, choosing "${words}" brings it into view after zooming`,
      steps,
      viewport,
    );
  }
}

testPage(
  "late",
  "a far collider leaves the swing large, also after a look at it",
  async (visit) => {
    const bladeLength = async () => new Set((await visit.pixels("weapon")).map(([x]) => x)).size;
    assert.ok((await bladeLength()) > 150);
    await visit.press("#outcomes button", "tower");
    await visit.press("#outcomes button", "runner");
    assert.ok((await bladeLength()) > 75);
  },
);

testPage(
  "audit",
  "after Back, the controls and the picture are as they were left",
  async (visit) => {
    await visit.select("#take", "Dualwield_Attack");
    await visit.select("#method", "overlap");
    await visit.select("#rate", "5");
    await visit.press("#legend button", "hurtbox");
    await visit.seek(0.5);
    const state = async () => [
      await visit.page.$$eval("select, input", (all) => all.map(({ value }) => value)),
      await visit.texts('#summary, #clock, [aria-current="true"], [aria-pressed="false"]'),
      await visit.picture(),
    ];
    const before = await state();
    await visit.page.goto(addressOf("elsewhere.html"));
    await visit.page.evaluate(() => history.back());
    await visit.settled();
    assert.deepEqual(await state(), before);
    await visit.page.reload();
    await visit.settled();
    assert.deepEqual(await state(), before);
  },
);

testPage(
  "inspect",
  "Escape undoes a choice, and so does the button for a finger",
  async (visit) => {
    const state = async () => [
      await visit.picture(),
      await visit.texts('[aria-current="true"], #details:not([hidden])'),
      await visit.page.evaluate(() => location.hash),
    ];
    const before = await state();
    for (const undo of [() => visit.page.keyboard.press("Escape"), () => visit.press(".close")]) {
      await visit.press("#outcomes button");
      assert.notDeepEqual(await state(), before);
      await undo();
      assert.deepEqual(await state(), before);
    }
  },
);

for (const name of ["duel", "audit"]) {
  testPage(name, "the picture and the slider fit any window together", async (visit) => {
    const sizes = ["1280x400", "1366x625", "844x390", "667x375", "568x320", "540x360", "375x667"];
    for (const size of sizes) {
      const [width, height] = size.split("x").map(Number);
      await visit.page.setViewport({ width, height });
      await visit.press("#outcomes button");
      await visit.page.$eval("#view", (view) => view.scrollIntoView());
      const [view, ...controls] = await visit.page.$$eval("#view, #play, #time", (all) =>
        all.map((element) => element.getBoundingClientRect().toJSON()),
      );
      assert.ok(view.top > -1 && view.height >= 0.45 * height && view.width > width / 2, size);
      assert.ok(
        controls.every(({ bottom }) => bottom <= height),
        size,
      );
      assert.ok(
        await visit.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
        size,
      );
    }
  });
}

testPage("wall", "an address that makes no sense shows the first view", async (visit) => {
  const first = await visit.picture();
  await visit.page.evaluate(
    () => (location.hash = "take=9&method=-1&rate=0.5&outcome=x&hide=constructor"),
  );
  await visit.page.waitForFunction(() => location.hash.startsWith("#take=0"));
  assert.equal(await visit.picture(), first);
});

for (const name of ["wall", "lag", "kill", "corner", "duel", "audit"]) {
  testPage(name, "all that is drawn is in the legend, and has contrast", async (visit) => {
    const inks = await visit.page.$$eval("#legend button", (all) =>
      all.map((entry) => entry.dataset.ink),
    );
    const colours = (selector) =>
      visit.page.$$eval(selector, (all) =>
        all.map((element) => getComputedStyle(element).color.match(/\d+/g).map(Number)),
      );
    assert.ok(
      (await colours("#outcomes b, .name, .caption, #hint")).every(
        (colour) => contrast(colour) >= 4.5,
      ),
    );
    const darkest = (canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      let best = [255, 255, 255];
      for (let i = 0; i < data.length; i += 4) {
        if (data[i + 3] === 0) continue;
        const seen = [0, 1, 2].map((c) => 255 + ((data[i + c] - 255) * data[i + 3]) / 255);
        if (seen[1] < best[1]) best = seen;
      }
      return best;
    };
    let drawn = 0;
    for (const ink of inks) {
      await visit.showOnly(ink);
      const ratio = contrast(await visit.page.$eval("#view", darkest));
      // Some inks are for other moments.
      assert.ok(ratio === 1 || ratio >= 3, `${ink} has ${ratio}`);
      drawn += Number(ratio > 1);
    }
    assert.ok(drawn >= 4);
    await visit.showOnly();
    assert.deepEqual([await visit.pixels(), await visit.texts("#labels span")], [[], []]);
  });
}

testPage("audit", "the keyboard pans, orbits, resets and reaches the chart", async (visit) => {
  const [first, [x, y]] = [await visit.picture(), middleOf(await visit.pixels("weapon"))];
  await visit.type("Shift+ArrowRight", "Shift+ArrowRight");
  const moved = middleOf(await visit.pixels("weapon"));
  assert.deepEqual(
    [moved[0] - x, moved[1] - y].map((by) => Math.round(by) + 0),
    [40, 0],
  );
  const panned = await visit.picture();
  await visit.type("ArrowUp");
  assert.notEqual(await visit.picture(), panned);
  await visit.type("+", "0");
  assert.equal(await visit.picture(), first);

  for (let stops = 0; !(await visit.page.$("#chart :focus")); stops++) {
    assert.ok(stops < 40);
    await visit.page.keyboard.press("Tab");
  }
  for (const key of ["ArrowUp", "ArrowLeft", "Enter"]) await visit.page.keyboard.press(key);
  await visit.settled();
  assert.equal(await visit.text("#ranked-by"), "overlap at 5 fps");
  assert.match(await visit.page.$eval("#chart :focus", ({ title }) => title), /^overlap at 5 fps/);
});

testPage("wall", "the mouse orbits, zooms about itself, and chooses a contact", async (visit) => {
  const { mouse } = visit.page;
  await visit.seek(0.1);
  const [x, y] = middleOf(await visit.pixels("stopped"));
  await mouse.move(x, y);
  await mouse.wheel({ deltaY: -300 });
  await visit.page.waitForFunction(() => document.getElementById("tip").hidden);
  await mouse.click(x, y);
  assert.equal(await visit.text(".callout"), "blocked");
  const before = await visit.picture();
  await mouse.down();
  await mouse.move(x + 60, y + 20, { steps: 2 });
  await mouse.up();
  assert.notEqual(await visit.picture(), before);
});

const fingers = async (visit) => {
  const { touchscreen } = visit.page;
  const [x, y] = middleOf(await visit.pixels("blocker")).map(Math.round);
  await touchscreen.tap(x, y);
  assert.equal(await visit.text("#tip"), "wall: blocker");
  const width = async () => new Set((await visit.pixels("blocker")).map(([x]) => x)).size;
  const before = await width();
  const [left, right] = [
    await touchscreen.touchStart(x - 30, y),
    await touchscreen.touchStart(x + 30, y),
  ];
  await left.move(x - 45, y);
  await right.move(x + 45, y);
  await visit.settled();
  assert.ok(Math.abs((await width()) / before - 1.5) < 0.1);
  await left.end();
  await right.end();
};
testPage("wall", "a tap names a thing, and a pinch zooms", fingers, { ...PHONE, hasTouch: true });

for (const name of ["duel", "audit", "doubtful"]) {
  const steps = async (visit) => {
    const measure = (all) =>
      all.map((control) => [
        control.outerHTML.slice(0, 60),
        Math.min(control.offsetWidth, control.offsetHeight),
      ]);
    const sizes = (await visit.page.$$eval("button, select, input", measure)).filter(
      ([, size]) => size > 0,
    );
    assert.ok(sizes.length > 8);
    assert.deepEqual(
      sizes.filter(([, size]) => size < 44),
      [],
    );
    assert.ok(await visit.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  };
  testPage(
    name,
    "on a phone, controls are large enough to touch and nothing sticks out",
    steps,
    PHONE,
  );
}

for (const name of ["corner", "audit", "inspect", "solids"]) {
  testPage(name, "its still is a picture, in which names stay text", async (visit) => {
    await visit.page.goto(addressOf(`${name}.svg`));
    const count = (selector) =>
      visit.page.evaluate((selector) => document.querySelectorAll(selector).length, selector);
    assert.equal(await count("parsererror, script"), 0);
    assert.ok((await count("svg svg path")) > 5);
  });
}
