// Boards that several tests play.
import { Minefield } from "minegrid";
import { linkOf } from "./support.mjs";

/** From its start, all is certain. It opens to `.1000/.2110/...10/...10`. */
export const SMALL = "*....\n.....\n..*..\n*....";
export const SMALL_LINK = linkOf(new Minefield({ layout: SMALL, start: [0, 4] }));
