// The age pyramid. It follows the clock, and its slider goes through the years that the run has seen.

import { byId, setText } from "./dom.js";
import type { Sample } from "./protocol.js";
import type { Town } from "./town.js";
import { number } from "./words.js";

const [WOMEN, MEN, INK] = ["#f7946f", "#7cc4ff", "#9fadbf"];
const YEARS_IN_BAND = 5;
/** For the ages between the two halves, in pixels. */
const GAP = 22;

export class Pyramid {
  private readonly slider = byId<HTMLInputElement>("pyramid-year");
  private readonly canvas = byId("pyramid").querySelector("canvas")!;
  private moment = "";
  private drawn = "";

  constructor(private readonly town: Town) {}

  frame(): void {
    const [{ run, jumps }, { slider, canvas }] = [this.town, this];
    const now = run.samples.findLastIndex(({ tick }) => tick <= run.tick);
    const moment = `${jumps} ${now}`;
    if (moment !== this.moment) {
      byId("pyramid").hidden = !run.samples[now]?.ages;
      [this.moment, slider.max] = [moment, `${run.samples.length - 1}`];
      if (!slider.matches(":active")) slider.valueAsNumber = now;
    }
    if (byId("pyramid").hidden) return;
    const state = `${moment} ${slider.value} ${canvas.clientWidth} ${canvas.clientHeight}`;
    if (state !== this.drawn) this.draw(run.samples.flatMap(({ ages }) => ages ?? []), run.samples[slider.valueAsNumber]?.ages);
    this.drawn = state;
  }

  /** Bars for one year, and the outline of the first. All years share a scale, so a town is seen to shrink. */
  private draw(years: NonNullable<Sample["ages"]>[], ages?: Sample["ages"]): void {
    const { canvas } = this;
    const [width, height, pen] = [canvas.clientWidth, canvas.clientHeight, canvas.getContext("2d")!];
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    if (!ages) return;
    pen.scale(devicePixelRatio, devicePixelRatio);
    const most = years.reduce((most, { female, male }) => Math.max(most, ...female, ...male), 1);
    const [step, scale] = [height / ages.female.length, (width - GAP) / 2 / most];
    [pen.font, pen.textBaseline] = ["10px sans-serif", "middle"];
    for (const [sex, side, colour, word] of [["female", -1, WOMEN, "Women"], ["male", 1, MEN, "Men"]] as const) {
      const middle = (width + side * GAP) / 2;
      [pen.fillStyle, pen.textAlign] = [colour, side < 0 ? "left" : "right"];
      ages[sex].forEach((count, band) => pen.fillRect(middle, height - (band + 1) * step, side * count * scale, step * 0.85));
      pen.fillText(word, side < 0 ? 0 : width, 6);
      pen.beginPath();
      years[0][sex].forEach((count, band) => [band, band + 1].forEach((edge) => pen.lineTo(middle + side * count * scale, height - edge * step)));
      pen.strokeStyle = "#e9eef5aa";
      pen.stroke();
    }
    [pen.fillStyle, pen.textAlign] = [INK, "center"];
    for (const age of height > 90 ? [10, 30, 50, 70, 90] : [20, 50, 80]) pen.fillText(`${age}`, width / 2, height - (age / YEARS_IN_BAND) * step);

    const people = [...ages.female, ...ages.male].reduce((sum, count) => sum + count, 0);
    setText(byId("pyramid-title"), `Ages in year ${Math.floor(ages.year)}`);
    setText(byId("pyramid-people"), number(people));
    canvas.ariaLabel = ages.female.map((women, band) => `from ${band * YEARS_IN_BAND}: ${women} women, ${ages.male[band]} men`).join("; ");
  }
}
