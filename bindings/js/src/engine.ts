// Starts the WebAssembly, and keeps it alive whatever a call does.
import * as glue from "#native";
import { MinegridError } from "./errors.js";

/** The top of the WebAssembly's stack, and where it lies between calls. */
let stack: { pointer: WebAssembly.Global; rest: number } | undefined;

/** Each call that stops halfway leaks a little. So after one, the next must find this much room. */
const SPARE_BYTES = 16_384;
let isFull = false;

function started(exports: object): void {
  const pointer = (exports as { __stack_pointer: WebAssembly.Global }).__stack_pointer;
  stack = { pointer, rest: pointer.value as number };
}

function failedToLoad(cause: unknown): MinegridError {
  const reason = cause instanceof Error ? cause.message : String(cause);
  return Object.assign(new MinegridError("EngineError", "not-loaded", `the WebAssembly did not load: ${reason}`), { cause });
}

/** The bytes of `minegrid.wasm`, or the `WebAssembly.Module` that was compiled from them. */
export type Compiled = object;

/**
 * Loads `minegrid.wasm` from a URL, a `Response`, its bytes or a module, or from a promise of one.
 * It does nothing once the engine runs, and may be tried again if it failed.
 */
export async function init(source: string | Compiled): Promise<void> {
  if (stack) return;
  try {
    const given: unknown = await source;
    const isAddress = typeof given === "string" || given instanceof URL || given instanceof Request;
    let module = isAddress ? await fetch(given) : given;
    if (module instanceof Response) {
      if (!module.ok) throw new Error(`the server answered ${module.status}`);
      module = await module.arrayBuffer();
    }
    if (!(module instanceof WebAssembly.Module)) module = await WebAssembly.compile(module as BufferSource);
    initSync(module as Compiled);
  } catch (cause) {
    throw cause instanceof MinegridError ? cause : failedToLoad(cause);
  }
}

/** As `init`, at once, from the bytes or a module. */
export function initSync(module: Compiled): void {
  if (stack) return;
  try {
    started(glue.initSync({ module }));
  } catch (cause) {
    throw failedToLoad(cause);
  }
}

function outOfMemory(): MinegridError {
  return new MinegridError("BuildError", "out-of-memory", "there is not enough memory");
}

function freed(message: string): MinegridError {
  return new MinegridError("ArgumentError", "freed", message);
}

/**
 * The error for what a call threw. The engine returns its own errors, but a small allocation that
 * fails stops a call halfway. That leaves its frames on the stack, and locks the
 * objects that the call was using.
 */
function recover(thrown: unknown): unknown {
  if (thrown instanceof MinegridError || !stack) return thrown;
  stack.pointer.value = stack.rest;
  if (thrown instanceof WebAssembly.RuntimeError || thrown instanceof RangeError) {
    isFull = true;
    return Object.assign(outOfMemory(), { cause: thrown });
  }
  const isLocked = thrown instanceof Error && /^recursive use of an object|while it was borrowed$/.test(thrown.message);
  return isLocked ? freed("this object was lost when memory ran out") : thrown;
}

type Tracer = { captureStackTrace?(error: Error, above: unknown): void };

/** Every call into the WebAssembly but `free` goes through this. */
export function run<T>(call: () => T): T {
  if (!stack) throw new MinegridError("EngineError", "not-loaded", "the WebAssembly is not loaded: await init() first");
  if (isFull && !glue.has_room(SPARE_BYTES)) throw outOfMemory();
  isFull = false;
  try {
    return call();
  } catch (thrown) {
    const error = recover(thrown);
    // The engine's own frames would push the caller's out of the trace.
    if (error instanceof MinegridError) (Error as Tracer).captureStackTrace?.(error, run);
    throw error;
  }
}

/** An object in the WebAssembly's memory. */
export interface Handle<Native> {
  get(): Native;
  free(): void;
}

/** The object stays in a closure, so that no reactive proxy or deep copy can duplicate its address. */
export function hold<Native extends { free(): void }>(native: Native): Handle<Native> {
  let held: Native | undefined = native;
  return {
    get(): Native {
      if (!held) throw freed("this object has been freed");
      return held;
    },
    free(): void {
      const last = held;
      held = undefined;
      try {
        last?.free();
      } catch (thrown) {
        // An object that was lost cannot give its memory back, and that is no fault of the caller.
        recover(thrown);
      }
    },
  };
}
