// The map's slow layers: the tint of the ground, streets and what stands on them. They are painted out of sight,
// over several frames, and then shown until the next painting is done.

import { drawLabels } from "./labels.js";
import type { Layers } from "./layers.js";
import * as palette from "./palette.js";
import type { Id } from "./protocol.js";
import type { Shading } from "./shading.js";
import { inDistricts, type Job, type Point, type Street, type Survey } from "./survey.js";
import { CROWDED, clamp, type View } from "./view.js";

/** All that one painting is made from. */
export interface Scene {
  survey: Survey;
  view: View;
  layers: Layers;
  /** None for a layer that has no numbers. */
  shading?: Shading;
  /** Not while a preview's marks lie over the map, where names would be written through. */
  hasLabels: boolean;
}

type Tint = Point & { colour: palette.Rgb };

/** Shapes drawn between two breaks. */
const PIECE = 200;
/** With more streets than this, only the thinnest lines keep them apart, and let the ground show through. */
const DENSE = 4000;
const CROSS_SPACING = 12;
const CELLS_ACROSS = { least: 18, most: 320 };

/** A canvas only notes what it is told to draw. Reading from it makes it do that work now. */
function* pause(pen: palette.Pen): Job {
  pen.getImageData(0, 0, 1, 1);
  yield;
}

export function* paint(pen: palette.Pen, scene: Scene): Job {
  const { survey, view, layers } = scene;
  pen.fillStyle = palette.NIGHT;
  pen.fillRect(0, 0, view.width, view.height);
  if (layers.ground.kind !== "nothing") yield* blend(pen, survey, view, yield* tints(scene));
  yield* streets(pen, scene);

  const markers = view.markersShown(survey, layers.buildings);
  const [size, crossed] = [view.markerSize(survey) * (markers.length > CROWDED ? 0.6 : 1), new Set<number>()];
  for (const [n, node] of survey.lacking.entries()) {
    const at = view.pixel(node);
    // One cross stands for all that lie under it.
    const square = Math.floor(at.x / CROSS_SPACING) + view.width * Math.floor(at.y / CROSS_SPACING);
    if (view.shows(at) && crossed.size < crossed.add(square).size) palette.drawLack(pen, at.x, at.y, view.markerSize(survey) * 0.55);
    if (n % PIECE === PIECE - 1) yield* pause(pen);
  }
  for (const [n, { kind, x, y, upkeep, trade, load, isStation }] of markers.entries()) {
    pen.globalAlpha = kind === "depot" || !layers.trade || trade === layers.trade ? 1 : 0.2;
    if (kind === "park") palette.drawPark(pen, x, y, size, upkeep ?? 100);
    else if (kind === "depot") palette.drawDepot(pen, x, y, Math.max(5, size * 0.8), isStation);
    else palette.drawBuilding(pen, x, y, size, upkeep ?? undefined);
    if (load !== null) palette.drawLoad(pen, x, y - size * (kind === "park" ? 1.6 : 1) - 2, size, load);
    if (n % 50 === 49) yield* pause(pen);
  }
  pen.globalAlpha = 1;
  drawLabels(pen, scene, markers);
  yield* pause(pen);
}

function* tints({ survey, layers, shading }: Scene): Job<Tint[]> {
  if (!shading) {
    const places = new Map<Id | undefined, number>(layers.districts.map(({ id }, place) => [id, place]));
    return inDistricts(survey).map(({ x, y, district }) => ({ x, y, colour: palette.districtColour(places.get(district) ?? 0) }));
  }
  // Each depot that is the nearest anywhere has a hue.
  const [tints, hues] = [[] as Tint[], new Map([...new Set(survey.depots)].filter((it) => !isNaN(it)).sort((a, b) => a - b).map((depot, n) => [depot, n]))];
  for (const { x, y, index } of survey.nodes) {
    const value = survey.values[index];
    if (!isNaN(value) && tints.push({ x, y, colour: shading.colour(value, hues.get(survey.depots[index])) }) % 4096 === 0) yield;
  }
  return tints;
}

/** Blends colours on a coarse grid, which fades out where there are none. Few places among many nodes each tint more. */
function* blend(pen: palette.Pen, { low, high, block, nodes }: Survey, view: View, tints: Tint[]): Job {
  const spacing = block * Math.min(Math.sqrt(nodes.length / (tints.length || 1)), 6);
  const extent = Math.max(high.x - low.x, high.y - low.y, block);
  const cell = clamp(spacing / 3, extent / CELLS_ACROSS.most, extent / CELLS_ACROSS.least);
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
  const [steps, dimmed, pipes] = [palette.WEAR.map((): Street[] => []), [] as Street[], [] as Street[]];
  // The layer of a service that a trade's roads carry brings those to the fore.
  const trade = layers.trade ?? survey.scale.carrier;
  for (const [n, street] of survey.streets.entries()) {
    const isDimmed = trade && street.trade !== trade;
    (isDimmed ? dimmed : steps[palette.stepOf(palette.WEAR, survey.states[2 * street.index])]).push(street);
    if (!isDimmed && street.way === "pipe") pipes.push(street);
    if (n % 16384 === 16383) yield;
  }
  const narrowest = clamp(blockPixels / 11, survey.streets.length > DENSE ? clamp(blockPixels / 5, 0.3, 1) : 1.6, 7);
  const passes = steps.map((streets, step) => ({ streets, colour: palette.WEAR[step][1], width: narrowest * (1 + step / 8) }));
  // A dark edge sets a new road apart from high coverage, even without hue. A pipe's edge is blue.
  const edges = blockPixels > 16 ? passes.map((pass) => ({ ...pass, colour: palette.NIGHT, width: pass.width + 2 })) : [];
  const casing = { streets: pipes, colour: palette.PIPE, width: narrowest * 1.4 + 3 };
  for (const { streets, colour, width } of [{ streets: dimmed, colour: palette.DIMMED, width: narrowest }, ...edges, casing, ...passes]) {
    [pen.strokeStyle, pen.lineJoin] = [colour, "round"];
    let effort = 0;
    for (const street of streets) {
      const [course, isLive] = [view.course(street, survey), survey.states[2 * street.index + 1] > 0];
      const isInSight = course.some((at, n) => n > 0 && view.shows(course[n - 1], at));
      if ((effort += isInSight ? 1 : 0.05) > PIECE) yield* ((effort = 0), pause(pen));
      if (!isInSight) continue;
      // Round ends cost more than the rest of a line, cannot be seen from afar, and would fill a ruin's gaps.
      pen.lineCap = blockPixels > 16 && isLive ? "round" : "butt";
      pen.lineWidth = street.way === "road" ? width : width / 2;
      if (!isLive) pen.setLineDash([narrowest, 1.5 * narrowest]);
      pen.beginPath();
      for (const { x, y } of course) pen.lineTo(x, y);
      if (street.from === street.to && course.length === 2) pen.arc(course[0].x - 3 * narrowest, course[0].y, 3 * narrowest, 0, 2 * Math.PI);
      pen.stroke();
      if (!isLive) pen.setLineDash([]);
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
