import type * as b from "burgh";
import { idKind } from "burgh";
import type { Point } from "./survey.js";

/** Where a thing is, in metres: both ends of a road, and nowhere if it is gone or off the network. */
export function whereabouts(city: b.City, id: b.Id | null): Point[] {
  if (id === null || !city.contains(id)) return [];
  switch (idKind(id)) {
    case "node":
      return [city.node(id as b.NodeId)];
    case "road": {
      const { street } = city.road(id as b.RoadId);
      return street ? [city.node(street.from), city.node(street.to)] : [];
    }
    case "crew": {
      const { position } = city.crew(id as b.CrewId);
      return position ? [position] : [];
    }
    case "park":
      return whereabouts(city, city.park(id as b.ParkId).node);
    case "depot":
      return whereabouts(city, city.depot(id as b.DepotId).node);
    case "building":
      return whereabouts(city, city.building(id as b.BuildingId).node);
    case "household":
      return whereabouts(city, city.household(id as b.HouseholdId).node);
    case "citizen":
      return whereabouts(city, city.citizen(id as b.CitizenId).household);
    case "request":
      return whereabouts(city, city.request(id as b.RequestId).target);
    default:
      return [];
  }
}
