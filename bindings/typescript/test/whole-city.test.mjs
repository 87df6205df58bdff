// Services, lockstep, rollback, previews and replays, as a script uses them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { City, init } from "burgh";

await init();

/** One street of 400 m, and a type of clinic that reaches 1,000 m. */
function town() {
  const city = new City(7);
  const health = city.defineService({});
  const clinic = city.defineBuildingType({ coverage: [{ service: health, range: 1000, magnitude: 2 }] });
  const [gate, door] = [city.addNode(0, 0), city.addNode(400, 0)];
  const lanes = [{ laneType: city.defineLaneType({}), wear: 3 }];
  return { city, health, clinic, gate, door, road: city.addRoad({ lanes, street: { from: gate, to: door } }) };
}

test("commands cross in their wire form, and a preview leaves no trace", () => {
  const { city, health, clinic, gate, door } = town();
  const [peer, hash] = [city.clone(), city.hash()];
  const wire = city.encode(() => city.addBuilding({ buildingType: clinic, node: gate }));
  const preview = city.whatIf(wire);
  const [{ added }] = peer.applyAll(wire);
  assert.ok(Math.abs(preview.coverageAt(door, health) - 2 * (1 - 0.4)) < 1e-3);
  assert.equal(city.hash(), hash);
  assert.ok(city.diff(peer, 100).some(({ thing, field }) => thing === added && field !== ""));
  city.applyAll(wire);
  assert.deepEqual([city.syncHash(3), city.diff(peer, 100)], [peer.syncHash(3), []]);
  assert.equal(typeof city.syncHash(3), "bigint");
});

test("a batch is refused whole, and a failed `encode` leaves the city listening", () => {
  const { city, road } = town();
  const hash = city.hash();
  const wire = city.encode(() => [0.5, 1].forEach((fraction) => city.splitRoad(road, fraction)));
  assert.throws(() => city.applyAll(wire), { reason: "split_at_end", message: /command 1/ });
  assert.throws(() => city.applyAll(wire.subarray(0, -1)), { name: "BurghError" });
  assert.throws(() => city.encode(() => city.encode(() => {})), { code: "badValue" });
  assert.throws(() => city.encode(async () => {}), { code: "badValue" });
  assert.equal(city.hash(), hash);
  city.splitRoad(road, 0.5);
  assert.equal(city.count("road"), 2);
});

test("a snapshot is restored, opened and compared with", () => {
  const { city, road } = town();
  const hash = city.hash();
  const snapshot = city.snapshot();
  const half = city.splitRoad(road, 0.25).road;
  const changed = city.changedSince(snapshot, "road");
  city.restore(snapshot);
  assert.deepEqual([...changed], [road, half]);
  assert.deepEqual([city.hash(), City.open(snapshot).hash()], [hash, hash]);
  assert.throws(() => city.restore(city), { code: "badValue" });
  assert.throws(() => city.diff(snapshot, 1), { code: "badValue" });
  snapshot.dispose();
  assert.throws(() => city.restore(snapshot), { code: "disposed" });
});

test("a read fills the caller's buffer, and only as far as it must", () => {
  const { city } = town();
  const wear = Float32Array.of(-1, -1, -1);
  assert.equal(city.fillWear(wear.subarray(1, 2)), 1);
  assert.deepEqual([...wear], [-1, 3, -1]);
  assert.throws(() => city.fillWear([0]), { code: "badValue" });
});

test("money is paid by index, from a typed array or a plain one", () => {
  const city = new City(7);
  const households = [10, 20].map((money) => city.addHousehold({ money }));
  city.addMoneyByIndex(Int32Array.of(99, 1, -2).subarray(1));
  city.addMoneyByIndex([100, 200]);
  assert.deepEqual(households.map((it) => city.household(it).money), [111, 218]);
  assert.throws(() => city.addMoneyByIndex([0.5, 0]), { code: "badValue" });
});

test("a replay is recorded, and plays in another city", () => {
  const [{ city, road }, viewer] = [town(), new City(0)];
  city.startRecording(1000);
  city.splitRoad(road, 0.25);
  city.advance(5000);
  viewer.subscribe(["requestOpened"]);
  assert.deepEqual(viewer.playReplay(city.stopRecording()), { verified: true, skipped: 0, note: "" });
  assert.equal(viewer.hash(), city.hash());
  assert.deepEqual(viewer.subscriptions(), ["requestOpened"]);
  viewer.checkInvariants();
});

test("a replay of earlier rules plays, and is not verified", () => {
  const viewer = new City(0);
  const { verified, note } = viewer.playReplay(readFileSync("earlier.replay"));
  assert.deepEqual([verified, note !== "", viewer.tick() > 0], [false, true, true]);
});

test("the small module says where to get the one that reads content", () => {
  assert.throws(() => new City(7).applyContent(""), { code: "notIncluded", message: /burgh\/content/ });
});
