import { Network } from "#native";
import { flatListOf, integer, options, refuse, string, tuple, uint32, uint32s } from "./checks.js";
import { type Handle, hold, run } from "./engine.js";
import { Resource } from "./resource.js";
import type { Wrap } from "./types.js";

const linkList = flatListOf(tuple("[cell, cell]", uint32, uint32));
const stepList = flatListOf(tuple("[rows, cols]", integer, integer));
const stepOptions = options({ wrap: string });

/** @internal */
export function graphOf(make: () => Network): Graph {
  return Resource.wrap(Graph, hold(run(make)));
}

/** A board of any shape: up to 2²⁴ cells, numbered from 0, with up to 255 neighbours each. */
export class Graph extends Resource {
  /** @internal */
  declare readonly handle: Handle<Network>;

  private constructor() {
    super();
    refuse("a Graph comes from Graph.fromLinks, Graph.cuboid, Graph.fromSteps or Graph.triangles");
  }

  /** Each link makes two cells neighbours. One that is given twice counts once. */
  static fromLinks(cellCount: number, links: readonly (readonly [number, number])[]): Graph {
    const ends = Uint32Array.from(linkList(links, "links"));
    return graphOf(() => Network.from_links(uint32(cellCount, "cellCount"), ends));
  }

  /** A box in any number of dimensions, whose cells are neighbours if they touch. The last coordinate runs fastest. */
  static cuboid(sides: ArrayLike<number>): Graph {
    return graphOf(() => Network.cuboid(uint32s(sides, "sides")));
  }

  /** A rectangle, row by row, in which each step and its reverse lead to a neighbour. */
  static fromSteps(rows: number, cols: number, steps: readonly (readonly [rows: number, cols: number])[], options: { wrap?: Wrap } = {}): Graph {
    const [flat, { wrap = "none" }] = [Float64Array.from(stepList(steps, "steps")), stepOptions(options)];
    return graphOf(() => Network.from_steps(uint32(rows, "rows"), uint32(cols, "cols"), flat, wrap));
  }

  /** Triangles, row by row, that are neighbours if they share a corner. The first points up. */
  static triangles(rows: number, cols: number): Graph {
    return graphOf(() => Network.triangles(uint32(rows, "rows"), uint32(cols, "cols")));
  }

  get cellCount(): number {
    return run(() => this.handle.get().cell_count());
  }

  neighbours(cell: number): number[] {
    return run(() => this.handle.get().neighbours(uint32(cell, "cell")));
  }
}
