// What the map shows of the city. `src/survey.rs` writes the tables, in the order of these columns.

import type { Id, Metres, Questions, Scale, SiteFacts } from "./protocol.js";

export interface Point {
  x: number;
  y: number;
}
export interface Place extends Point {
  id: Id;
}
export interface Node extends Place {
  index: number;
  district?: Id;
}
export interface Street {
  id: Id;
  index: number;
  district?: Id;
  trade?: Id;
  from: Node;
  to: Node;
  /** East and north in turn. */
  bends: Float64Array;
  way: (typeof WAYS)[number];
}
export interface Site extends SiteFacts, Point {
  /** From its node, in marker sizes: several can stand at one. */
  offset: Point;
}

/** What changes only when something is built. */
export interface Layout {
  stamp: string;
  nodes: Node[];
  nodesByIndex: Node[];
  streets: Street[];
  /** The south-west and north-east corners. */
  low: Point;
  high: Point;
  /** The mean metres between the ends of a street. */
  block: number;
}

export interface Survey extends Layout {
  sites: Site[];
  /** By the index of a street: its wear, and 1 if it is live. */
  states: Float64Array;
  /** By the index of a node: the layer's number, and for reach the index of the nearest depot. */
  values: Float64Array;
  depots: Float64Array;
  /** Where people go without. */
  lacking: Node[];
  /** The nodes of a small town that have names. */
  named: [Node, string][];
  scale: Scale;
}

/** Work that can be put down at each `yield`. */
export type Job<T = void> = Generator<void, T>;

const WAYS = ["road", "footway", "pipe"] as const;
const STRAIGHT = new Float64Array();

/** The rows read between two breaks. */
const PIECE = 1024;

/** A table whose rows have so many ids, and then so many numbers. */
function* read<Row>(table: Float64Array, ids: number, numbers: number, make: (ids: (Id | undefined)[], numbers: Float64Array) => Row): Job<Row[]> {
  const [asIds, asNumbers, rows] = [new BigUint64Array(table.buffer, table.byteOffset, table.length), table, [] as Row[]];
  for (let at = 0; at < asIds.length; at += ids + numbers) {
    const names: (Id | undefined)[] = [];
    for (let n = at; n < at + ids; n++) names.push(asIds[n] ? String(asIds[n]) : undefined);
    if (rows.push(make(names, asNumbers.subarray(at + ids, at + ids + numbers))) % PIECE === 0) yield;
  }
  return rows;
}

function* layout(stamp: string, tables: Float64Array[]): Job<Layout> {
  const nodesByIndex: Node[] = [];
  const nodes = yield* read(tables[0], 2, 3, ([id, district], [index, x, y]) => (nodesByIndex[index] = { id: id!, index, district, x, y }));
  let bent = 0;
  const streets = yield* read(tables[1], 3, 5, ([id, district, trade], [index, from, to, way, count]): Street => {
    const bends = count > 0 ? tables[2].subarray(bent, (bent += 2 * count)) : STRAIGHT;
    return { id: id!, index, district, trade, from: nodesByIndex[from], to: nodesByIndex[to], bends, way: WAYS[way] };
  });
  const [low, high] = [Math.min, Math.max].map((pick) => {
    const along = (axis: "x" | "y", first: number) => tables[2].reduce((most, it, n) => (n % 2 === first ? pick(most, it) : most), nodes.reduce((most, it) => pick(most, it[axis]), nodes[0]?.[axis] ?? 0));
    return { x: along("x", 0), y: along("y", 1) };
  });
  yield;
  const metres = streets.reduce((sum, { from, to }) => sum + Math.hypot(to.x - from.x, to.y - from.y), 0);
  return { stamp, nodes, nodesByIndex, streets, low, high, block: metres / streets.length || 100 };
}

/** Reads an answer of the module. It has no layout if that is the `known` one. */
export function* survey([answer, file]: [Questions["survey"][1], ArrayBuffer], known?: Layout): Job<Survey> {
  let offset = 0;
  const tables = answer.sizes.map((size) => new Float64Array(file, (offset += size) - size, size / 8));
  const lines = answer.layout === known?.stamp ? known : yield* layout(answer.layout, tables);
  const taken = new Map<number, number>();
  const sites = answer.sites.map((site): Site => {
    // Parks come first. One stands on the node, and all else around it, clockwise from the north-east.
    const place = taken.get(site.node) ?? (site.kind === "park" ? 0 : 1);
    taken.set(site.node, place + 1);
    const [angle, radius, { x, y }] = [(place - 1) * 1.26 - Math.PI / 4, 1.7 * Math.ceil(place / 5), lines.nodesByIndex[site.node]];
    return { ...site, x, y, offset: { x: radius * Math.cos(angle), y: radius * Math.sin(angle) } };
  });
  const [states, values, depots, lacking] = tables.slice(3);
  const named = answer.names.map(([index, name]): [Node, string] => [lines.nodesByIndex[index], name]);
  return { ...lines, sites, named, states, values, depots, lacking: Array.from(lacking, (index) => lines.nodesByIndex[index]), scale: answer.scale };
}

export const point = ([x, y]: Metres): Point => ({ x, y });

/** Places that show where districts lie: the middle of each street, and the nodes that have one. */
export function inDistricts({ nodes, streets }: Survey): (Point & { district?: Id })[] {
  const middles = streets.map(({ from, to, district }) => ({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, district: district ?? from.district ?? to.district }));
  return [...middles, ...nodes.filter(({ district }) => district)];
}
