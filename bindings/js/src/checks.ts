// Checks of arguments. WebAssembly would round or wrap a wrong value without a word, so each one
// passes a check first, which gives it in the form that `native/` reads.
import { MinegridError } from "./errors.js";

/** `name` is what the caller knows the value as. */
export type Check<T> = (value: unknown, name: string) => T;

export function refuse(message: string): never {
  throw new MinegridError("ArgumentError", "argument", message);
}

function describe(value: unknown): string {
  if (typeof value === "string") return value.length > 20 ? "a string" : JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function" || typeof value === "symbol") return `a ${typeof value}`;
  if (Array.isArray(value)) return `an array of ${value.length}`;
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

export function expected(what: string, value: unknown, name: string): never {
  refuse(`${name} must be ${what}, not ${describe(value)}`);
}

export function integer(value: unknown, name: string): number {
  return Number.isSafeInteger(value) ? (value as number) : expected("a whole number", value, name);
}

export function between(least: number, most: number): Check<number> {
  return (value, name) => {
    const whole = integer(value, name);
    return whole >= least && whole <= most ? whole : expected(whole < least ? `at least ${least}` : `at most ${most}`, value, name);
  };
}

export const count = between(0, Number.MAX_SAFE_INTEGER);
export const uint32 = between(0, 2 ** 32 - 1);

export function finite(value: unknown, name: string): number {
  return Number.isFinite(value) ? (value as number) : expected("a finite number", value, name);
}

export function seconds(value: unknown, name: string): number {
  return typeof value === "number" && value >= 0 ? value : expected("a number of seconds, 0 or more", value, name);
}

export function boolean(value: unknown, name: string): boolean {
  return typeof value === "boolean" ? value : expected("true or false", value, name);
}

export function string(value: unknown, name: string): string {
  return typeof value === "string" ? value : expected("a string", value, name);
}

export function seed(value: unknown, name: string): bigint {
  const whole = Number.isSafeInteger(value) ? BigInt(value as number) : value;
  if (typeof whole === "bigint" && BigInt.asUintN(64, whole) === whole) return whole;
  return expected("a whole number from 0 to 2⁶⁴ − 1, and a bigint if it is 2⁵³ or more", value, name);
}

export function freshSeed(): bigint {
  return crypto.getRandomValues(new BigUint64Array(1))[0];
}

/** `instanceof` would refuse an object from another frame, or one that Jest hands to a test. */
function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function bytes(value: unknown, name: string): Uint8Array {
  if (typeof value === "string") return new TextEncoder().encode(value);
  if (classOf(value) === "ArrayBuffer") return new Uint8Array(value as ArrayBuffer);
  if (ArrayBuffer.isView(value) && classOf(value) === "Uint8Array") return value as Uint8Array;
  return expected("a string, a Uint8Array or an ArrayBuffer", value, name);
}

export function record(value: unknown, name: string): Record<string, unknown> {
  return classOf(value) === "Object" ? (value as Record<string, unknown>) : expected("an object", value, name);
}

/** Stored data, as the text of its JSON. */
export function json(value: unknown, name: string): string {
  record(value, name);
  try {
    return string(JSON.stringify(value), name);
  } catch (error) {
    if (error instanceof MinegridError) throw error;
    return refuse(`${name} must be plain data, with no bigint and no cycle`);
  }
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function listOf<T>(item: Check<T>): Check<T[]> {
  return (value, name) => {
    if (!isList(value)) return expected("an array", value, name);
    const items: T[] = [];
    for (let index = 0; index < value.length; index++) items.push(item(value[index], `${name}[${index}]`));
    return items;
  };
}

export function uint32s(value: unknown, name: string): Uint32Array {
  return Uint32Array.from(listOf(uint32)(value, name));
}

/** An array with one number for each of `parts`. `form` shows it, as in `[row, col]`. */
export function tuple(form: string, ...parts: Check<number>[]): Check<number[]> {
  return (value, name) => {
    if (!isList(value) || value.length !== parts.length) return expected(form, value, name);
    return parts.map((part, index) => part(value[index], `${name}[${index}]`));
  };
}

export function flatListOf(item: Check<number[]>): Check<number[]> {
  return (value, name) => listOf(item)(value, name).flat();
}

export const pos = tuple("[row, col]", integer, integer);

export function instanceOf<T>(kind: { prototype: T }, what: string): Check<T> {
  return (value, name) => (Object.prototype.isPrototypeOf.call(kind.prototype, value as object) ? (value as T) : expected(what, value, name));
}

type Checked<Checks> = { [Key in keyof Checks]?: Checks[Key] extends Check<infer T> ? T : never };

/** An object with any of the keys of `checks`, and no other. Null and undefined count as absent. */
export function options<Checks extends Record<string, Check<unknown>>>(checks: Checks): (value: unknown, name?: string) => Checked<Checks> {
  return (value, name = "options") => {
    const checked: Record<string, unknown> = {};
    for (const [key, given] of Object.entries(record(value, name))) {
      if (!Object.hasOwn(checks, key)) refuse(`unknown option ${describe(key)}`);
      if (given !== undefined && given !== null) checked[key] = checks[key](given, key);
    }
    return checked as Checked<Checks>;
  };
}
