// Keeps a view in step with a town that answers late, and that may be changing all the time.

import type { Town } from "./town.js";

/** A running city gives a view at most one part in so many of its time. */
const PARTS = 8;

export class Refresh {
  private shown = { revision: -1, jumps: -1 };
  private isAsking = false;
  private isOutdated = true;
  private notBefore = 0;

  constructor(
    private readonly town: Town,
    /** The least time between two readings of a running city. */
    private readonly intervalMs: number,
    /** Reads the town in its turn, and shows what it says. */
    private readonly read: Parameters<Town["inTurn"]>[0],
  ) {}

  get isStale(): boolean {
    return this.isOutdated || this.isAsking || this.town.pending > 0 || this.shown.revision !== this.town.revision;
  }

  /** The view is to show something else. */
  outdate(): void {
    this.isOutdated = true;
  }

  frame(isRunning: boolean): void {
    const { town } = this;
    const isDue = !isRunning || this.isOutdated || this.shown.jumps !== town.jumps || performance.now() > this.notBefore;
    if (!this.isStale || !isDue || this.isAsking || town.pending > 0) return;
    this.isAsking = true;
    const read = town.inTurn(async (engine) => {
      const began = performance.now();
      [this.shown, this.isOutdated] = [{ revision: town.revision, jumps: town.jumps }, false];
      await this.read(engine);
      this.notBefore = began + Math.max(this.intervalMs, this.intervalMs && PARTS * (performance.now() - began));
    });
    void read.finally(() => (this.isAsking = false));
  }
}
