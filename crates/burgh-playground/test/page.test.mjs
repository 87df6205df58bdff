// The page as a designer uses it. `cargo xtask playground --test` builds what this needs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { UPKEEP, WEAR } from "../build/palette.js";
import { button, choose, shows, start } from "./browser.mjs";

const { visit, stop } = await start();
after(stop);
const pageTest = (name, body) => test(name, () => visit(body));

/** The hash that the command line reaches from a save. */
function hashAfter(save, ticks) {
  const output = execFileSync(process.env.BURGH ?? "../../target/debug/burgh", ["run", save, "--ticks", `${ticks}`, "--json"], { maxBuffer: 2 ** 28 });
  return JSON.parse(output).hash;
}

async function downloadSave(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download save").click()]);
  const [, tick, hash] = /^tick-(\d+)-hash-(\w{16})\.save$/.exec(download.suggestedFilename());
  return { path: await download.path(), tick: Number(tick), hash };
}

async function openFile(page, name, contents) {
  const [picker] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Open…").click()]);
  await picker.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });
}

async function runDays(page, days) {
  const today = Number(/\d+/.exec(await page.locator("#clock").innerText()));
  const before = await downloadSave(page);
  await button(page, "+1 day").click({ clickCount: days });
  await shows(page, "#clock", `Day ${today + days},`);
  for (;;) {
    const save = await downloadSave(page);
    if (save.tick >= before.tick + days * 262_144) return save;
  }
}

async function find(page, query) {
  await page.getByLabel("Find by name").fill(query);
  await page.keyboard.press("Enter");
}

/** Where a place of the template's town is on the screen, while the map fits it. */
async function inTemplate(page, east, north) {
  const { x, y, width, height } = await page.locator("#map").boundingBox();
  const scale = Math.min((width - 60) / 550, (height - 60) / 450);
  return [x + width / 2 + (east - 150) * scale, y + height / 2 - (north - 100) * scale];
}

const picture = (page, canvas) => page.locator(canvas).evaluate((canvas) => canvas.toDataURL());
const changes = (page, canvas, from) => page.waitForFunction(([canvas, from]) => document.querySelector(canvas).toDataURL() !== from, [canvas, from]);
const hasColour = (page, colour) =>
  page.waitForFunction((colour) => {
    const canvas = document.querySelector("#ground");
    const pixels = new DataView(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    for (let at = 0; at < pixels.byteLength; at += 4) if (pixels.getUint32(at) >>> 8 === colour) return true;
  }, parseInt(colour.slice(1), 16));

pageTest("the command line goes on from a downloaded save with the page's hash", async (page) => {
  const untouched = await downloadSave(page);
  await page.getByRole("switch", { name: "lorry_ban" }).click();
  await page.getByLabel("festivals slider").press("End");
  await page.getByLabel("Crews of Alder Depot").fill("7");
  await page.keyboard.press("Enter");
  await button(page, "Play").click();
  await shows(page, "#report .row:has-text('wear_rate')", "−30%");
  await button(page, "Pause").click();
  await find(page, "alder depot");
  await shows(page, "#explanation", "With 7 crews");
  await find(page, "park_decay");
  await shows(page, "#explanation", "slider at 100%");

  const save = await downloadSave(page);
  const later = await runDays(page, 2);
  assert.equal(hashAfter(save.path, later.tick - save.tick), later.hash);
  assert.notEqual(hashAfter(untouched.path, later.tick), later.hash, "the changes had no effect");

  await choose(page, "template.toml", "My town");
  await openFile(page, "town.save", readFileSync(save.path));
  await shows(page, "#title", "Alderbrook");
  assert.ok(await page.getByRole("switch", { name: "lorry_ban" }).isChecked());
  assert.equal(await page.getByLabel("Crews of Alder Depot").inputValue(), "7");
  assert.equal((await runDays(page, 2)).hash, later.hash);
});

pageTest("a policy can be switched and set in one district", async (page) => {
  const local = (name) => page.getByRole("switch", { name, exact: true });
  await page.getByText("District old_town", { exact: true }).click();
  await local("lorry_ban in old_town").and(page.locator(":checked")).waitFor();
  await local("lorry_ban in old_town").click();
  await page.getByText("District riverside", { exact: true }).press("Enter");
  await local("overtime in riverside").click();
  await page.getByLabel("overtime in riverside slider").press("End");
  await runDays(page, 1);
  await find(page, "repair_rate");
  await shows(page, "#explanation", /In district riverside.*overtime\+50%/);
  await find(page, "wear_rate");
  await shows(page, "#explanation", "wear_rate");
  assert.doesNotMatch(await page.locator("#explanation").innerText(), /old_town/);
  assert.equal(await local("overtime").isChecked(), false);
  assert.equal(await page.getByLabel("overtime slider").inputValue(), "2");
});

pageTest("playing moves the crews, the roads and the charts, and pausing stops the city", async (page) => {
  await hasColour(page, WEAR[0][1]);
  const [ground, crews, chart] = await Promise.all(["#ground", "#map", "[data-measure=mean_wear] canvas"].map((canvas) => picture(page, canvas)));
  await page.getByLabel("Speed").selectOption("6 hours/s");
  await button(page, "Play").click();
  await changes(page, "#map", crews);
  await changes(page, "#map", await picture(page, "#map"));
  await changes(page, "#ground", ground);
  await shows(page, "[data-measure=upkeep_cost] b", /[1-9]/);
  await changes(page, "[data-measure=mean_wear] canvas", chart);
  await button(page, "Pause").click();
  const paused = await downloadSave(page);
  await button(page, "Fit").click();
  assert.equal((await downloadSave(page)).tick, paused.tick);
});

pageTest("a click explains a road, a park, a depot, a crew, a node, a household and a stat", async (page) => {
  await choose(page, "template.toml", "My town");
  await hasColour(page, WEAR[4][1]);
  await hasColour(page, UPKEEP[4][1]);
  const click = async (east, north, text, shift = 0) => {
    const [x, y] = await inTemplate(page, east, north);
    await page.mouse.click(x + shift, y - shift);
    await shows(page, "#explanation", text);
  };
  await click(300, 100, /hill road.*3\.5 of 10/);
  await click(0, 0, /green.*4,000 of 4,000.*step 3 of 3/);
  await click(300, 0, /yard.*With 1 crew /, 18);
  await button(page, "Play").click();
  await page.locator("#explanation").getByRole("button", { name: "crew#0" }).click();
  await shows(page, "#explanation", /Load left.*yard/);
  await button(page, "Pause").click();
  await page.getByRole("checkbox", { name: "Crews" }).uncheck();
  await click(300, 0, /station.*green.*300 m of its/);
  await button(page, "station flat").click();
  await shows(page, "#explanation", /adult female.*child male.*too young/);
  await button(page, "attractiveness").click();
  await shows(page, "#explanation", /town museum\+9.*efficiency 0\.9/);
  // It has no node.
  await find(page, "town mus");
  await shows(page, "#explanation", /town museum.*no node.*attractiveness\+9/);

  const [x, y] = await inTemplate(page, 150, 0);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y - 100, { steps: 3 });
  await page.mouse.up();
  await page.mouse.click(x, y - 100);
  await shows(page, "#explanation h3", "high street");
  const before = await picture(page, "#map");
  await page.mouse.wheel(0, -300);
  await changes(page, "#map", before);
});

pageTest("the keyboard alone works the controls, the map and the search", async (page) => {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = async (control) => {
    for (let presses = 0; !(await control.evaluate((it) => it === document.activeElement)); presses++) {
      assert.ok(presses < 60, `Tab does not reach ${control}`);
      await press("Tab");
    }
  };
  await tabTo(page.getByLabel("Scenario", { exact: true }));
  await press("t");
  await shows(page, "#title", "My town");
  await tabTo(page.getByRole("switch", { name: "festivals" }));
  await press("Space", "Tab", "ArrowRight", "Tab", "Tab", "ArrowUp", "d");
  await shows(page, "#report .row:has-text('park_entertainment')", "+11%");
  await tabTo(page.locator("#map"));
  await press("+", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  await shows(page, "#explanation h3", "high street");
  await press("0", "ArrowRight", "ArrowRight", "ArrowRight", "Enter");
  await shows(page, "#explanation h3", "hill road");
  await press("/", "y", "a", "r", "d", "Enter");
  await shows(page, "#explanation", "With 2 crews");
  await tabTo(button(page, "station"));
  await press("Enter", "p");
  await shows(page, "#explanation h3", "station");
  await button(page, "Pause").waitFor();
});

pageTest("an error is shown at its line, and leaves the town as it was", async (page) => {
  const before = await downloadSave(page);
  await button(page, "Edit").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type('title = "Typed"\n[crews]\nsped = 3');
  await page.keyboard.press("ControlOrMeta+Enter");
  await shows(page, "#problems .error", /Line 3.*sped.*speed/);
  assert.equal(await page.locator(".cm-line:has(.cm-lintRange-error)").innerText(), "sped = 3");
  assert.equal((await downloadSave(page)).hash, before.hash);

  await button(page, "Line 3").click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.type("e");
  await button(page, "Run from day 0").click();
  await shows(page, "#title", "Typed");
  assert.equal(await page.locator("#problems li").count(), 0);
});

pageTest("bad files and bad numbers are refused, and change nothing", async (page) => {
  const before = await downloadSave(page);
  await openFile(page, "cut.save", readFileSync(before.path).subarray(0, 500));
  await shows(page, "#notice", "Cannot open cut.save: this save cannot be opened");
  await openFile(page, "photo.jpg", [0xff, 0xd8, 0xff]);
  await shows(page, "#notice", "neither a save nor a scenario");
  for (const crews of ["-1", "1.5", "10001", ""]) {
    await page.getByLabel("Crews of Alder Depot").fill(crews);
    await page.keyboard.press("Enter");
    await shows(page, "#notice", "a whole number from 0 to 10,000");
    assert.equal(await page.getByLabel("Crews of Alder Depot").inputValue(), "4");
  }
  await openFile(page, "lost.toml", '[[park]]\n\ntype = "moor"');
  await shows(page, "#problems", /Line 3.*moor/);
  assert.equal((await downloadSave(page)).hash, before.hash);
});

pageTest("names stay text", async (page) => {
  const names = ["<script>window.ran=1</script>", '<img src=x onerror="window.ran=1">', `"it's" &amp; =SUM(A1)`, "حديقة 公園 Парк 🌳"];
  const [script, image, quotes, letters] = names.map((name) => JSON.stringify(name));
  const scenario = `title = ${image}
    policy.${script} = { slider = { min = 0, max = 1, value = 1 }, effects = [{ stat = ${image}, mode = "absolute", value = 1 }] }
    park_type.${image} = { pool = 10 }
    node = [{ name = ${script}, x = 0, y = 0 }]
    park = [{ name = ${letters}, type = ${image}, node = ${script} }]
    depot = [{ name = ${quotes}, node = ${script}, crews = 1 }]
    [crews]`;
  const isInert = async () => assert.deepEqual(await page.evaluate(() => [window.ran, document.querySelectorAll("body script, img[src]").length]), [undefined, 0]);
  await openFile(page, "names.toml", scenario);
  await shows(page, "#title", names[1]);
  await page.getByRole("switch", { name: names[0] }).waitFor();
  await page.getByLabel(`Crews of ${names[2]}`).waitFor();
  for (const name of names) {
    await find(page, name);
    assert.equal(await page.locator("#explanation h3").textContent(), name);
    await isInert();
  }
  await openFile(page, "names.toml", `${image} = 1`);
  await shows(page, "#problems", names[1]);
  await isInert();
});

pageTest("each ramp of the legend rises in lightness with every kind of colour blindness", async (page) => {
  const devtools = await page.context().newCDPSession(page);
  await page.locator(".ramp").first().waitFor();
  const seen = new Set();
  for (const type of ["none", "protanopia", "deuteranopia", "tritanopia", "achromatopsia"]) {
    await devtools.send("Emulation.setEmulatedVisionDeficiency", { type });
    const ramps = await page.evaluate(async (png) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen.drawImage(image, 0, 0);
      const colourOf = (swatch) => [...pen.getImageData(swatch.getBoundingClientRect().x + 8, swatch.getBoundingClientRect().y + 4, 1, 1).data];
      return [...document.querySelectorAll(".ramp")].map((ramp) => [...ramp.children].map(colourOf));
    }, (await page.screenshot()).toString("base64"));
    seen.add(JSON.stringify(ramps));
    assert.equal(ramps.length, 3);
    for (const ramp of ramps) {
      const steps = ramp.map(lightness);
      assert.ok(steps.every((step, n) => n === 0 || step > steps[n - 1] + 3), `${type}: ${steps}`);
    }
  }
  assert.equal(seen.size, 5, "the emulation changed nothing");
});

/** CIE L*, from 0 to 100. */
function lightness(colour) {
  const [red, green, blue] = colour.map((byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4);
  return 116 * Math.cbrt(0.2126 * red + 0.7152 * green + 0.0722 * blue) - 16;
}

pageTest("every scenario of the menu opens, and each kind of thing in it is explained", async (page) => {
  const files = await page.locator("#scenarios option:enabled").allTextContents();
  assert.deepEqual(files.slice(0, 3), ["demo.toml", "generated.toml", "template.toml"]);
  for (const file of files) {
    await page.getByLabel("Scenario", { exact: true }).selectOption(file);
    await page.locator("body[aria-busy=false]").waitFor();
    assert.equal(await page.locator("#notice, #problems").allTextContents().then((texts) => texts.join("")), "", file);
    if (file === "generated.toml") await shows(page, "#explanation", "Citizens100,000");
    await runDays(page, 1);
    for (const kind of (await page.locator("#kind option").allTextContents()).slice(1)) {
      await page.getByLabel("List a kind").selectOption(kind);
      const first = page.locator("#results button").first();
      if ((await first.count()) === 0) continue;
      await first.dispatchEvent("click");
      assert.equal(await page.locator("#explanation .kind").textContent(), kind);
    }
  }
});
