// Serves the built page on 127.0.0.1, and drives it in headless Chromium.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { chromium } from "playwright-core";

function findChromium() {
  const onPath = ["chromium", "chromium-browser"].flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = (process.env.CHROMIUM ? [process.env.CHROMIUM] : onPath).find(existsSync);
  assert.ok(found, "Chromium is missing: put `chromium` on the PATH, or its path in $CHROMIUM");
  return found;
}

export async function start() {
  const executablePath = findChromium();
  const site = process.env.BURGH_SITE ?? "../../target/playground";
  const { HOST, PORT, ...env } = process.env;
  const options = ["--host", "127.0.0.1", "--port", "0", "--no-clear", "--no-logs"];
  const server = spawn(process.execPath, ["node_modules/sirv-cli/bin.js", site, ...options], { env, stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => server.kill());
  const address = await new Promise((resolve, reject) => {
    server.on("exit", () => reject(new Error("the server stopped")));
    server.stdout.on("data", (text) => {
      const port = /http:\/\/[\w.]+:(\d+)/.exec(stripVTControlCharacters(String(text)))?.[1];
      if (port) resolve(`http://127.0.0.1:${port}/`);
    });
  });
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  return {
    /** Runs `body` on a fresh page, which may throw nothing and ask no other host for anything. */
    async visit(body) {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
      const faults = [];
      page.setDefaultTimeout(120_000);
      page.on("pageerror", (error) => faults.push(error.stack));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("request", (request) => request.url().includes(address) || faults.push(request.url()));
      try {
        await page.goto(address);
        await page.locator("body[aria-busy=false]").waitFor();
        await body(page);
      } finally {
        await page.close();
        assert.deepEqual(faults, []);
      }
    },
    async stop() {
      await browser.close();
      server.kill();
    },
  };
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const shows = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();

export async function choose(page, file, title) {
  await page.getByLabel("Scenario", { exact: true }).selectOption(file);
  await shows(page, "#title", title);
}
