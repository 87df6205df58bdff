import assert from "node:assert/strict";
import { test } from "node:test";
import { City } from "burgh";
import { init } from "burgh/content";

await init();

test("content is taken in by name, or refused whole", () => {
  const city = new City(7);
  const { added } = city.applyContent("[park_type.lawn]\npool = 900\n");
  const lawn = city.findNamed("parkType", "lawn");
  assert.deepEqual(added, ["park_type.lawn"]);
  assert.deepEqual(city.applyContent("[park_type.lawn]\npool = 800\n").changed, ["park_type.lawn"]);
  assert.throws(() => city.applyContent("[park_type.lawn]\npol = 1\n"), { code: "badContent", message: /pol/ });
  assert.equal(city.parkType(lawn).pool, 800);
});

test("layers stack, and one is taken away", () => {
  const city = new City(7);
  city.applyLayer("base", "crews.speed = 10");
  const { overlaps } = city.applyLayer("fast", "crews.speed = 99\n[lane_type.rail]");
  assert.deepEqual(overlaps, [{ key: "crews.speed", lower: "base", upper: "fast" }]);
  assert.deepEqual(city.removeLayer("fast").retired, ["lane_type.rail"]);
  assert.equal(city.settings().crews.speed, 10);
});
