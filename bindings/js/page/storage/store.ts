// A browser's storage, which may be absent, full or damaged. What it refuses is kept in memory.

class Store {
  readonly #refused = new Map<string, string>();

  /** Merely naming a storage throws where it is forbidden, so it comes through a function. */
  constructor(private readonly storage: () => Storage) {}

  get isPresent(): boolean {
    return this.#try((storage) => storage.length >= 0, false);
  }

  /** Whether something would be lost with the page. */
  get hasRefused(): boolean {
    return this.#refused.size > 0;
  }

  #try<T>(use: (storage: Storage) => T, otherwise: T): T {
    try {
      return use(this.storage());
    } catch {
      return otherwise;
    }
  }

  keys(prefix: string): string[] {
    const all = new Set([...this.#try(Object.keys, []), ...this.#refused.keys()]);
    return [...all].filter((key) => key.startsWith(prefix));
  }

  text(key: string): string | null {
    return this.#refused.get(key) ?? this.#try((storage) => storage.getItem(key), null);
  }

  /** Gives an empty object for a value that is missing or damaged. The caller checks each field. */
  read(key: string): Record<string, unknown> {
    try {
      return { ...(JSON.parse(this.text(key) ?? "{}") as object) };
    } catch {
      return {};
    }
  }

  /** Says whether the browser took it. */
  write(key: string, value: object): boolean {
    const text = JSON.stringify(value);
    this.#refused.set(key, text);
    return this.#try((storage) => {
      storage.setItem(key, text);
      return this.#refused.delete(key);
    }, false);
  }

  remove(key: string): void {
    this.#refused.delete(key);
    this.#try((storage) => storage.removeItem(key), undefined);
  }
}

/** All tabs share this one. */
export const lasting = new Store(() => localStorage);
export const thisTab = new Store(() => sessionStorage);
