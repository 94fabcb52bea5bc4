// All games and best times as one file.
import { bestOf, bestTimes, enterTime, showBestTimes } from "../play/best-times.js";
import { counted, Refusal } from "../words.js";
import { DAMAGED_FILE, type OwnFile, saveOwnFile } from "./own-file.js";
import { entries, type Entry, entryAt, entryOf, freshKey, PREFIX, shelve } from "./shelf.js";

export function saveBackup(): void {
  saveOwnFile(`minegrid-games-${new Date().toISOString().slice(0, 10)}`, { holds: "games", games: entries(), best: bestTimes() });
}

export class Backup {
  readonly #games: Entry[];
  readonly #best: [category: string, time: Record<string, unknown>][];

  constructor({ games, best }: OwnFile) {
    const read = Array.isArray(games) ? games.map((game) => entryOf(String(game?.key), { ...game })) : [null];
    if (!read.every((entry) => entry !== null)) throw new Refusal(DAMAGED_FILE);
    [this.#games, this.#best] = [read, Object.entries({ ...(best as object) })];
  }

  /** Adds what this browser lacks, and replaces nothing. Gives the words for what it did. */
  restore(): string {
    const present = new Set(entries().map(({ state }) => state));
    const lacking = this.#games.filter(({ state }) => !present.has(state));
    const keyFor = ({ key }: Entry): string => (key.startsWith(PREFIX) && !entryAt(key) ? key : freshKey());
    const refused = lacking.filter((entry) => !shelve({ ...entry, key: keyFor(entry), used: Math.min(entry.used, Date.now()) }));
    for (const [category, stored] of this.#best) {
      const time = bestOf({ ...stored });
      if (time) enterTime(category, time);
    }
    showBestTimes();
    const full = refused.length > 0 ? ` Storage is full, so ${refused.length} will last only until the page closes.` : "";
    return `The file holds ${counted(this.#games.length, "game")}, of which this browser lacked ${lacking.length}.${full}`;
  }
}
