// The place on the shelf that one mode of this tab works in.
import { element } from "../dom.js";
import { complain } from "../note.js";
import { type Contents, entries, type Entry, entryAt, freshKey, type Kind, shelve, tidy } from "./shelf.js";
import { lasting, thisTab } from "./store.js";

export const DAMAGED = "What was stored here is damaged, and cannot be opened.";

/** Two tabs may open the same entry. When one of them changes it, the other moves to a copy. */
export class Slot {
  #key = freshKey();
  /** What this tab last read or wrote there. */
  #known: Entry | null = null;

  constructor(private readonly kind: Kind) {
    addEventListener("storage", ({ key }) => {
      if (key === this.#key && this.#known && this.#isTaken()) this.save(this.#known);
    });
  }

  get key(): string {
    return this.#key;
  }

  get #pointer(): string {
    return `minegrid-${this.kind}`;
  }

  #isTaken(): boolean {
    const stored = entryAt(this.#key);
    return stored !== null && stored.state !== this.#known?.state;
  }

  /** Opens what this tab had before a reload, or in a new tab what was used last. It gives null for a fresh start. */
  restore<T>(open: (entry: Entry) => T): T | null {
    const key = thisTab.read(this.#pointer).key ?? entries().find(({ kind }) => kind === this.kind)?.key;
    if (typeof key === "string" && lasting.text(key) !== null) {
      try {
        const entry = entryAt(key) as Entry;
        const opened = open(entry);
        this.moveTo(entry);
        return opened;
      } catch {
        complain(`${DAMAGED} Here is a fresh start.`);
      }
    }
    this.moveTo(null);
    return null;
  }

  /** Without an entry, the slot moves to an empty place. */
  moveTo(entry: Entry | null): void {
    [this.#key, this.#known] = [entry?.key ?? freshKey(), entry];
    thisTab.write(this.#pointer, { key: this.#key });
    if (!entry) tidy();
  }

  /** A copy in which the player has yet to do anything does not count as a second game on its board. */
  save(contents: Contents): void {
    const isIdle = contents.state === this.#known?.state;
    const board = !isIdle ? contents.board : this.#isTaken() ? undefined : this.#known?.board;
    if (this.#isTaken()) this.moveTo(null);
    this.#known = { ...contents, board, key: this.#key, kind: this.kind, used: Date.now() };
    shelve(this.#known);
    element("unsaved").hidden = !lasting.hasRefused;
  }
}
