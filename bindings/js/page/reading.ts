// Finds out what a file or a pasted text holds, and asks the player where that leaves a choice.
import type { Board, FileData, Legend, ReadOptions } from "minegrid/slim";
import { detectFormat, Endless, Minefield, MinegridError, readBoards, Replay, Snapshot } from "minegrid/slim";
import { ASSUMED_DENSITY } from "./analyse/draft.js";
import { choose } from "./choice.js";
import { LIMITS, MAX_FILE_BYTES } from "./limits.js";
import { type Film, filmOfGame, filmOfReplay } from "./review/film.js";
import { filmOfFile } from "./review/saving.js";
import { adviser, Cancelled } from "./search/searcher.js";
import { Backup } from "./storage/backup.js";
import { readOwnFile } from "./storage/own-file.js";
import { codeOf, reasonFor, Refusal } from "./words.js";

export type Found = Minefield | Snapshot | Endless | Film | Backup;

/** A list of choices has no more than these. */
const MAX_CHOICES = 500;
const MEANINGS: Record<Legend[string], string> = {
  mine: "a mine",
  safe: "a safe cell",
  covered: "a covered cell",
  flag: "a flag",
  hole: "a hole",
  hit: "a mine that was hit",
  "question-mark": "a question mark",
  "wrong-flag": "a wrong flag",
  gap: "no cell",
};

/** Gives the engine's refusal in place of throwing it. */
function tried<T>(read: () => T): T | MinegridError {
  try {
    return read();
  } catch (error) {
    if (error instanceof MinegridError) return error;
    throw error;
  }
}

/** A single value needs no question. */
async function ask<T>(question: string, detail: string, values: T[], label: (value: T, index: number) => string): Promise<T> {
  if (values.length === 1) return values[0];
  const options = values.slice(0, MAX_CHOICES).map((value, index) => ({ value, label: label(value, index) }));
  const cut = values.length > MAX_CHOICES ? ` These are the first ${MAX_CHOICES} of ${values.length}.` : "";
  const answer = await choose(question, detail + cut, options);
  if (answer === null) throw new Cancelled();
  return answer;
}

function wordLegend(legend: Legend): string {
  return Object.entries(legend).map(([token, meaning]) => `${token.trim() === "" ? "A space" : `“${token}”`} is ${MEANINGS[meaning]}`).join(", ");
}

/** Reads again with each doubt that the player settles. */
async function settled<T>(read: (options: ReadOptions) => T, legend?: Legend): Promise<T> {
  const result = tried(() => read({ ...LIMITS, legend }));
  if (!(result instanceof MinegridError)) return result;
  if (!result.legends) throw result;
  const chosen = await ask("How is this to be read?", "It makes sense in more than one way.", result.legends, wordLegend);
  return settled(read, { ...legend, ...chosen });
}

function readPosition(file: FileData, options: ReadOptions): Snapshot {
  try {
    return Snapshot.read(file, options);
  } catch (error) {
    if (codeOf(error) !== "unknown-total") throw error;
    return Snapshot.read(file, { ...options, probability: ASSUMED_DENSITY });
  }
}

/** A text may show where the mines are, or what a player sees, or both. */
function readEither(file: FileData, options: ReadOptions): { boards: Board[]; position: Snapshot | null } {
  const [boards, position] = [tried(() => readBoards(file, options)), tried(() => readPosition(file, options))];
  if (!(boards instanceof MinegridError)) return { boards, position: position instanceof Snapshot ? position : null };
  if (position instanceof Snapshot) return { boards: [], position };
  throw boards.code === "position-only" || position.legends ? position : boards;
}

/** `remark` goes before the question of what to do with a board. */
export async function readBoardOrPosition(file: FileData, title: string, remark = ""): Promise<Found> {
  const { boards, position } = await settled((options) => readEither(file, options));
  if (position && boards.length === 0) return position;
  const { layout, start } = await ask("Which board?", "", boards, ({ threeBv }, index) => `Board ${index + 1}, with a 3BV of ${threeBv}`);
  const uses: Record<string, () => Found | Promise<Found>> = {
    "Play it": () => new Minefield({ layout, start: start ?? undefined }),
    "Watch the solver play it": async () => filmOfGame(Minefield.fromBytes(await adviser.run("solve", layout, start)), `The solver on ${title}`),
    ...(position && { "Analyse it as a position": () => position }),
  };
  return uses[await ask("This is a board with its mines", remark, Object.keys(uses), String)]();
}

/** A `FileReader` heeds the byte order mark of UTF-16, which `File.text` does not. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result as string), onerror: () => reject(reader.error) });
    reader.readAsText(file);
  });
}

/** Older formats do not name their code page, so a name that is not UTF-8 is left out. */
function playerOf(replay: Replay): string {
  const name = new TextDecoder().decode(replay.player).trim();
  return name.includes("\ufffd") ? "" : name;
}

async function pickReplay(replays: Replay[], file: Uint8Array, name: string): Promise<Film> {
  const replay = await ask("Which game?", "", replays, (it, index) => `Game ${index + 1}, ${it.level ?? "custom"}`);
  const player = playerOf(replay);
  return filmOfReplay(replay, player === "" ? name : `${name}, by ${player}`, file, replays.indexOf(replay));
}

export async function readFile(file: File): Promise<Found> {
  if (file.size > MAX_FILE_BYTES) throw new Refusal(`This file is too large. The page opens up to ${MAX_FILE_BYTES / 2 ** 20} MB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const own = readOwnFile(bytes);
  if (own) return own.holds === "games" ? new Backup(own) : filmOfFile(own);
  const game = tried(() => Minefield.fromBytes(bytes, LIMITS));
  if (game instanceof Minefield) return game.status === "playing" ? game : filmOfGame(game, file.name);
  const world = tried(() => Endless.fromBytes(bytes));
  if (world instanceof Endless) return world;
  if (game.code !== "not-a-saved-game") throw game;

  const replays = tried(() => Replay.readAll(bytes, LIMITS));
  if (Array.isArray(replays) && replays.some((replay) => replay.events().length > 0)) return pickReplay(replays, bytes, file.name);
  // A replay that cannot be played may still give its board. The first bytes of an MBF board can pass for a damaged replay.
  const isBoard = Array.isArray(tried(() => readBoards(bytes, LIMITS)));
  const isBadReplay = replays instanceof MinegridError && replays.code !== "not-a-replay" && tried(() => detectFormat(bytes, LIMITS)) !== "mbf";
  if (isBadReplay && !isBoard) throw replays;
  const remark = isBadReplay ? `Its game cannot be shown. ${reasonFor(replays)}` : "";
  return readBoardOrPosition(isBoard ? bytes : await textOf(file), file.name, remark);
}
