import { Board } from "#native";
import { boolean, bytes, freshSeed, instanceOf, integer, record, string } from "./checks.js";
import { hold, run } from "./engine.js";
import { gameOptions, limitOptions } from "./options.js";
import { Resource } from "./resource.js";
import type { Change, Difficulty, Guesses, Json, Limits, Move, Options, Outcome, Pos } from "./types.js";
import { View } from "./view.js";

/** A game. A call that fails throws, and changes nothing. */
export class Minefield extends View {
  constructor(options: Options) {
    super(
      run(() => {
        const checked = gameOptions(options ?? {});
        if (!checked.layout) checked.seed ??= freshSeed();
        return Board.build(checked);
      }),
    );
  }

  /** Loads a game that was saved in any language. */
  static fromBytes(file: Uint8Array | ArrayBuffer, limits: Limits = {}): Minefield {
    return Resource.wrap(Minefield, hold(run(() => Board.load(bytes(file, "file"), limitOptions(limits, "limits")))));
  }

  /** The whole game, with its mines and its history. */
  toBytes(): Uint8Array {
    return run(() => this.handle.get().save());
  }

  /** Null for a game from a layout. */
  get seed(): bigint | null {
    return run(() => this.handle.get().seed()) ?? null;
  }

  /** The mines as text, once they are placed. */
  get layout(): string | null {
    return run(() => this.handle.get().layout()) ?? null;
  }

  /** The option `start`. */
  get start(): Pos | null {
    return run(() => this.handle.get().start());
  }

  get guesses(): Guesses {
    return run(() => this.handle.get().guesses());
  }

  get noGuess(): boolean {
    return run(() => this.handle.get().no_guess());
  }

  /** The level that was asked of a no-guess board. */
  get difficulty(): Difficulty | null {
    return run(() => this.handle.get().difficulty()) ?? null;
  }

  get undoCount(): number {
    return run(() => this.handle.get().undo_count());
  }

  get redoCount(): number {
    return run(() => this.handle.get().redo_count());
  }

  /** The fewest clicks that clear the board without chords, once the mines are placed. */
  get threeBv(): number | null {
    return run(() => this.handle.get().three_bv()) ?? null;
  }

  /** How much of the board's 3BV is cleared. */
  get solvedThreeBv(): number {
    return run(() => this.handle.get().solved_three_bv());
  }

  /** As `cells`, but with the mines and wrong flags once the game is over. */
  finalCells(): Int8Array {
    return run(() => this.handle.get().final_cells());
  }

  play(move: Move): Outcome {
    const { action, row, col } = record(move, "move");
    return run(() => this.handle.get().play(string(action, "action"), integer(row, "row"), integer(col, "col")));
  }

  reveal(row: number, col: number): Outcome {
    return run(() => this.handle.get().reveal(integer(row, "row"), integer(col, "col")));
  }

  /** Opens around a number that has all its flags. */
  chord(row: number, col: number): Outcome {
    return run(() => this.handle.get().chord(integer(row, "row"), integer(col, "col")));
  }

  toggleFlag(row: number, col: number): Outcome {
    return run(() => this.handle.get().toggle_flag(integer(row, "row"), integer(col, "col")));
  }

  setFlag(row: number, col: number, isOn: boolean): Outcome {
    return run(() => this.handle.get().set_flag(integer(row, "row"), integer(col, "col"), boolean(isOn, "isOn")));
  }

  setQuestion(row: number, col: number, isOn: boolean): Outcome {
    return run(() => this.handle.get().set_question(integer(row, "row"), integer(col, "col"), boolean(isOn, "isOn")));
  }

  /** Lays or clears a mine under a covered cell, as a move that can be undone. The numbers around it follow. */
  setMine(row: number, col: number, isMine: boolean): Outcome {
    return run(() => this.handle.get().set_mine(integer(row, "row"), integer(col, "col"), boolean(isMine, "isMine")));
  }

  /** Flags around a number whose covered neighbours must all be mines. */
  flagAround(row: number, col: number): Outcome {
    return this.play({ action: "flag-around", row, col });
  }

  /** The cells that the last move, undo or redo changed. After a restart, draw all cells again. */
  changes(): Change[] {
    return run(() => this.handle.get().changes());
  }

  /** The moves in effect, oldest first. */
  moves(): Move[] {
    return run(() => this.handle.get().moves());
  }

  /** Says whether there was a move to take back. */
  undo(): boolean {
    return run(() => this.handle.get().undo());
  }

  redo(): boolean {
    return run(() => this.handle.get().redo());
  }

  /** Covers the same board again. */
  restart(): void {
    run(() => this.handle.get().restart());
  }

  /** What the last call changed, for `Snapshot.apply`. It holds no hidden mine. */
  update(): Json {
    return run(() => JSON.parse(this.handle.get().update()) as Json);
  }
}

const minefield = instanceOf(Minefield, "a Minefield");

/** @internal The native side of an argument called `game`. */
export function nativeGame(game: unknown): Board {
  return minefield(game, "game").handle.get();
}
