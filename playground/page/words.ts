// Numbers, times and names on the page's own controls. Explanations come worded from the module.

import { el } from "./dom.js";
import { type Thing, TICKS_PER_DAY } from "./protocol.js";

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const fine = new Intl.NumberFormat("en", { maximumSignificantDigits: 3, maximumFractionDigits: 3, roundingPriority: "lessPrecision" });

export const number = (value: number) => (Math.abs(value) >= 100 ? whole : fine).format(value || 0);

export function timeOfDay(tick: number): string {
  const minute = Math.floor(((tick % TICKS_PER_DAY) * 1440) / TICKS_PER_DAY);
  const clock = [Math.floor(minute / 60), minute % 60].map((part) => String(part).padStart(2, "0"));
  return `Day ${Math.floor(tick / TICKS_PER_DAY)}, ${clock.join(":")}`;
}

export const counted = (count: number, noun: string) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** A file's name without the endings that tell its format. Other dots belong to it, as in `St. Pölten`. */
export const stem = (name: string) => name.replace(/(\.(osm|xml|pbf|gz|bz2|toml|save|burgh))+$/i, "") || "scenario";

/** A thing's name, which a click explains. `bdi` keeps its direction from the words around it. */
export function link({ id, name }: Thing): HTMLElement {
  return el("button", { class: "link", "data-id": id }, el("bdi", {}, name));
}
