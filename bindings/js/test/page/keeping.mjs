import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Minefield } from "minegrid";
import { SMALL, SMALL_LINK } from "./boards.mjs";
import { ADDRESS, linkOf, open, profile, tab } from "./support.mjs";

/** Release 1.1 put saved games such as these into its links and its storage, as Base64 for URLs. */
const golden = (name) => readFileSync(`../../tests/golden/${name}`);

async function midGame(context) {
  const player = await tab(context, SMALL_LINK);
  await player.click(0, 4);
  await player.click(2, 2, "right");
  return player;
}

test("a game can be had back after N, a link or a reload", async (t) => {
  const player = await midGame(await profile(t));
  const before = await player.names();
  await player.keys("n");
  assert.equal((await player.names()).length, 9);
  await player.press("Back to it");
  assert.deepEqual(await player.names(), before);

  await player.page.goto(ADDRESS + linkOf(new Minefield({ layout: "*..\n..." })));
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

test("two tabs that begin with one game each keep their own", async (t) => {
  const context = await profile(t);
  const first = await midGame(context);
  const second = await tab(context);
  assert.deepEqual(await second.names(), await first.names());
  await second.click(3, 2);
  await first.page.waitForFunction(() => Object.keys(localStorage).filter((key) => key.startsWith("minegrid-shelf")).length === 2);
  await first.reload();
  assert.equal(await first.name(3, 2), "covered");
  const boards = await first.page.evaluate(() => Object.values(localStorage).flatMap((entry) => JSON.parse(entry).board ?? []));
  assert.equal(boards.length, 1, "an idle tab is no second game on the board");
  await first.click(0, 0, "right");
  for (const player of [first, second]) await player.reload();
  assert.deepEqual([await first.name(0, 0), await first.name(3, 2), await second.name(0, 0), await second.name(3, 2)], ["flag", "covered", "covered", "1"]);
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

test("the settings outlast a reload", async (t) => {
  const player = await open(t);
  await player.set({ level: "expert", topology: "hex" }, false);
  await player.reload();
  await player.press("New game");
  await player.click(5, 20);
  const game = await player.game();
  assert.deepEqual([game.rows, game.cols, game.mines, game.topology, await player.text("#level")], [16, 30, 99, "hex", "Expert · hexagons"]);
});

test("the links and the stored game of release 1.1 open", async (t) => {
  const player = await open(t);
  for (const name of ["history.v1", "marked.v2", "expert.v1"]) {
    const [text, game] = [golden(name).toString("base64url"), Minefield.fromBytes(golden(name))];
    await player.page.goto(`${ADDRESS}#${text}`);
    await player.page.waitForFunction(() => location.hash === "");
    assert.deepEqual((await player.game()).toBytes(), game.toBytes());
  }
  for (const name of ["expert.v1", "unplaced.v1"]) {
    await player.page.evaluate((text) => {
      localStorage.setItem("minegrid-game", text);
      sessionStorage.clear();
    }, golden(name).toString("base64url"));
    await player.reload();
    await player.reload();
    assert.deepEqual((await player.game()).toBytes(), Minefield.fromBytes(golden(name)).toBytes());
    assert.equal(await player.text("#level"), "Earlier game");
  }
  // That last game keeps one move of history and has no mines yet, and it can be played on.
  await player.click(35, 1);
  await player.named(35, 1, "blank");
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
