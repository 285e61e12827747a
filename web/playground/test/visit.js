import assert from "node:assert/strict";

/** Runs in the page. Time passes only when a test says so, and only the frames that it asks for are painted. */
function takeOverFrames() {
  const waiting = [];
  let [now, isPainting] = [0, false];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  const context = WebGL2RenderingContext.prototype;
  for (const name of ["clear", "drawArrays", "drawElements", "drawElementsInstanced"]) {
    const draw = context[name];
    context[name] = function (...given) {
      if (isPainting) draw.apply(this, given);
    };
  }
  window.isRunning = () => waiting.length > 0;
  window.tick = (milliseconds, paint = false) => {
    [now, isPainting] = [now + milliseconds, paint];
    for (const callback of waiting.splice(0)) callback(now);
    isPainting = false;
  };
}

/** The playground in one tab, as its user sees it. */
export class Visit {
  static async open(page, address) {
    await page.evaluateOnNewDocument(takeOverFrames);
    const visit = Object.assign(new Visit(), { page, address });
    await visit.reload();
    return visit;
  }

  async reload() {
    await this.page.goto(this.address);
    await this.until(() => window.isRunning() || document.querySelector("#message").textContent);
    assert.equal(await this.text("#message"), "");
    await this.page.evaluate(() => window.tick(0));
  }

  async type(selector, text) {
    await this.page.$eval(selector, (input) => input.select());
    await this.page.type(selector, text);
    await this.page.keyboard.press("Tab");
  }

  until(condition, ...given) {
    return this.page.waitForFunction(condition, { polling: 20 }, ...given);
  }

  /** Lets time pass on a display of so many hertz, and gives the labels that were seen. */
  play(seconds, hertz = 4) {
    const run = (seconds, hertz) => {
      const seen = new Set();
      for (let frame = 0; frame < seconds * hertz; frame++) {
        window.tick(1000 / hertz);
        for (const label of document.querySelectorAll("#labels b")) seen.add(label.textContent);
      }
      return [...seen].sort();
    };
    return this.page.evaluate(run, seconds, hertz);
  }

  /** Paints a frame, and counts the pixels that are near a colour. */
  pixels(colour) {
    return this.page.evaluate((colour) => {
      window.tick(0, true);
      const { width, height } = document.querySelector("canvas");
      const copy = new OffscreenCanvas(width, height).getContext("2d");
      copy.drawImage(document.querySelector("canvas"), 0, 0);
      const { data } = copy.getImageData(0, 0, width, height);
      const isNear = (at) => colour.every((value, part) => Math.abs(data[at + part] - value) < 16);
      return data.filter((_, at) => at % 4 === 0 && isNear(at)).length;
    }, colour);
  }

  text(selector) {
    return this.page.$eval(selector, (element) => element.textContent);
  }

  value(selector) {
    return this.page.$eval(selector, (control) => control.value);
  }

  /** Chooses an option by its text. */
  async choose(selector, text) {
    assert.deepEqual(await this.page.select(selector, text), [text]);
  }

  /** The comparison's cells, by rows, once all are played. */
  async compare() {
    await this.page.click("#compare");
    await this.until(() => document.querySelector("tbody").ariaBusy === "false");
    return this.page.$$eval("tbody tr", (rows) =>
      rows.map(({ cells }) => [...cells].map((cell) => cell.firstChild.textContent)),
    );
  }

  /** Checks that a character which has just been given lands hits, and that Bladetrace finds exactly those. */
  async assertFights(name) {
    assert.equal((await this.score()).bladetrace.hits, 0, `${name} has a new score`);
    await this.play(5);
    const { hits, lost, ghosts } = (await this.score()).bladetrace;
    assert.ok(hits > 0, `${name} hits`);
    assert.deepEqual({ name, lost, ghosts }, { name, lost: 0, ghosts: 0 });
  }

  /** Moves the slider by keyboard. */
  async setRate(fps) {
    await this.page.focus("#rate");
    if (fps === 5 || fps === 240) await this.page.keyboard.press(fps === 5 ? "Home" : "End");
    for (let now; (now = parseInt(await this.text("#fps"))) !== fps;) {
      await this.page.keyboard.press(now < fps ? "ArrowRight" : "ArrowLeft");
    }
  }

  async score() {
    await this.page.evaluate(() => window.tick(0));
    const read = async (method) => {
      const number = async (part) => Number(/\d+/.exec(await this.text(`#${method} ${part}`)) ?? 0);
      const [hits, lost, ghosts] = await Promise.all([".landed", ".lost", ".ghosts"].map(number));
      return [method, { hits, lost, ghosts }];
    };
    return Object.fromEntries(await Promise.all(["overlap", "recipe", "bladetrace"].map(read)));
  }

  /** Gives a file to the file button, and returns the page's complaint, if it has one. */
  async open(path) {
    const [chooser] = await Promise.all([this.page.waitForFileChooser(), this.page.click("#open")]);
    await chooser.accept([path]);
    return this.answerTo(path.split("/").at(-1));
  }

  async drop(name, bytes) {
    const drop = (name, bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    };
    await this.page.evaluate(drop, name, [...bytes]);
    return this.answerTo(name);
  }

  async answerTo(name) {
    const isNamed = (name) =>
      [...document.querySelectorAll("#message, #file-name")].some((p) =>
        p.textContent.startsWith(name),
      );
    await this.until(isNamed, name);
    return this.text("#message");
  }
}
