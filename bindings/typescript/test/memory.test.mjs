import assert from "node:assert/strict";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { City, init, TICKS_PER_DAY } from "burgh";

setFlagsFromString("--wasm-max-mem-pages=512"); // 32 MiB
const exports = await init();

/** Takes all free memory but for some crumbs, and gives the way to free it again. */
function crowd() {
  const [crumbs, blocks] = [exports.burgh_alloc(4096), []];
  for (const size of [1 << 20, 1 << 12]) {
    for (let block; (block = exports.burgh_alloc(size)); ) blocks.push([block, size]);
  }
  exports.burgh_dealloc(crumbs, 4096);
  return () => blocks.forEach((block) => exports.burgh_dealloc(...block));
}

test("a save that runs out of memory says so, and the city goes on", () => {
  const city = new City(7);
  for (let n = 0; n < 20_000; n++) city.addCitizen(city.addHousehold({ money: n }), {});
  const [hash, stack, free] = [city.hash(), exports.__stack_pointer.value, crowd()];
  assert.throws(() => city.save(), { name: "BurghError", code: "outOfMemory" });
  assert.equal(exports.__stack_pointer.value, stack);
  free();
  const twin = City.load(city.save());
  assert.equal(twin.hash(), hash);
  // The save was cut short while it read the households, which must not keep them locked.
  for (const it of [city, twin]) {
    it.setSettings({ wealthSupport: { enabled: true, minimum: 500 } });
    it.advance(TICKS_PER_DAY);
  }
  assert.equal(city.hash(), twin.hash());
  assert.notEqual(city.household(city.ids("household")[0]).money, 0);
});

test("a command that runs out of memory loses its city, and no other", () => {
  const [city, other] = [new City(7), new City(7)];
  city.addHousehold({});
  const [hash, free] = [other.hash(), crowd()];
  assert.throws(() => { for (;;) city.addHousehold({}); }, { code: "outOfMemory" });
  free();
  assert.throws(() => city.step(), { code: "internal", message: /earlier call/ });
  assert.equal(other.hash(), hash);
});
