// The page's end of a worker.

import type { Questions, Reply } from "./protocol.js";

/** The city would not take a request, and is as it was. */
export class Refusal extends Error {}

export class Engine {
  private readonly worker = new Worker("worker.js", { type: "module" });
  /** Replies come in the order of the requests. */
  private readonly waiting: ((reply: Reply | Error) => void)[] = [];

  constructor(compiled: WebAssembly.Module) {
    this.worker.postMessage(compiled);
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.waiting.shift()?.(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.waiting.shift()?.(new Error(`the module stopped (${event.message}); the city may be too large for a browser`));
      this.stop();
    };
  }

  /** Ends its work at once, and frees its memory. Nothing is answered after that. */
  stop(): void {
    this.worker.terminate();
    this.waiting.length = 0;
  }

  async ask<Name extends keyof Questions>(ask: Name, fields: Questions[Name][0]): Promise<Questions[Name][1]> {
    return (await this.exchange(ask, fields))[0];
  }

  /** The same for a request that takes or gives a file. */
  async exchange<Name extends keyof Questions>(ask: Name, fields: Questions[Name][0], file = new ArrayBuffer(0)): Promise<[Questions[Name][1], ArrayBuffer]> {
    this.worker.postMessage([{ ask, ...fields }, file], [file]);
    const reply = await new Promise<Reply | Error>((resolve) => this.waiting.push(resolve));
    if (reply instanceof Error) throw reply;
    if (reply.refusal !== undefined) throw new Refusal(reply.refusal);
    return [reply.answer as Questions[Name][1], reply.file];
  }
}
