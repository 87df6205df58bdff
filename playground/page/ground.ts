// The map's slow layers: coverage, streets and what stands on them. They are painted out of sight,
// over several frames, and then shown until the next painting is done.

import { drawLabels } from "./labels.js";
import type { Layers } from "./layers.js";
import * as palette from "./palette.js";
import type { Id } from "./protocol.js";
import { inDistricts, type Job, type Point, type Street, type Survey } from "./survey.js";
import { clamp, type View } from "./view.js";

/** All that one painting is made from. */
export interface Scene {
  survey: Survey;
  view: View;
  layers: Layers;
  /** The coverage that gets the lightest colour. */
  mostCoverage: number;
  /** Left out while a preview's marks lie over the map, where names would be written through. */
  name?: (id: Id) => string;
}

type Tint = Point & { colour: palette.Rgb };

/** Shapes drawn between two breaks. */
const PIECE = 200;
/** With more streets than this, only the thinnest lines keep them apart. */
const DENSE = 4000;
const MOST_CELLS_ACROSS = 320;

/** A canvas only notes what it is told to draw. Reading from it makes it do that work now. */
function* pause(pen: palette.Pen): Job {
  pen.getImageData(0, 0, 1, 1);
  yield;
}

export function* paint(pen: palette.Pen, scene: Scene): Job {
  const { survey, view, layers } = scene;
  pen.fillStyle = palette.NIGHT;
  pen.fillRect(0, 0, view.width, view.height);
  if (layers.ground !== "nothing") yield* blend(pen, survey, view, tints(scene));
  yield* streets(pen, scene);

  const size = view.markerSize(survey);
  const markers = view.markers(survey).filter((site) => view.shows(site) && (layers.buildings || site.kind !== "building"));
  for (const [n, { kind, x, y, upkeep, trade }] of markers.entries()) {
    pen.globalAlpha = kind === "depot" || !layers.trade || trade === layers.trade ? 1 : 0.2;
    if (kind === "park") palette.drawPark(pen, x, y, size, upkeep ?? 100);
    else if (kind === "depot") palette.drawDepot(pen, x, y, Math.max(5, size * 0.8));
    else palette.drawBuilding(pen, x, y, size, upkeep);
    if (n % 50 === 49) yield* pause(pen);
  }
  pen.globalAlpha = 1;
  drawLabels(pen, scene, markers);
  yield* pause(pen);
}

function tints({ survey, layers, mostCoverage }: Scene): Tint[] {
  if (layers.ground === "coverage") return survey.nodes.map(({ x, y, coverage }) => ({ x, y, colour: palette.coverageColour(coverage / mostCoverage) }));
  const places = new Map<Id | undefined, number>(layers.districts.map(({ id }, place) => [id, place]));
  return inDistricts(survey).map(({ x, y, district }) => ({ x, y, colour: palette.districtColour(places.get(district) ?? 0) }));
}

/** Blends colours on a coarse grid, which fades out where there are none. */
function* blend(pen: palette.Pen, { low, high, block }: Survey, view: View, tints: Tint[]): Job {
  const cell = Math.max(block / 3, (high.x - low.x) / MOST_CELLS_ACROSS, (high.y - low.y) / MOST_CELLS_ACROSS);
  const reach = 3;
  const corner = { x: low.x - (reach + 1) * cell, y: high.y + (reach + 1) * cell };
  const [width, height] = [high.x - low.x, high.y - low.y].map((metres) => Math.ceil(metres / cell) + 2 * reach + 3);
  const [sums, weights] = [new Float32Array(3 * width * height), new Float32Array(width * height)];
  for (const [n, tint] of tints.entries()) {
    const [x, y] = [(tint.x - corner.x) / cell - 0.5, (corner.y - tint.y) / cell - 0.5];
    for (let row = Math.ceil(y - reach); row <= y + reach; row++) {
      for (let column = Math.ceil(x - reach); column <= x + reach; column++) {
        const weight = Math.max(0, 1 - ((column - x) ** 2 + (row - y) ** 2) / reach ** 2) ** 2;
        for (let channel = 0; channel < 3; channel++) sums[3 * (row * width + column) + channel] += weight * tint.colour[channel];
        weights[row * width + column] += weight;
      }
    }
    if (n % 1024 === 1023) yield;
  }
  const image = new ImageData(width, height);
  for (let n = 0; n < weights.length; n++) {
    for (let channel = 0; channel < 3; channel++) image.data[4 * n + channel] = sums[3 * n + channel] / (weights[n] || 1);
    image.data[4 * n + 3] = 400 * weights[n];
    if (n % 16384 === 16383) yield;
  }
  const grid = new OffscreenCanvas(width, height);
  grid.getContext("2d", { willReadFrequently: true })!.putImageData(image, 0, 0);
  const { x, y } = view.pixel(corner);
  const band = 128;
  for (let top = 0; top < view.height; top += band) {
    pen.save();
    pen.beginPath();
    pen.rect(0, top, view.width, band);
    pen.clip();
    pen.drawImage(grid, x, y, width * cell * view.scale, height * cell * view.scale);
    pen.restore();
    yield* pause(pen);
  }
}

/** Worse roads are wider as well as lighter, and lie on top. */
function* streets(pen: palette.Pen, { survey, view, layers }: Scene): Job {
  const blockPixels = survey.block * view.scale;
  const [steps, dimmed] = [palette.WEAR.map((): Street[] => []), [] as Street[]];
  for (const street of survey.streets) {
    (layers.trade && street.trade !== layers.trade ? dimmed : steps[palette.stepOf(palette.WEAR, street.wear)]).push(street);
  }
  const narrowest = clamp(blockPixels / 11, survey.streets.length > DENSE ? 1 : 1.6, 7);
  const passes = steps.map((streets, step) => ({ streets, colour: palette.WEAR[step][1], width: narrowest * (1 + step / 8) }));
  // A dark edge sets a new road apart from high coverage, even without hue.
  const edges = blockPixels > 16 ? passes.map((pass) => ({ ...pass, colour: palette.NIGHT, width: pass.width + 2 })) : [];
  for (const { streets, colour, width } of [{ streets: dimmed, colour: palette.DIMMED, width: narrowest }, ...edges, ...passes]) {
    pen.strokeStyle = colour;
    let drawn = 0;
    for (const street of streets) {
      const [from, to] = view.ends(street, survey);
      if (!view.shows(from, to)) continue;
      // Round ends cost more than the rest of a line, cannot be seen from afar, and would fill a ruin's gaps.
      pen.lineCap = blockPixels > 16 && street.isLive ? "round" : "butt";
      pen.lineWidth = street.isPassable ? width : width / 2;
      if (!street.isLive) pen.setLineDash([narrowest, 1.5 * narrowest]);
      pen.beginPath();
      pen.moveTo(from.x, from.y);
      if (street.from === street.to) pen.arc(from.x - 3 * narrowest, from.y, 3 * narrowest, 0, 2 * Math.PI);
      else pen.lineTo(to.x, to.y);
      pen.stroke();
      if (!street.isLive) pen.setLineDash([]);
      if (++drawn % PIECE === 0) yield* pause(pen);
    }
    yield* pause(pen);
  }
  pen.lineCap = "butt";
  if (blockPixels < 45) return;
  pen.fillStyle = "#c9d3e0";
  for (const at of survey.nodes.map((node) => view.pixel(node)).filter((at) => view.shows(at))) {
    pen.beginPath();
    pen.arc(at.x, at.y, clamp(blockPixels / 24, 2, 5), 0, 2 * Math.PI);
    pen.fill();
  }
}
