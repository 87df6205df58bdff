// Finding things by name or kind, also those that have no place on the map.

import { type City, type Id, idIndex, idKind, type Kind } from "burgh";
import { byId, el } from "./dom.js";
import type { Town } from "./town.js";
import { link, number, spaced } from "./words.js";

const LISTS = {
  road: "roads", park: "parks", depot: "depots", crew: "crews", request: "requestsByPriority", building: "buildings",
  household: "households", citizen: "citizens", node: "nodes", district: "districts", policy: "policies", stat: "stats",
} as const satisfies Partial<Record<Kind, keyof City>>;
type Listed = keyof typeof LISTS;

const MOST_SHOWN = 50;

function find(town: Town, query: string, kind: Listed | ""): ArrayLike<Id> {
  if (!query) return kind ? town.city[LISTS[kind]]() : [];
  // `road#12`, as things without a name are called; `12` is enough where the kind is chosen.
  const [, word = kind, index] = /^(?:([a-z]+) ?#? ?|#)?(\d+)(?:\.\d+)?$/.exec(query) ?? [];
  const ofKind = index && Object.hasOwn(LISTS, word) ? town.city[LISTS[word as Listed]]() : new BigUint64Array();
  const numbered = ofKind.find((id) => idIndex(id as Id) === Number(index)) as Id | undefined;
  const named = [...town.names].filter(([id, name]) => name.toLowerCase().includes(query) && town.city.contains(id) && (!kind || idKind(id) === kind));
  return [...new Set([...(numbered ? [numbered] : []), ...named.map(([id]) => id)])];
}

export function setUpSearch(town: Town): void {
  const [input, kinds, results] = [byId<HTMLInputElement>("search"), byId<HTMLSelectElement>("kind"), byId("results")];
  kinds.replaceChildren(el("option", { value: "" }, "Any kind"), ...Object.keys(LISTS).map((kind) => el("option", {}, kind)));
  const show = (most = MOST_SHOWN) => {
    const query = input.value.trim().toLowerCase();
    const found = find(town, query, kinds.value as Listed | "");
    const shown = Array.from({ length: Math.min(found.length, most) }, (_, n) => found[n]);
    results.replaceChildren(...shown.map((id) => el("li", { class: "row" }, link(town, id), el("small", {}, spaced(idKind(id))))));
    if (found.length === 0 && (query || kinds.value)) results.append(el("li", { class: "dim" }, "Nothing matches."));
    if (found.length <= most) return;
    const more = el("button", { class: "link" }, `Show more of ${number(found.length)}`);
    more.onclick = () => {
      show(2 * most);
      results.children[most]?.querySelector("button")?.focus();
    };
    results.append(el("li", {}, more));
  };
  input.oninput = kinds.onchange = () => show();
  input.onkeydown = (event) => {
    if (event.key === "Enter") results.querySelector("button")?.click();
  };
  input.value = "";
  show();
}
