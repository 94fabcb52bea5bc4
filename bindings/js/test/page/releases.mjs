// What releases 1.1 and 1.2 put into links and storage.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Minefield, Replay } from "minegrid";
import { open } from "./support.mjs";

/** Release 1.1 put saved games such as these into its links and its storage, as Base64 for URLs. */
const golden = (name) => readFileSync(`../../tests/golden/${name}`);

test("the links and the stored game of release 1.1 open", async (t) => {
  const player = await open(t);
  for (const name of ["history.v1", "marked.v2", "expert.v1"]) {
    await player.follow(`#${golden(name).toString("base64url")}`);
    assert.deepEqual((await player.game()).toBytes(), Minefield.fromBytes(golden(name)).toBytes());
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

test("the games, position, world, settings and best time of release 1.2 open whole", async (t) => {
  // The page of 1.2 wrote `storage`, and showed `figures` for its won game.
  const { storage, figures, link } = JSON.parse(readFileSync("test/page/storage-1.2.json", "utf8"));
  const player = await open(t);
  await player.page.evaluate((all) => Object.assign(localStorage, all) && sessionStorage.clear(), storage);
  await player.reload();
  assert.deepEqual([await player.name(2, 2), await player.text("#best-times strong")], ["flag", figures.Time]);
  const clicks = await player.win();
  const [shown, replay] = [await player.figures(), Replay.read((await player.save()).bytes)];
  assert.deepEqual([shown.Clicks, replay.stats().clicks, `${replay.stats().time.toFixed(2)} s`], [String(3 + clicks), 3 + clicks, shown.Time]);

  await player.keys("g");
  await player.press(/^Beginner.*won/);
  const won = await player.figures();
  assert.deepEqual(won, { ...won, ...figures });
  await player.press("New game");
  assert.equal(await player.text("#level"), "Intermediate · 3 lives");
  await player.press("Analyse");
  await player.sees("Certain: 1 safe cell and 2 mines.", "#certain");
  await player.follow("#endless=7,0.2");
  assert.equal(await player.name(8, 12), "flag");
  await player.follow(link);
  assert.equal(await player.name(4, 4), "covered, safe, start here");
});
