// Prints frame times for the city of 100,000 citizens. A measurement, not a test.

import { cpus, loadavg } from "node:os";
import { start } from "./browser.mjs";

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

const { visit, stop } = await start("chromium");
await visit(async (user) => {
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
});
await stop();
