// What the map shows of the city, read a piece at a time so that no frame takes long.

import { type City, type Id, Status } from "burgh";

export interface Point {
  x: number;
  y: number;
}
export interface Place extends Point {
  id: Id;
}
export interface Street {
  id: Id;
  from: Point;
  to: Point;
  wear: number;
  isLive: boolean;
}

export interface Survey {
  nodes: (Place & { coverage: number })[];
  streets: Street[];
  parks: (Place & { upkeep: number })[];
  depots: Place[];
  buildings: Place[];
  /** The south-west and north-east corners. */
  low: Point;
  high: Point;
  /** The mean metres between the ends of a street. */
  block: number;
}

/** Work that can be put down at each `yield`. */
export type Job<T = void> = Generator<void, T>;

const PIECE = 512;

export function* survey(city: City): Job<Survey> {
  const nodes = new Map<bigint, Survey["nodes"][number]>();
  const [low, high] = [{ x: Infinity, y: Infinity }, { x: -Infinity, y: -Infinity }];
  const nodeIds = city.nodes();
  for (let start = 0; start < nodeIds.length; start += PIECE) {
    const ids = nodeIds.subarray(start, start + PIECE) as typeof nodeIds;
    const { x, y, parkCoverage } = city.readNodes(ids, ["x", "y", "parkCoverage"]);
    for (let n = 0; n < ids.length; n++) {
      nodes.set(ids[n], { id: ids[n], x: x[n], y: y[n], coverage: parkCoverage[n] });
      [low.x, low.y] = [Math.min(low.x, x[n]), Math.min(low.y, y[n])];
      [high.x, high.y] = [Math.max(high.x, x[n]), Math.max(high.y, y[n])];
    }
    yield;
  }
  if (nodes.size === 0) low.x = low.y = high.x = high.y = 0;

  const streets: Street[] = [];
  const roadIds = city.roads();
  let metres = 0;
  for (let start = 0; start < roadIds.length; start += PIECE) {
    const ids = roadIds.subarray(start, start + PIECE) as typeof roadIds;
    const roads = city.readRoads(ids, ["streetFrom", "streetTo", "startWear", "endWear", "status"]);
    for (let n = 0; n < ids.length; n++) {
      const [from, to] = [nodes.get(roads.streetFrom[n]), nodes.get(roads.streetTo[n])];
      if (!from || !to) continue;
      const wear = Math.max(roads.startWear[n], roads.endWear[n]);
      streets.push({ id: ids[n], from, to, wear, isLive: Status[roads.status[n]] === "live" });
      metres += Math.hypot(to.x - from.x, to.y - from.y);
    }
    yield;
  }

  const placed = <Extra>(ids: ArrayLike<Id>, at: ArrayLike<bigint>, extra: (n: number) => Extra) =>
    Array.from(ids).flatMap((id, n) => {
      const node = nodes.get(at[n]);
      return node ? [{ id, x: node.x, y: node.y, ...extra(n) }] : [];
    });
  const [parks, depots, buildings] = [city.parks(), city.depots(), city.buildings()];
  const { node, maintenance, pool } = city.readParks(parks, ["node", "maintenance", "pool"]);
  return {
    nodes: [...nodes.values()],
    streets,
    parks: placed(parks, node, (n) => ({ upkeep: pool[n] ? (100 * maintenance[n]) / pool[n] : 100 })),
    depots: placed(depots, city.readDepots(depots, ["node"]).node, () => ({})),
    buildings: placed(buildings, city.readBuildings(buildings, ["node"]).node, () => ({})),
    low,
    high,
    block: metres / streets.length || 100,
  };
}
