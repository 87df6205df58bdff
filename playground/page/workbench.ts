// One town on the page: its views, the selection, and what each frame does for them.

import { Charts } from "./charts.js";
import { Clock } from "./clock.js";
import { Controls } from "./controls.js";
import { ask, byId, setText } from "./dom.js";
import type { Engine } from "./engine.js";
import { Finder } from "./finder.js";
import type { Run, Step } from "./history.js";
import { explain } from "./inspector.js";
import { chooseLayer, chosenLayers, offerLayers, resetLayers } from "./layers.js";
import { TownMap } from "./map.js";
import type { Area, Id, Panels } from "./protocol.js";
import { Pyramid } from "./pyramid.js";
import { Refresh } from "./refresh.js";
import { Runs } from "./runs.js";
import { resetStatus, showStatus } from "./status.js";
import { Steps } from "./steps.js";
import { Tools } from "./tools.js";
import type { Town } from "./town.js";
import { timeOfDay } from "./words.js";

/** How often the words beside the map follow a running city. */
const PANEL_INTERVAL_MS = 300;
/** Where the panels lie under the map and not beside it. `style.css` has the same width. */
const narrow = matchMedia("(max-width: 900px)");

/** What the workbench asks of the desk. */
interface Host {
  define(tables: string[]): void;
  turnTo(run: Run, tick?: number): Promise<void>;
  /** An edit that had been applied was undone. */
  unapplied(): void;
  /** The list of runs has changed. */
  changed(): void;
  town(): Town | undefined;
}

export class Workbench {
  private readonly clock: Clock;
  private readonly charts: Charts;
  private readonly pyramid: Pyramid;
  private readonly controls: Controls;
  private readonly finder: Finder;
  private readonly tools: Tools;
  private readonly map: TownMap;
  private readonly runs: Runs;
  private readonly steps: Steps;
  private readonly words: Refresh;
  private panels?: Panels;
  private selected?: Id;
  private written = { jumps: -1, rewinds: 0, selected: undefined as Id | undefined };

  constructor(
    readonly town: Town,
    private readonly host: Host,
    /** That of another run of the same work, whose layers and view are kept. */
    earlier?: Workbench,
  ) {
    if (!earlier) resetLayers();
    this.words = new Refresh(town, PANEL_INTERVAL_MS, (engine) => this.writePanels(engine));
    this.clock = new Clock(town);
    this.charts = new Charts(town);
    this.pyramid = new Pyramid(town);
    this.controls = new Controls(town);
    this.runs = new Runs(town, { turnTo: (run) => this.turnTo(run), changed: host.changed, town: host.town });
    this.steps = new Steps(town, (tick, made) => (this.clock.play(false), town.goTo(tick, made)));
    this.finder = new Finder(town, () => this.map.layers?.ground, (area) => this.visitArea(area));
    this.tools = new Tools(town, {
      previewed: (at) => this.showPreview(at),
      built: (thing) => this.select(thing),
      called: (call) => (this.select(call), this.clock.watch()),
      define: host.define,
    });
    this.map = new TownMap(
      town,
      (pick) => this.tools.use(pick) || this.select(pick.thing()),
      () => this.tools.cancel() || this.select(undefined),
      earlier?.map,
    );
    byId("layers").onchange = () => this.takeLayers();
    byId("close-sheet").onclick = () => this.select(undefined);
    byId("undo").onclick = () => this.undo();
    byId("redo").onclick = () => this.redo();
    setText(byId("attribution"), town.about.attribution ?? "");
  }

  dispose(): void {
    this.clock.play(false);
    this.town.close();
    this.charts.dispose();
    this.map.dispose();
    // The next town takes a moment to fill them, and these would pass for its own.
    for (const id of ["policies", "depots", "changes", "stats", "results", "explanation", "verdicts", "runs"]) byId(id).replaceChildren();
    byId("inspector").ariaBusy = "true";
  }

  /** Selects a thing from a link, and takes the map to it. */
  async visit(id: Id): Promise<void> {
    this.select(id);
    if ((await this.map.frameSelection()) && narrow.matches) byId("stage").scrollIntoView();
  }

  frame(elapsedMs: number): void {
    this.clock.frame(elapsedMs);
    const { isRunning } = this.clock;
    for (const view of [this.words, this.finder, this.map]) view.frame(isRunning);
    if (this.town.pending === 0) for (const view of [this.runs, this.steps, this.charts, this.pyramid]) view.frame(isRunning);
    const isBusy = `${this.words.isStale || this.finder.isStale || this.charts.isStale}`;
    if (byId("inspector").ariaBusy !== isBusy) byId("inspector").ariaBusy = isBusy;
  }

  turnTo(run: Run, tick?: number): Promise<void> {
    this.clock.play(false);
    return this.host.turnTo(run, tick);
  }

  async undo(agreed?: Step): Promise<void> {
    this.clock.play(false);
    const [step, isUndone] = (await this.town.undo(agreed)) ?? [];
    if (!step) return;
    if (isUndone) return void (step.text !== undefined && this.host.unapplied());
    const consequence = `That takes the city back to ${timeOfDay(step.tick).toLowerCase()}. What has been run since stays, as ${this.town.run.name}.`;
    if (await ask(`Undo “${step.label}”?`, consequence, "Undo")) await this.undo(step);
  }

  redo(): void {
    this.clock.play(false);
    void this.town.redo();
  }

  private select(id: Id | undefined): void {
    this.selected = id;
    this.map.select(id);
    this.words.outdate();
  }

  private visitArea(area: Area): void {
    this.select(undefined);
    this.map.frameArea(area);
    if (narrow.matches) byId("stage").scrollIntoView();
  }

  private showPreview(at: Id): void {
    const layer = this.town.preview?.layer;
    this.clock.play(false);
    this.map.select(at);
    if (layer) chooseLayer(layer);
    this.takeLayers();
  }

  private takeLayers(): void {
    if (this.panels) this.map.setLayers(chosenLayers(this.panels));
    this.finder.outdate();
  }

  private async writePanels(engine: Engine): Promise<void> {
    const { town, written } = this;
    const [panels, { jumps, rewinds }] = [await engine.ask("panels", {}), town];
    // What does not exist yet would be explained as gone.
    if (written.rewinds !== rewinds && this.selected && !(await engine.ask("contains", { id: this.selected }))) this.select(undefined);
    const { selected } = this;
    const explanation = await engine.ask("explain", { id: selected });
    // A control that has just been set would flick back.
    if (town.pending > 0) return this.words.outdate();

    if (!this.panels) resetStatus(panels);
    const hasOtherLayers = JSON.stringify([panels.layers, panels.districts]) !== JSON.stringify([this.panels?.layers, this.panels?.districts]);
    this.panels = panels;
    if (hasOtherLayers) (offerLayers(panels), this.takeLayers());
    if (written.jumps !== jumps && !town.preview) this.map.select(this.selected, true);
    this.controls.refresh(panels);
    this.tools.refresh(panels);
    this.charts.refresh(panels.charts);
    showStatus(panels);
    explain(town, explanation);
    if (written.selected !== selected) {
      byId("sheet").scrollTop = 0;
      setText(byId("announcement"), byId("explanation").innerText);
    }
    this.written = { jumps, rewinds, selected };
  }
}
