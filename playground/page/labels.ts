// Names on the map. One that would cover another name, a marker or a button is left out.

import { byId } from "./dom.js";
import type { Scene } from "./ground.js";
import { NIGHT, type Pen } from "./palette.js";
import { inDistricts, type Point, type Site } from "./survey.js";

/** With more markers in sight, names would hide the streets. */
const MOST_LABELLED = 150;
const MOST_LETTERS = 24;
const HALF_HEIGHT = 7;
const SIDES = [[0, 1], [0, -1], [1, 0], [-1, 0]];
const RANKS = { depot: 0, park: 1, building: 2 };

type Box = Point & { halfWidth: number; halfHeight: number };

const overlap = (a: Box, b: Box) => Math.abs(a.x - b.x) < a.halfWidth + b.halfWidth && Math.abs(a.y - b.y) < a.halfHeight + b.halfHeight;

export function drawLabels(pen: Pen, { survey, view, layers, hasLabels }: Scene, markers: Site[]): void {
  if (!hasLabels) return;
  const [size, family] = [view.markerSize(survey), getComputedStyle(document.body).fontFamily];
  const zoom = byId("zoom");
  const [halfWidth, halfHeight] = [zoom.offsetWidth / 2, zoom.offsetHeight / 2];
  const taken: Box[] = [{ x: zoom.offsetLeft + halfWidth, y: zoom.offsetTop + halfHeight, halfWidth, halfHeight }];
  [pen.textAlign, pen.textBaseline, pen.lineJoin] = ["center", "middle", "round"];
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = ["#e9eef5", NIGHT, 4];

  /** Writes it on the first side of a pixel that is free, so far from it. */
  const write = (name: string, at: Point, gap: number) => {
    const letters = [...name];
    const label = letters.length > MOST_LETTERS ? `${letters.slice(0, MOST_LETTERS - 1).join("")}…` : name;
    const halfWidth = pen.measureText(label).width / 2 + 2;
    const boxes = SIDES.map(([right, down]) => ({ x: at.x + right * (gap + halfWidth), y: at.y + down * (gap + HALF_HEIGHT), halfWidth, halfHeight: HALF_HEIGHT }));
    const isInSight = ({ x, y }: Point) => x > halfWidth && x < view.width - halfWidth && y > HALF_HEIGHT && y < view.height - HALF_HEIGHT;
    const box = boxes.find((box) => isInSight(box) && !taken.some((other) => overlap(box, other)));
    if (!box) return;
    taken.push(box);
    pen.strokeText(label, box.x, box.y);
    pen.fillText(label, box.x, box.y);
  };

  if (layers.ground.kind === "districts") {
    pen.font = `700 15px ${family}`;
    const places = inDistricts(survey);
    for (const [n, { id, name }] of layers.districts.entries()) {
      // What has no district is in the first.
      const own = places.filter(({ district }) => (district ? district === id : n === 0)).map((at) => view.pixel(at)).filter((at) => view.shows(at));
      const mean = (axis: "x" | "y") => own.reduce((sum, at) => sum + at[axis], 0) / own.length;
      if (own.length > 0) write(name, { x: mean("x"), y: mean("y") }, 0);
    }
    return;
  }

  if (markers.length > MOST_LABELLED) return;
  pen.font = `600 11px ${family}`;
  taken.push(...markers.filter(({ load }) => load !== null).map(({ x, y }) => ({ x, y: y - size * 1.3, halfWidth: size, halfHeight: size / 2 })));
  taken.push(...markers.map(({ x, y, kind }) => ({ x, y, halfWidth: kind === "building" ? size / 2 : size, halfHeight: kind === "building" ? size / 2 : size })));
  const labelled = markers.filter(({ kind, load }) => kind === "depot" || size >= (kind === "park" || load !== null ? 7 : 15));
  // A name such as `park#12`, or a map's `way 345`, says no more than the marker does.
  const isTelling = ({ name }: Site) => !/^(\w+#|node |way |relation )\d/.test(name);
  for (const site of labelled.filter(isTelling).sort((a, b) => RANKS[a.kind] - RANKS[b.kind])) write(site.name, site, size * 1.15 + 4);
  [pen.font, pen.fillStyle] = [`italic 12px ${family}`, "#c3cedc"];
  for (const [node, name] of survey.named) write(name, view.pixel(node), size * 0.9 + 2);
}
