import assert from "node:assert/strict";
import { test } from "node:test";
import { Minefield, Solver } from "minegrid";
import { SMALL_LINK } from "./boards.mjs";
import { linkOf, open, PHONE } from "./support.mjs";

const isWithin = (inner, outer) => inner.x >= outer.x && inner.y >= outer.y && inner.x + inner.width <= outer.x + outer.width && inner.y + inner.height <= outer.y + outer.height;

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
  await player.page.getByRole("button", { name: "Flag" }).tap();
  await player.tap(0, 0);
  await player.tap(3, 3);
  await player.named(3, 2, "1");
  assert.deepEqual([await player.name(0, 0), await player.name(2, 2)], ["flag", "flag"]);
  await player.page.getByRole("button", { name: "Flag" }).tap();
  await player.win("tap");
});

test("on a phone, a hint on Expert has its text and its cells in sight, and a mine has another shape than a safe cell", async (t) => {
  const game = new Minefield({ rows: 30, cols: 16, mines: 99, seed: 5, firstReveal: "opening" });
  game.reveal(28, 1);
  const player = await open(t, PHONE, linkOf(game));
  const shapes = {};
  while (!shapes.safe || !shapes.mine) {
    const step = new Solver().step(await player.game());
    const [kind, cells] = step.safe.length > 0 ? ["safe", step.safe] : ["mine", step.mines];
    await player.page.getByRole("button", { name: "Hint" }).tap();
    await player.sees(step.text);
    await player.frame();
    const [note, panel, board] = await Promise.all(["#note", "#panel", "#board"].map((it) => player.page.locator(it).boundingBox()));
    assert.ok(isWithin(note, panel) && isWithin(panel, { x: 0, y: 0, ...PHONE.viewport }));
    for (const pos of [...cells, ...step.clues]) assert.ok(isWithin(await player.box(...pos), board));
    shapes[kind] = await player.shape(...cells[0]);
    await player.page.touchscreen.tap(board.x + board.width / 2, board.y + 8);
    assert.equal(await player.text("#note"), step.text, "a tap on the ruler opens no cell under it");
    await player.page.focus("#board");
    await player.keys(kind === "safe" ? "Space" : "f");
  }
  await player.press("Share");
  const link = await player.page.getByLabel("Link").boundingBox();
  assert.ok(isWithin(link, await player.page.locator("#panel").boundingBox()), "the panel grows for a long note");
  const differing = shapes.safe.filter((pixel, at) => pixel !== shapes.mine[at]).length;
  assert.ok(differing > shapes.safe.length / 5, `${differing} of ${shapes.safe.length}`);
});
