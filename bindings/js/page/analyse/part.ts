// A position that may be only a part of its board. The solver gets it with covered cells beyond each cut,
// so that a number there may have its mines outside.
import { Cell, type Pos, Snapshot, Solver } from "minegrid/slim";
import type { Edge } from "../board/scene.js";
import type { Advice } from "../search/jobs.js";
import { place } from "../words.js";
import type { Draft } from "./draft.js";

/** So many rows or columns are added at a cut. A knight reaches two cells far, and rows of hexagons repeat in twos. */
const RIM = 2;

function rim({ cuts }: Draft, edge: Edge): number {
  return cuts.includes(edge) ? RIM : 0;
}

function widened(draft: Draft): number[][] {
  const [rows, cols] = [draft.rows + rim(draft, "top") + rim(draft, "bottom"), draft.cols + rim(draft, "left") + rim(draft, "right")];
  const codeAt = (pos: Pos): number => (isInside(draft, pos) ? draft.cells[pos[0] * draft.cols + pos[1]] : Cell.Covered);
  return Array.from({ length: rows }, (_, row) => Array.from({ length: cols }, (_, col) => codeAt(inDraft(draft, [row, col]))));
}

function isInside({ rows, cols }: Draft, [row, col]: Pos): boolean {
  return row >= 0 && row < rows && col >= 0 && col < cols;
}

/** The draft's own name for a cell of the solver's position. */
export function inDraft(draft: Draft, [row, col]: Pos): Pos {
  return [row - rim(draft, "top"), col - rim(draft, "left")];
}

/** A total says nothing about a part. The position has a life for every cell, so that mines which were hit do not end it. */
export function snapshotOf(draft: Draft, rows = widened(draft)): Snapshot {
  const { topology, cells, mines, probability, cuts } = draft;
  return Snapshot.fromCells(rows, { topology, lives: cells.length + 1, ...(mines === null || cuts.length > 0 ? { probability } : { mines }) });
}

/** Picks the draft's own cells from the odds of the solver's position. */
export function oddsInDraft(draft: Draft, odds: Float64Array): Float64Array {
  const cols = draft.cols + rim(draft, "left") + rim(draft, "right");
  return odds.filter((_, index) => isInside(draft, inDraft(draft, [Math.floor(index / cols), index % cols])));
}

/** The first step that decides a cell of the part itself. Those that decide only cells beyond a cut are taken in silence. */
export function stepInPart(draft: Draft): Advice["step"] {
  const rows = widened(draft);
  const own = (cells: Pos[]): Pos[] => cells.map((pos) => inDraft(draft, pos)).filter((pos) => isInside(draft, pos));
  for (let step; (step = new Solver().step(snapshotOf(draft, rows))); ) {
    const [safe, mines] = [own(step.safe), own(step.mines)];
    if (safe.length + mines.length > 0) return { safe, mines, clues: own(step.clues), text: renamed(draft, step.text) };
    // A hole stands for a safe cell whose number is unknown.
    for (const [row, col] of step.safe) rows[row][col] = Cell.Hole;
    for (const [row, col] of step.mines) rows[row][col] = Cell.Flagged;
  }
  return null;
}

function renamed(draft: Draft, text: string): string {
  let remark = "";
  const own = text.replace(/\((\d+), (\d+)\)/g, (_, row: string, col: string) => {
    const pos = inDraft(draft, [Number(row), Number(col)]);
    if (!isInside(draft, pos)) remark = " Some of these cells lie beyond the dashed edge.";
    return place(pos);
  });
  return own + remark;
}
