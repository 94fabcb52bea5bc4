import assert from "node:assert/strict";
import { test } from "node:test";
import { Minefield } from "minegrid";
import { midGame, SMALL, SMALL_LINK } from "./boards.mjs";
import { linkOf, open, profile, tab } from "./support.mjs";

const WORLD = "#endless=7,0.2";
const shelfSize = (player) => player.page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith("minegrid-shelf")).length);

test("an idle tab follows the game, and closing it last brings back no old copy", async (t) => {
  const context = await profile(t);
  const [first, second] = [await midGame(context), await tab(context)];
  await first.page.bringToFront();
  await first.click(3, 2);
  await second.page.bringToFront();
  await second.named(3, 2, "1");
  await first.page.bringToFront();
  await first.keys("n");
  await first.click(4, 4);
  const newest = await first.names();
  for (const player of [first, second]) await player.close();
  const later = await tab(context);
  assert.deepEqual([await later.names(), await shelfSize(later)], [newest, 2]);
});

test("a tab that missed another's move does not overwrite it", async (t) => {
  const player = await midGame(await profile(t));
  const [key, theirs] = await player.page.evaluate(() => {
    const { key } = JSON.parse(sessionStorage.getItem("minegrid-play"));
    localStorage.setItem(key, JSON.stringify({ ...JSON.parse(localStorage.getItem(key)), state: "their move" }));
    return [key, localStorage.getItem(key)];
  });
  await player.click(3, 2);
  assert.equal(await player.page.evaluate((it) => localStorage.getItem(it), key), theirs);
  assert.equal((await player.game()).cell(3, 2), 1);
});

test("an endless world is the same after an idle tab and through its own link", async (t) => {
  const context = await profile(t);
  const [first, second] = [await tab(context, WORLD), await tab(context)];
  await second.press("Endless");
  await first.page.bringToFront();
  await first.click(8, 12, "right");
  await second.page.bringToFront();
  await second.sees("1", "#world-flags");
  for (const player of [first, second]) await player.close();
  const later = await tab(context);
  await later.press("Endless");
  assert.equal(await later.name(8, 12), "flag");
  await later.follow("#endless=7,0.16");
  assert.equal(await later.text("#world-flags"), "0");
  const linked = await tab(context, WORLD);
  await linked.sees("in this world already");
  assert.deepEqual([await linked.name(8, 12), await shelfSize(linked)], ["flag", 2]);
});

test("the link of a board that is under way leads back to it, and offers a fresh start", async (t) => {
  const context = await profile(t);
  await (await midGame(context)).keys("n");
  const player = await tab(context, SMALL_LINK);
  await player.sees("You have begun this board already");
  assert.equal(await player.name(2, 2), "flag");
  await player.press("Start it afresh");
  assert.deepEqual([await player.name(2, 2), await shelfSize(player)], ["covered", 2]);
});

test("a shared board says its rules, and explains its start after a reload too", async (t) => {
  const player = await open(t, undefined, linkOf(new Minefield({ layout: SMALL, start: [0, 4], guesses: "strict", lives: 3 })));
  await player.reload();
  assert.equal(await player.text("#level"), "Shared board · strict guesses · 3 lives");
  await player.sees("any other guess always does", "#rules");
  await player.sees(/Start at the marked cell.*needless guess/);
});

test("only settings that started a game are kept", async (t) => {
  const player = await open(t);
  const levelOfNewGame = () => player.press("New game").then(() => player.text("#level"));
  await player.set({ level: "expert", topology: "hex" });
  await player.set({ level: "intermediate" }, false);
  assert.equal(await levelOfNewGame(), "Expert · hexagons");
  await player.set({ level: "custom", rows: 3, cols: 3, mines: 50 });
  await player.sees("do not fit", "#settings-problem");
  await player.press("Close");
  assert.equal(await levelOfNewGame(), "Expert · hexagons");
  await player.set({ level: "custom", rows: 4, cols: 4, mines: 0, solvable: "hard" });
  await player.click(1, 1);
  await player.sees("no hard board", "#note.problem");
  await player.reload();
  assert.equal(await levelOfNewGame(), "Expert · hexagons");
});

test("settings that are changed in two tabs add up, and each tab keeps its own", async (t) => {
  const context = await profile(t);
  const [first, second] = [await tab(context), await tab(context)];
  await first.page.bringToFront();
  await first.set({ level: "expert" });
  await second.page.bringToFront();
  await second.page.waitForFunction(() => localStorage.getItem("minegrid-settings"));
  await second.set({ lives: "3" });
  await first.page.bringToFront();
  await first.press("New game");
  assert.deepEqual([await first.text("#level"), await (await tab(context)).text("#level")], ["Expert", "Expert · 3 lives"]);
});
