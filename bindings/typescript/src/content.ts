import { inPackage, load } from "./load.js";
import type { WasmExports, WasmImports, WasmSource } from "./wasm.js";

/** In place of the package's own `init`: loads a larger module, in which `applyContent` works too. */
export async function init(
  source: WasmSource = inPackage(new URL("./burgh-content.wasm", import.meta.url)),
  imports: WasmImports = {},
): Promise<WasmExports> {
  return load(source, imports);
}
