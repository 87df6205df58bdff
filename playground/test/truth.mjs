// What the page says is so.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { TEMPLATE } from "./towns.mjs";
import { burgh, hashAfter, named } from "./user.mjs";

export default (test) => {
  test("a town as opened, and after a switch while paused, gives true answers", async (user) => {
    await user.choose("template.toml", "My town");
    const untouched = await user.hash();
    await user.shows("#stats", "attractiveness+9");
    await user.find("square");
    // The garden's 1.5, times 1.2 for full upkeep.
    await user.shows("#explanation", "1.8 from green");
    assert.equal(await user.hash(), untouched);
    await user.click(named("festivals"));
    await user.shows("#stats", "park_entertainment+10%");
    await user.shows("#explanation", "1.98 from green");
    assert.equal(await user.text("#clock"), "Day 0, 00:00");
  });

  test("a road gives its causes, a building its sum, and a household where its people went", async (user) => {
    await user.choose("template.toml", "My town");
    await user.find("town museum");
    await user.shows("#explanation", "+9 the building itself: 0 to +10, at efficiency 0.9");
    await user.goToDay(3);
    await user.find("high street");
    await user.shows("#explanation", /Time.*0\.5 a day.*Traffic.*0\.4.*Last mended/);

    const single = (name, sex) => `{ name = "${name}", members = [{ age = "adult", sex = "${sex}" }] }`;
    const singles = ["female", "male", "female", "male"].map((sex, n) => single(`home ${n}`, sex));
    await user.open("couples.toml", `title = "Couples"\nmatching = {}\npartner_search.rate = 1\nhousehold = [${singles}]`);
    await user.click("#confirm-yes");
    await user.shows("#title", "Couples");
    await user.goToDay(1);
    const left = await user.fill("#search", "home").then(() => user.frames()).then(() => user.texts("#results button"));
    await user.goToDay(0);
    await user.find([0, 1, 2, 3].map((n) => `home ${n}`).find((name) => !left.includes(name)));
    await user.goToDay(1);
    await user.shows("#explanation", "moved in with another household");
    await user.click("#explanation button", "home");
    await user.shows("#explanation", /adult.*adult/);
  });

  test("a request gives its priority as it is now, and a crew at work is not on its way", async (user) => {
    const town = `title = "Slow"
      crews.repair_rate = 1
      lane_type.asphalt = {}
      node = [{ name = "a", x = 0, y = 0 }, { name = "b", x = 300, y = 0 }]
      depot = [{ node = "a" }]
      road = [
        { name = "long job", from = "a", to = "b", lanes = [{ type = "asphalt", wear = 5 }] },
        { name = "far away", lanes = [{ type = "asphalt", wear = 2.05 }] },
      ]`;
    await user.open("slow.toml", town);
    await user.shows("#title", "Slow");
    await user.goToDay(2);
    await user.find("far away");
    // Ten points for each of wear, less the threshold: it opened with 10.
    await user.shows("#explanation", /Wear3\.05 of 10.*Its priority is now 20\./);
    await user.find("long job");
    await user.shows("#explanation", "A crew is at work on it.");
    await user.click("#explanation button", "crew#0");
    await user.shows("#explanation", "It is at work on long job.");
    assert.doesNotMatch(await user.text("#explanation"), /on its way|Heading/);
  });

  test("the overview leaves out spare crews, and a typed count holds when D is pressed", async (user) => {
    await user.fill(named("Crews of Alder Depot"), "1");
    await user.press("d");
    await user.shows("#clock", "Day 1, 00:00");
    await user.shows("#changes", /^Give Alder Depot 1 crewDay 0, 00:00$/);
    await user.shows("#explanation", "Crews7");
  });

  test("the text of a save made with overrides builds the same city", async (user) => {
    const save = user.write("set.save", "");
    for (const flags of [[user.write("town.toml", TEMPLATE), "--set", "depot.yard.crews=3", "--seed", 9], ["--citizens", 700]]) {
      const { hash } = JSON.parse(burgh("run", ...flags, "--ticks", 0, "--json", "--save", save));
      await user.open("set.save", readFileSync(save));
      await user.shows("#explanation", flags.includes("--citizens") ? "Citizens700" : "Crews3");
      assert.equal(hashAfter((await user.download("scenario")).path, 0), hash);
    }
  });

  test("the search finds kinds, ids and names as people type them", async (user) => {
    const firsts = { road: /road$/, park: /Parkpark$/, crew: /^crew#0crew$/, "old town": /^old_towndistrict$/, Junctions: /^node#0node$/, "household 12": /^household#12h/, "park alder": /^Alder Park/ };
    for (const [query, first] of Object.entries(firsts)) {
      await user.fill("#search", query);
      await user.shows("#results li:first-child", first);
    }
    await user.fill("#search", "road");
    await user.frames();
    await user.click("#more");
    await user.frames();
    assert.equal((await user.texts("#results [data-id]")).length, 40);
    assert.doesNotMatch(await user.text("body"), /junction/i);
  });
};
