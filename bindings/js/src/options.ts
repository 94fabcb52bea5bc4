// The check of each option of a game and of a reader.
import { boolean, type Check, count, finite, flatListOf, json, options, pos, record, seed, string, tuple, uint32 } from "./checks.js";
import { layout } from "./drawings.js";
import type { Limits, Options, ReadOptions } from "./types.js";

/** The compiler holds a table of checks to the keys of the public type. */
export type ChecksOf<T> = Record<keyof T, Check<unknown>>;

export const gameOptions = options({
  rows: uint32,
  cols: uint32,
  preset: string,
  shape: layout,
  layout,
  position: json,
  mines: count,
  probability: finite,
  topology: string,
  firstReveal: string,
  seed,
  start: pos,
  keepClear: flatListOf(pos),
  noGuess: boolean,
  difficulty: string,
  threeBv: tuple("[least, most]", count, count),
  guesses: string,
  lives: uint32,
  autoFlag: boolean,
  autoOpen: boolean,
  strategy: string,
  historyLimit: count,
  maxCells: count,
} satisfies ChecksOf<Options>);

const LIMITS = { maxCells: count, maxMoves: count } satisfies ChecksOf<Limits>;

export const limitOptions = options(LIMITS);

/** Each token, and then its meaning. */
function legend(value: unknown, name: string): string[] {
  return Object.entries(record(value, name)).flatMap(([token, meaning]) => [token, string(meaning, `each meaning in ${name}`)]);
}

export const readOptions = options({
  ...LIMITS,
  format: string,
  guess: boolean,
  legend,
  mines: count,
  probability: finite,
  topology: string,
} satisfies ChecksOf<ReadOptions>);
