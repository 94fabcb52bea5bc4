// The entry `minegrid/slim`, whose WebAssembly is a file of its own.
export * from "./api.js";
export { init, initSync } from "./engine.js";
