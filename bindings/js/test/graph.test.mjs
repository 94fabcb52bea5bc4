import assert from "node:assert/strict";
import { test } from "node:test";
import { Cell, Constraints, Graph, GraphGame, Minefield, Solver } from "minegrid";
import { fails, refuses } from "./support.mjs";

const ring = () => Graph.fromLinks(6, [0, 1, 2, 3, 4, 5].map((cell) => [cell, (cell + 1) % 6]));
const rounded = (odds) => Array.from(odds, (risk) => Number(risk.toFixed(9)));

test("each kind of graph has its neighbours", () => {
  const cube = Graph.cuboid([6, 6, 6]);
  assert.deepEqual([cube.cellCount, cube.neighbours(0).length, cube.neighbours(43).length], [216, 7, 26]);
  assert.equal(Graph.triangles(6, 10).neighbours(25).length, 12);
  assert.deepEqual(ring().neighbours(0), [1, 5]);
  const corner = (wrap) => Graph.fromSteps(3, 4, [[0, 1], [-1, 0]], { wrap }).neighbours(0);
  assert.deepEqual([undefined, "left-right", "top-bottom", "both"].map(corner), [[1, 4], [1, 3, 4], [1, 4, 8], [1, 3, 4, 8]]);
});

test("a game on a graph is played, taken back, copied and saved", () => {
  const graph = ring();
  const game = GraphGame.fromMines(graph, [3]);
  graph.free();
  game.reveal(2);
  game.toggleFlag(3);
  assert.deepEqual(game.changes(), [{ cell: 3, shows: Cell.Flagged }]);
  assert.deepEqual([game.minesLeft, game.openCount, game.seed, game.isMine(3), game.graph.cellCount], [0, 1, null, true, 6]);
  const copies = [game.clone(), GraphGame.fromBytes(game.toBytes())];
  assert.deepEqual([game.chord(2).status, game.status, game.cell(4)], ["won", "won", 1]);
  assert.ok(game.undo());
  for (const it of [game, ...copies]) assert.deepEqual([...it.cells()], [-1, -1, 1, -2, -1, -1]);
  game.restart();
  assert.deepEqual([game.openCount, game.undo()], [0, false]);
});

test("a number above 127 is shown as it is", () => {
  const leaves = Array.from({ length: 255 }, (_, leaf) => leaf + 1);
  const game = GraphGame.fromMines(Graph.fromLinks(257, leaves.map((leaf) => [0, leaf])), leaves);
  game.reveal(0);
  assert.deepEqual([game.cell(0), game.cells()[0], game.changes()], [255, 255, [{ cell: 0, shows: 255 }]]);
});

test("a seed gives a graph the mines of a board of one row", () => {
  const options = { mines: 2, firstReveal: "unprotected", seed: 2n ** 64n - 1n };
  const game = new GraphGame(ring(), options);
  const mines = Array.from(game.cells(), (_, cell) => (game.isMine(cell) ? "*" : ".")).join("");
  assert.deepEqual([mines, game.seed], [new Minefield({ rows: 1, cols: 6, ...options }).layout, options.seed]);
  const unplaced = new GraphGame(ring(), { probability: 0.5 });
  assert.deepEqual([unplaced.isMine(0), unplaced.minesLeft, typeof unplaced.seed], [null, null, "bigint"]);
});

test("the odds clear a no-guess box", () => {
  const [game, solver] = [new GraphGame(Graph.cuboid([6, 6, 6]), { mines: 12, firstReveal: "opening", noGuess: true, seed: 7 }), new Solver()];
  game.reveal(0);
  assert.deepEqual([game.cell(0), solver.odds(game)], [0, solver.odds(game.constraints())]);
  while (game.status === "playing") game.reveal(solver.odds(game).findIndex((risk, cell) => risk === 0 && game.cell(cell) === Cell.Covered));
  assert.equal(game.status, "won");
});

test("constraints need no board, and a contradiction names one of them", () => {
  const [known, solver] = [new Constraints(5, [[[0, 1], 1]], { mines: 2 }), new Solver()];
  assert.equal(known.add(Uint8Array.of(0, 1, 2), 1), 1);
  assert.throws(() => known.add([4, 4], 1), { name: "BuildError", cell: 4 });
  assert.deepEqual(rounded(solver.odds(known)), [0.5, 0.5, 0, 0.5, 0.5]);
  assert.deepEqual([...solver.deduce(known)], [NaN, NaN, 0, NaN, NaN]);
  const constraint = known.add([3], 2);
  assert.throws(() => solver.odds(known), { name: "SolveError", code: "contradiction", constraint });
  assert.deepEqual(rounded(solver.odds(new Constraints(2, [[[0], 1]], { probability: 0.25 }))), [1, 0.25]);
});

test("no number is rounded or wrapped into a cell", () => {
  const game = GraphGame.fromMines(ring(), [3]);
  for (const cell of [0.5, -1, 2 ** 32, NaN, "1"]) {
    for (const call of ["reveal", "chord", "toggleFlag", "cell", "isMine"]) refuses(() => game[call](cell), /^cell must be/);
    refuses(() => Graph.fromLinks(2, [[1, cell]]), /^links\[0\]\[1\] must be/);
    refuses(() => Graph.cuboid([cell]), /^sides\[0\] must be/);
    refuses(() => GraphGame.fromMines(ring(), [cell]), /^mines\[0\] must be/);
    refuses(() => new Constraints(2, [[[cell], 1]], { mines: 1 }), /^sets\[0\]\[0\]\[0\] must be/);
  }
  refuses(() => new Constraints(2, [], { mines: 1 }).add([0], 256), /^mines must be at most 255/);
});

test("what makes no graph, game or constraints is refused", () => {
  fails(() => Graph.cuboid([4096, 4096, 4096]), "BuildError", "too-large");
  fails(() => new GraphGame(ring(), { mines: 7 }), "BuildError", "too-many-mines");
  fails(() => GraphGame.fromBytes(new Uint8Array(64)), "ReadError", "not-a-saved-game");
  refuses(() => Graph.fromSteps(3, 3, [], { wrap: "torus" }), /^wrap: expected none/);
  refuses(() => new Graph(), /comes from Graph.fromLinks/);
  refuses(() => new GraphGame({}), /^graph must be a Graph/);
  refuses(() => new GraphGame(ring(), { lives: 2 }), /^unknown option "lives"/);
  refuses(() => new Constraints(2, []), /^give mines, or a probability/);
  refuses(() => new Solver().odds(new Minefield({ layout: "*." })), /^known must be Constraints or a GraphGame/);
});
