import assert from "node:assert/strict";
import { test } from "node:test";
import { Cell, Minefield, Snapshot, Solver } from "minegrid";
import { fails, refuses, viaJson } from "./support.mjs";

test("a client follows a game through JSON", () => {
  const game = new Minefield({ rows: 8, cols: 9, mines: 12, topology: "hex-torus", lives: 3, guesses: "forgiven", autoFlag: true, seed: 4 });
  const [seen, solver] = [Snapshot.fromJSON(viaJson(game)), new Solver()];
  for (let move; (move = solver.bestMove(seen)); ) {
    game.reveal(move.row, move.col);
    assert.deepEqual(seen.apply(viaJson(game.update())), game.changes().sort((a, b) => a.row - b.row || a.col - b.col));
    assert.deepEqual(seen.cells(), game.cells());
  }
  assert.deepEqual([seen.status, seen.livesLeft], ["won", 3]);
  fails(() => seen.apply(game.update()), "UpdateError", "out-of-order");
});

test("a position and an update that release 1.1 stored still load", () => {
  const facts = { status: "Playing", protection: "Unprotected", safe_start: null };
  const seen = Snapshot.fromJSON({ mines: { Count: 2 }, ...facts, cells: ["........", "........"] });
  seen.apply({ board: 3439457370, before: 1, after: 3123056637, restart: false, ...facts, cells: "_1001(4)1001" });
  assert.equal(String(seen), ".1001...\n.1001...");
});

test("an update that does not fit is refused", () => {
  const game = new Minefield({ layout: "*..\n..." });
  const seen = game.snapshot();
  game.reveal(0, 1);
  fails(() => Snapshot.read("2x1x1\nHH").apply(game.update()), "UpdateError", "other-board");
  fails(() => seen.apply({ ...game.update(), cells: "_2" }), "UpdateError", "damaged");
  for (const update of [{}, { ...game.update(), cells: 7 }, { ...game.update(), status: "tied" }]) refuses(() => seen.apply(update), /^update is not one/);
  refuses(() => seen.apply({ number: 1n }), /^update must be plain data/);
  refuses(() => Snapshot.fromJSON({ cells: 1 }), /^json is not a position/);
  assert.equal(seen.openCount, 0);
});

test("cells go in as they come out, flat or in rows", () => {
  const game = new Minefield({ layout: "*.~*\n....", topology: "hex", lives: 3 });
  game.reveal(0, 0);
  game.reveal(0, 3);
  game.reveal(1, 0);
  game.toggleFlag(1, 1);
  game.setQuestion(1, 2, true);
  const [cells, options] = [game.cells(), { mines: 2, topology: "hex", lives: 3 }];
  for (const seen of [Snapshot.fromCells(cells, { ...options, cols: 4 }), Snapshot.fromCells([[...cells.slice(0, 4)], cells.slice(4)], options)]) {
    assert.deepEqual([seen.cells(), seen.topology, seen.livesLeft, seen.status], [cells, "hex", 1, "playing"]);
  }
  assert.equal(Snapshot.fromCells([[1, -1]], { probability: 0.2 }).probability, 0.2);
});

test("cells that make no position are refused", () => {
  const one = { mines: 1 };
  refuses(() => Snapshot.fromCells([[1, -1]]), /^give mines/);
  refuses(() => Snapshot.fromCells([1, -1], one), /need the option cols/);
  refuses(() => Snapshot.fromCells([1, -1, -1], { ...one, cols: 2 }), /^3 cells do not make whole rows of 2/);
  for (const code of [9, -8, 255, 0.5, "1", null]) refuses(() => Snapshot.fromCells([[-1, code]], one), /^cells\[0\]\[1\] must be/);
  fails(() => Snapshot.fromCells([[1, -1]], { mines: 5 }), "BuildError", "too-many-mines");
  refuses(() => new Snapshot(), /comes from Snapshot.read/);
});

test("a position is edited cell by cell, apart from its clone", () => {
  const seen = Snapshot.fromCells([[-1, -1, -1, -7]], { mines: 1 });
  const before = seen.clone();
  seen.set(0, 0, 1);
  seen.set(0, 1, Cell.Flagged);
  assert.deepEqual([String(seen), String(before), before instanceof Snapshot], ["1F.~", "...~", true]);
  fails(() => seen.set(0, 3, 1), "BuildError", "hole");
  fails(() => seen.set(1, 0, 1), "BuildError", "out-of-bounds");
  refuses(() => seen.set(0, 0, Cell.Hole), /^cell cannot be a hole/);
});

test("a position is written and read back, in a format that can hold it", () => {
  const game = new Minefield({ layout: "*..\n..." });
  game.reveal(0, 1);
  assert.equal(game.write(), "3x2x1\nH1H\nHHH\n");
  assert.deepEqual(Snapshot.read(game.snapshot().write()).cells(), game.cells());
  game.setQuestion(0, 0, true);
  fails(() => game.write(), "WriteError", "cannot-hold");
  assert.deepEqual(Snapshot.read(game.write("labelled")).cells(), game.cells());
  fails(() => Snapshot.read("F1??"), "ReadError", "unknown-total");
  assert.deepEqual([...Snapshot.read("F1??", { mines: 2 }).cells()], [Cell.Flagged, 1, Cell.Covered, Cell.Covered]);
});
