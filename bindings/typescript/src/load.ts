// Finding the WebAssembly module, and starting it.

import { ABI_VERSION } from "./methods.js";
import { Runtime } from "./runtime.js";
import type { WasmExports, WasmImports, WasmSource } from "./wasm.js";

let latest: Runtime | undefined;

export function loaded(): Runtime {
  if (!latest) throw new Error("Burgh is not loaded: `await init()` first");
  return latest;
}

export async function load(source: WasmSource, imports: WasmImports): Promise<WasmExports> {
  const module = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(await bytesOf(source));
  latest = new Runtime((await WebAssembly.instantiate(module, imports as WebAssembly.Imports)).exports, ABI_VERSION);
  return latest.exports;
}

/** Vite's dev server serves the scripts from a folder of its own, and leaves our files where they were. */
export function inPackage(url: URL): URL {
  return new URL(url.href.replace("/node_modules/.vite/deps/", "/node_modules/burgh/dist/"));
}

async function bytesOf(source: WasmSource): Promise<BufferSource> {
  if (typeof source === "string" || source instanceof URL) {
    // Node cannot fetch files, and an import of its file system would trouble bundlers.
    type Node = { getBuiltinModule?(name: "fs"): { readFileSync(path: URL | string): BufferSource } };
    const files = (globalThis as { process?: Node }).process?.getBuiltinModule?.("fs");
    const location = String(source);
    if (files && location.startsWith("file:")) return files.readFileSync(new URL(location));
    if (files && !/^[a-z]{2,}:/.test(location)) return files.readFileSync(location);
    source = await fetch(location);
  }
  if (!(source instanceof Response)) return source as BufferSource;
  if (!source.ok) throw notThere(source, `status ${source.status}`);
  const bytes = await source.arrayBuffer();
  // Many dev servers answer any unknown path with the app's page.
  if (new TextDecoder().decode(bytes.slice(0, 4)) !== "\0asm") throw notThere(source, "it is not WebAssembly");
  return bytes;
}

function notThere(response: Response, why: string): Error {
  return new Error(
    `cannot load ${response.url}: ${why}. Give \`init\` the module's URL: ` +
      'with Vite, `import url from "burgh/burgh.wasm?url"`, then `await init(url)`',
  );
}
