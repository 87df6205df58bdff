// One instance of the WebAssembly module, and calls into it.

import type { BytesRequest, Questions } from "./protocol.js";

interface Exports {
  memory: WebAssembly.Memory;
  playground_input(size: number): number;
  playground_call(requestSize: number): number;
  playground_reply(): number;
  playground_reply_size(): number;
}

/** The city would not take a request, and is as it was. */
export class Refusal extends Error {}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

export class Instance {
  private constructor(private readonly wasm: Exports) {}

  static async of(module: WebAssembly.Module): Promise<Instance> {
    return new Instance((await WebAssembly.instantiate(module)).exports as unknown as Exports);
  }

  ask<Name extends keyof Questions>(ask: Name, fields: Questions[Name][0], file?: Uint8Array): Questions[Name][1] {
    return JSON.parse(decoder.decode(this.call({ ask, ...fields }, file))) as Questions[Name][1];
  }

  bytes(request: BytesRequest): ArrayBuffer {
    return this.call(request).slice().buffer;
  }

  /** A view of the answer, good until the next call. */
  private call(request: object, file: Uint8Array = new Uint8Array()): Uint8Array {
    const { wasm } = this;
    // Half of an emoji would be written as an escape that no JSON reader takes for text.
    const json = encoder.encode(JSON.stringify(request, (_, value) => (typeof value === "string" ? value.toWellFormed() : value)));
    const address = wasm.playground_input(json.length + file.length) >>> 0;
    new Uint8Array(wasm.memory.buffer).set(json, address);
    new Uint8Array(wasm.memory.buffer).set(file, address + json.length);
    const isAnswered = wasm.playground_call(json.length);
    const reply = new Uint8Array(wasm.memory.buffer, wasm.playground_reply() >>> 0, wasm.playground_reply_size());
    if (!isAnswered) throw new Refusal(decoder.decode(reply));
    return reply;
  }
}
