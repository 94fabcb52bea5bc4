// The page's side of a worker.
import { MinegridError } from "minegrid/slim";
import { element } from "../dom.js";
import { Refusal } from "../words.js";
import type { Jobs, Reply, Request } from "./jobs.js";

/** A job ends with this if it is stopped, or replaced by a newer one. */
export class Cancelled extends Error {}

/** Runs one job at a time. The engine cannot be interrupted, so stopping a job ends its worker. */
export class Searcher {
  /** The compiled WebAssembly, which spares each worker a download. */
  static engine: WebAssembly.Module;
  static readonly #busy = new Set<Searcher>();
  #worker: Worker | null = null;
  #reject: ((reason: Error) => void) | null = null;

  static cancelAll(): void {
    for (const searcher of Searcher.#busy) searcher.cancel();
  }

  get isBusy(): boolean {
    return this.#reject !== null;
  }

  run<Name extends keyof Jobs>(name: Name, ...values: Parameters<Jobs[Name]>): Promise<ReturnType<Jobs[Name]>> {
    this.cancel();
    const worker = (this.#worker ??= startWorker());
    return new Promise((resolve, reject) => {
      this.#setJob(reject);
      worker.onerror = (): void => this.#abandon(new Refusal("The solver did not run. Check your connection, and try again."));
      worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
        this.#setJob(null);
        if ("result" in data) resolve(data.result as ReturnType<Jobs[Name]>);
        else reject(new MinegridError(data.refusal.name, data.refusal.code, data.refusal.message, [], { cell: data.refusal.cell }));
      };
      worker.postMessage({ name, values } satisfies Request);
    });
  }

  cancel(): void {
    if (this.#reject) this.#abandon(new Cancelled());
  }

  #abandon(reason: Error): void {
    this.#worker?.terminate();
    this.#worker = null;
    this.#reject?.(reason);
    this.#setJob(null);
  }

  #setJob(reject: ((reason: Error) => void) | null): void {
    this.#reject = reject;
    if (reject) Searcher.#busy.add(this);
    else Searcher.#busy.delete(this);
    element("busy").hidden = Searcher.#busy.size === 0;
  }
}

function startWorker(): Worker {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.postMessage(Searcher.engine);
  return worker;
}

/** Hints, analyses and reviews share a worker, since only the latest of them matters. */
export const adviser = new Searcher();
