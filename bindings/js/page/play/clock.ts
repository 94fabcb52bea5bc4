/** A stopwatch that counts whole milliseconds. */
export class Clock {
  #before: number;
  #since: number | null = null;

  constructor(seconds: number) {
    this.#before = seconds;
  }

  get seconds(): number {
    const running = this.#since === null ? 0 : performance.now() - this.#since;
    return Math.round(1000 * this.#before + running) / 1000;
  }

  setRunning(isRunning: boolean): void {
    [this.#before, this.#since] = [this.seconds, isRunning ? performance.now() : null];
  }

  stopAt(seconds: number): void {
    [this.#before, this.#since] = [seconds, null];
  }
}
