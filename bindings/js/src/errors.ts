import type { Legend } from "./types.js";

/** The engine refused a call, which has changed nothing. `name` tells what kind of call. */
export class MinegridError extends Error {
  /** The cause in a word or two, such as `out-of-bounds`. It is the same in every release. */
  readonly code: string;

  /** For the code `ambiguous`: each way to read the text, as a value for the option `legend`. */
  declare readonly legends?: Legend[];

  constructor(name: string, code: string, message: string, legends: Legend[] = []) {
    super(message);
    this.name = name;
    this.code = code;
    if (legends.length > 0) this.legends = legends;
  }
}
