// An open town: every way to move or change it, and what was measured on the way.

import { notify } from "./dom.js";
import { Instance, Refusal } from "./module.js";
import type { About, Applied, Change, Preview, Problem, Thing } from "./protocol.js";
import { Series } from "./series.js";

export class Town {
  readonly series: Series;
  tick: number;
  /** Moves on with every tick and change, so that views can tell when they are stale. */
  revision = 0;
  /** Moves on with all but the passing of time. Views follow it at once. */
  jumps = 0;
  /** Moves on each time it goes back. */
  rewinds = 0;
  /** Whether it has run or been changed since it was opened or saved. */
  isUnsaved = false;
  /** Whether a download has all that the controls and tools have changed. */
  areChangesKept = true;
  preview?: Preview;

  private constructor(
    readonly module: Instance,
    readonly about: About,
  ) {
    this.tick = about.tick;
    this.series = new Series(this.tick, () => module.ask("measure", {}));
  }

  /** Opens a file in an instance of its own, where it cannot harm the town on show. */
  static async open(compiled: WebAssembly.Module, name: string, file: Uint8Array): Promise<{ town?: Town; problems: Problem[] }> {
    const module = await Instance.of(compiled);
    try {
      const { about, problems } = module.ask("open", { name }, file);
      return { town: about && new Town(module, about), problems };
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      return { problems: [{ isError: true, message: `the module stopped (${error.message}); the city may be too large for a browser` }] };
    }
  }

  /** Runs towards `tick`, but not past the next measurement. */
  runTowards(tick: number): void {
    this.endPreview();
    this.tick = this.module.ask("runTo", { tick: Math.min(tick, this.series.nextTick(this.tick)) });
    this.series.reach(this.tick);
    this.revision++;
    this.isUnsaved = true;
  }

  /** Goes to a tick that the run has been at. */
  goTo(tick: number): void {
    if (tick < this.tick) this.rewinds++;
    this.tick = this.module.ask("goTo", { tick });
    this.jumped();
  }

  /** Gives the things that it added, or nothing if it was refused. */
  change(change: Change): Thing[] | undefined {
    const added = unlessRefused(() => this.module.ask("change", { change }));
    if (added) this.branch();
    return added;
  }

  /** Takes in a scenario's definitions and settings. */
  apply(text: string): Applied {
    const applied = this.module.ask("apply", { text });
    if (applied.report?.added.length || applied.report?.changed.length) this.branch();
    else this.jumped();
    return applied;
  }

  undo(): void {
    this.tick = this.module.ask("undo", {});
    this.rewinds++;
    this.branch(true);
  }

  showPreview(change: Change): void {
    const preview = unlessRefused(() => this.module.ask("preview", { change }));
    this.jumped();
    this.preview = preview;
  }

  endPreview(): void {
    if (this.preview && this.module.ask("endPreview", {})) this.jumped();
  }

  private branch(isUndone = false): void {
    this.series.branch(this.tick, isUndone);
    [this.isUnsaved, this.areChangesKept] = [true, false];
    this.jumped();
  }

  private jumped(): void {
    this.preview = undefined;
    this.revision++;
    this.jumps++;
  }
}

function unlessRefused<T>(request: () => T): T | undefined {
  try {
    const answer = request();
    notify();
    return answer;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notify(`That was refused: ${error.message}`);
  }
}
