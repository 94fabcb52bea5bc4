import { Minefield, View } from "./boards.js";
import { ask, bytes, encode, guard, text } from "./bridge.js";
import { Recording } from "./native.js";
import { Solver } from "./solver.js";
import type { FileData, Limits, ReplayEvent, Stats, Verdict } from "./types.js";

/** A recorded game. Its checksum is not verified, so it proves nothing about cheating. */
export class Replay {
  readonly #native: Recording;

  private constructor(file: FileData, limits: Limits) {
    this.#native = guard(() => Recording.read(bytes(file), encode(limits)));
  }

  /** Reads AVF, EVF, MVF, RMV or RAWVF. */
  static read(file: FileData, limits: Limits = {}): Replay {
    return new Replay(file, limits);
  }

  write(format: "evf" | "rawvf"): Uint8Array {
    return guard(() => this.#native.write(text(format)));
  }

  get format(): "avf" | "evf" | "mvf" | "rmv" | "rawvf" {
    return ask(() => this.#native.call("format"));
  }

  get layout(): string {
    return ask(() => this.#native.call("layout"));
  }

  /** In the pixels of the events. */
  get cellSize(): number {
    return ask(() => this.#native.call("cell_size"));
  }

  /** As bytes, since older formats do not name their code page. */
  get player(): Uint8Array {
    return this.#native.player();
  }

  events(): ReplayEvent[] {
    return ask(() => this.#native.call("events"));
  }

  /** Worked out from the events. */
  stats(): Stats {
    return ask(() => this.#native.call("stats"));
  }

  /** The game after so many seconds of events, or at its end. */
  gameAt(seconds?: number): Minefield {
    return View.wrap(Minefield, guard(() => this.#native.game_at(encode([seconds]))));
  }

  /** Judges each reveal and chord. */
  review(solver: Solver = new Solver()): Verdict[] {
    return ask(() => this.#native.review(solver.native));
  }
}
