import assert from "node:assert/strict";
import { test } from "node:test";
import { Constraints, Endless, Graph, GraphGame, Minefield, Snapshot, Solver, writeBoard } from "minegrid";

function about(cell, ...calls) {
  for (const call of calls) assert.throws(call, { cell }, String(call));
}

test("an error about a cell of a grid has its position", () => {
  const [game, world, solver] = [new Minefield({ layout: "*..\n..~" }), new Endless({ seed: 1, probability: 0.2 }), new Solver()];
  game.reveal(0, 1);
  for (const board of [game, world]) board.toggleFlag(1, 0);
  about([1, 0], () => game.reveal(1, 0), () => world.reveal(1, 0));
  about([1, 2], () => game.reveal(1, 2), () => game.snapshot().set(1, 2, 0));
  about([0, 1], () => game.toggleFlag(0, 1), () => game.setMine(0, 1, true));
  about([0, 1], () => solver.probabilities(Snapshot.fromCells([[-1, 3], [1, 1]], { mines: 1 })));
  const off = [-1, Number.MAX_SAFE_INTEGER];
  about(off, () => game.reveal(...off), () => game.cell(...off), () => game.snapshot().set(...off, 0), () => solver.safeCells(game, { safe: [off] }));
  about(off, () => new Minefield({ preset: "expert", start: off }), () => new Minefield({ preset: "expert", keepClear: [off] }));
  about([0, 0], () => writeBoard("*..\n...\n...", "tatham", { start: [0, 0] }));
});

test("an error about a numbered cell has its number", () => {
  const graph = Graph.cuboid([4]);
  const game = GraphGame.fromMines(graph, [1]);
  game.reveal(0);
  game.toggleFlag(1);
  about(0, () => game.toggleFlag(0), () => Graph.fromLinks(2, [[0, 0]]));
  about(1, () => game.reveal(1));
  about(4, () => game.reveal(4), () => game.cell(4), () => game.isMine(4), () => graph.neighbours(4));
  about(4, () => GraphGame.fromMines(graph, [4]), () => Graph.fromLinks(2, [[0, 4]]), () => new Constraints(2, [[[4], 1]], { mines: 1 }));
});

test("an error about no cell has no such field", () => {
  assert.throws(() => new Minefield({ rows: 2, cols: 2, mines: 9 }), (error) => !("cell" in error) && !("constraint" in error));
});
