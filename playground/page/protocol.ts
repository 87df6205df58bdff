// What the page asks of its WebAssembly module, and the answers. `src/requests.rs` is the other side.

export const TICKS_PER_DAY = 262_144;

/** The 64 bits of an id, in decimal. */
export type Id = string;

export interface Thing {
  id: Id;
  name: string;
  kind: string;
}

export interface Problem {
  isError: boolean;
  message: string;
  help?: string | null;
  /** Line and column, from 1. */
  position?: [number, number] | null;
}

export interface Description {
  title?: string | null;
  question?: string | null;
}

export interface About extends Description {
  attribution: string | null;
  /** Empty for a save that a host wrote. That of a large town lacks its nodes and roads. */
  text: string;
  days: number | null;
  tick: number;
  timeline: Mark[];
  isSave: boolean;
}

export interface Slider {
  min: number;
  max: number;
  value: number;
}

export interface Policy {
  thing: Thing;
  active: boolean;
  slider: Slider | null;
  /** The districts where it is on, each with its own slider's value if it has one. */
  districts: Record<Id, number | null>;
}

export interface Measure {
  key: string;
  label: string;
  description: string;
  /** It is an amount for a whole day. */
  isDaily: boolean;
  /** The city has what it measures. */
  applies: boolean;
}

/** A change, and when it is made. */
export interface Mark {
  tick: number;
  label: string;
}

/** Entries of the timeline that have just been taken. */
export interface Performed {
  label: string;
  entries: string[];
  added: Thing[];
  /** The next entry of the scenario's own about the same thing. */
  again: Mark | null;
}

export interface Sample {
  tick: number;
  /** An amount for a day is there only at the end of one. */
  values: Record<string, number>;
  /** In bands of five years, if the town has lives. */
  ages: { year: number; female: number[]; male: number[] } | null;
}

/** What can tint the ground. `of` is its service, trade, column or stat. */
export interface Layer {
  kind: "coverage" | "wear" | "upkeep" | "reach" | "column" | "stat" | "districts" | "nothing";
  of?: Id;
}

export interface Panels {
  policies: Policy[];
  depots: [Thing, crews: number][];
  mostCrews: number;
  stats: [Thing, modifier: string][];
  districts: Thing[];
  services: Thing[];
  trades: Thing[];
  parkTypes: Thing[];
  buildingTypes: Thing[];
  charts: Measure[];
  verdicts: { state: "met" | "missed" | "open"; text: string }[];
  callTypes: Thing[];
  layers: (Layer & { label: string })[];
}

export type Phrase = (string | Thing)[];

export interface Line {
  text: Phrase;
  value: Phrase | null;
  gauge: ["wear" | "maintenance" | "load", share: number] | null;
  isHeading: boolean;
  depth: number;
}

export type Change =
  | { kind: "switch"; policy: Id; district?: Id; active: boolean }
  | { kind: "slider"; policy: Id; district?: Id; value: number }
  | { kind: "crews"; depot?: Id; crews: number }
  | Works;

/** The changes that the tools make. */
export type Works =
  | { kind: "park" | "building" | "call"; of: Id; node: Id }
  | { kind: "depot"; of?: Id; node: Id }
  | { kind: "cut"; road: Id }
  | { kind: "split"; road: Id; fraction: number };

export interface Preview {
  label: string;
  entries: string[];
  /** The gravest first. */
  findings: { tone: "first" | "alarm" | "loss" | "gain" | "plain"; label: string; value: string; detail: string | null }[];
  /** The layer in which the most would change, and where. */
  layer: Layer | null;
  doors: [x: number, y: number, gain: number][];
}

export interface Applied {
  problems: Problem[];
  report?: Record<"added" | "changed" | "missing", string[]>;
  /** The keys that have changed, but that only a run from day 0 reads. */
  waiting?: string[];
  step?: Performed | null;
}

/** In metres east and north. */
export type Metres = [x: number, y: number];

export interface Area {
  name: string;
  corners: [Metres, Metres];
}

export interface SiteFacts extends Thing {
  kind: "park" | "depot" | "building";
  /** The index of its node. */
  node: number;
  trade: Id | null;
  /** A percentage, if it decays. */
  upkeep: number | null;
  /** The share of its capacity that is asked of it, for the service on show. */
  load: number | null;
  isStation: boolean;
  /** Whether the layer on show is about it. */
  isInLayer: boolean;
}

/** How to read the numbers of a layer. */
export interface Scale {
  range: [least: number, most: number];
  unit: string;
  /** What the people at the marked nodes go without. */
  lack: string | null;
  /** The trade whose roads carry the service. */
  carrier: Id | null;
}

export interface Live {
  crews: { id: Id; x: number; y: number; isWorking: boolean; isUrgent: boolean }[];
  calls: { id: Id; x: number; y: number }[];
  /** The ways ahead of the crews that are on a call, and of the selected one. */
  routes: Metres[][];
  /** A point, or the course of a road. */
  selection: Metres[];
}

export type WorstList = "areas" | "roads" | "parks" | "buildings" | "homes" | "sources";
export type Row = [Thing | Area, note: string];
type Nothing = Record<string, never>;

/** Each request's fields and its answer. */
export interface Questions {
  /** Takes a save or a scenario, and gives the nodes and roads that `about.text` lacks. */
  open: [Nothing, { about?: About; problems: Problem[]; isMap?: boolean }];
  /** Takes a map, and gives its scenario. The answer is what was assumed and left out. */
  import: [{ title: string }, string[]];
  read: [{ text: string }, Description & { problems: Problem[] }];
  rewind: [{ steps: { tick: number; entries: string[] }[]; tick: number }, { tick: number; made: number }];
  advance: [{ tick: number }, number];
  repeat: [{ entries: string[] }, Performed];
  change: [{ change: Change }, Performed];
  apply: [{ first: string; before: string; after: string }, Applied];
  preview: [{ change: Change }, Preview];
  endPreview: [Nothing, null];
  measure: [Nothing, Sample];
  panels: [Nothing, Panels];
  explain: [{ id?: Id }, { thing: Thing | null; lines: Line[] }];
  contains: [{ id: Id }, boolean];
  search: [{ query: string; most: number }, Row[]];
  worst: [{ list: WorstList; layer: Layer; most: number; isReversed: boolean }, Row[]];
  /** Gives tables of these sizes. Those of the layout are empty if it is the one that was named. */
  survey: [{ layer: Layer; layout?: string }, { layout: string; sizes: number[]; sites: SiteFacts[]; names: [node: number, string][]; scale: Scale }];
  live: [{ selected?: Id }, Live];
  /** Gives a save. The answer is its hash. */
  save: [Nothing, string];
  /** Gives the scenario that repeats the run. */
  scenario: [{ first: string; applied: string; edited: string }, { hash: string; refusal: string | null; hasErrors: boolean; waiting: string[] }];
}

export interface Reply {
  answer?: unknown;
  refusal?: string;
  file: ArrayBuffer;
}
