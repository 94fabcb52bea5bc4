// A game, with what the page knows beside it: its clock, its clicks and the help that was taken.
import { Minefield, type Pos } from "minegrid/slim";
import { LIMITS } from "../limits.js";
import { fromBase64, toBase64 } from "../storage/base64.js";
import type { Contents } from "../storage/shelf.js";
import { counted, exactTime } from "../words.js";
import { Clock } from "./clock.js";
import { Recorder, type Recording, recordingOf } from "./recorder.js";

/** Each of these keeps a game out of the best times. */
export type Help = "hints" | "odds" | "undo" | "analysis" | "a known board";

export interface Notes {
  /** Null for a game that was not begun from the settings. */
  category: string | null;
  countsDown: boolean;
  questionMarks: boolean;
  helps: string[];
  /** The time of each move in effect, in seconds. */
  times: number[];
  /** When the clock started and when the last move was made, as `Date.now()` gives them. */
  dates: number[];
}

function listOf<T>(value: unknown, isItem: (item: unknown) => boolean): T[] | null {
  return Array.isArray(value) && value.every(isItem) ? (value as T[]) : null;
}

function isBare({ openCount, flagCount, lives, livesLeft }: Minefield): boolean {
  return openCount + flagCount === 0 && livesLeft === lives;
}

/** A game that had moves before the page saw it gets no recording, and its time is unknown too. */
function freshRecording(game: Minefield): Recording | null {
  return isBare(game) && game.undoCount === 0 ? { events: [], clickCount: 0 } : null;
}

/** The same mines, covered. The first reveal becomes the marked start, since no click is protected any more. */
export function sameBoard(game: Minefield, lives = game.lives): Minefield {
  const covered = game.clone();
  covered.restart();
  const [{ layout, guesses }, first] = [covered, game.moves().find((move) => move.action === "reveal")];
  if (layout === null || covered.openCount > 0) return covered;
  const isSafe = first && layout.split("\n")[first.row][first.col] === ".";
  const start: Pos | undefined = covered.safeStart ?? (isSafe ? [first.row, first.col] : undefined);
  return new Minefield({ layout, lives, guesses, start });
}

/** This is the hash FNV-1a. */
export function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash.toString(36);
}

export class Session {
  readonly notes: Notes;
  readonly clock: Clock;
  readonly recorder: Recorder;
  /** The fingerprint of the mines, once the player has made a move on them. */
  board: string | undefined;
  /** The fingerprint of the link that the game came from. */
  link: string | undefined;

  constructor(public game: Minefield, readonly title: string, notes: Partial<Notes>, seconds = 0, recording = freshRecording(game)) {
    this.notes = { category: null, countsDown: false, questionMarks: false, helps: [], times: [], dates: [], ...notes };
    this.clock = new Clock(seconds);
    this.recorder = new Recorder(recording, this.notes.questionMarks);
  }

  /** Only the game itself must be whole. Without its notes it is played on, but sets no best time. */
  static open({ title, state, resume, board, link, used }: Pick<Contents, "title" | "state" | "resume" | "board" | "link"> & { used?: number }): Session {
    const stored = JSON.parse(state) as Record<string, unknown>;
    const game = Minefield.fromBytes(fromBase64(String(stored.game)), { maxCells: LIMITS.maxCells });
    const [recording, seconds] = [recordingOf(stored), Math.max(0, resume[0] ?? 0)];
    const times = listOf<number>(stored.times, Number.isFinite);
    const helps = listOf<string>(stored.helps, (help) => typeof help === "string");
    const category = typeof stored.category === "string" ? stored.category : null;
    // Release 1.2 stored no dates, but its entries tell when they were last used.
    const dates = listOf<number>(stored.dates, Number.isFinite) ?? (used ? [used - 1000 * seconds, used] : []);
    const habits = { countsDown: stored.countsDown === true, questionMarks: stored.questionMarks === true };
    const isWhole = recording && times && helps && resume[0] >= 0;
    const session = isWhole ? new Session(game, title, { ...habits, category, times, helps, dates }, seconds, recording) : new Session(game, title, habits, seconds);
    return Object.assign(session, { board, link });
  }

  get isUnderWay(): boolean {
    return this.game.status === "playing" && (this.game.openCount > 0 || this.game.livesLeft < this.game.lives);
  }

  /** Placing mines may search, unless the settings asked for random ones. So may a fair guess. */
  get maySearch(): boolean {
    const { layout, noGuess, guesses } = this.game;
    return layout === null ? noGuess || this.notes.category === null : guesses !== "classic";
  }

  get contents(): Contents {
    const { game, title, board, link, clock } = this;
    const { recording } = this.recorder;
    const time = recording ? ` in ${exactTime(clock.seconds)}` : "";
    const progress = { won: `won${time}`, lost: "lost", playing: `in play, ${counted(game.openCount, "cell")} open` }[game.status];
    const state = JSON.stringify({ game: toBase64(game.toBytes()), ...this.notes, ...recording });
    return { title, progress, isDisposable: game.status !== "playing" || isBare(game), state, resume: [clock.seconds], board, link };
  }

  /** Help after the end of a game is not counted. Says whether this help is new to the game. */
  take(help: Help): boolean {
    const isNew = this.game.status === "playing" && !this.notes.helps.includes(help);
    if (isNew) this.notes.helps.push(help);
    return isNew;
  }

  /** Notes a move that has just been made, by an event at so many `seconds`. */
  noteMove(seconds: number): void {
    const { game, notes } = this;
    while (this.recorder.recording && notes.times.length < game.undoCount) notes.times.push(seconds);
    notes.dates = [seconds === 0 ? Date.now() : (notes.dates[0] ?? Date.now()), Date.now()];
    const { layout } = game;
    if (layout !== null) this.board = fingerprint(layout);
    if (game.status !== "playing") this.clock.stopAt(seconds);
  }

  undo(): boolean {
    if (!this.game.undo()) return false;
    this.notes.times.splice(this.game.undoCount);
    this.take("undo");
    return true;
  }
}
