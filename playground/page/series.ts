// What was measured in this run, and in the one before it.

import { type Measure, TICKS_PER_DAY } from "./protocol.js";

export interface Sample {
  tick: number;
  /** An amount for a day is there only at the end of one. */
  values: Record<string, number>;
}

/** The first days of a run are measured several times each, and later ones at their ends. */
const CLOSELY_MEASURED = { days: 32, interval: TICKS_PER_DAY / 8 };

export class Series {
  /** After going back, it holds samples from later than now. */
  run: Sample[];
  earlier: Sample[] = [];
  /** The latest tick that this run has been at. */
  furthest: number;

  constructor(
    private readonly first: number,
    private readonly measure: () => Sample["values"],
  ) {
    this.run = [{ tick: first, values: measure() }];
    this.furthest = first;
  }

  /** The tick of the first sample after `tick`. */
  nextTick(tick: number): number {
    const isEarly = tick < this.first + CLOSELY_MEASURED.days * TICKS_PER_DAY;
    const interval = isEarly ? CLOSELY_MEASURED.interval : TICKS_PER_DAY;
    return tick - (tick % interval) + interval;
  }

  reach(tick: number): void {
    if (tick > this.furthest && tick === this.nextTick(tick - 1)) this.run.push({ tick, values: this.measure() });
    this.furthest = Math.max(this.furthest, tick);
  }

  /**
   * The run takes another way from `tick`. If it had been further, that becomes the earlier run;
   * but a try that is undone does not displace the run that it was compared with.
   */
  branch(tick: number, isUndone: boolean): void {
    const kept = this.upTo(tick);
    if (kept.length < this.run.length && !(isUndone && this.earlier.length > 0)) this.earlier = this.run;
    // The first sample shows the town as it starts, with all that was changed before it ran.
    this.run = tick === this.first ? [{ tick, values: this.measure() }] : kept;
    this.furthest = tick;
  }

  /** Takes over the charts of the same scenario, run before. */
  follow(before: Series): void {
    this.earlier = before.run.length > 1 ? before.run : before.earlier;
  }

  upTo(tick: number): Sample[] {
    return this.run.filter((sample) => sample.tick <= tick);
  }

  /** A row for the end of each day, as `burgh run --csv` writes. */
  csv(measures: Measure[], tick: number): string {
    const keys = measures.map(({ key }) => key);
    const days = this.upTo(tick).slice(1).filter(({ tick }) => tick % TICKS_PER_DAY === 0);
    const rows = days.map(({ tick, values }) => [tick / TICKS_PER_DAY, ...keys.map((key) => values[key])]);
    const header = ["day", ...keys].map((key) => (/^[\w.]+$/.test(key) ? key : `"${key.replaceAll('"', '""')}"`));
    return [header, ...rows].map((row) => `${row.join()}\n`).join("");
  }
}
