// A city of the JavaScript package, with the script of its scenario.

import { City, type Id, init } from "burgh";

export interface Problem {
  isError: boolean;
  message: string;
  help?: string | null;
  /** Line and column, from 1. */
  position?: [number, number] | null;
}

export interface Measure {
  key: string;
  label: string;
  description: string;
}

export interface Reading {
  values: number[];
  verdicts: { state: "met" | "missed" | "open"; text: string }[];
}

interface About {
  title: string | null;
  text: string;
  names: [string, string][];
  measures: Measure[];
}

interface Exports {
  memory: WebAssembly.Memory;
  burgh_alloc(size: number): number;
  burgh_dealloc(address: number, size: number): void;
  playground_reply(): number;
  playground_reply_size(): number;
  playground_open(city: number, file: number, size: number): number;
  playground_advance(city: number, ticks: number): number;
  playground_measure(city: number): number;
  playground_name(city: number, id: bigint): number;
  playground_save(city: number): number;
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** A view of the last call's answer, good until the next call. */
function reply(wasm: Exports, status: number): Uint8Array {
  if (status !== 0) throw new Error(`the simulation failed with status ${status}`);
  return new Uint8Array(wasm.memory.buffer, wasm.playground_reply() >>> 0, wasm.playground_reply_size());
}

export class Town {
  /** The names that the scenario gave. */
  readonly names: ReadonlyMap<Id, string>;
  /** Moves on with every change, so that views can tell when they are stale. */
  revision = 0;

  private constructor(
    private readonly wasm: Exports,
    readonly city: City,
    readonly about: About,
  ) {
    this.names = new Map(about.names.map(([bits, name]) => [BigInt(bits) as Id, name]));
  }

  /** Opens a scenario or a save in an instance of its own, where it cannot harm the town on show. */
  static async open(module: WebAssembly.Module, file: Uint8Array): Promise<{ town?: Town; problems: Problem[] }> {
    const wasm = (await init(module)) as unknown as Exports;
    try {
      const [city, address] = [new City(0), wasm.burgh_alloc(file.length) >>> 0];
      if (address === 0) throw new WebAssembly.RuntimeError("no room");
      new Uint8Array(wasm.memory.buffer).set(file, address);
      const answer = decoder.decode(reply(wasm, wasm.playground_open(city.address(), address, file.length)));
      wasm.burgh_dealloc(address, file.length);
      const { about, problems } = JSON.parse(answer) as { about?: About; problems: Problem[] };
      return { town: about && new Town(wasm, city, about), problems };
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      // The package's free functions use the latest instance, which must not be the broken one.
      await init(module);
      return { problems: [{ isError: true, message: `the module stopped (${error.message}); the city may be too large for a browser` }] };
    }
  }

  /** Runs the city with its timeline, traffic and money. */
  advance(ticks: number): void {
    reply(this.wasm, this.wasm.playground_advance(this.city.address(), ticks));
    this.revision++;
  }

  /** Gives the city commands. */
  change(commands: (city: City) => void): void {
    commands(this.city);
    this.revision++;
  }

  measure(): Reading {
    return JSON.parse(decoder.decode(reply(this.wasm, this.wasm.playground_measure(this.city.address())))) as Reading;
  }

  /** A thing's name, or else its kind and index, as the command line has it. */
  name(id: Id): string {
    return this.names.get(id) ?? decoder.decode(reply(this.wasm, this.wasm.playground_name(this.city.address(), id)));
  }

  /** A save that carries the script, which `burgh run` goes on from. */
  save(): Uint8Array<ArrayBuffer> {
    return reply(this.wasm, this.wasm.playground_save(this.city.address())).slice();
  }
}
