// Boards that come as a text or as arrays, in the form that `Drawing` of `native/` reads.
import { between, type Check, expected, isList, refuse } from "./checks.js";
import { Cell } from "./types.js";

export type Drawing = { text: string } | { rows: number; cols: number; values: Int8Array };

export const cell = between(Cell.Hole, 8);

function bit(value: unknown, name: string): number {
  return value === true || value === false || value === 0 || value === 1 ? Number(value) : expected("true, false, 0 or 1", value, name);
}

/** Copies `row` into `values`. A value's name is only worked out if it is refused. */
function copy(row: ArrayLike<unknown>, values: Int8Array, item: Check<number>, name: string): void {
  for (let index = 0; index < values.length; index++) {
    try {
      values[index] = item(row[index], name);
    } catch {
      item(row[index], `${name}[${index}]`);
    }
  }
}

function fromRows(given: unknown, item: Check<number>, name: string): Drawing {
  if (!Array.isArray(given)) return expected("an array of rows", given, name);
  const lines: ArrayLike<unknown>[] = [];
  for (const line of given as unknown[]) {
    const place = `${name}[${lines.length}]`;
    if (!isList(line)) return expected("a row, as an array", line, place);
    if (line.length !== (lines[0] ?? line).length) refuse(`${place} has ${line.length} cells, but the first row has ${lines[0].length}`);
    lines.push(line);
  }
  const [rows, cols] = [lines.length, lines[0]?.length ?? 0];
  const values = new Int8Array(rows * cols);
  lines.forEach((line, row) => copy(line, values.subarray(row * cols, (row + 1) * cols), item, `${name}[${row}]`));
  return { rows, cols, values };
}

export function layout(value: unknown, name: string): Drawing {
  if (typeof value === "string") return { text: value };
  return Array.isArray(value) ? fromRows(value, bit, name) : expected("a string or an array of rows", value, name);
}

/** With `cols`, the cells come in one flat array. */
export function cells(value: unknown, cols: number | undefined): Drawing {
  if (!isList(value)) return expected("an array", value, "cells");
  if (cols === undefined) return typeof value[0] === "number" ? refuse("cells in one flat array need the option cols") : fromRows(value, cell, "cells");
  if (value.length % cols !== 0) refuse(`${value.length} cells do not make whole rows of ${cols}`);
  const values = new Int8Array(value.length);
  copy(value, values, cell, "cells");
  return { rows: value.length / cols, cols, values };
}
