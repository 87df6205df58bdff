// The build tools. A click on the map shows what would follow, and only the button does it.

import { byId, el, row, setOptions, setText } from "./dom.js";
import type { Pick } from "./picking.js";
import type { Id, Panels, Works } from "./protocol.js";
import { starter } from "./starters.js";
import type { Town } from "./town.js";
import { clamp } from "./view.js";

const HINTS = {
  inspect: "",
  park: "Click where the park is to stand.",
  building: "Click where the building is to stand.",
  depot: "Click where a depot with one crew is to stand.",
  cut: "Click a road to cut it, or a cut one to rebuild it.",
  split: "Click a road where it is to get a node.",
};
type Tool = keyof typeof HINTS;

interface Host {
  /** A preview has been made for this node or road. */
  previewed(at: Id): void;
  built(thing: Id): void;
  /** Adds these tables to the text, and applies it. */
  define(tables: string[]): void;
}

const radio = (tool: Tool) => byId("tools").querySelector<HTMLInputElement>(`[value=${tool}]`)!;

export class Tools {
  private readonly types = byId<HTMLSelectElement>("build-type");
  private panels?: Panels;
  private proposed?: Works;
  private wasPickedLow = false;

  constructor(
    private readonly town: Town,
    private readonly host: Host,
  ) {
    radio("inspect").checked = true;
    byId("tools").onchange = () => this.begin();
    this.types.onchange = () => town.preview && this.proposed && "of" in this.proposed && this.propose({ ...this.proposed, of: this.types.value });
    byId("build-cancel").onclick = () => this.cancel();
    byId("build-confirm").onclick = () => this.confirm();
  }

  private get tool(): Tool {
    return byId("tools").querySelector<HTMLInputElement>(":checked")!.value as Tool;
  }

  refresh(panels = this.panels): void {
    if (!(this.panels = panels)) return;
    const [{ tool }, { preview }] = [this, this.town];
    const types = { park: panels.parkTypes, building: panels.buildingTypes };
    const isTyped = tool === "park" || tool === "building";
    const offer = isTyped && types[tool].length === 0 ? starter(tool, panels) : undefined;
    byId("build").hidden = tool === "inspect";
    // The question keeps clear of the place that it is about.
    byId("build").classList.toggle("above", preview !== undefined && this.wasPickedLow);
    byId("map").classList.toggle("building", tool !== "inspect");
    this.types.hidden = !isTyped || offer !== undefined;
    if (isTyped) setOptions(this.types, types[tool].map(({ id, name }) => [id, name]));
    const define = byId("build-define");
    define.hidden = !offer;
    if (offer) setText(define, `Define a ${offer.name}`);
    define.onclick = () => offer && this.host.define(offer.tables);

    setText(byId("build-title"), preview ? `${preview.label}?` : offer ? `This city has no type of ${tool} yet. One can be added to the text, and applied.` : HINTS[tool]);
    byId("build-confirm").hidden = !preview;
    const figures = preview?.figures.map(([label, value]) => row(el("span", {}, label), el("b", {}, value))) ?? [];
    byId("build-figures").replaceChildren(...figures, preview && figures.length === 0 ? "No coverage, stat or depot's reach would change." : "");
  }

  /** Whether a tool is in hand, and so took the click. */
  use(pick: Pick): boolean {
    const { tool } = this;
    if (tool === "inspect") return false;
    // The map shows the two halves of a previewed split, which the city does not have.
    if (tool === "split" && this.town.preview) return this.cancel();
    this.wasPickedLow = pick.isInLowerHalf;
    const [node, street] = [pick.node(), pick.street()];
    if (tool === "cut" && street) this.propose({ kind: tool, road: street.id });
    else if (tool === "split" && street) this.propose({ kind: tool, road: street.id, fraction: clamp(street.fraction, 0.05, 0.95) });
    else if (tool === "depot" && node) this.propose({ kind: tool, node });
    else if ((tool === "park" || tool === "building") && node && this.types.value) this.propose({ kind: tool, of: this.types.value, node });
    return true;
  }

  /** Drops the preview, or with none puts the tool down. Gives whether there was either. */
  cancel(): boolean {
    if (this.tool === "inspect") return false;
    if (!this.town.preview) radio("inspect").checked = true;
    this.begin();
    return true;
  }

  private begin(): void {
    this.town.endPreview();
    this.refresh();
  }

  private propose(change: Works): void {
    this.town.showPreview((this.proposed = change));
    if (this.town.preview) this.host.previewed("node" in change ? change.node : change.road);
    this.refresh();
  }

  private confirm(): void {
    const [added] = (this.proposed && this.town.change(this.proposed)) ?? [];
    if (added) this.host.built(added.id);
    this.refresh();
    byId("map").focus({ preventScroll: true });
  }
}
