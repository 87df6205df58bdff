// The map: a cached picture of the ground, and over it the crews and the selection.

import { Activity, BurghError, type Id } from "burgh";
import { byId, el } from "./dom.js";
import { paint } from "./ground.js";
import { showLegend } from "./legend.js";
import { whereabouts } from "./locate.js";
import { drawCrew, NIGHT, type Pen } from "./palette.js";
import { type Job, type Place, type Point, type Survey, survey } from "./survey.js";
import type { Town } from "./town.js";
import { View } from "./view.js";

const BUDGET_MS = 3;
/** The least time between two readings of a running city. */
const SURVEY_INTERVAL_MS = 250;
const ARROWS: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const isShown = (layer: string) => byId<HTMLInputElement>(`show-${layer}`).checked;

const stamps = new Map<number, ImageBitmap>();

/** Copying a picture of a crew takes far less time than drawing its outline. */
function crewStamp(size: number, isWorking: boolean): ImageBitmap {
  const key = isWorking ? -size : size;
  if (!stamps.has(key)) {
    const canvas = new OffscreenCanvas(2 * size + 6, 2 * size + 6);
    drawCrew(canvas.getContext("2d")!, size + 3, size + 3, size, isWorking);
    stamps.set(key, canvas.transferToImageBitmap());
  }
  return stamps.get(key)!;
}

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
  private readonly sizes = new ResizeObserver(() => this.follow());
  private survey: Survey;
  private surveyed = { revision: 0, at: 0 };
  private view: View;
  private fitted: View;
  /** The view that the ground was painted for. */
  private painted?: View;
  private areLayersStale = false;
  private job?: Job;
  private overlaid: unknown[] = [];
  private crews: Place[] = [];
  private mostCoverage = 0;
  private selected?: Id;

  constructor(
    private readonly town: Town,
    private readonly onPick: (id: Id | undefined) => void,
  ) {
    const reading = survey(town.city);
    let step = reading.next();
    while (!step.done) step = reading.next();
    this.survey = step.value;
    this.view = this.fitted = this.fit();
    this.sizes.observe(this.canvas);
    this.listenToPointer();
    this.canvas.onkeydown = (event) => this.press(event);
    byId("zoom-in").onclick = () => (this.view = this.view.zoomed(1.5));
    byId("zoom-out").onclick = () => (this.view = this.view.zoomed(1 / 1.5));
    byId("fit").onclick = () => this.fit();
    byId("layers").onchange = () => (this.areLayersStale = true);
  }

  dispose(): void {
    this.sizes.disconnect();
  }

  /** Marks a thing, and brings it into sight. */
  select(id: Id | undefined): void {
    this.selected = id;
    const [first] = this.selection();
    if (first && !this.view.shows(first, first, 0) && !this.selection().some((at) => this.view.shows(at, at, 0))) {
      this.view = this.view.panned(first.x - this.view.width / 2, first.y - this.view.height / 2);
    }
  }

  frame(now: number): void {
    const isDue = this.town.revision !== this.surveyed.revision && now - this.surveyed.at > SURVEY_INTERVAL_MS;
    if (isDue || this.areLayersStale || this.painted !== this.view) this.job ??= this.repaint(isDue);
    const deadline = performance.now() + BUDGET_MS;
    try {
      while (this.job && performance.now() < deadline) if (this.job.next().done) this.job = undefined;
    } catch (error) {
      this.job = undefined;
      // The timeline removed something in the middle of a survey, so the next frame begins anew.
      if (!(error instanceof BurghError && error.code === "staleId")) throw error;
    }
    const state = [this.view, this.painted, this.town.revision, this.selected, isShown("crews")];
    if (state.some((part, n) => part !== this.overlaid[n])) this.overlay();
    this.overlaid = state;
  }

  private fit(): View {
    return (this.view = this.fitted = View.fitting(this.survey, this.canvas.clientWidth, this.canvas.clientHeight));
  }

  /** Keeps up with the canvas's size. */
  private follow(): void {
    if (this.view === this.fitted) this.fit();
    else this.view = new View(this.view.centre, this.view.scale, this.canvas.clientWidth, this.canvas.clientHeight);
  }

  private *repaint(resurvey: boolean): Job {
    if (resurvey) {
      const revision = this.town.revision;
      this.survey = yield* survey(this.town.city);
      this.surveyed = { revision, at: performance.now() };
    }
    // The scale only grows, so that coverage that falls is seen to fall. A few peaks do not set it.
    const { nodes } = this.survey;
    let most = Math.max(this.mostCoverage, 1);
    while (nodes.filter((node) => node.coverage > most).length > nodes.length / 20) most = Math.ceil(most * 1.25);
    if (most > this.mostCoverage) showLegend((this.mostCoverage = most));
    const view = this.view;
    const layers = { coverage: isShown("coverage") ? this.mostCoverage : undefined, buildings: isShown("buildings") };
    this.areLayersStale = false;
    yield* paint(resize(this.hidden, view), this.town, this.survey, view, layers);
    resize(this.ground, view).drawImage(this.hidden, 0, 0, view.width, view.height);
    this.painted = view;
  }

  private overlay(): void {
    const { view, painted } = this;
    if (painted) {
      // Until the ground is painted for this view, the old picture is moved into place.
      const [zoom, centre] = [view.scale / painted.scale, view.pixel(painted.centre)];
      const [width, height] = [painted.width * zoom, painted.height * zoom];
      const matrix = [width / view.width, 0, 0, height / view.height, centre.x - width / 2, centre.y - height / 2];
      this.ground.style.transform = painted === view ? "" : `matrix(${matrix.join()})`;
    }
    const [pen, size] = [resize(this.canvas, view), view.markerSize(this.survey)];
    pen.clearRect(0, 0, view.width, view.height);
    this.drawSelection(pen, size);
    this.crews = [];
    if (!isShown("crews")) return;
    const ids = this.town.city.crews();
    const crews = this.town.city.readCrews(ids, ["activity", "hasPosition", "positionX", "positionY"]);
    for (let n = 0; n < ids.length; n++) {
      const [activity, at] = [Activity[crews.activity[n]], view.pixel({ x: crews.positionX[n], y: crews.positionY[n] })];
      if (!crews.hasPosition[n] || activity === "idle" || activity === "refilling" || !view.shows(at)) continue;
      this.crews.push({ id: ids[n], ...at });
      const stamp = crewStamp(Math.round(Math.max(4, size * 0.65) * devicePixelRatio), activity === "repairing");
      // On whole pixels, a stamp is copied without blending its neighbours.
      const [left, top] = [at.x, at.y].map((pixel) => Math.round(pixel * devicePixelRatio - stamp.width / 2) / devicePixelRatio);
      pen.drawImage(stamp, left, top, stamp.width / devicePixelRatio, stamp.height / devicePixelRatio);
    }
  }

  /** The pixel of the selected thing, or the two of a road's ends. */
  private selection(): Point[] {
    if (this.selected === undefined) return [];
    const { depots, buildings } = this.view.markers(this.survey);
    const marker = [...depots, ...buildings].find(({ id }) => id === this.selected);
    return marker ? [marker] : whereabouts(this.town.city, this.selected).map((at) => this.view.pixel(at));
  }

  private drawSelection(pen: Pen, size: number): void {
    const [from, to = from] = this.selection();
    if (!from) return;
    const [angle, radius] = [Math.atan2(to.y - from.y, to.x - from.x) + Math.PI / 2, from === to ? size * 1.15 + 5 : size / 2 + 3];
    pen.beginPath();
    pen.arc(from.x, from.y, radius, angle, angle + Math.PI);
    pen.arc(to.x, to.y, radius, angle + Math.PI, angle);
    pen.closePath();
    for (const [colour, width] of [[NIGHT, 5], ["#fff", 2]] as const) {
      [pen.strokeStyle, pen.lineWidth] = [colour, width];
      pen.stroke();
    }
  }

  private pick(at: Point, reach: number): void {
    const { parks, depots, buildings } = this.view.markers(this.survey);
    const markers = [...this.crews, ...parks, ...depots, ...(isShown("buildings") ? buildings : [])];
    this.onPick(this.view.pick(this.survey, markers, at, reach));
  }

  private listenToPointer(): void {
    const pixelOf = (event: MouseEvent) => ({ x: event.offsetX, y: event.offsetY });
    let held: { last: Point; travelled: number } | undefined;
    this.canvas.onpointerdown = (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      this.canvas.setPointerCapture(event.pointerId);
      held = { last: pixelOf(event), travelled: 0 };
    };
    this.canvas.onpointermove = (event) => {
      if (!held || !event.isPrimary) return;
      const [right, down] = [held.last.x - event.offsetX, held.last.y - event.offsetY];
      held = { last: pixelOf(event), travelled: held.travelled + Math.hypot(right, down) };
      this.view = this.view.panned(right, down);
    };
    this.canvas.onpointerup = (event) => {
      if (held && held.travelled < 5) this.pick(pixelOf(event), 12);
    };
    this.canvas.onlostpointercapture = () => (held = undefined);
    this.canvas.onwheel = (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      this.view = this.view.zoomed(Math.exp(-pixels / 400), pixelOf(event));
    };
  }

  private press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, stride] = [ARROWS[event.key], event.shiftKey ? 5 : 40];
    if (arrow) this.view = this.view.panned(arrow[0] * stride, arrow[1] * stride);
    else if (event.key === "+" || event.key === "=") this.view = this.view.zoomed(1.5);
    else if (event.key === "-") this.view = this.view.zoomed(1 / 1.5);
    else if (event.key === "0") this.fit();
    else if (event.key === "Enter") this.pick({ x: this.view.width / 2, y: this.view.height / 2 }, Infinity);
    else if (event.key === "Escape") this.onPick(undefined);
    else return;
    event.preventDefault();
  }
}
