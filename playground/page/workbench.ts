// One town on the page: its views, the selection, and what each frame does for them.

import { Charts } from "./charts.js";
import { Clock } from "./clock.js";
import { Controls } from "./controls.js";
import { ask, byId, setText } from "./dom.js";
import { Finder } from "./finder.js";
import { explain } from "./inspector.js";
import { chooseService, chosenLayers, offerLayers, resetLayers } from "./layers.js";
import { TownMap } from "./map.js";
import type { Id, Panels } from "./protocol.js";
import { resetStatus, showStatus } from "./status.js";
import { Tools } from "./tools.js";
import type { Town } from "./town.js";

/** How often the words beside the map follow a running city. */
const PANEL_INTERVAL_MS = 300;
/** Where the panels lie under the map and not beside it. `style.css` has the same width. */
const narrow = matchMedia("(max-width: 900px)");

/** What the workbench asks of the scenario's text. */
interface Text {
  define(tables: string[]): void;
  /** An edit that had been applied was undone. */
  unapplied(): void;
}

export class Workbench {
  private readonly clock: Clock;
  private readonly charts: Charts;
  private readonly controls: Controls;
  private readonly finder: Finder;
  private readonly tools: Tools;
  private readonly map: TownMap;
  private panels: Panels;
  private selected?: Id;
  private written = { revision: -1, jumps: 0, rewinds: 0, at: 0 };

  constructor(
    readonly town: Town,
    private readonly text: Text,
    /** The last run of the same scenario, whose layers and view are kept. */
    earlier?: Workbench,
  ) {
    this.panels = town.module.ask("panels", {});
    resetStatus(this.panels);
    if (!earlier) resetLayers();
    offerLayers(this.panels);
    this.clock = new Clock(town);
    this.charts = new Charts(town);
    this.controls = new Controls(town);
    this.finder = new Finder(town, () => this.map.layers.service.id);
    this.tools = new Tools(town, { previewed: (at) => this.showPreview(at), built: (thing) => this.select(thing), define: text.define });
    this.map = new TownMap(
      town,
      chosenLayers(this.panels),
      (pick) => this.tools.use(pick) || this.select(pick.thing()),
      () => this.tools.cancel() || this.select(undefined),
    );
    if (earlier) this.map.lookAs(earlier.map);
    byId("layers").onchange = () => this.takeLayers();
    byId("close-sheet").onclick = () => this.select(undefined);
    byId("undo").onclick = () => this.undo();
    setText(byId("attribution"), town.about.attribution ?? "");
    this.writePanels();
  }

  dispose(): void {
    this.charts.dispose();
    this.map.dispose();
  }

  /** Whether the controls or tools have made changes that no download has. */
  get hasUnsavedChanges(): boolean {
    const { changes, changesAhead } = this.town.module.ask("panels", {});
    return !this.town.areChangesKept && (changesAhead > 0 || changes.some(({ isInText }) => !isInText));
  }

  csv(): string {
    return this.town.series.csv(this.panels.charts, this.town.tick);
  }

  /** Selects a thing from a link, and takes the map to it. */
  visit(id: Id): void {
    this.select(id);
    if (this.map.frameSelection() && narrow.matches) byId("stage").scrollIntoView();
  }

  frame(now: number, elapsedMs: number): void {
    const { town, written } = this;
    this.clock.run(elapsedMs);
    const { isRunning } = this.clock;
    const isDue = !isRunning || written.jumps !== town.jumps || now - written.at > PANEL_INTERVAL_MS;
    if (isDue && written.revision !== town.revision) this.writePanels();
    else this.charts.frame(isRunning);
    this.map.frame(now, isRunning);
  }

  async undo(): Promise<void> {
    const { changes, changesAhead } = this.town.module.ask("panels", {});
    if (changes.length === 0) return;
    this.clock.play(false);
    const loss = `What you changed later in this run (${changesAhead} more) is undone with it.`;
    if (changesAhead > 0 && !(await ask("Undo?", loss, "Undo"))) return;
    this.town.undo();
    if (changes.at(-1)?.isInText) this.text.unapplied();
  }

  private select(id: Id | undefined): void {
    this.selected = id;
    this.map.select(id);
    explain(this.town, id);
    byId("sheet").scrollTop = 0;
    setText(byId("announcement"), byId("explanation").innerText);
  }

  private showPreview(at: Id): void {
    const service = this.town.preview?.service;
    this.clock.play(false);
    this.map.select(at);
    if (service) chooseService(service);
    this.takeLayers();
  }

  private takeLayers(): void {
    this.map.layers = chosenLayers(this.panels);
    this.finder.refresh(false);
  }

  private writePanels(): void {
    const { town } = this;
    const panels = (this.panels = town.module.ask("panels", {}));
    // What does not exist yet would be explained as gone.
    if (this.written.rewinds !== town.rewinds && this.selected && !town.module.ask("contains", { id: this.selected })) this.select(undefined);
    if (this.written.jumps !== town.jumps) {
      offerLayers(panels);
      this.map.layers = chosenLayers(panels);
      if (!town.preview) this.map.select(this.selected);
    }
    this.controls.refresh(panels);
    this.tools.refresh(panels);
    this.charts.refresh(panels.charts, panels.changes);
    this.finder.refresh(this.clock.isRunning);
    showStatus(panels);
    explain(town, this.selected);
    this.written = { revision: town.revision, jumps: town.jumps, rewinds: town.rewinds, at: performance.now() };
  }
}
