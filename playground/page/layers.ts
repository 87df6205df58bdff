// What the map is to show: the controls above it.

import { byId, setOptions } from "./dom.js";
import type { Id, Layer, Panels, Thing } from "./protocol.js";

/** What tints the ground, with its name in the menu. */
export type Ground = Panels["layers"][number];

export interface Layers {
  ground: Ground;
  districts: Thing[];
  /** What belongs to other trades is dimmed. */
  trade?: Id;
  crews: boolean;
  buildings: boolean;
}

const [ground, trade] = ["ground-layer", "trade-layer"].map((id) => byId<HTMLSelectElement>(id));

export const keyOf = ({ kind, of }: Layer) => kind + (of ?? "");

export function offerLayers({ layers, trades }: Panels): void {
  setOptions(ground, layers.map((layer) => [keyOf(layer), layer.label]));
  setOptions(trade, [["", "All trades"], ...trades.map(({ id, name }): [string, string] => [id, `Trade: ${name}`])]);
}

export function resetLayers(): void {
  for (const select of [ground, trade]) select.replaceChildren();
}

export function chooseLayer(layer: Layer): void {
  ground.value = keyOf(layer);
}

export function chosenLayers({ layers, districts }: Panels): Layers {
  return {
    ground: layers.find((layer) => keyOf(layer) === ground.value) ?? layers[0],
    districts,
    trade: trade.value || undefined,
    crews: byId<HTMLInputElement>("show-crews").checked,
    buildings: byId<HTMLInputElement>("show-buildings").checked,
  };
}
