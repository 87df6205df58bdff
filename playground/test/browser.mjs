// Serves the built page on 127.0.0.1, and starts headless browsers on it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import puppeteer from "puppeteer-core";
import { User } from "./user.mjs";

const BROWSERS = {
  chromium: {
    programs: ["chromium", "chromium-browser"],
    options: () => ({ browser: "chrome", args: ["--disable-gpu", "--disable-quic", "--disable-component-update", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])] }),
  },
  firefox: {
    programs: ["firefox-esr", "firefox"],
    options: (downloads) => ({
      browser: "firefox",
      extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": downloads, "browser.download.alwaysOpenPanel": false },
    }),
  },
};

function find(name) {
  const [{ programs }, setting] = [BROWSERS[name], name.toUpperCase()];
  const onPath = programs.flatMap((program) => process.env.PATH.split(delimiter).map((folder) => join(folder, program)));
  const found = (process.env[setting] ? [process.env[setting]] : onPath).find(existsSync);
  assert.ok(found, `${name} is missing: put \`${programs[0]}\` on the PATH, or its path in $${setting}`);
  return found;
}

function serve() {
  const site = process.env.BURGH_SITE ?? "../target/playground";
  const { HOST, PORT, ...env } = process.env;
  const options = ["--host", "127.0.0.1", "--port", "0", "--no-clear", "--no-logs"];
  const server = spawn(process.execPath, ["node_modules/sirv-cli/bin.js", site, ...options], { env, stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => server.kill());
  return new Promise((resolve, reject) => {
    server.on("exit", () => reject(new Error("the server stopped")));
    server.stdout.on("data", (text) => {
      const port = /http:\/\/[\w.]+:(\d+)/.exec(stripVTControlCharacters(String(text)))?.[1];
      if (port) resolve([server, `http://127.0.0.1:${port}/`]);
    });
  });
}

export async function start(name) {
  const executablePath = find(name);
  const folder = mkdtempSync(join(tmpdir(), "burgh-playground-"));
  const downloads = join(folder, "downloads");
  mkdirSync(downloads);
  const browser = await puppeteer.launch({ executablePath, timeout: 120_000, protocolTimeout: 600_000, ...BROWSERS[name].options(downloads) });
  const [server, address] = await serve();
  return {
    /** The bytes in memory of the largest of Chromium's processes that hold pages. A page's workers are in its process. */
    async tabMemory() {
      this.session ??= await browser.target().createCDPSession();
      const tabs = (await this.session.send("SystemInfo.getProcessInfo")).processInfo.filter(({ type }) => type === "renderer");
      const sizes = execFileSync("ps", ["-o", "rss=", "-p", tabs.map(({ id }) => id).join()], { encoding: "utf8" });
      return 1024 * Math.max(...sizes.trim().split(/\s+/).map(Number));
    },
    /** Runs `body` on a fresh page with no drafts, which may throw nothing and log no error. */
    async visit(body, viewport = { width: 1440, height: 900 }) {
      const context = await browser.createBrowserContext(name === "chromium" ? { downloadBehavior: { policy: "allow", downloadPath: downloads } } : {});
      const faults = [];
      const newTab = async () => {
        const page = await context.newPage();
        await page.setViewport(viewport);
        page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
        page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
        await page.goto(address);
        const user = new User(page, { folder, downloads, newTab });
        await user.waitForStart();
        return user;
      };
      try {
        await body(await newTab());
      } finally {
        await context.close();
        if (faults.length > 0) console.error(...faults);
      }
      assert.deepEqual(faults, []);
    },
    async stop() {
      await browser.close();
      server.kill();
      rmSync(folder, { recursive: true });
    },
  };
}
