// Nodes, the households at them, and their citizens.

import type * as b from "burgh";
import { TICKS_PER_DAY } from "burgh";
import type { Sheet } from "./sheet.js";
import { counted, duration, number } from "./words.js";

const OBSTACLES: Record<b.Obstacle, string> = {
  searchOff: "the partner search is off",
  notLive: "they are not live",
  dead: "they are dead",
  tooYoung: "they are too young",
  householdNotLive: "the household is not live",
  notResident: "the household is a tourist's or a commuter's",
  notMovedIn: "the household has not moved in",
  notSingle: "the household has two or more adult or elderly members, the dead included",
};
const WANTS: Record<b.Wants, string> = { same: "the same sex", other: "the other sex", any: "either sex" };

const lastFound = new WeakMap<b.City, { key: string; households: b.HouseholdId[] }>();

/** Finding them reads every household, so it is done once a day: only the timeline moves one in. */
function householdsAt(city: b.City, node: b.NodeId): b.HouseholdId[] {
  const key = `${node} ${Math.ceil(city.tick() / TICKS_PER_DAY)}`;
  let found = lastFound.get(city);
  if (found?.key !== key) {
    const ids = city.households();
    const homes = city.readHouseholds(ids, ["node"]).node;
    found = { key, households: [...ids.filter((_, n) => homes[n] === node)] as b.HouseholdId[] };
    lastFound.set(city, found);
  }
  return found.households.filter((id) => city.contains(id) && city.household(id).node === node);
}

function door(sheet: Sheet, id: b.Id): void {
  const why = sheet.city.explainDoorCoverage(id);
  sheet.heading("Park coverage");
  if (why.node === null) return sheet.say("None: it has no place in the street network.");
  if (why.parks.length === 0) return sheet.say("None: no park is in range along the streets.");
  sheet.fact("In all", number(why.value));
  sheet.list(why.parks, (park) => {
    sheet.fact(park.park, number(park.amount));
    sheet.detail(
      `${number(park.coverage.magnitude)} × ${number(park.falloff)} for ${number(park.distance)} m of its ${number(park.coverage.range)} m, ` +
        `× ${number(park.crowding)} for ${number(park.people)} in reach with room for ${number(park.coverage.capacity)}`,
    );
  });
  if (!sheet.city.settings().coverage.enabled) sheet.say("None of it is in force: there is no [coverage] table, or it is not enabled.");
  else if (why.value !== why.inForce) sheet.say(`Until the next round of spreading it is still ${number(why.inForce)}.`);
}

export function node(sheet: Sheet, id: b.NodeId): void {
  const [node, households] = [sheet.city.node(id), householdsAt(sheet.city, id)];
  sheet.fact("People", number(node.people));
  door(sheet, id);
  if (households.length > 0) sheet.heading("Households");
  sheet.list(households, (household) => sheet.fact(household, counted(sheet.city.household(household).members, "member")));
  if (node.roads.length > 0) sheet.heading("Roads");
  sheet.list(node.roads, (road) => sheet.say(road));
}

export function household(sheet: Sheet, id: b.HouseholdId): void {
  const household = sheet.city.household(id);
  sheet.fact("Kind", household.kind);
  sheet.fact("Money", number(household.money));
  sheet.fact("Goods", number(household.goods));
  sheet.fact("Lives at", household.node);
  sheet.heading("Citizens");
  sheet.list<b.CitizenId>(sheet.city.members(id), (member) => describe(sheet, member, member));
  door(sheet, id);
}

export function citizen(sheet: Sheet, id: b.CitizenId): void {
  sheet.fact("Household", sheet.city.citizen(id).household);
  describe(sheet, id, "Who");
}

function describe(sheet: Sheet, id: b.CitizenId, label: b.Id | string): void {
  const [{ age, sex, wants }, why] = [sheet.city.citizen(id), sheet.city.explainCitizen(id)];
  sheet.fact(label, `${age} ${sex}`);
  if (why.seeking) sheet.detail(`Seeking a partner of ${WANTS[wants]}.`);
  else if (why.nextChance !== null) sheet.detail(`Free to seek a partner, with a next chance in ${duration(why.nextChance - sheet.city.tick())}.`);
  else sheet.detail(`Not seeking a partner, because ${why.obstacles.map((obstacle) => OBSTACLES[obstacle]).join(", and ")}.`);
}
