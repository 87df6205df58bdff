// Lays out the explanation of the selected thing, or of the city while there is none.

import { byId, el, patch, row } from "./dom.js";
import { colourOf, UPKEEP, WEAR } from "./palette.js";
import type { Line, Phrase, Questions } from "./protocol.js";
import type { Town } from "./town.js";
import { link } from "./words.js";

const GAUGES = {
  wear: (share: number) => colourOf(WEAR, 10 * share),
  maintenance: (share: number) => colourOf(UPKEEP, 100 * share),
  load: () => "#7cc4ff",
};

const spans = (phrase: Phrase) => phrase.map((span) => (typeof span === "string" ? span : link(span)));

function elements({ text, value, gauge, isHeading, depth }: Line): HTMLElement[] {
  if (isHeading) return [el("h4", {}, ...spans(text))];
  if (!value) return [el("p", { class: ["", "detail", "detail deeper"][Math.min(depth, 2)] }, ...spans(text))];
  const fact = row(el("span", {}, ...spans(text)), el(gauge ? "b" : "span", {}, ...spans(value)));
  if (!gauge) return [fact];
  const [kind, share] = gauge;
  return [fact, el("div", { class: "gauge" }, el("div", { style: `width: ${100 * share}%; background: ${GAUGES[kind](share)}` }))];
}

export function explain({ about, work }: Town, { thing, lines }: Questions["explain"][1]): void {
  const parts = lines.flatMap(elements);
  if (thing) parts.unshift(el("div", { class: "kind" }, thing.kind), el("h3", {}, el("bdi", {}, thing.name)));
  else {
    if (about.question) parts.unshift(el("p", { class: "question" }, about.question));
    if (work.notes.length > 0) parts.push(el("h4", {}, "Read from the map"), ...work.notes.map((note) => el("p", { class: "dim" }, note)));
  }
  patch(byId("explanation"), parts);
  byId("sheet").classList.toggle("selected", thing !== null);
}
