import assert from "node:assert/strict";
import { test } from "node:test";
import { Minefield, Solver } from "minegrid";
import { SMALL_LINK } from "./boards.mjs";
import { cellsOf, linkOf, open, profile, tab } from "./support.mjs";

/** No first click can clear a board as crowded as this. */
const CROWDED = { level: "custom", rows: 4, cols: 7, mines: 12 };

/** Begins a game that its first click, in a corner, does not win. */
async function begin(player) {
  do {
    await player.keys("n");
    await player.click(0, 0);
  } while ((await player.game()).status !== "playing");
}

/** Picks the unfinished game that is not the open one. */
async function resumeOther(player) {
  await player.page.locator("#library-list details").evaluateAll((groups) => groups.forEach((it) => (it.open = true)));
  await player.page.locator("#library-list li", { hasText: /in play.*Delete/ }).locator("button").first().click();
}

const bestTimes = (player) => player.page.locator("#best-times li").allTextContents();

test("the clock runs from the first reveal, and best times are kept apart by settings", async (t) => {
  const player = await open(t);
  await player.set(CROWDED);
  await player.pass(500);
  assert.equal(await player.text("#clock"), "0:00");
  await begin(player);
  await player.pass(3600);
  await player.sees(/^6\d:/, "#clock");
  await player.reload();
  await player.sees(/^6\d:/, "#clock");
  await player.win();
  const slow = await bestTimes(player);
  assert.match(slow.join(), /^4×7\/123\d{3}\.\d\d s$/);

  await begin(player);
  await player.pass(7200);
  await player.win();
  assert.deepEqual([await player.text("#note"), await bestTimes(player)], ["You won!", slow]);

  await player.set({ lives: "3" });
  await begin(player);
  await player.win();
  await player.sees("in your best time");
  await player.reload();
  const both = await bestTimes(player);
  assert.match(both[0], /^4×7\/12 · 3 lives/);
  assert.deepEqual(both.slice(1), slow);
});

test("a game with any help sets no best time, even after a reload", async (t) => {
  const player = await open(t);
  await player.set({ ...CROWDED, rows: 3, cols: 4, mines: 5 });
  const helps = {
    hints: () => player.keys("h").then(() => player.idle()).then(() => player.reload()),
    odds: () => player.keys("p").then(() => player.idle()),
    undo: () => player.keys("u"),
    analysis: () => player.press("Analyse this position").then(() => player.press("Play")),
    "a known board": () => player.keys("r"),
    "a second game on the same board": () => player.keys("r", "Space").then(() => player.keys("g")).then(() => resumeOther(player)),
  };
  for (const [name, take] of Object.entries(helps)) {
    await begin(player);
    await take();
    await player.win();
    assert.equal(await player.text("#note"), `You won! With ${name}, it does not count as a best time.`);
  }
  assert.deepEqual(await bestTimes(player), []);
});

test("each setting reaches the game, and a size that cannot be is explained", async (t) => {
  const player = await open(t);
  await player.set({ ...CROWDED, mines: 28 });
  await player.sees("28 mines do not fit", "#settings-problem");
  await player.press("Close");
  await player.set({ level: "intermediate", solvable: "hard" });
  await player.click(8, 8);
  const game = await player.game();
  assert.deepEqual([game.rows, game.cols, game.mines, new Solver().rate(game, 8, 8)], [16, 16, 40, "hard"]);

  await player.set({ level: "beginner", solvable: "off", guesses: "forgiven", topology: "hex-torus" });
  await player.click(3, 8);
  const fair = await player.game();
  assert.deepEqual([fair.guesses, fair.topology, fair.moves()], ["forgiven", "hex-torus", [{ action: "reveal", row: 3, col: 8 }]]);
});

test("a fair game spares a forced guess, and loses no click that comes during a search", async (t) => {
  const player = await open(t, undefined, linkOf(new Minefield({ layout: "*...\n....", start: [1, 3], guesses: "forgiven" })));
  await player.keys("ArrowRight", "Space", "ArrowUp", "Shift+ArrowLeft", "Space");
  await player.sees("You won");
  assert.deepEqual((await player.names()).map(([first]) => first), ["1", "flag"]);
});

test("the middle button and both buttons chord, and the same board can be tried again", async (t) => {
  const player = await open(t, undefined, SMALL_LINK);
  await player.click(0, 4);
  await player.click(2, 2, "right");
  await player.click(3, 2, "middle");
  assert.equal(await player.name(3, 2), "covered");
  await player.click(3, 3, "middle");
  assert.deepEqual([await player.name(3, 2), await player.text("#mines-left")], ["1", "2"]);

  const { x, y } = await player.centre(3, 2);
  await player.page.mouse.move(x, y);
  for (const way of ["down", "up"]) for (const button of ["left", "right"]) await player.page.mouse[way]({ button });
  await player.named(3, 1, "2");

  await player.click(0, 0);
  await player.sees("Game over", "#result");
  const { layout } = await player.game();
  await player.press("Retry");
  const again = await player.game();
  assert.deepEqual([again.layout, again.openCount, await player.name(0, 4)], [layout, 0, "covered, safe, start here"]);
});

test("numbers count down as flags are set", async (t) => {
  const player = await open(t);
  await player.set({ ...CROWDED, numbers: "countdown" });
  await begin(player);
  const game = await player.game();
  const number = game.neighbours(0, 0).concat(cellsOf(game.layout, ".")).find((pos) => game.cell(...pos) > 0);
  const [shown, before] = [game.cell(...number), await player.shape(...number)];
  await player.click(...game.neighbours(...number).find((pos) => game.cell(...pos) < 0), "right");
  assert.equal(await player.name(...number), `${shown}, ${shown - 1} to find`);
  assert.notDeepEqual(await player.shape(...number), before);
});

test("the mouse pans and zooms a large board, and a drag opens nothing", async (t) => {
  const player = await open(t);
  const { mouse, keyboard } = player.page;
  await player.set({ level: "custom", rows: 200, cols: 200, mines: 8000 });
  const from = await player.centre(100, 100);
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(from.x - 90, from.y + 60, { steps: 3 });
  await mouse.up();
  await player.frame();
  const to = await player.centre(100, 100);
  assert.deepEqual([Math.round(to.x - from.x), Math.round(to.y - from.y), await player.name(100, 100)], [-90, 60, "covered"]);

  await keyboard.down("Control");
  await mouse.wheel(0, -100);
  await keyboard.up("Control");
  await player.page.waitForFunction(() => document.getElementById("cell_100_100").getBoundingClientRect().width > 33);
  await mouse.click(to.x, to.y);
  assert.deepEqual((await player.game()).moves(), [{ action: "reveal", row: 100, col: 100 }]);
});

test("the keyboard reaches every button and the board, whose cells have names", async (t) => {
  const player = await open(t, undefined, SMALL_LINK);
  const { page } = player;
  const unreached = await page.evaluateHandle(() => new Set([...document.querySelectorAll("button, #board")].filter((it) => it.checkVisibility())));
  for (let left = await unreached.evaluate((all) => all.size); left > 0; left--) {
    await player.keys("Tab");
    assert.ok(await unreached.evaluate((all) => all.delete(document.activeElement)));
  }
  await page.focus("#board");
  await player.keys("Space", "ArrowDown", "ArrowDown", "ArrowLeft", "ArrowLeft", "f");
  const active = await page.getAttribute("#board", "aria-activedescendant");
  assert.equal(await page.getByRole("gridcell", { name: "Row 2, column 2: flag" }).getAttribute("id"), active);
  await player.keys("ArrowRight", "Enter");
  assert.deepEqual([await player.name(3, 2), await player.text("#announcer")], ["1", "1 cell opened."]);
  await player.keys("u");
  assert.equal(await player.name(3, 2), "covered");
});

test("a link gives a friend the same mines and the same start", async (t) => {
  const player = await open(t);
  await player.press("Share");
  await player.sees("Make the first move");
  await player.click(2, 6);
  await player.press("Share");
  const friend = await tab(await profile(t), new URL(await player.page.getByLabel("Link").inputValue()).hash);
  const [mine, theirs] = [await player.game(), await friend.game()];
  assert.deepEqual([theirs.layout, theirs.openCount, theirs.safeStart], [mine.layout, 0, [2, 6]]);
});
