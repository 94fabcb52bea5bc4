import type { Minefield, View } from "./boards.js";
import { ask, encode, freshSeed, guard } from "./bridge.js";
import { MinegridError } from "./errors.js";
import { Adviser } from "./native.js";
import type { Assumptions, Difficulty, Hint, Suggestion, Verdict } from "./types.js";

function refuse(unknown: object): void {
  for (const key of Object.keys(unknown)) throw new MinegridError("ArgumentError", "argument", `unknown option "${key}"`);
}

/** Answers questions from what the player sees. Keep one for a whole game. */
export class Solver {
  /** @internal */
  readonly native: Adviser;

  /** `budget` bounds the steps of each call. */
  constructor({ budget, ...unknown }: { budget?: number } = {}) {
    refuse(unknown);
    this.native = guard(() => Adviser.build(encode([budget])));
  }

  private call<T>(view: View, name: string, ...values: unknown[]): T {
    return ask(() => this.native.call(view.native, name, encode(values)));
  }

  /** Each cell's exact chance of a mine, row by row, if the assumptions hold. */
  probabilities(view: View, assumptions: Assumptions = {}): Float64Array {
    const { flagsAreRight = false, mines = [], safe = [], shows = [], ...unknown } = assumptions;
    refuse(unknown);
    return guard(() => this.native.probabilities(view.native, encode([flagsAreRight, mines, safe, shows])));
  }

  /** A safe cell, or else the best guess. Null once the game is over. */
  bestMove(view: View): Suggestion | null {
    return this.call(view, "best_move");
  }

  /** Up to `count` moves, the best first. */
  rank(view: View, count: number): Suggestion[] {
    return this.call(view, "rank", count);
  }

  /** A certain cell that is easy to see, if there is one. */
  hint(view: View): Hint | null {
    return this.call(view, "hint");
  }

  /** Why a cell is certain, if it is. */
  explain(view: View, row: number, col: number): Hint | null {
    return this.call(view, "explain", row, col);
  }

  /** A layout that fits the position, drawn uniformly. */
  sample(view: View, seed: number | bigint = freshSeed()): string {
    return this.call(view, "sample", String(JSON.parse(encode([seed]))[0]));
  }

  /** The level of a game's board from a start, or null if it needs a guess. */
  rate(game: Minefield, row: number, col: number): Difficulty | null {
    return this.call(game, "rate", row, col);
  }

  /** Judges each reveal and chord of a game's history. */
  review(game: Minefield): Verdict[] {
    return this.call(game, "review");
  }
}
