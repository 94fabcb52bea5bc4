// `View` makes snapshots and `Snapshot` extends it, so the two share this file.
import { Board } from "#native";
import { bytes, count, finite, integer, json as checkJson, options, refuse, string, uint32 } from "./checks.js";
import * as drawings from "./drawings.js";
import { type Handle, hold, run } from "./engine.js";
import { type ChecksOf, readOptions } from "./options.js";
import { STATUSES } from "./records.js";
import { Resource } from "./resource.js";
import { Cell, type Change, type FileData, type FirstReveal, type Json, type Pos, type PositionOptions, type ReadOptions, type Status, type Topology } from "./types.js";

/** What a player sees, of a game or a snapshot. */
export abstract class View extends Resource {
  /** @internal */
  readonly handle: Handle<Board>;

  /** @internal */
  protected constructor(native: Board) {
    super();
    this.handle = hold(native);
  }

  get rows(): number {
    return run(() => this.handle.get().rows());
  }

  get cols(): number {
    return run(() => this.handle.get().cols());
  }

  get topology(): Topology {
    return run(() => this.handle.get().topology());
  }

  get status(): Status {
    return STATUSES[run(() => this.handle.get().status())];
  }

  /** The total, if the player knows it. */
  get mines(): number | null {
    return run(() => this.handle.get().mines()) ?? null;
  }

  /** Each cell's chance of a mine, if the player knows that and not the total. */
  get probability(): number | null {
    return run(() => this.handle.get().probability()) ?? null;
  }

  /** The total less the flags and the mines that were hit. */
  get minesLeft(): number | null {
    return run(() => this.handle.get().mines_left()) ?? null;
  }

  /** At the start of the game. */
  get lives(): number {
    return run(() => this.handle.get().lives());
  }

  get livesLeft(): number {
    return run(() => this.handle.get().lives_left());
  }

  get openCount(): number {
    return run(() => this.handle.get().open_count());
  }

  get flagCount(): number {
    return run(() => this.handle.get().flag_count());
  }

  /** What the next reveal is sure to find. It is `unprotected` once the mines are placed. */
  get protection(): FirstReveal {
    return run(() => this.handle.get().protection());
  }

  /** A covered cell that is known to be the safe place to begin. */
  get safeStart(): Pos | null {
    return run(() => this.handle.get().safe_start());
  }

  /** The covered cells that the rules promise to be safe: the safe start, its opening, and under fair guesses those kept clear. */
  promisedSafe(): Pos[] {
    return run(() => this.handle.get().promised_safe());
  }

  /** One value of `cells()`. */
  cell(row: number, col: number): number {
    return run(() => this.handle.get().cell(integer(row, "row"), integer(col, "col"))) ?? Cell.Hole;
  }

  /** Row by row: 0 to 8 if open, and otherwise a value of `Cell`. It never shows a hidden mine. */
  cells(): Int8Array {
    return run(() => this.handle.get().cells());
  }

  /** Row by row: each open cell's number less the flags and hit mines around it, and -128 elsewhere. */
  countdown(): Int8Array {
    return run(() => this.handle.get().countdown());
  }

  neighbours(row: number, col: number): Pos[] {
    return run(() => this.handle.get().neighbours(integer(row, "row"), integer(col, "col")));
  }

  /** A copy of what the player sees. */
  snapshot(): Snapshot {
    return snapshotOf(() => this.handle.get().snapshot());
  }

  /** An independent copy. That of a game has its mines and its history. */
  clone(): this {
    return Resource.wrap({ prototype: Object.getPrototypeOf(this) as this }, hold(run(() => this.handle.get().copy())));
  }

  /** What the player sees, for `Snapshot.read`. `labelled` holds any position, and `mine` only classic ones. */
  write(format: "mine" | "labelled" = "mine"): string {
    return run(() => new TextDecoder().decode(this.handle.get().write(string(format, "format"))));
  }

  /** What the player sees, for `Snapshot.fromJSON`. */
  toJSON(): Json {
    return run(() => JSON.parse(this.handle.get().json()) as Json);
  }

  override toString(): string {
    return run(() => this.handle.get().text());
  }
}

/** @internal */
export function snapshotOf(make: () => Board): Snapshot {
  return Resource.wrap(Snapshot, hold(run(make)));
}

const positionOptions = options({ mines: count, probability: finite, cols: uint32, topology: string, lives: uint32 } satisfies ChecksOf<PositionOptions>);

/** A position with no game behind it, as a client keeps one. */
export class Snapshot extends View {
  private constructor() {
    super(refuse("a Snapshot comes from Snapshot.read, Snapshot.fromCells, Snapshot.fromJSON or snapshot()"));
  }

  /** Reads what `write` gives, or rows as people paste them. */
  static read(file: FileData, options: ReadOptions = {}): Snapshot {
    return snapshotOf(() => Board.read(bytes(file, "file"), readOptions(options)));
  }

  /** The position that shows these values of `cells()`: an array of rows, or with `cols` a flat one. */
  static fromCells(cells: readonly ArrayLike<number>[] | ArrayLike<number>, options: PositionOptions): Snapshot {
    const checked = positionOptions(options ?? {});
    return snapshotOf(() => Board.from_cells(drawings.cells(cells, checked.cols), checked));
  }

  static fromJSON(json: Json): Snapshot {
    return snapshotOf(() => Board.from_json(checkJson(json, "json")));
  }

  /** Shows a value of `cells()` in one cell. A hole can be neither made nor filled. */
  set(row: number, col: number, cell: number): void {
    run(() => this.handle.get().set(integer(row, "row"), integer(col, "col"), drawings.cell(cell, "cell")));
  }

  /**
   * Takes in an update of the game. One that is out of order or damaged throws.
   * It gives the cells that changed, or null if they are more than 4,194,304.
   */
  apply(update: Json): Change[] | null {
    const text = checkJson(update, "update");
    return run(() => this.handle.get().apply(text));
  }
}
