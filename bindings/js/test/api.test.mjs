import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Cell, Minefield, readBoards, Replay, Snapshot, Solver, writeBoard } from "minegrid";

const file = (path) => readFileSync(new URL(path, import.meta.url));

test("a seed gives the board that it gives in Rust", () => {
  const game = new Minefield({ preset: "beginner", seed: 1 });
  game.reveal(4, 4);
  assert.equal(game.layout.slice(0, 19), "...*..*..\n..*......");
  assert.equal(new Minefield({ preset: "expert", seed: 2n ** 64n - 1n }).seed, 2n ** 64n - 1n);
});

test("games saved by Rust open, and save to the same bytes", () => {
  for (const name of ["expert.v1", "marked.v2", "fair.v2"]) {
    const saved = new Uint8Array(file(`../../../tests/golden/${name}`));
    assert.deepEqual(Minefield.fromBytes(saved).toBytes(), saved);
  }
});

test("bad input throws, and the game stays usable", () => {
  const game = new Minefield({ layout: "*..\n..." });
  for (const row of [2, -1, 0.5, NaN, Infinity, 2 ** 32, 1e30, undefined, null, "0", true, 0n, [0]]) {
    assert.throws(() => game.reveal(row, 1), Error);
  }
  assert.throws(() => game.reveal(2, 0), { name: "RevealError", code: "out-of-bounds", message: /row 2 is outside/ });
  for (const call of [() => Minefield.fromBytes([1]), () => new Solver().bestMove({}), () => new Solver({ steps: 1 }), () => writeBoard(1, 2)]) {
    assert.throws(call, Error);
  }
  assert.equal(game.reveal(0, 2).opened, 4);
  const wrong = [{ colour: 1 }, { mines: 1.5 }, { mines: NaN }, { seed: 2 ** 53 }, { seed: -1n }, { seed: 2n ** 64n }, { noGuess: 1 }, { topology: "x" }];
  for (const option of wrong) {
    assert.throws(() => new Minefield({ rows: 4, cols: 4, ...option }), new RegExp(Object.keys(option)[0]));
  }
});

test("a board too large for memory is an error", () => {
  assert.throws(() => new Minefield({ rows: 1, cols: 2.2e9, mines: 0 }).cells(), { code: "out-of-memory" });
  assert.throws(() => new Minefield({ rows: 1e9, cols: 1e9 }), { code: "too-large" });
});

test("a client follows a game through JSON", () => {
  const game = new Minefield({ rows: 8, cols: 9, mines: 12, topology: "hex-torus", lives: 3, guesses: "forgiven", autoFlag: true, seed: 4 });
  const [seen, solver] = [Snapshot.fromJSON(JSON.parse(JSON.stringify(game))), new Solver()];
  for (let move; (move = solver.bestMove(seen)); ) {
    game.reveal(move.row, move.col);
    seen.apply(JSON.parse(JSON.stringify(game.update())));
    assert.deepEqual(seen.cells(), game.cells());
  }
  assert.deepEqual([seen.status, seen.livesLeft], ["won", 3]);
  assert.throws(() => seen.apply(game.update()), { code: "out-of-order" });
  assert.equal(solver.review(game).length, game.moves().length);
});

test("the solver answers on a pasted position", () => {
  const [seen, solver] = [Snapshot.read("F1??", { mines: 2 }), new Solver()];
  assert.deepEqual([...seen.cells()], [Cell.Flagged, 1, Cell.Covered, Cell.Covered]);
  assert.deepEqual([...solver.probabilities(seen)], [0.5, 0, 0.5, 1]);
  assert.deepEqual([...solver.probabilities(seen, { flagsAreRight: true })], [1, 0, 0, 1]);
  assert.equal(solver.hint(seen).text, "(0, 3) is a mine, by the number at (0, 1) and the mine total");
  assert.deepEqual(solver.rank(seen, 5).map((move) => move.winChance), [0.5, 0.5]);
  assert.match(solver.sample(seen, 1), /^(\*\.\.|\.\.\*)\*$/);
  assert.equal(solver.rate(new Minefield({ layout: "..*." }), 0, 0), "hard");
});

test("boards and replays are read and written", () => {
  assert.deepEqual(readBoards(writeBoard("*..\n...", "mbf")), [{ layout: "*..\n...", start: null, threeBv: 2 }]);
  const replay = Replay.read("Player: A\nWidth: 3\nHeight: 1\nBoard:\n00*\nEvents:\n0.0 lc (8 8)\n0.5 lr (8 8)");
  assert.deepEqual([replay.gameAt(0.4).status, replay.gameAt().status, replay.player[0]], ["playing", "won", 65]);
  assert.deepEqual(Replay.read(replay.write("evf")).stats(), replay.stats());
  assert.deepEqual([replay.review()[0].judgement, replay.events()[1].input], ["certain", "left-release"]);
});

test("the WebAssembly does not grow unnoticed", () => {
  const size = gzipSync(file("../dist/native_bg.wasm"), { level: 9 }).length;
  assert.ok(size <= 600_000, `${size} bytes`);
});
