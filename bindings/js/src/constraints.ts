import { Knowledge } from "#native";
import * as check from "./checks.js";
import { type Handle, hold, run } from "./engine.js";
import type { ChecksOf } from "./options.js";
import { Resource } from "./resource.js";
import type { Constraint, MineOptions } from "./types.js";

const mineOptions = check.options({ mines: check.count, probability: check.finite } satisfies ChecksOf<MineOptions>);
const mineCount = check.between(0, 255);

function constraint(value: unknown, name: string): [Uint32Array, number] {
  if (!check.isList(value) || value.length !== 2) return check.expected("[cells, mines]", value, name);
  return [check.uint32s(value[0], `${name}[0]`), mineCount(value[1], `${name}[1]`)];
}

/** What is known of cells that are numbered from 0, for `Solver.odds`. It needs no board. */
export class Constraints extends Resource {
  /** @internal */
  readonly handle: Handle<Knowledge>;

  /** So many cells, of which each set holds its count of mines. Give the total as `mines`, or else a `probability`. */
  constructor(cellCount: number, sets: readonly Constraint[], options: MineOptions) {
    super();
    const checked = check.listOf(constraint)(sets, "sets");
    this.handle = hold(run(() => Knowledge.build(check.uint32(cellCount, "cellCount"), mineOptions(options ?? {}))));
    try {
      for (const [cells, mines] of checked) run(() => this.handle.get().add(cells, mines));
    } catch (error) {
      this.free();
      throw error;
    }
  }

  /** Says that up to 255 cells hold so many mines. It gives the index by which an error names this constraint. */
  add(cells: ArrayLike<number>, mines: number): number {
    return run(() => this.handle.get().add(check.uint32s(cells, "cells"), mineCount(mines, "mines")));
  }
}
