// What the map is to show: the controls above it.

import { byId, setOptions } from "./dom.js";
import type { Id, Panels, Thing } from "./protocol.js";

export interface Layers {
  /** What tints the ground. */
  ground: "coverage" | "districts" | "nothing";
  /** The one whose coverage is shown, or would be. */
  service: Thing;
  districts: Thing[];
  /** What belongs to other trades is dimmed. */
  trade?: Id;
  crews: boolean;
  buildings: boolean;
}

const [ground, trade] = ["ground-layer", "trade-layer"].map((id) => byId<HTMLSelectElement>(id));

export function offerLayers({ services, trades }: Panels): void {
  const coverages = services.map(({ id, name }): [string, string] => [id, `Coverage: ${name}`]);
  setOptions(ground, [...coverages, ["districts", "Districts"], ["nothing", "Bare ground"]]);
  setOptions(trade, [["", "All trades"], ...trades.map(({ id, name }): [string, string] => [id, `Trade: ${name}`])]);
}

export function resetLayers(): void {
  for (const select of [ground, trade]) select.replaceChildren();
}

export function chooseService(service: Id): void {
  ground.value = service;
}

export function chosenLayers({ services, districts }: Panels): Layers {
  const service = services.find(({ id }) => id === ground.value);
  return {
    ground: service ? "coverage" : (ground.value as Layers["ground"]),
    service: service ?? services[0],
    districts,
    trade: trade.value || undefined,
    crews: byId<HTMLInputElement>("show-crews").checked,
    buildings: byId<HTMLInputElement>("show-buildings").checked,
  };
}
