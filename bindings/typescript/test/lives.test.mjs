// Lives, as a script uses them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { City, TICKS_PER_DAY } from "burgh";
import { init } from "burgh/content";

await init();

test("a town lives through a save, and its host admits the newcomers", () => {
  const city = new City(7);
  for (let count = 0; count < 100; count++) {
    const home = city.addHousehold({});
    for (const sex of ["female", "male"]) city.addCitizen(home, { age: "adult", sex });
  }
  assert.throws(() => city.startLives({ mortality: [] }), /`mortality` is empty/);
  city.startLives({ holdNewcomers: true });
  const copy = City.load(city.save());

  const events = city.advanceLives(120 * TICKS_PER_DAY);
  assert.deepEqual(copy.advanceLives(120 * TICKS_PER_DAY), events);
  assert.equal(copy.hash(), city.hash());
  const applicants = events.filter((it) => it.kind === "applied");
  for (const household of new Set(applicants.map((it) => it.household))) city.admit(household);

  const { births, deaths, arrivals, departures } = city.livesTotals();
  assert.ok(births > 0 && arrivals > 0 && arrivals === applicants.length);
  assert.equal(city.census().citizens, 200 + births + arrivals - deaths - departures);
  const baby = events.findLast((it) => it.kind === "born").citizen;
  assert.ok(city.explainLife(baby).mother);
});
