/** What `cells()` holds where a cell is not open. An open cell has its number, 0 to 8. */
export const Cell = Object.freeze({ Covered: -1, Flagged: -2, Questioned: -3, Exploded: -4, Mine: -5, WrongFlag: -6, Hole: -7 });

/** A row and a column, from 0. */
export type Pos = [row: number, col: number];
export type Status = "playing" | "won" | "lost";
export type Difficulty = "easy" | "medium" | "hard";
export type Topology = `${"king" | "orthogonal" | "hex" | "knight"}${"" | "-left-right" | "-top-bottom" | "-torus"}` | "torus";
/** Which edges of a rectangle are joined. */
export type Wrap = "none" | "left-right" | "top-bottom" | "both";
export type Preset = "beginner" | "intermediate" | "expert";
export type FirstReveal = "unprotected" | "safe" | "opening";
export type Guesses = "classic" | "forgiven" | "strict";
export type BoardFormat =
  | "plain" | "contest" | "exercism" | "mbf" | "mbf-hex" | "rawvf" | "mine"
  | "tatham" | "tatham-masked" | "link" | "pasted" | "labelled" | "spoilers";
export type ReplayFormat = "avf" | "evf" | "mvf" | "rmv" | "rawvf";
export type FileData = string | Uint8Array | ArrayBuffer;
/** A text in any board format, such as rows of `*` and `.`, or rows of booleans or of 0 and 1. */
export type Layout = string | readonly ArrayLike<boolean | number>[];
/** What each symbol of a text stands for. */
export type Legend = Record<string, "mine" | "safe" | "covered" | "flag" | "hole" | "hit" | "question-mark" | "wrong-flag" | "gap">;
/** A value to send or store as JSON, in the same form in Rust and Python. */
export type Json = Record<string, unknown>;

/** Give one of: `rows` and `cols`, a `preset`, a `shape`, or a `layout`. */
export interface Options {
  rows?: number;
  cols?: number;
  preset?: Preset;
  /** Rows of `.` for a cell and `~` for a hole, or rows that are true for a cell. */
  shape?: Layout;
  /** Rows that also have `*` for each mine, or rows that are true for a mine. */
  layout?: Layout;
  /** With a layout that fits it: a position to go on from. */
  position?: { toJSON(): Json };
  /** A count, or else each cell's `probability`, which is 0.1 by default. */
  mines?: number;
  probability?: number;
  topology?: Topology;
  firstReveal?: FirstReveal;
  /** Up to 2⁶⁴ − 1. Beyond 2⁵³ it must be a bigint. */
  seed?: number | bigint;
  /** Places the mines at once, for a first reveal here. */
  start?: Pos;
  keepClear?: Pos[];
  noGuess?: boolean;
  difficulty?: Difficulty;
  threeBv?: [least: number, most: number];
  guesses?: Guesses;
  lives?: number;
  autoFlag?: boolean;
  autoOpen?: boolean;
  strategy?: "one-ring" | "recursive" | "iterative";
  historyLimit?: number;
  /** Refuses a larger board. Set it when the other options come from someone else. */
  maxCells?: number;
}

/** Give `mines`, or a `probability` if the total is unknown. */
export interface MineOptions {
  mines?: number;
  probability?: number;
}

export type GraphGameOptions = Pick<Options, "mines" | "probability" | "firstReveal" | "noGuess" | "seed">;

/** Up to 255 numbered cells, and how many mines they hold. */
export type Constraint = readonly [cells: ArrayLike<number>, mines: number];

export interface PositionOptions extends MineOptions {
  /** The length of a row, for cells in one flat array. */
  cols?: number;
  topology?: Topology;
  /** At the start of the game. The default is 1. */
  lives?: number;
}

export interface EndlessOptions {
  /** Each cell's chance of a mine, from 0.12 to 1. */
  probability: number;
  /** Up to 2⁶⁴ − 1. The default is a random one. */
  seed?: number | bigint;
}

export interface Limits {
  maxCells?: number;
  /** Of a saved game's history, or of a replay's events. */
  maxMoves?: number;
}

export interface ReadOptions extends Limits {
  format?: BoardFormat;
  guess?: boolean;
  legend?: Legend;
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

export interface BoardToWrite {
  layout: Layout;
  /** The first click. A format that cannot hold one refuses it. */
  start?: Pos | null;
}

export interface Measures {
  mines: number;
  /** The fewest clicks that clear the board without chords. */
  threeBv: number;
  openings: number;
  islands: number;
  /** The clicks of a greedy player who knows the mines, and may flag and chord. */
  zini: number;
}

/** A cell that changed, and what it now shows, as in `cells()`. */
export interface Change {
  row: number;
  col: number;
  cell: number;
}

/** The number of a graph's cell that changed, and what it now shows, as in `cells()`. */
export interface GraphChange {
  cell: number;
  shows: number;
}

export interface Move {
  action: "reveal" | "chord" | "flag" | "question" | "unmark" | "flag-around" | "lay-mine" | "clear-mine";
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
  isFlagged: boolean;
  /** The numbers that prove it. */
  clues: Pos[];
  usesTotal: boolean;
  text: string;
}

/** The `number` in a cell still needs so many `mines` among `cells`. */
export interface Need {
  row: number;
  col: number;
  number: number;
  mines: number;
  cells: Pos[];
}

/** One deduction. To follow it, take off `wrongFlags`, reveal `safe` and flag `mines`. */
export interface Step {
  level: Difficulty;
  reason: "safe-start" | "protected" | "satisfied" | "full" | "pair" | "several" | "promised" | "last-safe-cell";
  /** The numbers that prove it. */
  clues: Pos[];
  /** One for each clue. */
  needs: Need[];
  safe: Pos[];
  /** Only those that have no flag yet. */
  mines: Pos[];
  /** The safe cells that have a flag. */
  wrongFlags: Pos[];
  usesTotal: boolean;
  /** Null unless it uses the total. */
  minesLeft: number | null;
  /** The reasoning, in whole sentences. */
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
  /** When the game's clock began, in the time of the events. */
  start: number;
  time: number;
  threeBv: number;
  solvedThreeBv: number;
  leftClicks: number;
  rightClicks: number;
  chords: number;
  clicks: number;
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

/** How a recorded board was made, and what help its player had. */
export type ReplayMode =
  | "standard" | "known-board" | "cheat" | "density" | "windows-7" | "no-guess" | "strict-no-guess"
  | "strict-guesses" | "forgiven-guesses" | "lenient-no-guess" | "lenient-guesses" | "efficiency";

export type Input =
  | "move" | `${"left" | "right" | "middle"}-${"press" | "release"}`
  | "shift-press" | "both-press" | "right-click" | "toggle-question-marks";

export interface ReplayEvent {
  /** In seconds since the recording began. */
  time: number;
  input: Input;
  /** In pixels from the board's top left corner. A fraction is rounded down. */
  x: number;
  y: number;
}

export interface RecordOptions {
  player?: string | Uint8Array;
  /** When the game began and ended. A file has 0 for a date that is not given. */
  startDate?: Date;
  endDate?: Date;
}

export interface MouseOptions {
  /** The side of a cell in pixels, 16 by default. Cells are squares in rows, whatever the topology. */
  cellSize?: number;
  /** Whether a right click turns a flag into a question mark. */
  questionMarks?: boolean;
  /** Whether a left click on an open cell chords. */
  leftChords?: boolean;
}

/** A move that a mouse made. */
export interface Click {
  move: Move;
  outcome: Outcome;
}

export interface Verdict {
  move: Move;
  /** The place of that move in the game's `moves()`. */
  index: number;
  time: number | null;
  judgement: "certain" | "forced guess" | "needless guess";
  risk: number;
  /** The chance to survive it, under the game's lives and fair guesses. */
  survival: number;
  best: Suggestion;
}

export interface Summary {
  forcedGuesses: number;
  needlessGuesses: number;
  /** The chance to survive all of those guesses. */
  luck: number;
  text: string;
}

/** A verdict on each reveal and chord. */
export type Review = Verdict[] & { summary: Summary };
