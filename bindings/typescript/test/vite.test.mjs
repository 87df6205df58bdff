// An app with no settings of its own, on Vite's dev server and as Vite builds it, in Chromium.

import assert from "node:assert/strict";
import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { City, init } from "burgh";
import { chromium } from "playwright-core";
import { build, createServer, preview } from "vite";

const PAGES = {
  index: 'import { init } from "burgh"; await init();',
  content: 'import { init } from "burgh/content"; await init();',
  remedy: 'import { init } from "burgh"; import url from "burgh/burgh.wasm?url"; await init(url);',
};
const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
const LOCAL = { host: "127.0.0.1", port: 0 };

test("init works under Vite", async (t) => {
  for (const [name, start] of Object.entries(PAGES)) {
    const script = `import { City } from "burgh"; ${start} document.title = new City(7).hash();`;
    writeFileSync(`${name}.html`, `<!doctype html><script type="module">${script}</script>`);
  }
  const folders = process.env.PATH.split(delimiter);
  const executablePath = process.env.CHROMIUM ?? folders.map((it) => join(it, "chromium")).find(existsSync);
  assert.ok(executablePath, "Chromium is missing: put `chromium` on the PATH, or set $CHROMIUM");
  const browser = await chromium.launch({ executablePath, args: QUIET });
  t.after(() => browser.close());

  const input = Object.keys(PAGES).map((name) => `${name}.html`);
  await build({ logLevel: "error", build: { rollupOptions: { input } } });
  const servers = [await (await createServer({ server: LOCAL })).listen(), await preview({ preview: LOCAL })];
  t.after(() => Promise.all(servers.map((server) => server.close())));

  await init();
  for (const address of servers.flatMap(({ resolvedUrls }) => input.map((file) => resolvedUrls.local[0] + file))) {
    const page = await browser.newPage();
    const fault = new Promise((_, reject) => page.on("pageerror", reject));
    await page.goto(address);
    await Promise.race([page.waitForFunction(() => document.title, null, { timeout: 120_000 }), fault]);
    assert.equal(await page.title(), String(new City(7).hash()), address);
  }
});
