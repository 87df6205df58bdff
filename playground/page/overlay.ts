// What is drawn over the ground at every frame: the selection, a preview's effects, calls and crews.

import { drawCrew, GAIN, LOSS, NIGHT, type Pen, URGENT } from "./palette.js";
import type { Live, Preview } from "./protocol.js";
import type { Point } from "./survey.js";
import type { View } from "./view.js";

const stamps = new Map<string, ImageBitmap>();

/** Copying a picture of a crew takes far less time than drawing its outline. */
function crewStamp(size: number, isWorking: boolean, isUrgent: boolean): ImageBitmap {
  const key = `${size} ${isWorking} ${isUrgent}`;
  if (!stamps.has(key)) {
    const canvas = new OffscreenCanvas(2 * size + 6, 2 * size + 6);
    drawCrew(canvas.getContext("2d")!, size + 3, size + 3, size, isWorking, isUrgent);
    stamps.set(key, canvas.transferToImageBitmap());
  }
  return stamps.get(key)!;
}

export function drawCrews(pen: Pen, crews: Live["crews"], size: number): void {
  for (const { x, y, isWorking, isUrgent } of crews) {
    const stamp = crewStamp(Math.round((isUrgent ? Math.max(7, size * 0.85) : Math.max(4, size * 0.65)) * devicePixelRatio), isWorking, isUrgent);
    // On whole pixels, a stamp is copied without blending its neighbours.
    const [left, top] = [x, y].map((pixel) => Math.round(pixel * devicePixelRatio - stamp.width / 2) / devicePixelRatio);
    pen.drawImage(stamp, left, top, stamp.width / devicePixelRatio, stamp.height / devicePixelRatio);
  }
}

function trace(pen: Pen, pixels: Point[], ...strokes: [colour: string, width: number][]): void {
  pen.beginPath();
  for (const { x, y } of pixels) pen.lineTo(x, y);
  [pen.lineCap, pen.lineJoin] = ["round", "round"];
  for (const [colour, width] of strokes) {
    [pen.strokeStyle, pen.lineWidth] = [colour, width];
    pen.stroke();
  }
}

/** An outline around one pixel, or around the course of a road. It comes first, since it clears its inside. */
export function drawSelection(pen: Pen, [from, ...rest]: Point[], size: number): void {
  if (!from) return;
  const isShort = rest.every(({ x, y }) => Math.hypot(x - from.x, y - from.y) < size);
  // A line of no length has no ends to round.
  const [course, width] = [[from, { x: from.x + 0.01, y: from.y }, ...rest], 2 * (isShort ? size * 1.15 + 5 : size / 2 + 3)];
  trace(pen, course, [NIGHT, width + 5], ["#fff", width + 2], [NIGHT, width - 2]);
  pen.globalCompositeOperation = "destination-out";
  trace(pen, course, [NIGHT, width - 5]);
  pen.globalCompositeOperation = "source-over";
}

export function drawArea(pen: Pen, [a, b]: Point[]): void {
  trace(pen, [a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }, a], [NIGHT, 5], ["#fff", 2]);
}

export function drawRoute(pen: Pen, route: Point[]): void {
  trace(pen, route, [NIGHT, 6], [URGENT, 3]);
}

/** A plus at each door that would gain and a minus at each that would lose, larger where it is more. */
export function drawDifferences(pen: Pen, view: View, doors: Preview["doors"], size: number): void {
  const most = doors.reduce((most, [, , gain]) => Math.max(most, Math.abs(gain)), 0);
  const [gains, losses] = [new Path2D(), new Path2D()];
  for (const [east, north, gain] of doors) {
    const [{ x, y }, arm] = [view.pixel({ x: east, y: north }), size * (0.2 + (0.35 * Math.abs(gain)) / most)];
    const path = gain > 0 ? gains : losses;
    path.moveTo(x - arm, y);
    path.lineTo(x + arm, y);
    if (gain < 0) continue;
    path.moveTo(x, y - arm);
    path.lineTo(x, y + arm);
  }
  for (const [path, colour, width] of [[gains, NIGHT, 0.45], [losses, NIGHT, 0.45], [gains, GAIN, 0.2], [losses, LOSS, 0.2]] as const) {
    [pen.strokeStyle, pen.lineWidth, pen.lineCap] = [colour, width * size, "round"];
    pen.stroke(path);
  }
}
