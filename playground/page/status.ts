// How the run stands: its stats and its expectations.

import { byId, el, patch, row } from "./dom.js";
import type { Panels } from "./protocol.js";
import { link } from "./words.js";

/** In the order in which they are listed. */
const STATES = { missed: "Missed", open: "Undecided", met: "Met" };
/** More would crowd out the explanation, so they start folded under their tally. */
const MOST_VERDICTS_UNFOLDED = 2;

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

export function showStatus({ stats, verdicts }: Panels): void {
  patch(byId("stats"), stats.map(([stat, modifier]) => row(link(stat), el("span", {}, modifier))));
  showVerdicts(verdicts);
}
