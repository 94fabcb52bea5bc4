// Boards that several tests play.
import { Minefield } from "minegrid";
import { linkOf, tab } from "./support.mjs";

/** From its start, all is certain. It opens to `.1000/.2110/...10/...10`. */
export const SMALL = "*....\n.....\n..*..\n*....";
export const SMALL_LINK = linkOf(new Minefield({ layout: SMALL, start: [0, 4] }));

/** A new tab, in which that board has its opening and one flag. */
export async function midGame(context) {
  const player = await tab(context, SMALL_LINK);
  await player.click(0, 4);
  await player.click(2, 2, "right");
  return player;
}

/** The odds are past the solver's budget here, as open cells lie in a lattice. Some steps are easy all the same. */
export function tangled() {
  const side = 41;
  const mined = new Minefield({ rows: side, cols: side, mines: 560, seed: 1, start: [0, 0] });
  const [game, rows] = [new Minefield({ layout: mined.layout }), mined.layout.split("\n")];
  for (let row = 1; row < side; row += 2) for (let col = 1; col < side; col += 2) if (rows[row][col] === ".") game.reveal(row, col);
  return game;
}
