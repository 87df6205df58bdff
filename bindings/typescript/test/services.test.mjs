// Demand, pipes, entrances and rules, as a script uses them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { City, COLUMN_WEAR, init } from "burgh";

await init();

test("a mill follows the water that a crowded tower sends down its main", () => {
  const city = new City(7);
  const [hill, quay, pipes] = [city.addNode(0, 0), city.addNode(400, 0), city.defineTrade({})];
  const main = city.addRoad({ street: { from: hill, to: quay }, trade: pipes, passable: false });
  city.addCitizen(city.addHousehold({ node: quay }), { age: "child", sex: "female" });

  const water = city.defineService({ demand: { child: 4 }, falloff: "none", carriedBy: pipes });
  const stat = city.defineStat("output");
  const curve = [{ reading: 0, amount: -1 }, { reading: 1, amount: 0 }];
  const thirst = city.defineRule({ from: water, curve, stat, mode: "relative" });
  const build = (type, node) => city.addBuilding({ buildingType: city.defineBuildingType(type), node });
  const tower = build({ coverage: [{ service: water, range: 1000, capacity: 2, magnitude: 1 }] }, hill);
  const mill = build({ efficiencyStat: stat }, quay);
  const efficiency = () => (city.catchUp(), city.building(mill).efficiency);

  assert.deepEqual([city.loadOn(tower, water), city.demandAt(quay, water), efficiency()], [4, 4, 0.5]);
  assert.deepEqual(city.explainBuilding(mill).stat.sources.map((it) => [it.thing, it.strength]), [[thirst, 0.5]]);
  city.destroy(main);
  assert.equal(efficiency(), 0);
  city.setEntrances(tower, [quay]);
  assert.equal(efficiency(), 0.5);
  city.redefine([{ id: water, service: { demand: null } }]);
  assert.deepEqual([efficiency(), city.service(water).carriedBy], [1, pipes]);

  city.setWalkable(main, true);
  assert.ok(city.road(main).walkable);
  assert.throws(() => city.defineRule({ from: COLUMN_WEAR, curve: curve.toReversed(), stat }), { reason: "curve_not_rising" });
});
