// The benchmark's host, as a script writes it: plays a saved city, and prints its figures as JSON.

import { City, idIndex, init, TICKS_PER_DAY } from "burgh";

declare const process: {
  argv: string[];
  getBuiltinModule(name: "fs"): { readFileSync(path: string): Uint8Array };
};

const [SETTLING_DAYS, TIMED_DAYS, TURNS_PER_DAY, RUNS] = [6, 3, 32, 3];

const memory = (await init()).memory as WebAssembly.Memory;
const save = process.getBuiltinModule("fs").readFileSync(process.argv[2]);

function play() {
  const city = City.load(save);
  city.subscribe(["requestOpened"]);
  const [households, buildings] = [[...city.ids("household")], [...city.ids("building")]];
  const indices = households.reduce((most, id) => Math.max(most, idIndex(id) + 1), 0);
  const payments = Int32Array.from({ length: indices }, (_, index) => ((index * 7919) % 101) - 45);
  const figures = { day_ms: 0, writes_ms: 0, service_ms: 0 };

  for (let turn = 0; turn < (SETTLING_DAYS + TIMED_DAYS) * TURNS_PER_DAY; turn++) {
    const time = (figure: keyof typeof figures, work: () => void) => {
      const start = performance.now();
      work();
      if (turn >= SETTLING_DAYS * TURNS_PER_DAY) figures[figure] += (performance.now() - start) / TIMED_DAYS;
    };
    time("writes_ms", () => {
      city.addMoneyByIndex(payments);
      if (turn % 2 !== 0) return;
      buildings.forEach((id, place) => city.setEfficiency(id, [(32 + ((place * 13 + (turn / 2) * 7) % 48)) / 64]));
    });
    time("service_ms", () => {
      if (turn % 8 !== 0) return;
      city.completeRequests(city.takeEvents().flatMap((event) => (event.kind === "requestOpened" ? [event.request] : [])));
      city.takeSeekers({});
    });
    time("day_ms", () => city.advance(TICKS_PER_DAY / TURNS_PER_DAY));
  }
  city.dispose();
  return figures;
}

// The runs do the same, so what differs is noise.
const runs = Array.from({ length: RUNS }, play);
const least = (figure: keyof (typeof runs)[0]) => [figure, Math.min(...runs.map((run) => run[figure]))];
const times = Object.fromEntries([least("day_ms"), least("writes_ms"), least("service_ms")]);
const whole_day_ms = times.day_ms + times.writes_ms + times.service_ms;
console.log(JSON.stringify({ ...times, whole_day_ms, module_megabytes: memory.buffer.byteLength / 1e6 }));
