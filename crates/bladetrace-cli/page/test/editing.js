// Starts `bladetrace edit` in a folder of its own, and does what an animator would on its page.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { duellist } from "./duellist.js";
import { DESKTOP, newPage } from "./harness.js";
import { Visit } from "./visit.js";

const PROGRAM = process.env.BLADETRACE ?? "bladetrace";

/** A folder with the duellist in it, and perhaps its character file. @param {import("node:test").TestContext} context @param {string} [sheet] */
export function desk(context, sheet) {
  const folder = mkdtempSync(join(tmpdir(), "bladetrace-edit-"));
  const started = [];
  context.after(() => {
    started.forEach((program) => program.kill());
    rmSync(folder, { recursive: true });
  });
  const write = (name, text) => writeFileSync(join(folder, name), text);
  write("duellist.gltf", JSON.stringify(duellist()));
  if (sheet) write("duellist.toml", sheet);
  return {
    folder,
    write,
    read: (name = "duellist.toml") => readFileSync(join(folder, name), "utf8"),
    /** Another command of the program. @param {string[]} args */
    run: (...args) => execFileSync(PROGRAM, args, { cwd: folder, encoding: "utf8", stdio: "pipe" }),
    async edit(...args) {
      const stdio = ["ignore", "pipe", "inherit"];
      const program = spawn(PROGRAM, ["edit", "--no-open", ...args], { cwd: folder, stdio });
      started.push(program);
      const exit = once(program, "exit").then(([status]) => status);
      const [line] = await Promise.race([
        once(createInterface(program.stdout), "line"),
        exit.then(() => []),
      ]);
      assert.ok(line, "the editor did not start");
      return { address: new URL(line.split(" ").at(-1)), exit };
    },
  };
}

/** @type {(key: string) => string} */
export const keyed = (key) => `[data-key="${key}"]`;

export class Editing extends Visit {
  async settled() {
    await this.page.waitForSelector('#tools[aria-busy="false"]');
    await super.settled();
  }

  /** @param {string} key */
  async click(key) {
    await this.page.click(keyed(key));
    await this.settled();
  }

  /** @param {string} key @param {string | number} value */
  async fill(key, value) {
    await this.page.$eval(keyed(key), (field) => (field.focus(), field.select()));
    await this.page.keyboard.type(`${value}\n`);
    await this.settled();
  }

  /** @param {string} key @returns {Promise<number>} */
  number(key) {
    return this.page.$eval(keyed(key), (field) => Number(field.value));
  }

  /** @param {string} selector */
  async middle(selector) {
    const { x, y, width, height } = await (await this.page.$(selector)).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  /** @param {string} selector @param {number} right @param {number} down In pixels. */
  async drag(selector, right, down) {
    const [[x, y], { mouse }] = [await this.middle(selector), this.page];
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x + right, y + down, { steps: 2 });
    await mouse.up();
    await this.settled();
  }

  /** Clicks a place where an ink is drawn, and where pointing names this thing. @param {string} ink @param {string} name */
  async clickOn(ink, name) {
    const places = await this.pixels(ink);
    for (let i = 0; i < 40; i++) {
      const place = places[Math.floor(((i * 0.618) % 1) * places.length)];
      if (!(await this.pointAt(place)).startsWith(`${name}: `)) continue;
      await this.page.mouse.click(...place);
      return this.settled();
    }
    assert.fail(`${name} is nowhere to be seen`);
  }

  /** With Control. @param {string} key */
  async shortcut(key) {
    await this.page.keyboard.down("Control");
    await this.page.keyboard.press(key);
    await this.page.keyboard.up("Control");
    await this.settled();
  }
}

/**
 * A test of the editor, which must also raise no error, run no name and ask no other server.
 * @param {string} title
 * @param {string | undefined} sheet The character file to begin with, in place of the model.
 * @param {(visit: Editing, files: ReturnType<typeof desk>, exit: Promise<number>) => Promise<void>} steps
 */
export function testEditor(title, sheet, steps) {
  test(`edit: ${title}`, async (context) => {
    const [files, page, faults] = [desk(context, sheet), await newPage(), []];
    context.after(() => page.close());
    const { address, exit } = await files.edit(sheet ? "duellist.toml" : "duellist.gltf");
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => {
      if (![address.href, "data:"].some((start) => request.url().startsWith(start)))
        faults.push(request.url());
    });
    await page.setViewport(DESKTOP);
    await page.goto(address.href);
    const visit = new Editing(page);
    await visit.settled();
    await steps(visit, files, exit);
    const isInjected = () => Boolean(window.injected ?? document.querySelector("img"));
    assert.equal(await page.evaluate(isInjected), false);
    assert.deepEqual(faults, []);
  });
}
