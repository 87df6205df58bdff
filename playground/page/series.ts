// When a run is measured, and its measurements as a table.

import type { Run } from "./history.js";
import { type Measure, TICKS_PER_DAY } from "./protocol.js";

/** The first days of a run are measured several times each, and later ones at their ends. */
const CLOSELY_MEASURED = { days: 32, interval: TICKS_PER_DAY / 8 };

/** The tick of the first sample after `tick`, in a run that began at `first`. */
export function nextSample(first: number, tick: number): number {
  const interval = tick < first + CLOSELY_MEASURED.days * TICKS_PER_DAY ? CLOSELY_MEASURED.interval : TICKS_PER_DAY;
  return tick - (tick % interval) + interval;
}

/** A row for the end of each day so far, as `burgh run --csv` writes. A series is 0 before its definition is applied. */
export function csv(run: Run, measures: Measure[]): string {
  const keys = measures.map(({ key }) => key);
  const days = run.samples.filter(({ tick }) => tick <= run.tick && tick % TICKS_PER_DAY === 0 && tick >= run.samples[0].tick + TICKS_PER_DAY);
  const rows = days.map(({ tick, values }) => [tick / TICKS_PER_DAY, ...keys.map((key) => values[key] ?? 0)]);
  const header = ["day", ...keys].map((key) => (/^[\w.]+$/.test(key) ? key : `"${key.replaceAll('"', '""')}"`));
  return [header, ...rows].map((row) => `${row.join()}\n`).join("");
}
