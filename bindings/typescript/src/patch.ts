// Filling in what a change leaves out from what is there.

import { type Codec, givenColumns } from "./codec.js";
import { checkRecord, fieldOf, isArray } from "./input.js";

/** `present` with what `patch` gives of it, down to the single fields of the structs inside. */
export function patched(codec: Codec, present: unknown, patch: unknown, name: string): unknown {
  if (patch === undefined) return present;
  const { fields } = codec.flagged?.[0] ?? codec;
  if (!fields || patch === null || present === null) return patch;
  checkRecord(patch, fields, name, "an object");
  const old = present as Record<string, unknown>;
  return Object.fromEntries([...fields].map(([key, [field]]) => [key, patched(field, old[key], patch[key], key)]));
}

/** The rows of a list, or of its columns, in which the field `slot` changes what `present` gives. */
export function patchedRows<Row>(row: Codec, slot: string, present: (row: Row) => unknown, list: unknown, name: string): unknown[] {
  const fields = row.fields!;
  return Array.from(isArray(list) ? list : rowsOf(givenColumns(row, list, name)), (given) => {
    checkRecord(given, fields, name, "an object");
    const whole = Object.fromEntries([...fields.keys()].map((key) => [key, given[key]]));
    return { ...whole, [slot]: patched(fieldOf(fields, slot, name)[0], present(whole as Row), whole[slot], slot) };
  });
}

function rowsOf(columns: [string, ArrayLike<unknown>][]): unknown[] {
  return Array.from(columns[0][1], (_, n) => Object.fromEntries(columns.map(([key, column]) => [key, column[n]])));
}
