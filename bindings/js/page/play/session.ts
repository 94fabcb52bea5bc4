// A game, with what the page knows beside it: its clock, its clicks and the help that was taken.
import { Minefield, type Pos } from "minegrid/slim";
import { LIMITS } from "../limits.js";
import { type Film, filmOfGame } from "../review/film.js";
import { fromBase64, toBase64 } from "../storage/base64.js";
import type { Contents } from "../storage/shelf.js";
import { counted, exactTime } from "../words.js";
import { BUTTONS, type Click } from "./clicks.js";
import { Clock } from "./clock.js";

/** Each of these keeps a game out of the best times. */
export type Help = "hints" | "odds" | "undo" | "analysis" | "a known board";

export interface Notes {
  /** Null for a game that was not begun from the settings. */
  category: string | null;
  countsDown: boolean;
  helps: string[];
  /** Null if the game had moves before the page saw it. Its time is then unknown too. */
  clicks: Click[] | null;
  /** The time of each move in effect, in seconds. */
  times: number[];
}

function listOf<T>(value: unknown, isItem: (item: unknown) => boolean): T[] | null {
  return Array.isArray(value) && value.every(isItem) ? (value as T[]) : null;
}

function isClick(value: unknown): boolean {
  return Array.isArray(value) && BUTTONS.includes(value[1]) && [value[0], value[2], value[3]].every(Number.isFinite);
}

/** The same mines, covered. The first reveal becomes the marked start, since no click is protected any more. */
export function sameBoard(game: Minefield): Minefield {
  const covered = game.clone();
  covered.restart();
  const [{ layout, lives, guesses }, first] = [covered, game.moves().find((move) => move.action === "reveal")];
  if (layout === null || covered.openCount > 0) return covered;
  const isSafe = first && layout.split("\n")[first.row][first.col] === ".";
  const start: Pos | undefined = covered.safeStart ?? (isSafe ? [first.row, first.col] : undefined);
  return new Minefield({ layout, lives, guesses, start });
}

/** This is the hash FNV-1a. */
function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash.toString(36);
}

export class Session {
  readonly notes: Notes;
  readonly clock: Clock;
  /** The fingerprint of the mines, once the player has made a move on them. */
  board: string | undefined;

  constructor(public game: Minefield, readonly title: string, notes: Partial<Notes>, seconds = 0) {
    this.notes = { category: null, countsDown: false, helps: [], clicks: this.#isBare && game.undoCount === 0 ? [] : null, times: [], ...notes };
    this.clock = new Clock(seconds);
  }

  /** Only the game itself must be whole. Without its notes it is played on, but sets no best time. */
  static open({ title, state, resume, board }: Contents): Session {
    const stored = JSON.parse(state) as Record<string, unknown>;
    const game = Minefield.fromBytes(fromBase64(String(stored.game)), { maxCells: LIMITS.maxCells });
    const clicks = listOf<Click>(stored.clicks, isClick);
    const times = listOf<number>(stored.times, Number.isFinite);
    const helps = listOf<string>(stored.helps, (help) => typeof help === "string");
    const category = typeof stored.category === "string" ? stored.category : null;
    const notes = clicks && times && helps && resume[0] >= 0 ? { category, clicks, times, helps } : {};
    const session = new Session(game, title, { ...notes, countsDown: stored.countsDown === true }, Math.max(0, resume[0] ?? 0));
    return Object.assign(session, { board });
  }

  get isUnderWay(): boolean {
    return this.game.status === "playing" && (this.game.openCount > 0 || this.game.livesLeft < this.game.lives);
  }

  /** Placing mines may search, unless the settings asked for random ones. So may a fair guess. */
  get maySearch(): boolean {
    const { layout, noGuess, guesses } = this.game;
    return layout === null ? noGuess || this.notes.category === null : guesses !== "classic";
  }

  get #isBare(): boolean {
    const { openCount, flagCount, lives, livesLeft } = this.game;
    return openCount + flagCount === 0 && livesLeft === lives;
  }

  get contents(): Contents {
    const { game, title, board, clock } = this;
    const time = this.notes.clicks ? ` in ${exactTime(clock.seconds)}` : "";
    const progress = { won: `won${time}`, lost: "lost", playing: `in play, ${counted(game.openCount, "cell")} open` }[game.status];
    const state = JSON.stringify({ game: toBase64(game.toBytes()), ...this.notes });
    return { title, progress, isDisposable: game.status !== "playing" || this.#isBare, state, resume: [clock.seconds], board };
  }

  get film(): Film {
    const { clicks, times } = this.notes;
    return filmOfGame(this.game, this.title, clicks && { times: [...times], clicks: [...clicks], seconds: this.clock.seconds });
  }

  /** Help after the end of a game is not counted. */
  take(help: Help): void {
    if (this.game.status === "playing" && !this.notes.helps.includes(help)) this.notes.helps.push(help);
  }

  /** Notes a click that has been played. As in a replay, one that does nothing to a bare board is no part of the game. */
  note(click: Click, hasChanged: boolean): void {
    const { game, notes } = this;
    if (hasChanged || !this.#isBare) notes.clicks?.push(click);
    while (notes.clicks && notes.times.length < game.undoCount) notes.times.push(click[0]);
    const { layout } = game;
    if (layout !== null) this.board = fingerprint(layout);
    if (game.status !== "playing") this.clock.stopAt(click[0]);
  }

  undo(): boolean {
    if (!this.game.undo()) return false;
    this.notes.times.splice(this.game.undoCount);
    this.take("undo");
    return true;
  }
}
