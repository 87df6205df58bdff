// How each type of the C interface lies in the module's memory. Values are checked on the way in,
// since JavaScript would turn a wrong one into some number in silence.

import { BurghError } from "./error.js";
import type { Handle } from "./handle.js";
import { checkRecord, fieldOf, isAbsent, isArray, refuse } from "./input.js";
import type { Runtime, Word } from "./runtime.js";

/** A typed array with an `ArrayBuffer` of its own, as `Blob` and WebGL want. Before TypeScript 5.7, it is just `T`. */
export type Owned<T extends { slice(): unknown }> = ReturnType<T["slice"]>;

/** A typed array of ids. */
export type Ids<T extends bigint> = { readonly [index: number]: T } & Iterable<T> & Owned<BigUint64Array>;

/** Rows of `T` as one array a field, all of one length. */
export type InputColumns<T> = {
  readonly [K in keyof T]: T[K] extends bigint ? ArrayLike<bigint> : ArrayLike<Required<T>[K]>;
};

export interface Result {
  readonly size: number;
  /** Whether it is an address and a count, which C gives as two results. */
  readonly hasCount?: boolean;
  read(runtime: Runtime, at: number): unknown;
}

type TypedArray = { [index: number]: Word };
interface ArrayType {
  new (length: number): TypedArray;
  new (buffer: ArrayBufferLike): TypedArray;
  readonly BYTES_PER_ELEMENT: number;
}

export interface Codec extends Result {
  readonly align: number;
  /** The typed array that holds a column of it. */
  readonly array?: ArrayType;
  /** A struct's fields, and where each lies. */
  readonly fields?: ReadonlyMap<string, readonly [Codec, number]>;
  /** Those of them that have no default. */
  readonly required?: readonly string[];
  /** An option's value, and where it lies after the flag. */
  readonly flagged?: readonly [Codec, number];
  write(runtime: Runtime, at: number, value: unknown, name: string): void;
  /** The value as arguments of a function. */
  pass(runtime: Runtime, value: unknown, name: string): Word[];
}

const alignUp = (offset: number, align: number) => Math.ceil(offset / align) * align;
const addressAt = (runtime: Runtime, at: number) => runtime.view.getUint32(at, true);

function scalar<W extends Word>(
  array: ArrayType,
  check: (value: unknown, name: string) => W,
  get: (view: DataView, at: number) => unknown,
  set: (view: DataView, at: number, word: W) => void,
): Codec {
  return {
    array,
    size: array.BYTES_PER_ELEMENT,
    align: array.BYTES_PER_ELEMENT,
    read: (runtime, at) => get(runtime.view, at),
    write: (runtime, at, value, name) => set(runtime.view, at, check(value, name)),
    pass: (_, value, name) => [check(value, name)],
  };
}

const whole = (min: number, max: number) => (value: unknown, name: string) =>
  typeof value === "number" && Number.isInteger(value) && value >= min && value <= max
    ? value
    : refuse(name, `a whole number from ${min} to ${max}`, value);
const safeWhole = whole(0, Number.MAX_SAFE_INTEGER);
const checkBits = (value: unknown, name: string) =>
  typeof value === "bigint" && BigInt.asUintN(64, value) === value
    ? value
    : refuse(name, "a bigint of 64 bits", value);
const setUint32 = (view: DataView, at: number, word: number) => view.setUint32(at, word, true);
const setBits = (view: DataView, at: number, word: bigint) => view.setBigUint64(at, word, true);

export const bool = scalar(
  Uint8Array,
  (value, name) => (typeof value === "boolean" ? +value : refuse(name, "a boolean", value)),
  (view, at) => view.getUint8(at) !== 0,
  (view, at, word) => view.setUint8(at, word),
);
export const u32 = scalar(
  Uint32Array,
  whole(0, 2 ** 32 - 1),
  (view, at) => view.getUint32(at, true),
  setUint32,
);
export const i32 = scalar(
  Int32Array,
  whole(-(2 ** 31), 2 ** 31 - 1),
  (view, at) => view.getInt32(at, true),
  (view, at, word) => view.setInt32(at, word, true),
);
export const f64 = scalar(
  Float64Array,
  (value, name) => (typeof value === "number" ? value : refuse(name, "a number", value)),
  (view, at) => view.getFloat64(at, true),
  (view, at, word) => view.setFloat64(at, word, true),
);
/** A tick or a count. */
export const u64 = scalar(
  BigUint64Array,
  (value, name) => (typeof value === "bigint" ? checkBits(value, name) : BigInt(safeWhole(value, name))),
  (view, at) => Number(view.getBigUint64(at, true)),
  setBits,
);
/** An id or a hash. */
export const bits = scalar(BigUint64Array, checkBits, (view, at) => view.getBigUint64(at, true), setBits);
export const optionalId = scalar(
  BigUint64Array,
  (value, name) => checkBits(value ?? 0n, name),
  (view, at) => view.getBigUint64(at, true) || null,
  setBits,
);

export function choice(words: readonly string[]): Codec {
  const check = (value: unknown, name: string) => {
    const place = words.indexOf(value as string);
    return place >= 0 ? place : refuse(name, `one of ${words.join(", ")}`, value);
  };
  return scalar(Uint32Array, check, (view, at) => words[view.getUint32(at, true)], setUint32);
}

/** A type that lies in memory of its own: `pass` gives its address, and perhaps its count. */
function pointed(hasCount: boolean, pass: Codec["pass"], read: Result["read"]): Codec {
  const write: Codec["write"] = (runtime, at, value, name) =>
    pass(runtime, value, name).forEach((word, n) => setUint32(runtime.view, at + 4 * n, Number(word)));
  return { size: hasCount ? 8 : 4, align: 4, hasCount, pass, read, write };
}

function copyIn(runtime: Runtime, data: Uint8Array, spare = 0): number {
  const address = runtime.reserve(data.length + spare);
  runtime.bytes.set(data, address);
  runtime.bytes.fill(0, address + data.length, address + data.length + spare);
  return address;
}

function copyOut(runtime: Runtime, at: number, itemSize: number): Uint8Array {
  const start = addressAt(runtime, at);
  return runtime.bytes.slice(start, start + itemSize * addressAt(runtime, at + 4));
}

const encoder = new TextEncoder();
export const text = pointed(
  false,
  (runtime, value, name) =>
    typeof value === "string" && !/[\0\p{Surrogate}]/u.test(value)
      ? [copyIn(runtime, encoder.encode(value), 1)]
      : refuse(name, "a string with no zero and no lone surrogate", value),
  (runtime, at) => runtime.text(addressAt(runtime, at)),
);

export const bytes = pointed(
  true,
  (runtime, value, name) => {
    if (!(value instanceof Uint8Array)) refuse(name, "a Uint8Array", value);
    // A view of the module's own memory would be emptied if allocating made that grow.
    const data = value.buffer === runtime.bytes.buffer ? value.slice() : value;
    return [copyIn(runtime, data), data.length];
  },
  (runtime, at) => copyOut(runtime, at, 1),
);

/** The caller's own array, which the module fills. */
export const floats = pointed(
  true,
  (runtime, value, name) => {
    if (!(value instanceof Float32Array)) refuse(name, "a Float32Array", value);
    const data = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    const start = copyIn(runtime, data);
    runtime.afterwards(() => data.set(runtime.bytes.subarray(start, start + data.length)));
    return [start, value.length];
  },
  (runtime, at) => new Float32Array(copyOut(runtime, at, 4).buffer),
);

/** A city or a snapshot, as an argument. */
export function handle(type: { prototype: Handle }, what: string): Codec {
  const pass: Codec["pass"] = (runtime, value, name) => {
    if (!type.prototype.isPrototypeOf(value as object)) refuse(name, `a ${what}`, value);
    const given = value as Handle;
    if (given.runtime === runtime) return [given.address()];
    throw new BurghError("badValue", `\`${name}\` lives in the module of another \`init\`: carry it over in a save`);
  };
  return pointed(false, pass, addressAt);
}

export const ids: Result = {
  size: 8,
  hasCount: true,
  read: (runtime, at) => new BigUint64Array(copyOut(runtime, at, 8).buffer),
};

/** A list of numbers, as a typed array. */
export function numbers(array: ArrayType): Result {
  return { size: 8, hasCount: true, read: (runtime, at) => new array(copyOut(runtime, at, array.BYTES_PER_ELEMENT).buffer) };
}

const lists = new WeakMap<Codec, Codec>();

export function list(item: Codec): Codec {
  if (!lists.has(item)) lists.set(item, makeList(item));
  return lists.get(item)!;
}

function makeList(item: Codec): Codec {
  const pass: Codec["pass"] = (runtime, value, name) => {
    if (ArrayBuffer.isView(value) && [bits, i32, f64].includes(item) && value instanceof item.array! && isArray(value)) {
      const data = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
      return [copyIn(runtime, data), value.length];
    }
    if (!isArray(value)) return passColumns(runtime, item, value, name);
    const count = value.length;
    const start = runtime.allocate(count * item.size);
    for (let n = 0; n < count; n++) item.write(runtime, start + n * item.size, value[n], name);
    return [start, count];
  };
  return pointed(true, pass, (runtime, at) => {
    const [start, length] = [addressAt(runtime, at), addressAt(runtime, at + 4)];
    const items = new Array(length);
    for (let n = 0; n < length; n++) items[n] = item.read(runtime, start + n * item.size);
    return items;
  });
}

/** The columns that were given for a list of `row`: at least one, and all of one length. */
function givenColumns(row: Codec, value: unknown, name: string): [string, ArrayLike<unknown>][] {
  if (!row.fields) refuse(name, "an array", value);
  checkRecord(value, row.fields, name, "an array, or some columns");
  const given: [string, ArrayLike<unknown>][] = [];
  for (const key of row.fields.keys()) {
    const column = value[key];
    if (column === undefined && !row.required?.includes(key)) continue;
    given.push([key, isArray(column) ? column : refuse(key, "an array", column)]);
  }
  if (given.length === 0) refuse(name, "an array, or some columns", value);
  const count = given[0][1].length;
  for (const [key, column] of given) if (column.length !== count) refuse(key, `an array of ${count}`, column);
  return given;
}

function passColumns(runtime: Runtime, row: Codec, value: unknown, name: string): Word[] {
  const given = givenColumns(row, value, name);
  const count = given[0][1].length;
  const start = runtime.allocate(count * row.size);
  // Copies of the first row give the others their defaults.
  if (count > 0) row.write(runtime, start, Object.fromEntries(given.map(([key, column]) => [key, column[0]])), name);
  for (let done = 1; done < count; done *= 2) {
    const end = start + Math.min(done, count - done) * row.size;
    runtime.bytes.copyWithin(start + done * row.size, start, end);
  }
  for (const [key, column] of given) {
    const [codec, offset] = fieldOf(row.fields!, key, name);
    for (let n = 0; n < count; n++) codec.write(runtime, start + n * row.size + offset, column[n], key);
  }
  return [start, count];
}

function passByAddress(codec: Codec, runtime: Runtime, value: unknown, name: string): Word[] {
  const address = runtime.allocate(codec.size);
  codec.write(runtime, address, value, name);
  return [address];
}

/** A flag and then the value, as two fields of the struct that holds them. */
export function optional(inner: Codec): Codec {
  return optionalAt(inner, inner.align);
}

function optionalAt(inner: Codec, gap: number): Codec {
  return {
    size: gap + inner.size,
    align: 1,
    flagged: [inner, gap],
    read: (runtime, at) => (bool.read(runtime, at) ? inner.read(runtime, at + gap) : null),
    write(runtime, at, value, name) {
      bool.write(runtime, at, !isAbsent(value), name);
      if (!isAbsent(value)) inner.write(runtime, at + gap, value, name);
    },
    pass: (runtime, value, name) => (isAbsent(value) ? [0] : passByAddress(inner, runtime, value, name)),
  };
}

/** Reads some fields of a struct into an object. */
function fieldReader(fields: NonNullable<Codec["fields"]>, keys: readonly string[]): Result["read"] {
  const wanted = keys.map((key) => ({ key, read: fields.get(key)![0].read, offset: fields.get(key)![1] }));
  // Copying an object that has all its keys is quicker than adding them one by one.
  const blank: Record<string, unknown> = Object.fromEntries(keys.map((key) => [key, null]));
  return (runtime, at) => {
    const value = { ...blank };
    for (const { key, read, offset } of wanted) value[key] = read(runtime, at + offset);
    return value;
  };
}

export function struct(type: string, members: Record<string, Codec>, required: readonly string[]): Codec {
  const fields = new Map<string, readonly [Codec, number]>();
  let end = 0;
  for (const [key, member] of Object.entries(members)) {
    const [offset, inner] = [alignUp(end, member.align), member.flagged?.[0]];
    const placed = inner ? optionalAt(inner, alignUp(offset + 1, inner.align) - offset) : member;
    fields.set(key, [placed, offset]);
    end = offset + placed.size;
  }
  const [size, expected] = [alignUp(end, 8), `a ${type}`];
  const asBytes: Result = { size, read: (runtime, at) => runtime.bytes.slice(at, at + size) };
  const codec: Codec = {
    size,
    align: 8,
    fields,
    required,
    read: fieldReader(fields, [...fields.keys()]),
    write(runtime, at, value, name) {
      checkRecord(value, fields, name, expected);
      if (!runtime.defaults.has(type)) {
        const args = [["abiVersion", u32, runtime.abiVersion], ["name", text, type]] as const;
        runtime.defaults.set(type, runtime.call("burgh_default_for", args, asBytes));
      }
      runtime.bytes.set(runtime.defaults.get(type)!, at);
      for (const [key, [field, offset]] of fields) {
        const given = value[key];
        if (given !== undefined || required.includes(key)) field.write(runtime, at + offset, given, key);
      }
    },
    pass: (runtime, value, name) => passByAddress(codec, runtime, value, name),
  };
  return codec;
}

/** A struct of which each `kind` has only some fields. */
export function tagged(whole: Codec, keysByKind: Record<string, readonly string[]>): Codec {
  const readers = new Map(Object.entries(keysByKind).map(([kind, keys]) => [kind, fieldReader(whole.fields!, ["kind", ...keys])]));
  const [kind, offset] = whole.fields!.get("kind")!;
  return { ...whole, read: (runtime, at) => readers.get(kind.read(runtime, at + offset) as string)!(runtime, at) };
}

const camel = (first: string, second: string) =>
  first ? first + second[0].toUpperCase() + second.slice(1) : second;

function* leaves(codec: Codec, name: string, at: number): Generator<[string, [ArrayType, number]]> {
  if (codec.array) yield [name, [codec.array, at]];
  if (codec.flagged) {
    yield [camel("has", name), [Uint8Array, at]];
    yield* leaves(codec.flagged[0], name, at + codec.flagged[1]);
  }
  for (const [key, [field, offset]] of codec.fields ?? []) yield* leaves(field, camel(name, key), at + offset);
}

/** A list of structs, read as one typed array for each of the `wanted` fields. */
export function columns(row: Codec, wanted?: readonly string[]): Result {
  const all = new Map(leaves(row, "", 0));
  const read: Result["read"] = (runtime, at) => {
    const [start, count] = [addressAt(runtime, at), addressAt(runtime, at + 4)];
    const gather = (key: string) => {
      const [Column, offset] = fieldOf(all, key, "columns");
      // Copying 32-bit words keeps the loop to one kind of array, and makes no bigints.
      const Words = Column === Uint8Array ? Uint8Array : Uint32Array;
      const unit = Words.BYTES_PER_ELEMENT;
      const [width, stride] = [Column.BYTES_PER_ELEMENT / unit, row.size / unit];
      const [from, to] = [new Words(runtime.bytes.buffer as ArrayBuffer), new Words(count * width)];
      for (let n = 0, source = (start + offset) / unit; n < count; n++, source += stride) {
        for (let word = 0; word < width; word++) to[n * width + word] = from[source + word];
      }
      return [key, new Column(to.buffer)];
    };
    return Object.fromEntries((wanted ?? [...all.keys()]).map(gather));
  };
  return { size: 8, hasCount: true, read };
}
