export { Constraints } from "./constraints.js";
export { Endless } from "./endless.js";
export { MinegridError } from "./errors.js";
export { detectFormat, measure, readBoards, spoilerMessages, writeBoard, writeBoards, ziniMoves } from "./files.js";
export { Graph } from "./graph.js";
export { GraphGame } from "./graph-game.js";
export { Minefield } from "./minefield.js";
export { Mouse } from "./mouse.js";
export { Replay } from "./replay.js";
export { Solver } from "./solver.js";
export * from "./types.js";
export { Snapshot, type View } from "./view.js";

/** The build puts in the version of `package.json`. */
declare const PACKAGE_VERSION: string;

export const version: string = PACKAGE_VERSION;
