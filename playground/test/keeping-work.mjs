// Nothing that the user made is lost, or replaced unasked.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { gridMap } from "./towns.mjs";
import { named } from "./user.mjs";

/** A save that carries no scenario. */
const HOST_SAVE = readFileSync("../tests/fixtures/v1.burgh");
const DEMO = readFileSync("../crates/burgh-scenario/scenarios/demo.toml", "utf8");

async function write(user, line) {
  if (await user.has("#editor[hidden]")) await user.click("#edit");
  await user.click(".cm-line");
  await user.press("Mod+Home");
  await user.page.keyboard.type(`${line}\n`);
}

/** The menu lists drafts only once all edits are in the database. */
async function isListed(user) {
  await user.click("#scenarios");
  await user.shows("#drafts", "Edited");
  await user.press("Escape");
}

/** The text of each draft in the database, the oldest first. */
async function storedDrafts(user) {
  await isListed(user);
  const read = async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("keyval-store"));
    return done(database.transaction("keyval").objectStore("keyval").getAll());
  };
  return (await user.page.evaluate(read)).sort((a, b) => a.time - b.time).flatMap(({ text }) => text ?? []);
}

/** Presses keys in the editor, and checks that they leave its text alone. */
async function pressInVain(user, ...keys) {
  if (await user.has("#editor[hidden]")) await user.click("#edit");
  const top = async () => (await user.frames(), (await user.texts(".cm-line")).slice(0, 5));
  await user.click(".cm-line");
  await user.press("Mod+Home");
  const before = await top();
  for (const key of keys) {
    await user.press(key);
    assert.deepEqual(await top(), before, key);
  }
}

export default (test) => {
  test("Ctrl+Z takes back typing, but not the loading of a text", async (user) => {
    await pressInVain(user, "Mod+z");
    await write(user, "# my first thought");
    const drafts = await storedDrafts(user);
    assert.deepEqual(drafts, [`# my first thought\n${DEMO}`]);
    await user.reload();
    await pressInVain(user, "Mod+z");
    assert.deepEqual(await storedDrafts(user), drafts);

    await user.click(".cm-line");
    await user.press("Mod+Home", "#");
    await user.shows(".cm-content", /^## my first thought/);
    await user.press("Mod+z", "Mod+z");
    assert.deepEqual(await storedDrafts(user), drafts);
    await user.click(".cm-line");
    await user.press("Mod+Shift+Z");
    assert.deepEqual(await storedDrafts(user), [`#${drafts[0]}`]);
  });

  test("Ctrl+Z brings no text from the town, file or draft that was open before", async (user) => {
    const other = 'title = "Other"\n';
    await write(user, "# of the demo");
    await user.choose("template.toml", "My town", { isAsked: true });
    await pressInVain(user, "Mod+z", "Mod+Shift+Z");

    await user.open("other.toml", other);
    await user.shows("#title", "Other");
    await pressInVain(user, "Mod+z", "Mod+Shift+Z");
    await write(user, "# of the other");

    await user.click("#scenarios");
    await user.click("#drafts .entry", "demo.toml");
    await user.click("#confirm-yes");
    await user.shows(".cm-content", "# of the demo");
    // Outside the editor, the keys go to the browser's own history of typing.
    await user.page.focus("#map");
    await user.press("Mod+z");
    await pressInVain(user, "Mod+z", "Mod+Shift+Z");
    assert.deepEqual(await storedDrafts(user), [`# of the demo\n${DEMO}`, `# of the other\n${other}`]);
  });

  test("Ctrl+Z has no history from another file with the same text", async (user) => {
    await write(user, "# twin");
    await user.open("twin.toml", `# twin\n${DEMO}`);
    await user.click("#confirm-yes");
    await pressInVain(user, "Mod+z");
    assert.deepEqual(await storedDrafts(user), [`# twin\n${DEMO}`]);
  });

  test("edited text survives a reload, going Back, and having errors", async (user) => {
    await write(user, "# my first thought");
    await user.reload();
    await user.shows(".cm-content", "# my first thought");

    await write(user, "not toml");
    await user.page.goto("about:blank");
    await user.go(-1);
    await user.shows(".cm-content", "not toml# my first thought");
    await user.reload();
    await user.shows("#problems", "Line 1");
    await user.shows("#explanation", "Citizens");
  });

  test("two tabs on one draft lose neither text", async (first) => {
    await write(first, "# shared");
    await isListed(first);
    const second = await first.newTab();
    await second.shows("#notice", "Your earlier work is in the menu");
    await second.click("#scenarios");
    await second.click("#drafts .entry");
    await second.shows(".cm-content", "# shared");
    await write(second, "# second");
    await isListed(second);
    await first.page.bringToFront();
    await write(first, "# first");
    await first.click("#scenarios");
    await first.shows("#drafts", /Edited.*Edited/);
    await first.click("#drafts .group:last-child .entry");
    await first.click("#confirm-yes");
    await first.shows(".cm-content", /^# second# shared/);
  });

  test("the menu, Open and a host's save ask first, and an empty file or an SVG is refused", async (user) => {
    await write(user, "# keep me");
    await user.click("#day");
    await user.shows("#clock", "Day 1, 00:00");
    const isKept = async () => {
      await user.shows(".cm-content", "# keep me");
      assert.equal(await user.text("#clock"), "Day 1, 00:00");
    };
    const ways = [
      () => user.click("#scenarios").then(() => user.click('[data-file="template.toml"]')),
      () => user.open("other.toml", 'title = "Other"'),
      () => user.open("host.save", HOST_SAVE),
    ];
    for (const open of ways) {
      await open();
      await user.shows("#confirm", "Your work on demo.toml stays in the menu.");
      await user.click("#confirm-no");
      await isKept();
    }
    await user.open("empty.toml", "");
    await user.shows("#notice", "Cannot open empty.toml: it is empty.");
    await user.drop(".cm-content", "logo.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>');
    await user.shows("#notice", "Cannot open logo.svg: it is not a save, a map or a scenario");
    await isKept();

    await user.open("host.save", HOST_SAVE);
    await user.click("#confirm-yes");
    await user.shows("#title", "host.save");
    await user.click("#download");
    await user.click("#download-scenario");
    await user.shows("#notice", "carries no scenario");
    await user.click("#notice-close");
    await user.click("#scenarios");
    await user.click("#drafts .entry", "demo.toml");
    await user.shows(".cm-content", "# keep me");
  });

  test("a run from day 0 keeps the changes in a run of their own", async (user) => {
    await user.click(named("lorry_ban"));
    const changed = await user.hash();
    await user.click("#edit");
    await user.click("#run");
    await user.shows("#notice", "Your changes stay in Run 1");
    assert.notEqual(await user.hash(), changed);
    await user.click("#runs .name", "Run 1");
    assert.equal(await user.hash(), changed);
  });

  test("a scenario with errors opens in the editor only if asked, and no other town stands in for it", async (user) => {
    const broken = 'title = "Other"\ndayz = 3\n';
    await user.click(named("lorry_ban"));
    await user.open("other.toml", broken);
    await user.shows("#confirm", "It has errors");
    await user.click("#confirm-yes");
    for (const step of [() => {}, () => user.reload()]) {
      await step();
      await user.shows("#problems", "dayz");
      await user.shows("#no-town", "No city is running");
      assert.deepEqual([await user.text("#title"), await user.text("#explanation, #charts, #play")], ["other.toml", ""]);
    }
    await user.click("#apply");
    await user.shows("#problems", "No city is running");
    await user.click("#download");
    await user.click("#download-series");
    await user.shows("#notice", "No city is running");
    assert.equal((await user.download("text")).contents.toString(), broken);
    await user.shows("#notice", "has errors");

    await user.click(".cm-line", "dayz");
    await user.press("Home", "#", "Mod+Enter");
    await user.shows("#title", "Other");
    await user.shows("#clock", "Day 0, 00:00");
  });

  test("a reload brings back a map with its runs, its applied edits and its draft, typo and all", async (user) => {
    await user.open("St. Pölten.osm.gz", gzipSync(gridMap()));
    await user.shows("#title", /^St\. Pölten$/);
    await user.goToDay(2);
    const plain = await user.hash();
    await user.reload();
    assert.equal(await user.hash(), plain);

    await user.goToDay(1);
    await user.click("#tools [value=building]");
    await user.click("#build-define");
    await user.clickMapCentre();
    await user.click("#build-confirm");
    await user.goToDay(3);
    await write(user, "not toml");
    const [built, series] = [await user.hash(), await user.download("series")];
    await user.reload();
    await user.shows("#problems", "Line 1");
    await user.shows("#explanation", "Assumed");
    const again = await user.download("series");
    assert.deepEqual([await user.text("#title"), await user.hash(), again.contents, basename(again.path)], ["St. Pölten", built, series.contents, "St. Pölten.csv"]);
    await user.click("#runs .name", "Run 1");
    assert.equal(await user.hash(), plain);
  });

  test("a reload brings back a run that began with a save", async (user) => {
    await user.open("host.save", HOST_SAVE);
    await user.shows("#title", "host.save");
    const untouched = await user.hash();
    await user.click("#policies [role=switch]");
    const built = await user.hash();
    assert.notEqual(built, untouched);
    await user.reload();
    assert.equal(await user.hash(), built);
  });

  test("after Discard nothing promises the work, and a reload does not bring it back", async (user) => {
    const untouched = await user.hash();
    await user.click(named("lorry_ban"));
    await write(user, "# gone");
    await user.click("#scenarios");
    await user.click("#drafts button", "Discard");
    await user.click("#confirm-yes");
    await user.shows(".cm-content", /^title/);
    await user.reload();
    assert.equal(await user.hash(), untouched);
    await user.choose("template.toml", "My town");
    await user.click("#scenarios");
    await user.frames();
    assert.equal(await user.text("#drafts, #confirm"), "");
  });

  test("a draft that an earlier release kept still opens", async (user) => {
    await user.page.evaluate(async (draft) => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      await done((await done(indexedDB.open("keyval-store"))).transaction("keyval", "readwrite").objectStore("keyval").put(draft, "1-0.5"));
    }, { name: "old.toml", text: 'title = "Old"', time: 1 });
    await user.click("#scenarios");
    await user.click("#drafts .entry", "old.toml");
    await user.shows("#title", /^Old$/);
    await user.choose("template.toml", "My town", { isAsked: true });
    await user.click("#scenarios");
    await user.shows("#drafts", "old.toml");
  });

  test("opening shows its progress, and can be cancelled", async (user) => {
    const before = await user.hash();
    await user.open("huge.toml", "generate.citizens = 5_000_000");
    await user.shows("#busy", /Building the city of huge\.toml/);
    await user.click("#busy-cancel");
    await user.waitFor("body[aria-busy=false]");
    assert.equal(await user.hash(), before);
  });

  test("a run from day 0 keeps the map's layer and view", async (user) => {
    await user.choose("template.toml", "My town");
    await user.click("#edit");
    await user.pick("#ground-layer", "Bare ground");
    await user.click("#zoom-in");
    const before = await user.picture("#ground");
    await user.goToDay(1);
    await write(user, "# again");
    await user.click("#run");
    await user.shows("#clock", "Day 0, 00:00");
    assert.ok((await user.picture("#ground")) === before);
  });

  test("D runs a day after any menu, and chooses nothing in it", async (user) => {
    await user.choose("template.toml", "My town");
    await user.press("d");
    await user.shows("#clock", "Day 1, 00:00");
    await user.pick("#ground-layer", "Bare ground");
    await user.press("d");
    await user.shows("#clock", "Day 2, 00:00");
    assert.deepEqual([await user.text("#title"), await user.value("#ground-layer")], ["My town", "nothing"]);
  });
};
