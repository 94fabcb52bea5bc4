import * as native from "#native";
import * as check from "./checks.js";
import * as drawings from "./drawings.js";
import { run } from "./engine.js";
import { readOptions } from "./options.js";
import type { Board, BoardFormat, BoardToWrite, FileData, Layout, Measures, Move, Pos, ReadOptions } from "./types.js";

const writeOptions = check.options({ start: check.pos });

/** Other keys are let through, since a `Board` that was read has more. */
function board(value: unknown, name: string): object {
  if (typeof value === "string" || Array.isArray(value)) return { layout: drawings.layout(value, name) };
  const { layout, start } = check.record(value, name);
  return { layout: drawings.layout(layout, `${name}.layout`), ...writeOptions({ start }) };
}

/** The boards of a file in any format, or as people paste them. */
export function readBoards(file: FileData, options: ReadOptions = {}): Board[] {
  return run(() => native.read_boards(check.bytes(file, "file"), readOptions(options)));
}

/** The format in which a file would be read. */
export function detectFormat(file: FileData, options: ReadOptions = {}): BoardFormat {
  return run(() => native.detect_format(check.bytes(file, "file"), readOptions(options)));
}

/** A layout as a file. `start` is its first click. */
export function writeBoard(layout: Layout, format: BoardFormat, options: { start?: Pos | null } = {}): Uint8Array {
  return run(() => native.write_boards([{ layout: drawings.layout(layout, "layout"), ...writeOptions(options) }], check.string(format, "format")));
}

/** Several boards as one file, in a format that can hold them. */
export function writeBoards(boards: readonly (BoardToWrite | Layout)[], format: BoardFormat): Uint8Array {
  return run(() => native.write_boards(check.listOf(board)(boards, "boards"), check.string(format, "format")));
}

/** A layout as spoilers, in chat messages that each fit in Discord. `start` is its first click. */
export function spoilerMessages(layout: Layout, options: { start?: Pos | null } = {}): string[] {
  return run(() => native.spoiler_messages({ layout: drawings.layout(layout, "layout"), ...writeOptions(options) }));
}

/** How much work a layout is to clear. */
export function measure(layout: Layout): Measures {
  return run(() => native.measure(drawings.layout(layout, "layout")));
}

/** The moves that the measure `zini` counts. They win a game on that layout. */
export function ziniMoves(layout: Layout): Move[] {
  return run(() => native.zini_moves(drawings.layout(layout, "layout")));
}
