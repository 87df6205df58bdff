import * as c from "./codec.js";
import { BurghError } from "./error.js";
import { Snapshot } from "./handle.js";
import { refuse } from "./input.js";
import { inPackage, load, loaded } from "./load.js";
import { ABI_VERSION, Methods } from "./methods.js";
import type { Runtime } from "./runtime.js";
import { type Id, Kind } from "./types.js";
import type { WasmExports, WasmImports, WasmSource } from "./wasm.js";

export type { Ids, InputColumns, Owned } from "./codec.js";
export * from "./types.js";
export { BurghError, Snapshot, type WasmExports, type WasmImports, type WasmSource };

/**
 * Loads the WebAssembly module: the package's own, or any that links `burgh-wasm`. Cities made from
 * then on live in it. Gives the instance's exports.
 */
export async function init(
  source: WasmSource = inPackage(new URL("./burgh.wasm", import.meta.url)),
  imports: WasmImports = {},
): Promise<WasmExports> {
  return load(source, imports);
}

/** A city that the module has made, for the constructor to take over. */
class Made {
  constructor(
    readonly runtime: Runtime,
    readonly address: number,
  ) {}
}

function make(name: string, codec: c.Codec, field: string, value: unknown): Made {
  const args = [["abiVersion", c.u32, ABI_VERSION], [field, codec, value]] as const;
  return new Made(loaded(), loaded().call(name, args, c.u32));
}

/** A city: give it commands, step it, and read its events and queries. All that it gives is a copy. */
export class City extends Methods {
  #isEncoding = false;

  /** An empty city at tick 0. The seed decides all its chances. */
  constructor(seed: number | bigint);
  /** @internal */
  constructor(made: Made);
  constructor(from: number | bigint | Made) {
    const made = from instanceof Made ? from : make("burgh_new_for", c.u64, "seed", from);
    super(made.runtime, made.address);
  }

  /** The city in a save. It goes on exactly as the saved one would have. */
  static load(save: Uint8Array): City {
    return new City(make("burgh_load_for", c.bytes, "save", save));
  }

  /** A snapshot as a city of its own, to query or to save. */
  static open(snapshot: Snapshot): City {
    if (!(snapshot instanceof Snapshot)) refuse("snapshot", "a Snapshot", snapshot);
    const { runtime } = snapshot;
    return new City(new Made(runtime, runtime.call("burgh_open_snapshot", [], c.u32, () => snapshot.address())));
  }

  /** The bytes that `save` was given to carry. */
  static attachment(save: Uint8Array): c.Owned<Uint8Array> {
    return loaded().call("burgh_attachment", [["save", c.bytes, save]], c.bytes);
  }

  /** A copy that goes on exactly as this city would. */
  clone(): City {
    return this.adopt(this.call("burgh_clone", [], c.u32));
  }

  /**
   * Writes down the commands that `give` gives this city instead of carrying them out, and returns
   * their wire form, for `applyAll` and `whatIf` on any host. The city does not check them. One that
   * adds a thing gives an id that stands for it in the later ones, and nowhere else. What a change leaves
   * out is filled in now, from this city and the commands before it. `give` cannot be async.
   */
  encode(give: () => void): c.Owned<Uint8Array> {
    if (this.#isEncoding) throw new BurghError("badValue", "`encode` cannot be called inside `encode`");
    this.call("burgh_begin_commands", []);
    this.#isEncoding = true;
    let commands: c.Owned<Uint8Array>;
    try {
      const result: unknown = give();
      if (result instanceof Promise) refuse("give", "a function that is not async", result);
    } finally {
      this.#isEncoding = false;
      commands = this.call("burgh_end_commands", [], c.bytes);
    }
    return commands;
  }

  /** @internal */
  protected adopt(address: number): this {
    return new City(new Made(this.runtime, address)) as this;
  }

  /** The whole city as bytes that load on any host, with your own under the same checksum. */
  save(attachment: Uint8Array = new Uint8Array()): c.Owned<Uint8Array> {
    return this.call("burgh_save_borrowed", [["attachment", c.bytes, attachment]], c.bytes);
  }
}

/** A small number that no other present thing of its kind has, fit for indexing your own arrays. */
export function idIndex(id: Id): number {
  return loaded().invoke("burgh_id_index", ...c.bits.pass(loaded(), id, "id"));
}

/** What kind of thing an id names. */
export function idKind(id: Id): Kind {
  return loaded().call("burgh_id_kind", [["id", c.bits, id]], c.choice(Kind));
}
