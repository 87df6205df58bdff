// The map: a cached picture of the ground, an overlay, and the view that both are drawn in.

import { byId, el } from "./dom.js";
import { listen, ZOOM_STEP } from "./gestures.js";
import { paint } from "./ground.js";
import type { Layers } from "./layers.js";
import { showLegend } from "./legend.js";
import { drawCrews, drawDifferences, drawSelection } from "./overlay.js";
import type { Pen } from "./palette.js";
import { Pick } from "./picking.js";
import type { Id } from "./protocol.js";
import { crews, finish, type Job, type Place, type Point, type Survey, survey } from "./survey.js";
import type { Town } from "./town.js";
import { View } from "./view.js";

/** Of a frame, for the ground. A paused city leaves more. */
const BUDGET_MS = { running: 3, paused: 10 };
/** The least time between two readings of a running city. */
const SURVEY_INTERVAL_MS = 250;
const CLICK_REACH = 12;

function resize(canvas: HTMLCanvasElement, view: View): Pen {
  const [width, height] = [view.width, view.height].map((pixels) => Math.max(1, Math.round(pixels * devicePixelRatio)));
  if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
  // The hidden canvas is painted by the processor, where its time can be budgeted.
  const pen = canvas.getContext("2d", { willReadFrequently: !canvas.isConnected })!;
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  return pen;
}

/** The map of one town. It takes over the canvases and their events. */
export class TownMap {
  private readonly canvas = byId<HTMLCanvasElement>("map");
  private readonly ground = byId<HTMLCanvasElement>("ground");
  private readonly hidden = el("canvas");
  private readonly sizes = new ResizeObserver(() => this.followSize());
  private survey: Survey;
  private surveyed: { revision: number; layers: Layers; at: number };
  private view: View;
  private fitted: View;
  /** The view that the ground was painted for. */
  private painted?: View;
  private job?: Job;
  private overlaid: unknown[] = [];
  private crews: Place[] = [];
  /** By service. It only grows, so that coverage that falls is seen to fall. */
  private readonly mostCoverage = new Map<Id, number>();
  private legend = "";
  private selected?: Id;
  /** Whether the view keeps the selection in sight, as it does until the user moves it. */
  private isFollowing = false;

  constructor(
    private readonly town: Town,
    public layers: Layers,
    onPick: (pick: Pick) => void,
    cancel: () => void,
  ) {
    this.survey = finish(survey(town.module, layers.service.id));
    this.surveyed = { revision: town.revision, layers, at: 0 };
    this.view = this.fitted = this.fit();
    this.sizes.observe(this.canvas);
    listen(this.canvas, {
      pan: (right, down) => this.moveTo(this.view.panned(right, down)),
      zoom: (factor, about) => this.zoom(factor, about),
      fit: () => this.fit(),
      pick: (at) => onPick(this.pick(at)),
      cancel,
    });
    byId("zoom-in").onclick = () => this.zoom(ZOOM_STEP);
    byId("zoom-out").onclick = () => this.zoom(1 / ZOOM_STEP);
    byId("fit").onclick = () => this.fit();
  }

  dispose(): void {
    this.sizes.disconnect();
  }

  /** Looks where the user had turned another map, if that one's town has the same outline. */
  lookAs({ view, fitted, survey }: TownMap): void {
    const outline = ({ low, high }: Survey) => `${[low.x, low.y, high.x, high.y]}`;
    if (view !== fitted && outline(survey) === outline(this.survey)) this.moveTo(view);
  }

  select(id: Id | undefined): void {
    [this.selected, this.isFollowing] = [id, false];
  }

  /** Goes to the selection, and stays with it. Gives whether it has a place. */
  frameSelection(): boolean {
    const [from, to = from] = this.whereabouts();
    if (from) [this.view, this.isFollowing] = [this.view.framing(from, to, this.survey), true];
    return from !== undefined;
  }

  frame(now: number, isRunning: boolean): void {
    const { town, surveyed } = this;
    const isStale = () => town.revision !== this.surveyed.revision || this.layers !== this.surveyed.layers;
    const isDue = isStale() && (!isRunning || this.layers !== surveyed.layers || now - surveyed.at > SURVEY_INTERVAL_MS);
    if (isDue || this.painted !== this.view) this.job ??= this.repaint(isDue);
    const deadline = performance.now() + BUDGET_MS[isRunning ? "running" : "paused"];
    while (this.job && performance.now() < deadline) if (this.job.next().done) this.job = undefined;

    const state = [this.view, this.painted, this.survey, town.revision, this.selected, this.layers];
    if (state.some((part, n) => part !== this.overlaid[n])) this.overlay();
    this.overlaid = state;
    const isBusy = `${this.job !== undefined || isStale() || this.painted !== this.view}`;
    if (this.canvas.ariaBusy !== isBusy) this.canvas.ariaBusy = isBusy;
  }

  private moveTo(view: View): void {
    [this.view, this.isFollowing] = [view, false];
  }

  /** The buttons and keys zoom about the selection, if it is in sight. */
  private zoom(factor: number, about?: Point): void {
    if (about) return this.moveTo(this.view.zoomed(factor, about));
    const [from, to = from] = this.selection();
    const middle = from && { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    this.view = this.view.zoomed(factor, middle && this.view.shows(middle, middle, 0) ? middle : undefined);
  }

  private fit(): View {
    this.moveTo((this.fitted = View.fitting(this.survey, this.canvas.clientWidth, this.canvas.clientHeight)));
    return this.fitted;
  }

  private followSize(): void {
    if (this.view === this.fitted) this.fit();
    else this.view = new View(this.view.centre, this.view.scale, this.canvas.clientWidth, this.canvas.clientHeight);
  }

  private *repaint(resurvey: boolean): Job {
    const { module, revision } = this.town;
    if (resurvey) {
      const { layers } = this;
      this.survey = yield* survey(module, layers.service.id);
      this.surveyed = { revision, layers, at: performance.now() };
    }
    const [{ view }, { layers }] = [this, this.surveyed];
    const name = this.town.preview?.doors.length ? undefined : (id: Id) => module.ask("thing", { id }).name;
    const scene = { survey: this.survey, view, layers, mostCoverage: this.scaleCoverage(layers), name };
    yield* paint(resize(this.hidden, view), scene);
    resize(this.ground, view).drawImage(this.hidden, 0, 0, view.width, view.height);
    this.painted = view;
  }

  /** The coverage that gets the lightest colour. A few peaks do not set it. */
  private scaleCoverage(layers: Layers): number {
    const [{ nodes }, { ground, service }] = [this.survey, layers];
    let most = this.mostCoverage.get(service.id) ?? 1;
    while (nodes.filter((node) => node.coverage > most).length > nodes.length / 20) most = Math.ceil(most * 1.25);
    this.mostCoverage.set(service.id, most);
    if (this.legend !== (this.legend = `${ground} ${service.id} ${most}`)) showLegend(layers, most);
    return most;
  }

  private overlay(): void {
    const [first, ...others] = this.selection();
    // Only a crew moves out of sight by itself.
    if (this.isFollowing && first && others.length === 0 && !this.view.shows(first, first, -30)) this.frameSelection();

    const { view, painted, town } = this;
    if (painted) {
      // Until the ground is painted for this view, the old picture is moved into place.
      const [zoom, centre] = [view.scale / painted.scale, view.pixel(painted.centre)];
      const [width, height] = [painted.width * zoom, painted.height * zoom];
      const matrix = [width / view.width, 0, 0, height / view.height, centre.x - width / 2, centre.y - height / 2];
      this.ground.style.transform = painted === view ? "" : `matrix(${matrix.join()})`;
    }
    const [pen, size] = [resize(this.canvas, view), view.markerSize(this.survey)];
    pen.clearRect(0, 0, view.width, view.height);
    if (town.preview?.service === this.layers.service.id) drawDifferences(pen, view, town.preview.doors, size);
    drawSelection(pen, this.selection(), size);
    const out = this.layers.crews ? crews(town.module).map((crew) => ({ ...crew, ...view.pixel(crew) })) : [];
    drawCrews(pen, out.filter((crew) => view.shows(crew)), size);
    this.crews = out;
  }

  private whereabouts(): Point[] {
    return this.selected === undefined ? [] : this.town.module.ask("locate", { id: this.selected }).map(([x, y]) => ({ x, y }));
  }

  /** The pixel of the selected thing, or the two of a road's ends. */
  private selection(): Point[] {
    const site = this.survey.sites.find(({ id }) => id === this.selected);
    return site ? this.view.markers({ ...this.survey, sites: [site] }) : this.whereabouts().map((at) => this.view.pixel(at));
  }

  private pick(at?: Point): Pick {
    const { view, survey, layers } = this;
    const sites = view.markers(survey).filter(({ kind }) => layers.buildings || kind !== "building");
    return new Pick(survey, view, [...this.crews, ...sites], at ?? { x: view.width / 2, y: view.height / 2 }, at ? CLICK_REACH : Infinity);
  }
}
