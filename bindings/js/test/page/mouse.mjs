import assert from "node:assert/strict";
import { test } from "node:test";
import { Minefield } from "minegrid";
import { SMALL_LINK } from "./boards.mjs";
import { isWithin, linkOf, open } from "./support.mjs";

/** Each mine of the top row has a 1 below it, whose chord opens only numbers. */
const ROW = ".*...*...*.\n...........\n...........\n*.*.*.*.*.*";
const NUMBERS = [[1, 1], [1, 5], [1, 9]];

/** Opens those numbers and flags their mines, in six clicks. */
async function prepared(t, options = {}) {
  const player = await open(t, undefined, linkOf(new Minefield({ layout: ROW, start: NUMBERS[0], ...options })));
  for (const [row, col] of NUMBERS) await player.mouse([row, col], "+left", "-left", [0, col], "+right", "-right");
  return player;
}

const chords = async (player) => (await player.game()).moves().filter(({ action }) => action === "chord").map(({ row, col }) => [row, col]);

test("both buttons chord at the first release, and the second does nothing wherever it is", async (t) => {
  const player = await prepared(t);
  await player.mouse([1, 1], "+left", "+right", "-right");
  assert.deepEqual(await chords(player), [[1, 1]]);
  await player.mouse([3, 0], "-left", [1, 5], "+right", "+left", "-left", [1, 9], "-right");
  assert.deepEqual([await chords(player), await player.name(3, 0)], [NUMBERS.slice(0, 2), "covered"]);
});

for (const guesses of ["classic", "forgiven"]) {
  test(`with the right button held, each left click chords and counts once, under ${guesses} guesses`, async (t) => {
    const player = await prepared(t, { guesses });
    await player.mouse([1, 1], "+right", ...NUMBERS.flatMap((pos) => [pos, "+left", "-left"]), "-right");
    assert.deepEqual(await chords(player), NUMBERS);
    await player.click(3, 0);
    await player.sees("Game over", "#result");
    assert.equal((await player.figures()).Clicks, "10");
  });
}

test("the 1.5 click, Shift, Control and a release elsewhere work as in the classic game", async (t) => {
  const player = await open(t, undefined, linkOf(new Minefield({ layout: ROW, start: [1, 1] })));
  const { keyboard } = player.page;
  await player.mouse([0, 1], "+left", [1, 1], "-left", [0, 1], "+right", "+left", [1, 1], "-left", "-right", [1, 5], "+left", "-left");
  await keyboard.down("Control");
  await player.click(0, 5);
  await keyboard.up("Control");
  await keyboard.down("Shift");
  await player.mouse([1, 9], "+left", "-left", [1, 5], "+left", "-left");
  await keyboard.up("Shift");
  await player.mouse([0, 9], "+left");
  await player.page.mouse.move(5, 5);
  await player.mouse("-left");
  const moves = (await player.game()).moves().map(({ action, row, col }) => `${action} ${row},${col}`);
  assert.deepEqual(moves, ["reveal 1,1", "flag 0,1", "chord 1,1", "reveal 1,5", "flag 0,5", "chord 1,5"]);
});

test("cells look pressed while a button is held", async (t) => {
  const player = await prepared(t);
  const covered = await player.colour(3, 5);
  const pressed = async () => (await Promise.all([[2, 1], [2, 2], [2, 5]].map((pos) => player.colour(...pos)))).map((colour) => colour !== covered);
  await player.mouse([2, 1], "+left");
  assert.deepEqual(await pressed(), [true, false, false]);
  await player.mouse("+right");
  assert.deepEqual(await pressed(), [true, true, false]);
  await player.mouse("-right");
  assert.deepEqual(await pressed(), [false, false, false]);
  await player.mouse("-left");
});

test("Expert fits a small window, a slide within a cell opens it, and a zoom outlasts a new game", async (t) => {
  const player = await open(t, { viewport: { width: 960, height: 900 } });
  await player.set({ level: "expert" });
  const board = await player.page.locator("#board").boundingBox();
  assert.ok(isWithin(await player.box(0, 0), board) && isWithin(await player.box(15, 29), board));
  await player.keys("+", "+", "+");
  await player.frame();
  const zoomed = await player.box(8, 15);
  assert.ok(!isWithin(await player.box(0, 0), board));
  await player.page.mouse.move(zoomed.x + 5, zoomed.y + 5);
  await player.mouse("+left");
  await player.page.mouse.move(zoomed.x + zoomed.width - 5, zoomed.y + zoomed.width - 5, { steps: 3 });
  await player.mouse("-left");
  assert.equal(await player.name(8, 15), "blank");
  await player.keys("F2");
  assert.deepEqual([await player.name(8, 15), await player.box(8, 15)], ["covered", zoomed]);
});

test("a drag of the board is no click", async (t) => {
  const player = await open(t, { viewport: { width: 800, height: 520 } }, SMALL_LINK);
  await player.click(0, 4);
  await player.keys("+", "+", "+");
  await player.frame();
  await player.mouse([2, 2], "+left", [1, 1], "-left");
  await player.press("Fit the board");
  await player.frame();
  const clicks = await player.win();
  assert.equal((await player.figures()).Clicks, String(clicks + 1));
  assert.match((await player.save()).name, /evf$/);
});

test("the keys work under a Russian layout", async (t) => {
  const player = await open(t, undefined, SMALL_LINK);
  const type = (key, code) => player.page.dispatchEvent("#board", "keydown", { key, code });
  await type("а", "KeyF");
  assert.match(await player.name(0, 4), /flag/);
  await type("г", "KeyU");
  assert.match(await player.name(0, 4), /^covered/);
});
