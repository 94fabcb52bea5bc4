import assert from "node:assert/strict";
import { test } from "node:test";
import { open, PHONE } from "./support.mjs";

test("the box's own example is analysed without a total, and then with one", async (t) => {
  const player = await open(t);
  await player.paste(await player.page.getAttribute("textarea", "placeholder"));
  await player.sees("Certain: 1 safe cell and 2 mines.", "#certain");
  assert.deepEqual((await player.names()).map((line) => line[2].split(", ")[1]), ["a mine", "safe", "a mine"]);
  assert.equal(await player.name(0, 3), "covered, 20% risk");
  await player.sees("Without the total", "#assumed");

  await player.page.getByLabel("Mines in all").fill("2");
  await player.keys("Enter");
  await player.sees("Certain: 4 safe cells and 2 mines.", "#certain");
  await player.reload();
  await player.sees("Certain: 4 safe cells and 2 mines.", "#certain");
});

test("a tapped cell asks what it showed, and the analysis follows each edit", async (t) => {
  const player = await open(t, PHONE);
  await player.paste("0 1 ? ?\n0 2 ? ?\n0 1 ? ?");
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
  await player.press("Undo");
  await player.sees("Certain: 3 safe cells and 2 mines.", "#certain");
});

test("a doubt of the reader is put as a choice", async (t) => {
  const player = await open(t);
  await player.paste(". 1 ?\n. 1 ?");
  await player.sees("How is this to be read?", "#choice");
  assert.equal(await player.page.locator("#choice-options button").count(), 2);
  await player.press(/“\.” is a safe cell/);
  await player.named(0, 0, "blank");
  await player.sees("No cell is certainly safe");
});
