// What the package says of itself.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { init } from "burgh";
import { satisfies } from "semver";

test("`engines` allows just the versions of Node that have `process.getBuiltinModule`", () => {
  const { engines } = JSON.parse(readFileSync("node_modules/burgh/package.json", "utf8"));
  const versions = ["20.15.1", "20.16.0", "21.7.3", "22.2.0", "22.3.0", "24.0.0"];
  assert.deepEqual(versions.filter((it) => satisfies(it, engines.node)), ["20.16.0", "22.3.0", "24.0.0"]);
});

test("a module of another ABI version is refused", async (t) => {
  const exports = await init();
  const other = { ...exports, burgh_abi_version: () => exports.burgh_abi_version() + 1 };
  t.mock.method(WebAssembly, "instantiate", async () => ({ exports: other }));
  await assert.rejects(init(), { name: "BurghError", code: "abiMismatch" });
});
