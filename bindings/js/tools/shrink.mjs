// Makes the WebAssembly a smaller download, with Binaryen. No step trades speed for size.
import binaryen from "binaryen";
import { orderByLikeness } from "./order.mjs";

/** The functions of Rust's standard library that only word a panic. None of them returns. */
const PANICS = /^(core::panicking::|core::(option|result|slice|str)::.*_fail(ed)?::|alloc::raw_vec::(capacity_overflow|handle_error)::)/;
const [HEADER_BYTES, CUSTOM_SECTION, CODE_SECTION, FUNCTION_NAMES] = [8, 0, 10, 1];

/**
 * Nothing prints a panic's message, so a panic can trap at once. The code that prepares each message is then unused.
 * @param {binaryen.Module} module
 * @returns {void}
 */
function trapOnPanic(module) {
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const reference = module.getFunctionByIndex(index);
    // @ts-expect-error The types of Binaryen put `Function` on a module, but it is on the package.
    if (PANICS.test(binaryen.getFunctionInfo(reference).name)) binaryen.Function.setBody(reference, module.unreachable());
  }
}

/**
 * The code of each function that a file defines.
 * @param {Buffer} file
 * @returns {Buffer[]}
 */
function bodiesOf(file) {
  let at = HEADER_BYTES;
  /** @type {() => number} */
  const number = () => (file[at] < 128 ? file[at++] : file[at++] - 128 + 128 * number());
  /** @type {(length: number) => Buffer} */
  const take = (length) => file.subarray(at, (at += length));
  while (number() !== CODE_SECTION) take(number());
  number();
  return Array.from({ length: number() }, () => take(number()));
}

/**
 * A section that names functions so that they sort in `order`. Binaryen takes an order in no other way.
 * @param {number[]} order
 * @param {number} imports how many imported functions are numbered before these
 * @returns {Buffer}
 */
function namesFor(order, imports) {
  /** @type {(value: number) => number[]} */
  const number = (value) => (value < 128 ? [value] : [128 + (value % 128), ...number(value >> 7)]);
  /** @type {(bytes: Buffer | number[]) => number[]} */
  const sized = (bytes) => [...number(bytes.length), ...bytes];
  const names = order.flatMap((_, index) => [...number(imports + index), ...sized(Buffer.from(`f${100_000 + order.indexOf(index)}`))]);
  return Buffer.from([CUSTOM_SECTION, ...sized([...sized(Buffer.from("name")), FUNCTION_NAMES, ...sized([...number(order.length), ...names])])]);
}

/**
 * @param {Uint8Array} file with the names of its functions
 * @returns {Uint8Array}
 */
export function shrink(file) {
  const module = binaryen.readBinary(file);
  trapOnPanic(module);
  // Higher levels take four times as long, and save under 1%.
  binaryen.setOptimizeLevel(1);
  binaryen.setShrinkLevel(1);
  // The lowest addresses are the far end of the stack.
  binaryen.setLowMemoryUnused(true);
  // The compiler has chosen what to inline.
  binaryen.setOneCallerInlineMaxSize(0);
  module.optimize();

  const optimised = Buffer.from(module.emitBinary());
  const bodies = bodiesOf(optimised);
  const named = binaryen.readBinary(Buffer.concat([optimised, namesFor(orderByLikeness(bodies), module.getNumFunctions() - bodies.length)]));
  named.runPasses(["reorder-functions-by-name"]);
  return named.emitBinary();
}
