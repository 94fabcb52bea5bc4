import assert from "node:assert/strict";
import { test } from "node:test";
import { Minefield, Solver } from "minegrid";
import { SMALL_LINK } from "./boards.mjs";
import { ADDRESS, linkOf, open } from "./support.mjs";

test("a hint marks a step's numbers and cells beside its sentence, or else the best guess", async (t) => {
  const player = await open(t, undefined, SMALL_LINK);
  await player.click(0, 4);
  const step = new Solver().step(await player.game());
  await player.keys("h");
  await player.sees(step.text);
  const names = await player.names();
  const named = (pattern) => names.flatMap((line, row) => line.flatMap((name, col) => (pattern.test(name) ? [[row, col]] : [])));
  assert.deepEqual([named(/clue$/), named(/a mine, marked$/), named(/safe, marked$/)], [step.clues, step.mines, step.safe]);
  await player.keys("f");
  assert.deepEqual([await player.text("#note"), (await player.names()).flat().filter((name) => /clue|marked/.test(name))], ["", []]);

  const toss = new Minefield({ layout: "*..\n..." });
  toss.reveal(0, 2);
  await player.page.goto(ADDRESS + linkOf(toss));
  await player.sees("Your other game");
  await player.keys("h");
  await player.sees(/No cell is certainly safe.*a risk of 50%/);
});

test("the odds show no risk on a protected click, and cross out a wrong flag", async (t) => {
  const player = await open(t);
  await player.press("Odds");
  await player.named(0, 0, "covered, safe");
  assert.deepEqual(new Set((await player.names()).flat()), new Set(["covered, safe"]));

  await player.page.goto(ADDRESS + SMALL_LINK);
  await player.sees("Start at the marked cell");
  await player.click(0, 4);
  await player.click(2, 2, "right");
  await player.click(3, 2, "right");
  await player.press("Odds");
  await player.named(3, 2, "wrong flag, safe");
  assert.deepEqual([await player.name(2, 2), await player.name(0, 0)], ["flag, a mine", "covered, 50% risk"]);
  const [right, wrong] = [await player.shape(2, 2), await player.shape(3, 2)];
  assert.ok(right.filter((pixel, at) => pixel !== wrong[at]).length > right.length / 5);
});
