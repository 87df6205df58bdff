// Calls, urgent trades and routes, as a script uses them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { City, init } from "burgh";

await init();

test("an engine takes its route to the call with the highest priority", () => {
  const city = new City(7);
  // A metre a tick.
  const trade = city.defineTrade({ urgent: true, speed: 262.144 });
  const fire = city.defineCallType({ trade, work: 1, deadlineMinutes: 1 });
  const [station, mill, island] = [city.addNode(0, 0), city.addNode(512, 0), city.addNode(0, 99)];
  const road = city.addRoad({ street: { from: station, to: mill } });
  city.addDepot({ node: station, trades: [trade] });

  assert.deepEqual(city.route(trade, station, mill), { roads: [road], length: 512, ticks: 512, minutes: 2.8125 });
  assert.throws(() => city.route(trade, station, island), { reason: "no_route" });
  const reach = new Float32Array(6);
  city.fillNearestDepots(trade, reach);
  assert.deepEqual([...reach], [0, 0, 0, 2.8125, NaN, NaN]);

  const [first, second] = [city.openCall(mill, fire), city.openCall(mill, fire)];
  city.setCallPriority(second, 90);
  assert.equal(city.explainRequest(second).arrival, 16 + 512);
  city.subscribe(["crewSent", "crewArrived", "callMissed", "callDone", "callCancelled"]);
  city.cancelCall(first);
  city.advance(5000);
  assert.deepEqual(city.takeEvents().map((it) => it.kind), ["callCancelled", "crewSent", "callMissed", "crewArrived", "callDone"]);
  assert.equal(city.callTotals(fire).worstMinutes, (528 * 1440) / 262144);
  assert.throws(() => city.cancelCall(first), { reason: "stale_id" });
});
