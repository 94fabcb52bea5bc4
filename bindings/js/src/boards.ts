import { ask, bytes, encode, freshSeed, guard } from "./bridge.js";
import { Board } from "./native.js";
import type { FileData, Json, Limits, Move, Options, Outcome, Pos, ReadOptions, Status, Topology } from "./types.js";

/** What a player sees, of a game or a snapshot. */
export abstract class View {
  /** @internal */
  readonly native: Board;

  /** @internal */
  protected constructor(native: Board) {
    this.native = native;
  }

  /** @internal */
  static wrap<T extends View>(kind: { prototype: T }, native: Board): T {
    return Object.assign(Object.create(kind.prototype) as T, { native });
  }

  /** @internal */
  protected call<T>(name: string, ...values: unknown[]): T {
    return ask(() => this.native.call(name, encode(values)));
  }

  get rows(): number {
    return this.call("rows");
  }

  get cols(): number {
    return this.call("cols");
  }

  get topology(): Topology {
    return this.call("topology");
  }

  get status(): Status {
    return this.call("status");
  }

  /** The total, if the player knows it. */
  get mines(): number | null {
    return this.call("mines");
  }

  /** The total less the flags. */
  get minesLeft(): number | null {
    return this.call("mines_left");
  }

  /** At the start of the game. */
  get lives(): number {
    return this.call("lives");
  }

  get livesLeft(): number {
    return this.call("lives_left");
  }

  get openCount(): number {
    return this.call("open_count");
  }

  /** A covered cell that is known to be the safe place to begin. */
  get safeStart(): Pos | null {
    return this.call("safe_start");
  }

  /** Row by row: 0 to 8 if open, and otherwise a value of `Cell`. It never shows a hidden mine. */
  cells(): Int8Array {
    return guard(() => this.native.cells(false));
  }

  neighbours(row: number, col: number): Pos[] {
    return this.call("neighbours", row, col);
  }

  /** A copy of what the player sees. */
  snapshot(): Snapshot {
    return View.wrap(Snapshot, guard(() => this.native.snapshot()));
  }

  /** What the player sees, for `Snapshot.fromJSON`. */
  toJSON(): Json {
    return JSON.parse(guard(() => this.native.call("json", ""))) as Json;
  }

  toString(): string {
    return this.call("text");
  }

  /** Gives back its memory now, and not when it is collected. It cannot be used afterwards. */
  free(): void {
    this.native.free();
  }
}

/** A game. A call that fails throws, and changes nothing. */
export class Minefield extends View {
  constructor(options: Options) {
    super(guard(() => Board.build(encode(options ?? {}), freshSeed())));
  }

  /** Loads a game that was saved in any language. */
  static fromBytes(file: Uint8Array | ArrayBuffer, limits: Limits = {}): Minefield {
    return View.wrap(Minefield, guard(() => Board.read("saved", bytes(file), encode(limits))));
  }

  /** The whole game, with its mines and its history. */
  toBytes(): Uint8Array {
    return guard(() => this.native.write());
  }

  /** Null for a game from a layout. */
  get seed(): bigint | null {
    const digits = this.call<string | null>("seed");
    return digits === null ? null : BigInt(digits);
  }

  /** The mines as text, once they are placed. */
  get layout(): string | null {
    return this.call("layout");
  }

  /** As `cells`, but with the mines and wrong flags once the game is over. */
  finalCells(): Int8Array {
    return guard(() => this.native.cells(true));
  }

  play({ action, row, col }: Move): Outcome {
    return this.call("play", action, row, col);
  }

  reveal(row: number, col: number): Outcome {
    return this.play({ action: "reveal", row, col });
  }

  /** Opens around a number that has all its flags. */
  chord(row: number, col: number): Outcome {
    return this.play({ action: "chord", row, col });
  }

  toggleFlag(row: number, col: number): Outcome {
    return this.call("toggle_flag", row, col);
  }

  /** The moves in effect, oldest first. */
  moves(): Move[] {
    return this.call("moves");
  }

  /** Says whether there was a move to take back. */
  undo(): boolean {
    return this.call("undo");
  }

  redo(): boolean {
    return this.call("redo");
  }

  /** Covers the same board again. */
  restart(): void {
    this.call("restart");
  }

  /** What the last call changed, for `Snapshot.apply`. It holds no hidden mine. */
  update(): Json {
    return JSON.parse(guard(() => this.native.call("update", ""))) as Json;
  }
}

/** A position with no game behind it, as a client keeps one. */
export class Snapshot extends View {
  /** Reads a `.mine` file, or rows as people paste them. */
  static read(file: FileData, options: ReadOptions = {}): Snapshot {
    return View.wrap(Snapshot, guard(() => Board.read("text", bytes(file), encode(options))));
  }

  static fromJSON(json: Json): Snapshot {
    return View.wrap(Snapshot, guard(() => Board.read("json", bytes(encode(json)), "{}")));
  }

  /** As a `.mine` file. */
  write(): string {
    return new TextDecoder().decode(guard(() => this.native.write()));
  }

  /** Takes in an update of the game. One that is out of order or damaged throws. */
  apply(update: Json): void {
    this.call("apply", update);
  }
}
