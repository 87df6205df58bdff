// What the map shows of the city. `src/survey.rs` writes the tables, in the order of these columns.

import type { Instance } from "./module.js";
import type { Id } from "./protocol.js";

export interface Point {
  x: number;
  y: number;
}
export interface Place extends Point {
  id: Id;
}
export interface Node extends Place {
  district?: Id;
  coverage: number;
}
export interface Street {
  id: Id;
  district?: Id;
  trade?: Id;
  from: Node;
  to: Node;
  wear: number;
  isLive: boolean;
  isPassable: boolean;
}
export interface Site extends Place {
  kind: (typeof SITE_KINDS)[number];
  trade?: Id;
  /** A percentage, if it decays. */
  upkeep?: number;
  /** From its node, in marker sizes: several can stand at one. */
  offset: Point;
}

export interface Survey {
  nodes: Node[];
  streets: Street[];
  sites: Site[];
  /** The south-west and north-east corners. */
  low: Point;
  high: Point;
  /** The mean metres between the ends of a street. */
  block: number;
}

/** Work that can be put down at each `yield`. */
export type Job<T = void> = Generator<void, T>;

const SITE_KINDS = ["park", "depot", "building"] as const;
/** The rows read between two breaks. */
const PIECE = 1024;

/** A table whose rows have so many ids, and then so many numbers. */
function* read<Row>(table: ArrayBuffer, ids: number, numbers: number, make: (ids: (Id | undefined)[], numbers: Float64Array) => Row): Job<Row[]> {
  const [asIds, asNumbers, rows] = [new BigUint64Array(table), new Float64Array(table), [] as Row[]];
  for (let at = 0; at < asIds.length; at += ids + numbers) {
    const names: (Id | undefined)[] = [];
    for (let n = at; n < at + ids; n++) names.push(asIds[n] ? String(asIds[n]) : undefined);
    if (rows.push(make(names, asNumbers.subarray(at + ids, at + ids + numbers))) % PIECE === 0) yield;
  }
  return rows;
}

export function finish<T>(job: Job<T>): T {
  let step = job.next();
  while (!step.done) step = job.next();
  return step.value;
}

export function* survey(module: Instance, service: Id): Job<Survey> {
  // All at once, so that they are of one moment.
  const tables = [module.bytes({ ask: "nodes", service }), module.bytes({ ask: "streets" }), module.bytes({ ask: "sites" })];
  yield;

  const byIndex: Node[] = [];
  const nodes = yield* read(tables[0], 2, 4, ([id, district], [index, x, y, coverage]) => (byIndex[index] = { id: id!, district, x, y, coverage }));
  const streets = yield* read(tables[1], 3, 5, ([id, district, trade], [from, to, wear, isLive, isPassable]): Street => {
    return { id: id!, district, trade, from: byIndex[from], to: byIndex[to], wear, isLive: isLive > 0, isPassable: isPassable > 0 };
  });
  const taken = new Map<number, number>();
  const sites = yield* read(tables[2], 2, 3, ([id, trade], [sort, node, upkeep]): Site => {
    // Parks come first. One stands on the node, and all else around it, clockwise from the north-east.
    const place = taken.get(node) ?? (sort === 0 ? 0 : 1);
    taken.set(node, place + 1);
    const [angle, radius] = [(place - 1) * 1.26 - Math.PI / 4, 1.7 * Math.ceil(place / 5)];
    const offset = { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
    return { id: id!, trade, kind: SITE_KINDS[sort], x: byIndex[node].x, y: byIndex[node].y, upkeep: isNaN(upkeep) ? undefined : upkeep, offset };
  });

  const corner = (pick: (a: number, b: number) => number) => nodes.reduce((a: Point, b) => ({ x: pick(a.x, b.x), y: pick(a.y, b.y) }), nodes[0] ?? { x: 0, y: 0 });
  const metres = streets.reduce((sum, { from, to }) => sum + Math.hypot(to.x - from.x, to.y - from.y), 0);
  return { nodes, streets, sites, low: corner(Math.min), high: corner(Math.max), block: metres / streets.length || 100 };
}

/** Those that are out. */
export function crews(module: Instance): (Place & { isWorking: boolean })[] {
  return finish(read(module.bytes({ ask: "crews" }), 1, 3, ([id], [x, y, isWorking]) => ({ id: id!, x, y, isWorking: isWorking > 0 })));
}

/** Places that show where districts lie: the middle of each street, and the nodes that have one. */
export function inDistricts({ nodes, streets }: Survey): (Point & { district?: Id })[] {
  const middles = streets.map(({ from, to, district }) => ({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, district: district ?? from.district ?? to.district }));
  return [...middles, ...nodes.filter(({ district }) => district)];
}
