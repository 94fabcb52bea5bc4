import assert from "node:assert/strict";
import { test } from "node:test";
import { Cell, measure, Minefield, Snapshot, Solver } from "minegrid";
import { fails, golden, refuses } from "./support.mjs";

const small = (options) => new Minefield({ layout: "*..\n...", ...options });

test("a seed gives the board that it gives in Rust, and no seed gives a new one", () => {
  const game = new Minefield({ preset: "beginner", seed: 1 });
  assert.deepEqual([game.layout, game.protection], [null, "safe"]);
  game.reveal(4, 4);
  assert.equal(game.layout.slice(0, 19), "...*..*..\n..*......");
  assert.equal(new Minefield({ preset: "expert", seed: 2n ** 64n - 1n }).seed, 2n ** 64n - 1n);
  assert.notEqual(new Minefield({ preset: "expert" }).seed, new Minefield({ preset: "expert" }).seed);
  assert.equal(small().seed, null);
});

test("one seeded game saves to the bytes that it has in Rust and Python", () => {
  const game = new Minefield({ preset: "expert", firstReveal: "opening", seed: 2n ** 64n - 1n });
  game.reveal(8, 15);
  const mines = game.layout.split("\n");
  for (let row = 0; row < 12; row++) {
    for (let col = 0; col < 30; col++) {
      if (mines[row][col] === "*") game.toggleFlag(row, col);
      else if (game.cell(row, col) === Cell.Covered) game.reveal(row, col);
    }
  }
  game.undo();
  assert.deepEqual(game.toBytes(), golden("packages.v3"));
});

test("a board is as large as its caller likes, unless maxCells says otherwise", () => {
  assert.equal(new Minefield({ rows: 2000, cols: 2000 }).rows, 2000);
  assert.equal(new Minefield({ rows: 100, cols: 100, maxCells: 10_000 }).rows, 100);
  fails(() => new Minefield({ rows: 101, cols: 100, maxCells: 10_000 }), "BuildError", "too-many-cells");
});

test("games that earlier releases saved open, and keep their moves", () => {
  for (const name of ["expert.v1", "history.v1", "marked.v2", "fair.v2"]) {
    const game = Minefield.fromBytes(golden(name));
    const again = Minefield.fromBytes(game.toBytes().buffer);
    assert.ok(game.openCount > 0, name);
    assert.deepEqual([again.cells(), again.layout, again.moves()], [game.cells(), game.layout, game.moves()]);
  }
});

test("a saved game that is damaged or past a limit is refused", () => {
  const saved = golden("history.v1");
  fails(() => Minefield.fromBytes(new Uint8Array(40)), "ReadError", "not-a-saved-game");
  fails(() => Minefield.fromBytes(saved.slice(0, -1)), "ReadError", "truncated");
  fails(() => Minefield.fromBytes(saved.with(-1, ~saved.at(-1))), "ReadError", "checksum");
  fails(() => Minefield.fromBytes(saved, { maxCells: 2 }), "ReadError", "too-many-cells");
  fails(() => Minefield.fromBytes(saved, { maxMoves: 0 }), "ReadError", "too-many-moves");
});

test("a game tells its size and its counters", () => {
  const game = small({ lives: 3 });
  game.reveal(0, 1);
  game.toggleFlag(1, 2);
  game.reveal(0, 0);
  const { rows, cols, topology, status, mines, probability, minesLeft, lives, livesLeft, openCount, flagCount, solvedThreeBv } = game;
  assert.deepEqual([rows, cols, topology, status, mines, probability], [2, 3, "king", "playing", 1, null]);
  assert.deepEqual([minesLeft, lives, livesLeft, openCount, flagCount, solvedThreeBv], [-1, 3, 2, 1, 1, 0]);
  assert.equal(String(game), "X1.\n..F");
  const unknown = new Minefield({ rows: 3, cols: 3, probability: 0.25 });
  assert.deepEqual([unknown.mines, unknown.minesLeft, unknown.probability], [null, null, 0.25]);
});

test("each move has its outcome and its changes", () => {
  const game = small();
  assert.deepEqual(game.reveal(0, 1), { opened: 1, minesHit: 0, changed: true, status: "playing", isUnjudged: false });
  assert.deepEqual(game.changes(), [{ row: 0, col: 1, cell: 1 }]);
  game.setQuestion(1, 0, true);
  assert.equal(game.cell(1, 0), Cell.Questioned);
  game.play({ action: "unmark", row: 1, col: 0 });
  assert.deepEqual([game.setFlag(0, 0, true).changed, game.setFlag(0, 0, true).changed], [true, false]);
  assert.deepEqual([...game.countdown()], [-128, 0, -128, -128, -128, -128]);
  assert.deepEqual(game.chord(0, 1), { opened: 4, minesHit: 0, changed: true, status: "won", isUnjudged: false });
  assert.deepEqual(game.moves().map((move) => move.action), ["reveal", "question", "unmark", "flag", "chord"]);
  assert.deepEqual(game.moves()[1], { action: "question", row: 1, col: 0 });
  assert.equal(game.solvedThreeBv, 2);

  const forced = new Minefield({ layout: ".*." });
  forced.reveal(0, 0);
  forced.flagAround(0, 0);
  assert.equal(String(forced), "1F.");
});

test("only a finished game shows its mines", () => {
  const game = new Minefield({ layout: "*.*." });
  game.toggleFlag(0, 1);
  assert.deepEqual(game.finalCells(), game.cells());
  assert.deepEqual(game.reveal(0, 0), { opened: 0, minesHit: 1, changed: true, status: "lost", isUnjudged: false });
  assert.deepEqual([...game.cells()], [Cell.Exploded, Cell.Flagged, Cell.Covered, Cell.Covered]);
  assert.deepEqual([...game.finalCells()], [Cell.Exploded, Cell.WrongFlag, Cell.Mine, Cell.Covered]);
});

test("moves are taken back, made again and cleared", () => {
  const game = small();
  game.reveal(0, 1);
  assert.deepEqual([game.undo(), game.changes()], [true, [{ row: 0, col: 1, cell: Cell.Covered }]]);
  assert.deepEqual([game.undo(), game.undoCount, game.redoCount], [false, 0, 1]);
  assert.deepEqual([game.redo(), game.redo(), game.undoCount], [true, false, 1]);
  game.restart();
  assert.deepEqual([game.openCount, game.layout], [0, "*..\n..."]);
});

test("a clone is independent, and keeps its class and history", () => {
  class Mine extends Minefield {}
  const game = new Mine({ layout: "*..\n..." });
  game.reveal(0, 1);
  const copy = game.clone();
  assert.ok(copy instanceof Mine && copy.undo());
  assert.deepEqual([game.openCount, copy.openCount], [1, 0]);
});

test("a move that the rules refuse says why, and changes nothing", () => {
  const game = new Minefield({ layout: "*.~\n..." });
  game.reveal(0, 1);
  game.toggleFlag(1, 0);
  const before = game.toBytes();
  for (const call of ["reveal", "chord", "toggleFlag", "flagAround", "cell", "neighbours"]) {
    fails(() => game[call](2, 0), "RevealError", "out-of-bounds", /row 2 is outside/);
  }
  fails(() => game.reveal(0, 2 ** 32), "RevealError", "out-of-bounds", /4294967296/);
  fails(() => game.reveal(0, 2), "RevealError", "hole");
  fails(() => game.reveal(1, 0), "RevealError", "flagged");
  fails(() => game.toggleFlag(0, 1), "RevealError", "already-open");
  refuses(() => game.play({ action: "dig", row: 0, col: 0 }), /^action: expected reveal/);
  assert.deepEqual(game.toBytes(), before);
  game.reveal(0, 0);
  fails(() => game.reveal(1, 1), "RevealError", "game-over");
});

test("a layout or a shape comes as text or as rows", () => {
  for (const layout of [[[true, false, false], [false, false, false]], [[1, 0, 0], new Uint8Array(3)]]) {
    assert.equal(new Minefield({ layout }).layout, "*..\n...");
  }
  for (const shape of ["..~\n...", [[1, 1, 0], [1, 1, 1]]]) {
    const game = new Minefield({ shape, mines: 1 });
    assert.deepEqual([String(game), game.cell(0, 2)], ["..~\n...", Cell.Hole]);
    assert.deepEqual(game.neighbours(1, 2), [[0, 1], [1, 1]]);
  }
  refuses(() => new Minefield({ layout: [[1, 0], [0]] }), /^layout\[1\] has 1 cells, but the first row has 2/);
  refuses(() => new Minefield({ layout: [[1, 0], [0, 2]] }), /^layout\[1\]\[1\] must be true, false, 0 or 1, not 2/);
  fails(() => new Minefield({ layout: [] }), "BuildError", "empty", /^layout: /);
  fails(() => new Minefield({ layout: "*..\n.." }), "ReadError", "row-length", /^layout: line 2/);
});

test("each option reaches the game", () => {
  const rules = { preset: "intermediate", seed: 3, firstReveal: "opening", start: [2, 5] };
  const fair = new Minefield({ ...rules, noGuess: true, difficulty: "easy", guesses: "forgiven", topology: "hex" });
  assert.deepEqual([fair.noGuess, fair.difficulty, fair.guesses, fair.topology], [true, "easy", "forgiven", "hex"]);
  assert.deepEqual([fair.start, fair.safeStart, new Solver().rate(fair, 2, 5)], [[2, 5], [2, 5], "easy"]);
  assert.deepEqual([small().noGuess, small().difficulty, small().guesses, small().start], [false, null, "classic", null]);
  assert.equal(measure(new Minefield({ ...rules, threeBv: [50, 50] }).layout).threeBv, 50);
  assert.equal(new Minefield({ rows: 1, cols: 4, mines: 2, start: [0, 0], keepClear: [[0, 2]] }).layout, ".*.*");

  const played = (options) => {
    const game = new Minefield({ layout: "...*..\n...*..", ...options });
    game.reveal(0, 0);
    return game;
  };
  assert.equal(played({ strategy: "one-ring" }).openCount, 4);
  assert.equal(played({ autoFlag: true }).flagCount, 2);
  assert.equal(played({ historyLimit: 0 }).undo(), false);
  const assisted = small({ autoOpen: true });
  assisted.reveal(0, 1);
  assert.equal(assisted.toggleFlag(0, 0).status, "won");
  assert.equal(String(new Minefield({ layout: "*...", position: Snapshot.read("4x1x1\nH1HH") })), ".1..");
});

test("options that cannot make a game are refused", () => {
  const builds = (options) => () => new Minefield({ rows: 2, cols: 2, ...options });
  fails(builds({ mines: 9 }), "BuildError", "too-many-mines", /9/);
  fails(builds({ probability: 2 }), "BuildError", "probability");
  fails(builds({ rows: 0 }), "BuildError", "empty");
  fails(builds({ lives: 0 }), "BuildError", "no-lives");
  fails(builds({ topology: "torus" }), "BuildError", "too-few-rows");
  fails(builds({ rows: 1e9, cols: 1e9 }), "BuildError", "too-large");
  refuses(builds({ mines: 1, probability: 0.1 }), /not both/);
  refuses(builds({ preset: "expert" }), /^give one of/);
  refuses(() => new Minefield(), /^give one of/);
  refuses(builds({ colour: 1 }), /^unknown option "colour"/);
  for (const key of ["preset", "topology", "firstReveal", "difficulty", "guesses", "strategy"]) refuses(builds({ [key]: "x" }), new RegExp(`^${key}: expected`));
  const wrong = [{ mines: 1.5 }, { mines: -1 }, { rows: 2 ** 32 }, { seed: 2 ** 53 }, { seed: -1n }, { seed: 2n ** 64n }, { noGuess: 1 }, { start: [1] }, { keepClear: [1, 1] }];
  for (const option of wrong) refuses(builds(option), new RegExp(`^${Object.keys(option)[0]}\\S* must be`));
});

test("a mine is cleared and laid in mid-game, as a move", () => {
  const game = new Minefield({ layout: "*..*" });
  game.reveal(0, 1);
  assert.ok(game.setMine(0, 2, true).changed);
  assert.deepEqual([game.layout, game.cell(0, 1), game.moves().at(-1).action], ["*.**", 2, "lay-mine"]);
  game.undo();
  game.setMine(0, 0, false);
  assert.deepEqual([game.cell(0, 1), game.minesLeft], [0, 1]);
  refuses(() => game.setMine(0, 0, 1), /^isMine must be true or false/);
});

test("a view shows the cells that the rules promise to be safe", () => {
  const options = { preset: "beginner", keepClear: [[0, 0]], seed: 1 };
  const fair = new Minefield({ ...options, guesses: "forgiven" });
  assert.deepEqual([new Minefield(options), fair, fair.snapshot()].map((view) => view.promisedSafe()), [[], [[0, 0]], [[0, 0]]]);
});
