import { World } from "#native";
import { boolean, bytes, finite, freshSeed, integer, options, seed, uint32 } from "./checks.js";
import { type Handle, hold, run } from "./engine.js";
import type { ChecksOf } from "./options.js";
import { Resource } from "./resource.js";
import type { Change, EndlessOptions, Outcome } from "./types.js";
import { type Snapshot, snapshotOf } from "./view.js";

const endlessOptions = options({ probability: finite, seed } satisfies ChecksOf<EndlessOptions>);

/** A board with no edge, on which play goes on after a mine. The cell (0, 0) is always a blank. */
export class Endless extends Resource {
  /** @internal */
  readonly handle: Handle<World>;

  constructor(options: EndlessOptions) {
    super();
    const { seed = freshSeed(), probability } = endlessOptions(options ?? {});
    this.handle = hold(run(() => World.build(seed, finite(probability, "probability"))));
  }

  static fromBytes(file: Uint8Array | ArrayBuffer): Endless {
    return Resource.wrap(Endless, hold(run(() => World.load(bytes(file, "file")))));
  }

  /** It takes 1 KB for each block of 64×64 cells that was touched. */
  toBytes(): Uint8Array {
    return run(() => this.handle.get().save());
  }

  clone(): Endless {
    return Resource.wrap(Endless, hold(run(() => this.handle.get().copy())));
  }

  get seed(): bigint {
    return run(() => this.handle.get().seed());
  }

  get probability(): number {
    return run(() => this.handle.get().probability());
  }

  get openCount(): number {
    return run(() => this.handle.get().open_count());
  }

  get flagCount(): number {
    return run(() => this.handle.get().flag_count());
  }

  get minesHit(): number {
    return run(() => this.handle.get().mines_hit());
  }

  /** 0 to 8 if open, and otherwise a value of `Cell`. */
  cell(row: number, col: number): number {
    return run(() => this.handle.get().cell(integer(row, "row"), integer(col, "col")));
  }

  /** The truth, which the player does not see. */
  isMine(row: number, col: number): boolean {
    return run(() => this.handle.get().is_mine(integer(row, "row"), integer(col, "col")));
  }

  /** A rectangle of cells from its top left corner, row by row. It is quick enough for every frame. */
  cells(row: number, col: number, rows: number, cols: number): Int8Array {
    return run(() => this.handle.get().cells(integer(row, "row"), integer(col, "col"), uint32(rows, "rows"), uint32(cols, "cols")));
  }

  /** That rectangle for the solver, whose answers count from the corner. Numbers on its rim are holes. */
  snapshot(row: number, col: number, rows: number, cols: number): Snapshot {
    return snapshotOf(() => this.handle.get().snapshot(integer(row, "row"), integer(col, "col"), uint32(rows, "rows"), uint32(cols, "cols")));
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

  /** The cells that the last move changed. It throws if a flood went past ±(2⁵³ − 1); `cells` still shows those. */
  changes(): Change[] {
    return run(() => this.handle.get().changes());
  }
}
