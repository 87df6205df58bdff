// Filling in what a change leaves out from what is there.

import type { Codec } from "./codec.js";
import { checkRecord, fieldOf, isAbsent, isArray, refuse } from "./input.js";

/** `present` with what `patch` gives of it, down to the single fields of the structs inside. */
export function patched(codec: Codec, present: unknown, patch: unknown, name: string): unknown {
  if (patch === undefined) return present;
  const { fields } = codec.flagged?.[0] ?? codec;
  if (!fields || patch === null || present === null) return patch;
  checkRecord(patch, fields, name, "an object");
  const old = present as Record<string, unknown>;
  return Object.fromEntries([...fields].map(([key, [field]]) => [key, patched(field, old[key], patch[key], key)]));
}

/** For each case of an enum, what is there for an id. */
type Queries = Readonly<Record<string, (id: never) => unknown>>;

/** A list of an enum, in which each row changes what the query for its case gives. */
export function patchedCases(row: Codec, queries: Queries, list: unknown, name: string): unknown[] {
  const fields = row.fields!;
  if (!isArray(list)) refuse(name, "an array", list);
  return Array.from(list, (given) => {
    checkRecord(given, fields, name, "an object");
    const { id } = given;
    const whole: Record<string, unknown> = { id };
    for (const [key, query] of Object.entries(queries)) {
      const patch = given[key];
      if (!isAbsent(patch)) whole[key] = patched(fieldOf(fields, key, name)[0], query(id as never), patch, key);
    }
    return whole;
  });
}
