// `cargo xtask hosts` runs these against the installed package.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { Activity, City, idIndex, idKind, init, STAT_WEAR_RATE, TICKS_PER_DAY } from "burgh";

const { memory } = await init();

function town() {
  const city = new City(7);
  const lanes = [{ laneType: city.defineLaneType({}), wear: 6 }];
  const [from, to] = [city.addNode(0, 0), city.addNode(300, 40)];
  return { city, lanes, from, to, road: city.addRoad({ lanes, street: { from, to } }) };
}

test("bad input throws, and changes nothing", () => {
  const { city, lanes, road } = town();
  const stale = city.addRoad({ lanes });
  city.remove(stale);
  const household = city.addHousehold({ money: 70 });
  const hash = city.hash();
  const refusals = [
    ["badValue", /`amount` .* not undefined/, () => city.setMoney([{ household }])],
    ["badValue", /`amount` .* not undefined/, () => city.setMoney([{ household, amount: undefined }])],
    ["badValue", /`amount` must be an array/, () => city.setMoney({ household: [household] })],
    ["badValue", /`vehicles` .* not undefined/, () => city.addTraffic([{ road }])],
    ["badValue", /`vehicles` must be an array/, () => city.addTraffic({ road: [], vehicles: undefined })],
    ["badValue", /`hi`/, () => city.definePolicy({ effects: [{ stat: STAT_WEAR_RATE, lo: 1 }] })],
    ["badValue", /`pool`/, () => city.defineParkType({})],
    ["badValue", /object Map/, () => city.addHousehold(new Map([["money", 5]]))],
    ["badValue", /object Promise/, () => city.setSettings(Promise.resolve({}))],
    ["badValue", /object Promise/, () => city.addTraffic(Promise.resolve([]))],
    ["badValue", /object Date/, () => city.setSettings({ crews: new Date() })],
    ["badValue", /object Array/, () => city.addHousehold([])],
    ["badValue", /HouseholdDef/, () => city.addHousehold(new (class { then() {} })())],
    ["badValue", /has no `mony`/, () => city.addHousehold(new (class { get mony() { return 5; } })())],
    ["badValue", /has no `mony`/, () => city.addHousehold(Object.create({ mony: 5 }))],
    ["badValue", /has no `length`/, () => city.addTraffic({ length: -1 })],
    ["staleId", /road#1/, () => city.road(stale)],
    ["staleId", /road#1/, () => city.addTraffic([{ road, vehicles: 9 }, { road: stale, vehicles: 9 }])],
    ["wrongKind", /park/, () => city.park(road)],
    ["notANumber", /NaN/, () => city.addNode(NaN, 0)],
    ["outOfRange", /wear/, () => city.addLane(road, { ...lanes[0], wear: 11 })],
    ["badValue", /`x` must be a number/, () => city.addNode("1", 0)],
    ["badValue", /whole number/, () => city.advance(1.5)],
    ["badValue", /whole number/, () => city.advance(NaN)],
    ["badValue", /whole number/, () => city.advance(-1)],
    ["badValue", /`money`/, () => city.addHousehold({ money: 2 ** 31 })],
    ["badValue", /bigint/, () => city.road(3)],
    ["badValue", /bigint/, () => city.road(road + 2n ** 64n)],
    ["badValue", /boolean/, () => city.setNative(road, 1)],
    ["badValue", /one of live/, () => city.addRoad({ lanes, status: "alive" })],
    ["badValue", /has no `lane`/, () => city.addRoad({ lane: lanes })],
    ["badValue", /RoadDef/, () => city.addRoad(null)],
    ["badValue", /surrogate/, () => city.defineStat("\ud800")],
    ["badValue", /zero/, () => city.defineStat("a\0b")],
    ["badValue", /array of 1/, () => city.addTraffic({ road: [road], vehicles: [1, 2] })],
    ["badValue", /has no `wear`/, () => city.readRoads([road], ["wear"])],
    ["truncated", /truncated/, () => City.load(city.save().subarray(0, 30))],
  ];
  for (const [code, message, call] of refusals) assert.throws(call, { name: "BurghError", code, message });
  assert.equal(city.hash(), hash);
});

test("getters, inherited fields and objects of another realm are read", () => {
  const city = new City(7);
  class Rich {
    get money() { return 5; }
    spend() {}
  }
  const bare = Object.assign(Object.create(null), { money: 5 });
  for (const given of [new Rich(), Object.create({ money: 5 }), bare, runInNewContext("({ money: 5 })")]) {
    assert.equal(city.household(city.addHousehold(given)).money, 5);
  }
  city.setMoney(Object.create({ household: city.ids("household"), get amount() { return [1, 2, 3, 4]; } }));
  assert.deepEqual([...city.readHouseholds(city.ids("household"), ["money"]).money], [1, 2, 3, 4]);
});

test("a disposed city throws, and its clone lives on", () => {
  const { city } = town();
  const [copy, hash] = [city.clone(), city.hash()];
  city.dispose();
  city.dispose();
  assert.throws(() => city.step(), { code: "disposed" });
  assert.throws(() => city.save(), { code: "disposed" });
  assert.equal(copy.hash(), hash);
});

test("what is left out has Rust's default, and all else comes back as it went in", () => {
  const { city, road, from, to } = town();
  const expected = city.settings();
  expected.crews.enabled = false;
  city.setSettings({ crews: { enabled: false } });
  assert.deepEqual(city.settings(), expected);
  assert.equal(city.road(road).maintained, true);
  const served = (depot) => city.depot(city.addDepot(depot)).trades.map((trade) => city.name(trade));
  assert.deepEqual([{}, { trades: [city.road(road).trade] }, { trades: [] }].map(served), [["roads", "parks"], ["roads"], []]);
  assert.deepEqual(city.road(road).street, { from, to, length: null, oneWay: false });
  assert.equal(city.name(city.defineStat("bruit é🏙")), "bruit é🏙");
  assert.equal(city.findNamed("stat", "none"), null);
  assert.deepEqual([idKind(to), idIndex(to)], ["node", 1]);
  assert.deepEqual(City.attachment(city.save(Uint8Array.of(1, 2))), Uint8Array.of(1, 2));

  const effects = [{ stat: STAT_WEAR_RATE, mode: "relative", lo: 0, hi: 1 }];
  const given = { active: true, options: [city.defineOption("x")], slider: { min: 0, max: 4, value: 1 }, effects };
  const policy = city.definePolicy(given);
  assert.deepEqual(city.policy(policy), given);
  assert.deepEqual(city.explainStat(STAT_WEAR_RATE).sources[0].shares, [{ thing: policy, amount: 0.25 }]);
});

test("events have their kind's fields, and columns agree with rows", () => {
  const { city, road, from } = town();
  city.addDepot({ node: from });
  city.subscribe(["requestOpened"]);
  city.advance(TICKS_PER_DAY);
  assert.deepEqual(Object.keys(city.takeEvents()[0]), ["kind", "tick", "request", "target", "priority"]);
  const [crews, crew] = [city.readCrews(city.ids("crew")), city.crew(city.ids("crew")[0])];
  assert.deepEqual(
    [Activity[crews.activity[0]], crews.hasPosition[0], crews.positionX[0], crews.depot[0]],
    [crew.activity, 1, crew.position.x, crew.depot],
  );
  assert.equal(city.readRoads([road], ["streetFrom"]).streetFrom[0], from);
  assert.equal(city.readParks([]).pool.length, 0);
});

test("results outlive the growth of memory, and calls leak none", (t) => {
  const { city, lanes, road } = town();
  const [first, before] = [city.roads(), memory.buffer.byteLength];
  for (let n = 1; n < 10_000; n++) city.addRoad({ lanes });
  const roads = city.roads();
  city.addTraffic({ road: roads, vehicles: new Uint32Array(roads.length).fill(100) });
  const frame = () => city.readRoads(roads, ["startWear", "endWear"]);
  assert.ok(frame().endWear.every((wear) => Math.abs(wear - 7) < 1e-3));
  assert.ok(memory.buffer.byteLength > before);
  assert.deepEqual([...first], [road]);

  for (let n = 0; n < 20; n++) frame();
  const [settled, start] = [memory.buffer.byteLength, performance.now()];
  for (let n = 0; n < 100; n++) frame();
  t.diagnostic(`reading 10,000 roads takes ${((performance.now() - start) / 100).toFixed(1)} ms`);
  for (let n = 0; n < 100; n++) assert.throws(() => city.readRoads(new BigUint64Array(10_000)));
  assert.equal(memory.buffer.byteLength, settled);
});

test("a save is made once, and is a copy", async (t) => {
  const { instantiate } = WebAssembly;
  t.mock.method(WebAssembly, "instantiate", async (...args) => ({ exports: { ...(await instantiate(...args)).exports } }));
  const exports = await init();
  const savers = Object.keys(exports).filter((name) => name.startsWith("burgh_save")).map((name) => t.mock.method(exports, name));
  const { city } = town();
  const [save, hash] = [city.save(), city.hash()];
  assert.deepEqual(savers.map((saver) => saver.mock.callCount()), [1]);
  city.step();
  city.save();
  assert.equal(City.load(save).hash(), hash);
});

test("init takes a URL, bytes, a response or a module, and older cities live on", async () => {
  const older = new City(7);
  const url = import.meta.resolve("burgh/burgh.wasm");
  const bytes = readFileSync(new URL(url));
  for (const source of [url, bytes, new Response(bytes), new WebAssembly.Module(bytes)]) {
    assert.notEqual((await init(source)).memory, memory);
    assert.equal(new City(7).hash(), older.hash());
  }
  await assert.rejects(init(new Response("", { status: 404 })), /404/);
  await assert.rejects(init(new Response("<!doctype html>")), /not WebAssembly.*burgh\.wasm\?url/);
  assert.throws(() => new City(7).restore(older.snapshot()), { code: "badValue", message: /another `init`/ });
});
