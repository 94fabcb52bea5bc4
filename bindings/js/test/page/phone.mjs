import assert from "node:assert/strict";
import { test } from "node:test";
import { Minefield, Solver } from "minegrid";
import { SMALL_LINK } from "./boards.mjs";
import { isWithin, linkOf, open, PHONE, phone } from "./support.mjs";

test("on a phone, Expert has cells for a finger, and pans and pinches", async (t) => {
  const player = await open(t, PHONE);
  await player.set({ level: "expert" });
  assert.ok((await player.box(15, 8)).width >= 40);
  assert.ok(await player.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth && document.documentElement.scrollHeight <= innerHeight));

  const { x, y } = await player.centre(15, 8);
  await player.slide([{ x, y }, { x: x + 100, y }], [{ x: x + 30, y }, { x: x + 70, y }]);
  assert.ok((await player.box(15, 8)).width < 20);
  await player.tap(15, 8);
  assert.deepEqual([Math.round((await player.box(15, 8)).width), await player.name(15, 8)], [40, "covered"]);
  await player.tap(15, 8);
  await player.named(15, 8, "blank");

  const from = await player.centre(15, 8);
  await player.drag(from, -40, 80);
  const to = await player.centre(15, 8);
  assert.deepEqual([Math.round(to.x - from.x), Math.round(to.y - from.y), (await player.game()).moves().length], [-40, 80, 1]);
});

test("on a phone, a held finger and the Flag button set flags, and taps win", async (t) => {
  const player = await open(t, PHONE, SMALL_LINK);
  await player.tap(0, 4);
  await player.touch(await player.centre(2, 2));
  await player.named(2, 2, "flag");
  await player.touch();
  await player.press("Flag");
  await player.tap(0, 0);
  await player.tap(3, 3);
  await player.named(3, 2, "1");
  assert.deepEqual([await player.name(0, 0), await player.name(2, 2)], ["flag", "flag"]);
  await player.press("Flag");
  await player.win("tap");
});

test("on a phone, a cell keeps its place whatever the note and the panel show", async (t) => {
  const player = await open(t, phone(390, 720), SMALL_LINK);
  const [place, notes] = [await player.box(2, 2), new Set()];
  const steps = [
    () => player.tap(0, 4),
    () => player.press("Hint").then(() => player.sees("Flag it")),
    () => player.press("Odds").then(() => player.named(0, 0, "covered, 50% risk")),
    () => player.press("Share").then(() => player.sees("link")),
    () => player.tap(0, 0).then(() => player.figures()),
    () => player.press("Undo"),
  ];
  for (const step of steps) {
    await step();
    notes.add(await player.text("#note"));
    assert.deepEqual(await player.box(2, 2), place, String(step));
  }
  assert.equal(notes.size, 4);
});

test("on a phone, hints on Expert move no cell, offer the way to theirs, and tell a mine from a safe cell by shape", async (t) => {
  const game = new Minefield({ rows: 30, cols: 16, mines: 99, seed: 5, firstReveal: "opening" });
  game.reveal(28, 1);
  const player = await open(t, PHONE, linkOf(game));
  const [shapes, board] = [{}, await player.page.locator("#board").boundingBox()];
  let guided = 0;
  while (!shapes.safe || !shapes.mine) {
    const [step, place] = [new Solver().step(await player.game()), await player.box(15, 8)];
    const [kind, cells] = step.safe.length > 0 ? ["safe", step.safe] : ["mine", step.mines];
    await player.press("Hint");
    await player.sees(step.text);
    assert.deepEqual(await player.box(15, 8), place);
    if (await player.page.locator(".guide").count()) {
      await player.press("Show me where");
      guided++;
    }
    assert.ok(await player.showsWithin("#note", "#panel"));
    assert.ok(isWithin(await player.box(...cells[0]), board));
    shapes[kind] = await player.shape(...cells[0]);
    await player.tapAt({ x: board.x + board.width / 2, y: board.y + 8 });
    assert.deepEqual((await player.game()).cells(), game.cells(), "a tap on the ruler opens no cell under it");
    const points = await Promise.all(cells.map((pos) => player.centre(...pos)));
    if (kind === "mine") await player.press("Flag");
    for (const [index, pos] of cells.entries()) {
      await player.tapAt(points[index]);
      game.play({ action: kind === "safe" ? "reveal" : "flag", row: pos[0], col: pos[1] });
    }
    if (kind === "mine") await player.press("Flag");
    assert.deepEqual((await player.game()).cells(), game.cells(), "each tap lands where its cell was when the hint came");
  }
  const differing = shapes.safe.filter((pixel, at) => pixel !== shapes.mine[at]).length;
  assert.ok(guided > 0 && differing > shapes.safe.length / 5, `${differing} of ${shapes.safe.length}`);
});

test("at 320 pixels one button fits Expert, and no mode is wider than the screen", async (t) => {
  const game = new Minefield({ preset: "expert", seed: 5, lives: 3 });
  const player = await open(t, phone(320, 568), linkOf(game));
  await player.press("Fit the board");
  await player.frame();
  const board = await player.page.locator("#board").boundingBox();
  assert.ok(isWithin(await player.box(0, 0), board) && isWithin(await player.box(15, 29), board));

  await player.upload("a.rawvf", "Width: 3\nHeight: 1\nBoard:\n00*\nEvents:\n0.0 lc (8 8)\n0.5 lr (8 8)");
  await player.figures("#film-report");
  for (const mode of ["Review", "Play", "Analyse", "Endless"]) {
    await player.press(mode);
    const outside = await player.page.locator("#app :is(button, input, dl, #film-place):visible").evaluateAll((all) =>
      all.filter((it) => it.getBoundingClientRect().right > 320 || (it.matches("#modes *, #tools *, dl") && it.scrollWidth > it.clientWidth + 1)).map((it) => it.outerHTML),
    );
    assert.deepEqual(outside, [], mode);
  }
});
