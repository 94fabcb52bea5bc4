// A film is a game that can be watched move by move, whether it was played here or came from a file.
import { Cell, Minefield, Replay, type ReplayEvent, type ReplayMode } from "minegrid/slim";
import { LIMITS } from "../limits.js";
import { Session } from "../play/session.js";
import { rulesOf } from "../rules.js";
import type { Findings } from "../search/jobs.js";
import { adviser } from "../search/searcher.js";
import { fromBase64, toBase64 } from "../storage/base64.js";
import { capitalised, listed } from "../words.js";

/** The moves of a game without a clock are shown so many seconds apart. */
const PACE = 0.4;
const MODES: Record<ReplayMode, string> = {
  standard: "Standard",
  "known-board": "A known board",
  cheat: "With help",
  density: "More mines than its level has",
  "windows-7": "An opening at the first click",
  "no-guess": "No guessing",
  "strict-no-guess": "No guessing, strict guesses",
  "strict-guesses": "Strict guesses",
  "forgiven-guesses": "Fair guesses",
  "lenient-no-guess": "No guessing, and only a certain mine loses",
  "lenient-guesses": "Only a certain mine loses",
  efficiency: "A board picked for few clicks",
};

export interface Effort {
  /** In seconds, to the millisecond. */
  time: number;
  clicks: number;
}

/** All that a film is made of, as JSON: a game of this page with its clock, or a replay file in Base64. */
export type Source = { title: string } & ({ state: string; seconds: number } | { file: string; index: number });

export interface Film {
  title: string;
  /** The game at its end, with its history. */
  game: Minefield;
  /** When each move was made, in seconds on the game's clock. */
  times: number[];
  /** This is null for a game whose clicks were not recorded. */
  effort: Effort | null;
  /** The rules and the help, in words. */
  mode: string;
  /** The mouse, with its times on the game's clock and its places in cells. */
  track: Omit<ReplayEvent, "input">[];
  judge(): Promise<Findings>;
  /** Throws if no replay format can hold the game. */
  record(): Replay;
  source(): Source;
}

/** What a game shows. A win leaves its mines flagged. */
export function codesOf(game: Minefield): Int8Array {
  const isWon = game.status === "won";
  return game.finalCells().map((code) => (isWon && code === Cell.Mine ? Cell.Flagged : code));
}

export function effortOf(replay: Replay): Effort {
  const { time, clicks } = replay.stats();
  return { time: Math.round(1000 * time) / 1000, clicks };
}

/** A review is kept once it is found, since it may take long. */
function kept(judge: () => Promise<Findings>): () => Promise<Findings> {
  let findings: Findings | undefined;
  return async () => (findings ??= await judge());
}

function filmOfState(title: string, state: string, seconds: number): Film {
  const { game, notes, recorder } = Session.open({ title, state, resume: [seconds] });
  const [startDate, endDate] = notes.dates.map((date) => new Date(date));
  const helps = notes.helps.length > 0 ? `, with ${listed(notes.helps)}` : "";
  return {
    title,
    game,
    times: recorder.recording ? notes.times : Array.from({ length: game.undoCount }, (_, move) => move * PACE),
    effort: recorder.recording && { time: seconds, clicks: recorder.recording.clickCount },
    mode: capitalised(rulesOf(game).join(", ") || "standard") + helps,
    track: [],
    judge: kept(() => adviser.run("reviewGame", game.toBytes())),
    record: () => recorder.replay(game, { startDate, endDate }),
    source: () => ({ title, state, seconds }),
  };
}

/** The film is made from the game as it is stored, so it is the same after a reload and from a saved file. */
export function filmOfSession({ title, contents, clock }: Session): Film {
  return filmOfState(title, contents.state, clock.seconds);
}

export function filmOfGame(game: Minefield, title: string): Film {
  return filmOfSession(new Session(game, title, {}));
}

/** The replay is the one at `index` in `file`. */
export function filmOfReplay(replay: Replay, title: string, file: Uint8Array, index: number): Film {
  const { start } = replay.stats();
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
    effort: effortOf(replay),
    mode: MODES[replay.mode],
    track,
    judge: kept(() => adviser.run("reviewReplay", file, index)),
    record: () => replay,
    source: () => ({ title, file: toBase64(file), index }),
  };
}

/** Throws if the fields are not those of a `Source`. */
export function filmOfSource({ title, state, seconds, file, index }: Record<string, unknown>): Film {
  if (typeof state === "string") return filmOfState(String(title), state, Number(seconds) || 0);
  const bytes = fromBase64(file as string);
  return filmOfReplay(Replay.readAll(bytes, LIMITS)[Number(index)], String(title), bytes, Number(index));
}
