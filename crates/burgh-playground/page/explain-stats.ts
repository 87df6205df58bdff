// Stats, what changes them, and the types of things.

import type * as b from "burgh";
import { idKind } from "burgh";
import type { Sheet } from "./sheet.js";
import { amount, modifier, number, percent } from "./words.js";

function source(sheet: Sheet, { thing, mode, strength, shares, after, amount: added }: b.Source): void {
  sheet.fact(thing, amount(mode, added));
  const hasSlider = idKind(thing) === "policy" && sheet.city.policy(thing as b.PolicyId).slider;
  const origin = idKind(thing) === "policy" ? `Policy${hasSlider ? `, slider at ${percent(strength)}` : ""}` : `Building, efficiency ${number(strength)}`;
  sheet.detail(`${origin}; so far ${modifier(after)}`);
  // Shares of a divisor add up inside it.
  const shareMode = mode === "inverseRelative" ? "absolute" : mode;
  for (const share of shares.slice(1)) sheet.detail(`of which ${amount(shareMode, share.amount)} from `, sheet.city.upgrade(share.thing as b.UpgradeId).upgradeType);
}

export function stat(sheet: Sheet, id: b.StatId): void {
  const why = sheet.city.explainStat(id);
  sheet.say(`In the city: ${modifier(why.value)}, which turns 100 into ${number((100 + why.value.absolute) * (1 + why.value.relative))}.`);
  if (JSON.stringify(why.value) !== JSON.stringify(why.inForce)) sheet.detail(`Until the next refresh, within 256 ticks, it is still: ${modifier(why.inForce)}.`);
  if (why.sources.length > 0) sheet.heading("Sources, in order");
  sheet.list(why.sources, (each) => source(sheet, each));
  for (const district of sheet.city.districts() as Iterable<b.DistrictId>) {
    if (sheet.city.district(district).policies.length === 0) continue;
    const local = sheet.city.explainStat(id, district);
    if (local.sources.length === why.sources.length) continue;
    sheet.say("In district ", district, `: ${modifier(local.value)}.`);
    sheet.list(local.sources.slice(why.sources.length), (each) => source(sheet, each));
  }
}

function effects(sheet: Sheet, effects: b.Effect[]): void {
  sheet.heading("Effects");
  if (effects.length === 0) sheet.say("It has none.");
  sheet.list(effects, ({ stat, mode, lo, hi }) => sheet.fact(stat, amount(mode, lo) + (lo === hi ? "" : ` to ${amount(mode, hi)}`)));
}

/** What a policy or building adds to the city's stats, of those that its effects name. */
function contributions(sheet: Sheet, id: b.Id, possible: b.Effect[]): void {
  sheet.heading("What it adds now");
  const before = sheet.nodes.length;
  for (const stat of new Set(possible.map((effect) => effect.stat))) {
    for (const source of sheet.city.explainStat(stat).sources) if (source.thing === id) sheet.fact(stat, amount(source.mode, source.amount));
  }
  if (sheet.nodes.length === before) sheet.say("It changes no stat of the whole city now.");
}

export function policy(sheet: Sheet, id: b.PolicyId): void {
  const policy = sheet.city.policy(id);
  sheet.fact("In the city", policy.active ? "on" : "off");
  for (const district of sheet.city.districts() as Iterable<b.DistrictId>) {
    if (sheet.city.district(district).policies.some((local) => local.policy === id)) sheet.fact(district, "on");
  }
  for (const option of policy.options) sheet.fact("Turns on", option);
  effects(sheet, policy.effects);
  contributions(sheet, id, policy.effects);
}

export function building(sheet: Sheet, id: b.BuildingId): void {
  const building = sheet.city.building(id);
  sheet.fact("Type", building.buildingType);
  sheet.fact("Status", building.status);
  sheet.fact("Efficiency", number(building.efficiency) + (building.signature ? ", but a signature building" : ""));
  sheet.fact("Stands at", building.node ?? "no node");
  const upgrades = building.upgrades.map((upgrade) => sheet.city.upgrade(upgrade));
  if (upgrades.length > 0) sheet.heading("Upgrades");
  sheet.list(upgrades, (upgrade) => sheet.fact(upgrade.upgradeType, upgrade.active ? "on" : "off"));
  const types = [sheet.city.buildingType(building.buildingType), ...upgrades.map((upgrade) => sheet.city.upgradeType(upgrade.upgradeType))];
  contributions(sheet, id, types.flatMap((type) => type.effects));
}

export function upgrade(sheet: Sheet, id: b.UpgradeId): void {
  const upgrade = sheet.city.upgrade(id);
  sheet.say("An upgrade of ", upgrade.building, `, switched ${upgrade.active ? "on" : "off"}.`);
  upgradeType(sheet, upgrade.upgradeType);
}

export function district(sheet: Sheet, id: b.DistrictId): void {
  const { policies, options } = sheet.city.district(id);
  sheet.heading("Policies on top of the city's");
  if (policies.length === 0) sheet.say("It has none.");
  sheet.list(policies, ({ policy, slider }) => sheet.fact(policy, slider === null ? "on" : `slider at ${number(slider)}`));
  if (options.length > 0) sheet.heading("Options that are on");
  sheet.list(options, (option) => sheet.say(option));
}

export function option(sheet: Sheet, id: b.OptionId): void {
  sheet.fact("In the city", sheet.city.activeOptions().includes(id) ? "on" : "off");
  for (const policy of sheet.city.policies() as Iterable<b.PolicyId>) {
    if (sheet.city.policy(policy).options.includes(id)) sheet.fact("Turned on by", policy);
  }
}

export const buildingType = (sheet: Sheet, id: b.BuildingTypeId) => effects(sheet, sheet.city.buildingType(id).effects);
export const upgradeType = (sheet: Sheet, id: b.UpgradeTypeId) => effects(sheet, sheet.city.upgradeType(id).effects);

export function parkType(sheet: Sheet, id: b.ParkTypeId): void {
  const { pool, coverage } = sheet.city.parkType(id);
  sheet.fact("Maintenance when full", number(pool));
  if (coverage) sheet.say(`It gives ${number(coverage.magnitude)}, out to ${number(coverage.range)} m, for ${number(coverage.capacity)} people.`);
}

export function laneType(sheet: Sheet, id: b.LaneTypeId): void {
  const { timeFactor, trafficFactor } = sheet.city.laneType(id);
  sheet.fact("Wear a day", number(timeFactor));
  sheet.fact("Wear for each vehicle", number(trafficFactor));
}
