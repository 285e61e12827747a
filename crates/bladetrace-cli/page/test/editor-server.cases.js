// The server of `edit`, with no browser: what it refuses, and what it makes of a character file.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { request } from "node:http";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { desk } from "./editing.js";

const HEAD = 'version = 1\nmodel = "duellist.gltf"\n';

/** @param {URL} address @param {import("node:http").RequestOptions} options @param {string} [body] */
const ask = (address, options, body) =>
  new Promise((done, fail) => {
    const answer = async (response) =>
      done({
        status: response.statusCode,
        text: Buffer.concat(await response.toArray()).toString(),
      });
    request(address, { method: "POST", agent: false, ...options }, answer)
      .on("error", fail)
      .end(body);
  });

/** Starts the editor, and gives a way to send it orders as its page does. */
async function start(files, ...args) {
  const { address } = await files.edit(...args);
  let revision = 0;
  const order = async (action) => {
    const { status, text } = await ask(address, {}, JSON.stringify({ revision, action }));
    assert.equal(status, 200, text);
    const reply = JSON.parse(text);
    revision = reply.status.revision;
    return reply;
  };
  const correct = async (correction) => {
    const { is_refused, message, view } = await order({ correct: correction });
    assert.equal(is_refused, false, message);
    return view.facts;
  };
  return { address, order, correct };
}

test("edit: only its own page is answered", async (context) => {
  const files = desk(context);
  const [{ address }, other] = [
    await start(files, "duellist.gltf"),
    await files.edit("duellist.gltf"),
  ];
  assert.equal(address.hostname, "127.0.0.1");
  assert.match(address.search, /^\?token=[0-9a-f]{32}$/);
  assert.notEqual(address.search, other.address.search);

  // Each of these goes to the editor that was started above, whatever its headers say.
  const save = JSON.stringify({ revision: 0, action: "save" });
  const refusals = [
    [403, { path: "/" }],
    [403, { path: "/?token=" }],
    [403, { path: `/${address.search.slice(0, -1)}` }],
    [403, { path: `/${other.address.search}` }],
    [403, { path: "/", method: "GET" }, ""],
    [403, { headers: { Origin: "http://elsewhere.invalid" } }],
    [403, { headers: { Origin: other.address.origin } }],
    [403, { headers: { Origin: "null" } }],
    [403, { headers: { Host: `elsewhere.invalid:${address.port}` } }],
    [404, { path: `/duellist.gltf${address.search}`, method: "GET" }, ""],
    [405, { method: "PUT" }],
    [413, {}, save.padEnd(2 ** 20 + 1)],
    [413, { headers: { "Transfer-Encoding": "chunked" } }, save.padEnd(2 ** 20 + 1)],
    [400, {}, "{"],
    [400, {}, JSON.stringify({ revision: 0, action: "save", file: "other.toml" })],
  ];
  for (const [wanted, options, body = save] of refusals) {
    const { status, text } = await ask(address, options, body);
    assert.equal(status, wanted, JSON.stringify(options));
    assert.ok(!text.includes(address.search.slice(7)));
  }
  const stale = await ask(address, {}, JSON.stringify({ revision: 7, action: "save" }));
  assert.match(JSON.parse(stale.text).message, /another tab/);
  assert.deepEqual(readdirSync(files.folder), ["duellist.gltf"]);

  const bake = JSON.stringify({ revision: 0, action: "bake" });
  assert.equal((await ask(address, { headers: { Origin: address.origin } }, bake)).status, 200);
  assert.deepEqual(readdirSync(files.folder).sort(), [
    "duellist.baked",
    "duellist.gltf",
    "duellist.toml",
  ]);
});

test("edit: it writes over nothing but its own", async (context) => {
  const files = desk(context);
  files.write("notes.txt", "Mine.");
  for (const output of ["duellist.gltf", "duellist.toml", "notes.txt"]) {
    const edit = () => files.run("edit", "duellist.gltf", "--no-open", "-o", output);
    assert.throws(edit, { status: 2 });
  }
  const { order } = await start(files, "duellist.gltf", "--write", "a.toml", "-o", "b.baked");
  files.write("b.baked", "Theirs.");
  assert.equal((await order("bake")).is_conflict, true);
  assert.throws(() => files.read("a.toml"), /ENOENT/);
  files.write("a.toml", "# Theirs.");
  assert.equal((await order("save")).is_conflict, true);
  assert.deepEqual(["a.toml", "b.baked"].map(files.read), ["# Theirs.", "Theirs."]);
});

test("edit: comments, other keys and line ends outlast corrections", async (context) => {
  const sheet = `${HEAD}
[clips."Attack_*"]
invulnerable = "0..0.1"
notify.step = 0.1

# One.
[clips.attack_feint]
# Two.
hit = [
  "0.2..0.3", # Three.
  "0.31..0.4",
] # Four.
rules = { margin = 0.01 } # Five.

[hurtboxes.hips]
thickness = 1.1 # Six.
priority = 3
# Seven.
`.replaceAll("\n", "\r\n");
  const files = desk(context, sheet);
  const { order, correct } = await start(files, "duellist.gltf");
  await order({ show: 0 });
  const times = (kind, name, ...times) => correct({ type: "times", clip: 0, kind, name, times });
  await correct({ type: "weapons", clip: 0, names: ["Sword", "Dagger"] });
  await times("hit", "Dagger", [0.8, 1.4]);
  await times("invulnerable", "*");
  const { lanes } = await times("notify", "step");
  assert.deepEqual(
    lanes.map(({ name, times }) => [name, ...times]),
    [
      ["Sword", [0.2, 0.3], [0.31, 0.4]],
      ["Dagger", [0.8, 1.4]],
    ],
  );
  const last = await correct({ type: "weapons", clip: 0, names: ["Dagger"] });
  assert.deepEqual(
    last.lanes.map(({ name }) => name),
    ["Dagger"],
  );
  const shapes = [{ type: "sphere", center: [0, 1, 0], radius: 0.5 }];
  await correct({ type: "shapes", role: "hurtbox", name: "hips", bone: "hips", shapes });

  const faulty = [
    { type: "weapons", clip: 0, names: ["Swrod"] },
    { type: "weapons", clip: 9, names: ["Sword"] },
    { type: "times", clip: 0, kind: "hit", name: "Dagger", times: [[1, 0.5]] },
    { type: "shapes", role: "hurtbox", name: "tail", bone: "tail", shapes },
    { type: "shapes", role: "weapon", name: "Dagger", bone: "hand.L", shapes: [] },
  ];
  const { text } = (await order("look")).view.facts;
  for (const correction of faulty) {
    const { is_refused, view } = await order({ correct: correction });
    assert.deepEqual([is_refused, view.facts.text], [true, text]);
  }

  await order("save");
  assert.deepEqual(files.read().match(/# \w+/g).sort(), sheet.match(/# \w+/g).sort());
  assert.doesNotMatch(files.read(), /[^\r]\n/);
  const { attacks, hurtboxes } = JSON.parse(files.run("inspect", "duellist.toml", "--json"));
  const [hips, feint] = [hurtboxes.find(({ name }) => name === "hips"), attacks[0]];
  assert.deepEqual([hips.shapes, hips.priority], [shapes, 3]);
  assert.deepEqual([feint.weapon, feint.rules.margin], ["Dagger", 0.01]);
  while ((await order("undo")).status.can_undo);
  await order("save");
  assert.equal(files.read(), sheet);
});

test("edit: a limb keeps its other bones when one is reshaped", async (context) => {
  const model = fileURLToPath(new URL("../../../../assets/squire.glb", import.meta.url));
  const { correct } = await start(desk(context), model, "--write", "squire.toml");
  const arms = ({ colliders }) =>
    colliders.filter(({ name }) => name.startsWith("upper_arm.r strike"));
  const bones = (facts) =>
    arms(facts)
      .map(({ bone }) => bone)
      .sort();
  const whole = await correct({ type: "weapons", clip: 0, names: ["upper_arm.r"] });
  assert.ok(bones(whole).length > 1);
  const shapes = [{ type: "sphere", center: [0, 0, 0], radius: 0.5 }];
  const { name, bone } = arms(whole).at(-1);
  const changed = await correct({ type: "shapes", role: "weapon", name, bone, shapes });
  assert.deepEqual(bones(changed), bones(whole));
  assert.deepEqual(arms(changed).find((own) => own.name === name).shapes, shapes);
  assert.deepEqual(bones(await correct({ type: "alone", name: "upper_arm.r strike" })), [
    "upper_arm.r",
  ]);
  const again = await correct({ type: "fit", role: "weapon", name: "upper_arm.r strike" });
  assert.deepEqual(arms(again), arms(whole));

  await correct({ type: "shapes", role: "weapon", name, bone, shapes });
  await correct({ type: "guess", clip: 0 });
  const [first] = arms(whole);
  const removal = {
    type: "shapes",
    role: "weapon",
    name: first.name,
    bone: first.bone,
    shapes: [],
  };
  assert.deepEqual(arms(await correct(removal)), []);
});
