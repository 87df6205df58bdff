// The map's slow layers: coverage, streets and what stands on them. They are painted out of sight,
// over several frames, and then shown until the next painting is done.

import * as palette from "./palette.js";
import type { Job, Point, Survey } from "./survey.js";
import type { Town } from "./town.js";
import { clamp, type View } from "./view.js";

export interface Layers {
  /** The coverage that gets the lightest colour; none if the layer is off. */
  coverage?: number;
  buildings: boolean;
}

/** Shapes drawn between two breaks. */
const PIECE = 200;
const MOST_CELLS_ACROSS = 320;

/** A canvas only notes what it is told to draw. Reading from it makes it do that work now. */
function* pause(pen: palette.Pen): Job {
  pen.getImageData(0, 0, 1, 1);
  yield;
}

export function* paint(pen: palette.Pen, town: Town, survey: Survey, view: View, layers: Layers): Job {
  pen.fillStyle = palette.NIGHT;
  pen.fillRect(0, 0, view.width, view.height);
  if (layers.coverage) yield* coverage(pen, survey, view, layers.coverage);
  yield* streets(pen, survey, view);

  const [size, markers] = [view.markerSize(survey), view.markers(survey)];
  const kinds: [Point[], (at: Point, n: number) => void][] = [
    [layers.buildings ? markers.buildings : [], ({ x, y }) => palette.drawBuilding(pen, x, y, size * 0.8)],
    [markers.parks, ({ x, y }, n) => palette.drawPark(pen, x, y, size, survey.parks[n].upkeep)],
    [markers.depots, ({ x, y }) => palette.drawDepot(pen, x, y, Math.max(5, size * 0.8))],
  ];
  for (const [places, draw] of kinds) {
    for (const [n, at] of places.entries()) {
      if (view.shows(at)) draw(at, n);
      if (n % 50 === 49) yield* pause(pen);
    }
  }

  [pen.font, pen.textAlign, pen.lineJoin] = [`600 11px ${getComputedStyle(document.body).fontFamily}`, "center", "round"];
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = ["#e9eef5", palette.NIGHT, 4];
  const labelled = [...markers.parks.map((at) => ({ ...at, y: at.y + size + 19 })), ...markers.depots.map((at) => ({ ...at, y: at.y - size - 4 }))];
  for (const at of size >= 9 ? labelled : []) {
    const name = town.names.get(at.id);
    if (!name || !view.shows(at)) continue;
    const letters = [...name];
    const label = letters.length > 24 ? `${letters.slice(0, 23).join("")}…` : name;
    pen.strokeText(label, at.x, at.y);
    pen.fillText(label, at.x, at.y);
  }
  yield* pause(pen);
}

/** Blends the coverage of the nodes on a coarse grid, which fades out where there are none. */
function* coverage(pen: palette.Pen, { nodes, low, high, block }: Survey, view: View, most: number): Job {
  const cell = Math.max(block / 3, (high.x - low.x) / MOST_CELLS_ACROSS, (high.y - low.y) / MOST_CELLS_ACROSS);
  const reach = 3;
  const corner = { x: low.x - (reach + 1) * cell, y: high.y + (reach + 1) * cell };
  const [width, height] = [high.x - low.x, high.y - low.y].map((metres) => Math.ceil(metres / cell) + 2 * reach + 3);
  const [sums, weights] = [new Float32Array(width * height), new Float32Array(width * height)];
  for (const [n, node] of nodes.entries()) {
    const [x, y] = [(node.x - corner.x) / cell - 0.5, (corner.y - node.y) / cell - 0.5];
    for (let row = Math.ceil(y - reach); row <= y + reach; row++) {
      for (let column = Math.ceil(x - reach); column <= x + reach; column++) {
        const weight = Math.max(0, 1 - ((column - x) ** 2 + (row - y) ** 2) / reach ** 2) ** 2;
        sums[row * width + column] += weight * node.coverage;
        weights[row * width + column] += weight;
      }
    }
    if (n % 1024 === 1023) yield;
  }
  const image = new ImageData(width, height);
  for (let n = 0; n < sums.length; n++) {
    const share = sums[n] / (weights[n] || 1) / most;
    for (let channel = 0; channel < 3; channel++) image.data[4 * n + channel] = palette.coverageChannel(channel, share);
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
function* streets(pen: palette.Pen, survey: Survey, view: View): Job {
  const blockPixels = survey.block * view.scale;
  const steps = palette.WEAR.map((): Survey["streets"] => []);
  for (const street of survey.streets) steps[palette.stepOf(palette.WEAR, street.wear)].push(street);
  // Round ends cost more than the rest of a line, and cannot be seen from afar.
  pen.lineCap = blockPixels > 16 ? "round" : "butt";
  const passes = steps.map((streets, step) => ({ streets, colour: palette.WEAR[step][1], width: clamp(blockPixels / 11, 1, 7) * (1 + step / 8) }));
  // A dark edge sets a new road apart from high coverage, even without hue.
  const edges = blockPixels > 16 ? passes.map((pass) => ({ ...pass, colour: palette.NIGHT, width: pass.width + 2 })) : [];
  for (const { streets, colour, width } of [...edges, ...passes]) {
    [pen.strokeStyle, pen.lineWidth] = [colour, width];
    let drawn = 0;
    for (const street of streets) {
      const [from, to] = [view.pixel(street.from), view.pixel(street.to)];
      if (!view.shows(from, to)) continue;
      if (!street.isLive) pen.setLineDash([pen.lineWidth, 2 * pen.lineWidth]);
      pen.beginPath();
      pen.moveTo(from.x, from.y);
      pen.lineTo(to.x, to.y);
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
