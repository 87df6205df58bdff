// One live chart for each of the series, with a line for each run and the timeline's changes marked.

import uPlot from "uplot";
import { byId, type Child, el, row, setText } from "./dom.js";
import type { Run } from "./history.js";
import { runColour } from "./palette.js";
import { type Measure, TICKS_PER_DAY } from "./protocol.js";
import { nextSample } from "./series.js";
import { type Event, events } from "./steps.js";
import type { Town } from "./town.js";
import { number, timeOfDay } from "./words.js";

const HEIGHT = 72;
const [GREY, MARK] = ["#9fadbf", "#ff9ecd"];
/** Other runs differ by their dashes too, so nothing rests on hue. */
const DASHES = [[4, 3], [1.5, 2.5], [8, 3], [6, 2, 1.5, 2]];
/** Of a frame. */
const BUDGET_MS = { running: 2, paused: 12 };
/** How near the pointer must be to a mark, in pixels. */
const MARK_REACH = 5;

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

interface Chart {
  measure: Measure;
  plot: uPlot;
  latest: HTMLElement;
  /** What it was last drawn from. */
  drawn?: string;
}

/** Its lines are the other runs, all of the first run faintly, and that one up to where it stands. */
function plotIn(figure: HTMLElement, isDaily: boolean, [run, ...others]: Run[], drawMarks: (plot: uPlot) => void): uPlot {
  const axis = { stroke: GREY, font: "10px sans-serif", ticks: { show: false }, gap: 3 };
  const [colour, line] = [runColour(run), { spanGaps: true, points: { show: false } }];
  const options: uPlot.Options = {
    width: 200,
    height: HEIGHT,
    padding: [7, 10, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    hooks: { draw: [drawMarks] },
    scales: {
      x: { time: false, range: ({ data: [days] }) => [days[0] ?? 0, Math.max(days[days.length - 1] ?? 0, (days[0] ?? 0) + 1)] },
      y: { range: (_, least, most) => [Math.min(0, least * 1.08), most > 0 ? most * 1.08 : least < 0 ? 0 : 1] },
    },
    axes: [
      { ...axis, size: 17, space: 44, grid: { show: false }, values: (_, days) => days.map((day, n) => (n ? `${day}` : `day ${day}`)) },
      { ...axis, size: 38, space: 17, grid: { stroke: "#263140", width: 1 }, values: (_, ticks) => ticks.map((tick) => (tick ? compact.format(tick) : "")) },
    ],
    series: [
      {},
      ...others.map((other) => ({ ...line, stroke: runColour(other), width: 1.25, dash: DASHES[other.number % DASHES.length] })),
      { ...line, stroke: `${colour}77` },
      { ...line, stroke: colour, fill: `${colour}22`, width: 1.5, points: { show: (plot) => plot.data[0].length === 1 || (isDaily && plot.scales.x.max! - plot.scales.x.min! < 8), size: 4, fill: colour } },
    ],
  };
  return new uPlot(options, [[], [], [], ...others.map(() => [])], figure);
}

for (const type of ["pointerdown", "scroll"]) document.addEventListener(type, () => (byId("tip").hidden = true), { capture: true });
// The charts scroll sideways, and most wheels turn only up and down.
byId("charts").addEventListener("wheel", ({ deltaX, deltaY }) => deltaX === 0 && byId("charts").scrollBy(deltaY, 0), { passive: true });

export class Charts {
  private charts: Chart[] = [];
  private measures: Measure[] = [];
  /** Those that the charts were made for. The one on show is the first. */
  private runs: Run[] = [];
  private marks: Event[] = [];
  private state = "";
  private turn = 0;
  private readonly sizes = new ResizeObserver(([{ contentRect }]) => {
    for (const { plot } of this.charts) plot.setSize({ width: contentRect.width, height: HEIGHT });
  });

  constructor(private readonly town: Town) {}

  get isStale(): boolean {
    return this.charts.length !== this.measures.length || this.charts.some(({ drawn }) => drawn !== this.state);
  }

  dispose(): void {
    this.sizes.disconnect();
    for (const { plot } of this.charts.splice(0)) (plot.root.parentElement?.remove(), plot.destroy());
    byId("tip").hidden = true;
  }

  refresh(all: Measure[]): void {
    // Applying content can add a service or a budget, and so a chart.
    const shown = all.filter(({ applies }) => applies);
    // Those of the town's own services, calls and columns come first: they are what it is about.
    const measures = [true, false].flatMap((isOwn) => shown.filter(({ key }) => key.includes(".") === isOwn));
    if (`${measures.map(({ key }) => key)}` !== `${this.measures.map(({ key }) => key)}`) this.dispose();
    this.measures = measures;
  }

  /** Makes and redraws as many charts as fit into a frame. */
  frame(isRunning: boolean): void {
    const { work, run, about, jumps } = this.town;
    const runs = [run, ...work.runs.filter((other) => other !== run && other.isOnCharts)];
    const [hasOtherRuns, { charts }] = [runs.length !== this.runs.length || runs.some((it, n) => it !== this.runs[n]), this];
    this.runs = runs;
    if (hasOtherRuns) for (const chart of charts) chart.drawn = undefined;
    const state = `${jumps} ${nextSample(about.tick, run.tick)}`;
    if (state !== this.state) [this.state, this.marks] = [state, events(this.town)];

    const deadline = performance.now() + BUDGET_MS[isRunning ? "running" : "paused"];
    while (this.isStale && performance.now() < deadline) {
      const chart = charts.length < this.measures.length ? this.add(this.measures[charts.length]) : charts[this.turn++ % charts.length];
      if (chart.drawn !== state) this.draw(chart);
    }
  }

  private add(measure: Measure): Chart {
    // A caption is cut at its end, so the name of a service or a call goes first.
    const [latest, caption] = [el("b"), measure.label.replace(/^(.*?): (.*)$/s, (_, what: string, name: string) => `${name}: ${what.toLowerCase()}`)];
    const figure = el("figure", { "data-measure": measure.key }, el("figcaption", { class: "row", title: `${measure.label}. ${measure.description}` }, el("span", {}, caption), latest));
    byId("charts").append(figure);
    if (this.charts.length === 0) this.sizes.observe(figure);
    const chart = { measure, latest, plot: this.plot(figure, measure), drawn: "" };
    this.charts.push(chart);
    return chart;
  }

  private plot(figure: HTMLElement, measure: Measure): uPlot {
    const [{ runs }, width] = [this, this.charts[0]?.plot.width];
    const plot = plotIn(figure, measure.isDaily, runs, (plot) => this.drawMarks(plot));
    if (width) plot.setSize({ width, height: HEIGHT });
    const cursor = plot.over.appendChild(el("div", { class: "cursor" }));
    plot.over.onpointermove = plot.over.onpointerdown = (event) => this.hover(measure, plot, runs, cursor, event);
    // A finger leaves as it is lifted, which is when the value comes into sight.
    plot.over.onpointerleave = ({ pointerType }) => (byId("tip").hidden = pointerType !== "touch");
    return plot;
  }

  private draw(chart: Chart): void {
    const [{ measure, plot: old }, [run, ...others]] = [chart, this.runs];
    // A plot is made for its lines.
    if (chart.drawn === undefined) {
      chart.plot = this.plot(old.root.parentElement!, measure);
      old.destroy();
    }
    const ticks = [...new Set(this.runs.flatMap(({ samples }) => samples.map(({ tick }) => tick)))].sort((a, b) => a - b);
    const column = ({ samples }: Run, until = Infinity) => {
      const values = new Map(samples.map(({ tick, values }) => [tick, values[measure.key]]));
      return ticks.map((tick) => (tick <= until ? values.get(tick) : null) ?? null);
    };
    const past = column(run, run.tick);
    // The whole run shows faintly where it lies ahead, after going back.
    chart.plot.setData([ticks.map((tick) => tick / TICKS_PER_DAY), ...others.map((other) => column(other)), column(run, run.furthest > run.tick ? Infinity : -1), past]);
    const value = past.findLast((value) => value !== null) ?? undefined;
    setText(chart.latest, value === undefined ? "–" : number(value));
    chart.drawn = this.state;
  }

  private drawMarks(plot: uPlot): void {
    const [{ ctx: pen, bbox }, size] = [plot, 4 * devicePixelRatio];
    pen.save();
    pen.setLineDash([]);
    for (const { tick, made } of this.marksIn(plot)) {
      const colour = made === undefined ? GREY : MARK;
      [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [colour, `${colour}66`, devicePixelRatio];
      const x = Math.min(plot.valToPos(tick / TICKS_PER_DAY, "x", true), bbox.left + bbox.width);
      pen.stroke(new Path2D(`M${x} ${bbox.top}v${bbox.height}`));
      pen.fill(new Path2D(`M${x} ${bbox.top}l${-size} ${-1.5 * size}h${2 * size}z`));
    }
    pen.restore();
  }

  /** The scenario's later entries lie beyond the chart. */
  private marksIn({ scales: { x } }: uPlot): Event[] {
    return this.marks.filter(({ tick, made }) => tick / TICKS_PER_DAY >= x.min! && (made !== undefined || tick / TICKS_PER_DAY <= x.max!));
  }

  private hover(measure: Measure, plot: uPlot, [run, ...others]: Run[], cursor: HTMLElement, { clientX }: PointerEvent): void {
    const box = plot.over.getBoundingClientRect();
    const [days, ...lines] = plot.data;
    const [whole, past] = lines.slice(-2);
    const away = (day: number) => Math.abs(Math.min(plot.valToPos(day, "x"), box.width) - (clientX - box.left));
    const drawn = [...days.keys()].filter((n) => lines.some((line) => line[n] !== null));
    // Where samples lie closer than pixels, the last one and whole days are what is meant.
    const cost = (n: number) => away(days[n]) - (n === drawn.at(-1) ? 3 : Number.isInteger(days[n]) ? 1.5 : 0);
    const place = drawn.reduce((best, n) => (cost(n) < cost(best) ? n : best), drawn[0]);
    const name = (run: Run) => el("bdi", { style: `color: ${runColour(run)}` }, run.name);
    const value = (label: Child, value?: number | null) => (typeof value === "number" ? [row(label, el("b", {}, number(value)))] : []);
    const marks = this.marksIn(plot).filter(({ tick }) => away(tick / TICKS_PER_DAY) <= MARK_REACH).slice(-5);

    const tip = byId("tip");
    tip.replaceChildren(
      el("small", {}, place === undefined ? "No day has ended yet." : timeOfDay(days[place] * TICKS_PER_DAY)),
      ...value(others.length > 0 ? name(run) : measure.label, past[place] ?? whole[place]),
      ...others.flatMap((other, n) => value(name(other), lines[n][place])),
      ...marks.map(({ label, made }) => el("div", { class: made === undefined ? "dim" : "mark" }, label)),
    );
    tip.hidden = false;
    cursor.style.left = `${plot.valToPos(days[place] ?? 0, "x")}px`;
    tip.style.left = `${Math.max(4, Math.min(clientX - tip.offsetWidth / 2, innerWidth - tip.offsetWidth - 4))}px`;
    tip.style.top = `${Math.max(4, box.top - tip.offsetHeight - 30)}px`;
  }
}
