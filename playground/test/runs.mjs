// Every try is kept.

import assert from "node:assert/strict";
import { named } from "./user.mjs";

const runs = async (user) => (await user.frames(), user.texts("#runs .name"));

export default (test) => {
  test("each choice at a day is a run of its own, which can be shown, named, returned to and deleted", async (user) => {
    await user.choose("services.toml", "Two Banks");
    const hashes = [];
    for (const policy of [undefined, "road_salt", "night_curfew"]) {
      if (policy) {
        await user.goToDay(10);
        // The other choice is not made yet.
        assert.equal(await user.has("#policies :checked"), false);
        await user.click(named(policy));
      }
      await user.goToDay(30);
      hashes.push(await user.hash());
    }
    assert.equal(new Set(hashes).size, 3);
    assert.deepEqual(await runs(user), ["Run 1to day 30 · no change", "Run 2to day 30 · day 10: Switch road_salt on", "Run 3to day 30 · day 10: Switch night_curfew on"]);
    assert.deepEqual(await user.texts("#changes .own"), ["Switch night_curfew onDay 10, 00:00"]);

    await user.click(named("Rename Run 2"));
    await user.page.keyboard.type("<b>Salt & pud\n");
    await user.point("mean_wear", 1);
    await user.shows("#tip", /^Day 30, 00:00Run 3[\d.]+Run 1[\d.]+<b>Salt & pud[\d.]+$/);
    await user.click(named("Show Run 1 on the charts"));
    await user.point("mean_wear", 1);
    await user.shows("#tip", /^Day 30, 00:00Run 3[\d.]+<b>Salt/);

    await user.click("#runs .name", "Run 1");
    assert.equal(await user.hash(), hashes[0]);
    await user.click(named("Delete Run 1"));
    await user.click("#confirm-yes");
    await user.shows("#runs", /^<b>Salt.*Run 3/);
    assert.equal(await user.hash(), hashes[2]);
    await user.click("#runs .name", "Salt");
    await user.shows("#changes .own", /^Switch road_salt onDay 10/);
    await user.goToDay(30);
    assert.equal(await user.hash(), hashes[1]);
  });

  test("an undo that goes back in time asks first, keeps the run, and can be redone", async (user) => {
    await user.choose("template.toml", "My town");
    const untouched = await user.hash();
    await user.click(named("festivals"));
    await user.goToDay(200);
    const end = await user.hash();
    await user.press("u");
    await user.shows("#confirm", "back to day 0, 00:00");
    await user.click("#confirm-no");
    assert.equal(await user.hash(), end);
    await user.press("u");
    await user.click("#confirm-yes");
    await user.shows("#clock", "Day 0, 00:00");
    assert.equal(await user.hash(), untouched);
    await user.point("mean_wear", 1);
    await user.shows("#tip", "Day 200, 00:00Run 1");
    await user.press("r");
    await user.shows("#clock", "Day 200, 00:00");
    assert.deepEqual([await user.hash(), await runs(user)], [end, ["Run 1to day 200"]]);

    // Where no time has passed there is nothing to ask, and no run to keep.
    const hashes = [end];
    for (const crews of [2, 3]) hashes.push(await user.setCrews("yard", crews).then(user.hash));
    for (const [button, hash] of [["#undo", 1], ["#undo", 0], ["#redo", 1], ["#redo", 2]]) {
      await user.click(button);
      assert.deepEqual([await user.hash(), await runs(user)], [hashes[hash], ["Run 1to day 200"]]);
    }
  });

  test("two quick undos ask before the one that goes back in time", async (user) => {
    await user.choose("template.toml", "My town");
    await user.click(named("festivals"));
    await user.goToDay(3);
    await user.setCrews("yard", 2);
    await user.press("m", "u", "u");
    await user.shows("#confirm", "Switch festivals on");
    await user.click("#confirm-no");
    await user.shows("#clock", "Day 3, 00:00");
  });

  test("going back takes an applied edit out of the editor, and leaves what was only typed", async (user) => {
    const type = async (place, text) => (await user.click("#code"), await user.press(place), await user.page.keyboard.type(text));
    await user.choose("valley.toml", "Over the pass");
    await user.goToDay(2);
    await user.click("#edit");
    await type("Mod+Home", "budget.upkeep = 1\n");
    await user.click("#apply");
    await user.shows("#problems", "Changed: budget");
    await type("Mod+End", "[matching]\n");
    await user.goToDay(3);
    await user.goToDay(2);
    await user.click("#tools [value=park]");
    await user.click("#build-define");
    await user.shows("#runs [aria-current=true]", /day 2: Apply park_type\.garden✎/);
    const text = String((await user.download("text")).contents);
    assert.deepEqual(["budget", "[matching]", "[park_type.garden]"].map((part) => text.split(part).length - 1), [0, 1, 1]);
  });

  test("a run can be deleted while the city is on its way to it", async (user) => {
    await user.choose("generated.toml", "A generated city");
    await user.goToDay(4);
    await user.goToDay(0);
    await user.click("#policies [role=switch]");
    await user.shows("#runs", "Run 2");
    await user.reload();
    for (const name of ["Run 1", "Run 2"]) await user.click("#runs .name", name);
    await user.click(named("Delete Run 2"));
    await user.click("#confirm-yes");
    await user.shows("#runs", /^Run 1to day 4✎Go back/);
    await user.shows("#clock", "Day 4, 00:00");
  });

  test("the scenario's entries stand among the user's, and one that undoes a change is told", async (user) => {
    await user.choose("bridge.toml", "losing the bridge");
    for (const day of [2, 4]) {
      await user.goToDay(day);
      await user.useOn("cut", "bridge");
      await user.click("#build-confirm");
    }
    await user.shows("#notice", "changes that again on day 5, 00:00: Cut bridge.");
    await user.goToDay(5);
    await user.useOn("cut", "bridge");
    await user.shows("#build", /Rebuild bridge\?.*First, the scenario does this nowCut bridge/s);
    await user.goToDay(6);
    assert.deepEqual(await user.texts("#changes li"), [
      "Cut bridgeDay 2, 00:00",
      "Rebuild bridgeDay 4, 00:00",
      "Cut bridgeDay 5, 00:00 · scenario",
      "Rebuild bridgeDay 20, 00:00 · scenario · to come",
    ]);
    await user.point("mean_wear", 5 / 6);
    await user.shows("#tip", "Cut bridge");
  });
};
