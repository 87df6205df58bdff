// It must compile in a project with Node's types and no DOM library, and then run.

import assert from "node:assert/strict";
import { test } from "node:test";
import { City, init } from "burgh";
import type {} from "burgh/content";

await init(new URL(import.meta.resolve("burgh/burgh.wasm")));

test("`using` frees a city and a snapshot", () => {
  const handles = (() => {
    using city = new City(7);
    using snapshot = city.snapshot();
    assert.equal(new Blob([city.save()]).size, city.save().length);
    return [city, snapshot];
  })();
  for (const handle of handles) assert.throws(() => handle.address(), { code: "disposed" });
});
