// What is drawn over the ground at every frame: the selection, a preview's effects, and the crews.

import { drawCrew, GAIN, LOSS, NIGHT, type Pen } from "./palette.js";
import type { Preview } from "./protocol.js";
import type { Point } from "./survey.js";
import type { View } from "./view.js";

const stamps = new Map<number, ImageBitmap>();

/** Copying a picture of a crew takes far less time than drawing its outline. */
function crewStamp(size: number, isWorking: boolean): ImageBitmap {
  const key = isWorking ? -size : size;
  if (!stamps.has(key)) {
    const canvas = new OffscreenCanvas(2 * size + 6, 2 * size + 6);
    drawCrew(canvas.getContext("2d")!, size + 3, size + 3, size, isWorking);
    stamps.set(key, canvas.transferToImageBitmap());
  }
  return stamps.get(key)!;
}

export function drawCrews(pen: Pen, crews: (Point & { isWorking: boolean })[], size: number): void {
  for (const { x, y, isWorking } of crews) {
    const stamp = crewStamp(Math.round(Math.max(4, size * 0.65) * devicePixelRatio), isWorking);
    // On whole pixels, a stamp is copied without blending its neighbours.
    const [left, top] = [x, y].map((pixel) => Math.round(pixel * devicePixelRatio - stamp.width / 2) / devicePixelRatio);
    pen.drawImage(stamp, left, top, stamp.width / devicePixelRatio, stamp.height / devicePixelRatio);
  }
}

/** A ring around one pixel, or around the two of a road's ends. */
export function drawSelection(pen: Pen, [from, to = from]: Point[], size: number): void {
  if (!from) return;
  const isShort = Math.hypot(to.x - from.x, to.y - from.y) < size;
  const [angle, radius] = [Math.atan2(to.y - from.y, to.x - from.x) + Math.PI / 2, isShort ? size * 1.15 + 5 : size / 2 + 3];
  pen.beginPath();
  pen.arc(from.x, from.y, radius, angle, angle + Math.PI);
  pen.arc(to.x, to.y, radius, angle + Math.PI, angle);
  pen.closePath();
  for (const [colour, width] of [[NIGHT, 5], ["#fff", 2]] as const) {
    [pen.strokeStyle, pen.lineWidth] = [colour, width];
    pen.stroke();
  }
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
