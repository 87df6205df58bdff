import { byId, el } from "./dom.js";
import type { Layers } from "./layers.js";
import * as palette from "./palette.js";
import type { Shading } from "./shading.js";
import type { Survey } from "./survey.js";
import { number } from "./words.js";

const MOST_SYMBOLS = 6;
let drawn = "";

function ramp(title: string, steps: palette.Ramp): HTMLElement {
  const swatches = steps.map(([least, colour]) => el("span", { style: `border-color: ${colour}` }, number(least)));
  return el("div", {}, el("div", { class: "title" }, title), el("div", { class: "ramp" }, ...swatches));
}

function symbol(label: string, draw: (pen: palette.Pen) => void): HTMLElement {
  const canvas = el("canvas", { width: "32", height: "32" });
  draw(canvas.getContext("2d")!);
  return el("span", {}, canvas, label);
}

/** It has a symbol only for what the map can show now. */
export function showLegend({ ground }: Layers, { scale, sites, streets }: Survey, shading: Shading | undefined, hasCalls: boolean): void {
  const symbols: [string | false | null, (pen: palette.Pen) => void][] = [
    [scale.lack, (pen) => palette.drawLack(pen, 16, 16, 9)],
    [sites.some(({ load }) => load !== null) && "Load, over capacity", (pen) => palette.drawLoad(pen, 11, 13, 10, 1.5)],
    [hasCalls && "Call", (pen) => palette.drawCall(pen, 16, 30, 14)],
    [hasCalls && "Crew on a call", (pen) => palette.drawCrew(pen, 16, 16, 13, false, true)],
    [streets.some(({ way }) => way === "pipe") && "Pipe", (pen) => ((pen.fillStyle = palette.PIPE), pen.fillRect(0, 12, 32, 8))],
    ["Crew", (pen) => palette.drawCrew(pen, 16, 16, 13, false)],
    ["At work", (pen) => palette.drawCrew(pen, 16, 16, 13, true)],
    ["Depot", (pen) => palette.drawDepot(pen, 16, 16, 12)],
    ["Building", (pen) => palette.drawBuilding(pen, 16, 16, 18)],
  ];
  const shown = symbols.filter(([label]) => label).slice(0, MOST_SYMBOLS);
  const steps = shading && [0, 0.5, 1].map((share) => shading.ends[0] + share * (shading.ends[1] - shading.ends[0]));
  const [title, state] = [ground.label + (scale.unit && `, ${scale.unit.trim()}`), JSON.stringify([ground, scale.unit, steps, shown])];
  if (state === drawn) return;
  drawn = state;
  byId("legend").replaceChildren(
    steps ? ramp(title, steps.map((value) => [value, palette.css(shading.colour(value))])) : "",
    ramp("Wear, of 10", palette.WEAR),
    ramp("Upkeep, %", palette.UPKEEP),
    el("div", { class: "symbols" }, ...shown.map(([label, draw]) => symbol(`${label}`, draw))),
  );
}
