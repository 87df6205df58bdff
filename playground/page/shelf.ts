// Edited texts, kept in the browser until the user discards them.

import { del, entries, get, update, set } from "idb-keyval";
import { notify } from "./dom.js";

export interface Draft {
  /** The file that it is an edit of. */
  name: string;
  text: string;
  /** When it was last edited, in milliseconds since 1970. */
  time: number;
}

/** Holds the key of the draft that this tab is on, through a reload or a visit to another page. */
const TAB_DRAFT = "burgh-draft";
/** Holds the last edit, if the page was left before the database had it. */
const TAB_UNWRITTEN = "burgh-unwritten";

const newKey = () => `${Date.now()}-${Math.random()}`;
const cannotKeep = (error: unknown) => notify(`This browser cannot keep a draft (${error}). Download the scenario before you leave.`);

export class Drafts {
  private current?: { key: string; text: string };
  /** Writes wait for each other, since each must know what the last one left. */
  private writing: Promise<unknown> = Promise.resolve();
  private unwritten?: { draft: Draft; isOutdated: boolean };

  constructor() {
    // The database can take any text, but not at once. This is the reverse.
    addEventListener("pagehide", () => {
      if (this.unwritten) sessionStorage.setItem(TAB_UNWRITTEN, JSON.stringify(this.unwritten.draft));
      else sessionStorage.removeItem(TAB_UNWRITTEN);
    });
  }

  /** The latest first. A browser that allows no storage has none. */
  async all(): Promise<[key: string, Draft][]> {
    await this.writing;
    const drafts = await entries<string, Draft>().catch(() => []);
    return drafts.sort(([, a], [, b]) => b.time - a.time);
  }

  async ofThisTab(): Promise<[key: string, Draft] | undefined> {
    try {
      const unwritten = sessionStorage.getItem(TAB_UNWRITTEN);
      const key = sessionStorage.getItem(TAB_DRAFT) ?? (unwritten && newKey());
      if (key && unwritten) await set(key, JSON.parse(unwritten));
      const draft = key && (await get<Draft>(key));
      return draft ? [key, draft] : undefined;
    } catch {
      return undefined;
    }
  }

  /** Later edits go to this draft, or with none to a new one. */
  turnTo(draft?: [key: string, Draft]): void {
    this.unwritten = undefined;
    this.inTurn(async () => this.remember(draft && { key: draft[0], text: draft[1].text })).catch(() => {});
  }

  keep(name: string, text: string): void {
    const draft = { name, text, time: Date.now() };
    if (this.unwritten) this.unwritten.isOutdated = true;
    const edit = (this.unwritten = { draft, isOutdated: false });
    this.inTurn(async () => {
      if (edit.isOutdated) return;
      const { current } = this;
      // If another tab has edited the same draft, this one's text gets a draft of its own.
      let isOurs = false;
      if (current) await update<Draft>(current.key, (stored) => ((isOurs = !stored || stored.text === current.text) ? draft : stored!));
      const key = current && isOurs ? current.key : newKey();
      this.remember({ key, text });
      if (!isOurs) await set(key, draft);
      if (this.unwritten === edit) this.unwritten = undefined;
    }).catch(cannotKeep);
  }

  discard(key: string): Promise<void> {
    return this.inTurn(() => del(key));
  }

  private remember(current: Drafts["current"]): void {
    this.current = current;
    if (current) sessionStorage.setItem(TAB_DRAFT, current.key);
    else sessionStorage.removeItem(TAB_DRAFT);
  }

  private inTurn(write: () => Promise<void>): Promise<void> {
    const written = this.writing.then(write);
    this.writing = written.catch(() => {});
    return written;
  }
}
