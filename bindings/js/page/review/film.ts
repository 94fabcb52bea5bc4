// A film is a game that can be watched move by move, whether it was played here or came from a file.
import { Cell, Minefield, type Replay, type ReplayEvent } from "minegrid/slim";
import { download } from "../dom.js";
import { say } from "../note.js";
import { type Click, replayOf } from "../play/clicks.js";
import type { Findings } from "../search/jobs.js";
import { adviser } from "../search/searcher.js";
import { codeOf } from "../words.js";

/** The moves of a game without a clock are shown so many seconds apart. */
const PACE = 0.4;

export interface Figures {
  time: number | null;
  threeBvPerSecond: number | null;
  /** The 3BV that was solved, for each click. */
  efficiency: number | null;
}

export interface Film {
  title: string;
  /** The game at its end, with its history. */
  game: Minefield;
  /** When each move was made, in seconds on the game's clock. */
  times: number[];
  figures: Figures;
  /** The mouse, with its times on the game's clock and its places in cells. */
  track: Omit<ReplayEvent, "input">[];
  judge(): Promise<Findings>;
  /** Throws if no replay format can hold the game. */
  record(): Replay;
}

export interface Timing {
  times: number[];
  clicks: Click[];
  seconds: number;
}

/** What a game shows. A win leaves its mines flagged. */
export function codesOf(game: Minefield): Int8Array {
  const isWon = game.status === "won";
  return game.finalCells().map((code) => (isWon && code === Cell.Mine ? Cell.Flagged : code));
}

/** A review is kept once it is found, since it may take long. */
function kept(judge: () => Promise<Findings>): () => Promise<Findings> {
  let findings: Findings | undefined;
  return async () => (findings ??= await judge());
}

export function filmOfGame(played: Minefield, title: string, timing: Timing | null = null): Film {
  const game = played.clone();
  const per = (divisor = 0): number | null => (divisor > 0 ? game.solvedThreeBv / divisor : null);
  return {
    title,
    game,
    times: timing?.times ?? Array.from({ length: game.undoCount }, (_, move) => move * PACE),
    figures: { time: timing?.seconds ?? null, threeBvPerSecond: per(timing?.seconds), efficiency: per(timing?.clicks.length) },
    track: [],
    judge: kept(() => adviser.run("reviewGame", game.toBytes())),
    record: () => replayOf(game, timing?.clicks ?? []),
  };
}

/** The replay is the one at `index` in `file`. */
export function filmOfReplay(replay: Replay, title: string, file: Uint8Array, index: number): Film {
  const { start, time, threeBvPerSecond, ioe } = replay.stats();
  const [game, mouse, { cellSize }] = [new Minefield({ layout: replay.layout }), replay.mouse(), replay];
  const times: number[] = [];
  const track = replay.events().map((event) => {
    const clocked = Math.max(0, event.time - start);
    if (mouse.feed(game, event)) while (times.length < game.undoCount) times.push(clocked);
    return { time: clocked, x: event.x / cellSize, y: event.y / cellSize };
  });
  return {
    title,
    game,
    times,
    figures: { time, threeBvPerSecond, efficiency: ioe },
    track,
    judge: kept(() => adviser.run("reviewReplay", file, index)),
    record: () => replay,
  };
}

/** A game is saved in the first format that holds it: EVF, RAWVF, or the engine's own. */
export function saveFilm(film: Film): void {
  for (const format of ["evf", "rawvf"] as const) {
    try {
      download(`minegrid.${format}`, film.record().write(format));
      return say(format === "evf" ? "The replay is saved as an EVF file." : "EVF cannot hold this game, so the replay is saved as a RAWVF file.");
    } catch (error) {
      if (codeOf(error) === null) throw error;
    }
  }
  download("game.minegrid", film.game.toBytes());
  say("Replay formats hold only timed games of classic rules, without undo. So this one is saved with its moves but no times. Open it here to watch it.");
}
