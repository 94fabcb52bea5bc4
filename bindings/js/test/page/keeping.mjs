import assert from "node:assert/strict";
import { test } from "node:test";
import { Minefield } from "minegrid";
import { midGame, SMALL } from "./boards.mjs";
import { linkOf, open, profile } from "./support.mjs";

test("a game can be had back after N, a link or a reload", async (t) => {
  const player = await midGame(await profile(t));
  const before = await player.names();
  await player.keys("n");
  assert.equal((await player.names()).length, 9);
  await player.press("Back to it");
  assert.deepEqual(await player.names(), before);

  await player.follow(linkOf(new Minefield({ layout: "*..\n..." })));
  await player.sees("Your other game is kept");
  await player.reload();
  assert.equal((await player.names()).length, 2);
  await player.keys("g");
  await player.press(/in play, 12 cells open/);
  assert.deepEqual(await player.names(), before);
  await player.reload();
  assert.deepEqual(await player.names(), before);
  await player.keys("u");
  assert.equal(await player.name(2, 2), "covered");
});

test("without storage the page warns, and plays on", async (t) => {
  const context = await profile(t);
  await context.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  const player = await midGame(context);
  await player.page.locator("#unsaved").waitFor();
  await player.keys("n", "g");
  await player.press(/in play, 12 cells open/);
  assert.equal(await player.name(2, 2), "flag");
});

test("full storage gives up finished games, and never an unfinished one", async (t) => {
  const player = await midGame(await profile(t));
  const keys = () => player.page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith("minegrid-shelf:old-")));
  const fill = () =>
    player.page.evaluate(() => {
      for (let size = 2 ** 22; size >= 1; size /= 2) {
        try {
          localStorage.setItem("filler", (localStorage.getItem("filler") ?? "") + "x".repeat(size));
        } catch {
          // The next try is half as large.
        }
      }
    });
  await player.page.evaluate(() => {
    const entry = (isDisposable) => JSON.stringify({ kind: "play", used: 1, isDisposable, state: "x".repeat(2000) });
    localStorage.setItem("minegrid-shelf:old-finished", entry(true));
    localStorage.setItem("minegrid-shelf:old-unfinished", entry(false));
  });
  await fill();
  await player.click(3, 2);
  assert.deepEqual([await keys(), (await player.game()).cell(3, 2)], [["minegrid-shelf:old-unfinished"], 1]);
  await fill();
  await player.click(0, 0, "right");
  await player.page.locator("#unsaved").waitFor();
  assert.deepEqual([await keys(), await player.name(0, 0), (await player.game()).layout], [["minegrid-shelf:old-unfinished"], "flag", SMALL]);
});

test("damaged storage gives a message and a fresh game", async (t) => {
  const player = await open(t);
  const entry = (kind, state) => JSON.stringify({ kind, state, used: 1e99, resume: [null], title: {} });
  for (const [name, value] of [["play", "{"], ["play", entry("play", '{"game":"AAAA"}')], ["analyse", entry("analyse", "null")], ["endless", entry("endless", "!")]]) {
    await player.page.addInitScript(([name, value]) => {
      localStorage.setItem("minegrid-shelf:bad", value);
      localStorage.setItem("minegrid-settings", '{"level":"nightmare","topology":"cube","rows":"1e9","lives":7}');
      localStorage.setItem("minegrid-best:beginner", "null");
      sessionStorage.setItem(`minegrid-${name}`, '{"key":"minegrid-shelf:bad"}');
      sessionStorage.setItem("minegrid-mode", JSON.stringify({ name }));
    }, [name, value]);
    await player.reload();
    await player.sees("damaged");
  }
  await player.press("Play");
  await player.click(4, 4);
  assert.deepEqual([await player.name(4, 4), await player.text("#level")], ["blank", "Beginner"]);
  await player.keys("g");
  await player.sees("Beginner", "#library-list");
});

test("after forty quick restarts the game that matters stands alone, and the rest are cleared at once", async (t) => {
  const player = await midGame(await profile(t));
  await player.set({ level: "expert" });
  await player.page.focus("#board");
  for (let turn = 0; turn < 40; turn++) await player.keys("Space", "F2");
  await player.keys("g");
  const rows = player.page.locator("#library-list li:visible");
  assert.match((await rows.allTextContents()).join("|"), /^Shared boardin play, 12 cells open[^|]*$/);

  const count = () => player.page.locator("#library-list li").count();
  for (const name of ["Delete", "Delete all"]) await player.page.getByRole("button", { name, exact: true }).dblclick();
  assert.equal(await count(), 41);
  for (const name of ["Delete all", "Really delete 40?"]) await player.press(name);
  assert.equal(await count(), 1);
  for (const name of ["Delete", "Really delete?"]) await player.press(name);
  assert.equal(await count(), 0);
});

test("all games and best times go into one file, and come back in another browser", async (t) => {
  const context = await profile(t);
  await context.addInitScript(() => {
    const persist = async () => !(window.hasAsked = true);
    Object.defineProperty(navigator, "storage", { value: { persist } });
  });
  const player = await midGame(context);
  assert.equal(await player.page.evaluate("window.hasAsked"), true);
  const before = await player.names();
  await player.follow("#endless=7,0.2");
  await player.page.evaluate(() => localStorage.setItem("minegrid-best:expert", '{"title":"Expert","seconds":61.5}'));
  await player.keys("g");
  await player.page.locator("#library-risk").waitFor();
  const file = await player.save("Save all");

  const other = await open(t);
  await other.upload("cut.json", file.bytes.subarray(0, 200));
  await other.sees("This file is damaged");
  for (const lacked of [2, 0]) {
    await other.upload(file.name, file.bytes);
    await other.sees(`holds 2 games, of which this browser lacked ${lacked}.`, "#library-news");
  }
  await other.press(/in play, 12 cells open/);
  assert.deepEqual([await other.names(), await other.text("#best-times")], [before, "Expert61.50 s"]);
});
