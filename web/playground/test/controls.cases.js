import assert from "node:assert/strict";

import { PHONE, testPage } from "./harness.js";
import { windmill } from "./windmill.js";

const hits = async (visit) => (await visit.score()).bladetrace.hits;

testPage(
  "a keyboard reaches every control, attacks between two frames, and runs",
  async (visit) => {
    const { keyboard } = visit.page;
    const stops = [];
    for (let stop = 0; stop < 8; stop++) {
      await keyboard.press("Tab");
      stops.push(
        await visit.page.evaluate(() => document.activeElement.id || document.activeElement.name),
      );
    }
    assert.deepEqual(stops, [
      "canvas",
      "manual",
      "rate",
      "method",
      "compare",
      "open",
      "autopilot",
      "shapes",
    ]);

    await visit.setRate(5);
    await keyboard.press("Tab");
    await keyboard.press("ArrowDown");
    await visit.play(0.25);
    assert.match(await visit.text("#headline"), /^Bézier recipe at 5 fps/);

    await visit.reload();
    await visit.setRate(5);
    await visit.page.click("#bladetrace");
    await visit.until(() => document.activeElement.id === "canvas");
    await keyboard.press("Space");
    assert.deepEqual(await visit.play(2), ["Hit"]);
    const landed = await hits(visit);
    assert.deepEqual(await visit.play(2), [], "It no longer fights by itself.");

    await keyboard.down("ArrowDown");
    await visit.play(1.5);
    await keyboard.up("ArrowDown");
    await keyboard.press("Space");
    await visit.play(1);
    assert.equal(await hits(visit), landed, "It has run out of reach.");
  },
);

testPage(
  "a phone fits the page, and two fingers attack and run",
  async (visit) => {
    const { page } = visit;
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
    const boxes = await page.$$eval(
      "#stick, #attack, #rate, .method, #compare, .switches label, #open",
      (all) => all.map((control) => control.getBoundingClientRect().toJSON()),
    );
    assert.ok(boxes.every(({ width, height }) => width >= 44 && height >= 44));
    assert.ok(
      boxes.slice(0, 6).every(({ bottom }) => bottom <= PHONE.height),
      "It needs no scrolling.",
    );

    await page.tap("#bladetrace");
    await page.tap("#attack");
    assert.deepEqual(await visit.play(2), ["Hit"]);
    const landed = await hits(visit);

    const [stick, attack] = boxes;
    await page.touchscreen.touchStart(stick.x + stick.width / 2, stick.bottom - 5);
    await visit.play(1.5);
    await page.touchscreen.touchStart(attack.x + 40, attack.y + 40);
    await visit.play(1);
    assert.equal(await hits(visit), landed, "It has run out of reach.");
    assert.ok((await visit.pixels([0x52, 0xe5, 0xa3])) > 20, "It swings there.");
  },
  { viewport: PHONE },
);

testPage(
  "after a correction in the form, the game's keys play and leave it alone",
  async (visit) => {
    const { page } = visit;
    // Typing in a list would choose a name that begins with that key.
    const bytes = windmill(({ animations }) =>
      animations.push(...["Wave", "Aim", "Dance", "3"].map((name) => ({ ...animations[0], name }))),
    );
    await visit.drop("windmill.glb", bytes);
    await visit.type("#cast-start", "0.11");
    const fields = ["#cast-attack", "#cast-weapon", "#cast-start", "#cast-end"];
    const form = () => Promise.all(fields.map((field) => visit.value(field)));
    const focused = () => page.evaluate(() => document.activeElement.id);
    const before = await form();
    for (const field of fields) {
      for (const key of ["KeyW", "KeyA", "KeyS", "KeyD", "Space"]) {
        await page.$eval("#autopilot", (box) => (box.checked = true));
        await page.$eval(field, (control) => [control.focus(), control.select?.()]);
        await page.keyboard.press(key);
        assert.equal(await page.$("#autopilot:checked"), null, `${key} plays from ${field}`);
        assert.equal(await focused(), "canvas");
      }
    }
    await page.focus("#cast-attack");
    await page.keyboard.press("3");
    assert.deepEqual(await form(), before);
    assert.deepEqual(await visit.play(2), ["Hit"]);

    await page.focus("#cast-end");
    await page.keyboard.press("ArrowUp");
    assert.equal(await visit.value("#cast-end"), "0.34", "It steps by a hundredth of a second.");
    await page.keyboard.press("Enter");
    assert.equal(await focused(), "canvas");

    const { right, top, height } = await page.$eval("#cast-end", (input) =>
      input.getBoundingClientRect().toJSON(),
    );
    await page.mouse.click(right - 14, top + height / 2 - 4);
    assert.equal(await visit.value("#cast-end"), "0.35");
    assert.equal(await focused(), "canvas", "After a click on the spinner, the arrows run too.");
  },
);

testPage(
  "a swipe over the yard scrolls a phone, and only a tap attacks",
  async (visit) => {
    const { page } = visit;
    const finger = await page.touchscreen.touchStart(180, 280);
    for (let y = 260; y >= 120; y -= 20) await finger.move(180, y);
    await finger.end();
    await visit.until(() => scrollY > 50);
    assert.ok(await page.$("#autopilot:checked"), "It still fights by itself.");

    await visit.reload();
    await page.tap("#bladetrace");
    await page.tap("#canvas");
    assert.deepEqual(await visit.play(2), ["Hit"]);
    assert.deepEqual(await visit.play(2), []);
  },
  { viewport: PHONE },
);
