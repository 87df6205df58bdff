// How the run stands: its stats, its expectations, and what the user has changed.

import { byId, el, patch, row } from "./dom.js";
import type { Panels } from "./protocol.js";
import { link, timeOfDay } from "./words.js";

/** In the order in which they are listed. */
const STATES = { missed: "Missed", open: "Undecided", met: "Met" };
/** More would crowd out the explanation, so they start folded under their tally. */
const MOST_VERDICTS_UNFOLDED = 2;
const MOST_CHANGES_SHOWN = 20;

export function resetStatus({ verdicts }: Panels): void {
  byId<HTMLDetailsElement>("expectations").open = verdicts.length <= MOST_VERDICTS_UNFOLDED;
}

function showVerdicts(verdicts: Panels["verdicts"]): void {
  const groups = Object.entries(STATES)
    .map(([state, label]) => ({ state, label, members: verdicts.filter((verdict) => verdict.state === state) }))
    .filter(({ members }) => members.length > 0);
  const counts = groups.map(({ state, label, members }) => el("span", { class: state }, el("b", {}, `${members.length} ${label.toLowerCase()}`)));
  byId("expectations").hidden = verdicts.length === 0;
  patch(byId("tally"), [el("h2", {}, "Expectations"), ...counts]);
  patch(byId("verdicts"), groups.flatMap(({ state, label, members }) => members.map(({ text }) => el("li", { class: state }, el("b", {}, `${label}:`), ` ${text}`))));
}

export function showStatus({ stats, verdicts, changes, changesAhead }: Panels): void {
  patch(byId("stats"), stats.map(([stat, modifier]) => row(link(stat), el("span", {}, modifier))));

  showVerdicts(verdicts);

  const lines = changes.slice(-MOST_CHANGES_SHOWN).reverse().map(({ tick, label }) => el("li", {}, el("bdi", {}, label), el("small", {}, timeOfDay(tick))));
  if (changesAhead > 0) lines.unshift(el("li", { class: "dim" }, `${changesAhead} more later in this run. A change now replaces what comes later.`));
  byId("history").hidden = lines.length === 0;
  patch(byId("changes"), lines);

  const [undo, last] = [byId<HTMLButtonElement>("undo"), changes.at(-1)];
  undo.disabled = !last;
  undo.title = last ? `Go back to ${timeOfDay(last.tick).toLowerCase()}, before: ${last.label}` : "Nothing has been changed";
}
