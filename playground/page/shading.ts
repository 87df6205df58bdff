// From the numbers of a layer to the colours of the ground.

import type { Ground } from "./layers.js";
import { groundColour, type Rgb } from "./palette.js";
import type { Scale } from "./protocol.js";

export interface Shading {
  /** The numbers at the dark end and at the light end. */
  ends: [dark: number, light: number];
  colour(value: number, depot?: number): Rgb;
}

/** The next round number that is at least as far from 0. */
function roundedOut(value: number): number {
  const step = 10 ** Math.floor(Math.log10(Math.abs(value) || 1)) / 2;
  return Math.sign(value) * Math.ceil(Math.abs(value) / step - 1e-9) * step;
}

/** The ends only ever move apart from the `earlier` ones, so that what falls is seen to fall. */
export function shading({ kind }: Ground, { range: [least, most] }: Scale, earlier?: Shading): Shading | undefined {
  if (kind === "districts" || kind === "nothing") return undefined;
  const seen = [roundedOut(least), roundedOut(most), 0, ...(earlier?.ends ?? [])];
  const [low, high] = [Math.min(...seen), Math.max(...seen)];
  // Trouble is light where a layer is about trouble: worn roads, and what is badly kept.
  const all: Record<typeof kind, Shading["ends"]> = {
    coverage: [0, Math.max(1, high)],
    wear: [0, Math.max(2, high)],
    upkeep: [100, 0],
    reach: [Math.max(1, high), 0],
    column: [low, high > low ? high : low + 1],
    stat: [low, high > low ? high : low + 1],
  };
  const [dark, light] = all[kind];
  // The far end of a depot's reach still has its hue.
  const floor = kind === "reach" ? 0.25 : 0;
  return { ends: [dark, light], colour: (value, depot) => groundColour(kind, floor + (1 - floor) * Math.max(0, (value - dark) / (light - dark)), depot) };
}
