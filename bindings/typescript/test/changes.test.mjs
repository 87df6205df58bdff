// What a change leaves out stays as it is.

import assert from "node:assert/strict";
import { test } from "node:test";
import { City, init, STAT_WEAR_RATE, TICKS_PER_DAY, TRADE_PARKS } from "burgh";

await init();

const effects = [{ stat: STAT_WEAR_RATE, mode: "relative", lo: 0.1, hi: 0.7 }];

/** A town in which nothing that can be changed has its default. */
function town() {
  const city = new City(7);
  city.setSettings({ crews: { speed: 50 }, budget: { support: 10, upkeep: 20 } });
  const [asphalt, laneType] = [city.defineLaneType({ timeFactor: 0.3, trafficFactor: 0.07 }), city.defineLaneType({})];
  const street = { from: city.addNode(0, 0), to: city.addNode(9, 0), length: 450, oneWay: true };
  const road = city.addRoad({ lanes: [{ laneType: asphalt, wear: 6, spanTo: 0.3 }], street });
  const service = city.defineService({ effects });
  const upkeep = { trade: TRADE_PARKS, pool: 100, decay: 5 };
  return {
    city, asphalt, laneType, street, road, service, upkeep,
    policy: city.definePolicy({ active: false, effects, slider: { min: 1, max: 4, value: 2 } }),
    hall: city.defineBuildingType({ effects, upkeep, coverage: [{ service, range: 90, magnitude: 0.3 }] }),
    wing: city.defineUpgradeType({ effects }),
    lawn: city.defineParkType({ pool: 900, decay: 3, coverage: { range: 500, capacity: 100, magnitude: 0.9 } }),
    trade: city.defineTrade({ stat: STAT_WEAR_RATE }),
  };
}

test("a change that gives nothing changes nothing", () => {
  const { city, ...it } = town();
  city.advance(TICKS_PER_DAY + 12_345);
  const before = city.clone();
  const redefinitions = [
    { id: it.policy, policy: {} },
    { id: it.hall, buildingType: {} },
    { id: it.wing, upgradeType: {} },
    { id: it.lawn, parkType: {} },
    { id: it.asphalt, laneType: {} },
    { id: it.service, service: {} },
    { id: it.trade, trade: {} },
  ];
  const changes = [
    ["setSettings", {}],
    ["setLane", it.road, 0, {}],
    ["setStreet", it.road, {}],
    ["setPolicy", it.policy, {}],
    ...redefinitions.map((row) => ["redefine", [row]]),
    ["redefine", redefinitions],
  ];
  const read = (city) => [
    city.settings(), city.roadDef(it.road), city.policy(it.policy), city.buildingType(it.hall), city.upgradeType(it.wing),
    city.parkType(it.lawn), city.laneType(it.asphalt), city.service(it.service), city.trade(it.trade),
  ];
  for (const [name, ...args] of changes) {
    city[name](...args);
    assert.deepEqual(read(city), read(before), name);
  }
});

test("settings that are left out stay, and null is none", () => {
  const { city } = town();
  city.setSettings({ crews: { load: 7, speed: undefined }, budget: { upkeep: null } });
  const { crews, budget } = city.settings();
  assert.deepEqual([crews.load, crews.speed, budget], [7, 50, { support: 10, upkeep: null }]);
  for (const patch of [{ crews: { sped: 1 } }, { crews: null }, { crews: { speed: null } }, new Map(), undefined]) {
    assert.throws(() => city.setSettings(patch), { code: "badValue" });
  }
  city.setSettings(new City(0).settings());
  assert.deepEqual(city.settings(), new City(0).settings());
});

test("a lane keeps its wear, and a street its ends", () => {
  const { city, road, laneType, street } = town();
  const lane = city.lane(road, 0);
  city.setLane(road, 0, { laneType });
  city.setStreet(road, { oneWay: false });
  assert.deepEqual([city.lanes(road), lane.wear], [[{ ...lane, laneType }], 6]);
  assert.deepEqual(city.road(road).street, { ...street, oneWay: false });
  city.setStreet(road, null);
  assert.throws(() => city.setStreet(road, { oneWay: true }), { code: "badValue", message: /`from`/ });
});

test("a lane that is not there is refused as any command refuses it", () => {
  const { city, road } = town();
  for (let round = 0; round < 2; round++) {
    assert.throws(() => city.removeLane(road, 3), ({ code, reason, message }) => {
      assert.throws(() => city.setLane(road, 3, {}), { code, reason, message });
      return true;
    });
    if (round === 0) city.removeLane(road, 0);
  }
});

test("a struct inside is changed in part, and an array is replaced whole", () => {
  const { city, policy, hall, upkeep } = town();
  city.redefine([{ id: policy, policy: { slider: { max: 8 }, effects: [] } }]);
  assert.deepEqual(city.policy(policy), { active: false, options: [], effects: [], slider: { min: 1, max: 8, value: 2 } });
  const before = city.buildingType(hall);
  city.redefine([{ id: hall, buildingType: { upkeep: { decay: 9 } } }]);
  assert.deepEqual(city.buildingType(hall), { ...before, upkeep: { ...upkeep, decay: 9 } });
  assert.throws(() => city.redefine([{ id: hall, buildingTyp: {} }]), { message: /`buildingTyp`/ });
});

test("a redefinition has one definition, of the kind of its id", () => {
  const { city, hall, lawn } = town();
  const hash = city.hash();
  const good = { id: lawn, parkType: { pool: 5 } };
  assert.throws(() => city.redefine([good, { id: hall }]), { code: "badValue", message: /exactly one/ });
  assert.throws(() => city.redefine([good, { id: hall, policy: {} }]), { code: "wrongKind" });
  for (const list of [good, [{ parkType: {} }], [{ id: lawn, parkType: null }], [null], undefined]) {
    assert.throws(() => city.redefine(list), { code: "badValue" });
  }
  assert.equal(city.hash(), hash);
});

test("an encoded change starts from the commands before it, and leaves no trace", () => {
  const { city, road, laneType, asphalt, policy } = town();
  const hash = city.hash();
  const wire = city.encode(() => {
    city.setSettings({ crews: { load: 7 } });
    city.setSettings({ budget: { support: 11 } });
    city.addLane(road, { laneType: asphalt, wear: 4 });
    city.setLane(road, 1, { laneType });
    city.setPolicy(policy, { slider: 3 });
    city.redefine([{ id: policy, policy: { active: true } }]);
  });
  assert.equal(city.hash(), hash);
  city.applyAll(wire);
  const { crews, budget } = city.settings();
  assert.deepEqual([crews.speed, crews.load, budget.support], [50, 7, 11]);
  assert.deepEqual([city.lane(road, 1).wear, city.policy(policy).slider.value], [4, 3]);
});

test("an encoded change sees a city that has moved on meanwhile", () => {
  const { city, road, laneType } = town();
  const wire = city.encode(() => {
    city.setSettings({});
    city.setSettings({});
    city.advance(TICKS_PER_DAY);
    city.setLane(road, 0, { laneType });
  });
  const { wear } = city.lane(road, 0);
  city.applyAll(wire);
  assert.deepEqual([wear > 6, city.lane(road, 0).wear], [true, wear]);
});
