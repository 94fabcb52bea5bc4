import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { MinegridError } from "minegrid";

export const golden = (name) => new Uint8Array(readFileSync(new URL(`../../../tests/golden/${name}`, import.meta.url)));
export const text = (bytes) => new TextDecoder().decode(bytes);
export const viaJson = (value) => JSON.parse(JSON.stringify(value));

/** Asserts that a call throws this kind and code, in words that say nothing of what lies beneath. */
export function fails(call, name, code, message = /./) {
  assert.throws(call, (error) => {
    assert.ok(error instanceof MinegridError, `${call} threw ${error}`);
    assert.deepEqual([error.name, error.code], [name, code], `${call} threw ${error}`);
    assert.match(error.message, message);
    assert.doesNotMatch(error.message, /\b(JSON|[Rr]ust|struct|enum|[uif](8|16|32|64|size))\b/);
    return true;
  });
}

export const refuses = (call, message) => fails(call, "ArgumentError", "argument", message);
