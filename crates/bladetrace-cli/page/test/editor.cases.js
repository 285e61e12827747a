// The page of `edit`. What it saves is judged by the program's other commands.

import assert from "node:assert/strict";

import { BLOW } from "./duellist.js";
import { keyed, testEditor } from "./editing.js";
import { MARKUP } from "./fighter.js";

const SHEET = `# The duellist.
version = 1
model = "duellist.gltf"
fps = 30

[clips.Attack_Still]
attack = false  # Only a pose.
`;

/** @type {(found: number, wanted: number, slack: number) => void} */
const near = (found, wanted, slack) =>
  assert.ok(Math.abs(found - wanted) <= slack, `${found} is not ${wanted}`);

/** Whether closing the page would ask first. @param {import("./editing.js").Editing} visit */
const asksFirst = (visit) =>
  visit.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

testEditor(
  "a wrong guess becomes a saved file whose bake hits",
  undefined,
  async (visit, files, exit) => {
    // The foe stands halfway through the second sword's turn.
    const [radius, way] = [0.1, 0.6];
    const [x, z] = [BLOW.hand[0] + way, -way];
    const early = Math.asin((radius + BLOW.thickness / 2) / Math.hypot(way, way));
    const share = (45 - (early * 180) / Math.PI) / BLOW.degrees;
    const time = BLOW.start + share * (BLOW.end - BLOW.start);
    const hitsOf = (file) => {
      const shape = { type: "capsule", a: [x, 0.2, z], b: [x, 1.8, z], radius };
      const bodies = [{ name: "red", file, layers: [{ clip: "Attack_Feint" }] }];
      const colliders = [{ name: "foe", role: "hurtbox", shape }];
      files.write("scene.json", JSON.stringify({ version: 1, bodies, colliders }));
      const { events } = JSON.parse(files.run("run", "scene.json", "--json"));
      return events.filter(({ kind }) => kind === "hit");
    };
    files.run("bake", "duellist.gltf", "-o", "guessed.baked");
    assert.deepEqual(hitsOf("guessed.baked"), []);

    assert.match((await visit.texts("#clip-list > *")).join("\n"), /^Doubtful \(\d\)\n/);
    await visit.press("#clip-list button", "Attack_Still");
    assert.notEqual(await visit.text("#attack .doubt"), "");
    await visit.click("is-attack");
    assert.equal(await visit.text("#attack .doubt"), "");

    await visit.press("#clip-list button", "Attack_Feint");
    const numbers = { radius, height: 1.8, ahead: z, aside: -x };
    for (const [name, value] of Object.entries(numbers)) await visit.fill(`dummy-${name}`, value);
    assert.match(await visit.text("#summary"), /^Misses the dummy by /);

    await visit.click("pick-instead");
    await visit.clickOn("idle", "Dagger");
    assert.deepEqual(await visit.texts("#attack .weapon b"), ["Dagger"]);
    await visit.fill("lane-0-0-start", 0.7);
    await visit.fill("lane-0-0-end", 0.8);
    assert.match(await visit.text("#summary"), /^Misses the dummy by /);

    // The strip is the clip's two seconds.
    const second = (await (await visit.page.$(".strip")).boundingBox()).width / 2;
    await visit.drag(".span", 0.1 * second, 0);
    await visit.drag(".grip.end", 0.5 * second, 0);
    near(await visit.number("lane-0-0-start"), 0.8, 0.006);
    near(await visit.number("lane-0-0-end"), 1.4, 0.011);
    const shown = Number((await visit.text("#summary")).match(/^Hits the dummy at (.*) s/)[1]);
    near(shown, time, 0.01);
    await visit.press("#undo");
    assert.match(await visit.text("#summary"), /^Misses/);
    await visit.press("#redo");

    // The dummy answers to its handle as to its numbers.
    await visit.drag('[data-handle="dummy-range"]', -250, 0);
    assert.ok((await visit.number("dummy-ahead")) < -1.2);
    assert.match(await visit.text("#summary"), /^Misses/);
    assert.match(await visit.text("#outcomes b"), /^[\d.]+ beyond$/);

    assert.throws(files.read, /ENOENT/);
    await visit.press("#bake");
    assert.equal(await visit.text("#saved"), "Saved");
    const [hit, ...others] = hitsOf("duellist.baked");
    assert.deepEqual([hit.weapon, others], ["red/Dagger", []]);
    near(hit.time, shown, 0.001);
    files.run("bake", "duellist.toml", "-o", "again.baked");
    assert.equal(files.read("again.baked"), files.read("duellist.baked"));
    await visit.page.click("#quit");
    assert.equal(await exit, 0);
  },
);

testEditor("shapes are moved, sized, added and removed", SHEET, async (visit, files) => {
  const saved = async () => {
    await visit.shortcut("s");
    return JSON.parse(files.run("inspect", "duellist.toml", "--json")).hurtboxes;
  };
  const fitted = await saved();
  await visit.click("clip-rest");
  await visit.press("#front");
  await visit.clickOn("hurtbox", fitted[0].name);
  assert.equal(await visit.text("#chosen h2"), fitted[0].name);
  await visit.fill("shape-Radius", 0.25);
  assert.equal((await saved())[0].shapes.filter(({ radius }) => radius === 0.25).length, 1);
  await visit.click("fit");
  assert.deepEqual(await saved(), fitted);

  await visit.select(keyed("new-bone"), "hand.R");
  await visit.click("new-collider");
  await visit.click("add-box");
  await visit.click("shape-0");
  await visit.click("remove-shape");
  await visit.fill("shape-Size X", 0.6);
  // From the front, the handle at that face is 0.3 to the left of the middle.
  const [face, middle] = ["size-0", "move"].map((id) => `[data-handle="${id}"]`);
  const unit = ((await visit.middle(middle))[0] - (await visit.middle(face))[0]) / 0.3;
  const height = await visit.number("shape-Centre Y");
  await visit.drag(face, -0.1 * unit, 0);
  await visit.drag(middle, -0.2 * unit, 0);
  await visit.drag('[data-handle="Y"]', 30, -0.3 * unit);
  await visit.fill("shape-Turn ° Z", 90);
  const { bone, shapes } = (await saved()).at(-1);
  assert.deepEqual([bone, shapes.map(({ type }) => type)], ["hand.R", ["box"]]);
  const [{ center, half_extents, rotation }] = shapes;
  [-0.2, height + 0.3, 0].forEach((wanted, i) => near(center[i], wanted, 0.01));
  [0, 0, Math.SQRT1_2, Math.SQRT1_2].forEach((wanted, i) => near(rotation[i], wanted, 1e-4));
  near(half_extents[0], 0.4, 0.01);

  await visit.click("remove-shape");
  assert.deepEqual(await saved(), fitted);
  assert.equal(files.read(), SHEET);
});

testEditor(
  "guards and notifies keep to frames, and names stay text",
  SHEET,
  async (visit, files) => {
    await visit.press("#clip-list button", `Idle ${MARKUP}`);
    assert.equal(await visit.text("#attack h2"), `Idle ${MARKUP}`);
    const frame = (await (await visit.page.$("#lanes")).boundingBox()).width / 60;
    await visit.seek(0.5);
    await visit.click("add-lane");
    await visit.fill("lane-0-0-end", 24);
    await visit.drag(".grip.start", -5.2 * frame, 0);
    await visit.seek(1);
    await visit.select(keyed("add-kind"), "Parry");
    await visit.click("add-lane");
    await visit.select(keyed("add-kind"), "Notify");
    await visit.fill("add-name", "<img src=x>");
    await visit.drag(".instant", 14.8 * frame, 0);
    // Handles lie on their shapes only if the picture is drawn at the size that the lanes leave it.
    assert.ok(await visit.page.$eval("#view", (view) => view.height === view.clientHeight));
    // A second window at a time that has one goes after it.
    await visit.seek(0.5);
    await visit.click("lane-1-add");
    assert.equal(await visit.number("lane-1-1-start"), 25);
    await visit.click("lane-1-1-remove");
    await visit.press("#bake");
    const { clips } = JSON.parse(files.run("inspect", "duellist.baked", "--json"));
    const { windows, notifies } = clips.find(({ name }) => name.includes(MARKUP));
    const starts = windows.map(({ kind, start }) => [kind, Math.round(1000 * start)]);
    assert.deepEqual(starts.sort(), [
      ["invulnerable", 333],
      ["parry", 1000],
    ]);
    assert.deepEqual(notifies, [{ name: "<img src=x>", start: 1.5, end: 1.5 }]);
    assert.ok(files.read().startsWith(SHEET) && files.read().includes('"10f..24f"'));

    await visit.select(keyed("add-kind"), "Notify");
    await visit.fill("add-name", "n".repeat(40));
    assert.match(await visit.text("#notice.fault"), /1 to 39 bytes/);
    assert.equal(await visit.text("#saved"), "Saved");
  },
);

testEditor("no work is lost, the user's or another's", SHEET, async (visit, files, exit) => {
  assert.equal(await asksFirst(visit), false);
  await visit.click("confirm");
  assert.equal(await asksFirst(visit), true);
  await visit.shortcut("z");
  assert.equal(await asksFirst(visit), false);
  await visit.shortcut("y");

  const theirs = `${SHEET}# Theirs.\n`;
  files.write("duellist.toml", theirs);
  await visit.press("#quit");
  await visit.press("#question button", "Save and quit");
  await visit.page.waitForSelector("#notice.fault");
  assert.match(await visit.text("#notice"), /duellist.toml has changed on disk/);
  assert.equal(files.read(), theirs);
  await visit.click("reload");
  assert.equal(await visit.text("#text"), theirs.trim());

  await visit.click("confirm");
  await visit.press("#quit");
  await visit.press("#question button", "Cancel");
  await visit.press("#quit");
  await visit.page.click('#question [value="save"]');
  assert.equal(await exit, 0);
  assert.match(files.read(), /# Theirs/);
  const [attack] = JSON.parse(files.run("inspect", "duellist.toml", "--json")).attacks;
  assert.deepEqual([attack.weapon_basis, attack.window_basis], ["given", "given"]);
});
