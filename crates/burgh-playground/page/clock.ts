// Play, pause and speed. A city too large for the speed runs slower, and the page stays smooth.

import { TICKS_PER_DAY } from "burgh";
import { byId, el, setText } from "./dom.js";
import type { Town } from "./town.js";
import { timeOfDay } from "./words.js";

/** Each with its days a second. */
const SPEEDS: [string, number][] = [
  ["5 min/s", 1 / 288],
  ["20 min/s", 1 / 72],
  ["1 hour/s", 1 / 24],
  ["6 hours/s", 1 / 4],
  ["1 day/s", 1],
  ["Fastest", Infinity],
];
const BUDGET_MS = 5;
/** The ticks between looks at the budget. It divides every interval of the charts. */
const STRIDE = 512;

export class Clock {
  private readonly button = byId("play");
  private readonly speed = byId<HTMLSelectElement>("speed");
  private readonly face = byId("clock");
  private isPlaying = false;
  /** The ticks still to run for presses of "+1 day". */
  private skipping = 0;

  constructor() {
    this.speed.append(...SPEEDS.map(([label]) => el("option", {}, label)));
    this.speed.selectedIndex = 1;
    this.button.onclick = () => this.play(!this.isPlaying);
    byId("day").onclick = () => (this.skipping += TICKS_PER_DAY);
  }

  get isRunning(): boolean {
    return this.isPlaying || this.skipping > 0;
  }

  play(isPlaying: boolean): void {
    [this.isPlaying, this.skipping] = [isPlaying, 0];
    setText(this.button, isPlaying ? "Pause" : "Play");
  }

  /** Runs the ticks that `elapsedMs` stands for, or as many as fit the budget. */
  run(town: Town, elapsedMs: number, afterStride: (tick: number) => void): void {
    const deadline = performance.now() + BUDGET_MS;
    const daysASecond = this.isPlaying ? SPEEDS[this.speed.selectedIndex][1] : 0;
    // A hidden tab has no frames, and its time is not made up for.
    const seconds = Math.min(Math.max(elapsedMs, 1), 100) / 1000;
    let [due, tick] = [this.skipping || Math.round(daysASecond * TICKS_PER_DAY * seconds), town.city.tick()];
    while (due > 0 && performance.now() < deadline) {
      const ticks = Math.min(due, STRIDE - (tick % STRIDE));
      town.advance(ticks);
      [due, tick] = [due - ticks, tick + ticks];
      this.skipping = Math.max(0, this.skipping - ticks);
      afterStride(tick);
    }
    setText(this.face, timeOfDay(tick));
  }
}
