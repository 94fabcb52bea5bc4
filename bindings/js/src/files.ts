import { ask, bytes, encode, guard, text } from "./bridge.js";
import { read_boards, write_board } from "./native.js";
import type { Board, BoardFormat, FileData, ReadOptions } from "./types.js";

/** The boards of a file in any format, or as people paste them. */
export function readBoards(file: FileData, options: ReadOptions = {}): Board[] {
  return ask(() => read_boards(bytes(file), encode(options)));
}

/** A layout as a file. */
export function writeBoard(layout: string, format: BoardFormat): Uint8Array {
  return guard(() => write_board(text(layout), text(format)));
}
