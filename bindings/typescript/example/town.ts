// Builds the town that every host's example builds, and prints its hash.

import { City, init, STAT_WEAR_RATE, TICKS_PER_DAY } from "burgh";

await init();
let city = new City(7);
city.setSettings({ wealthSupport: { enabled: true, minimum: 500 } });
city.subscribe(["requestOpened"]);

const asphalt = city.defineLaneType({ timeFactor: 0.8 });
const garden = city.defineParkType({ pool: 4000, coverage: { range: 500, capacity: 100, magnitude: 1 } });
city.definePolicy({ effects: [{ stat: STAT_WEAR_RATE, mode: "relative", lo: 0.25, hi: 0.25 }] });

const nodes = [0, 100, 200, 300].map((x) => city.addNode(x, 0));
for (let n = 0; n < 3; n++) {
  const lane = { laneType: asphalt };
  city.addRoad({ lanes: [lane, lane], street: { from: nodes[n], to: nodes[n + 1] } });
}
city.addPark({ parkType: garden, node: nodes[0] });
for (const node of nodes) {
  city.addCitizen(city.addHousehold({ money: 100, node }), { sex: "male" });
}

for (let day = 0; day < 10; day++) {
  city.addTraffic({ road: city.roads(), vehicles: Uint32Array.of(40, 80, 120) });
  city.advance(TICKS_PER_DAY);
  for (const event of city.takeEvents()) {
    if (event.kind === "requestOpened") {
      city.repair(event.target);
      city.closeRequest(event.request);
    }
  }
  if (day === 4) {
    const save = city.save();
    city.dispose();
    city = City.load(save);
  }
}

const { endWear } = city.readRoads(city.roads(), ["endWear"]);
console.log(`${city.totals().requestsClosed} repairs; the first road's wear is ${endWear[0]}`);
console.log(city.hash().toString(16).padStart(16, "0"));
city.dispose();
