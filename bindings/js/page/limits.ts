import type { Limits } from "minegrid/slim";

/** Within these, a link or a file is read too quickly to hold up the page. */
export const LIMITS = { maxCells: 65_536, maxMoves: 200_000 } satisfies Limits;

export const MAX_FILE_BYTES = 16 * 2 ** 20;
