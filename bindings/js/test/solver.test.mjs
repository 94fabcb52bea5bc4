import assert from "node:assert/strict";
import { test } from "node:test";
import { Minefield, Snapshot, Solver } from "minegrid";
import { fails, refuses } from "./support.mjs";

const solver = new Solver();
const seen = Snapshot.read("4x1x2\nF1HH");

test("probabilities and certain cells follow the assumptions", () => {
  assert.deepEqual([...solver.probabilities(seen)], [0.5, 0, 0.5, 1]);
  assert.deepEqual([solver.safeCells(seen), solver.mineCells(seen)], [[], [[0, 3]]]);
  for (const assumptions of [{ flagsAreRight: true }, { mines: [[0, 0]] }, { safe: [[0, 2]] }, { shows: [[0, 2, 1]] }]) {
    assert.deepEqual([...solver.probabilities(seen, assumptions)], [1, 0, 0, 1]);
  }
  assert.deepEqual(solver.safeCells(seen, { flagsAreRight: true }), [[0, 2]]);
  assert.deepEqual(solver.mineCells(seen, { flagsAreRight: true }), [[0, 0], [0, 3]]);
});

test("moves and hints come with their reasons", () => {
  assert.deepEqual(solver.bestMove(seen), { row: 0, col: 0, risk: 0.5, isExact: true, isFlagged: true, winChance: 0.5 });
  assert.deepEqual([solver.rank(seen, 5).length, solver.rank(seen, 1).length], [2, 1]);
  const text = "(0, 3) is a mine, by the number at (0, 1) and the mine total";
  assert.deepEqual(solver.hint(seen), { row: 0, col: 3, isMine: true, isFlagged: false, clues: [[0, 1]], usesTotal: true, text });
  assert.deepEqual([solver.explain(seen, 0, 3), solver.explain(seen, 0, 2)], [solver.hint(seen), null]);
});

test("a step names its clues, what they need and what follows", () => {
  const game = new Minefield({ layout: ".*...*" });
  game.reveal(0, 0);
  game.reveal(0, 2);
  const { text, ...step } = solver.step(game);
  const needs = [{ row: 0, col: 0, number: 1, mines: 1, cells: [[0, 1]] }];
  assert.deepEqual(step, { level: "easy", reason: "full", clues: [[0, 0]], needs, safe: [], mines: [[0, 1]], wrongFlags: [], usesTotal: false, minesLeft: null });
  assert.match(text, /\(0, 1\).*\.$/);
  game.toggleFlag(0, 1);
  game.toggleFlag(0, 3);
  assert.deepEqual([solver.step(game).safe, solver.step(game).wrongFlags], [[[0, 3]], [[0, 3]]]);
  assert.deepEqual([solver.step(seen).minesLeft, solver.step(Snapshot.read("3x1x1\nH1H"))], [2, null]);
});

test("a sample fits the position, and its seed decides it", () => {
  const samples = Array.from({ length: 20 }, (_, seed) => solver.sample(seen, seed));
  assert.deepEqual(new Set(samples), new Set(["*..*", "..**"]));
  assert.deepEqual(samples.map((_, seed) => solver.sample(seen, BigInt(seed))), samples);
  assert.ok(samples.includes(solver.sample(seen)));
});

test("a board is rated", () => {
  assert.equal(solver.rate(new Minefield({ layout: "..*." }), 0, 0), "hard");
  assert.equal(solver.rate(new Minefield({ layout: "*.\n.." }), 1, 1), null);
  refuses(() => solver.rate(new Minefield({ preset: "expert" }), 0, 0), /not placed yet/);
});

test("a review has a verdict on each reveal, and a summary that reaches another thread", () => {
  const game = new Minefield({ layout: "*..", start: [0, 1] });
  game.reveal(0, 1);
  game.setQuestion(0, 0, true);
  game.reveal(0, 2);
  const review = structuredClone(solver.review(game));
  assert.deepEqual(review.map(({ index, time, judgement, risk }) => [index, time, judgement, risk]), [[0, null, "certain", 0], [2, null, "forced guess", 0.5]]);
  assert.deepEqual([review[1].move, review[1].best.risk], [{ action: "reveal", row: 0, col: 2 }, 0.5]);
  const { text, ...summary } = review.summary;
  assert.deepEqual(summary, { forcedGuesses: 1, needlessGuesses: 0, luck: 0.5 });
  assert.match(text, /^1 forced guess/);
  assert.equal(solver.bestMove(game), null);
});

test("a question that has no answer says why", () => {
  fails(() => solver.probabilities(Snapshot.fromCells([[0, -1, 2, -1]], { mines: 2 })), "SolveError", "contradiction");
  fails(() => solver.probabilities(Snapshot.read("3x1x2\nH1H")), "SolveError", "wrong-total");
  fails(() => solver.probabilities(seen, { safe: [[0, 3]] }), "SolveError", "contradiction", /assumptions/);
  fails(() => solver.probabilities(seen, { safe: [[5, 5]] }), "SolveError", "no-cell");
  fails(() => new Solver({ budget: 0 }).probabilities(seen), "SolveError", "over-budget");
  refuses(() => new Solver({ steps: 1 }), /^unknown option "steps"/);
  refuses(() => solver.bestMove({}), /^view must be a Minefield or a Snapshot/);
  refuses(() => solver.review(seen), /^game must be a Minefield/);
  refuses(() => solver.probabilities(seen, { shows: [[0, 2, 257]] }), /^shows\[0\]\[2\] must be at most 8/);
});
