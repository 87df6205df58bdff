// The explanation of the selected thing, or an overview while there is none.

import { type Id, idKind, type Kind } from "burgh";
import { byId, el, patch } from "./dom.js";
import * as people from "./explain-people.js";
import * as stats from "./explain-stats.js";
import * as upkeep from "./explain-upkeep.js";
import { Sheet } from "./sheet.js";
import type { Town } from "./town.js";
import { number, spaced } from "./words.js";

/** Each takes the id of its own kind. */
const EXPLAINERS: Record<Kind, (sheet: Sheet, id: never) => void> = { ...people, ...stats, ...upkeep };

function overview(sheet: Sheet): void {
  sheet.heading("This city");
  for (const kind of ["citizen", "household", "road", "park", "building", "crew"] as const) {
    sheet.fact(`${kind[0].toUpperCase()}${kind.slice(1)}s`, number(sheet.city.count(kind)));
  }
  sheet.heading("Why is it so?");
  sheet.say("Click a road, a park, a junction, a depot, a crew or a building on the map, or any blue name.");
  sheet.detail("P plays and pauses, D runs a day, M goes to the map, E opens the editor, and / finds a thing.");
}

export function explain(town: Town, id: Id | undefined): void {
  const sheet = new Sheet(town);
  if (id === undefined) {
    overview(sheet);
  } else {
    sheet.nodes.push(el("div", { class: "kind" }, spaced(idKind(id))), el("h3", {}, el("bdi", {}, town.name(id))));
    if (town.city.contains(id)) EXPLAINERS[idKind(id)](sheet, id as never);
    else sheet.say("It is no longer in the city.");
  }
  patch(byId("explanation"), sheet.nodes);
}
