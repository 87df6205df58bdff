import * as c from "./codec.js";
import { BurghError } from "./error.js";
import { LAYOUT, Methods } from "./methods.js";
import { Runtime } from "./runtime.js";
import { type Id, Kind } from "./types.js";

export type { Ids, InputColumns } from "./codec.js";
export * from "./types.js";
export { BurghError };

/** Where the module is, its bytes, or the module itself. */
export type WasmSource = string | URL | Response | BufferSource | WebAssembly.Module;

let latest: Runtime | undefined;

/**
 * Loads the WebAssembly module: the package's own, or any that links `burgh-wasm`. Cities made from
 * then on live in it. Gives the instance's exports.
 */
export async function init(
  source: WasmSource = new URL("./burgh.wasm", import.meta.url),
  imports: WebAssembly.Imports = {},
): Promise<WebAssembly.Exports> {
  const module = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(await bytesOf(source));
  latest = new Runtime((await WebAssembly.instantiate(module, imports)).exports, LAYOUT);
  return latest.exports;
}

async function bytesOf(source: string | URL | Response | BufferSource): Promise<BufferSource> {
  if (typeof source === "string" || source instanceof URL) {
    // Node cannot fetch files, and an import of its file system would trouble bundlers.
    type Node = { getBuiltinModule?(name: "fs"): { readFileSync(path: URL | string): BufferSource } };
    const files = (globalThis as { process?: Node }).process?.getBuiltinModule?.("fs");
    const location = String(source);
    if (files && location.startsWith("file:")) return files.readFileSync(new URL(location));
    if (files && !/^[a-z]{2,}:/.test(location)) return files.readFileSync(location);
    source = await fetch(location);
  }
  if (!(source instanceof Response)) return source;
  if (!source.ok) throw new Error(`cannot load ${source.url}: status ${source.status}`);
  return source.arrayBuffer();
}

function loaded(): Runtime {
  if (!latest) throw new Error("Burgh is not loaded: `await init()` first");
  return latest;
}

/** A city that the module has made, for the constructor to take over. */
class Made {
  constructor(
    readonly runtime: Runtime,
    readonly address: number,
  ) {}
}

function make(name: string, codec: c.Codec, field: string, value: unknown): Made {
  const args = [["layout", c.text, LAYOUT], [field, codec, value]] as const;
  return new Made(loaded(), loaded().call(name, args, c.u32));
}

/** A city: give it commands, step it, and read its events and queries. All that it gives is a copy. */
export class City extends Methods {
  /** An empty city at tick 0. The seed decides all its chances. */
  constructor(seed: number | bigint);
  /** @internal */
  constructor(made: Made);
  constructor(from: number | bigint | Made) {
    const made = from instanceof Made ? from : make("burgh_new_in", c.u64, "seed", from);
    super(made.runtime, made.address);
  }

  /** The city in a save. It goes on exactly as the saved one would have. */
  static load(save: Uint8Array): City {
    return new City(make("burgh_load_in", c.bytes, "save", save));
  }

  /** The bytes that `save` was given to carry. */
  static attachment(save: Uint8Array): Uint8Array {
    return loaded().call("burgh_attachment", [["save", c.bytes, save]], c.bytes);
  }

  /** A copy that goes on exactly as this city would, by way of a save. */
  clone(): City {
    return City.load(this.save());
  }

  /** The whole city as bytes that load on any host, with your own under the same checksum. */
  save(attachment: Uint8Array = new Uint8Array()): Uint8Array {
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
