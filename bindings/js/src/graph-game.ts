import { NetworkGame } from "#native";
import { boolean, bytes, count, finite, freshSeed, instanceOf, options, seed, string, uint32, uint32s } from "./checks.js";
import { Constraints } from "./constraints.js";
import { type Handle, hold, run } from "./engine.js";
import { Graph, graphOf } from "./graph.js";
import type { ChecksOf } from "./options.js";
import { STATUSES } from "./records.js";
import { Resource } from "./resource.js";
import { Cell, type GraphChange, type GraphGameOptions, type Outcome, type Status } from "./types.js";

const anyGraph = instanceOf(Graph, "a Graph");
const gameOptions = options({ mines: count, probability: finite, firstReveal: string, noGuess: boolean, seed } satisfies ChecksOf<GraphGameOptions>);

function gameOf(make: () => NetworkGame): GraphGame {
  return Resource.wrap(GraphGame, hold(run(make)));
}

/** The classic game on a `Graph`: one life, full floods, flags, chords and undo. */
export class GraphGame extends Resource {
  /** @internal */
  readonly handle: Handle<NetworkGame>;

  constructor(graph: Graph, options: GraphGameOptions = {}) {
    super();
    const checked = gameOptions(options);
    checked.seed ??= freshSeed();
    this.handle = hold(run(() => NetworkGame.build(anyGraph(graph, "graph").handle.get(), checked)));
  }

  /** An unprotected game with a mine on each of these cells. */
  static fromMines(graph: Graph, mines: ArrayLike<number>): GraphGame {
    return gameOf(() => NetworkGame.from_mines(anyGraph(graph, "graph").handle.get(), uint32s(mines, "mines")));
  }

  /** Loads a game that was saved in any language. */
  static fromBytes(file: Uint8Array | ArrayBuffer): GraphGame {
    return gameOf(() => NetworkGame.load(bytes(file, "file")));
  }

  /** The whole game, with its graph, its mines and its history. */
  toBytes(): Uint8Array {
    return run(() => this.handle.get().save());
  }

  clone(): GraphGame {
    return gameOf(() => this.handle.get().copy());
  }

  /** The board. Each read gives a new object. */
  get graph(): Graph {
    return graphOf(() => this.handle.get().graph());
  }

  get status(): Status {
    return STATUSES[run(() => this.handle.get().status())];
  }

  /** Null for a game from `fromMines`. */
  get seed(): bigint | null {
    return run(() => this.handle.get().seed()) ?? null;
  }

  /** The total less the flags and a mine that was hit. Null if the player knows only a probability. */
  get minesLeft(): number | null {
    return run(() => this.handle.get().mines_left()) ?? null;
  }

  get openCount(): number {
    return run(() => this.handle.get().open_count());
  }

  /** One value of `cells()`. */
  cell(cell: number): number {
    return run(() => this.handle.get().cell(uint32(cell, "cell"))) ?? Cell.Hole;
  }

  /** For each cell: 0 to 255 if open, and otherwise a value of `Cell`. It never shows a hidden mine. */
  cells(): Int16Array {
    return run(() => this.handle.get().cells());
  }

  /** The truth, which the player does not see. Null until the mines are placed. */
  isMine(cell: number): boolean | null {
    return run(() => this.handle.get().is_mine(uint32(cell, "cell"))) ?? null;
  }

  reveal(cell: number): Outcome {
    return run(() => this.handle.get().reveal(uint32(cell, "cell")));
  }

  /** Opens around a number that has all its flags. */
  chord(cell: number): Outcome {
    return run(() => this.handle.get().chord(uint32(cell, "cell")));
  }

  toggleFlag(cell: number): Outcome {
    return run(() => this.handle.get().toggle_flag(uint32(cell, "cell")));
  }

  /** The cells that the last move or undo changed. */
  changes(): GraphChange[] {
    return run(() => this.handle.get().changes());
  }

  /** Says whether there was a move to take back. */
  undo(): boolean {
    return run(() => this.handle.get().undo());
  }

  /** Covers the same board again. */
  restart(): void {
    run(() => this.handle.get().restart());
  }

  /** What the player knows. It holds no hidden mine and no flag. */
  constraints(): Constraints {
    return Resource.wrap(Constraints, hold(run(() => this.handle.get().constraints())));
  }
}
