// Prints frame times for the city of 100,000 citizens. Then it works on a large map for 60 days, and prints the tab's
// memory and the page's longest block: for each map that is named, or else a generated one. A measurement, not a test.

import { readFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { basename, resolve } from "node:path";
import { cityMap } from "./towns.mjs";

// A day of a large city takes seconds.
process.env.PATIENCE_MS ??= "600000";
const { start } = await import("./browser.mjs");

const SECONDS = 8;

/** Times each frame's script, and the gap since the frame before. */
function record(seconds) {
  const [original, work, gaps] = [window.requestAnimationFrame, [], []];
  let last;
  window.requestAnimationFrame = (frame) =>
    original((now) => {
      const began = performance.now();
      frame(now);
      work.push(performance.now() - began);
      if (last) gaps.push(now - last);
      last = now;
    });
  const day = () => {
    const [days, hours, minutes] = document.querySelector("#clock").textContent.match(/\d+/g).map(Number);
    return days + hours / 24 + minutes / 1440;
  };
  const first = day();
  return new Promise((resolve) =>
    setTimeout(() => {
      window.requestAnimationFrame = original;
      resolve({ work, gaps, days: day() - first });
    }, seconds * 1000),
  );
}

const quantiles = (times) => [0.5, 0.95, 1].map((share) => times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1].toFixed(1)).join(" / ");

async function playing(user) {
  await user.choose("generated.toml", "A generated city");
  await user.click("#play");
  console.log(`${cpus().length} × ${cpus()[0].model}; times in ms: median / 95th percentile / worst`);
  for (const [speed, isPanning] of [["20 min/s", false], ["Fastest", false], ["20 min/s", true]]) {
    await user.pick("#speed", speed);
    await user.press("m");
    let result;
    const recording = user.page.evaluate(record, SECONDS).then((recorded) => (result = recorded));
    for (let presses = 0; isPanning && !result; presses++) {
      await user.page.keyboard.press(["+", "ArrowLeft", "ArrowUp", "-", "ArrowRight", "ArrowDown"][presses % 6], { delay: 50 });
    }
    const { work, gaps, days } = await recording;
    const rates = `${(work.length / SECONDS).toFixed(0)} frames/s, ${(days / SECONDS).toFixed(2)} days/s`;
    console.log(`${speed}${isPanning ? ", panning and zooming" : ""}: ${rates}, script ${quantiles(work)}, gap ${quantiles(gaps)}, load ${loadavg()[0]}`);
  }
}

/** What a designer does with a town, each with its words. */
function tasks(user, name, map) {
  const build = async (tool) => {
    await user.click(`#tools [value=${tool}]`);
    await user.clickMapCentre();
    await user.click("#build-confirm");
    await user.click("#tools [value=inspect]");
  };
  const setCrews = (crews) => user.fill('[aria-label="Crews of every depot"]', crews).then(() => user.press("Enter"));
  const define = async () => {
    await user.click("#edit");
    await user.click("#code");
    await user.press("Mod+End");
    await user.page.keyboard.type("\n[park_type.orchard]\npool = 4000\n", { delay: 60 });
    await user.click("#apply");
    await user.shows("#problems", "Added: park_type.orchard");
    await user.click("#edit");
  };
  const look = async () => {
    await user.click("#worst [value=areas]");
    for (const layer of ["Reach: fire", "Coverage: health", "Wear"]) await user.pick("#ground-layer", layer).then(() => user.mapAtRest());
    await user.click("#results button");
  };
  return [
    ["Open the map", () => user.open(name, map).then(() => user.shows("#title", name.split(".osm")[0]))],
    ["Run to day 10", () => user.goToDay(10)],
    ["Define a type", define],
    ["Preview and build a park", () => build("park")],
    ["Preview and cut a road", () => build("cut")],
    ["Run to day 30", () => user.goToDay(30)],
    ["Go back to day 20", () => user.goToDay(20)],
    ["Change the crews, and run to day 60", () => setCrews("6").then(() => user.goToDay(60))],
    ["Three layers, and the worst area", look],
    ["Return to the first run", () => user.click("#runs .name", "Run 1").then(() => user.shows("#clock", "Day 30"))],
    ["Download the scenario", () => user.download("scenario")],
    ["Run the edited text from day 0", () => user.click("#edit").then(() => user.click("#run")).then(() => user.shows("#runs", "Run 3"))],
  ];
}

async function working(browser, user, name, map) {
  // No block can be longer than the gap between two beats. Frames beat too, since a browser puts timers off during input.
  await user.page.evaluate(() => {
    let last = performance.now();
    const beat = () => ([window.longest, last] = [Math.max(window.longest ?? 0, performance.now() - last), performance.now()]);
    const frame = () => (beat(), requestAnimationFrame(frame));
    setInterval(beat, 5);
    frame();
  });
  let peak = 0;
  const watch = setInterval(async () => (peak = Math.max(await browser.tabMemory().catch(() => 0), peak)), 200);
  for (const [words, task] of tasks(user, name, map)) {
    const began = performance.now();
    await task();
    await user.mapAtRest();
    const longest = await user.page.evaluate(() => [window.longest, (window.longest = 0)][0]);
    console.log(`${words}: ${((performance.now() - began) / 1000).toFixed(1)} s, longest block ${longest.toFixed(0)} ms, peak ${(peak / 1e6).toFixed(0)} MB`);
    peak = 0;
  }
  clearInterval(watch);
  await user.press("m", "Escape");
  await user.shows("#explanation", "Citizens");
  console.log(`That was ${name}: ${(await user.texts("#explanation .row")).slice(0, 6).join("; ")}`);
}

const named = process.argv.slice(2).map((path) => [basename(path), readFileSync(resolve(process.env.INIT_CWD ?? ".", path))]);
const browser = await start("chromium");
try {
  if (named.length === 0) await browser.visit(playing);
  for (const [name, map] of named.length > 0 ? named : [["generated.osm", cityMap(204)]]) await browser.visit((user) => working(browser, user, name, map));
} finally {
  await browser.stop();
}
