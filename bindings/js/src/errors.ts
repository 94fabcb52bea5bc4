import type { Legend, Pos } from "./types.js";

/** The engine refused a call, which has changed nothing. `name` tells what kind of call. */
export class MinegridError extends Error {
  /** The cause in a word or two, such as `out-of-bounds`. It is the same in every release. */
  readonly code: string;

  /** For the code `ambiguous`: each way to read the text, as a value for the option `legend`. */
  declare readonly legends?: Legend[];

  /** The cell that the error is about, if there is one: a position on a grid, and a number in a graph or among constraints. */
  declare readonly cell?: Pos | number;

  /** For a contradiction among `Constraints`: the index of one that cannot be met. */
  declare readonly constraint?: number;

  constructor(name: string, code: string, message: string, legends: Legend[] = [], subject: Pick<MinegridError, "cell" | "constraint"> = {}) {
    super(message);
    this.name = name;
    this.code = code;
    if (legends.length > 0) this.legends = legends;
    Object.assign(this, subject);
  }
}
