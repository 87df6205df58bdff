// Definitions for a town that has nothing of a kind to build, such as one from a map.

import type { Panels } from "./protocol.js";

export interface Starter {
  name: string;
  /** Each is a table of a scenario, with its heading on the first line. */
  tables: string[];
}

export function starter(kind: "park" | "building" | "call", { services, trades }: Panels): Starter {
  if (kind === "call") {
    const fire = '[call_type.fire]\ntrade = "fire"\nwork = 1\ndeadline_minutes = 8';
    return { name: "fire", tables: trades.some(({ name }) => name === "fire") ? [fire] : ["[trade.fire]\nurgent = true\nspeed = 1200\nrepair_rate = 48", fire] };
  }
  if (kind === "park") return { name: "garden", tables: ["[park_type.garden]\npool = 4000\ncoverage = { range = 600, capacity = 500, magnitude = 1 }"] };
  const clinic = '[building_type.clinic]\ncoverage = [{ service = "health", range = 1500, magnitude = 1 }]';
  return { name: "clinic", tables: services.some(({ name }) => name === "health") ? [clinic] : ["[service.health]", clinic] };
}
