/** The engine refused a call, which has changed nothing. `name` tells what kind of call. */
export class MinegridError extends Error {
  /** The cause in a word or two, such as `out-of-bounds`. It is the same in every release. */
  readonly code: string;

  constructor(name: string, code: string, message: string) {
    super(message);
    this.name = name;
    this.code = code;
  }
}
