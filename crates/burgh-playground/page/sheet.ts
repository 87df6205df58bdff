// The parts that an explanation is written with.

import type { City, Id } from "burgh";
import { type Child, el, row } from "./dom.js";
import type { Town } from "./town.js";
import { link, number } from "./words.js";

/** An id stands for a link to its thing. */
type Part = Child | Id;

const MOST_LISTED = 30;

export class Sheet {
  readonly nodes: Node[] = [];
  readonly city: City;

  constructor(readonly town: Town) {
    this.city = town.city;
  }

  heading(text: string): void {
    this.nodes.push(el("h4", {}, text));
  }

  say(...parts: Part[]): void {
    this.nodes.push(el("p", {}, ...this.linked(parts)));
  }

  detail(...parts: Part[]): void {
    this.nodes.push(el("p", { class: "detail" }, ...this.linked(parts)));
  }

  /** A label and its value; nothing if there is no value. */
  fact(label: Part, value: Part | null): void {
    if (value !== null) this.nodes.push(row(...this.linked([label, value]).map((part) => el("span", {}, part))));
  }

  gauge(label: string, value: string, share: number, colour: string): void {
    this.fact(label, el("b", {}, value));
    this.nodes.push(el("div", { class: "gauge" }, el("div", { style: `width: ${100 * share}%; background: ${colour}` })));
  }

  /** Writes the first few, and says how many more there are. */
  list<T>(items: ArrayLike<T>, write: (item: T, place: number) => void): void {
    for (let n = 0; n < Math.min(items.length, MOST_LISTED); n++) write(items[n], n);
    if (items.length > MOST_LISTED) this.detail(`and ${number(items.length - MOST_LISTED)} more`);
  }

  private linked(parts: Part[]): Child[] {
    return parts.map((part) => (typeof part === "bigint" ? link(this.town, part) : part));
  }
}
