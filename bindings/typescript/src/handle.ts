/// <reference lib="esnext.disposable" preserve="true" />

import type { Result } from "./codec.js";
import { BurghError } from "./error.js";
import type { Argument, Runtime } from "./runtime.js";

const FREE = { city: "burgh_free", snapshot: "burgh_free_snapshot" };
type What = keyof typeof FREE;

const forgotten = new FinalizationRegistry<[Runtime, What, number]>(([runtime, what, address]) => {
  runtime.invoke(FREE[what], address);
});

/** Owns something in the module's memory. */
export class Handle {
  /** @internal */
  readonly runtime: Runtime;
  readonly #what: What;
  #address: number;

  protected constructor(runtime: Runtime, what: What, address: number) {
    this.runtime = runtime;
    this.#what = what;
    this.#address = address;
    forgotten.register(this, [runtime, what, address], this);
  }

  /** Frees it now, rather than when it is collected. Any later use throws. */
  dispose(): void {
    forgotten.unregister(this);
    this.runtime.invoke(FREE[this.#what], this.#address);
    this.#address = 0;
  }

  /** The same, at the end of a `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  /** Where it is in its module. Exports of your own give a city's to `burgh_wasm::with_city`. */
  address(): number {
    if (this.#address === 0) throw new BurghError("disposed", `the ${this.#what} was disposed of`);
    return this.#address;
  }
}

/** A city as it was at one moment. Dispose of it: the collector cannot see its size. */
export class Snapshot extends Handle {
  /** Keeps TypeScript from taking a city for one. */
  declare private readonly isSnapshot: true;

  /** @internal */
  constructor(runtime: Runtime, address: number) {
    super(runtime, "snapshot", address);
  }
}

export abstract class CityHandle extends Handle {
  protected constructor(runtime: Runtime, address: number) {
    super(runtime, "city", address);
  }

  /** @internal */
  protected call<T>(name: string, args: readonly Argument[], result?: Result): T {
    return this.runtime.call(name, args, result, () => this.address());
  }

  /**
   * Takes over another city that the module has made.
   * @internal
   */
  protected abstract adopt(address: number): this;
}
