// Small towns for the tests.

import { readFileSync } from "node:fs";

export const TEMPLATE = readFileSync("../crates/burgh-scenario/scenarios/template.toml", "utf8");

/** The template's streets, with a service, a trade and districts of a game's own. */
export const GAME = `title = "Game"
coverage = {}
crews = {}
service.health = { effects = [{ stat = "land_value", mode = "relative", range = [0, 0.5] }] }
trade.pipes = {}
district = { lower = {}, upper = {} }
lane_type.asphalt = {}
building_type.clinic = { coverage = [{ service = "health", range = 400, magnitude = 1 }], upkeep = { trade = "pipes", pool = 1000, decay = 10 } }
node = [
  { name = "square", x = 0, y = 0, district = "lower" },
  { name = "station", x = 300, y = 0, district = "lower" },
  { name = "hill", x = 300, y = 200, district = "upper" },
]
road = [
  { name = "high street", from = "square", to = "station", lanes = [{ type = "asphalt", wear = 3 }] },
  { name = "hill road", from = "station", to = "hill", lanes = [{ type = "asphalt" }] },
  { name = "main", from = "square", to = "station", trade = "pipes", passable = false, lanes = [{ type = "asphalt", wear = 8 }] },
]
building = [{ name = "surgery", type = "clinic", node = "square", maintenance = 950 }]
household = [
  { name = "near", node = "station", members = [{ age = "adult", sex = "female" }] },
  { name = "far", node = "hill", members = [{ age = "adult", sex = "male" }] },
]
`;

/** An OpenStreetMap file of three streets by three, with a house and a park. */
export function gridMap() {
  const node = (id, east, north) => `<node id="${id}" lat="${50 + north / 500}" lon="${8 + east / 500}"/>`;
  const way = (id, nodes, tags) => `<way id="${id}">${nodes.map((ref) => `<nd ref="${ref}"/>`).join("")}${Object.entries(tags).map(([k, v]) => `<tag k="${k}" v="${v}"/>`).join("")}</way>`;
  const three = [0, 1, 2];
  const corners = (first, east, north) => [[0, 0], [0.3, 0], [0.3, 0.3], [0, 0.3]].map(([x, y], n) => node(first + n, east + x, north + y));
  return [
    '<?xml version="1.0" encoding="UTF-8"?><osm version="0.6">',
    ...three.flatMap((y) => three.map((x) => node(1 + 3 * y + x, x, y))),
    ...corners(20, 0.1, 0.1),
    ...corners(30, 1.1, 1.1),
    ...three.map((y) => way(1 + y, three.map((x) => 1 + 3 * y + x), { highway: "residential", name: `Rue Émile ${"ABC"[y]}` })),
    ...three.map((x) => way(4 + x, three.map((y) => 1 + 3 * y + x), { highway: "residential" })),
    way(7, [20, 21, 22, 23, 20], { building: "apartments" }),
    way(8, [30, 31, 32, 33, 30], { leisure: "park", name: "Common" }),
    "</osm>",
  ].join("\n");
}

/** An OpenStreetMap file of bent streets, so many each way, with parks, schools, clinics and fire stations. */
export function cityMap(side) {
  const parts = ['<?xml version="1.0" encoding="UTF-8"?><osm version="0.6">'];
  const ways = [];
  const tagged = (tags) => Object.entries(tags).map(([k, v]) => `<tag k="${k}" v="${v}"/>`).join("");
  let last = 0;
  const node = (x, y, tags = {}) => {
    const [east, north] = [x + 3 * Math.sin(y / 17) + 0.2 * Math.sin(x * y), y + 2 * Math.sin(x / 11) + 0.2 * Math.cos(x * y)];
    parts.push(`<node id="${++last}" lat="${(41 + north / 2100).toFixed(7)}" lon="${(-8 + east / 1600).toFixed(7)}">${tagged(tags)}</node>`);
    return last;
  };
  const way = (nodes, tags) => ways.push(`<way id="${ways.length + 1}">${nodes.map((ref) => `<nd ref="${ref}"/>`).join("")}${tagged(tags)}</way>`);
  const lines = [...Array(side).keys()];
  const junctions = lines.map((y) => lines.map((x) => node(x, y)));
  for (const line of lines) {
    const highway = line % 20 === 0 ? "secondary" : "residential";
    way(lines.flatMap((x) => [junctions[line][x], node(x + 0.5, line + 0.1)]).slice(0, -1), { highway, name: `Street ${line}` });
    way(lines.flatMap((y) => [junctions[y][line], node(line + 0.1, y + 0.5)]).slice(0, -1), { highway, name: `Avenue ${line}` });
  }
  const spread = (every) => lines.filter((it) => it % every === every >> 1).flatMap((x, _, all) => all.map((y) => [x + 0.3, y + 0.3]));
  for (const [every, amenity] of [[9, "school"], [23, "clinic"], [60, "hospital"], [41, "fire_station"]]) for (const at of spread(every)) node(...at, { amenity });
  for (const [x, y] of spread(10)) way(((corners) => [...corners, corners[0]])([node(x, y), node(x + 1.5, y), node(x + 1.5, y + 1.5), node(x, y + 1.5)]), { leisure: "park" });
  return [...parts, ...ways, "</osm>"].join("\n");
}
