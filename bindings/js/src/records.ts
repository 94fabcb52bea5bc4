// The WebAssembly calls these for the objects that it makes most often, since a literal is far
// quicker than an object that is built key by key.
import type { Change, GraphChange, Outcome, Pos, Status } from "./types.js";

export const STATUSES: readonly Status[] = ["playing", "won", "lost"];

export function outcome(opened: number, minesHit: number, changed: boolean, status: number, isUnjudged: boolean): Outcome {
  return { opened, minesHit, changed, status: STATUSES[status], isUnjudged };
}

export function change(row: number, col: number, cell: number): Change {
  return { row, col, cell };
}

export function graphChange(cell: number, shows: number): GraphChange {
  return { cell, shows };
}

export function pos(row: number, col: number): Pos {
  return [row, col];
}
