// Turns the mouse, fingers and keys on the map into pans, zooms and picks.

import type { Point } from "./survey.js";

export interface Moves {
  pan(right: number, down: number): void;
  /** With no pixel to keep still, the map chooses one. */
  zoom(factor: number, about?: Point): void;
  fit(): void;
  /** With no pixel, whatever is nearest the cross. */
  pick(at?: Point): void;
  cancel(): void;
}

export const ZOOM_STEP = 1.5;
/** A pointer that travels further is dragging, not clicking. */
const CLICK_PIXELS = 5;
const ARROWS: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The middle of one or two pointers, and how far apart they are. */
function grip(pointers: Map<number, Point>): Point & { spread: number } {
  const [a, b = a] = pointers.values();
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
}

export function listen(canvas: HTMLElement, moves: Moves): void {
  const pixelOf = (event: MouseEvent) => ({ x: event.offsetX, y: event.offsetY });
  const pointers = new Map<number, Point>();
  let travelled = 0;

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    travelled = pointers.set(event.pointerId, pixelOf(event)).size === 1 ? 0 : Infinity;
  };
  canvas.onpointermove = (event) => {
    if (!pointers.has(event.pointerId)) return;
    const [before, after] = [grip(pointers), grip(pointers.set(event.pointerId, pixelOf(event)))];
    travelled += Math.hypot(before.x - after.x, before.y - after.y);
    moves.pan(before.x - after.x, before.y - after.y);
    if (before.spread > 0 && after.spread > 0) moves.zoom(after.spread / before.spread, after);
  };
  canvas.onpointerup = (event) => {
    if (pointers.delete(event.pointerId) && travelled < CLICK_PIXELS) moves.pick(pixelOf(event));
  };
  canvas.onlostpointercapture = ({ pointerId }) => pointers.delete(pointerId);
  canvas.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    moves.zoom(Math.exp(-pixels / 400), pixelOf(event));
  };

  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, stride] = [ARROWS[event.key], event.shiftKey ? 5 : 40];
    if (arrow) moves.pan(arrow[0] * stride, arrow[1] * stride);
    else if (event.key === "+" || event.key === "=") moves.zoom(ZOOM_STEP);
    else if (event.key === "-") moves.zoom(1 / ZOOM_STEP);
    else if (event.key === "0") moves.fit();
    else if (event.key === "Enter") moves.pick();
    else if (event.key === "Escape") moves.cancel();
    else return;
    event.preventDefault();
  };
}
