// The hints and the odds of a game.
import { Cell, type Minefield, type Pos } from "minegrid/slim";
import { type Lesson, lessonOf } from "../advice.js";
import { isClosed, type Marked, type Overlay } from "../board/scene.js";
import { adviser, Searcher } from "../search/searcher.js";

const KEY = "Each figure is the chance of a mine, in percent. A tick is safe, and a crossed flag is wrong.";

/** Odds have a worker of their own, so that a long count holds up no hint. */
export const counter = new Searcher();

export class Coach {
  showsOdds = false;
  /** This is null if the position is too tangled, and undefined until it has been counted. */
  #odds: Float64Array | null | undefined;
  #lesson: Lesson | null = null;
  /** The mines that hints have shown. Later hints build on them, whether or not the player has flagged them. */
  #taught: Pos[] = [];

  get lesson(): Lesson | null {
    return this.#lesson;
  }

  /** The words that say how to read the odds. */
  key(game: Minefield): string {
    if (!this.showsOdds || game.status !== "playing") return "";
    if (this.#odds === null) return "This position is too tangled to count the odds. Hint may still find a step.";
    return game.protection === "unprotected" ? KEY : `Your first click is safe, wherever it is. ${KEY}`;
  }

  overlay(game: Minefield): Overlay {
    const known = this.#lesson ? this.#taught.filter((pos) => game.cell(...pos) !== Cell.Flagged) : [];
    const marks = [...known.map((pos): Marked => ({ pos, risk: 1 })), ...(this.#lesson?.marks ?? [])];
    return { odds: this.showsOdds ? this.#odds : null, marks };
  }

  /** After an undo, or in another game, nothing that was found need hold. */
  forget(): void {
    this.stop();
    [this.#odds, this.#lesson, this.#taught] = [undefined, null, []];
  }

  stop(): void {
    adviser.cancel();
    counter.cancel();
  }

  /** A step stays until all its cells are opened or flagged. The risk of a guess holds only until a cell is opened. */
  follow(game: Minefield, hasOpened: boolean): void {
    this.stop();
    if (hasOpened) this.#odds = undefined;
    const isLeft = ({ pos, mark }: Marked): boolean => {
      const code = game.cell(...pos);
      return mark === "clue" || (isClosed(code) && (mark === "safe" || (mark === "mine" ? code !== Cell.Flagged : !hasOpened)));
    };
    const marks = this.#lesson?.marks.filter(isLeft) ?? [];
    const isUsedUp = game.status !== "playing" || marks.every(({ mark }) => mark === "clue");
    this.#lesson = this.#lesson && !isUsedUp ? { ...this.#lesson, marks } : null;
  }

  async hint(game: Minefield): Promise<Lesson> {
    const shown = this.#lesson?.marks ?? [];
    if (this.#lesson && shown.some(({ mark }) => mark === "safe")) return this.#lesson;
    const seen = game.snapshot();
    for (const pos of this.#taught) if (isClosed(seen.cell(...pos))) seen.set(...pos, Cell.Flagged);
    const advice = await adviser.run("advise", seen.toJSON());
    const { text, marks } = lessonOf(advice);
    const { mines = [], safe = [] } = advice.step ?? {};
    this.#taught.push(...mines);
    const wayOn = mines.length > 0 && safe.length === 0 ? ` Flag ${mines.length === 1 ? "it" : "them"}, or press Hint again to go on.` : "";
    return (this.#lesson = { text: text + wayOn, marks });
  }

  /** Says whether it has found new odds. */
  async count(game: Minefield): Promise<boolean> {
    if (!this.showsOdds || this.#odds !== undefined || game.status !== "playing") return false;
    this.#odds = await counter.run("odds", game.toJSON());
    return this.#odds !== null;
  }
}
