// An open town: every way to move or change it. It keeps the worker's city at the moment where the run on show stands.

import { inform, notify } from "./dom.js";
import { type Engine, Refusal } from "./engine.js";
import { branch, isAtEnd, isPartOf, type Run, type Step, textOf, type Work } from "./history.js";
import { type About, type Applied, type Change, type Performed, type Preview, type Thing, TICKS_PER_DAY } from "./protocol.js";
import { nextSample } from "./series.js";
import { Wait } from "./waiting.js";
import { timeOfDay } from "./words.js";

/** How long the worker is to run before it takes the next request. */
const STRIDE_MS = 25;

/** An undo: the run that it left, the one that it made, and the place of the first if that has left the list. */
type Undone = [left: Run, made: Run, place?: number];

export class Town {
  /** Moves on with every tick and change, so that views can tell when they are stale. */
  revision = 0;
  /** Moves on with all but the passing of time. Views follow it at once. */
  jumps = 0;
  /** Moves on each time it goes back, or to another run. */
  rewinds = 0;
  /** What the user has asked for, and is not done yet. */
  pending = 0;
  preview?: Preview;
  undone: Undone[] = [];
  private queue: Promise<unknown> = Promise.resolve();
  private stride = 256;
  private journey?: Wait;

  constructor(
    private readonly engine: Engine,
    readonly about: About,
    readonly work: Work,
    /** The work has changed. */
    private readonly changed: () => void,
  ) {}

  get run(): Run {
    return this.work.runs[this.work.current];
  }

  close(): void {
    this.engine.stop();
    this.journey?.cancel();
  }

  /** Does a task once all before it are done, so that it has the town to itself. */
  inTurn<T>(task: (engine: Engine) => T | Promise<T>): Promise<T> {
    const done = this.queue.then(() => task(this.engine));
    this.queue = done.catch(() => {});
    return done;
  }

  /** Runs a little of the way to `tick`. */
  runTowards(tick: number): Promise<void> {
    return this.inTurn(async () => (await this.stepTowards(tick), this.changed()));
  }

  /** Goes as near to a tick as the run has been, before any step on it unless `made` says otherwise. Gives whether it got there. */
  goTo(tick: number, made?: number): Promise<boolean | undefined> {
    return this.act(async () => {
      const { run } = this;
      // It was clicked in a list that has changed since.
      if (made !== undefined && run.steps[made - 1]?.tick !== tick) return false;
      const visited = Math.max(this.about.tick, Math.min(tick, run.furthest));
      const before = tick > run.furthest ? run.steps.length : run.steps.filter((step) => step.tick < visited).length;
      return (tick === run.tick && made === undefined) || this.travel(run, visited, made ?? before);
    });
  }

  /** Puts a run with the same start on show, where it stood unless it is to go to a `tick`. */
  turnTo(run: Run, tick?: number): Promise<unknown> {
    return this.act(async () => this.work.runs.includes(run) && ((this.undone = []), this.travel(run, tick)));
  }

  /** Takes a run off the list, unless it is the one on show. */
  remove(run: Run): Promise<unknown> {
    return this.act(async () => {
      const { work, run: current } = this;
      if (run === current) return;
      work.runs = work.runs.filter((other) => other !== run);
      [work.current, this.undone] = [work.runs.indexOf(current), []];
    });
  }

  /** Makes a change, or just what was previewed. Gives the things that it added, or nothing if it was refused. */
  change(change: Change | Preview): Promise<Thing[] | undefined> {
    return this.act(async () => {
      const done = await ("entries" in change ? this.engine.ask("repeat", { entries: change.entries }) : this.engine.ask("change", { change }));
      await this.note(done);
      return done.added;
    });
  }

  /** Takes in the definitions and settings that an edit of the run's text changes. */
  apply(edit: (text: string) => string): Promise<Applied | undefined> {
    return this.act(async () => {
      const text = edit(textOf(this.run));
      const applied = await this.engine.ask("apply", { first: this.run.start, before: textOf(this.run), after: text });
      if (applied.step) await this.note(applied.step, text);
      return applied;
    });
  }

  /**
   * Goes to the moment before the last step, in a run that lacks it. What has been run since stays in the list.
   * If that moment is an earlier one, the user must have `agreed` to it for that step. Gives the step, and whether it is undone.
   */
  undo(agreed?: Step): Promise<[Step, isUndone: boolean] | undefined> {
    return this.act(async () => {
      const { run: left, work } = this;
      const step = left.steps[left.made - 1];
      if (!step) return;
      if (step.tick < left.tick && step !== agreed) return [step, false];
      const [made, place] = [branch(work, left, step.tick, left.made - 1), work.current];
      const staysInList = (left.furthest > step.tick || !isAtEnd(left)) && !work.runs.some((other) => isPartOf(left, other));
      if (staysInList) work.runs.push(made);
      else work.runs[place] = Object.assign(made, { name: left.name, number: left.number });
      this.undone.push([left, made, staysInList ? undefined : place]);
      await this.travel(made);
      await this.measureStart();
      return [step, true];
    });
  }

  redo(): Promise<unknown> {
    return this.act(async () => {
      const [undone, { work }] = [this.undone.pop(), this];
      if (!undone) return;
      const [left, made, place] = undone;
      // The run without the step stays too, if it has been run since.
      const isSpare = isPartOf(made, left);
      if (place === undefined) work.runs = work.runs.filter((run) => run !== made || !isSpare);
      else if (isSpare) work.runs[place] = left;
      else work.runs.splice(place, 1, left, branch(work, made, made.furthest, made.steps.length));
      await this.travel(left);
    });
  }

  showPreview(change: Change): Promise<Preview | undefined> {
    return this.act(async () => (this.preview = await this.engine.ask("preview", { change })));
  }

  endPreview(): Promise<unknown> {
    return this.act(() => this.engine.ask("endPreview", {}));
  }

  /** A task that the user asked for. It gives nothing if it is refused. */
  private async act<T>(task: () => Promise<T>): Promise<T | undefined> {
    this.pending++;
    return this.inTurn(async () => {
      try {
        this.preview = undefined;
        return await task();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        notify(`That was refused: ${error.message}`);
      } finally {
        this.pending--;
        this.revision++;
        this.jumps++;
        this.changed();
      }
    });
  }

  /** Adds a step to the run, or to a new one if this has gone on otherwise from here. */
  private async note({ label, entries, again }: Performed, text?: string): Promise<void> {
    const { work, run: old } = this;
    const news = again ? [`The scenario's own timeline changes that again on ${timeOfDay(again.tick).toLowerCase()}: ${again.label}.`] : [];
    if (!isAtEnd(old)) work.current = work.runs.push(branch(work, old, old.tick, old.made)) - 1;
    this.run.made = this.run.steps.push({ tick: old.tick, label, entries, text });
    // Who returns to the other run wants to see how it came out.
    [old.tick, old.made] = [old.furthest, old.steps.length];
    this.undone = [];
    inform(...news);
    await this.measureStart();
  }

  /** The first sample shows the town as it starts, with all that was changed before it ran. */
  private async measureStart(): Promise<void> {
    if (this.run.furthest === this.about.tick) this.run.samples = [await this.engine.ask("measure", {})];
  }

  /** Takes the city to a moment of a run. If that is cancelled, the run stands where the city has got to. */
  private async travel(run: Run, tick = run.tick, made = run.made): Promise<boolean> {
    // A run that is turned to stands where it is to go.
    if (tick <= run.tick) this.rewinds++;
    this.work.current = this.work.runs.indexOf(run);
    const steps = run.steps.slice(0, made).map(({ tick, entries }) => ({ tick, entries }));
    const from = await this.engine.ask("rewind", { steps, tick });
    Object.assign(run, from);
    if (run.samples.length === 0) await this.measureStart();
    let way = Promise.resolve();
    const walk = async (wait: Wait) => {
      while (run.tick < tick && !wait.isCancelled) {
        wait.show(`Going to ${timeOfDay(tick).toLowerCase()}`, (run.tick - from.tick) / (tick - from.tick));
        await this.stepTowards(tick);
      }
      await this.repeatSteps(made);
    };
    await Wait.during((wait) => (way = walk((this.journey = wait))));
    await way;
    return run.tick === tick;
  }

  /** Makes again those of the first so many steps that are due now. */
  private async repeatSteps(most: number): Promise<void> {
    const { run } = this;
    for (let step; run.made < most && (step = run.steps[run.made])?.tick === run.tick; run.made++, this.jumps++) {
      await this.engine.ask("repeat", { entries: step.entries });
    }
  }

  /** Runs for a stride, but not past a step or a sample. */
  private async stepTowards(end: number): Promise<void> {
    const { run } = this;
    if (end <= run.tick) return;
    await this.repeatSteps(Infinity);
    if (this.preview) [this.preview, this.jumps] = [undefined, this.jumps + 1];
    const [from, sample, began] = [run.tick, nextSample(this.about.tick, run.tick), performance.now()];
    const tick = await this.engine.ask("advance", { tick: Math.min(end, from + this.stride, sample, run.steps[run.made]?.tick ?? end) });
    const fitting = Math.round(((tick - from) * STRIDE_MS) / Math.max(performance.now() - began, 1));
    // The ticks of a day differ much in cost, so one slow stride does not settle it.
    if (tick - from === this.stride) this.stride = Math.min(Math.max(fitting, this.stride >> 1, 64), 2 * this.stride, TICKS_PER_DAY);
    if (tick === sample && tick > run.furthest) run.samples.push(await this.engine.ask("measure", {}));
    [run.tick, run.furthest] = [tick, Math.max(run.furthest, tick)];
    this.revision++;
  }
}
