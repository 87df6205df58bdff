// One instance of the WebAssembly module, and calls into it.

import type { Codec, Result } from "./codec.js";
import { BurghError } from "./error.js";
import { ErrorCode } from "./types.js";
import type { WasmExports } from "./wasm.js";

export type Word = number | bigint;
/** An argument's name, its type, and its value. */
export type Argument = readonly [string, Codec, unknown];

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
/** The bytes that are kept for the arguments of calls. Larger ones are allocated each time. */
const SPARE_BYTES = 16_384;

export class Runtime {
  /** The bytes of each struct's defaults, by its name. */
  readonly defaults = new Map<string, Uint8Array>();
  readonly #memory: WebAssembly.Memory;
  /** The addresses and sizes of what the calls under way have allocated. */
  readonly #held: [number, number][] = [];
  /** The address of the spare bytes, once they are allocated, and how many of them are in use. */
  #spare = 0;
  #used = 0;
  /** What is to be done once the call under way has succeeded. */
  readonly #afterwards: (() => void)[] = [];
  /** The module's stack pointer, if it exports that, and its value between calls. */
  readonly #stack?: readonly [WebAssembly.Global, number];
  #bytes = new Uint8Array();
  #view: DataView = new DataView(new ArrayBuffer(0));

  constructor(
    readonly exports: WasmExports,
    readonly abiVersion: number,
  ) {
    if (!(exports.memory instanceof WebAssembly.Memory) || !exports.burgh_alloc) {
      throw new TypeError("this WebAssembly module does not hold Burgh");
    }
    if ((exports.burgh_abi_version as (() => number) | undefined)?.() !== abiVersion) {
      throw new BurghError("abiMismatch", "this WebAssembly module and these scripts are of different builds of Burgh");
    }
    this.#memory = exports.memory;
    const stack = exports.__stack_pointer;
    if (stack instanceof WebAssembly.Global) this.#stack = [stack, stack.value];
  }

  /** Growing the memory empties all views of it, so take them anew after any call or allocation. */
  get bytes(): Uint8Array {
    if (this.#bytes.length === 0) this.#renewViews();
    return this.#bytes;
  }

  get view(): DataView {
    if (this.#bytes.length === 0) this.#renewViews();
    return this.#view;
  }

  #renewViews(): void {
    this.#bytes = new Uint8Array(this.#memory.buffer);
    this.#view = new DataView(this.#memory.buffer);
  }

  /** Calls an export as it is. */
  invoke(name: string, ...words: Word[]): number {
    try {
      return (this.exports[name] as (...words: Word[]) => number)(...words) >>> 0;
    } catch (error) {
      throw error instanceof WebAssembly.RuntimeError ? this.#recover(error) : error;
    }
  }

  /** A trap ends a call with no unwinding. */
  #recover(trap: Error): BurghError {
    if (this.#stack) this.#stack[0].value = this.#stack[1];
    const isFull = (this.exports.burgh_is_out_of_memory as (() => number) | undefined)?.();
    const cause = isFull ? `WebAssembly ran out of memory at ${this.bytes.length} bytes` : `Burgh stopped: ${trap.message}`;
    const message = `${cause}. A city that was only being read or saved is whole; one that was being changed is lost`;
    return new BurghError(isFull ? "outOfMemory" : "internal", message);
  }

  /** Zeroed memory that lasts until the `scope` around it ends. */
  allocate(size: number): number {
    const address = this.reserve(size);
    this.bytes.fill(0, address, address + size);
    return address;
  }

  /** The same, with whatever it holds. */
  reserve(size: number): number {
    if (this.#used + size < SPARE_BYTES) {
      this.#spare ||= this.#take(SPARE_BYTES);
      const address = this.#spare + this.#used;
      this.#used += (size + 7) & ~7;
      return address;
    }
    const address = this.#take(size);
    this.#held.push([address, size]);
    return address;
  }

  #take(size: number): number {
    const address = size < 2 ** 31 ? this.invoke("burgh_alloc", size) : 0;
    if (address === 0) throw new BurghError(size < 2 ** 31 ? "outOfMemory" : "badValue", `there is no room for ${size} bytes`);
    return address;
  }

  /** Runs `step` if the call whose arguments are being passed succeeds, before its memory is freed. */
  afterwards(step: () => void): void {
    this.#afterwards.push(step);
  }

  scope<T>(body: () => T): T {
    const held = this.#held.length;
    const steps = this.#afterwards.length;
    const used = this.#used;
    try {
      const result = body();
      for (let n = steps; n < this.#afterwards.length; n++) this.#afterwards[n]();
      return result;
    } finally {
      this.#used = used;
      while (this.#afterwards.length > steps) this.#afterwards.pop();
      while (this.#held.length > held) this.invoke("burgh_dealloc", ...this.#held.pop()!);
    }
  }

  /** Calls a function that gives a status code. `city` is asked last: a getter may have freed it. */
  call<T>(name: string, args: readonly Argument[], result?: Result, city?: () => number): T {
    return this.scope(() => {
      const words: Word[] = city ? [0] : [];
      for (const arg of args) for (const word of arg[1].pass(this, arg[2], arg[0])) words.push(word);
      const out = result ? this.allocate(result.size) : 0;
      if (result) words.push(out);
      if (result?.hasCount) words.push(out + 4);
      if (city) words[0] = city();
      this.check(this.invoke(name, ...words));
      return result?.read(this, out) as T;
    });
  }

  check(status: number): void {
    if (status === 0) return;
    const code = (Object.keys(ErrorCode) as ErrorCode[]).find((code) => ErrorCode[code] === status);
    const [message, reason] = ["burgh_last_error", "burgh_last_error_reason"].map((name) => this.text(this.invoke(name)));
    throw new BurghError(code ?? "internal", message, reason);
  }

  text(address: number): string {
    return decoder.decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)));
  }
}
