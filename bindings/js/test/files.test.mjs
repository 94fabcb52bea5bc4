import assert from "node:assert/strict";
import { test } from "node:test";
import { detectFormat, measure, Minefield, readBoards, Snapshot, spoilerMessages, writeBoard, writeBoards, ziniMoves } from "minegrid";
import { fails, refuses, text } from "./support.mjs";

const layout = "*...\n....\n...*";

test("every format is written, and reads back", () => {
  for (const format of ["plain", "contest", "exercism", "mbf", "mbf-hex", "rawvf", "tatham", "link", "labelled", "spoilers"]) {
    assert.deepEqual(readBoards(writeBoard(layout, format), { format }), [{ layout, start: null, threeBv: 2 }], format);
  }
  assert.equal(detectFormat(writeBoard(layout, "mbf")), "mbf");
  assert.equal(text(writeBoard([[true, false]], "plain")), "*.\n");
});

test("a first click and several boards are kept, or else refused", () => {
  const [board] = readBoards(writeBoard(layout, "tatham-masked", { start: [0, 3] }));
  assert.deepEqual([board.layout, board.start], [layout, [0, 3]]);
  assert.deepEqual(readBoards(writeBoards([board], "tatham")), [board]);
  assert.deepEqual(readBoards(writeBoards([layout, { layout: [[0, 1]] }], "contest")).map((it) => it.layout), [layout, ".*"]);
  fails(() => writeBoards([board], "mbf"), "WriteError", "cannot-hold");
  fails(() => writeBoards([layout, layout], "mbf"), "WriteError", "board-count");
  fails(() => writeBoard("*.~", "mbf"), "WriteError", "holes");
  refuses(() => writeBoard(layout, "gif"), /^format: expected plain/);
  refuses(() => writeBoards([{}], "plain"), /^boards\[0\].layout must be/);
});

test("each option reaches the reader", () => {
  assert.equal(readBoards("@-\n--", { legend: { "@": "mine", "-": "safe" } })[0].layout, "*.\n..");
  assert.equal(Snapshot.read("1??\n???", { mines: 1, topology: "hex" }).topology, "hex");
  assert.equal(Snapshot.read("1??\n???", { probability: 0.5, guess: true }).probability, 0.5);
  fails(() => readBoards(layout, { maxCells: 11 }), "ReadError", "too-many-cells");
  fails(() => readBoards(""), "ReadError", "no-board");
  fails(() => readBoards("4x1x2\nF1HH"), "ReadError", "position-only");
  refuses(() => readBoards(layout, { legend: { x: "bomb" } }), /^legend: expected mine/);
  refuses(() => readBoards([42]), /^file must be a string, a Uint8Array or an ArrayBuffer/);
});

test("a text with two readings is refused with a legend for each", () => {
  const file = ". 1 ?\n. 1 ?";
  assert.throws(() => Snapshot.read(file, { mines: 1 }), ({ code, legends }) => {
    assert.equal(code, "ambiguous");
    assert.deepEqual(legends.map((legend) => String(Snapshot.read(file, { mines: 1, legend }))), [".1?\n.1?", "01.\n01."]);
    return true;
  });
});

test("a layout is measured", () => {
  assert.deepEqual(measure("..*.\n..*."), { mines: 2, threeBv: 3, openings: 1, islands: 1, zini: 3 });
  const [game, moves] = [new Minefield({ layout }), ziniMoves(layout)];
  for (const move of moves) game.play(move);
  assert.deepEqual([game.status, moves.length], ["won", measure(layout).zini]);
});

test("spoilers too long for one message are cut into several", () => {
  const large = `${"..........\n".repeat(9)}.........*`;
  fails(() => writeBoard(large, "spoilers"), "WriteError", "several-messages", /`spoilerMessages`/);
  const messages = spoilerMessages(large);
  assert.deepEqual([messages.length, readBoards(messages.join("\n"))[0].layout], [2, large]);
  assert.deepEqual(readBoards(spoilerMessages(layout, { start: [0, 3] })[0]), readBoards(writeBoard(layout, "spoilers", { start: [0, 3] })));
  fails(() => spoilerMessages(".".repeat(100)), "WriteError", "too-large");
});
