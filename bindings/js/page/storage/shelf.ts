// The shelf holds every game, world and position, each under a key of its own. So a new one
// never replaces an old one, and only the player removes one that is unfinished.
import { lasting } from "./store.js";

export const PREFIX = "minegrid-shelf:";
/** Release 1.1 kept its one game here, as bare Base64. */
const SINGLE_GAME = "minegrid-game";
const MAX_DISPOSABLE = 20;

export type Kind = "play" | "analyse" | "endless";

export interface Contents {
  title: string;
  progress: string;
  /** A finished or untouched one makes room for newer ones. */
  isDisposable: boolean;
  /** The player's work, which no other tab may overwrite. */
  state: string;
  /** The clock and the place on the board, which change without a move. */
  resume: number[];
  /** Tells which games were played on the same mines. */
  board?: string;
  /** Tells which link a game came from. */
  link?: string;
}

export interface Entry extends Contents {
  key: string;
  kind: Kind;
  /** When it was last played or picked, as `Date.now()` gives it. */
  used: number;
}

export function freshKey(): string {
  return PREFIX + crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/** Checks what storage or a file holds. */
export function entryOf(key: string, fields: Record<string, unknown>): Entry | null {
  const { kind, used, title, progress, isDisposable, state, resume, board, link } = fields;
  if ((kind !== "play" && kind !== "analyse" && kind !== "endless") || typeof state !== "string") return null;
  return {
    key,
    kind,
    state,
    used: Number(used) || 0,
    title: String(title),
    progress: String(progress),
    isDisposable: isDisposable === true,
    resume: Array.isArray(resume) && resume.every(Number.isFinite) ? (resume as number[]) : [],
    board: typeof board === "string" ? board : undefined,
    link: typeof link === "string" ? link : undefined,
  };
}

export function entryAt(key: string): Entry | null {
  return entryOf(key, lasting.read(key));
}

/** The last one used comes first. */
export function entries(): Entry[] {
  return lasting.keys(PREFIX).flatMap((key) => entryAt(key) ?? []).sort((a, b) => b.used - a.used);
}

/** `test` may read an entry's state. One that is too damaged for that is left out. */
export function entriesWhere(test: (entry: Entry) => boolean): Entry[] {
  return entries().filter((entry) => {
    try {
      return test(entry);
    } catch {
      return false;
    }
  });
}

export function discard(key: string): void {
  lasting.remove(key);
}

function disposableKeys(): string[] {
  return entries().filter((entry) => entry.isDisposable).map((entry) => entry.key);
}

export function tidy(): void {
  disposableKeys().slice(MAX_DISPOSABLE).forEach(discard);
}

/** Says whether the entry will outlast the page. If storage is full, the oldest disposable ones go. */
export function shelve({ key, ...entry }: Entry): boolean {
  if (lasting.write(key, entry)) return true;
  // The room is only worth making if it can be enough, or else a large game would empty the shelf for nothing.
  const others = disposableKeys().filter((other) => other !== key).reverse();
  const room = others.reduce((sum, other) => sum + (lasting.text(other)?.length ?? 0), 0);
  if (!lasting.isPresent || room < JSON.stringify(entry).length) return false;
  return others.some((other) => {
    discard(other);
    return lasting.write(key, entry);
  });
}

/** The old key goes only once its game is safe under a new one. */
export function adoptSingleGame(): void {
  const game = lasting.text(SINGLE_GAME);
  if (game === null) return;
  const contents = { title: "Earlier game", progress: "in play", isDisposable: false, state: JSON.stringify({ game }), resume: [] };
  if (shelve({ ...contents, key: freshKey(), kind: "play", used: Date.now() })) lasting.remove(SINGLE_GAME);
}
