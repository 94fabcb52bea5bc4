import assert from "node:assert/strict";
import { test } from "node:test";
import { open, PHONE, phone } from "./support.mjs";

test("the box's own example is analysed without a total, and then with one", async (t) => {
  const player = await open(t);
  await player.paste(await player.page.getAttribute("textarea", "placeholder"), "It is the whole board");
  await player.sees("Certain: 1 safe cell and 2 mines.", "#certain");
  assert.deepEqual((await player.names()).map((line) => line[2].split(", ")[1]), ["a mine", "safe", "a mine"]);
  assert.equal(await player.name(0, 3), "covered, 20% risk");
  await player.sees("With no total", "#key");

  await player.type(player.page.getByLabel("Mines in all"), 2);
  await player.keys("Enter");
  await player.sees("Certain: 4 safe cells and 2 mines.", "#certain");
  await player.reload();
  await player.sees("Certain: 4 safe cells and 2 mines.", "#certain");
});

test("a tapped cell asks what it showed, and the analysis follows each edit", async (t) => {
  const player = await open(t, PHONE);
  await player.paste("0 1 ? ?\n0 2 ? ?\n0 1 ? ?", "It is the whole board");
  await player.sees("1 safe cell", "#certain");
  await player.tap(1, 2);
  await player.sees("What did (1, 2) show?", "#choice");
  assert.match(await player.name(1, 2), /^covered/);
  await player.press("3");
  await player.named(0, 3, "covered, 33% risk");

  await player.keys("2");
  await player.sees("Certain: 3 safe cells and 2 mines.", "#certain");
  await player.keys("8");
  await player.sees("No layout of mines fits");
  assert.deepEqual([await player.name(0, 3), await player.text("#certain")], ["covered", ""]);
  assert.equal((await player.names()).flat().filter((name) => /^\d, impossible/.test(name)).length, 1);
  await player.press("Undo");
  await player.sees("Certain: 3 safe cells and 2 mines.", "#certain");
});

test("a doubt of the reader is put as a choice", async (t) => {
  const player = await open(t);
  await player.paste(". 1 ?\n. 1 ?");
  await player.sees("How is this to be read?", "#choice");
  assert.equal(await player.page.locator("#choice-options button").count(), 2);
  await player.press(/“\.” is a safe cell/);
  await player.press("It is the whole board");
  await player.named(0, 0, "blank");
  await player.sees("No cell is certainly safe");
});

test("a part of a board is asked about, and nothing at its cut is called certain", async (t) => {
  const player = await open(t);
  await player.paste("? ? ?\n1 1 1");
  await player.sees("Does the board go on?", "#edges-dialog[open]");
  await player.keys("Escape");
  await player.sees("Certain: 0 safe cells and 0 mines.", "#certain");
  await player.reload();
  await player.sees("Certain: 0 safe cells and 0 mines.", "#certain");
  await player.sees("Nothing more is certain");

  // With a wall below and on the right, the last two numbers still clear the first cell.
  await player.press("Edges");
  for (const side of ["Below", "To the right"]) await player.page.getByLabel(side).uncheck();
  await player.press("It goes on there");
  await player.sees("Certain: 1 safe cell and 0 mines.", "#certain");
  assert.equal(await player.name(0, 0), "covered, safe, marked");
  assert.match(await player.text("#note"), /\(1, 2\).*\(0, 0\)/);

  await player.press("Edges");
  await player.press("It is the whole board");
  await player.sees("Certain: 2 safe cells and 1 mine.", "#certain");
});

test("a number at a cut still clears its neighbours, and steps beyond the cut are passed over", async (t) => {
  const player = await open(t);
  await player.paste("0 1 ?\n0 1 ?\n0 1 ?", "It goes on there");
  await player.sees("Certain: 0 safe cells and 0 mines.", "#certain");
  await player.sees("Nothing more is certain");
  await player.paste("0 ?\n? ?", "It goes on there");
  await player.sees("Certain: 3 safe cells and 0 mines.", "#certain");
  await player.sees("beyond the dashed edge");
});

test("on a phone, the key and the assumption of an analysis are in sight", async (t) => {
  const player = await open(t, phone(360, 640));
  await player.paste("0 1 ? ?\n0 2 ? ?\n0 1 ? ?", "It is the whole board");
  await player.sees(/chance of a mine.*assume that 20%/, "#key");
  assert.ok((await player.showsWithin("#key", "#panel")) && (await player.showsWithin("#note", "#panel")));
});
