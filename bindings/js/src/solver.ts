import { Adviser, type Board } from "#native";
import * as check from "./checks.js";
import { Constraints } from "./constraints.js";
import { type Handle, hold, run } from "./engine.js";
import { GraphGame } from "./graph-game.js";
import { type Minefield, nativeGame } from "./minefield.js";
import type { ChecksOf } from "./options.js";
import { Resource } from "./resource.js";
import type { Assumptions, Difficulty, Hint, Pos, Review, Step, Suggestion } from "./types.js";
import { View } from "./view.js";

const { integer } = check;
const solverOptions = check.options({ budget: check.count });
const anyView = check.instanceOf(View, "a Minefield or a Snapshot");
const anyConstraints = check.instanceOf(Constraints, "Constraints or a GraphGame");
const assumed = check.options({
  flagsAreRight: check.boolean,
  mines: check.flatListOf(check.pos),
  safe: check.flatListOf(check.pos),
  shows: check.flatListOf(check.tuple("[row, col, number]", integer, integer, check.between(0, 8))),
} satisfies ChecksOf<Assumptions>);

function nativeView(view: unknown): Board {
  return anyView(view, "view").handle.get();
}

/** Answers questions from what the player sees. Keep one for a whole game. */
export class Solver extends Resource {
  /** @internal */
  readonly handle: Handle<Adviser>;

  /** `budget` bounds the steps of each call. */
  constructor(options: { budget?: number } = {}) {
    super();
    this.handle = hold(run(() => Adviser.build(solverOptions(options).budget)));
  }

  /** Each cell's exact chance of a mine, row by row, if the assumptions hold. */
  probabilities(view: View, assumptions: Assumptions = {}): Float64Array {
    const checked = assumed(assumptions, "assumptions");
    return run(() => this.handle.get().probabilities(nativeView(view), checked));
  }

  /** Each numbered cell's exact chance of a mine. */
  odds(known: Constraints | GraphGame): Float64Array {
    return this.#solve("odds", known);
  }

  /**
   * The odds that follow without counting: 0 or 1, and NaN for every other cell.
   * It answers where `odds` runs out of its budget, and is enough to clear a no-guess graph.
   */
  deduce(known: Constraints | GraphGame): Float64Array {
    return this.#solve("deduce", known);
  }

  #solve(call: "odds" | "deduce", known: Constraints | GraphGame): Float64Array {
    if (!(known instanceof GraphGame)) return run(() => this.handle.get()[call](anyConstraints(known, "known").handle.get()));
    const constraints = known.constraints();
    try {
      return this.#solve(call, constraints);
    } finally {
      constraints.free();
    }
  }

  /** The covered cells that are certainly safe. */
  safeCells(view: View, assumptions: Assumptions = {}): Pos[] {
    const checked = assumed(assumptions, "assumptions");
    return run(() => this.handle.get().safe_cells(nativeView(view), checked));
  }

  /** The covered cells that are certainly mines, with a flag or without. */
  mineCells(view: View, assumptions: Assumptions = {}): Pos[] {
    const checked = assumed(assumptions, "assumptions");
    return run(() => this.handle.get().mine_cells(nativeView(view), checked));
  }

  /** A safe cell, or else the best guess. Null once the game is over. */
  bestMove(view: View): Suggestion | null {
    return run(() => this.handle.get().best_move(nativeView(view)));
  }

  /** Up to `count` moves, the best first. */
  rank(view: View, count: number): Suggestion[] {
    return run(() => this.handle.get().rank(nativeView(view), check.count(count, "count")));
  }

  /** A certain cell that is easy to see, if there is one. */
  hint(view: View): Hint | null {
    return run(() => this.handle.get().hint(nativeView(view)));
  }

  /** Why a cell is certain, if it is. */
  explain(view: View, row: number, col: number): Hint | null {
    return run(() => this.handle.get().explain(nativeView(view), integer(row, "row"), integer(col, "col")));
  }

  /** The easiest deduction that the player has yet to make. Null if nothing certain is left. */
  step(view: View): Step | null {
    return run(() => this.handle.get().step(nativeView(view)));
  }

  /** A layout that fits the position, drawn uniformly. */
  sample(view: View, seed: number | bigint = check.freshSeed()): string {
    return run(() => this.handle.get().sample(nativeView(view), check.seed(seed, "seed")));
  }

  /** The level of a game's board from a start, or null if it needs a guess. */
  rate(game: Minefield, row: number, col: number): Difficulty | null {
    return run(() => this.handle.get().rate(nativeGame(game), integer(row, "row"), integer(col, "col"))) ?? null;
  }

  /** Judges each reveal and chord of a game's history. */
  review(game: Minefield): Review {
    return run(() => this.handle.get().review(nativeGame(game)));
  }
}
