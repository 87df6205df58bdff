// One live chart for each of the series, with the earlier run behind it and the user's changes marked.

import uPlot from "uplot";
import { byId, el, row, setText } from "./dom.js";
import { type Mark, type Measure, TICKS_PER_DAY } from "./protocol.js";
import type { Sample } from "./series.js";
import type { Town } from "./town.js";
import { number, timeOfDay } from "./words.js";

const HEIGHT = 72;
const [BLUE, YELLOW, GREY, MARK] = ["#7cc4ff", "#ffc857", "#9fadbf", "#ff9ecd"];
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

function plotIn(figure: HTMLElement, isDaily: boolean, drawMarks: (plot: uPlot) => void): uPlot {
  const axis = { stroke: GREY, font: "10px sans-serif", ticks: { show: false }, gap: 3 };
  const [colour, line] = [isDaily ? YELLOW : BLUE, { spanGaps: true, points: { show: false } }];
  const options: uPlot.Options = {
    width: 200,
    height: HEIGHT,
    padding: [7, 10, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    hooks: { draw: [drawMarks] },
    scales: {
      x: { time: false, range: ({ data: [days] }) => [days[0] ?? 0, Math.max(days[days.length - 1] ?? 0, (days[0] ?? 0) + 1)] },
      y: { range: (_, _least, most) => [0, most > 0 ? most * 1.08 : 1] },
    },
    axes: [
      { ...axis, size: 17, space: 44, grid: { show: false }, values: (_, days) => days.map((day, n) => (n ? `${day}` : `day ${day}`)) },
      { ...axis, size: 38, space: 17, grid: { stroke: "#263140", width: 1 }, values: (_, ticks) => ticks.map((tick) => (tick ? compact.format(tick) : "")) },
    ],
    series: [
      {},
      { ...line, stroke: GREY, dash: [3, 3] },
      { ...line, stroke: `${colour}77` },
      { ...line, stroke: colour, fill: `${colour}22`, width: 1.5, points: { show: (plot) => plot.data[0].length === 1 || (isDaily && plot.scales.x.max! - plot.scales.x.min! < 8), size: 4, fill: colour } },
    ],
  };
  return new uPlot(options, [[], [], [], []], figure);
}

for (const type of ["pointerdown", "scroll"]) document.addEventListener(type, () => (byId("tip").hidden = true), { capture: true });
// The charts scroll sideways, and most wheels turn only up and down.
byId("charts").addEventListener("wheel", ({ deltaX, deltaY }) => deltaX === 0 && byId("charts").scrollBy(deltaY, 0), { passive: true });

export class Charts {
  private charts: Chart[] = [];
  private marks: Mark[] = [];
  private turn = 0;
  private readonly sizes = new ResizeObserver(([{ contentRect }]) => {
    for (const { plot } of this.charts) plot.setSize({ width: contentRect.width, height: HEIGHT });
  });

  constructor(private readonly town: Town) {}

  dispose(): void {
    this.sizes.disconnect();
    for (const { plot } of this.charts) plot.destroy();
    byId("charts").replaceChildren();
    byId("tip").hidden = true;
  }

  refresh(all: Measure[], marks: Mark[]): void {
    this.marks = marks;
    // Applying content can add a service or a budget, and so a chart.
    const measures = all.filter(({ applies }) => applies);
    if (measures.length === this.charts.length && measures.every(({ key }, n) => key === this.charts[n].measure.key)) return;
    this.dispose();
    this.charts = measures.map((measure) => this.add(measure));
    this.sizes.observe(byId("charts").children[0]);
  }

  /** Redraws the stale charts, but while the city runs only one in each frame. */
  frame(isRunning: boolean): void {
    const { series, tick, jumps } = this.town;
    const state = `${jumps} ${series.nextTick(tick)} ${this.marks.length}`;
    for (let left = isRunning ? 1 : this.charts.length; left > 0; left--) {
      const chart = this.charts[this.turn++ % this.charts.length];
      if (chart.drawn !== state) this.draw(chart);
      chart.drawn = state;
    }
  }

  private add(measure: Measure): Chart {
    const latest = el("b");
    const figure = el("figure", { "data-measure": measure.key }, el("figcaption", { class: "row", title: measure.description }, el("span", {}, measure.label), latest));
    byId("charts").append(figure);
    const chart = { measure, latest, plot: plotIn(figure, measure.isDaily, (plot) => this.drawMarks(plot)) };
    const cursor = chart.plot.over.appendChild(el("div", { class: "cursor" }));
    chart.plot.over.onpointermove = chart.plot.over.onpointerdown = (event) => this.hover(chart, cursor, event);
    // A finger leaves as it is lifted, which is when the value comes into sight.
    chart.plot.over.onpointerleave = ({ pointerType }) => (byId("tip").hidden = pointerType !== "touch");
    return chart;
  }

  private draw({ measure, plot, latest }: Chart): void {
    const { series, tick: now } = this.town;
    const byTick = (samples: Sample[]) => new Map(samples.map(({ tick, values }) => [tick, values[measure.key]]));
    const [earlier, run] = [byTick(series.earlier), byTick(series.run)];
    const ticks = [...new Set([...series.earlier, ...series.run].map(({ tick }) => tick))].sort((a, b) => a - b);
    const column = (values: Map<number, number>, until = Infinity) => ticks.map((tick) => (tick <= until ? values.get(tick) : null) ?? null);
    const past = column(run, now);
    // The whole run shows faintly where it lies ahead, after going back.
    plot.setData([ticks.map((tick) => tick / TICKS_PER_DAY), column(earlier), column(run, series.furthest > now ? Infinity : -1), past]);
    const value = past.findLast((value) => value !== null) ?? undefined;
    setText(latest, value === undefined ? "–" : number(value));
  }

  private drawMarks(plot: uPlot): void {
    const [{ ctx: pen, bbox }, size] = [plot, 4 * devicePixelRatio];
    pen.save();
    pen.setLineDash([]);
    [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [MARK, `${MARK}88`, devicePixelRatio];
    for (const { tick } of this.marks) {
      const x = Math.min(plot.valToPos(tick / TICKS_PER_DAY, "x", true), bbox.left + bbox.width);
      pen.stroke(new Path2D(`M${x} ${bbox.top}v${bbox.height}`));
      pen.fill(new Path2D(`M${x} ${bbox.top}l${-size} ${-1.5 * size}h${2 * size}z`));
    }
    pen.restore();
  }

  private hover({ measure, plot }: Chart, cursor: HTMLElement, { clientX }: PointerEvent): void {
    const box = plot.over.getBoundingClientRect();
    const [days, earlier, whole, past] = plot.data;
    const away = (day: number) => Math.abs(Math.min(plot.valToPos(day, "x"), box.width) - (clientX - box.left));
    const drawn = [...days.keys()].filter((n) => (past[n] ?? whole[n] ?? earlier[n]) !== null);
    const place = drawn.reduce((best, n) => (away(days[n]) < away(days[best]) ? n : best), drawn[0]);
    const value = (label: string, value?: number | null) => (typeof value === "number" ? [row(label, el("b", {}, number(value)))] : []);
    const marks = this.marks.filter(({ tick }) => away(tick / TICKS_PER_DAY) <= MARK_REACH).slice(-5);

    const tip = byId("tip");
    tip.replaceChildren(
      el("small", {}, place === undefined ? "No day has ended yet." : timeOfDay(days[place] * TICKS_PER_DAY)),
      ...value(measure.label, past[place] ?? whole[place]),
      ...value("Earlier run", earlier[place]),
      ...marks.map(({ label }) => el("div", { class: "mark" }, label)),
    );
    tip.hidden = false;
    cursor.style.left = `${plot.valToPos(days[place] ?? 0, "x")}px`;
    tip.style.left = `${Math.max(4, Math.min(clientX - tip.offsetWidth / 2, innerWidth - tip.offsetWidth - 4))}px`;
    tip.style.top = `${Math.max(4, box.top - tip.offsetHeight - 30)}px`;
  }
}
