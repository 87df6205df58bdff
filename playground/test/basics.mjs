// Controls, the map, the keyboard and bad input.

import assert from "node:assert/strict";
import { UPKEEP, WEAR } from "../build/palette.js";
import { TEMPLATE } from "./towns.mjs";
import { hashAfter, named, soon, TICKS_PER_DAY } from "./user.mjs";

/** CIE L*, from 0 to 100. */
function lightness(colour) {
  const [red, green, blue] = colour.map((byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4);
  return 116 * Math.cbrt(0.2126 * red + 0.7152 * green + 0.0722 * blue) - 16;
}

export default (test, browser) => {
  test("the command line goes on from a downloaded save with the page's hash", async (user) => {
    const untouched = await user.download("save");
    await user.click(named("lorry_ban"));
    await user.click(named("festivals slider"));
    await user.press("End");
    await user.fill(named("Crews of Alder Depot"), "7");
    await user.press("Enter");
    await user.click("#play");
    await user.shows("#clock", /Day 0, (?!00:00)/);
    await user.click("#play");
    await user.find("park_decay");
    await user.shows("#explanation", "slider at 100%");

    const save = await user.download("save");
    await user.goToDay(2);
    const later = await user.download("save");
    assert.equal(hashAfter(save.path, later.tick - save.tick), later.hash);
    assert.notEqual(hashAfter(untouched.path, later.tick), later.hash, "the changes had no effect");

    await user.open("town.save", save.contents);
    await user.click("#confirm-yes");
    await user.shows("#clock", "Day 0");
    await user.waitFor(`${named("lorry_ban")}:checked`);
    assert.equal(await user.value(named("Crews of Alder Depot")), "7");
    await user.goToDay(2);
    assert.equal(await user.hash(), later.hash);
  });

  test("a policy can be switched and set in one district", async (user) => {
    await user.click("summary", "District old_town");
    await user.click(`${named("lorry_ban in old_town")}:checked`);
    await user.click("summary", "District riverside");
    await user.click(named("overtime in riverside"));
    await user.click(named("overtime in riverside slider"));
    await user.press("End");
    await user.find("repair_rate");
    await user.shows("#explanation", /In district riverside.*\+50% from policy overtime/);
    await user.find("wear_rate");
    await user.shows("#explanation h3", "wear_rate");
    assert.doesNotMatch(await user.text("#explanation"), /old_town/);
    assert.equal(await user.has(`${named("overtime")}:checked`), false);
    assert.equal(await user.value(named("overtime slider")), "2");
  });

  test("playing moves the crews, the roads and the charts, and pausing stops the city", async (user) => {
    const canvases = ["#ground", "#map", "[data-measure=mean_wear] canvas"];
    const pictures = () => Promise.all(canvases.map((canvas) => user.picture(canvas)));
    const before = await pictures();
    await user.pick("#speed", "1 day/s");
    await user.click("#play");
    await user.shows("[data-measure=upkeep_cost] b", /[1-9]/);
    await user.click("#play", "Pause");
    const paused = await user.download("save");
    (await pictures()).forEach((picture, n) => assert.ok(picture !== before[n], canvases[n]));
    assert.equal((await user.download("save")).tick, paused.tick);
  });

  test("a click explains a road, a park, a depot, a crew, a node, a household and a stat", async (user) => {
    await user.choose("template.toml", "My town");
    for (const colour of [WEAR[4][1], UPKEEP[4][1]]) assert.ok((await user.pixelsOf("#ground", colour)) > 0);
    await user.clickInTemplate(300, 100);
    await user.shows("#explanation", /hill road.*3\.5 of 10/);
    await user.clickInTemplate(0, 0);
    await user.shows("#explanation", /green.*4,000 of 4,000.*step 3 of 3/);
    const [east, north] = await user.inTemplate(300, 0);
    await user.page.mouse.click(east + 18, north - 18);
    await user.shows("#explanation", /yard.*With 1 crew /);
    await user.click("#explanation button", "crew#0");
    await user.shows("#explanation", /Load left.*yard/);
    await user.click("#fit");
    await user.clickInTemplate(300, 0);
    await user.shows("#explanation", /station.*green.*300 m of its/);
    await user.click("#explanation button", "station flat");
    await user.shows("#explanation", /adult female.*child male.*too young/);
    await user.click("#stats button", "attractiveness");
    await user.shows("#explanation", "+9 from building town museum, efficiency 0.9");

    await user.click("#fit");
    const [{ mouse }, [x, y]] = [user.page, await user.inTemplate(150, 0)];
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x, y - 100, { steps: 3 });
    await mouse.up();
    await mouse.click(x, y - 100);
    await user.shows("#explanation h3", "high street");
    const before = await user.picture("#ground");
    await mouse.wheel({ deltaY: -300 });
    await soon(async () => assert.ok((await user.picture("#ground")) !== before));
  });

  test("the keyboard alone works the menu, the controls, the map and the search", async (user) => {
    const tabTo = async (selector) => {
      for (let presses = 0; !(await user.has(`${selector}:focus`)); presses++) {
        assert.ok(presses < 60, `Tab does not reach ${selector}`);
        await user.press("Tab");
      }
    };
    await tabTo("#scenarios");
    await user.press("Enter");
    await tabTo('[data-file="template.toml"]');
    await user.press("Enter");
    await user.shows("#title", "My town");
    await user.mapAtRest();
    await tabTo(named("festivals"));
    await user.press(" ", "Tab", "ArrowRight", "Tab", "Tab", "ArrowUp", "m");
    await user.shows("#stats", "park_entertainment+11%");
    await user.press("+", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
    await user.shows("#explanation h3", "high street");
    await user.press("/", "y", "a", "r", "d", "Enter");
    await user.shows("#explanation", "With 2 crews");
    await tabTo("#explanation button");
    await user.press("p");
    await user.shows("#play", "Pause");
  });

  test("an error is shown at its line, and leaves the town as it was", async (user) => {
    const before = await user.hash();
    await user.click("#edit");
    await user.fill(".cm-content .cm-line", 'title = "Typed"\n[crews]\nsped = 3');
    await user.press("Mod+Enter");
    await user.shows("#problems .error", /Line 3.*sped.*speed/);
    await user.shows(".cm-line:has(.cm-lintRange-error)", /^sped = 3$/);
    assert.equal(await user.hash(), before);

    await user.click("#problems button", "Line 3");
    await user.press("ArrowRight", "ArrowRight", "e");
    await user.click("#run");
    await user.shows("#title", "Typed");
    assert.equal(await user.has("#problems li"), false);
  });

  test("bad files and bad numbers are refused, and change nothing", async (user) => {
    const before = await user.download("save");
    await user.open("cut.save", before.contents.subarray(0, 500));
    await user.shows("#notice", "Cannot open cut.save: this save cannot be opened");
    await user.open("photo.jpg", Buffer.from([0xff, 0xd8, 0xff]));
    await user.shows("#notice", "not a save, a map or a scenario");
    for (const crews of ["-1", "1.5", "10001", ""]) {
      await user.click("#notice-close");
      await user.fill(named("Crews of Alder Depot"), crews);
      await user.press("Enter");
      await user.shows("#notice", "a whole number from 0 to 10,000");
      assert.equal(await user.value(named("Crews of Alder Depot")), "4");
    }
    await user.open("lost.toml", '[[park]]\n\ntype = "moor"');
    await user.click("#confirm-no");
    assert.equal(await user.hash(), before.hash);
    await user.open("lost.toml", '[[park]]\n\ntype = "moor"');
    await user.click("#confirm-yes");
    await user.shows("#problems", /Line 3.*moor/);
  });

  test("a scenario as Windows saves it opens as the same town", async (user) => {
    const wanted = hashAfter(user.write("town.toml", TEMPLATE), 0);
    for (const encoding of ["utf8", "utf16le"]) {
      await user.open("town.toml", Buffer.from(`\ufeff${TEMPLATE.replace("My town", encoding).replaceAll("\n", "\r\n")}`, encoding));
      await user.shows("#title", encoding);
      assert.equal(await user.hash(), wanted);
      assert.equal(hashAfter((await user.download("scenario")).path, 0), wanted);
    }
  });

  test("names stay text", async (user) => {
    const names = ["<script>window.ran=1</script>", '<img src=x onerror="window.ran=1">', `"it's" &amp; =SUM(A1)`, "حديقة 公園 Парк"];
    const [script, image, quotes, letters] = names.map((name) => JSON.stringify(name));
    const scenario = `title = ${image}
      question = ${script}
      attribution = ${image}
      policy.${script} = { slider = { min = 0, max = 1, value = 1 }, effects = [{ stat = ${image}, mode = "absolute", value = 1 }] }
      park_type.${image} = { pool = 10 }
      node = [{ name = ${script}, x = 0, y = 0 }]
      park = [{ name = ${letters}, type = ${image}, node = ${script} }]
      depot = [{ name = ${quotes}, node = ${script}, crews = 1 }]
      [crews]`;
    const isInert = async () => assert.equal(await user.page.evaluate(() => "ran" in window || document.querySelector("body script, img[src]") !== null), false);
    await user.open("names.toml", scenario);
    await user.shows("#title", names[1]);
    await user.click(named(names[0]));
    await user.shows("#changes", names[0]);
    for (const name of names) {
      await user.find(name);
      await user.shows("#explanation h3", name);
      await isInert();
    }
    await user.open("names.toml", `${image} = 1`);
    await user.click("#confirm-yes");
    await user.shows("#problems", names[1]);
    await isInert();
  });

  test("every scenario of the menu has its question, opens and runs", async (user) => {
    await user.click("#scenarios");
    await user.shows("#examples", "template.toml");
    const [titles, files, questions] = await Promise.all(["b", "small", "span"].map((part) => user.texts(`#examples ${part}`)));
    assert.deepEqual(files.slice(0, 3), ["demo.toml", "generated.toml", "template.toml"]);
    await user.press("Escape");
    for (const [n, file] of files.entries()) {
      await user.choose(file, titles[n], { isAsked: n > 0 });
      assert.match(questions[n], /\?/, file);
      await user.shows("#explanation .question", questions[n]);
      assert.equal(await user.text("#notice, #problems"), "", file);
      if (file === "generated.toml") await user.shows("#explanation", "Citizens100,000");
      await user.click("#day");
      await user.shows("#clock", "Day 1, 00:00");
    }
    assert.equal((await user.download("save")).tick, TICKS_PER_DAY);
  });

  // Only Chromium can emulate colour blindness.
  if (browser !== "chromium") return;
  test("each ramp of the legend rises in lightness with every kind of colour blindness", async (user) => {
    await user.mapAtRest();
    const seen = new Set();
    for (const type of ["none", "protanopia", "deuteranopia", "tritanopia", "achromatopsia"]) {
      await user.page.emulateVisionDeficiency(type);
      const ramps = await user.page.evaluate(async (png) => {
        const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))]));
        const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
        pen.drawImage(image, 0, 0);
        const colourOf = (swatch) => [...pen.getImageData(swatch.getBoundingClientRect().x + 8, swatch.getBoundingClientRect().y + 4, 1, 1).data];
        return [...document.querySelectorAll(".ramp")].map((ramp) => [...ramp.children].map(colourOf));
      }, await user.page.screenshot({ encoding: "base64" }));
      seen.add(JSON.stringify(ramps));
      assert.equal(ramps.length, 3);
      for (const steps of ramps.map((ramp) => ramp.map(lightness))) {
        assert.ok(steps.every((step, n) => n === 0 || step > steps[n - 1] + 3), `${type}: ${steps}`);
      }
    }
    assert.equal(seen.size, 5, "the emulation changed nothing");
  });
};
