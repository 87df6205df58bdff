import type { Result } from "./codec.js";
import { BurghError } from "./error.js";
import type { Argument, Runtime } from "./runtime.js";

const forgotten = new FinalizationRegistry<[Runtime, number]>(([runtime, address]) => {
  runtime.invoke("burgh_free", address);
});

/** Owns a city in the module's memory. */
export class Handle {
  /** @internal */
  protected readonly runtime: Runtime;
  #address: number;

  protected constructor(runtime: Runtime, address: number) {
    this.runtime = runtime;
    this.#address = address;
    forgotten.register(this, [runtime, address], this);
  }

  /** Frees the city now, rather than when it is collected. Any later use throws. */
  dispose(): void {
    forgotten.unregister(this);
    this.runtime.invoke("burgh_free", this.#address);
    this.#address = 0;
  }

  /** Where the city is in its module, for exports of your own that use `burgh_wasm::with_city`. */
  address(): number {
    if (this.#address === 0) throw new BurghError("disposed", "the city was disposed of");
    return this.#address;
  }

  /** @internal */
  protected call<T>(name: string, args: readonly Argument[], result?: Result): T {
    return this.runtime.call(name, args, result, () => this.address());
  }
}
