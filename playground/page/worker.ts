// The worker that holds one instance of the WebAssembly module. It answers each request in turn, so the page never waits.

import type { Reply } from "./protocol.js";

interface Exports {
  memory: WebAssembly.Memory;
  playground_input(size: number): number;
  playground_call(requestSize: number): number;
  playground_reply(): number;
  playground_reply_size(): number;
}

function call(wasm: Exports, request: object, file: ArrayBuffer): Reply {
  // Half of an emoji would be written as an escape that no JSON reader takes for text.
  const json = new TextEncoder().encode(JSON.stringify(request, (_, value) => (typeof value === "string" ? value.toWellFormed() : value)));
  const address = wasm.playground_input(json.length + file.byteLength) >>> 0;
  new Uint8Array(wasm.memory.buffer).set(json, address);
  new Uint8Array(wasm.memory.buffer).set(new Uint8Array(file), address + json.length);
  const jsonSize = wasm.playground_call(json.length);
  const reply = new Uint8Array(wasm.memory.buffer, wasm.playground_reply() >>> 0, wasm.playground_reply_size());
  return { ...JSON.parse(new TextDecoder().decode(reply.subarray(0, jsonSize))), file: reply.slice(jsonSize).buffer };
}

// The first message is the compiled module.
onmessage = ({ data: compiled }: MessageEvent<WebAssembly.Module>) => {
  const wasm = new WebAssembly.Instance(compiled).exports as unknown as Exports;
  onmessage = ({ data: [request, file] }: MessageEvent<[object, ArrayBuffer]>) => {
    const reply = call(wasm, request, file);
    postMessage(reply, { transfer: [reply.file] });
  };
};
