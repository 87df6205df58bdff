// What the page shows while it waits for a worker: what for, how far along, and a way to cancel.

import { byId, setText } from "./dom.js";

export class Wait {
  /** The latest is on show. */
  private static all: Wait[] = [];
  isCancelled = false;
  private readonly began = performance.now();
  private state: [label: string, share?: number] = [""];

  private constructor(private readonly onCancel: () => void) {}

  /** Gives what the task gives, or nothing if it is cancelled. */
  static async during<T>(task: (wait: Wait) => Promise<T>, onCancel = () => {}): Promise<T | undefined> {
    const cancelled = Promise.withResolvers<undefined>();
    const wait = new Wait(() => (onCancel(), cancelled.resolve(undefined)));
    const timer = setInterval(Wait.draw, 250);
    Wait.all.push(wait);
    try {
      return await Promise.race([task(wait), cancelled.promise]);
    } finally {
      clearInterval(timer);
      Wait.all = Wait.all.filter((other) => other !== wait);
      Wait.draw();
    }
  }

  private static draw(): void {
    const [wait, bar] = [Wait.all.at(-1), byId<HTMLProgressElement>("busy-progress")];
    document.body.ariaBusy = `${wait !== undefined}`;
    if (!wait) return;
    const [label, share] = wait.state;
    setText(byId("busy-label"), label);
    setText(byId("busy-time"), `${Math.floor((performance.now() - wait.began) / 1000)} s`);
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
    byId("busy-cancel").onclick = () => wait.cancel();
  }

  /** With no share, it is not known how much is left. */
  show(label: string, share?: number): void {
    this.state = [label, share];
    Wait.draw();
  }

  cancel(): void {
    this.isCancelled = true;
    this.onCancel();
  }
}
