import assert from "node:assert/strict";
import { test } from "node:test";
import { Cell, Minefield, Mouse, Replay, Solver } from "minegrid";
import { fails, refuses, text } from "./support.mjs";

const FILE = "Program: Sweeper\nPlayer: A\nTimestamp: 2020-01-02 03:04:05\nWidth: 3\nHeight: 1\nBoard:\n00*\nEvents:\n0.0 lc (8 8)\n0.5 lr (8 8)";

/** Presses and releases a button over a cell of 32 pixels. */
const click = (time, button, row, col) => ["press", "release"].map((way, late) => ({ time: time + late / 4, input: `${button}-${way}`, x: 32 * col + 9, y: 32 * row + 9 }));

test("a replay tells what its file holds", () => {
  const replay = Replay.read(FILE);
  const { format, layout, cellSize, program, date, level, mode, isProtected } = replay;
  assert.deepEqual([format, layout, cellSize, text(replay.player), program], ["rawvf", "..*", 16, "A", "Sweeper"]);
  assert.deepEqual([level, mode, isProtected], [null, "standard", true]);
  assert.match(date, /^2020-01-02/);
  assert.deepEqual(replay.events()[1], { time: 0.5, input: "left-release", x: 8, y: 8 });
  assert.deepEqual([replay.gameAt(0.4).status, replay.gameAt().status], ["playing", "won"]);
  assert.deepEqual([replay.review()[0].judgement, replay.review(new Solver()).summary.luck], ["certain", 1]);
  assert.deepEqual(Replay.readAll(replay.write("evf")).map((it) => it.stats()), [replay.stats()]);
});

test("a game that a mouse played is recorded, written and watched", () => {
  const [game, mouse] = [new Minefield({ layout: "*..\n..." }), new Mouse({ cellSize: 32, leftChords: true })];
  const events = [...click(1, "left", 0, 1), ...click(2, "right", 0, 0), ...click(3, "left", 0, 1)];
  const clicks = events.map((event) => mouse.feed(game, event));
  assert.deepEqual(clicks.map((it) => it?.move.action ?? it), [null, "reveal", "flag", null, null, "chord"]);
  assert.deepEqual([clicks[5].outcome.status, mouse.cellSize], ["won", 32]);

  const recorded = Replay.record(game, mouse, events, { player: "Zoë" });
  assert.deepEqual([recorded.format, recorded.events(), text(recorded.player)], ["recorded", events, "Zoë"]);
  const { start, time, status, threeBv, solvedThreeBv, threeBvPerSecond, leftClicks, rightClicks, chords, clicks: all, flags } = recorded.stats();
  assert.deepEqual([start, time, status, threeBv, solvedThreeBv, threeBvPerSecond], [1.25, 2, "won", 2, 2, 1]);
  assert.deepEqual([leftClicks + chords, rightClicks, all, flags], [2, 1, 3, 1]);
  fails(() => recorded.write("evf"), "WriteError", "cannot-hold");
  const replay = Replay.read(recorded.write("rawvf"));
  const [watched, hand] = [new Minefield({ layout: replay.layout }), replay.mouse()];
  for (const event of replay.events()) hand.feed(watched, event);
  assert.deepEqual(watched.cells(), game.cells());
});

test("a mouse sets question marks if asked, and rounds a pixel down", () => {
  const [game, mouse] = [new Minefield({ layout: "*.." }), new Mouse({ questionMarks: true })];
  assert.equal(mouse.feed(game, { time: 0, input: "right-click", x: -0.5, y: 0 }), null);
  for (const time of [1, 2]) mouse.feed(game, { time, input: "right-click", x: 15.9, y: 0 });
  assert.equal(String(game), "?..");
});

test("a mouse chooses the moves and counts the clicks that a replay of the same events has", () => {
  const [game, mouse] = [new Minefield({ layout: "*...\n....\n...*" }), new Mouse()];
  const steps = [["middle-release", 0, 0], ["left-press", 0, 1], ["left-release", 0, 1], ["right-press", 0, 0], ["right-release", 0, 0],
    ["right-press", 0, 1], ["left-press", 0, 1], ["right-release", 9, 9], ["right-press", 0, 1], ["left-release", 0, 1]];
  for (const [input, row, col] of steps) {
    const action = mouse.choose(input, row < game.rows ? game.cell(row, col) : Cell.Hole, game.openCount > 0);
    if (action) game.play({ action, row, col });
  }
  const events = steps.map(([input, row, col], time) => ({ time, input, x: 16 * col, y: 16 * row }));
  const replay = Replay.record(game, mouse, events, { startDate: new Date(1e12), endDate: new Date(1e12 + 9000) });
  assert.deepEqual(game.moves().map(({ action }) => action), ["reveal", "flag", "chord"]);
  assert.deepEqual([replay.gameAt().moves(), replay.stats().clicks, replay.stats().threeBv], [game.moves(), 3, game.threeBv]);
  assert.deepEqual([mouse.clicks, Date.parse(Replay.read(replay.write("evf")).date)], [3, 1e12]);
  refuses(() => Replay.record(game, mouse, events, { startDate: "today" }), /startDate must be a valid Date/);
  refuses(() => mouse.choose("left-press", 9, true), /^cell must be/);
});

test("what makes no replay is refused", () => {
  const [game, mouse, replay] = [new Minefield({ layout: "*.." }), new Mouse(), Replay.read(FILE)];
  fails(() => Replay.read("*.."), "ReadError", "not-a-replay");
  fails(() => Replay.read(FILE, { maxMoves: 1 }), "ReadError", "too-many-events");
  fails(() => Replay.record(new Minefield({ preset: "expert" }), mouse, []), "WriteError", "no-mines");
  fails(() => Replay.record(new Minefield({ layout: "*..", lives: 2 }), mouse, []), "WriteError", "rules");
  game.reveal(0, 1);
  fails(() => Replay.record(game, mouse, []), "WriteError", "events");
  refuses(() => mouse.feed(game, { time: 0, input: "wheel", x: 0, y: 0 }), /^input: expected/);
  refuses(() => Replay.record(game, mouse, [{ time: -1, input: "move", x: 0, y: 0 }]), /^events\[0\].time must be/);
  refuses(() => replay.gameAt(NaN), /^seconds must be/);
  refuses(() => replay.write("gif"), /^format: expected/);
  refuses(() => new Replay(), /comes from Replay.read/);
});
