// Where a game comes from: the form, a link, the box, or the last visit.
import { Minefield, MinegridError, type Pos, readBoards, Snapshot, Solver, type Topology } from "minegrid";

/** A button for each cell is too slow beyond this. */
const LIMITS = { maxCells: 10_000, maxMoves: 100_000 };
const KEY = "minegrid-game";
const LEVELS: Record<string, [rows: number, cols: number, mines: number]> = {
  beginner: [9, 9, 10],
  intermediate: [16, 16, 40],
  expert: [16, 30, 99],
};

export function fromForm(form: FormData): Minefield {
  const [short, long, mines] = LEVELS[String(form.get("level"))];
  const topology = form.get("topology") as Topology;
  // A phone gets the board upright. Hexagons wrap only with an even number of rows.
  const [rows, cols] = innerWidth < 700 ? [long, short] : [short, long];
  const [lives, noGuess] = [Number(form.get("lives")), form.has("noGuess")];
  return new Minefield({ rows: rows + (topology === "hex-torus" ? rows % 2 : 0), cols, mines, topology, lives, noGuess, firstReveal: "opening" });
}

/** A position is played on a layout that is drawn to fit it. */
export function fromPaste(text: string, mines: string): Minefield {
  try {
    const [{ layout, start }] = readBoards(text, LIMITS);
    return new Minefield({ layout, start: start ?? undefined });
  } catch (error) {
    if (!(error instanceof MinegridError && error.code === "position-only")) throw error;
  }
  const position = Snapshot.read(text, { ...LIMITS, mines: mines === "" ? undefined : Number(mines) });
  return new Minefield({ position, layout: new Solver().sample(position) });
}

function pack(game: Minefield): string {
  const text = Array.from(game.toBytes(), (byte) => String.fromCharCode(byte)).join("");
  return btoa(text).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function unpack(text: string): Minefield {
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
  return Minefield.fromBytes(bytes, LIMITS);
}

/** A link to the same mines, covered, with the first reveal as its start. Null before that. */
export function linkTo(game: Minefield): string | null {
  const { layout, lives } = game;
  if (layout === null) return null;
  const first = game.moves().find((move) => move.action === "reveal");
  const isSafe = first && layout.split("\n")[first.row][first.col] === ".";
  const start: Pos | undefined = game.safeStart ?? (isSafe ? [first.row, first.col] : undefined);
  return new URL(`#${pack(new Minefield({ layout, lives, start }))}`, location.href).href;
}

/** A browser may refuse storage, and an old value may be damaged. Neither stops a game. */
export function keep(game: Minefield): void {
  try {
    localStorage.setItem(KEY, pack(game));
  } catch (error) {
    console.warn("the game is not kept:", error);
  }
}

export function kept(): Minefield | null {
  try {
    return unpack(localStorage.getItem(KEY) ?? "");
  } catch {
    return null;
  }
}
