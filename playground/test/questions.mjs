// What matters comes first, and each scenario's question is answered on the map.

import assert from "node:assert/strict";
import { FLAME, LOSS, PIPE, URGENT } from "../build/palette.js";
import { burgh } from "./user.mjs";

/** Two banks that share one park. With the bridge cut, the west bank has it to itself. */
const banks = (capacity) => `title = "Banks ${capacity}"
lane_type.asphalt = {}
park_type.green = { pool = 4000, coverage = { range = 2000, capacity = ${capacity}, magnitude = 1 } }
node = [{ name = "west", x = 0, y = 0, residents = 1000 }, { name = "east", x = 300, y = 0, residents = 2 }, { name = "farm", x = 600, y = 0, residents = ${capacity === 999 ? 1 : 700} }]
road = [{ name = "bridge", from = "west", to = "east", lanes = [{ type = "asphalt" }] }, { from = "east", to = "farm", lanes = [{ type = "asphalt" }] }]
park = [{ name = "common", type = "green", node = "west" }]`;

export default (test) => {
  test("a cut first says who is cut off, leaves out a gain too small to matter, and gives the reason for a real one", async (user) => {
    const findings = async (capacity) => {
      await user.open("banks.toml", banks(capacity));
      await user.shows("#title", `Banks ${capacity}`);
      await user.useOn("cut", "bridge");
      await user.shows("#build-title", "Cut bridge?");
      return user.texts("#build-figures li:not(.plain)");
    };
    assert.deepEqual(await findings(999), ["Cut off from the rest of the town3 peopleat east, farm", "Left with no parks3 peopleat east, farm"]);
    assert.deepEqual((await findings(500)).slice(1), ["Left with no parks702 peopleat farm, east", "With more parks1,000 peoplesince fewer people get to common, and it is less crowded"]);
  });

  test("areas are ranked by the layer on show, and a click zooms to one", async (user) => {
    await user.choose("smoke.toml", "Smoke and land value");
    await user.click("#worst [value=areas]");
    const pictures = new Set();
    const firsts = { "Stat: land_value": /^Around kiln row-3\d[\d.]*% for 800 people/, "Column: smoke": /^Around \w+0 for/, Wear: /^Around .*0 for/, Upkeep: /^Around common100% for/ };
    for (const [layer, first] of Object.entries(firsts)) {
      await user.pick("#ground-layer", layer);
      await user.shows("#worst-title", layer);
      await user.shows("#results", first);
      await user.shows("#legend", layer);
      pictures.add(await user.picture("#ground"));
    }
    assert.equal(pictures.size, 4);

    await user.pick("#ground-layer", "Column: smoke");
    await user.click("#reverse");
    await user.shows("#results", /^Around (kiln row|sidings)7\.5 for/);
    await user.click("#results button");
    assert.ok((await user.pixelsOf("#map", "#ffffff")) > 500, "the area has no outline");
    await user.page.focus("#map");
    await user.press("Enter");
    await user.shows("#explanation h3", /kiln|sidings|goods road|slag lane|long lane/);
  });

  test("a click starts a call, whose engine drives along the curves to it", async (user) => {
    await user.choose("valley.toml", "Over the pass");
    await user.shows("#legend", "Reach: fire, min");
    await user.useOn("call", "lake");
    await user.shows("#explanation", "A crew is on its way.");
    await user.click("#play", "Pause");
    await user.click("#tools [value=inspect]");
    await user.click("#fit");
    for (const colour of [FLAME, URGENT]) assert.ok((await user.pixelsOf("#map", colour)) > 20, colour);

    // The map follows the engine, so the cross is on it. With crews hidden, a click there gets what lies under it.
    await user.click("#play");
    await user.shows("#clock", "00:01");
    await user.click("#play", "Pause");
    await user.click("#explanation button", "crew#");
    await user.click("#show-crews");
    for (let times = 0; times < 4; times++) await user.click("#zoom-in");
    await user.clickMapCentre();
    await user.shows("#explanation h3", /^(mill lane|lake road|mill)$/);
  });

  test("a second station is previewed by whom it reaches in time", async (user) => {
    await user.choose("stations.toml", "A second fire station");
    await user.setCrews("second", 0);
    // The ford is 4.4 km from the first station, which takes over 5 minutes at 50 km/h.
    await user.click("#worst [value=areas]");
    await user.shows("#results", /^Around mill8\.\d+ min for 400 peopleAround estate/);
    assert.ok((await user.pixelsOf("#ground", LOSS)) > 0);
    await user.useOn("depot", "ford");
    await user.pick("#build-type", "fire");
    await user.shows("#build-figures", /^Newly reached by fire within 4 min1,400 peopleat estate, ford, mill and 1 more place/);
    assert.equal(await user.pixelsOf("#ground", LOSS), 0);
    await user.click("#build-confirm");
    await user.goToDay(1);
    assert.match(String((await user.download("scenario")).contents), /add\.depot = \{ node = "ford", serves = \["fire"\] \}/);
  });

  test("pipes are drawn, and who has no water is marked and listed", async (user) => {
    await user.choose("water.toml", "A burst main");
    assert.deepEqual([(await user.pixelsOf("#ground", PIPE)) > 0, await user.pixelsOf("#ground", LOSS)], [true, 0]);
    await user.goToDay(4);
    assert.ok((await user.pixelsOf("#ground", LOSS)) > 0);
    await user.shows("#legend", "No water");
    await user.click("#worst [value=areas]");
    await user.shows("#results", /^Around terraces0 for 450 peopleAround church0 for 250 peopleAround \w+1 for/);
    await user.useOn("cut", "ring main");
    await user.shows("#build", /Rebuild ring main\?.*With more water700 peoplesince water tower comes into reach/s);
  });

  test("a source's load is listed as the command line explains it, and drawn where it is too much", async (user) => {
    await user.choose("schools.toml", "Two schools");
    await user.click("#worst [value=sources]");
    const load = (name) => /its load is (\d+)/.exec(burgh("explain", "../docs/scenarios/schools.toml", name))[1];
    await user.shows("#results", `east schoolload ${load("east school")} of 300west schoolload ${load("west school")} of 300`);
    assert.ok((await user.pixelsOf("#ground", LOSS)) > 0);
  });

  test("the demo town has a fire, schools, and a pyramid that goes through the years", async (user) => {
    await user.shows("#pyramid", "Ages in year 04,000");
    await user.click("#play");
    await user.shows("#legend", "Call");
    await user.goToDay(3);
    await user.shows("#pyramid", "Ages in year 3");
    const { lives } = JSON.parse(burgh("run", "--days", 3, "--json"));
    const bands = (await user.page.evaluate(() => document.querySelector("#pyramid canvas").ariaLabel)).split(";");
    const [, women, men] = bands[6].match(/\d+/g).map(Number);
    assert.equal(women + men, lives.by_age.slice(30, 35).reduce((sum, count) => sum + count));
    await user.click("#pyramid-year");
    await user.shows("#pyramid", "Ages in year 1");
    await user.pick("#ground-layer", "Coverage: education");
    await user.click("#worst [value=sources]");
    await user.shows("#results", "Birch school");
  });
};
