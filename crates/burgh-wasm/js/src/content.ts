import { inPackage, load, type WasmSource } from "./load.js";

/** In place of the package's own `init`: loads a larger module, in which `applyContent` works too. */
export async function init(
  source: WasmSource = inPackage(new URL("./burgh-content.wasm", import.meta.url)),
  imports: WebAssembly.Imports = {},
): Promise<WebAssembly.Exports> {
  return load(source, imports);
}
