// It must compile in a project for browsers.

import { City, init } from "burgh";

const exports: WebAssembly.Exports = await init(await fetch("burgh.wasm"), {} as WebAssembly.Imports);
using city = new City(7);
const { startWear, hasStreet, request } = city.readRoads(city.roads());
const buffers: BufferSource[] = [city.encode(() => {}), city.stopRecording(), city.roads(), startWear, hasStreet, request];
new Blob([city.save(), City.attachment(city.save())]);

city.setLane(city.roads()[0], 0, { wear: 0 });
city.redefineTogether([{ buildingType: city.buildingTypes()[0], definition: { upkeep: { pool: 5 } } }], []);
// @ts-expect-error: a new lane needs its type.
city.addLane(city.roads()[0], { wear: 0 });
// @ts-expect-error: so does a row of an array, which is replaced whole.
city.redefinePolicy(city.policies()[0], { effects: [{ lo: 1 }] });
