// What the user has done with one file, as plain data. A run is a starting text and a list of timed steps.
// The town, the editor, undo, the charts and the downloads all follow from that.

import type { Mark, Sample } from "./protocol.js";

/** One change that the user made, as entries of a timeline. */
export interface Step extends Mark {
  entries: string[];
  /** If it was applied from the editor: the text then. */
  text?: string;
}

export interface Run {
  name: string;
  /** It picks the colour, and stays when other runs go. */
  number: number;
  isOnCharts: boolean;
  start: string;
  /** Whether it begins with the opened save, and `start` is only what that carries. */
  isFromSave: boolean;
  steps: Step[];
  /** The latest tick that it has been at, and what was measured up to there. */
  furthest: number;
  samples: Sample[];
  /** Where it stands: a tick, and how many steps have been made. The others lie ahead, after going back. */
  tick: number;
  made: number;
}

export interface Work {
  /** The file that it began with. */
  name: string;
  isExample: boolean;
  /** The file's text, if it built a town. */
  opened?: string;
  /** What the importer of a map assumed and left out. */
  notes: string[];
  /** None while the text has never built a town. */
  runs: Run[];
  /** The place of the one on show. */
  current: number;
  /** The editor's text, where that is not the run's. */
  text?: string;
}

/** What is too large to edit, and the same in every run. */
export interface Files {
  save?: Blob;
  streets?: Blob;
}

export function newRun({ runs }: Work, start: string, isFromSave: boolean, tick: number): Run {
  const number = Math.max(0, ...runs.map(({ number }) => number)) + 1;
  return { name: `Run ${number}`, number, isOnCharts: true, start, isFromSave, steps: [], furthest: tick, samples: [], tick, made: 0 };
}

/** A new run that is another one up to a moment, and ends there. */
export function branch(work: Work, run: Run, tick: number, made: number): Run {
  return { ...newRun(work, run.start, run.isFromSave, tick), steps: run.steps.slice(0, made), samples: run.samples.filter((it) => it.tick <= tick), made };
}

export const isAtEnd = (run: Run) => run.tick === run.furthest && run.made === run.steps.length;

export const startAlike = (a: Run, b: Run) => a.isFromSave === b.isFromSave && a.start === b.start;

export const hasRun = (run: Run) => run.furthest > (run.samples[0]?.tick ?? run.furthest);

/** How many steps two runs have in common before they part. */
export function sharedSteps(a: Run, b: Run): number {
  const parting = a.steps.findIndex(({ tick, entries }, n) => tick !== b.steps[n]?.tick || `${entries}` !== `${b.steps[n].entries}`);
  return parting < 0 ? a.steps.length : parting;
}

/** Whether a run is only the beginning of another. */
export function isPartOf(run: Run, other: Run): boolean {
  const goesOnTo = other.steps[run.steps.length]?.tick ?? other.furthest;
  return run !== other && startAlike(run, other) && sharedSteps(run, other) === run.steps.length && goesOnTo >= run.furthest;
}

/** The text whose definitions and settings the run has where it stands. */
export const textOf = (run: Run) => run.steps.slice(0, run.made).findLast(({ text }) => text !== undefined)?.text ?? run.start;

/** An example that has only been watched is not. */
export function isWorthKeeping({ text, runs, opened, isExample }: Work): boolean {
  return text !== undefined || runs.length > 1 || runs.some((run) => run.steps.length > 0 || run.start !== opened || (!isExample && hasRun(run)));
}
