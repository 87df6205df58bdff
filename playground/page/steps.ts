// The run's timeline: the user's changes among the scenario's own entries, with undo and redo.

import { byId, el, patch } from "./dom.js";
import type { Mark } from "./protocol.js";
import type { Town } from "./town.js";
import { counted, timeOfDay } from "./words.js";

/** On each side of the present moment. */
const MOST_SHOWN = { past: 12, ahead: 6 };

export interface Event extends Mark {
  /** For one of the user's: how many steps have been made once it is. */
  made?: number;
  isAhead: boolean;
}

/** In the order in which they happen. At one tick, the scenario's come first. */
export function events({ about, run }: Town): Event[] {
  const hasBegun = run.steps[run.made - 1]?.tick === run.tick;
  const scripted = about.timeline.map((mark) => ({ ...mark, isAhead: mark.tick > run.tick || (mark.tick === run.tick && !hasBegun) }));
  const own = run.steps.map(({ tick, label }, n) => ({ tick, label, made: n + 1, isAhead: n >= run.made }));
  return [...scripted, ...own].sort((a, b) => a.tick - b.tick);
}

export class Steps {
  private shown = "";

  constructor(
    private readonly town: Town,
    goTo: (tick: number, made: number) => void,
  ) {
    byId("changes").onclick = ({ target }) => {
      const { tick, made } = (target as Element).closest<HTMLElement>("[data-made]")?.dataset ?? {};
      if (made) goTo(Number(tick), Number(made));
    };
  }

  frame(): void {
    const { town } = this;
    const state = `${town.jumps} ${town.about.timeline.findIndex(({ tick }) => tick >= town.run.tick)}`;
    if (this.shown === state) return;
    this.shown = state;

    const all = events(town);
    const [past, ahead] = [all.filter(({ isAhead }) => !isAhead), all.filter(({ isAhead }) => isAhead)];
    const more = (count: number, when: string) => (count > 0 ? [el("li", { class: "dim" }, `${counted(count, "change")} ${when}`)] : []);
    byId("history").hidden = all.length === 0;
    patch(byId("changes"), [
      ...more(past.length - MOST_SHOWN.past, "earlier"),
      ...[...past.slice(-MOST_SHOWN.past), ...ahead.slice(0, MOST_SHOWN.ahead)].map(line),
      ...more(ahead.length - MOST_SHOWN.ahead, "later"),
    ]);

    const [undo, redo] = ["undo", "redo"].map((id) => byId<HTMLButtonElement>(id));
    const [last, [left] = []] = [town.run.steps[town.run.made - 1], town.undone.at(-1)];
    [undo.disabled, undo.title] = last ? [false, `Go back to ${timeOfDay(last.tick).toLowerCase()}, before: ${last.label}`] : [true, "Nothing has been changed"];
    [redo.disabled, redo.title] = left ? [false, `Return to ${left.name}, with: ${left.steps[left.made - 1].label}`] : [true, "Nothing has been undone"];
  }
}

function line({ tick, label, made, isAhead }: Event): HTMLElement {
  const words = el("bdi", {}, label);
  const notes = [timeOfDay(tick), made === undefined && "scenario", isAhead && "to come"].filter(Boolean).join(" · ");
  const head = made === undefined ? words : el("button", { class: "link", "data-tick": `${tick}`, "data-made": `${made}`, title: "Go to just after this change" }, words);
  return el("li", { class: `${made === undefined ? "scripted" : "own"}${isAhead ? " ahead" : ""}` }, head, el("small", {}, notes));
}
