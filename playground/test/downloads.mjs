// A download repeats the run on show, or says that it does not.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { GAME, TEMPLATE } from "./towns.mjs";
import { burgh, hashAfter, named } from "./user.mjs";

/** Runs the downloaded scenario on the command line, and gives what the page said of it. */
async function assertRepeats(user, message) {
  const [{ tick, hash }, { path }] = [await user.download("save"), await user.download("scenario")];
  assert.equal(hashAfter(path, tick), hash, message);
  await user.shows("#notice", `with the hash ${hash}.`);
  return user.text("#notice");
}

/** Types the editor's first line anew. */
async function retype(user, line) {
  if (await user.has("#editor[hidden]")) await user.click("#edit");
  await user.click("#code");
  await user.press("Mod+Home", "Shift+End");
  await user.page.keyboard.type(line);
}

async function apply(user, line) {
  await retype(user, line);
  await user.click("#apply");
  await user.shows("#problems", /Changed|No definition/);
  await user.click("#edit");
  await user.frames();
}

const garden = (pool) => `park_type.garden.pool = ${pool}`;
/** A generated town whose first line is the pool of its parks. */
const TOWN = `${garden(4000)}
park_type.garden.coverage = { range = 600, capacity = 500, magnitude = 1 }
title = "Grown"
generate = { citizens = 600, depots = 2 }
stand_in.traffic = 20
lives.days_per_year = 2
policy.salt = { active = false, effects = [{ stat = "wear_rate", mode = "relative", value = 0.5 }] }
trade.fire.urgent = true
call_type.fire = { trade = "fire", work = 1, rate = 2 }
timeline = [{ day = 1, policy = "salt", active = true }, { day = 2, depot = "Alder Depot", crews = 3 }]
`;

export default (test, browser) => {
  test("what only a run from day 0 reads is not in the download, and the page says so", async (user) => {
    await user.choose("crews.toml", "How many crews?");
    await user.goToDay(3);
    await user.setCrews("every depot", 2);
    await user.goToDay(6);
    await user.click("#edit");
    await user.click(".cm-line", "crews = 3");
    await user.press("Home", ...Array(9).fill("ArrowRight"), "Backspace", "5");
    await user.click("#apply");
    await user.shows("#problems", "Only a run from day 0 takes in your changes to: generate.");
    await user.goToDay(9);
    assert.match(await assertRepeats(user), /--days 9 .*edits that this run has not taken in/);
    assert.match(String((await user.download("text")).contents), /crews = 5/);
    await user.shows("#notice", "does not repeat the run");
  });

  test("an edit is in the download from the day it was applied, and only while the run has it", async (user) => {
    await user.open("grown.toml", TOWN);
    await user.shows("#title", "Grown");
    await apply(user, garden(9000));
    await user.download("scenario");
    await user.shows("#notice", "What you changed at day 0, 00:00 is taken as the next tick begins");
    await user.goToDay(2);
    assert.doesNotMatch(await assertRepeats(user, "a larger pool on day 0"), /editor/);

    await apply(user, garden(2000));
    await user.goToDay(3);
    await assertRepeats(user, "a smaller one later");
    await user.goToDay(1);
    assert.match(await assertRepeats(user, "left behind"), /up to day 1, 00:00\. For all of it, go on to day 3/);
    await user.click("#edit");
    await user.shows(".cm-line", new RegExp(`^${garden(9000)}`));

    await apply(user, garden(3000));
    await user.click("#undo");
    assert.doesNotMatch(await assertRepeats(user, "undone"), /editor/);
    await retype(user, garden(5000));
    assert.match(await assertRepeats(user, "not applied"), /edits that this run has not taken in/);
    await retype(user, "not toml");
    assert.match(await assertRepeats(user, "with an error"), /The editor's text has errors/);
  });

  test("a download after going back says that it is not the whole run", async (user) => {
    await user.choose("template.toml", "My town");
    await user.goToDay(2);
    await user.setCrews("yard", 3);
    await user.goToDay(1);
    for (const what of ["save", "series", "scenario"]) {
      await user.download(what);
      await user.shows("#notice", "up to day 1, 00:00. For all of it, go on to day 2, 00:00.");
      await user.click("#notice-close");
    }
  });

  test("a change that the scenario's own timeline cannot follow is told", async (user) => {
    await user.open("game.toml", `${GAME}timeline = [{ day = 3, add.park = { type = "moor", maintenance = 900 } }]\npark_type.moor.pool = 1000`);
    await user.shows("#title", "Game");
    await user.click("#edit");
    await user.click("#code");
    await user.press("Mod+End", "Backspace", "Mod+s");
    await user.shows("#problems", "Changed: park_type.moor");
    await user.download("scenario");
    await user.shows("#notice", "This cannot repeat the run");
  });

  for (const seed of browser === "chromium" ? [1, 2] : [3, 4]) {
    test(`the command line ends on the hash of random history ${seed}, and has its series`, async (user) => {
      let state = seed;
      const roll = (sides) => Math.floor(((state = (state * 48_271 + 11) % 2_147_483_647) * 16_807) % 2_147_483_647) % sides;
      const day = async () => Number(/\d+/.exec(await user.text("#clock")));
      const build = async (tool) => {
        await user.click(`#tools [value=${tool}]`);
        await user.mapAtRest();
        await user.page.focus("#map");
        await user.press(...Array.from({ length: 4 }, () => ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"][roll(4)]), "Enter");
        await user.click(tool === "call" ? "#play" : "#build-confirm", tool === "call" ? "Pause" : "");
        await user.click("#tools [value=inspect]");
      };
      const undo = async () => {
        if (await user.has("#undo:disabled")) return;
        const isNow = (await user.page.evaluate(() => document.querySelector("#undo").title)).toLowerCase().includes((await user.text("#clock")).toLowerCase());
        await user.click("#undo");
        await user.frames();
        if (!isNow || (await user.has("#confirm[open]"))) await user.click("#confirm-yes");
      };
      const moves = [
        ...["park", "depot", "cut", "split", "call"].map((tool) => () => build(tool)),
        () => user.click(named("salt")),
        () => user.setCrews("every depot", roll(5)),
        () => apply(user, garden(1000 + roll(9000))),
        ...Array(3).fill(async () => user.goToDay((await day()) + 1)),
        async () => user.goToDay(Math.max(0, (await day()) - 1)),
        undo,
        () => user.press("m", "r"),
        () => user.reload(),
      ];
      await user.open("grown.toml", TOWN);
      await user.shows("#title", "Grown");
      // Each move once, in any order.
      while (moves.length > 0) await moves.splice(roll(moves.length), 1)[0]().then(() => user.frames());
      const last = (await day()) + 2;
      await user.goToDay(last);
      await assertRepeats(user);
      const csv = user.write("run.csv", "");
      burgh("run", (await user.download("scenario")).path, "--days", last, "--csv", csv);
      assert.equal(String((await user.download("series")).contents), readFileSync(csv, "utf8"));
    });
  }

  test("a town too large for the editor is edited without its streets, and downloaded with them", async (user) => {
    const nodes = Array.from({ length: 3000 }, (_, n) => `[[node]] # ${"-".repeat(700)}\nname = "far ${n}"\nx = ${n % 50}\ny = ${400 + n / 50}\n`);
    await user.open("large.toml", TEMPLATE.replace("[[road]]", `${nodes.join("")}[[road]]`));
    await user.shows("#title", "My town");
    await user.click("#edit");
    await user.shows("#problems", "too many to edit here");
    await user.goToDay(1);
    await apply(user, "budget.upkeep = 50 #");
    await user.goToDay(2);
    await user.reload();
    await assertRepeats(user);
    await user.click("#edit");
    await user.click("#run");
    await user.shows("#clock", "Day 0");
    await user.find("far 2999");
    await user.shows("#explanation h3", "far 2999");
  });
};
