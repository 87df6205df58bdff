// A map, layers, the build tools, and content that changes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { GAIN, WEAR } from "../build/palette.js";
import { GAME, gridMap, TEMPLATE } from "./towns.mjs";
import { burgh, named } from "./user.mjs";

export default (test) => {
  test("a map that is dropped or opened runs, with its attribution", async (user) => {
    await user.drop("#map", "Gridton.osm", gridMap());
    await user.shows("#title", "Gridton");
    await user.shows("#attribution", "© OpenStreetMap contributors");
    await user.shows("#explanation", "Assumed");
    await user.goToDay(1);
    await user.find("rue emile b");
    await user.shows("#explanation h3", "Rue Émile");
    await user.open("cut.osm.gz", gzipSync(gridMap()).subarray(0, 200));
    await user.shows("#notice", "Cannot open cut.osm.gz");
    await user.open("Packed.osm.gz", gzipSync(gridMap()));
    await user.click("#confirm-yes");
    await user.shows("#title", "Packed");
    await user.choose("template.toml", "My town");
    assert.equal(await user.text("#attribution"), "");
  });

  test("a town from a map gets a type of building to place, once", async (user) => {
    await user.open("Gridton.osm", gridMap());
    await user.shows("#title", "Gridton");
    await user.click("#tools [value=building]");
    await user.clickMapCentre();
    await user.shows("#build", "no type of building");
    for (const button of ["#build-define", "#undo", "#build-define"]) await user.click(button).then(() => user.frames());
    await user.shows("#build-title", "Click where");
    await user.clickMapCentre();
    await user.shows("#build", /Build clinic at n5.*Coverage: health0 → /s);
    await user.click("#build-confirm");
    await user.shows("#explanation", "health 1, out to 1,500 m");
    assert.match(burgh("explain", (await user.download("scenario")).path, "building#0", "--days", 1), /clinic/);
  });

  test("each service, each trade and the districts have a layer", async (user) => {
    await user.open("game.toml", GAME);
    await user.shows("#title", "Game");
    const pictures = new Set();
    for (const layer of ["Coverage: parks", "Coverage: health", "Districts", "Bare ground"]) {
      await user.pick("#ground-layer", layer);
      pictures.add(await user.picture("#ground"));
      assert.equal(/Coverage: \w+?(?=0)/.exec(await user.text("#legend"))?.[0], layer.startsWith("Coverage") ? layer : undefined);
    }
    assert.equal(pictures.size, 4);
    // The high street's wear of 3 and the pipe's of 8.
    for (const [trade, wanted] of [["All trades", [true, true]], ["Trade: roads", [true, false]], ["Trade: pipes", [false, true]]]) {
      await user.pick("#trade-layer", trade);
      assert.deepEqual([(await user.pixelsOf("#ground", WEAR[4][1])) > 0, (await user.pixelsOf("#ground", WEAR[6][1])) > 0], wanted, trade);
    }

    await user.click("#tools [value=building]");
    await user.clickInTemplate(300, 200);
    // The two people had 0.25 and 0, and gain 0.5 and 1.
    await user.shows("#build", "With more health2 peoplefrom what is builtCoverage: health0.125 → 0.875");
    await user.shows("#legend", "Coverage: health");
  });

  test("each build tool previews without a trace, builds, and is undone", async (user) => {
    await user.choose("template.toml", "My town");
    const untouched = await user.hash();
    const tools = [
      ["park", [300, 200], /Build garden at hill.*With more parks3 people/, "Parks2"],
      ["building", [0, 0], /Build museum at square.*attractiveness\+9 → \+19/, "Buildings2"],
      ["depot", [300, 200], /Build a depot at hill.*Crews1 → 2/, "Crews2"],
      ["cut", [150, 0], /Cut high street.*Left with no parks3 peoplestation flat, hill house/, "Roads2"],
      ["split", [300, 100], /Split hill road.*Roads2 → 3/, "Roads3"],
    ];
    for (const [tool, place, effects, overview] of tools) {
      await user.click(`#tools [value=${tool}]`);
      await user.clickInTemplate(...place);
      await user.shows("#build", new RegExp(effects, "s"));
      if (tool === "park") assert.ok((await user.pixelsOf("#map", GAIN)) > 0);
      assert.equal(await user.hash(), untouched, tool);
      await user.click("#build-confirm");
      if (tool !== "cut") await user.click("#close-sheet");
      await user.shows("#explanation", overview);
      assert.notEqual(await user.hash(), untouched, tool);
      await user.click("#undo");
    }
    await user.clickInTemplate(300, 100);
    await user.click("#build-confirm:not([hidden]) + #build-cancel");
    assert.equal(await user.hash(), untouched);

    await user.clickInTemplate(300, 100);
    await user.click("#build-confirm");
    await user.shows("#explanation .kind", "node");
    await user.press("u");
    await user.shows("#explanation", "Roads2");
  });

  test("U undoes a change that no frame has shown yet", async (user) => {
    await user.choose("template.toml", "My town");
    const untouched = await user.hash();
    await user.click("#tools [value=depot]");
    await user.clickInTemplate(300, 200);
    await user.shows("#build", "Build a depot at hill");
    await user.page.evaluate(() => void (window.requestAnimationFrame = () => 0));
    await user.click("#build-confirm");
    assert.notEqual(await user.hash(), untouched);
    await user.press("u");
    assert.equal(await user.hash(), untouched);
  });

  test("a changed number applies to the running city, or from day 0", async (user) => {
    await user.open("town.toml", `park_type.garden = { pool = 4000, coverage = { range = 600, capacity = 500, magnitude = 1.5 } }\n${TEMPLATE.replace(/\[park_type\.garden\][^[]*/, "")}`);
    await user.shows("#title", "My town");
    await user.goToDay(2);
    await user.find("green");
    await user.click("#edit");
    await user.press("Mod+Home", "End", ...Array(4).fill("ArrowLeft"), "Backspace", "7");
    await user.click("#apply");
    await user.shows("#problems", /^Changed: park_type\.garden\.$/);
    await user.shows("#explanation", "its type gives 1.7");
    assert.equal(await user.text("#clock"), "Day 2, 00:00");
    const patched = await user.download("save");
    await user.click("#undo");
    await user.shows("#explanation", "its type gives 1.5");
    await user.shows("#problems", /^The edit that you applied is undone/);
    await user.shows(".cm-line", "magnitude = 1.5");

    await user.click(".cm-line");
    await user.press("Mod+Home");
    await user.page.keyboard.type("stand_in.traffic = 5\n");
    await user.press("Mod+s");
    await user.shows("#problems", "Only a run from day 0 takes in your changes to: stand_in.");
    await user.click("#run");
    await user.shows("#clock", "Day 0, 00:00");
    await user.frames();
    const { right, y } = await user.box("[data-measure=mean_wear] .u-over");
    await user.page.mouse.move(Math.round(right - 2), Math.round(y + 20));
    await user.shows("#tip", "Day 2, 00:00Run 1");

    // A save has the changes that were made here in its text, and says what a command line has changed.
    const modded = user.write("modded.save", "");
    burgh("run", patched.path, "--content", user.write("mod.toml", "park_type.garden.pool = 9"), "--ticks", 0, "--save", modded);
    await user.open("modded.save", readFileSync(modded));
    await user.click("#confirm-yes");
    await user.shows("#problems", /only in the save.*has since been given other content from .*mod\.toml/);
    assert.match(String((await user.download("scenario")).contents), /day = 2\ncontent = .*magnitude = 1\.7/);
    await user.shows("#notice", "may not repeat the run");
  });
};
