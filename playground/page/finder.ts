// One list: what the search finds, or while nothing is typed what fares worst.

import { byId, el, patch } from "./dom.js";
import type { Id, WorstList } from "./protocol.js";
import type { Town } from "./town.js";
import { link } from "./words.js";

const FIRST_SHOWN = 20;
const EMPTY: Record<WorstList, string> = {
  roads: "This city has no roads.",
  parks: "This city has no parks.",
  buildings: "No building here needs upkeep.",
  homes: "No home stands at a node.",
};

export class Finder {
  private readonly input = byId<HTMLInputElement>("search");
  private readonly results = byId("results");
  private most = FIRST_SHOWN;

  constructor(
    private readonly town: Town,
    /** The one by which homes are ranked. */
    private readonly service: () => Id,
  ) {
    this.input.value = "";
    this.input.oninput = () => this.begin();
    this.input.onkeydown = ({ key }) => {
      if (key === "Enter") this.results.querySelector("button")?.click();
    };
    byId("worst").onclick = ({ target }) => {
      if (!(target instanceof HTMLInputElement)) return;
      this.input.value = "";
      this.begin();
    };
  }

  /** A running city leaves the list alone while it is pointed at, so that a click gets what was meant. */
  refresh(isRunning: boolean): void {
    if (!isRunning || !(this.input.value || this.results.matches(":hover, :has(:focus-visible)"))) this.show();
  }

  private begin(): void {
    [this.most, this.results.scrollTop] = [FIRST_SHOWN, 0];
    this.show();
  }

  private show(): void {
    const [{ module }, query, most] = [this.town, this.input.value.trim(), this.most + 1];
    const list = byId("worst").querySelector<HTMLInputElement>(":checked")!.value as WorstList;
    const found = query ? module.ask("search", { query, most }) : module.ask("worst", { list, service: this.service(), most });
    const rows = found.slice(0, this.most).map(([thing, note]) => el("li", { class: "row" }, link(thing), el("small", {}, note)));
    if (found.length === 0) rows.push(el("li", { class: "dim" }, query ? "Nothing matches." : EMPTY[list]));
    if (found.length > this.most) rows.push(el("li", {}, el("button", { id: "more", class: "link" }, "Show more")));
    byId("worst").classList.toggle("idle", query !== "");
    patch(this.results, rows);
    const more = document.getElementById("more");
    if (more) more.onclick = () => this.showMore();
  }

  private showMore(): void {
    const first = this.most;
    this.most *= 2;
    this.show();
    this.results.children[first]?.querySelector("button")?.focus();
  }
}
