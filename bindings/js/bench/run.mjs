// Times a game, a flood and exact probabilities under Node, beside the same work in native Rust.
import { execFileSync } from "node:child_process";
import { Minefield, Snapshot, Solver } from "minegrid";

/**
 * The median microseconds of `work`, on what `prepare` makes.
 * @template T
 * @param {number} runs
 * @param {(run: number) => T} prepare
 * @param {(input: T) => unknown} work
 * @returns {number}
 */
function median(runs, prepare, work) {
  const times = Array.from({ length: runs }, (_, run) => {
    const [input, start] = [prepare(run), performance.now()];
    work(input);
    return (performance.now() - start) * 1e3;
  });
  return times.sort((a, b) => a - b)[runs >> 1];
}

const command = ["run", "--quiet", "--release", "--locked", "-p", "minegrid-js-bench"];
/** @type {{ times: Record<string, number>, games: import("minegrid").Pos[][], positions: string[] }} */
const native = JSON.parse(execFileSync("cargo", command, { encoding: "utf8" }));

/**
 * Creates an Expert game, clears it cell by cell, and frees it.
 * @param {number} seed
 * @returns {void}
 */
function clear(seed) {
  const game = new Minefield({ preset: "expert", seed });
  for (const [row, col] of native.games[seed]) game.reveal(row, col);
  if (game.status !== "won") throw new Error(`the moves do not win the game of seed ${seed}`);
  game.free();
}

const board = () => new Minefield({ rows: 4096, cols: 4096, probability: 0.01, firstReveal: "opening", start: [2048, 2048], seed: 1 });
const position = (/** @type {number} */ run) => Snapshot.read(native.positions[run % native.positions.length]);
const solver = new Solver();
const times = {
  game: median(20 * native.games.length, (run) => run % native.games.length, clear),
  flood: median(31, board, (game) => game.reveal(2048, 2048)),
  probabilities: median(10 * native.positions.length, position, (seen) => solver.probabilities(seen)),
};
for (const [work, time] of Object.entries(times)) {
  const ratio = (time / native.times[work]).toFixed(2);
  console.log(`${work}: ${time.toFixed(1)} µs, native ${native.times[work].toFixed(1)} µs: ${ratio}× the time`);
}
