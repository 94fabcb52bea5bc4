// Carries values into WebAssembly and back, and refuses any that would be changed on the way.
import { MinegridError } from "./errors.js";

export function guard<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    const [name, code, ...words] = thrown.split(" ");
    throw new MinegridError(name, code, words.join(" "));
  }
}

export function encode(value: object): string {
  return JSON.stringify(value, (key, item: unknown) => {
    if (typeof item === "bigint") return item.toString();
    const isLost = typeof item === "number" && !(Math.abs(item) <= Number.MAX_SAFE_INTEGER);
    if (isLost || typeof item === "function" || typeof item === "symbol") {
      throw new MinegridError("ArgumentError", "argument", `${/^\d*$/.test(key) ? "an argument" : key} cannot be ${String(item)}`);
    }
    return item;
  });
}

/** The answer of a call, with its keys in camel case. */
export function ask<T>(call: () => string): T {
  const camel = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(camel);
    if (value === null || typeof value !== "object") return value;
    const rename = (key: string): string => key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [rename(key), camel(item)]));
  };
  return camel(JSON.parse(guard(call))) as T;
}

export function bytes(file: string | Uint8Array | ArrayBuffer): Uint8Array {
  if (typeof file === "string") return new TextEncoder().encode(file);
  if (file instanceof ArrayBuffer) return new Uint8Array(file);
  if (file instanceof Uint8Array) return file;
  throw new TypeError("a file must be a string, a Uint8Array or an ArrayBuffer");
}

export function text(value: string): string {
  if (typeof value !== "string") throw new TypeError(`expected a string, not ${typeof value}`);
  return value;
}

export function freshSeed(): bigint {
  return crypto.getRandomValues(new BigUint64Array(1))[0];
}
