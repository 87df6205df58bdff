// Reading the caller's objects so that no slip becomes a default in silence.

import { BurghError } from "./error.js";

const tagOf = (value: unknown) => Object.prototype.toString.call(value);

export function refuse(name: string, expected: string, value: unknown): never {
  const isObject = typeof value === "object" && value !== null;
  const found = isObject ? tagOf(value) : isAbsent(value) ? value : `${typeof value} ${String(value)}`;
  throw new BurghError("badValue", `\`${name}\` must be ${expected}, not ${found}`);
}

export const isAbsent = (value: unknown) => value === null || value === undefined;

export const isArray = (value: unknown): value is ArrayLike<unknown> =>
  typeof value === "object" && value !== null && Number.isInteger((value as []).length) && (value as []).length >= 0;

export function fieldOf<T>(fields: ReadonlyMap<string, T>, key: string, name: string): T {
  const field = fields.get(key);
  if (field) return field;
  throw new BurghError("badValue", `\`${name}\` has no \`${key}\`, only ${[...fields.keys()].join(", ")}`);
}

/** Refuses a map, a promise and their like, and an object with a property that is none of `fields`. */
export function checkRecord(
  value: unknown,
  fields: ReadonlyMap<string, unknown>,
  name: string,
  expected: string,
): asserts value is Readonly<Record<string, unknown>> {
  if (typeof value !== "object" || !value) refuse(name, expected, value);
  for (let owner = Object.getPrototypeOf(value); owner && owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    if (tagOf(value) !== "[object Object]" || "then" in value) refuse(name, expected, value);
    // A class's getters are not enumerable. `__proto__` is that of another realm's `Object`.
    for (const [key, { get }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      if (get && key !== "__proto__") fieldOf(fields, key, name);
    }
  }
  for (const key in value) fieldOf(fields, key, name);
}
