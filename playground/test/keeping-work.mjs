// Nothing that the user made is lost, or replaced unasked.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { named, soon } from "./user.mjs";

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
  return (await user.page.evaluate(read)).sort((a, b) => a.time - b.time).map(({ text }) => text);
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
    await second.shows("#notice", "Your drafts are in the menu");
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
      await user.shows("#confirm", /edited text.*city, at day 1, 00:00/);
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

  test("a run from day 0 asks before it drops what the controls changed", async (user) => {
    await user.click(named("lorry_ban"));
    await user.click("#edit");
    await user.click("#run");
    await user.shows("#confirm", "not in the text");
    await user.click("#confirm-no");
    await user.waitFor(`${named("lorry_ban")}:checked`);
  });

  test("changes that lie ahead after going back are not dropped unasked, nor left out unsaid", async (user) => {
    await user.choose("template.toml", "My town");
    await user.click(named("festivals"));
    await user.goToDay(2);
    await user.fill("#depots input", "3");
    await user.press("Enter");
    await user.goToDay(1);
    for (const what of ["save", "series", "scenario"]) {
      await user.download(what);
      await user.shows("#notice", "up to day 1, 00:00. For all of it, go on to day 2, 00:00.");
      await user.click("#notice-close");
    }
    await user.click("#edit");
    for (const [button, loss] of [["#undo", "(1 more) is undone with it"], ["#run", "not in the text"]]) {
      await user.click(button);
      await user.shows("#confirm", loss);
      await user.click("#confirm-no");
    }
    await user.goToDay(2);
    assert.match((await user.download("scenario")).contents.toString(), /crews = 3/);
    // The download has them all, so there is nothing to ask.
    await user.click("#run");
    await user.shows("#clock", "Day 0, 00:00");
  });

  test("a scenario with errors opens in the editor only if asked, and gets none of another town's changes", async (user) => {
    const broken = 'title = "Other"\ndayz = 3\n';
    await user.click(named("lorry_ban"));
    await user.open("other.toml", broken);
    await user.shows("#confirm", "It has errors");
    await user.click("#confirm-yes");
    await user.shows("#problems", "dayz");
    assert.equal((await user.download("scenario")).contents.toString(), broken);
  });

  test("a try that is undone leaves the earlier run on the charts", async (user) => {
    await user.choose("template.toml", "My town");
    await user.goToDay(4);
    await user.goToDay(1);
    await user.click(named("festivals"));
    await user.goToDay(2);
    await user.click("#undo");
    await user.shows("#clock", "Day 1, 00:00");
    await user.frames();
    const { right, y } = await user.box("[data-measure=mean_wear] .u-over");
    await user.page.mouse.move(Math.round(right - 1), Math.round(y + 20));
    await user.shows("#tip", "Day 4, 00:00Earlier run");
    await user.page.mouse.wheel({ deltaY: 300 });
    await soon(async () => assert.ok(await user.page.evaluate(() => ((it) => it.scrollLeft > 0 || it.scrollWidth <= it.clientWidth)(document.querySelector("#charts")))));
  });

  test("a run from day 0 keeps the map's layer and view", async (user) => {
    await user.choose("template.toml", "My town");
    await user.click("#edit");
    await user.pick("#ground-layer", "Bare ground");
    await user.click("#zoom-in");
    const before = await user.picture("#ground");
    await user.goToDay(1);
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
