import assert from "node:assert/strict";
import { once } from "node:events";
import { truncateSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";

import { file, testPage } from "./harness.js";
import { windmill } from "./windmill.js";

/** A folder of third-party characters. Without it, their test is skipped. */
const DATA = process.env.BLADETRACE_DATA;
const MARKUP = "<img src=x>";

testPage(
  "a dropped GLB fights, its names stay text, and its links are not followed",
  async (visit, context) => {
    const asked = [];
    const other = createServer((request, response) =>
      response.end(String(asked.push(request.url))),
    );
    await once(other.listen(0, "127.0.0.1"), "listening");
    context.after(() => other.close());
    const link = `//127.0.0.1:${other.address().port}/skin`;

    const bytes = windmill((document) => {
      document.animations[0].name = MARKUP;
      document.nodes[2].name = `sword${MARKUP}`;
      document.images = [{ uri: "skin.png" }, { uri: link }, { uri: `http:${link}` }];
      document.textures = document.images.map((_, source) => ({ source }));
      const [emissiveTexture, normalTexture, occlusionTexture] = [0, 1, 2].map((index) => ({
        index,
      }));
      document.materials = [{ emissiveTexture, normalTexture, occlusionTexture }];
      document.meshes[0].primitives[0].material = 0;
    });
    assert.equal(await visit.drop(`${MARKUP}.glb`, bytes), "");
    await visit.assertFights("The windmill");
    assert.equal(await visit.text("#cast-attack"), MARKUP);
    assert.match(await visit.text("#file-name"), /without the textures/);
    const linked = windmill((document) => (document.buffers[0].uri = `http:${link}?${MARKUP}`));
    assert.match(await visit.drop("linked.glb", linked), /another file, http:.*<img/);
    assert.equal(await visit.page.$("img"), null);
    assert.deepEqual(asked, []);

    // In the clip's first tenth of a second the sword stands still, so any method will do.
    assert.ok((await visit.score()).overlap.lost > 0);
    await visit.type("#cast-start", "0");
    await visit.type("#cast-end", "9");
    assert.match(await visit.text("#message"), /within the clip's 0.5 s/);
    await visit.type("#cast-end", "e");
    assert.match(await visit.text("#message"), /Type both times/);
    await visit.type("#cast-end", "0.1");
    assert.equal(await visit.text("#message"), "");
    await visit.play(2);
    const { overlap } = await visit.score();
    assert.ok(overlap.hits > 0 && overlap.lost === 0);

    await visit.page.click("#restore");
    await visit.assertFights("The knight");
  },
);

testPage(
  "a file that cannot be used is told why, and the fight goes on as it was",
  async (visit) => {
    await visit.play(3);
    const score = await visit.score();
    const notANumber = (at) => windmill((_, data) => data.writeFloatLE(NaN, 4 * at));
    const chain = (first, length) =>
      Array.from({ length }, (_, link) => ({ children: [first + link + 1] }));
    const files = [
      [Buffer.alloc(0), /empty/],
      [Buffer.from("{}"), /not a GLB/],
      [windmill().subarray(0, 100), /cut short/],
      [windmill((glb) => (glb.asset.version = "1.0")), /not glTF 2.0/],
      [windmill().fill(1, 4, 5), /first version of glTF/],
      [windmill((glb) => (glb.nodes[2].mesh = 9)), /damaged/],
      [
        windmill((_, data) => data.writeFloatLE(0.4, 4 * 19)),
        /“Slash” has keyframes that are out of order/,
      ],
      [windmill((glb) => delete glb.animations), /no animation/],
      [windmill((glb) => delete glb.scenes), /no scene/],
      [windmill((glb) => glb.nodes.forEach((node) => delete node.mesh)), /no mesh/],
      [windmill((glb) => (glb.buffers[0].uri = "windmill.bin")), /another file, windmill.bin/],
      [windmill((glb) => (glb.nodes[2].children = [0])), /parented to its own child/],
      [windmill((glb) => glb.nodes.push(...Array(5000).fill({}))), /over 5,000 objects and bones/],
      [windmill((glb) => glb.nodes.push({ children: [2] })), /“sword” has two parents/],
      [windmill((glb) => glb.nodes.push(...chain(3, 300), {})), /over 200 levels/],
      [windmill((glb) => (glb.accessors[0].count = 2e6)), /over 1,000,000 vertices/],
      [windmill((glb) => glb.accessors.push({ count: 1e9 })), /over 20,000,000 keyframes/],
      [windmill((glb) => glb.meshes[0].primitives.push(...Array(5000).fill({}))), /mesh parts/],
      [windmill((glb) => (glb.extensionsRequired = ["KHR_texture_basisu"])), /KTX2/],
      [notANumber(0), /not a number/],
      [notANumber(28), /“Slash” has a keyframe that is not a number/],
    ];
    for (const [index, [bytes, cause]] of files.entries()) {
      const message = await visit.drop(`${index}.glb`, bytes);
      assert.match(message, cause);
      assert.doesNotMatch(message, /three\.js|THREE|accessor|node|header|undefined|NaN|finite|`/);
      const hasDetails = (await visit.text("#cause")) !== "";
      assert.equal(hasDetails, message.includes("damaged"), "The loader's own words are kept.");
    }
    assert.match(await visit.open(file("notes.txt", "Not a model")), /^notes.txt cannot be used/);
    const huge = file("huge.glb", windmill());
    truncateSync(huge, 201e6);
    assert.match(await visit.open(huge), /over 200 MB/);
    await visit.page.click("#dismiss");
    assert.equal(await visit.page.$("#notice:not([hidden]), #guest:not([hidden])"), null);
    await visit.play(3);
    const later = await visit.score();
    assert.ok(later.bladetrace.hits > score.bladetrace.hits);

    await visit.reload();
    await visit.play(6);
    assert.deepEqual(await visit.score(), later);
  },
);

testPage(
  "real characters fight, and Bladetrace loses none of their hits",
  async (visit) => {
    await visit.setRate(10);
    for (const [path, weapon] of [
      ["kaykit/Knight.glb", "1H_Sword"],
      ["kaykit/Barbarian.glb", "1H_Axe"],
      ["gltfpack/Knight.meshopt.glb", "1H_Sword"],
      ["quaternius/KnightCharacter.glb", "A sword on Palm.R"],
      ["kenney/character-soldier.glb", "A sword on arm-right"],
      ["raylib/greenman.quantized-draco.glb", "A sword on hand_R"],
      ["gdquest/mannequiny-0.3.0.glb", "A sword on hand.r"],
      ["robot/RobotExpressive.glb", "A sword on Palm2.R"],
    ]) {
      assert.equal(await visit.open(join(DATA, path)), "");
      assert.equal(await visit.value("#cast-weapon"), weapon);
      await visit.assertFights(path);
    }
  },
  { skip: !DATA },
);

testPage("a browser without WebGL is told so in plain words", async ({ page, address }) => {
  await page.evaluateOnNewDocument(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(address);
  const message = await page.waitForFunction(() => document.querySelector("#message").textContent, {
    polling: 20,
  });
  assert.match(await message.jsonValue(), /cannot draw in 3D. Switch on graphics acceleration/);
});
