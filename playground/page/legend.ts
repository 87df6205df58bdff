import { byId, el } from "./dom.js";
import type { Layers } from "./layers.js";
import * as palette from "./palette.js";
import { number } from "./words.js";

function ramp(title: string, steps: palette.Ramp): HTMLElement {
  const swatches = steps.map(([least, colour]) => el("span", { style: `border-color: ${colour}` }, number(least)));
  return el("div", {}, el("div", { class: "title" }, title), el("div", { class: "ramp" }, ...swatches));
}

function symbol(label: string, draw: (pen: palette.Pen) => void): HTMLElement {
  const canvas = el("canvas", { width: "32", height: "32" });
  draw(canvas.getContext("2d")!);
  return el("span", {}, canvas, label);
}

export function showLegend({ ground, service }: Layers, mostCoverage: number): void {
  const coverage = [0, 0.5, 1].map((share) => [share * mostCoverage, palette.css(palette.coverageColour(share))] as const);
  byId("legend").replaceChildren(
    ramp("Wear, of 10", palette.WEAR),
    ramp("Upkeep, %", palette.UPKEEP),
    ground === "coverage" ? ramp(`Coverage: ${service.name}`, coverage) : "",
    el(
      "div",
      { class: "symbols" },
      symbol("Crew driving", (pen) => palette.drawCrew(pen, 16, 16, 13, false)),
      symbol("Depot", (pen) => palette.drawDepot(pen, 16, 16, 12)),
      symbol("Crew at work", (pen) => palette.drawCrew(pen, 16, 16, 13, true)),
      symbol("Building", (pen) => palette.drawBuilding(pen, 16, 16, 18)),
    ),
  );
}
