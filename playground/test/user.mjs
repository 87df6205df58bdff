// What a user can do on the page, with a real pointer and real keys.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const TICKS_PER_DAY = 262_144;
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);
/** Chromium silently drops a page's eleventh download within a second, and a fast machine gets that far. */
const DOWNLOAD_GAP_MS = 125;

export const burgh = (...args) => execFileSync(process.env.BURGH ?? "../target/debug/burgh", args.map(String), { maxBuffer: 2 ** 28, encoding: "utf8", stdio: "pipe" });

/** The hash that the command line reaches from a save or a scenario. */
export const hashAfter = (file, ticks) => JSON.parse(burgh("run", file, "--ticks", ticks, "--json")).hash;

/** Tries `check` until it stops throwing, and gives what it gives. */
export async function soon(check) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export class User {
  constructor(page, { folder, downloads, newTab }) {
    Object.assign(this, { page, folder, downloads, newTab });
  }

  has = (selector) => this.page.evaluate((selector) => document.querySelector(selector) !== null, selector);
  waitFor = (selector) => soon(async () => assert.ok(await this.has(selector), `nothing is ${selector}`));
  waitForStart = () => this.waitFor("body.ready").then(() => this.frames());
  texts = (selector) => this.page.evaluate((selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility()).map((it) => it.textContent), selector);
  text = async (selector) => (await this.texts(selector)).join("\n");
  value = (selector) => this.page.evaluate((selector) => document.querySelector(selector).value, selector);
  box = (selector) => this.page.evaluate((selector) => document.querySelector(selector).getBoundingClientRect().toJSON(), selector);
  /** Waits until a paused page shows all that it has been asked for. */
  async frames() {
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done()))));
    await this.waitFor("body.townless, #inspector[aria-busy=false]");
  }

  shows(selector, wanted) {
    return soon(async () => {
      const text = await this.text(selector);
      assert.ok(typeof wanted === "string" ? text.includes(wanted) : wanted.test(text), `${selector} lacks ${wanted}: ${text}`);
    });
  }

  /** Clicks the middle of the first such element that has this text, once nothing covers it. */
  async click(selector, text = "") {
    const middle = ([selector, text]) => {
      const element = [...document.querySelectorAll(selector)].find((it) => it.checkVisibility() && !it.disabled && it.textContent.includes(text));
      if (!element) throw new Error(`no ${selector} has "${text}"`);
      element.scrollIntoView({ block: "nearest", inline: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      const at = [x + width / 2, y + height / 2];
      if (!element.contains(document.elementFromPoint(...at))) throw new Error(`${selector} is covered`);
      return at;
    };
    await this.page.mouse.click(...(await soon(() => this.page.evaluate(middle, [selector, text]))));
  }

  /** Each is a key, or keys held together such as `Control+a`. */
  async press(...chords) {
    for (const keys of chords.map((chord) => chord.replace("Mod", process.platform === "darwin" ? "Meta" : "Control").split(/(?<=.)\+/))) {
      for (const key of keys) await this.page.keyboard.down(key);
      for (const key of keys.reverse()) await this.page.keyboard.up(key);
    }
  }

  async fill(selector, text) {
    await this.click(selector);
    await this.press("Mod+a", "Backspace");
    await this.page.keyboard.type(text);
  }

  /** A browser draws the open list of a `select` itself, so it is stepped through with the keys. */
  async pick(selector, label) {
    const place = await soon(async () => {
      const labels = await this.page.evaluate((selector) => [...document.querySelector(selector).options].map(({ text }) => text), selector);
      assert.ok(labels.includes(label), `${selector} does not offer ${label}`);
      return labels.indexOf(label);
    });
    await this.page.focus(selector);
    await this.press("Home", ...Array(place).fill("ArrowDown"));
  }

  /** Steps through the tab's history, where 0 reloads. The driver's own calls can miss the end of a step that follows going Back. */
  async go(steps) {
    const leave = (steps) => (document.body.classList.remove("ready"), void setTimeout(() => (steps === 0 ? location.reload() : history.go(steps))));
    // On a busy machine the page can be gone before its answer is in. Its start tells that the step was taken.
    await this.page.evaluate(leave, steps).catch((error) => assert.match(error.message, /context was destroyed/));
    await this.waitForStart();
  }

  reload = () => this.go(0);

  async find(query) {
    await this.fill("#search", query);
    await this.press("Enter");
    await this.frames();
  }

  async choose(file, title, { isAsked = false } = {}) {
    await this.click("#scenarios");
    await this.click(`#examples [data-file="${file}"]`);
    // The title alone would not tell, where the same scenario is already on show.
    await this.waitFor("body[aria-busy=false]");
    if (isAsked) await this.click("#confirm-yes");
    await this.shows("#title", title);
    await this.frames();
  }

  write(name, contents) {
    const path = join(mkdtempSync(join(this.folder, "file-")), name);
    writeFileSync(path, contents);
    return path;
  }

  async open(name, contents) {
    await (await this.page.$("#file")).uploadFile(this.write(name, contents));
  }

  /** No driver can drag from the desktop, so this gives the events that a drag would. */
  async drop(selector, name, contents) {
    const drop = (selector, name, bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      const events = ["dragover", "drop"].map((type) => new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
      return events.map((event) => document.querySelector(selector).dispatchEvent(event));
    };
    assert.deepEqual(await this.page.evaluate(drop, selector, name, [...Buffer.from(contents)]), [false, false], "the browser would leave the page");
  }

  /** `what` is `save`, `scenario`, `text` or `series`. */
  async download(what) {
    await sleep(DOWNLOAD_GAP_MS);
    await this.click("#download");
    await this.click(`#download-${what}`);
    const name = await soon(() => {
      const names = readdirSync(this.downloads);
      assert.ok(names.length === 1 && /\.(save|toml|csv)$/.test(names[0]) && statSync(join(this.downloads, names[0])).size > 0, `${names}`);
      return names[0];
    });
    const path = this.write(name, "");
    renameSync(join(this.downloads, name), path);
    const [, tick, hash] = /^tick-(\d+)-hash-(\w{16})\.save$/.exec(name) ?? [];
    return { path, contents: readFileSync(path), tick: Number(tick), hash };
  }

  hash = async () => (await this.download("save")).hash;

  async goToDay(day) {
    await this.fill("#to-day", `${day}`);
    await this.press("Enter");
    await this.shows("#clock", `Day ${day}, 00:00`);
    await this.frames();
  }

  /** Waits until the map has been painted as it is to be. */
  async mapAtRest() {
    await this.frames();
    await this.waitFor("#map[aria-busy=false]");
  }

  async picture(canvas) {
    await this.mapAtRest();
    return this.page.evaluate((canvas) => document.querySelector(canvas).toDataURL(), canvas);
  }

  /** How many pixels of a canvas have this very colour. */
  async pixelsOf(canvas, colour) {
    await this.mapAtRest();
    const count = (selector, colour) => {
      const canvas = document.querySelector(selector);
      const pixels = new DataView(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
      let count = 0;
      for (let at = 0; at < pixels.byteLength; at += 4) count += pixels.getUint32(at) >>> 8 === colour;
      return count;
    };
    return this.page.evaluate(count, canvas, parseInt(colour.slice(1), 16));
  }

  /** Points at a share of the way along a chart. */
  async point(measure, share) {
    await this.frames();
    await this.page.evaluate((measure) => document.querySelector(`[data-measure="${measure}"]`).scrollIntoView({ block: "nearest" }), measure);
    const { x, y, width, height } = await this.box(`[data-measure="${measure}"] .u-over`);
    await this.page.mouse.move(Math.round(x + 1 + share * (width - 2)), Math.round(y + height / 2));
  }

  async setCrews(depot, crews) {
    await this.fill(named(`Crews of ${depot}`), `${crews}`);
    await this.press("Enter");
  }

  /** Goes to a thing by its name, and clicks on it with a tool. */
  async useOn(tool, name) {
    await this.click("#tools [value=inspect]");
    await this.find(name);
    await this.shows("#explanation h3", name);
    await this.click(`#tools [value=${tool}]`);
    await this.mapAtRest();
    await this.page.focus("#map");
    await this.press("Enter");
  }

  /** Where a place of the template's town is on the screen, while the map fits it. */
  async inTemplate(east, north) {
    await this.mapAtRest();
    const { x, y, width, height } = await this.box("#map");
    const scale = Math.min((width - 60) / 550, (height - 60) / 450);
    return [x + width / 2 + (east - 150) * scale, y + height / 2 - (north - 100) * scale].map(Math.round);
  }

  async clickInTemplate(east, north) {
    await this.page.mouse.click(...(await this.inTemplate(east, north)));
  }

  async clickMapCentre() {
    await this.mapAtRest();
    await this.click("#map");
  }
}

export const named = (label) => `[aria-label=${JSON.stringify(label)}]`;
