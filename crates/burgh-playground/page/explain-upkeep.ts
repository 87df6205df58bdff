// Roads, parks, and the requests, depots and crews that keep them up.

import type * as b from "burgh";
import { colourOf, UPKEEP, WEAR } from "./palette.js";
import type { Sheet } from "./sheet.js";
import { counted, duration, modifier, number, percent } from "./words.js";

const WAITS: Record<b.Wait, string> = {
  withHost: "The host has taken the request in hand.",
  crewsOff: "It waits because crews are off: there is no [crews] table, or it is not enabled.",
  crewOnTheWay: "A crew is on its way.",
  beingRepaired: "A crew is at work on it.",
  claimed: "A crew has claimed it, and will repair it on its way to another.",
  offNetwork: "It waits because it has no place in the street network.",
  noDepot: "It waits because no depot on the network has crews for this work.",
  unreachable: "It is unreachable: no street leads to it from a depot for this work.",
  crewsBusy: "It waits because every crew that could reach it is out.",
  queued: "A crew is free, and dispatch will come to it shortly.",
};
const OUTLOOKS: Partial<Record<b.Outlook, string>> = {
  claimed: "A crew on its way to another request has claimed it.",
  notLive: "It is not live, so it asks for no work.",
  native: "It came with the map, so it never asks for work.",
  notMaintained: "It is not maintained, so it never asks for work.",
};
const ACTIVITIES: Record<b.Activity, string> = {
  spare: "It has no depot, and waits for one that needs a crew.",
  idle: "It is at its depot, and ready.",
  driving: "It is on its way to a request.",
  repairing: "It is at work.",
  returning: "It is on its way home.",
  refilling: "It is at its depot, taking on a new load.",
};

export function road(sheet: Sheet, id: b.RoadId): void {
  const road = sheet.city.road(id);
  const wear = Math.max(road.startWear, road.endWear);
  sheet.gauge("Wear", `${number(wear)} of 10`, wear / 10, colourOf(WEAR, wear));
  sheet.say(`Wear is ${number(road.startWear)} at its start and ${number(road.endWear)} at its end, so it allows ${percent(road.speedFactor)} of full speed.`);
  outlook(sheet, id, road);
  sheet.heading("Wear by lane");
  sheet.list(sheet.city.lanes(id), (lane) => sheet.fact(lane.laneType, number(lane.wear)));
  sheet.heading("Place");
  if (road.street) sheet.say(`${number(road.length)} m from `, road.street.from, " to ", road.street.to);
  else sheet.say("It has no place in the street network.");
  sheet.fact("District", road.district);
}

export function park(sheet: Sheet, id: b.ParkId): void {
  const [park, why] = [sheet.city.park(id), sheet.city.explainParkCoverage(id)];
  const upkeep = park.pool ? park.maintenance / park.pool : 1;
  sheet.gauge("Maintenance", `${number(park.maintenance)} of ${number(park.pool)}`, upkeep, colourOf(UPKEEP, 100 * upkeep));
  sheet.fact("Type", park.parkType);
  sheet.fact("Renters", number(park.renters));
  sheet.fact("Stands at", park.node ?? "no node");
  sheet.fact("District", park.district);
  if (why.designed && why.value) {
    sheet.heading("Coverage");
    sheet.say(`It gives ${number(why.value.magnitude)}, out to ${number(why.value.range)} m, for ${number(why.value.capacity)} people.`);
    sheet.detail(`Its type gives ${number(why.designed.magnitude)}, out to ${number(why.designed.range)} m.`);
    sheet.detail(`Its upkeep is at step ${why.step} of 3: magnitude × ${number(why.magnitudeFactor)}, range × ${number(why.rangeFactor)}.`);
    sheet.detail(sheet.city.findStat("park_entertainment") ?? "", `: ${modifier(why.entertainment)}`);
    if (JSON.stringify(why.value) !== JSON.stringify(why.inForce)) sheet.detail("This comes into force at its next visit as a live park.");
  }
  outlook(sheet, id, park);
}

function outlook(sheet: Sheet, id: b.Id, target: b.Road | b.Park): void {
  sheet.heading("Work");
  if (target.request !== null) return request(sheet, target.request);
  const { tick, outlook } = sheet.city.forecast(id);
  if (tick !== null) sheet.say(`Time alone makes it ask for work in ${duration(tick - sheet.city.tick())}.`);
  else sheet.say(OUTLOOKS[outlook] ?? "Time alone never makes it ask for work.");
}

export function request(sheet: Sheet, id: b.RequestId): void {
  const [{ target, priority }, why] = [sheet.city.request(id), sheet.city.explainRequest(id)];
  sheet.say(target, ` asked for work ${duration(why.waited)} ago, with priority ${priority}.`);
  sheet.detail(WAITS[why.wait]);
  if (why.wait === "crewsBusy" || why.wait === "queued") sheet.detail(`Ahead of it in the queue: ${counted(why.ahead, "request")}.`);
  sheet.fact("Crew", why.crew);
}

export function depot(sheet: Sheet, id: b.DepotId): void {
  const depot = sheet.city.depot(id);
  sheet.say(`With ${counted(depot.crews, "crew")} at efficiency ${number(depot.efficiency)}, it fields ${depot.fleet}.`);
  if (!sheet.city.settings().crews.enabled) sheet.detail("Crews are off: there is no [crews] table, or it is not enabled.");
  sheet.fact("Serves", [depot.servesRoads && "roads", depot.servesParks && "parks"].filter(Boolean).join(" and ") || "nothing");
  sheet.fact("Cost so far", number(depot.upkeepCost));
  sheet.fact("Stands at", depot.node ?? "no node");
  const ids = sheet.city.crews();
  const homes = sheet.city.readCrews(ids, ["depot"]).depot;
  const own = ids.filter((_, n) => homes[n] === id) as typeof ids;
  if (own.length > 0) sheet.heading("Crews");
  sheet.list<b.CrewId>(own, (crew) => sheet.fact(crew, sheet.city.crew(crew).activity));
}

export function crew(sheet: Sheet, id: b.CrewId): void {
  const [crew, full] = [sheet.city.crew(id), sheet.city.settings().crews.load];
  sheet.gauge("Load left", `${number(crew.load)} of ${number(full)}`, crew.load / full, "#7cc4ff");
  sheet.say(ACTIVITIES[crew.activity]);
  sheet.fact("Depot", crew.depot);
  sheet.fact("On", crew.road);
  if (crew.request === null) return;
  sheet.heading("Its job");
  request(sheet, crew.request);
}
