// Policy switches and sliders for the city and its districts, crews per depot, and the city's stats and expectations.

import { BurghError, type City, type DepotId, DISTRICT_DEFAULT, type DistrictId, LIMIT_CREWS_PER_DEPOT, type PolicyId, type Slider } from "burgh";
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

function policySwitch(label: string, set: (active: boolean) => void): HTMLInputElement {
  const toggle = el("input", { type: "checkbox", role: "switch", "aria-label": label });
  toggle.onchange = () => set(toggle.checked);
  return toggle;
}

/** A row with a slider and its value, and how to show a value in it. */
function sliderRow(label: string, { min, max }: Slider, set: (value: number) => void): [HTMLElement, (value: number) => void] {
  const [range, shown] = [el("input", { type: "range", "aria-label": `${label} slider` }), el("span", { class: "amount" })];
  const step = 10 ** Math.floor(Math.log10((max - min || 1) / 20));
  // A round step is only of use if it reaches the end.
  const steps = (max - min) / step;
  [range.min, range.max, range.step] = [min, max, Math.abs(steps - Math.round(steps)) < 1e-6 ? step : "any"].map(String);
  const show = (value: number) => {
    range.valueAsNumber = value;
    setText(shown, number(value));
  };
  range.oninput = () => {
    set(range.valueAsNumber);
    show(range.valueAsNumber);
  };
  return [row(range, shown), show];
}

function policyControl(town: Town, id: PolicyId): Control {
  const [name, { slider }] = [town.name(id), town.city.policy(id)];
  const toggle = policySwitch(name, (active) => command(town, (city) => city.setPolicyActive(id, active)));
  const [range, show] = slider ? sliderRow(name, slider, (value) => command(town, (city) => city.setSlider(id, value))) : [];
  const refresh = () => {
    const { active, slider } = town.city.policy(id);
    toggle.checked = active;
    if (slider) show?.(slider.value);
  };
  return [el("div", { class: "policy" }, row(link(town, id), toggle), range ?? ""), refresh];
}

/** A policy in one district. Its slider follows the city's until it is moved. */
function localControl(town: Town, district: DistrictId, id: PolicyId): Control {
  const [label, { slider }] = [`${town.name(id)} in ${town.name(district)}`, town.city.policy(id)];
  const set = (active: boolean, value?: number) => command(town, (city) => city.setDistrictPolicy(district, id, active, value));
  const toggle = policySwitch(label, set);
  const [range, show] = slider ? sliderRow(label, slider, (value) => set(true, value)) : [];
  const refresh = () => {
    const local = town.city.district(district).policies.find(({ policy }) => policy === id);
    toggle.checked = local !== undefined;
    if (!range) return;
    range.hidden = !local;
    show?.(local?.slider ?? town.city.policy(id).slider?.value ?? 0);
  };
  return [el("div", { class: "policy" }, row(link(town, id), toggle), range ?? ""), refresh];
}

/** Its policies are made when it is first opened: a city can have many of both. */
function districtControl(town: Town, id: DistrictId): Control {
  const element = el("details", {}, el("summary", {}, `District ${town.name(id)}`));
  let controls: Control[] | undefined;
  const refresh = () => {
    element.hidden = !town.city.contains(id);
    if (element.hidden || !element.open) return;
    if (!controls) {
      controls = [...town.city.policies()].map((policy) => localControl(town, id, policy as PolicyId));
      element.append(...controls.map(([control]) => control));
    }
    for (const [, refresh] of controls) refresh();
  };
  element.ontoggle = refresh;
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
    const districts = [...town.city.districts()] as DistrictId[];
    // Alone, the default district is the whole city.
    if (policies.length > 0 && districts.some((id) => id !== DISTRICT_DEFAULT)) policies.push(...districts.map((id) => districtControl(town, id)));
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
