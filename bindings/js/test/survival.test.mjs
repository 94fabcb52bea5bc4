// Nothing that a caller does may end the engine.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import * as minegrid from "minegrid";
import { fails } from "./support.mjs";

const { Constraints, Endless, Graph, GraphGame, Minefield, MinegridError, Mouse, Replay, Solver } = minegrid;
const small = () => new Minefield({ layout: "*..\n..." });
const MAKERS = [
  small,
  () => small().snapshot(),
  () => new Solver(),
  () => new Mouse(),
  () => new Constraints(2, [], { mines: 1 }),
  () => Graph.cuboid([3]),
  () => GraphGame.fromMines(Graph.cuboid([3]), [2]),
  () => new Endless({ seed: 1, probability: 0.2 }),
  () => Replay.read("Width: 3\nHeight: 1\nBoard:\n00*\nEvents:\n0.0 lc (8 8)\n0.5 lr (8 8)"),
];

function assertAlive() {
  assert.equal(new Minefield({ layout: "..*" }).reveal(0, 0).status, "won");
}

/** The names of an object's methods and getters, but for `free`. */
function members(object) {
  const names = [];
  for (let level = Object.getPrototypeOf(object); level !== Object.prototype; level = Object.getPrototypeOf(level)) names.push(...Object.getOwnPropertyNames(level));
  return names.filter((name) => name !== "constructor" && name !== "free");
}

test("every use of a freed object is the same error, however often", () => {
  const given = { __proto__: null, feed: [small(), { time: 0, input: "move", x: 0, y: 0 }], play: [{ action: "reveal", row: 0, col: 0 }], apply: [{}] };
  for (const make of MAKERS) {
    const object = make();
    object.free();
    object.free();
    for (const name of members(object)) fails(() => object[name](...(given[name] ?? [])), "ArgumentError", "freed");
  }
  const [game, solver] = [small(), new Solver()];
  game.free();
  for (let use = 0; use < 20_000; use++) assert.throws(() => solver.bestMove(game), { code: "freed" });
  assert.equal(solver.probabilities(small()).length, 6);
});

test("a copy of an object's properties cannot outlive it", () => {
  const game = small();
  const copy = Object.assign(Object.create(Minefield.prototype), game);
  game.free();
  fails(() => copy.status, "ArgumentError", "freed");
});

test("any value in any place of any call is taken, or refused with a MinegridError", () => {
  const cycle = {};
  cycle.cycle = cycle;
  const values = [undefined, null, true, 0, 1, -1, 0.5, NaN, Infinity, 2 ** 32, 2 ** 53 - 1, 1n, "", "0", "\ud800", Symbol(), () => 0];
  values.push([], [[]], [[1, -1]], [null], new Array(2 ** 32 - 1), {}, cycle, Object.create(null), new Uint8Array(3), new Float64Array(2), ...MAKERS.map((make) => make()));
  const calls = [];
  for (const make of MAKERS) {
    const [object, kind] = [make(), make().constructor];
    calls.push([kind.name, (...given) => new kind(...given)]);
    for (const name of members(object)) if (typeof object[name] === "function") calls.push([name, (...given) => object[name](...given)]);
    for (const name of Object.getOwnPropertyNames(kind)) if (typeof kind[name] === "function") calls.push([name, kind[name]]);
  }
  for (const [name, value] of Object.entries(minegrid)) if (/^(?!init)[a-z]/.test(name) && typeof value === "function") calls.push([name, value]);
  for (const key of ["rows", "shape", "position", "mines", "probability", "seed", "start", "keepClear", "threeBv", "lives", "historyLimit"]) {
    calls.push([key, (value) => new Minefield({ rows: 3, cols: 3, [key]: value })]);
  }
  assert.ok(calls.length > 80);
  for (const [name, call] of calls) {
    values.forEach((first, i) => values.forEach((second, j) => {
      try {
        call(first, second, second, first);
      } catch (error) {
        assert.ok(error instanceof MinegridError && !error.cause, `${name} with values ${i} and ${j}: ${error.stack}`);
      }
    }));
  }
  assertAlive();
});

test("the deepest recursive flood fits the stack", () => {
  for (const [rows, cols] of [[1, 300_000], [600, 600]]) {
    assert.equal(new Minefield({ rows, cols, mines: 0, strategy: "recursive" }).reveal(0, 0).opened, rows * cols);
  }
});

test("an answer too large for memory is an error, and the game goes on", () => {
  const wide = new Minefield({ rows: 1, cols: 2.2e9, mines: 0 });
  fails(() => wide.cells(), "BuildError", "out-of-memory");
  assert.equal(wide.status, "playing");
  wide.free();
  const game = new Minefield({ rows: 2049, cols: 2048, mines: 0 });
  const seen = game.snapshot();
  game.reveal(0, 0);
  fails(() => game.changes(), "BuildError", "too-large");
  assert.deepEqual([seen.apply(game.update()), seen.status], [null, "won"]);
});

test("a copy too large for memory is an error, and the game goes on", () => {
  const program = `const { Graph, GraphGame, Minefield } = require("minegrid");
    for (const game of [new Minefield({ rows: 2000, cols: 2000, mines: 0, seed: 1 }), GraphGame.fromMines(Graph.fromLinks(100_000, []), [])]) {
      const copies = [];
      try { for (;;) copies.push(game.clone()); } catch (error) { console.log(error.code, game.status); }
      for (const copy of copies) copy.free();
    }`;
  const printed = execFileSync(process.execPath, ["--wasm-max-mem-pages=256", "-e", program], { encoding: "utf8" });
  assert.equal(printed, "out-of-memory playing\n".repeat(2));
});

test("a file too large for memory is an error, however often", () => {
  const file = new Uint8Array(2 ** 31);
  for (let use = 0; use < 20_000; use++) assert.throws(() => Minefield.fromBytes(file), { code: "out-of-memory" });
  assertAlive();
});

test("when memory is full each call is an error, and freeing some brings the engine back", () => {
  // Mice take the last few bytes, so that a call fails at its first small request and stops halfway.
  const program = `const { Minefield, Mouse } = require("minegrid");
    const [first, held, codes] = [new Minefield({ layout: "..*" }), [], new Set()];
    const game = () => new Minefield({ layout: "..*" });
    for (const [make, tries] of [[game, 1], [() => new Mouse(), 1], [game, 5000]]) {
      for (let failures = 0; failures < tries; ) {
        try { held.push(make()); } catch (error) { failures++; codes.add(error.code); }
      }
    }
    for (const object of held) object.free();
    console.log(...codes, first.reveal(0, 0).status, new Minefield({ preset: "expert" }).reveal(0, 0).status);`;
  const printed = execFileSync(process.execPath, ["--wasm-max-mem-pages=48", "-e", program], { encoding: "utf8" });
  assert.equal(printed, "out-of-memory won playing\n");
});
