// Play, pause and speed, and going to a day. A city too large for the speed runs slower, and the page stays smooth.

import { byId, setOptions, setText } from "./dom.js";
import { TICKS_PER_DAY } from "./protocol.js";
import type { Town } from "./town.js";
import { timeOfDay } from "./words.js";

/** Each with its days a second. */
const SPEEDS: [number, string][] = [
  [1 / 288, "5 min/s"],
  [1 / 72, "20 min/s"],
  [1 / 24, "1 hour/s"],
  [1 / 4, "6 hours/s"],
  [1, "1 day/s"],
  [Infinity, "Fastest"],
];
/** Of a frame. Who waits for a certain day wants it sooner rather than smoothly. */
const BUDGET_MS = { playing: 5, hurrying: 40 };
/** The ticks between looks at the budget. */
const STRIDE = 1024;

const speed = byId<HTMLSelectElement>("speed");
setOptions(speed, SPEEDS.map(([days, label]) => [`${days}`, label]));
speed.selectedIndex = 1;

/** The clock of one town. It takes over the controls of time. */
export class Clock {
  private readonly slider = byId<HTMLInputElement>("time");
  private isPlaying = false;
  /** The tick that the town is hurrying to. */
  private goal = 0;
  private isDragged = false;

  constructor(private readonly town: Town) {
    const [field, end, { days }] = [byId<HTMLInputElement>("to-day"), byId<HTMLButtonElement>("to-end"), town.about];
    byId("play").onclick = () => this.play(!this.isRunning);
    byId("day").onclick = () => (this.goal = Math.max(this.goal, town.tick) + TICKS_PER_DAY);
    end.onclick = () => this.goToDay(days ?? 0);
    [end.disabled, end.title] = days === null ? [true, "The scenario has no `days`"] : [false, `Day ${days}`];
    byId("go").onsubmit = (event) => (event.preventDefault(), this.goToDay(field.valueAsNumber));
    this.slider.min = field.min = `${Math.floor(town.tick / TICKS_PER_DAY)}`;
    field.value = "";
    this.slider.oninput = () => (this.isDragged = true);
    this.slider.onchange = () => this.goToDay(this.slider.valueAsNumber);
    // A drag that ends where it began makes no change.
    this.slider.onpointerup = this.slider.onblur = () => setTimeout(() => (this.isDragged = false));
    this.show();
  }

  get isRunning(): boolean {
    return this.isPlaying || this.goal > this.town.tick;
  }

  play(isPlaying: boolean): void {
    [this.isPlaying, this.goal] = [isPlaying, 0];
  }

  /** Runs the ticks that `elapsedMs` stands for, or as many as fit the budget. */
  run(elapsedMs: number): void {
    const { town } = this;
    const isHurrying = this.goal > town.tick;
    const deadline = performance.now() + BUDGET_MS[isHurrying ? "hurrying" : "playing"];
    // A hidden tab has no frames, and its time is not made up for.
    const seconds = Math.min(Math.max(elapsedMs, 1), 100) / 1000;
    const end = isHurrying ? this.goal : town.tick + (this.isPlaying ? Math.round(Number(speed.value) * TICKS_PER_DAY * seconds) : 0);
    while (town.tick < end && performance.now() < deadline) town.runTowards(Math.min(end, town.tick + STRIDE));
    if (town.tick >= this.goal) this.goal = 0;
    this.show();
  }

  private goToDay(day: number): void {
    const { town } = this;
    const tick = day * TICKS_PER_DAY;
    const visited = Math.min(tick, town.series.furthest);
    if (visited !== town.tick) town.goTo(visited);
    [this.isPlaying, this.goal, this.isDragged] = [false, tick, false];
  }

  private show(): void {
    const { town, slider } = this;
    setText(byId("play"), this.isRunning ? "Pause" : "Play");
    setText(byId("clock"), timeOfDay(this.isDragged ? slider.valueAsNumber * TICKS_PER_DAY : town.tick));
    if (this.isDragged) return;
    const first = Number(slider.min);
    const last = `${Math.max(first + 1, town.about.days ?? 0, Math.ceil(town.series.furthest / TICKS_PER_DAY))}`;
    const today = Math.floor(town.tick / TICKS_PER_DAY);
    if (slider.max !== last) slider.max = last;
    if (slider.valueAsNumber !== today) slider.valueAsNumber = today;
    setText(byId("first-day"), `Day ${first}`);
    setText(byId("last-day"), last);
  }
}
