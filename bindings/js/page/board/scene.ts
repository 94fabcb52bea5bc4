// What a mode gives the board to show.
import { Cell, type Pos, type View } from "minegrid/slim";

/** Why a cell is pointed out. */
export type Mark = "clue" | "safe" | "mine" | "guess" | "start" | "played" | "impossible";

export const EDGES = ["top", "bottom", "left", "right"] as const;

export type Edge = (typeof EDGES)[number];

export interface Look {
  /** A value of `cells()`. */
  code: number;
  /** What an open number still lacks, if numbers count down. */
  lacks?: number;
  /** The chance of a mine in a cell that is not open. */
  risk?: number;
  mark?: Mark;
}

export interface Area {
  row: number;
  col: number;
  rows: number;
  cols: number;
}

export interface Form {
  /** Null for a board with no edge. */
  size: { rows: number; cols: number } | null;
  isHex: boolean;
  /** The board goes on past these edges, because they are joined or it was cut there. */
  openEdges: readonly Edge[];
  /** Rows and columns are numbered along the edges, for a sentence that names cells. */
  hasRulers: boolean;
  /** No move can be made, so seeing the whole board matters more than the size of its cells. */
  isStill?: boolean;
}

export interface Scene extends Form {
  /** A recorded mouse, in cells from the top left corner. */
  pointer?: { x: number; y: number };
  /** A scene has this only while its cells can be pressed. */
  neighbours?: (pos: Pos) => Pos[];
  /** Reads an area at once. The result answers for any cell within it. */
  read(area: Area): (row: number, col: number) => Look;
}

export interface Marked {
  pos: Pos;
  mark?: Mark;
  risk?: number;
}

export interface Overlay {
  odds?: Float64Array | null;
  countdown?: Int8Array | null;
  marks?: Marked[];
}

export type Cells = Pick<View, "rows" | "cols" | "topology">;

export function isClosed(code: number): boolean {
  return code === Cell.Covered || code === Cell.Flagged || code === Cell.Questioned;
}

/** The scene of a board with edges, whose cells show `codes`. */
export function sceneOf({ rows, cols, topology }: Cells, codes: ArrayLike<number>, { odds, countdown, marks = [] }: Overlay = {}): Scene {
  const marked = new Map(marks.map((it) => [it.pos[0] * cols + it.pos[1], it]));
  const lookAt = (row: number, col: number): Look => {
    const index = row * cols + col;
    const [code, found] = [codes[index], marked.get(index)];
    return { code, mark: found?.mark, lacks: code > 0 ? countdown?.[index] : undefined, risk: isClosed(code) ? (found?.risk ?? odds?.[index]) : undefined };
  };
  const hasRulers = marks.some(({ mark }) => mark !== "start" && mark !== "played");
  const openEdges = EDGES.filter((edge) => topology.includes("torus") || topology.includes(edge));
  return { size: { rows, cols }, isHex: topology.startsWith("hex"), openEdges, hasRulers, read: () => lookAt };
}
