import { Recording } from "#native";
import * as check from "./checks.js";
import { type Handle, hold, run } from "./engine.js";
import { Minefield, nativeGame } from "./minefield.js";
import { checkEvent, Mouse } from "./mouse.js";
import { type ChecksOf, limitOptions } from "./options.js";
import { Resource } from "./resource.js";
import { Solver } from "./solver.js";
import type { FileData, Limits, Preset, RecordOptions, ReplayEvent, ReplayFormat, ReplayMode, Review, Stats } from "./types.js";

function date(value: unknown, name: string): string {
  return value instanceof Date && !Number.isNaN(value.getTime()) ? value.toISOString() : check.refuse(`${name} must be a valid Date`);
}

const recordOptions = check.options({ player: check.bytes, startDate: date, endDate: date } satisfies ChecksOf<RecordOptions>);
const anyMouse = check.instanceOf(Mouse, "a Mouse");
const anySolver = check.instanceOf(Solver, "a Solver");

function replayOf(native: Recording): Replay {
  return Resource.wrap(Replay, hold(native));
}

/** A recorded game. Its checksum is not verified, so it proves nothing about cheating. */
export class Replay extends Resource {
  /** @internal */
  declare readonly handle: Handle<Recording>;

  private constructor() {
    super();
    check.refuse("a Replay comes from Replay.read, Replay.readAll or Replay.record");
  }

  /** Reads AVF, EVF, MVF, RMV or RAWVF. */
  static read(file: FileData, limits: Limits = {}): Replay {
    return replayOf(run(() => Recording.read(check.bytes(file, "file"), limitOptions(limits, "limits"))));
  }

  /** Every game of a file, which may be a series. */
  static readAll(file: FileData, limits: Limits = {}): Replay[] {
    return run(() => Recording.read_all(check.bytes(file, "file"), limitOptions(limits, "limits"))).map(replayOf);
  }

  /** The replay of a game that `mouse` played, from all the events that it was fed. */
  static record(game: Minefield, mouse: Mouse, events: readonly ReplayEvent[], options: RecordOptions = {}): Replay {
    const [checked, details] = [check.listOf(checkEvent)(events, "events"), recordOptions(options)];
    return replayOf(run(() => Recording.record(nativeGame(game), anyMouse(mouse, "mouse").handle.get(), checked, details)));
  }

  write(format: "evf" | "rawvf"): Uint8Array {
    return run(() => this.handle.get().write(check.string(format, "format")));
  }

  /** The format that it was read from, or `recorded` if it came from `Replay.record`. */
  get format(): ReplayFormat | "recorded" {
    return run(() => this.handle.get().format()) ?? "recorded";
  }

  get layout(): string {
    return run(() => this.handle.get().layout());
  }

  /** In the pixels of the events. */
  get cellSize(): number {
    return run(() => this.handle.get().cell_size());
  }

  /** As bytes, since older formats do not name their code page. */
  get player(): Uint8Array {
    return run(() => this.handle.get().player());
  }

  /** The program that recorded it. It is empty if the file names none. */
  get program(): string {
    return run(() => this.handle.get().program());
  }

  /** When the game began, in ISO 8601 unless the file has a notation that is not known. */
  get date(): string | null {
    return run(() => this.handle.get().date()) ?? null;
  }

  /** Null for a custom board. */
  get level(): Preset | null {
    return run(() => this.handle.get().level()) ?? null;
  }

  get mode(): ReplayMode {
    return run(() => this.handle.get().mode());
  }

  /** Whether the first click was sure to be safe. */
  get isProtected(): boolean {
    return run(() => this.handle.get().is_protected());
  }

  events(): ReplayEvent[] {
    return run(() => this.handle.get().events());
  }

  /** A mouse with the game's settings. Feed it the events to watch a new game on `layout` being played. */
  mouse(): Mouse {
    return Resource.wrap(Mouse, hold(run(() => this.handle.get().mouse())));
  }

  /** Worked out from the events. */
  stats(): Stats {
    return run(() => this.handle.get().stats());
  }

  /** The game after so many seconds of events, or at its end. */
  gameAt(seconds: number = Infinity): Minefield {
    return Resource.wrap(Minefield, hold(run(() => this.handle.get().game_at(check.seconds(seconds, "seconds")))));
  }

  /** Judges each reveal and chord. */
  review(solver: Solver = new Solver()): Review {
    return run(() => this.handle.get().review(anySolver(solver, "solver").handle.get()));
  }
}
