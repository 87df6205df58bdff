// One list: what the search finds, or while nothing is typed what fares worst.

import { byId, el, patch, setText } from "./dom.js";
import type { Engine } from "./engine.js";
import type { Ground } from "./layers.js";
import type { Area, Row, WorstList } from "./protocol.js";
import { Refresh } from "./refresh.js";
import type { Town } from "./town.js";
import { link } from "./words.js";

const FIRST_SHOWN = 20;
const INTERVAL_MS = 300;
const EMPTY: Record<WorstList, string> = {
  areas: "Nothing on the map has a number in this layer.",
  roads: "This city has no roads.",
  parks: "This city has no parks.",
  buildings: "No building here needs upkeep.",
  homes: "No home stands at a node.",
  sources: "No park or building gives this service.",
};

const hasNoBadEnd = (kind: Ground["kind"]) => kind === "column" || kind === "stat";

/** What a list is ranked by. */
function basis(list: WorstList, { kind, label }: Ground, isReversed: boolean): string {
  const service = kind === "coverage" ? label.replace("Coverage: ", "") : "parks";
  const layer = kind === "districts" || kind === "nothing" ? "Wear" : label;
  const areas = `${hasNoBadEnd(kind) ? (isReversed ? "Highest" : "Lowest") : "Worst"} areas · ${layer}`;
  return { areas, roads: "Most worn", parks: "Worst kept", buildings: "Worst kept", homes: `Least served · ${service}`, sources: `Most loaded · ${service}` }[list];
}

export class Finder {
  private readonly input = byId<HTMLInputElement>("search");
  private readonly results = byId("results");
  private readonly refresh: Refresh;
  private most = FIRST_SHOWN;
  private isReversed = false;
  private rows: Row[] = [];
  /** What is to be done once the list is as it should be. */
  private next?: () => void;
  /** Whether the user has asked for another list than the one on show. */
  private isAsked = false;

  constructor(
    town: Town,
    /** The layer by which areas, homes and sources are ranked. */
    private readonly ground: () => Ground | undefined,
    visit: (area: Area) => void,
  ) {
    this.refresh = new Refresh(town, INTERVAL_MS, (engine) => this.show(engine));
    this.input.value = "";
    this.input.oninput = () => this.begin();
    this.input.onkeydown = ({ key }) => {
      if (key === "Enter") this.afterwards(() => this.results.querySelector("button")?.click());
    };
    byId("worst").onclick = ({ target }) => {
      if (!(target instanceof HTMLInputElement)) return;
      this.input.value = "";
      this.begin();
    };
    byId("reverse").onclick = () => ((this.isReversed = !this.isReversed), this.begin());
    this.results.onclick = ({ target }) => {
      const button = (target as Element).closest("button");
      const [found] = this.rows[Number(button?.dataset.area)] ?? [];
      if (found && "corners" in found) visit(found);
      if (button?.id === "more") this.showMore();
    };
  }

  get isStale(): boolean {
    return this.refresh.isStale;
  }

  outdate(): void {
    this.refresh.outdate();
    this.isAsked = true;
  }

  /** A running city leaves the list alone while it is pointed at, so that a click gets what was meant. */
  frame(isRunning: boolean): void {
    const isHeld = isRunning && !this.isAsked && (this.input.value || this.results.matches(":hover, :has(:focus-visible)"));
    if (!isHeld) this.refresh.frame(isRunning);
  }

  private begin(): void {
    [this.most, this.results.scrollTop] = [FIRST_SHOWN, 0];
    this.outdate();
  }

  private afterwards(next: () => void): void {
    this.next = next;
    this.outdate();
  }

  private async show(engine: Engine): Promise<void> {
    const layer = this.ground();
    // After going back, the layer may be of a definition that is yet to come. The panels then choose another.
    if (!layer || (layer.of && !(await engine.ask("contains", { id: layer.of })))) return;
    const [query, { most, next }] = [this.input.value.trim(), this];
    const list = byId("worst").querySelector<HTMLInputElement>(":checked")!.value as WorstList;
    const canBeReversed = !query && list === "areas" && hasNoBadEnd(layer.kind);
    const isReversed = canBeReversed && this.isReversed;
    [this.next, this.isAsked] = [undefined, false];
    const found = await (query ? engine.ask("search", { query, most: most + 1 }) : engine.ask("worst", { list, layer, most: most + 1, isReversed }));
    const name = ([found]: Row, n: number) => ("id" in found ? link(found) : el("button", { class: "link", "data-area": `${n}` }, el("bdi", {}, found.name)));
    const rows = found.slice(0, most).map((row, n) => el("li", { class: "row" }, name(row, n), el("small", {}, row[1])));
    if (found.length === 0) rows.push(el("li", { class: "dim" }, query ? "Nothing matches." : EMPTY[list]));
    if (found.length > most) rows.push(el("li", {}, el("button", { id: "more", class: "link" }, "Show more")));
    this.rows = found;
    byId("worst").classList.toggle("idle", query !== "");
    setText(byId("worst-title"), query ? "Found" : basis(list, layer, isReversed));
    byId("reverse").hidden = !canBeReversed;
    patch(this.results, rows);
    next?.();
  }

  private showMore(): void {
    const first = this.most;
    this.most *= 2;
    this.afterwards(() => this.results.children[first]?.querySelector("button")?.focus());
  }
}
