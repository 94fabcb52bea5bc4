import assert from "node:assert/strict";
import { test } from "node:test";
import { Cell, Endless, Solver } from "minegrid";
import { fails, refuses } from "./support.mjs";

const create = () => new Endless({ seed: 7, probability: 0.16 });

test("an opening is seen alike in its changes, its cells and a rectangle", () => {
  const world = create();
  const { opened } = world.reveal(0, 0);
  const [changes, cells] = [world.changes(), world.cells(-100, -150, 200, 300)];
  assert.deepEqual([world.seed, world.probability, world.openCount, changes.length], [7n, 0.16, opened, opened]);
  assert.ok(opened >= 9);
  for (const { row, col, cell } of changes) assert.deepEqual([world.cell(row, col), cells[300 * (row + 100) + col + 150]], [cell, cell]);
  assert.notEqual(new Endless({ probability: 0.2 }).seed, new Endless({ probability: 0.2 }).seed);
});

test("the solver's flags let chords open more, and a mine ends nothing", () => {
  const world = create();
  world.reveal(0, 0);
  const [numbers, before] = [world.changes(), world.openCount];
  const mines = new Solver().mineCells(world.snapshot(-20, -30, 40, 60)).map(([row, col]) => [row - 20, col - 30]);
  for (const [row, col] of mines) assert.ok(world.isMine(row, col) && world.setFlag(row, col, true).changed);
  for (const { row, col } of numbers) world.chord(row, col);
  assert.deepEqual([world.openCount > before, world.flagCount, world.minesHit], [true, mines.length, 0]);
  fails(() => world.reveal(...mines[0]), "RevealError", "flagged");
  world.toggleFlag(...mines[0]);
  assert.deepEqual([world.reveal(...mines[0]).status, world.minesHit], ["playing", 1]);
});

test("the farthest cell is kept by a clone and by a save", () => {
  const [world, far] = [create(), Number.MAX_SAFE_INTEGER];
  const before = world.clone();
  world.toggleFlag(-far, far);
  assert.deepEqual(world.changes(), [{ row: -far, col: far, cell: Cell.Flagged }]);
  assert.deepEqual([before, world.clone(), Endless.fromBytes(world.toBytes())].map((it) => it.cell(-far, far)), [Cell.Covered, Cell.Flagged, Cell.Flagged]);
  refuses(() => world.reveal(far + 1, 0), /^row must be a whole number/);
});

test("what makes no endless board is refused", () => {
  fails(() => new Endless({ probability: 0.05 }), "BuildError", "probability");
  refuses(() => new Endless({ seed: 1 }), /^probability must be/);
  fails(() => Endless.fromBytes(new Uint8Array(64)), "ReadError", "not-a-saved-game");
  fails(() => create().cells(0, 0, 1e9, 1e9), "BuildError", "too-large");
});

test("a flood past the last exact number gives no rounded position", () => {
  const [world, far] = [new Endless({ seed: 3, probability: 0.12 }), Number.MAX_SAFE_INTEGER];
  world.reveal(0, far);
  const { opened } = world.reveal(1, far);
  fails(() => world.changes(), "BuildError", "too-large", /would be rounded/);
  assert.equal(opened, 674);
  assert.equal(world.cells(-100, far - 100, 200, 200).filter((cell) => cell >= 0).length, world.openCount);
});
