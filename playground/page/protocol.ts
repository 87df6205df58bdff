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
  title: string | null;
  question: string | null;
}

export interface About extends Description {
  attribution: string | null;
  /** Empty for a save that a host wrote. */
  text: string;
  days: number | null;
  tick: number;
  /** What the importer of a map assumed and left out. */
  notes: string[];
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

export interface Mark {
  tick: number;
  label: string;
  /** Whether it came from the editor. */
  isInText: boolean;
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
  /** The user's changes up to now. */
  changes: Mark[];
  /** How many more lie ahead, after going back. */
  changesAhead: number;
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
  | { kind: "switch"; policy: Id; active: boolean }
  | { kind: "slider"; policy: Id; value: number }
  | { kind: "local"; district: Id; policy: Id; active: boolean; slider?: number }
  | { kind: "crews"; depot?: Id; crews: number }
  | Works;

/** The changes that the tools make. */
export type Works =
  | { kind: "park" | "building"; of: Id; node: Id }
  | { kind: "depot"; node: Id }
  | { kind: "cut"; road: Id }
  | { kind: "split"; road: Id; fraction: number };

export interface Preview {
  label: string;
  figures: [label: string, value: string][];
  /** The first service whose coverage would change, and where. */
  service: Id | null;
  doors: [x: number, y: number, gain: number][];
}

export interface Applied {
  problems: Problem[];
  report?: Record<"added" | "changed" | "missing", string[]>;
  /** The keys that have changed, but that only a run from day 0 reads. */
  waiting?: string[];
}

export type WorstList = "roads" | "parks" | "buildings" | "homes";
export type Row = [Thing, note: string];
type Nothing = Record<string, never>;

/** Each request's fields and its answer. Those that move in time give the tick that they came to. */
export interface Questions {
  open: [{ name: string }, { about?: About; problems: Problem[] }];
  describe: [{ text: string }, Description];
  runTo: [{ tick: number }, number];
  goTo: [{ tick: number }, number];
  undo: [Nothing, number];
  change: [{ change: Change }, Thing[]];
  apply: [{ text: string }, Applied];
  preview: [{ change: Change }, Preview];
  endPreview: [Nothing, boolean];
  measure: [Nothing, Record<string, number>];
  panels: [Nothing, Panels];
  explain: [{ id?: Id }, Line[]];
  thing: [{ id: Id }, Thing];
  contains: [{ id: Id }, boolean];
  search: [{ query: string; most: number }, Row[]];
  worst: [{ list: WorstList; service: Id; most: number }, Row[]];
  locate: [{ id: Id }, [x: number, y: number][]];
  hash: [Nothing, string];
  scenarioText: [{ text: string }, { text: string; leftOut: string[]; appliedLater: boolean }];
}

/** The requests whose answers are bytes. */
export type BytesRequest = { ask: "save" | "streets" | "sites" | "crews" } | { ask: "nodes"; service: Id };
