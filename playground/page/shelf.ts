// Work, kept in the browser until the user discards it.

import { createStore, del, entries, get, keys, set, update } from "idb-keyval";
import { notify } from "./dom.js";
import { type Files, isWorthKeeping, type Work } from "./history.js";

export interface Kept extends Work {
  /** When it was last written, in milliseconds since 1970, and by which visit to the page. */
  time: number;
  writer?: string;
  /** The key of its files, if it has any. */
  files?: string;
}

/** A work, with the key that it is kept under. */
export type Slot = [key: string, Kept];

/** Holds the key of the work that this tab is on, through a reload or a visit to another page. */
const TAB_KEY = "burgh-draft";
/** Holds the work itself, if the page was left before the database had it. */
const TAB_UNWRITTEN = "burgh-unwritten";
/** A running city changes its work all the time. */
const WRITE_DELAY_MS = 200;
/** What was kept only for a reload goes after this long. */
const STALE_MS = 7 * 24 * 3600_000;

const fileStore = createStore("burgh-files", "files");
const newKey = () => `${Date.now()}-${Math.random()}`;
/** An earlier release kept only a name and a text. */
const whole = (kept: Partial<Kept>) => ({ isExample: false, notes: [], runs: [], current: 0, ...kept }) as Kept;

export class Shelf {
  /** Whether the browser has refused the last write. */
  hasFailed = false;
  private slot?: Slot;
  /** Writes wait for each other, since each must know what the last one left. */
  private writing: Promise<unknown> = Promise.resolve();
  private readonly due = new Set<Slot>();
  private unwritten = 0;
  private readonly writer = newKey();

  constructor() {
    // The database can take any size, but not at once. This is the reverse.
    addEventListener("pagehide", () => {
      try {
        sessionStorage.removeItem(TAB_UNWRITTEN);
        if (this.unwritten > 0) sessionStorage.setItem(TAB_UNWRITTEN, JSON.stringify({ ...this.slot?.[1], writer: this.writer }));
      } catch {
        // The last write is then a moment old.
      }
    });
  }

  get currentKey(): string | undefined {
    return this.slot?.[0];
  }

  /** The latest first. A browser that allows no storage has none. */
  async all(): Promise<Slot[]> {
    await this.writing;
    const slots = (await entries<string, Kept>().catch(() => [])).map(([key, kept]): Slot => [key, whole(kept)]);
    for (const [key, kept] of slots) if (!isWorthKeeping(kept) && kept.time < Date.now() - STALE_MS) void this.discard(key);
    return slots.filter(([, kept]) => isWorthKeeping(kept)).sort(([, a], [, b]) => b.time - a.time);
  }

  async ofThisTab(): Promise<Slot | undefined> {
    try {
      const [key, unwritten] = [sessionStorage.getItem(TAB_KEY), sessionStorage.getItem(TAB_UNWRITTEN)];
      if (!key) return undefined;
      const slot: Slot = [key, whole(unwritten ? JSON.parse(unwritten) : await get(key))];
      if (unwritten) await this.write(slot, slot[1].writer);
      return slot[1].name === undefined ? undefined : slot;
    } catch {
      return undefined;
    }
  }

  /** Gives nothing if the browser has lost them. */
  async filesOf({ files }: Kept): Promise<Files | undefined> {
    return files === undefined ? {} : get<Files>(files, fileStore);
  }

  /** A slot for a work that has just been opened. */
  slotFor(work: Work, files: Files): Slot {
    const key = files.save || files.streets ? newKey() : undefined;
    return [newKey(), { ...work, time: 0, files: key }];
  }

  /** Turns this tab to a work. The one before goes, if it was kept only for a reload. */
  turnTo(slot: Slot, files: Files): void {
    const [old, [key, kept]] = [this.slot, slot];
    this.slot = slot;
    this.inTurn(async () => {
      sessionStorage.setItem(TAB_KEY, key);
      if (kept.files && !(await get(kept.files, fileStore))) await set(kept.files, files, fileStore);
    });
    if (kept.time === 0) this.keep();
    if (old && old[0] !== key && !isWorthKeeping(old[1])) void this.discard(old[0]);
  }

  /** Writes this tab's work, soon. */
  keep(): void {
    const { slot } = this;
    if (!slot || this.due.has(slot)) return;
    this.due.add(slot);
    this.unwritten++;
    void this.inTurn(async () => {
      await new Promise((resolve) => setTimeout(resolve, WRITE_DELAY_MS));
      this.due.delete(slot);
      await this.write(slot, this.writer);
      this.hasFailed = false;
      this.unwritten--;
    });
  }

  discard(key: string): Promise<void> {
    if (key === this.currentKey) this.slot = undefined;
    return this.inTurn(async () => {
      const files = (await get<Kept>(key))?.files;
      await del(key);
      const others = await Promise.all((await keys<string>()).map(async (key) => (await get<Kept>(key))?.files));
      if (files && ![...others, this.slot?.[1].files].includes(files)) await del(files, fileStore);
    });
  }

  /** If another tab has written the same work since this one read it, this one's gets a key of its own. */
  private async write(slot: Slot, writer?: string): Promise<void> {
    const [kept, stamp] = [slot[1], { time: Date.now(), writer }];
    let isOurs = false;
    await update<Kept>(slot[0], (stored) => ((isOurs = !stored || stored.time === kept.time || stored.writer === writer) ? { ...kept, ...stamp } : stored!));
    Object.assign(kept, stamp);
    if (isOurs) return;
    await set((slot[0] = newKey()), kept);
    if (slot === this.slot) sessionStorage.setItem(TAB_KEY, slot[0]);
  }

  private inTurn(write: () => Promise<void>): Promise<void> {
    const fail = (error: unknown) => {
      const isAtStake = this.slot !== undefined && isWorthKeeping(this.slot[1]);
      if (isAtStake && !this.hasFailed) notify(`This browser cannot keep your work (${error}). Download the scenario before you leave.`);
      this.hasFailed ||= isAtStake;
    };
    return (this.writing = this.writing.then(write).catch(fail));
  }
}
