// Switches and sliders for the policies of the city and its districts, and the crews of the depots.

import { byId, el, notify, row, setText } from "./dom.js";
import type { Id, Panels, Policy, Slider, Thing } from "./protocol.js";
import type { Town } from "./town.js";
import { link, number } from "./words.js";

/** A control, and how to make it show the city again: the timeline changes these values too. */
type Control = [element: HTMLElement, refresh: (panels: Panels) => void];

/** More depots than this are folded away, under the control for all. */
const MOST_DEPOTS_SHOWN = 6;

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
  // One drag is one change, made when the slider is let go.
  range.oninput = () => setText(shown, number(range.valueAsNumber));
  range.onchange = () => set(range.valueAsNumber);
  const show = (value: number) => {
    if (range.matches(":active")) return;
    range.valueAsNumber = value;
    setText(shown, number(value));
  };
  return [row(range, shown), show];
}

function policyControl(town: Town, { thing, slider }: Policy, place: number): Control {
  const policy = thing.id;
  const toggle = policySwitch(thing.name, (active) => town.change({ kind: "switch", policy, active }));
  const [range, show] = slider ? sliderRow(thing.name, slider, (value) => town.change({ kind: "slider", policy, value })) : [];
  const refresh = ({ policies }: Panels) => {
    const { active, slider } = policies[place];
    toggle.checked = active;
    if (slider) show?.(slider.value);
  };
  return [el("div", { class: "policy" }, row(link(thing), toggle), range ?? ""), refresh];
}

/** A policy in one district. Its slider follows the city's until it is moved. */
function localControl(town: Town, district: Thing, { thing, slider }: Policy, place: number): Control {
  const label = `${thing.name} in ${district.name}`;
  const where = { policy: thing.id, district: district.id };
  const toggle = policySwitch(label, (active) => town.change({ kind: "switch", ...where, active }));
  const [range, show] = slider ? sliderRow(label, slider, (value) => town.change({ kind: "slider", ...where, value })) : [];
  const refresh = ({ policies }: Panels) => {
    const { districts, slider } = policies[place];
    toggle.checked = district.id in districts;
    if (!range) return;
    range.hidden = !toggle.checked;
    show?.(districts[district.id] ?? slider?.value ?? 0);
  };
  return [el("div", { class: "policy" }, row(link(thing), toggle), range ?? ""), refresh];
}

/** Controls that are made when they are first unfolded: a city can have very many. */
function folded(summary: string, make: () => Control[]): Control {
  const element = el("details", {}, el("summary", {}, summary));
  let [controls, latest]: [Control[]?, Panels?] = [];
  const refresh = (panels: Panels) => {
    latest = panels;
    if (!element.open) return;
    if (!controls) element.append(...(controls = make()).map(([control]) => control));
    for (const [, refresh] of controls) refresh(panels);
  };
  element.ontoggle = () => latest && refresh(latest);
  return [element, refresh];
}

/** For one depot, or with none for all. `read` gives nothing where they differ. */
function crewsControl(town: Town, most: number, read: (panels: Panels) => number | undefined, depot?: Thing): Control {
  const label = `Crews of ${depot?.name ?? "every depot"}`;
  const input = el("input", { type: "number", min: "0", max: `${most}`, required: "", placeholder: "mixed", "aria-label": label });
  let shown = "";
  input.onchange = () => {
    if (input.value === shown) return;
    if (!input.checkValidity()) notify(`${label} must be a whole number from 0 to ${number(most)}.`);
    else {
      void town.change({ kind: "crews", depot: depot?.id, crews: input.valueAsNumber });
      shown = input.value;
    }
    input.value = shown;
  };
  const refresh = (panels: Panels) => {
    const isBeingTyped = input.value !== shown;
    shown = `${read(panels) ?? ""}`;
    if (!isBeingTyped && input.value !== shown) input.value = shown;
  };
  return [row(depot ? link(depot) : el("b", {}, "Every depot"), input), refresh];
}

function policyControls(town: Town, { policies, districts }: Panels): Control[] {
  const local = (district: Thing) => folded(`District ${district.name}`, () => policies.map((policy, n) => localControl(town, district, policy, n)));
  // Alone, the default district is the whole city.
  const hasDistricts = policies.length > 0 && districts.length > 1;
  return [...policies.map((policy, n) => policyControl(town, policy, n)), ...(hasDistricts ? districts.map(local) : [])];
}

function depotControls(town: Town, { depots, mostCrews }: Panels): Control[] {
  const each = () => depots.map(([depot], n) => crewsControl(town, mostCrews, ({ depots }) => depots[n][1], depot));
  if (depots.length <= 1) return each();
  const all = crewsControl(town, mostCrews, ({ depots }) => (depots.every(([, crews]) => crews === depots[0][1]) ? depots[0][1] : undefined));
  return [all, ...(depots.length > MOST_DEPOTS_SHOWN ? [folded(`Each of ${number(depots.length)} depots`, each)] : each())];
}

export class Controls {
  /** By the id of the element that holds them, each with what it was made for. */
  private readonly groups = new Map<string, { shape: string; controls: Control[] }>();

  constructor(private readonly town: Town) {}

  refresh(panels: Panels): void {
    const policies = panels.policies.map(({ thing, slider }) => [thing.id, slider?.min, slider?.max]);
    const ids = (things: Thing[]): Id[] => things.map(({ id }) => id);
    this.show("policies", `${policies} ${ids(panels.districts)}`, policyControls, panels);
    this.show("depots", `${ids(panels.depots.map(([depot]) => depot))}`, depotControls, panels);
  }

  private show(holder: string, shape: string, make: (town: Town, panels: Panels) => Control[], panels: Panels): void {
    let group = this.groups.get(holder);
    if (group?.shape !== shape) {
      this.groups.set(holder, (group = { shape, controls: make(this.town, panels) }));
      byId(holder).replaceChildren(...group.controls.map(([element]) => element));
      if (group.controls.length === 0) byId(holder).append(el("span", { class: "dim" }, `This city has no ${holder}.`));
    }
    for (const [, refresh] of group.controls) refresh(panels);
  }
}
