// A position while it is edited. It is plain data, since it may be one that the engine refuses.
import { Cell, type Topology, type View } from "minegrid/slim";
import { type Edge, EDGES } from "../board/scene.js";
import { LIMITS } from "../limits.js";

/** Without a total the odds need a density, and this is about Expert's. What is certain does not depend on it. */
export const ASSUMED_DENSITY = 0.2;

export interface Draft {
  rows: number;
  cols: number;
  topology: Topology;
  cells: number[];
  mines: number | null;
  /** Each cell's chance of a mine, which is used if `mines` is null. */
  probability: number;
  /** The edges past which the board goes on. */
  cuts: Edge[];
}

/** What a game shows only at its end is covered again, so that a lost position can be studied. */
export function draftOf(view: View): Draft {
  const { rows, cols, topology, mines, probability } = view;
  const cells = Array.from(view.cells(), (code) => (code === Cell.Mine ? Cell.Covered : code === Cell.WrongFlag ? Cell.Flagged : code));
  return { rows, cols, topology, cells, mines, probability: probability ?? ASSUMED_DENSITY, cuts: [] };
}

export function blankDraft(rows: number, cols: number, topology: Topology = "king"): Draft {
  return { rows, cols, topology, cells: new Array<number>(rows * cols).fill(Cell.Covered), mines: null, probability: ASSUMED_DENSITY, cuts: [] };
}

export function parseDraft(text: string): Draft {
  const draft = JSON.parse(text) as Draft;
  const { rows, cols, topology, cells } = draft;
  const isCode = (code: number): boolean => Number.isInteger(code) && code >= Cell.Hole && code <= 8;
  const isSized = [rows, cols].every((side) => Number.isInteger(side) && side > 0) && cells.length === rows * cols && cells.length <= LIMITS.maxCells;
  if (!isSized || !cells.every(isCode) || typeof topology !== "string") throw new TypeError("this is no draft");
  return { ...draft, cuts: EDGES.filter((edge) => draft.cuts?.includes(edge)) };
}
