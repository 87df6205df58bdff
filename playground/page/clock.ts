// Play, pause and speed, and going to a day. A city too large for the speed runs slower, and the page stays smooth.

import { byId, setOptions, setText } from "./dom.js";
import { TICKS_PER_DAY } from "./protocol.js";
import type { Town } from "./town.js";
import { timeOfDay } from "./words.js";

/** Each with its days a second. */
const SPEEDS: [number, string][] = [
  [1 / 4320, "20 sec/s"],
  [1 / 288, "5 min/s"],
  [1 / 72, "20 min/s"],
  [1 / 24, "1 hour/s"],
  [1 / 4, "6 hours/s"],
  [1, "1 day/s"],
  [Infinity, "Fastest"],
];
const speed = byId<HTMLSelectElement>("speed");
setOptions(speed, SPEEDS.map(([days, label]) => [`${days}`, label]));
speed.selectedIndex = 2;

/** The clock of one town. It takes over the controls of time. */
export class Clock {
  private readonly slider = byId<HTMLInputElement>("time");
  private isPlaying = false;
  /** The tick that the town is hurrying to. */
  private goal = 0;
  /** The ticks that playing has yet to run. */
  private owed = 0;
  private isWorking = false;
  private isDragged = false;

  constructor(private readonly town: Town) {
    const [field, end, { days }] = [byId<HTMLInputElement>("to-day"), byId<HTMLButtonElement>("to-end"), town.about];
    byId("play").onclick = () => this.play(!this.isRunning);
    byId("day").onclick = () => town.inTurn(() => this.hurryTo(Math.max(this.goal, town.run.tick) + TICKS_PER_DAY));
    end.onclick = () => this.goToDay(days ?? 0);
    [end.disabled, end.title] = days === null ? [true, "The scenario has no `days`"] : [false, `Day ${days}`];
    byId("go").onsubmit = (event) => (event.preventDefault(), this.goToDay(field.valueAsNumber));
    this.slider.min = field.min = `${Math.floor(town.about.tick / TICKS_PER_DAY)}`;
    field.value = "";
    this.slider.oninput = () => (this.isDragged = true);
    this.slider.onchange = () => this.goToDay(this.slider.valueAsNumber);
    // A drag that ends where it began makes no change.
    this.slider.onpointerup = this.slider.onblur = () => setTimeout(() => (this.isDragged = false));
    this.show();
  }

  get isRunning(): boolean {
    return this.isPlaying || this.goal > 0;
  }

  play(isPlaying: boolean): void {
    [this.isPlaying, this.goal, this.owed] = [isPlaying, 0, 0];
  }

  /** Plays slowly enough to watch a crew drive. */
  watch(): void {
    speed.selectedIndex = 0;
    this.play(true);
  }

  frame(elapsedMs: number): void {
    // A hidden tab has no frames, and neither its time nor what a large city falls behind is made up for.
    const ticksPerMs = (Number(speed.value) * TICKS_PER_DAY) / 1000;
    if (this.isPlaying) this.owed = Math.min(this.owed + ticksPerMs * Math.max(elapsedMs, 1), ticksPerMs * 100);
    void this.work();
    this.show();
  }

  private hurryTo(tick: number): void {
    this.goal = tick;
    void this.work();
  }

  private async work(): Promise<void> {
    const { town } = this;
    if (this.isWorking) return;
    this.isWorking = true;
    while (this.goal > town.run.tick || this.owed >= 1) {
      const from = town.run.tick;
      await town.runTowards(Math.max(this.goal, from + Math.floor(this.owed))).catch((error) => (this.play(false), reportError(error)));
      this.owed = Math.max(0, this.owed - Math.max(0, town.run.tick - from));
    }
    [this.isWorking, this.goal] = [false, 0];
  }

  private async goToDay(day: number): Promise<void> {
    this.play(false);
    const hasArrived = await this.town.goTo(day * TICKS_PER_DAY);
    this.isDragged = false;
    if (hasArrived) this.hurryTo(day * TICKS_PER_DAY);
  }

  private show(): void {
    const { town, slider } = this;
    setText(byId("play"), this.isRunning ? "Pause" : "Play");
    // On the way to a moment, the town passes through others.
    if (town.pending > 0 && !this.isDragged) return;
    setText(byId("clock"), timeOfDay(this.isDragged ? slider.valueAsNumber * TICKS_PER_DAY : town.run.tick));
    if (this.isDragged) return;
    const first = Number(slider.min);
    const last = `${Math.max(first + 1, town.about.days ?? 0, Math.ceil(town.run.furthest / TICKS_PER_DAY))}`;
    const today = Math.floor(town.run.tick / TICKS_PER_DAY);
    if (slider.max !== last) slider.max = last;
    if (slider.valueAsNumber !== today) slider.valueAsNumber = today;
    setText(byId("first-day"), `Day ${first}`);
    setText(byId("last-day"), last);
  }
}
