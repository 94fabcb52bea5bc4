// Every call of the engine that may search for long. Arguments and results are plain data.
import { type Json, Minefield, type Pos, Replay, type Review, Snapshot, Solver, type Step, type Suggestion, type Summary, type Verdict } from "minegrid/slim";
import { type Click, playClick } from "../play/clicks.js";

export interface Advice {
  odds: Float64Array | null;
  step: Step | null;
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
  /** Gives the game after the click, or null if that changed nothing. */
  click(saved: Uint8Array, click: Click): Uint8Array | null {
    const game = Minefield.fromBytes(saved);
    return playClick(game, click) ? game.toBytes() : null;
  },

  advise(position: Json, wants: { odds: boolean; step: boolean }): Advice {
    const [seen, solver] = [Snapshot.fromJSON(position), new Solver()];
    const step = wants.step ? solver.step(seen) : null;
    return { odds: wants.odds ? solver.probabilities(seen) : null, step, guess: wants.step && !step ? solver.bestMove(seen) : null };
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

export type Reply = { result: unknown } | { refusal: { name: string; code: string; message: string } };
