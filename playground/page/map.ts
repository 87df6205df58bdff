// The map: a cached picture of the ground, an overlay, and the view that both are drawn in.

import { byId, el } from "./dom.js";
import type { Engine } from "./engine.js";
import { listen, ZOOM_STEP } from "./gestures.js";
import { paint } from "./ground.js";
import { keyOf, type Layers } from "./layers.js";
import { showLegend } from "./legend.js";
import { drawArea, drawCrews, drawDifferences, drawRoute, drawSelection } from "./overlay.js";
import { drawCall, type Pen } from "./palette.js";
import { Pick } from "./picking.js";
import type { Area, Id, Live, Questions } from "./protocol.js";
import { Refresh } from "./refresh.js";
import { type Shading, shading } from "./shading.js";
import { type Job, type Place, type Point, point, type Street, type Survey, survey } from "./survey.js";
import type { Town } from "./town.js";
import { View } from "./view.js";

/** Of a frame, for the ground. A paused city leaves more. */
const BUDGET_MS = { running: 6, paused: 12 };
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

/** The town as it was last read, and how it is looked at. */
interface Sight {
  survey: Survey;
  layers: Layers;
  view: View;
  /** The view that shows all of it. */
  fitted: View;
}

/** The map of one town. It takes over the canvases and their events. */
export class TownMap {
  layers?: Layers;
  private readonly canvas = byId<HTMLCanvasElement>("map");
  private readonly ground = byId<HTMLCanvasElement>("ground");
  private readonly hidden = el("canvas");
  private readonly sizes = new ResizeObserver(() => this.followSize());
  private readonly surveys: Refresh;
  private readonly motion: Refresh;
  /** None until the first survey has been read. */
  private sight?: Sight;
  /** An answer that has yet to be read. */
  private unread?: [[Questions["survey"][1], ArrayBuffer], Layers];
  /** The view that the ground was painted for. */
  private painted?: View;
  private job?: Job;
  private overlaid: unknown[] = [];
  private live: Live = { crews: [], calls: [], routes: [], selection: [] };
  /** The crews and calls, at their pixels. */
  private moving: Place[] = [];
  private hasHadCalls = false;
  private readonly shadings = new Map<string, Shading | undefined>();
  private selected?: Id;
  private area?: Area;
  /** Whether the view keeps the selection in sight, as it does until the user moves it. */
  private isFollowing = false;

  constructor(
    private readonly town: Town,
    onPick: (pick: Pick) => void,
    cancel: () => void,
    /** The map looks where the user had turned this one, if its town has the same outline. */
    private earlier?: TownMap,
  ) {
    this.surveys = new Refresh(town, SURVEY_INTERVAL_MS, (engine) => this.ask(engine));
    this.motion = new Refresh(town, 0, (engine) => this.locate(engine));
    this.sizes.observe(this.canvas);
    listen(this.canvas, {
      pan: (right, down) => this.move((view) => view.panned(right, down)),
      zoom: (factor, about) => this.zoom(factor, about),
      fit: () => this.fit(),
      pick: (at) => this.sight && onPick(this.pick(this.sight, at)),
      cancel,
    });
    byId("zoom-in").onclick = () => this.zoom(ZOOM_STEP);
    byId("zoom-out").onclick = () => this.zoom(1 / ZOOM_STEP);
    byId("fit").onclick = () => this.fit();
    this.canvas.ariaBusy = "true";
  }

  dispose(): void {
    this.sizes.disconnect();
    for (const canvas of [this.ground, this.canvas]) canvas.width = 1;
  }

  setLayers(layers: Layers): void {
    this.layers = layers;
    this.surveys.outdate();
  }

  /** With `isAgain`, it only takes the mark back from a preview. */
  select(id: Id | undefined, isAgain = false): void {
    if (!isAgain) [this.isFollowing, this.area] = [false, undefined];
    this.selected = id;
    this.motion.outdate();
  }

  /** Goes to the selection, and stays with it. Gives whether it has a place. */
  async frameSelection(): Promise<boolean> {
    this.isFollowing = true;
    await this.town.inTurn((engine) => this.locate(engine));
    return this.isFollowing && this.goTo(this.live.selection.map(point));
  }

  frameArea(area: Area): void {
    this.goTo((this.area = area).corners.map(point), true);
  }

  frame(isRunning: boolean): void {
    // A survey waits until the last has been painted, since it names the layout that it has.
    if (this.layers && !this.job && !this.unread) this.surveys.frame(isRunning);
    this.motion.frame(isRunning);
    if (this.unread || this.painted !== this.sight?.view) this.job ??= this.repaint();
    const deadline = performance.now() + BUDGET_MS[isRunning ? "running" : "paused"];
    while (this.job && performance.now() < deadline) if (this.job.next().done) this.job = undefined;

    const { sight } = this;
    const state = [sight?.view, this.painted, sight?.survey, this.live, this.area, this.town.preview, this.layers];
    if (sight && state.some((part, n) => part !== this.overlaid[n])) this.overlay(sight);
    this.overlaid = state;
    const isBusy = `${Boolean(this.job || this.unread) || this.surveys.isStale || this.motion.isStale || this.painted !== sight?.view}`;
    if (this.canvas.ariaBusy !== isBusy) this.canvas.ariaBusy = isBusy;
  }

  private async ask(engine: Engine): Promise<void> {
    const layers = this.layers!;
    // After going back, the layer may be of a definition that is yet to come. The panels then choose another.
    const isThere = !layers.ground.of || (await engine.ask("contains", { id: layers.ground.of }));
    if (isThere) this.unread = [await engine.exchange("survey", { layer: layers.ground, layout: this.sight?.survey.stamp }), layers];
  }

  private async locate(engine: Engine): Promise<void> {
    this.live = await engine.ask("live", { selected: this.selected });
    this.hasHadCalls ||= this.live.calls.length > 0;
  }

  private goTo(places: Point[], isArea = false): boolean {
    const { sight } = this;
    if (sight && places.length > 0) sight.view = sight.view.framing(places, sight.survey, isArea);
    return places.length > 0;
  }

  private move(way: (view: View) => View): void {
    if (this.sight) [this.sight.view, this.isFollowing] = [way(this.sight.view), false];
  }

  /** The buttons and keys zoom about the selection, if it is in sight. */
  private zoom(factor: number, about?: Point): void {
    const { sight } = this;
    if (about || !sight) return this.move((view) => view.zoomed(factor, about));
    const pixels = this.selection(sight);
    const [from, to] = [pixels[0], pixels[pixels.length - 1]];
    const middle = from && { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    sight.view = sight.view.zoomed(factor, middle && sight.view.shows(middle, middle, 0) ? middle : undefined);
  }

  private fit(): void {
    const { sight, canvas } = this;
    if (sight) this.move(() => (sight.fitted = View.fitting(sight.survey, canvas.clientWidth, canvas.clientHeight)));
  }

  private followSize(): void {
    const { sight, canvas } = this;
    if (!sight || sight.view === sight.fitted) this.fit();
    else sight.view = new View(sight.view.centre, sight.view.scale, canvas.clientWidth, canvas.clientHeight);
  }

  private firstSight(survey: Survey, layers: Layers): Sight {
    const [fitted, other] = [View.fitting(survey, this.canvas.clientWidth, this.canvas.clientHeight), this.earlier?.sight];
    const outline = ({ low, high }: Survey) => `${[low.x, low.y, high.x, high.y]}`;
    this.earlier = undefined;
    return { survey, layers, fitted, view: other && other.view !== other.fitted && outline(other.survey) === outline(survey) ? other.view : fitted };
  }

  private *repaint(): Job {
    if (this.unread) {
      const [answer, layers] = this.unread;
      const read = yield* survey(answer, this.sight?.survey);
      [this.sight, this.unread] = [this.sight ? Object.assign(this.sight, { survey: read, layers }) : this.firstSight(read, layers), undefined];
      // A link may have been clicked before there was a map.
      if (!this.painted && this.isFollowing) this.goTo(this.live.selection.map(point));
    }
    const { survey: shown, view, layers } = this.sight!;
    const key = keyOf(layers.ground) + shown.scale.unit;
    const shades = shading(layers.ground, shown.scale, this.shadings.get(key));
    this.shadings.set(key, shades);
    yield* paint(resize(this.hidden, view), { survey: shown, view, layers, shading: shades, hasLabels: !this.town.preview?.doors.length });
    resize(this.ground, view).drawImage(this.hidden, 0, 0, view.width, view.height);
    showLegend(layers, shown, shades, this.hasHadCalls);
    this.painted = view;
  }

  private overlay(sight: Sight): void {
    const [first, ...others] = this.selection(sight);
    // Only a crew moves out of sight by itself.
    if (this.isFollowing && first && others.length === 0 && !sight.view.shows(first, first, -30)) this.goTo(this.live.selection.map(point));

    const [{ view, survey, layers }, { painted, live, area }, { preview }] = [sight, this, this.town];
    if (painted) {
      // Until the ground is painted for this view, the old picture is moved into place.
      const [zoom, centre] = [view.scale / painted.scale, view.pixel(painted.centre)];
      const [width, height] = [painted.width * zoom, painted.height * zoom];
      const matrix = [width / view.width, 0, 0, height / view.height, centre.x - width / 2, centre.y - height / 2];
      this.ground.style.transform = painted === view ? "" : `matrix(${matrix.join()})`;
    }
    const [pen, size] = [resize(this.canvas, view), view.markerSize(survey)];
    const placed = <T extends Point>(things: T[]) => things.map((it) => ({ ...it, ...view.pixel(it) }));
    const [crews, calls] = [placed(this.layers?.crews ? live.crews : []), placed(live.calls)];
    pen.clearRect(0, 0, view.width, view.height);
    drawSelection(pen, this.selection(sight), size);
    if (area) drawArea(pen, placed(area.corners.map(point)));
    if (preview?.layer && keyOf(preview.layer) === keyOf(layers.ground)) drawDifferences(pen, view, preview.doors, size);
    if (this.layers?.crews) for (const route of live.routes) drawRoute(pen, placed(route.map(point)));
    for (const { x, y } of calls) drawCall(pen, x, y, Math.max(9, size));
    drawCrews(pen, crews.filter((crew) => view.shows(crew)), size);
    this.moving = [...crews, ...calls];
  }

  /** The pixel of the selected thing, or those of a road's course. */
  private selection({ survey, view }: Sight): Point[] {
    const site = survey.sites.find(({ id }) => id === this.selected);
    return site ? view.markers({ ...survey, sites: [site] }) : this.live.selection.map((at) => view.pixel(point(at)));
  }

  private pick({ view, survey, layers }: Sight, at?: Point): Pick {
    const sites = view.markersShown(survey, layers.buildings);
    const isFavoured = ({ id, trade, way }: Street) => way === "pipe" && (id === this.selected || trade === (layers.trade ?? survey.scale.carrier));
    return new Pick(survey, view, [...this.moving, ...sites], at ?? { x: view.width / 2, y: view.height / 2 }, at ? CLICK_REACH : Infinity, isFavoured);
  }
}
