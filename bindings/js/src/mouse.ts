import { Pointer } from "#native";
import * as check from "./checks.js";
import * as drawings from "./drawings.js";
import { type Handle, hold, run } from "./engine.js";
import { type Minefield, nativeGame } from "./minefield.js";
import type { ChecksOf } from "./options.js";
import { Resource } from "./resource.js";
import type { Click, Input, MouseOptions, Move, ReplayEvent } from "./types.js";

const mouseOptions = check.options({
  cellSize: check.between(1, 2 ** 16 - 1),
  questionMarks: check.boolean,
  leftChords: check.boolean,
} satisfies ChecksOf<MouseOptions>);
const int32 = check.between(-(2 ** 31), 2 ** 31 - 1);

/** A browser gives fractions of a pixel. Rounding down keeps the point in its cell. */
function pixel(value: unknown, name: string): number {
  return int32(Math.floor(check.finite(value, name)), name);
}

/** @internal */
export function checkEvent(value: unknown, name: string): object {
  const { time, input, x, y } = check.record(value, name);
  return {
    time: check.seconds(check.finite(time, `${name}.time`), `${name}.time`),
    input: check.string(input, `${name}.input`),
    x: pixel(x, `${name}.x`),
    y: pixel(y, `${name}.y`),
  };
}

/** The mouse of the classic game: it turns presses and releases into moves. */
export class Mouse extends Resource {
  /** @internal */
  readonly handle: Handle<Pointer>;

  constructor(options: MouseOptions = {}) {
    super();
    const { cellSize, questionMarks = false, leftChords = false } = mouseOptions(options);
    this.handle = hold(run(() => Pointer.build(cellSize, questionMarks, leftChords)));
  }

  get cellSize(): number {
    return run(() => this.handle.get().cell_size());
  }

  /** The clicks so far, as a replay's `stats()` counts them, under any rules. */
  get clicks(): number {
    return run(() => this.handle.get().clicks());
  }

  /**
   * As `feed`, for a caller that makes the move itself: on an endless board, say, or in a worker.
   * `cell` is the value of `cells()` under the pointer, or `Cell.Hole` off the board. `hasOpenCells` matters only to `clicks`.
   */
  choose(input: Input, cell: number, hasOpenCells: boolean): Move["action"] | null {
    return run(() => this.handle.get().choose(check.string(input, "input"), drawings.cell(cell, "cell"), check.boolean(hasOpenCells, "hasOpenCells"))) ?? null;
  }

  /** Takes in one event. It gives the move that this caused, if that changed the game. */
  feed(game: Minefield, event: ReplayEvent): Click | null {
    const checked = checkEvent(event, "event");
    return run(() => this.handle.get().feed(nativeGame(game), checked));
  }
}
