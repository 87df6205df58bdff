// It must compile in a project for browsers.

import { City, init } from "burgh";

const exports: WebAssembly.Exports = await init(await fetch("burgh.wasm"), {} as WebAssembly.Imports);
using city = new City(7);
const { startWear, hasStreet, request } = city.readRoads(city.roads());
const buffers: BufferSource[] = [city.encode(() => {}), city.stopRecording(), city.roads(), startWear, hasStreet, request];
new Blob([city.save(), City.attachment(city.save())]);

city.setLane(city.roads()[0], 0, { wear: 0 });
city.redefine([{ id: city.ids("buildingType")[0], buildingType: { upkeep: { pool: 5 } } }]);
city.modifier(city.findNamed("stat", "noise")!);
// @ts-expect-error: a kind gives ids of its own type.
city.park(city.ids("depot")[0]);
// @ts-expect-error: a redefinition is of the kind of its id.
city.redefine([{ id: city.ids("policy")[0], laneType: { timeFactor: 1 } }]);
// @ts-expect-error: a new lane needs its type.
city.addLane(city.roads()[0], { wear: 0 });
// @ts-expect-error: so does a row of an array, which is replaced whole.
city.redefine([{ id: city.ids("policy")[0], policy: { effects: [{ lo: 1 }] } }]);
