// A film as a file, and as what a tab keeps of it over a reload.
import { Replay } from "minegrid/slim";
import { download } from "../dom.js";
import { say } from "../note.js";
import { levelOf } from "../rules.js";
import { DAMAGED_FILE, type OwnFile, saveOwnFile } from "../storage/own-file.js";
import { thisTab } from "../storage/store.js";
import { codeOf, Refusal } from "../words.js";
import { effortOf, type Film, filmOfSource } from "./film.js";

const KEY = "minegrid-film";

/** Gives null unless the file reads back with the film's moves, time and clicks. An undo, for one, is no event of a replay. */
function written(film: Film, format: "evf" | "rawvf"): Uint8Array | null {
  try {
    const bytes = film.record().write(format);
    const copy = Replay.read(bytes);
    return JSON.stringify([copy.gameAt().moves(), effortOf(copy)]) === JSON.stringify([film.game.moves(), film.effort]) ? bytes : null;
  } catch (error) {
    if (codeOf(error) === null) throw error;
    return null;
  }
}

function nameOf({ game, effort }: Film): string {
  const result = { won: "", lost: "-lost", playing: "-unfinished" }[game.status];
  return `minegrid-${levelOf(game)}${effort ? `-${effort.time.toFixed(2)}s` : ""}${result}`;
}

/** A game is saved in the first format that holds it: EVF, RAWVF, or the page's own. */
export function saveFilm(film: Film): void {
  for (const format of ["evf", "rawvf"] as const) {
    const bytes = written(film, format);
    if (!bytes) continue;
    download(`${nameOf(film)}.${format}`, bytes);
    return say(format === "evf" ? "The replay is saved as an EVF file." : "EVF cannot hold this game, so the replay is saved as a RAWVF file.");
  }
  saveOwnFile(nameOf(film), { holds: "replay", ...film.source() });
  say("The replay is saved in a file that only this page opens. Other programs' formats hold only timed games of classic rules, without undo.");
}

export function filmOfFile(file: OwnFile): Film {
  try {
    return filmOfSource(file);
  } catch {
    throw new Refusal(DAMAGED_FILE);
  }
}

/** The earlier film goes first, so that it does not come back in place of one that is too large to keep. */
export function keepFilm(film: Film): void {
  thisTab.remove(KEY);
  thisTab.write(KEY, film.source());
}

export function hasKeptFilm(): boolean {
  return thisTab.text(KEY) !== null;
}

export function keptFilm(): Film {
  return filmOfFile({ holds: "replay", ...thisTab.read(KEY) });
}
