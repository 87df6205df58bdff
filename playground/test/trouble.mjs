// Finding the trouble: lists, charts, time and downloads.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { GAME, TEMPLATE } from "./towns.mjs";
import { burgh, hashAfter, named, TICKS_PER_DAY } from "./user.mjs";

/** One road that nobody mends, which wears by 0.5 a day, or by half of that with the policy. */
const LANE = `title = "Lane"
days = 4
lane_type.asphalt = {}
policy.salt = { active = false, effects = [{ stat = "wear_rate", mode = "relative", value = -0.5 }] }
road = [{ lanes = [{ type = "asphalt" }] }]
expect = [{ day = 4, measure = "mean_wear", under = 1.9 }]`;

export default (test) => {
  test("the worst things are listed, and a click takes the map to one", async (user) => {
    await user.choose("generated.toml", "A generated city");
    const name = await user.text("#results li:first-child button");
    await user.click("#results button");
    await user.mapAtRest();
    // At the whole city's scale, a click in the middle would get a crew, a park or a neighbour.
    for (const zoom of [undefined, "#zoom-in"]) {
      if (zoom) await user.press("m", "ArrowLeft").then(() => user.click(zoom));
      await user.click("#close-sheet");
      await user.mapAtRest();
      const { x, y, width, height } = await user.box("#map");
      await user.page.mouse.click(Math.round(x + width / 2 + (zoom ? 40 : 0)), Math.round(y + height / 2));
      await user.shows("#explanation h3", new RegExp(`^${name}$`));
    }

    const crowd = '{ name = "crowd", node = "island", members = [{ age = "adult", sex = "male" }, { age = "child", sex = "male" }] },';
    await user.open("game.toml", GAME.replace(/]\n$/, `${crowd}]`).replace("node = [", 'node = [{ name = "island", x = 0, y = 200 },'));
    await user.shows("#results", /^mainwear 8high streetwear 3/);
    await user.click("#worst [value=buildings]");
    await user.shows("#results", /^surgery95% kept$/);
    await user.pick("#ground-layer", "Coverage: health");
    await user.click("#worst [value=homes]");
    await user.shows("#results", /^crowdhealth 0 for 2 peoplefarhealth 0 for 1 personnearhealth 0\.25 for 1 person$/);
    await user.open("town.toml", TEMPLATE.replace('name = "green"', 'name = "green"\nmaintenance = 1000'));
    await user.click("#worst [value=parks]");
    await user.shows("#results", /^green25% kept$/);
  });

  test("the slider goes back, and the charts give both runs' values and mark the change", async (user) => {
    await user.open("lane.toml", LANE);
    await user.shows("#verdicts", /^Undecided: by day 4/);
    await user.click("#to-end");
    await user.shows("#verdicts", "Missed");
    const end = await user.download("save");
    assert.equal(end.tick, 4 * TICKS_PER_DAY);

    await user.click("#time");
    await user.shows("#clock", "Day 2, 00:00");
    await user.shows("#verdicts", "Undecided");
    assert.equal(await user.hash(), hashAfter(user.write("lane.toml", LANE), 2 * TICKS_PER_DAY));
    await user.click(named("salt"));
    await user.click("#to-end");
    await user.shows("#verdicts", "Met");
    await user.point( "mean_wear", 1);
    await user.shows("#tip", /^Day 4, 00:00Run 21\.5Run 12$/);
    await user.point( "mean_wear", 0.5);
    await user.shows("#tip", /^Day 2, 00:00Run 21Run 11Switch salt on$/);
    assert.ok((await user.pixelsOf("[data-measure=mean_wear] canvas", "#ff9ecd")) > 0);
  });

  test("any day of a long run can be gone back to, and later changes are made again on the way", async (user) => {
    await user.choose("template.toml", "My town");
    const hashes = new Map();
    for (const day of [3, 37, 80]) {
      await user.goToDay(day);
      await user.fill(named("Crews of yard"), `${day}`);
      await user.press("Enter");
      hashes.set(day, await user.hash());
    }
    for (const day of [37, 3, 80]) {
      await user.click("#changes button", `Give yard ${day} crews`);
      assert.equal(await user.hash(), hashes.get(day), `day ${day}`);
    }
    await user.goToDay(81);
    const end = await user.hash();
    await user.goToDay(36);
    await user.shows("#changes .ahead", "Give yard 37 crews");
    await user.click("#play");
    await user.goToDay(81);
    assert.equal(await user.hash(), end);
  });

  test("the downloaded scenario has the controls' changes, and the series are the command line's", async (user) => {
    await user.click(named("lorry_ban"));
    await user.goToDay(1);
    await user.fill(named("Crews of every depot"), "2");
    await user.press("Enter");
    await user.shows("#changes", "Give every depot 2 crews");
    await user.frames();
    assert.deepEqual([await user.value(named("Crews of Alder Depot")), await user.value(named("Crews of Birch Depot"))], ["2", "2"]);
    await user.click("#play");
    await user.shows("#clock", /Day 1, (?!00:00)/);
    await user.click(named("festivals slider"));
    await user.click("summary", "District riverside");
    await user.click(named("overtime in riverside"));
    await user.goToDay(3);

    const [scenario, series, csv] = [await user.download("scenario"), await user.download("series"), user.write("run.csv", "")];
    assert.equal(JSON.parse(burgh("run", scenario.path, "--days", 3, "--json", "--csv", csv)).hash, await user.hash());
    assert.equal(String(series.contents), readFileSync(csv, "utf8"));
  });
};
