// One live chart for each of the daily series.

import { TICKS_PER_DAY } from "burgh";
import uPlot from "uplot";
import { byId, el, setText } from "./dom.js";
import type { Reading, Town } from "./town.js";
import { number } from "./words.js";

/** These count up through a day, so only their value at its end can be compared. */
const DAILY_AMOUNTS = ["upkeep_cost", "support_paid", "couples"];
/** With more points than this, at least half are dropped. */
const MOST_POINTS = 1024;
/** A city with more roads is measured less often, since measuring reads them all. */
const ROADS_MEASURED_OFTEN = 2000;
const HEIGHT = 76;

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

interface Chart {
  plot: uPlot;
  latest: HTMLElement;
  values: (number | null)[];
  isDaily: boolean;
  isStale: boolean;
}

function plotIn(figure: HTMLElement, isDaily: boolean): uPlot {
  const axis = { stroke: "#9fadbf", font: "10px sans-serif", ticks: { show: false }, gap: 3 };
  const colour = isDaily ? "#ffc857" : "#7cc4ff";
  const options: uPlot.Options = {
    width: 200,
    height: HEIGHT,
    padding: [7, 6, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, range: (_, first, last) => [first ?? 0, Math.max(last ?? 0, (first ?? 0) + 1)] },
      y: { range: (_, _least, most) => [0, most > 0 ? most * 1.08 : 1] },
    },
    axes: [
      { ...axis, size: 17, space: 44, grid: { show: false }, values: (_, days) => days.map((day, n) => (n ? `${day}` : `day ${day}`)) },
      { ...axis, size: 32, space: 17, grid: { stroke: "#263140", width: 1 }, values: (_, ticks) => ticks.map(compact.format) },
    ],
    series: [{}, { stroke: colour, fill: `${colour}22`, width: 1.5, spanGaps: true, points: { show: (plot) => isDaily && plot.data[0].at(-1)! - plot.data[0][0] < 8, size: 4, fill: colour } }],
  };
  return new uPlot(options, [[], []], figure);
}

export class Charts {
  /** The last measurement. */
  reading: Reading;
  private readonly charts: Chart[];
  private readonly sizes = new ResizeObserver(([{ contentRect }]) => {
    for (const { plot } of this.charts) plot.setSize({ width: contentRect.width, height: HEIGHT });
  });
  private ticks: number[] = [];
  private interval: number;
  private turn = 0;

  constructor(private readonly town: Town) {
    this.interval = TICKS_PER_DAY / (town.city.count("road") > ROADS_MEASURED_OFTEN ? 4 : 16);
    const holder = byId("charts");
    holder.replaceChildren();
    this.charts = town.about.measures.map(({ key, label, description }) => {
      const [latest, isDaily] = [el("b"), DAILY_AMOUNTS.includes(key)];
      const figure = el("figure", { title: description, "data-measure": key }, el("figcaption", { class: "row" }, el("span", {}, label), latest));
      holder.append(figure);
      return { plot: plotIn(figure, isDaily), latest, values: [], isDaily, isStale: true };
    });
    this.sizes.observe(holder.children[0]);
    this.reading = this.sample(town.city.tick());
  }

  dispose(): void {
    this.sizes.disconnect();
    for (const { plot } of this.charts) plot.destroy();
  }

  /** Measures the city if this tick is one of the charts'. */
  reach(tick: number): void {
    if (tick % this.interval === 0) this.reading = this.sample(tick);
  }

  /** Redraws one chart, so that no frame has to draw them all. */
  frame(): void {
    const chart = this.charts[this.turn++ % this.charts.length];
    if (!chart.isStale) return;
    chart.isStale = false;
    chart.plot.setData([this.ticks.map((tick) => tick / TICKS_PER_DAY), [...chart.values]]);
    const latest = chart.values.filter((value) => value !== null).at(-1);
    setText(chart.latest, latest === undefined ? "–" : number(latest));
  }

  private sample(tick: number): Reading {
    const reading = this.town.measure();
    if (this.ticks.length >= MOST_POINTS) this.thin();
    this.ticks.push(tick);
    const endsDay = tick > 0 && tick % TICKS_PER_DAY === 0;
    for (const [n, chart] of this.charts.entries()) {
      chart.values.push(chart.isDaily && !endsDay ? null : reading.values[n]);
      chart.isStale = true;
    }
    return reading;
  }

  private thin(): void {
    const span = this.ticks[this.ticks.length - 1] - this.ticks[0];
    const coarser = 2 ** Math.ceil(Math.log2(span / (MOST_POINTS / 2)));
    const keep = (_: unknown, n: number) => n === 0 || this.ticks[n] % coarser === 0;
    for (const chart of this.charts) chart.values = chart.values.filter(keep);
    this.ticks = this.ticks.filter(keep);
    // Each day is still measured, so that the latest values are never older than that.
    this.interval = Math.min(coarser, TICKS_PER_DAY);
  }
}
