// The build tools. A click on the map shows what would follow, and only the button does it. A call starts at once.

import { byId, el, patch, row, setOptions, setText } from "./dom.js";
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
  call: "Click where a call is to start, and watch the crew go.",
  cut: "Click a road to cut it, or a cut one to rebuild it.",
  split: "Click a road where it is to get a node.",
};
type Tool = keyof typeof HINTS;

interface Host {
  /** A preview has been made for this node or road. */
  previewed(at: Id): void;
  built(thing: Id): void;
  called(call: Id): void;
  /** Adds these tables to the text, and applies it. */
  define(tables: string[]): void;
}

const radio = (tool: Tool) => byId("tools").querySelector<HTMLInputElement>(`[value=${tool}]`)!;

export class Tools {
  private readonly types = byId<HTMLSelectElement>("build-type");
  private panels?: Panels;
  private proposed?: Works;
  private wasPickedLeft = false;

  constructor(
    private readonly town: Town,
    private readonly host: Host,
  ) {
    radio("inspect").checked = true;
    byId("tools").onchange = () => this.begin();
    this.types.onchange = () => (town.preview || town.pending > 0) && this.proposed && "node" in this.proposed && this.proposeAt(this.proposed.node);
    byId("build-cancel").onclick = () => this.cancel();
    byId("build-confirm").onclick = () => this.confirm();
  }

  private get tool(): Tool {
    return byId("tools").querySelector<HTMLInputElement>(":checked")!.value as Tool;
  }

  refresh(panels = this.panels): void {
    if (!(this.panels = panels)) return;
    const [{ tool }, preview] = [this, this.proposed && this.town.preview];
    const types = { park: panels.parkTypes, building: panels.buildingTypes, call: panels.callTypes };
    const isTyped = tool === "park" || tool === "building" || tool === "call";
    const offer = isTyped && types[tool].length === 0 ? starter(tool, panels) : undefined;
    byId("build").hidden = tool === "inspect";
    // The question keeps clear of the place that it is about.
    byId("build").classList.toggle("right", preview !== undefined && this.wasPickedLeft);
    byId("map").classList.toggle("building", tool !== "inspect");
    this.types.hidden = tool !== "depot" && (!isTyped || offer !== undefined);
    if (isTyped) setOptions(this.types, types[tool].map(({ id, name }) => [id, name]));
    if (tool === "depot") setOptions(this.types, [["", "Every trade"], ...panels.trades.map(({ id, name }): [string, string] => [id, name])]);
    const define = byId("build-define");
    define.hidden = !offer;
    if (offer) setText(define, `Define a ${offer.name}`);
    define.onclick = () => offer && this.host.define(offer.tables);

    setText(byId("build-title"), preview ? `${preview.label}?` : offer ? `This city has no type of ${tool} yet. One can be added to the text, and applied.` : HINTS[tool]);
    byId("build-confirm").hidden = !preview;
    const findings = (preview?.findings ?? []).map(({ tone, label, value, detail }) => el("li", { class: tone }, row(el("span", {}, label), el("b", {}, value)), el("small", {}, detail ?? "")));
    patch(byId("build-figures"), preview && findings.length === 0 ? [el("li", {}, "Nobody would notice: no coverage, stat or reach changes by enough to matter.")] : findings);
  }

  /** Whether a tool is in hand, and so took the click. */
  use(pick: Pick): boolean {
    const { tool } = this;
    if (tool === "inspect") return false;
    // The map shows the two halves of a previewed split, which the city does not have.
    if (tool === "split" && this.town.preview) return this.cancel();
    this.wasPickedLeft = pick.isInLeftHalf;
    const street = tool === "cut" || tool === "split" ? pick.street() : undefined;
    if (tool === "cut" && street) void this.propose({ kind: tool, road: street.id });
    else if (tool === "split" && street) void this.propose({ kind: tool, road: street.id, fraction: clamp(street.fraction, 0.05, 0.95) });
    else this.proposeAt(pick.node());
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
    this.proposed = undefined;
    void this.town.endPreview();
    this.refresh();
  }

  private proposeAt(node?: Id): void {
    const [{ tool: kind }, of] = [this, this.types.value || undefined];
    if (!node) return;
    if (kind === "depot") void this.propose({ kind, of, node });
    else if (of && (kind === "park" || kind === "building")) void this.propose({ kind, of, node });
    else if (of && kind === "call") void this.town.change({ kind, of, node }).then(([call] = []) => call && this.host.called(call.id));
  }

  private async propose(change: Works): Promise<void> {
    this.proposed = change;
    byId("build-confirm").hidden = true;
    setText(byId("build-title"), "Working it out…");
    if (await this.town.showPreview(change)) this.host.previewed("node" in change ? change.node : change.road);
    this.refresh();
  }

  private async confirm(): Promise<void> {
    const change = this.proposed && this.town.preview;
    // A second click finds nothing to do.
    this.proposed = undefined;
    byId("map").focus({ preventScroll: true });
    const [added] = (change && (await this.town.change(change))) ?? [];
    if (added) this.host.built(added.id);
    this.refresh();
  }
}
