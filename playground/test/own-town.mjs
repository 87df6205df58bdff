// A map, layers, the build tools, and content that changes.

import assert from "node:assert/strict";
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
    // Undo takes the type out of the city, and leaves it in the text.
    for (const button of ["#build-define", "#undo", "#build-define"]) await user.click(button);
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
    await user.shows("#build", "Coverage: health0.125 → 0.875People with more of it2");
    await user.shows("#legend", "Coverage: health");
  });

  test("each build tool previews without a trace, builds, and is undone", async (user) => {
    await user.choose("template.toml", "My town");
    const untouched = await user.hash();
    const tools = [
      ["park", [300, 200], /Build garden at hill.*People with more of it3/, "Parks2"],
      ["building", [0, 0], /Build museum at square.*attractiveness\+9 → \+19/, "Buildings2"],
      ["depot", [300, 200], /Build a depot at hill.*Crews1 → 2/, "Crews2"],
      ["cut", [150, 0], /Cut high street.*People with less of it3.*Out of any depot's reach0 → [12]/, "Roads2"],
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

  test("what was built is in the downloaded scenario, or the page says that it is not", async (user) => {
    await user.choose("template.toml", "My town");
    await user.goToDay(1);
    for (const [tool, ...place] of [["park", 300, 200], ["depot", 0, 0], ["cut", 150, 0], ["split", 300, 100]]) {
      await user.click(`#tools [value=${tool}]`);
      await user.clickInTemplate(...place);
      await user.click("#build-confirm");
    }
    await user.fill(named("Crews of every depot"), "3");
    await user.press("Enter");
    const { path } = await user.download("scenario");
    await user.shows("#notice-text", /A save has them\.Split hill road$/);
    const explain = (name, days) => burgh("explain", path, name, "--days", days);
    assert.match(explain("park#1", 1), /only a preview/);
    assert.doesNotMatch(explain("park#1", 2), /preview/);
    assert.match(explain("depot#1", 2), /With 3 crews.*fields 3/);
    assert.match(explain("high street", 2), /ruin/);

    // One more park in the text takes the id that the built one had.
    await user.click("#notice-close");
    await user.click("#edit");
    await user.click(".cm-line");
    await user.press("Mod+End");
    await user.page.keyboard.type('\n[[park]]\nname = "mine"\ntype = "garden"\nnode = "square"\n');
    const both = (await user.download("scenario")).path;
    assert.match(burgh("explain", both, "new 1", "--days", 1), /only a preview/);
    for (const name of ["new 1", "mine"]) assert.doesNotMatch(burgh("explain", both, name, "--days", 2), /preview/);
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
    await user.download("scenario");
    await user.shows("#notice", "count from day 0");
    await user.click("#undo");
    await user.shows("#explanation", "its type gives 1.5");
    await user.shows("#problems", /^The edit that you applied is undone/);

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
    await user.shows("#tip", "Day 2, 00:00Earlier run");

    await user.open("patched.save", patched.contents);
    await user.click("#confirm-yes");
    await user.shows("#problems", /only in the save.*has since been given other park_type\.garden$/);
  });
};
