// The list of runs. Each can be shown on the charts, returned to, renamed and deleted.

import { ask, byId, el, patch } from "./dom.js";
import { type Run, sharedSteps, startAlike } from "./history.js";
import { runColour } from "./palette.js";
import { TICKS_PER_DAY } from "./protocol.js";
import type { Town } from "./town.js";

const MOST_LETTERS = 60;

interface Host {
  turnTo(run: Run): Promise<void>;
  changed(): void;
  /** The one on show, which is another after a turn to a run with another start. */
  town(): Town | undefined;
}

/** What tells a run from the others: its first step that not all of them have. */
function difference(run: Run, all: Run[]): string {
  const kin = all.filter((other) => other !== run && startAlike(run, other));
  const parting = Math.max(0, ...kin.map((other) => sharedSteps(run, other)));
  const step = run.steps.at(parting);
  if (step) return `day ${Math.floor(step.tick / TICKS_PER_DAY)}: ${step.label}`;
  return startAlike(run, all[0]) ? (parting > 0 ? "no further change" : "no change") : "an edited text";
}

export class Runs {
  private shown = "";
  private inSight?: Run;

  constructor(
    private readonly town: Town,
    private readonly host: Host,
  ) {
    byId("runs").onclick = async ({ target }) => {
      const control = (target as Element).closest<HTMLElement>("[data-does]");
      const run = town.work.runs.find(({ number }) => `${number}` === control?.closest("li")?.dataset.run);
      if (run) await this[control!.dataset.does as "chart" | "show" | "rename" | "remove"](run);
      host.changed();
    };
  }

  frame(): void {
    const { work, run: current, jumps } = this.town;
    const day = (run: Run) => Math.floor(run.furthest / TICKS_PER_DAY);
    const state = JSON.stringify([jumps, work.runs.map((run) => [run.name, run.isOnCharts, day(run)])]);
    if (this.shown === state) return;
    this.shown = state;
    const isAlone = work.runs.length === 1;
    const chip = (run: Run) => {
      const { name, number, isOnCharts } = run;
      const [isCurrent, about] = [run === current, `to day ${day(run)}${isAlone ? "" : ` · ${difference(run, work.runs)}`}`];
      const control = (does: string, label: string, text: string) => el("button", { class: "icon", "data-does": does, "aria-label": label, title: label }, text);
      const swatch = control("chart", `Show ${name} on the charts`, "");
      [swatch.ariaPressed, swatch.disabled] = [`${isOnCharts || isCurrent}`, isCurrent];
      const open = el("button", { class: "name", "data-does": "show", title: about }, el("b", {}, el("bdi", {}, name)), el("small", {}, about));
      const attributes = { "data-run": `${number}`, "aria-current": `${isCurrent}`, style: `--run: ${runColour(run)}` };
      return el("li", attributes, swatch, open, control("rename", `Rename ${name}`, "✎"), isAlone ? "" : control("remove", `Delete ${name}`, "×"));
    };
    patch(byId("runs"), [...work.runs.map(chip), ...(isAlone ? [el("li", { class: "hint" }, "Go back and change something, and that begins another run.")] : [])]);
    const shown = byId("runs").querySelector<HTMLElement>("[aria-current=true]")!;
    if (this.inSight !== current) byId("runs").scrollLeft = shown.offsetLeft + shown.offsetWidth + 16 - byId("runs").clientWidth;
    this.inSight = current;
  }

  private chart(run: Run): void {
    run.isOnCharts = !run.isOnCharts;
  }

  private async show(run: Run): Promise<void> {
    if (run !== this.town.run) await this.host.turnTo(run);
  }

  private async rename(run: Run): Promise<void> {
    const input = el("input", { type: "text", maxlength: `${MOST_LETTERS}`, value: run.name, "aria-label": "Name" });
    input.onkeydown = (event) => void (event.key === "Enter" && (event.preventDefault(), byId("confirm-yes").click()));
    const answer = ask("Name this run", input, "Rename");
    input.focus();
    input.select();
    if (await answer) run.name = input.value.trim() || run.name;
  }

  private async remove(run: Run): Promise<void> {
    const { work } = this.town;
    if (!(await ask(`Delete ${run.name}?`, "Its changes and its charts cannot be brought back.", "Delete"))) return;
    const other = work.runs.findLast((other) => other !== run);
    // A turn to it may still be waiting.
    const town = this.host.town();
    if (other && run === (await town?.inTurn(() => town.run))) await this.host.turnTo(other);
    await this.host.town()?.remove(run);
  }
}
