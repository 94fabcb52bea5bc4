// The mode for watching a film, and for visiting its guesses.
import type { Minefield, Move, Pos, Verdict } from "minegrid/slim";
import type { Board } from "../board/board.js";
import type { Act } from "../board/buttons.js";
import { clamp } from "../board/camera.js";
import { type Marked, type Overlay, type Scene, sceneOf } from "../board/scene.js";
import { element } from "../dom.js";
import type { Mode, Routes } from "../mode.js";
import { attempt, say } from "../note.js";
import { sameBoard } from "../play/session.js";
import { hasEndlessLives } from "../rules.js";
import { adviser } from "../search/searcher.js";
import { chanceText, clockTime, place } from "../words.js";
import { codesOf, type Film } from "./film.js";
import { markGuess, showReport } from "./report.js";
import { saveFilm } from "./saving.js";

const SPEEDS = [1, 2, 8, 0.5];

function explain({ index, move, judgement, risk, best }: Verdict): string {
  const how = risk === 1 ? "was sure to hit a mine" : `was a ${judgement} with a risk of ${chanceText(risk)}`;
  const what = `Move ${index + 1}, ${move.action === "chord" ? "a chord " : ""}at ${place([move.row, move.col])}, ${how}.`;
  if (best.row === move.row && best.col === move.col) return `${what} The solver would have chosen it too.`;
  const other = place([best.row, best.col]);
  return best.risk === 0 ? `${what} The cell ${other} was safe.` : `${what} The solver would have tried ${other}, at ${chanceText(best.risk)}.`;
}

export class Review implements Mode {
  readonly #slider = element<HTMLInputElement>("moves");
  readonly #moves: Move[];
  /** A copy of the film's game, which undo and redo take to the move on show. */
  readonly #game: Minefield;
  #seconds = 0;
  #frame = 0;
  #speed = 1;

  readonly commands = {
    run: (): void => this.#setRunning(this.#frame === 0),
    back: (): void => this.#stopAt(this.#game.undoCount - 1),
    forward: (): void => this.#stopAt(this.#game.undoCount + 1),
    speed: (): void => {
      this.#speed = SPEEDS[(SPEEDS.indexOf(this.#speed) + 1) % SPEEDS.length];
      element("speed").textContent = `${this.#speed}×`;
    },
    again: (): void => {
      const { game, title } = this.film;
      this.routes.play(sameBoard(game, hasEndlessLives(game) ? 1 : game.lives), title);
    },
    analyse: (): void => this.routes.analyse(this.#game),
    save: (): void => saveFilm(this.film),
  };

  /** The film opens on the guess that is `firstMove`, or else at its start. */
  constructor(private readonly board: Board, private readonly routes: Routes, private readonly film: Film, private firstMove?: number) {
    this.#game = film.game.clone();
    this.#moves = film.game.moves();
    this.#seek(0);
  }

  enter(): void {
    const { film, firstMove } = this;
    element("film-title").textContent = film.title;
    element("speed").textContent = `${this.#speed}×`;
    this.#slider.max = String(film.game.undoCount);
    this.#slider.oninput = (): void => this.#stopAt(this.#slider.valueAsNumber);
    this.board.lay(this.#scene());
    this.#show();
    this.firstMove = undefined;
    const visit = (move: number): void => void attempt(() => this.#visit(move));
    void showReport(element("film-report"), film, visit).then(() => firstMove !== undefined && visit(firstMove));
  }

  leave(): void {
    this.#setRunning(false);
  }

  setVisible(): void {
    this.#setRunning(false);
  }

  act(act: Act, pos: Pos | null): void {
    if (pos && act === "left-release") say("This is a recording. To try it yourself, choose Play this board.");
  }

  /** Goes to where so many moves have been made. */
  #seek(moves: number): void {
    const game = this.#game;
    const wanted = clamp(moves, 0, this.film.game.undoCount);
    while (game.undoCount > wanted) game.undo();
    while (game.undoCount < wanted) game.redo();
  }

  #stopAt(moves: number): void {
    this.#setRunning(false);
    this.#seek(moves);
    this.#seconds = this.film.times[this.#game.undoCount - 1] ?? 0;
    this.#leaveGuess();
    this.#show();
    this.#follow();
  }

  #leaveGuess(): void {
    say("");
    markGuess(element("film-report"), null);
  }

  #follow(): void {
    const move = this.#moves[this.#game.undoCount - 1];
    if (move) this.board.point([[move.row, move.col]]);
  }

  #setRunning(isRunning: boolean): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    element("run").dataset.running = String(isRunning);
    element("run-label").textContent = isRunning ? "Pause" : "Watch";
    if (!isRunning) return;
    if (this.#game.undoCount === this.film.game.undoCount) {
      this.#seek(0);
      this.#seconds = 0;
    }
    this.#leaveGuess();
    this.#advanceFrom(performance.now());
  }

  #advanceFrom(before: number): void {
    this.#frame = requestAnimationFrame((now) => {
      const [{ times }, moves] = [this.film, this.#game.undoCount];
      this.#seconds += (Math.max(0, now - before) / 1000) * this.#speed;
      const next = times.findIndex((time) => time > this.#seconds);
      if (next < 0) return this.#stopAt(Infinity);
      this.#seek(next);
      this.#show();
      if (next !== moves) this.#follow();
      this.#advanceFrom(now);
    });
  }

  /** Shows the position before a guess, with the odds that the player faced. */
  async #visit(move: number): Promise<void> {
    const verdict = (await this.film.judge()).guesses.find(({ index }) => index === move) as Verdict;
    const [played, best]: Pos[] = [verdict.move, verdict.best].map(({ row, col }) => [row, col]);
    const safe: Marked[] = verdict.best.risk === 0 ? [{ pos: best, mark: "safe", risk: 0 }] : [];
    const marks: Marked[] = [{ pos: played, mark: "guess", risk: verdict.risk }, ...safe];
    // Emptying the note on the way would lengthen the list for a moment, and that would scroll it.
    this.#setRunning(false);
    this.#seek(move);
    this.#seconds = this.film.times[move - 1] ?? 0;
    say(explain(verdict));
    markGuess(element("film-report"), move);
    this.#show({ marks });
    this.board.point(marks.map(({ pos }) => pos));
    const odds = await adviser.run("odds", this.#game.toJSON());
    if (this.#game.undoCount === move) this.#show({ marks, odds });
  }

  #scene(overlay?: Overlay): Scene {
    const [game, last] = [this.#game, this.#moves[this.#game.undoCount - 1]];
    const marks: Marked[] = last ? [{ pos: [last.row, last.col], mark: "played" }] : [];
    const pointer = overlay ? undefined : this.film.track.findLast(({ time }) => time <= this.#seconds);
    return { ...sceneOf(game, codesOf(game), overlay ?? { marks }), pointer, isStill: true };
  }

  #show(overlay?: Overlay): void {
    const [moves, { game, effort }] = [this.#game.undoCount, this.film];
    this.#slider.value = String(moves);
    element("film-place").textContent = `${effort === null ? "" : `${clockTime(this.#seconds)} · `}${moves} of ${game.undoCount} moves`;
    this.board.show(this.#scene(overlay));
  }
}
