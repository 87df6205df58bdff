// Columns, orders and undo, as a script uses them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CITY, City, COLUMN_MONEY, init } from "burgh";

await init();

test("a system is one bulk read and one bulk write, and is in the replay", () => {
  const city = new City(7);
  city.startRecording(1000);
  const homes = Array.from({ length: 20 }, (_, n) => city.addHousehold({ money: 100 * n }));
  city.remove(homes[3]);

  const rent = city.defineColumn({ on: "household" });
  const rents = city.readColumn(COLUMN_MONEY, 3).map((money) => money / 10);
  city.writeColumn(rent, 3, rents);

  assert.deepEqual(rents, Float64Array.of(NaN, 190));
  assert.deepEqual([4, 19].map((n) => city.number(homes[n], rent)), [0, 190]);
  assert.equal(city.rollDice("household", 3, 0).length, 2);
  assert.throws(() => city.writeColumn(rent, null, [0.5]), { reason: "not_whole" });
  const other = new City(0);
  assert.ok(other.playReplay(city.stopRecording()).verified);
  assert.equal(other.number(homes[19], rent), 190);
});

test("a reference goes with its target, and a redefinition keeps what it leaves out", () => {
  const city = new City(7);
  const centre = city.defineColumn({ columnType: "reference", refersTo: "node" });
  const node = city.addNode(0, 0);
  city.setReference(CITY, centre, node);
  assert.equal(city.reference(CITY, centre), node);
  city.remove(node);
  assert.equal(city.reference(CITY, centre), null);

  const id = city.defineColumn({ on: "road", columnType: "real" });
  city.redefine([{ id, column: { defaultValue: 0.5 } }]);
  assert.equal(city.number(city.addRoad({}), id), 0.5);
});

test("an order names what it builds, and is undone and redone", () => {
  const city = new City(7);
  const from = city.addNode(0, 0);
  const order = city.encode(() => city.addRoad({ street: { from, to: city.addNode(0, 500) } }));
  city.addNode(9000, 9000);
  const { applied, inverse } = city.applyUndoable(order);
  const road = applied[1].added;

  assert.equal(city.road(road).length, 500);
  const redo = city.applyUndoable(inverse).inverse;
  assert.deepEqual([city.current(road), city.nodes().length], [null, 2]);
  city.applyAll(redo);
  assert.equal(city.road(city.current(road)).length, 500);

  const there = city.current(road);
  city.applyAll(city.encode(() => city.joinRoads(there, city.splitRoadAt(there, 0.5, 30, 250).road)));
  assert.deepEqual([...city.roads()], [there]);
});
