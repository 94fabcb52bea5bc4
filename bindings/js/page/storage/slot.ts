// The place on the shelf that one mode of this tab works in.
import { element } from "../dom.js";
import { attempt, complain } from "../note.js";
import { askOnceToKeep } from "./persistence.js";
import { type Contents, entries, type Entry, entryAt, freshKey, type Kind, shelve, tidy } from "./shelf.js";
import { lasting, thisTab } from "./store.js";

export const DAMAGED = "What was stored here is damaged, and cannot be opened.";

/**
 * Tabs that have the same entry open follow each other's moves. One that has missed a move and makes
 * its own goes on in a copy, so that neither is lost.
 */
export class Slot {
  #key = freshKey();
  /** The state that this tab last read or wrote there. */
  #known: string | null = null;

  /** `follow` takes over what another tab has stored. `hasMoved` is false if only the clock or the view may differ. */
  constructor(private readonly kind: Kind, follow: (entry: Entry, hasMoved: boolean) => void) {
    const catchUp = (): void => {
      const stored = entryAt(this.#key);
      if (stored) follow(stored, stored.state !== this.#known);
      this.#known = stored?.state ?? this.#known;
    };
    addEventListener("storage", ({ key }) => key === this.#key && void attempt(catchUp));
    // A tab that the browser has put to sleep gets no such events.
    document.addEventListener("visibilitychange", () => !document.hidden && void attempt(catchUp));
  }

  get key(): string {
    return this.#key;
  }

  get isStored(): boolean {
    return this.#known !== null;
  }

  get #pointer(): string {
    return `minegrid-${this.kind}`;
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
    [this.#key, this.#known] = [entry?.key ?? freshKey(), entry?.state ?? null];
    thisTab.write(this.#pointer, { key: this.#key });
    if (!entry) tidy();
  }

  /** Stores what the player has just done or picked, which makes it the newest entry. */
  save(contents: Contents): void {
    const stored = entryAt(this.#key);
    if (stored && stored.state !== this.#known) this.moveTo(null);
    this.#known = contents.state;
    shelve({ ...contents, key: this.#key, kind: this.kind, used: Date.now() });
    element("unsaved").hidden = !lasting.hasRefused;
    if (!contents.isDisposable) askOnceToKeep();
  }

  /** Stores only the clock and the view. So an idle tab that closes late never passes for the newest game. */
  pause(resume: number[]): void {
    const stored = entryAt(this.#key);
    if (stored?.state === this.#known && String(stored.resume) !== String(resume)) shelve({ ...stored, resume });
  }
}
