// The types of WebAssembly that the package's own mention. A Node project may not have the DOM
// library, which declares them.

/** Where the module is, a response with it, its bytes, or the compiled module. */
// TypeScript's own `WebAssembly.Module` is empty, so no narrower type would hold one.
export type WasmSource = string | object;

/** What a module imports, by the name of its source and then its own. */
export type WasmImports = Record<string, Record<string, unknown>>;

/** What an instance exports: `WebAssembly.Exports`, where that is declared. */
export type WasmExports = typeof globalThis extends { WebAssembly: { Instance: { prototype: { exports: infer Exports } } } }
  ? Exports
  : Record<string, unknown>;
