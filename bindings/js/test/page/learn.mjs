import assert from "node:assert/strict";
import { test } from "node:test";
import { Minefield, Solver } from "minegrid";
import { SMALL_LINK, tangled } from "./boards.mjs";
import { cellsOf, linkOf, open, phone } from "./support.mjs";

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
  await player.follow(linkOf(toss));
  await player.sees("Your other game");
  await player.keys("h");
  await player.sees(/No cell is certainly safe.*a risk of 50%/);
});

test("the odds show no risk on a protected click, and cross out a wrong flag", async (t) => {
  const player = await open(t, phone(360, 640));
  await player.press("Odds");
  await player.named(0, 0, "covered, safe");
  await player.sees(/first click is safe.*chance of a mine/, "#key");
  assert.ok(await player.showsWithin("#key", "#panel"));
  assert.deepEqual(new Set((await player.names()).flat()), new Set(["covered, safe"]));

  await player.follow(SMALL_LINK);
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

test("a step stays until all its cells are played", async (t) => {
  const game = new Minefield({ layout: "*..\n...\n..*", lives: 2 });
  game.reveal(0, 0);
  game.reveal(0, 1);
  const step = new Solver().step(game);
  const player = await open(t, undefined, linkOf(game));
  await player.keys("h");
  assert.equal(step.safe.length, 4);
  for (const pos of step.safe) {
    await player.sees(step.text);
    if ((await player.game()).cell(...pos) >= 0) continue;
    assert.equal(await player.name(...pos), "covered, safe, marked");
    await player.click(...pos);
    if ((await player.names()).flat().every((name) => !name.includes("marked"))) break;
  }
  assert.ok((await player.game()).undoCount > 3 && !(await player.text("#note")).includes(step.text));
});

test("hints lead a player who sets no flags to a win", async (t) => {
  const game = new Minefield({ preset: "beginner", noGuess: true, firstReveal: "opening", seed: 3 });
  game.reveal(4, 4);
  const player = await open(t, undefined, linkOf(game));
  const said = [];
  while (game.status === "playing") {
    await player.keys("h");
    await player.idle();
    said.push(await player.text("#note"));
    assert.notEqual(said.at(-1), said.at(-2));
    const names = await player.names();
    for (const pos of cellsOf(game.layout, ".").filter(([row, col]) => names[row][col] === "covered, safe, marked")) {
      if (game.cell(...pos) >= 0) continue;
      game.reveal(...pos);
      await player.click(...pos);
    }
  }
  await player.sees("You won");
  assert.ok(said.some((text) => text.endsWith("Flag it, or press Hint again to go on.")));
  assert.equal((await player.game()).flagCount, 0);
});

test("an easy step survives odds that are too tangled to count, in a game and in its analysis", async (t) => {
  const game = tangled();
  const { text } = new Solver().step(game);
  const player = await open(t, undefined, linkOf(game));
  await player.keys("p", "h");
  await player.sees("too tangled", "#key");
  await player.sees(text);
  await player.press("Analyse this position");
  await player.sees(/too tangled to count the odds\.$/, "#key");
  await player.sees(text);
});
