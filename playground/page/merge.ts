// Carries unapplied edits over from one version of a text to another.

import { applyPatch, reversePatch, structuredPatch } from "diff";

/** Two texts that differ in more lines than this have nothing to do with each other. */
const MOST_LINES = 1000;

/** The `draft` of the text `before`, with what has changed from there to `after`. Where the two clash, the draft stays as it is. */
export function carriedOver(draft: string, before: string, after: string): string {
  const patch = draft === after ? undefined : structuredPatch("", "", before, after, "", "", { context: 1, maxEditLength: MOST_LINES });
  if (!patch) return draft;
  const addsLines = patch.hunks.some(({ lines }) => lines.some((line) => line.startsWith("+")));
  const hasItAlready = addsLines && applyPatch(draft, reversePatch(patch)) !== false;
  const merged = hasItAlready ? false : applyPatch(draft, patch, { fuzzFactor: 2 });
  return merged === false ? draft : merged;
}
