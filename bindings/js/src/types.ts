/** What `cells()` holds where a cell is not open. An open cell has its number, 0 to 8. */
export const Cell = Object.freeze({ Covered: -1, Flagged: -2, Questioned: -3, Exploded: -4, Mine: -5, WrongFlag: -6, Hole: -7 });

/** A row and a column, from 0. */
export type Pos = [row: number, col: number];
export type Status = "playing" | "won" | "lost";
export type Difficulty = "easy" | "medium" | "hard";
export type Topology = `${"king" | "orthogonal" | "hex" | "knight"}${"" | "-left-right" | "-top-bottom" | "-torus"}` | "torus";
export type BoardFormat = "plain" | "contest" | "exercism" | "mbf" | "mbf-hex" | "rawvf" | "mine" | "tatham" | "tatham-masked" | "link" | "pasted";
export type FileData = string | Uint8Array | ArrayBuffer;
/** A value to send or store as JSON, in the same form in Rust and Python. */
export type Json = Record<string, unknown>;

/** Give one of: `rows` and `cols`, a `preset`, a `shape`, or a `layout`. */
export interface Options {
  rows?: number;
  cols?: number;
  preset?: "beginner" | "intermediate" | "expert";
  /** Rows of `.` for a cell and `~` for a hole. */
  shape?: string;
  /** Rows that also have `*` for each mine. */
  layout?: string;
  /** With a layout that fits it: a position to go on from. */
  position?: { toJSON(): Json };
  /** A count, or else each cell's `probability`, which is 0.1 by default. */
  mines?: number;
  probability?: number;
  topology?: Topology;
  firstReveal?: "unprotected" | "safe" | "opening";
  /** Up to 2⁶⁴ − 1. Beyond 2⁵³ it must be a bigint. */
  seed?: number | bigint;
  /** Places the mines at once, for a first reveal here. */
  start?: Pos;
  keepClear?: Pos[];
  noGuess?: boolean;
  difficulty?: Difficulty;
  threeBv?: [least: number, most: number];
  guesses?: "classic" | "forgiven" | "strict";
  lives?: number;
  autoFlag?: boolean;
  autoOpen?: boolean;
  strategy?: "one-ring" | "recursive" | "iterative";
  historyLimit?: number;
}

export interface Limits {
  maxCells?: number;
  /** Of a saved game's history, or of a replay's events. */
  maxMoves?: number;
}

export interface ReadOptions extends Limits {
  format?: BoardFormat;
  guess?: boolean;
  legend?: Record<string, "mine" | "safe" | "covered" | "flag" | "hole">;
  /** For a position that does not state its total. */
  mines?: number;
  probability?: number;
  topology?: Topology;
}

export interface Board {
  layout: string;
  /** The first click, if the file has one. */
  start: Pos | null;
  threeBv: number;
}

export interface Move {
  action: "reveal" | "chord" | "flag" | "question" | "unmark" | "flag-around";
  row: number;
  col: number;
}

export interface Outcome {
  opened: number;
  minesHit: number;
  changed: boolean;
  status: Status;
  /** Fair guesses ran past the solver's budget, so the mines stayed. */
  isUnjudged: boolean;
}

export interface Suggestion {
  row: number;
  col: number;
  risk: number;
  isExact: boolean;
  isFlagged: boolean;
  /** Only where the whole game tree was searched. */
  winChance: number | null;
}

export interface Hint {
  row: number;
  col: number;
  isMine: boolean;
  /** The numbers that prove it. */
  clues: Pos[];
  usesTotal: boolean;
  text: string;
}

export interface Assumptions {
  flagsAreRight?: boolean;
  mines?: Pos[];
  safe?: Pos[];
  shows?: [row: number, col: number, number: number][];
}

/** Times are seconds. A ratio is null where it would divide by zero. */
export interface Stats {
  status: Status;
  time: number;
  threeBv: number;
  solvedThreeBv: number;
  leftClicks: number;
  rightClicks: number;
  chords: number;
  effectiveClicks: number;
  flags: number;
  path: number;
  threeBvPerSecond: number | null;
  ioe: number | null;
  correctness: number | null;
  throughput: number | null;
  rqp: number | null;
  stnb: number | null;
}

export interface ReplayEvent {
  time: number;
  /** Such as `move`, `left-press` or `right-release`. */
  input: string;
  x: number;
  y: number;
}

export interface Verdict {
  move: Move;
  time: number | null;
  judgement: "certain" | "forced guess" | "needless guess";
  risk: number;
  best: Suggestion;
}
