// The page as a designer uses it, in both browsers at once. `cargo xtask playground --test` builds what this needs.

import { after, before, describe, it } from "node:test";
import { start } from "./browser.mjs";

const SUBJECTS = ["basics", "keeping-work", "runs", "downloads", "truth", "trouble", "own-town", "questions", "screens"];
const subjects = await Promise.all(SUBJECTS.map((name) => import(`./${name}.mjs`)));

describe("the playground", { concurrency: true }, () => {
  for (const name of (process.env.BROWSERS ?? "chromium,firefox").split(",")) {
    describe(name, { concurrency: false }, () => {
      let browser;
      before(async () => (browser = await start(name)));
      after(() => browser?.stop());
      for (const subject of subjects) subject.default((title, body, viewport) => it(title, () => browser.visit(body, viewport)), name);
    });
  }
});
