// Every call of the engine that may search for long. Arguments and results are plain data.
import type { Json, MinegridError, Move, Pos, Review, Step, Suggestion, Summary, Verdict } from "minegrid/slim";
import { Minefield, Replay, Snapshot, Solver } from "minegrid/slim";
import type { Draft } from "../analyse/draft.js";
import { stepInPart } from "../analyse/part.js";
import { codeOf } from "../words.js";

export interface Advice {
  step: Pick<Step, "text" | "safe" | "mines" | "clues"> | null;
  /** The best move, where there is no step. */
  guess: Suggestion | null;
}

export interface Findings {
  guesses: Verdict[];
  summary: Summary;
}

function findingsOf(review: Review): Findings {
  return { guesses: review.filter(({ judgement }) => judgement !== "certain"), summary: review.summary };
}

export const JOBS = {
  /** Gives the game after the move, or null if that changed nothing. */
  play(saved: Uint8Array, move: Move): Uint8Array | null {
    const game = Minefield.fromBytes(saved);
    return game.play(move).changed ? game.toBytes() : null;
  },

  advise(position: Json): Advice {
    const [seen, solver] = [Snapshot.fromJSON(position), new Solver()];
    const step = solver.step(seen);
    return { step, guess: step ? null : solver.bestMove(seen) };
  },

  /** The best guess on a board depends on all of it, so a part gets none. */
  adviseOnPart(draft: Draft): Advice {
    return { step: stepInPart(draft), guess: null };
  },

  /** Gives null for a position that is too tangled to count. */
  odds(position: Json): Float64Array | null {
    try {
      return new Solver().probabilities(Snapshot.fromJSON(position));
    } catch (error) {
      if (codeOf(error) === "over-budget") return null;
      throw error;
    }
  },

  reviewGame(saved: Uint8Array): Findings {
    return findingsOf(new Solver().review(Minefield.fromBytes(saved)));
  },

  reviewReplay(file: Uint8Array, index: number): Findings {
    return findingsOf(Replay.readAll(file)[index].review());
  },

  /** The solver's own game on a board. It has more lives than there are cells, so that it plays to the end. */
  solve(layout: string, start: Pos | null): Uint8Array {
    const [game, solver] = [new Minefield({ layout, start: start ?? undefined, lives: layout.length + 1, autoFlag: true }), new Solver()];
    for (let move = solver.bestMove(game); move; move = solver.bestMove(game)) game.reveal(move.row, move.col);
    return game.toBytes();
  },
};

export type Jobs = typeof JOBS;

export interface Request {
  name: keyof Jobs;
  values: unknown[];
}

export type Reply = { result: unknown } | { refusal: Pick<MinegridError, "name" | "code" | "message" | "cell"> };
