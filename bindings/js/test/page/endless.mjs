import assert from "node:assert/strict";
import { test } from "node:test";
import { Endless } from "minegrid";
import { open, PHONE, profile, tab } from "./support.mjs";

test("an endless world is played and panned, kept over a reload, and shared by its seed", async (t) => {
  const world = new Endless({ seed: 7, probability: 0.2 });
  world.reveal(0, 0);
  const player = await open(t, PHONE);
  await player.press("Endless");
  await player.press("New world");
  await player.page.selectOption("[name=density]", "0.2");
  await player.page.fill("[name=seed]", "7");
  await player.press("Set out");
  await player.sees("Seed 7", "#world-seed");
  assert.equal(await player.text("#world-open"), String(world.openCount));

  const from = await player.centre(0, 0);
  await player.drag(from, 40, -80);
  const to = await player.centre(0, 0);
  assert.deepEqual([Math.round(to.x - from.x), Math.round(to.y - from.y)], [40, -80]);

  await player.page.focus("#board");
  await player.keys(...Array(5).fill("Shift+ArrowLeft"));
  const row = [0, 1, 2, 3, 4, 5].find((it) => world.isMine(it, -50));
  await player.tap(row, -50);
  await player.sees("play goes on");
  const place = await player.centre(row, -50);
  await player.reload();
  assert.deepEqual([await player.name(row, -50), await player.centre(row, -50), await player.text("#world-hits")], ["exploded mine", place, "1"]);

  await player.press("Share");
  const { hash } = new URL(await player.page.getByLabel("Link").inputValue());
  const friend = await tab(await profile(t), hash);
  assert.deepEqual([hash, await friend.text("#world-open"), await friend.text("#world-hits")], ["#endless=7,0.2", String(world.openCount), "0"]);
});

test("a traveller sees where they are, keeps the place on a fit, and finds the last move again", async (t) => {
  const player = await open(t, undefined, "#endless=7,0.2");
  await player.page.focus("#board");
  await player.keys(...Array(6).fill("Shift+ArrowRight"), "f", ...Array(8).fill("Shift+ArrowDown"));
  const far = await player.sees(/row [67]\d, column [45]\d/, "#world-place");
  await player.press("Fit the board");
  await player.reload();
  assert.equal(await player.text("#world-place"), far);
  await player.press("Last move");
  assert.deepEqual([await player.text("#world-place"), await player.name(0, 60)], ["You are at row 0, column 60.", "flag"]);
  await player.press("Start");
  assert.equal(await player.text("#world-place"), "You are at row 0, column 0.");
});

test("both buttons chord in an endless world", async (t) => {
  const world = new Endless({ seed: 7, probability: 0.2 });
  world.reveal(0, 0);
  const around = (row, col) => [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right) => [row + down, col + right]));
  const isWorthChord = (pos) => world.cell(...pos) === 1 && around(...pos).filter((it) => world.cell(...it) < 0).length > 1;
  const number = world.changes().map(({ row, col }) => [row, col]).find(isWorthChord);
  const mine = around(...number).find((pos) => world.isMine(...pos));
  world.toggleFlag(...mine);
  world.chord(...number);
  const player = await open(t, undefined, "#endless=7,0.2");
  await player.mouse(mine, "+right", "+left", number, "-left");
  assert.equal(await player.text("#world-open"), String(world.openCount));
  await player.mouse("-right");
});
