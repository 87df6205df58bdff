// Numbers and names as people read them.

import { type Id, type Mode, type Modifier, TICKS_PER_DAY } from "burgh";
import { el } from "./dom.js";
import type { Town } from "./town.js";

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const fine = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

export const number = (value: number) => (Math.abs(value) >= 100 ? whole : fine).format(value || 0).replace("-", "−");
export const percent = (share: number) => `${number(100 * share)}%`;
export const counted = (count: number, noun: string) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const signed = (value: number) => (value < 0 ? "" : "+") + number(value);

export function duration(ticks: number): string {
  const days = ticks / TICKS_PER_DAY;
  if (days >= 2) return counted(Math.round(days * 10) / 10, "day");
  return days * 24 >= 2 ? counted(Math.round(days * 24), "hour") : counted(Math.round(days * 1440), "minute");
}

export function timeOfDay(tick: number): string {
  const minute = Math.floor(((tick % TICKS_PER_DAY) * 1440) / TICKS_PER_DAY);
  const clock = [Math.floor(minute / 60), minute % 60].map((part) => String(part).padStart(2, "0"));
  return `Day ${Math.floor(tick / TICKS_PER_DAY)}, ${clock.join(":")}`;
}

export function amount(mode: Mode, value: number): string {
  if (mode === "absolute") return signed(value);
  return mode === "relative" ? `${signed(100 * value)}%` : `÷ ${number(1 + value)}`;
}

export function modifier({ absolute, relative }: Modifier): string {
  const parts = [absolute && amount("absolute", absolute), relative && amount("relative", relative)];
  return parts.filter(Boolean).join(", then ") || "no change";
}

/** `parkType` as `park type`. */
export const spaced = (word: string) => word.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);

/** A thing's name, which a click explains. `bdi` keeps its direction from the words around it. */
export function link(town: Town, id: Id): HTMLElement {
  return el("button", { class: "link", "data-id": String(id) }, el("bdi", {}, town.name(id)));
}
