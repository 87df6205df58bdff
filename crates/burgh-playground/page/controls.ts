// Policy switches and sliders, crews per depot, and the city's stats and expectations.

import { BurghError, type City, type DepotId, LIMIT_CREWS_PER_DEPOT, type PolicyId } from "burgh";
import { byId, el, notify, patch, row, setText } from "./dom.js";
import type { Reading, Town } from "./town.js";
import { link, modifier, number } from "./words.js";

/** A control, and how to make it show the city again: the timeline changes these values too. */
type Control = [element: HTMLElement, refresh: () => void];

function command(town: Town, commands: (city: City) => void): void {
  try {
    town.change(commands);
    notify();
  } catch (error) {
    if (!(error instanceof BurghError)) throw error;
    notify(`That was refused: ${error.message}`);
  }
}

function policyControl(town: Town, id: PolicyId): Control {
  const [name, { slider }] = [town.name(id), town.city.policy(id)];
  const toggle = el("input", { type: "checkbox", role: "switch", "aria-label": name });
  toggle.onchange = () => command(town, (city) => city.setPolicyActive(id, toggle.checked));
  const element = el("div", { class: "policy" }, row(link(town, id), toggle));
  const [range, shown] = [el("input", { type: "range", "aria-label": `${name} slider` }), el("span", { class: "amount" })];
  if (slider) {
    const step = 10 ** Math.floor(Math.log10((slider.max - slider.min || 1) / 20));
    // A round step is only of use if it reaches the end.
    const steps = (slider.max - slider.min) / step;
    [range.min, range.max, range.step] = [slider.min, slider.max, Math.abs(steps - Math.round(steps)) < 1e-6 ? step : "any"].map(String);
    range.oninput = () => command(town, (city) => city.setSlider(id, range.valueAsNumber));
    element.append(row(range, shown));
  }
  const refresh = () => {
    const { active, slider } = town.city.policy(id);
    toggle.checked = active;
    if (!slider) return;
    range.valueAsNumber = slider.value;
    setText(shown, number(slider.value));
  };
  element.addEventListener("input", (event) => event.target === range && refresh());
  return [element, refresh];
}

function depotControl(town: Town, id: DepotId): Control {
  const label = `Crews of ${town.name(id)}`;
  const input = el("input", { type: "number", min: "0", max: `${LIMIT_CREWS_PER_DEPOT}`, required: "", "aria-label": label });
  const element = row(link(town, id), input);
  const show = () => (input.value = `${town.city.depot(id).crews}`);
  input.onchange = () => {
    if (input.checkValidity()) command(town, (city) => city.setCrews(id, input.valueAsNumber));
    else notify(`${label} must be a whole number from 0 to ${number(LIMIT_CREWS_PER_DEPOT)}.`);
    if (town.city.contains(id)) show();
  };
  const refresh = () => {
    element.hidden = !town.city.contains(id);
    if (!element.hidden && document.activeElement !== input) show();
  };
  return [element, refresh];
}

export class Controls {
  private readonly controls: Control[];

  constructor(private readonly town: Town) {
    const policies = [...town.city.policies()].map((id) => policyControl(town, id as PolicyId));
    const depots = [...town.city.depots()].map((id) => depotControl(town, id as DepotId));
    for (const [holder, controls] of [["policies", policies], ["depots", depots]] as const) {
      byId(holder).replaceChildren(...controls.map(([element]) => element));
      if (controls.length === 0) byId(holder).append(el("span", { class: "dim" }, `This city has no ${holder}.`));
    }
    this.controls = [...policies, ...depots];
  }

  refresh({ verdicts }: Reading): void {
    for (const [, refresh] of this.controls) refresh();
    const { town } = this;
    const stats = town.city.stats();
    const statRows = Array.from({ length: stats.length }, (_, n) => row(link(town, stats[n]), el("span", {}, modifier(town.city.modifier(stats[n])))));
    const expectations = verdicts.map(({ state, text }) =>
      // The command line's words for an open one are those of a run that has ended.
      el("p", { class: state }, el("b", {}, { met: "Met: ", missed: "Missed: ", open: "Open: " }[state]), state === "open" ? text.split(":")[0] : text),
    );
    const heading = expectations.length > 0 ? [el("h2", {}, "Expectations")] : [];
    patch(byId("report"), [el("div"), ...heading, ...expectations, el("h2", {}, "Stats"), ...statRows]);
  }
}
