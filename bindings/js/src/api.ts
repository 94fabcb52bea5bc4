export { Minefield, Snapshot, type View } from "./boards.js";
export { MinegridError } from "./errors.js";
export { readBoards, writeBoard } from "./files.js";
export { Replay } from "./replay.js";
export { Solver } from "./solver.js";
export * from "./types.js";
