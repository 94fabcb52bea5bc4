import type { Handle } from "./engine.js";

/** An object that has memory in the WebAssembly. */
export abstract class Resource {
  /** @internal */
  abstract readonly handle: Handle<unknown>;

  /** @internal Makes an object without its constructor, which would build a new one. */
  static wrap<T extends Resource>(kind: { prototype: T }, handle: T["handle"]): T {
    return Object.assign(Object.create(kind.prototype) as T, { handle });
  }

  /** Gives back its memory now, and not when it is collected. Any later use throws the code `freed`. */
  free(): void {
    this.handle.free();
  }
}
