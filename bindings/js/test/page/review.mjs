import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Minefield, Replay, writeBoard } from "minegrid";
import { SMALL, SMALL_LINK } from "./boards.mjs";
import { linkOf, open } from "./support.mjs";

async function save(player) {
  const [download] = await Promise.all([player.page.waitForEvent("download"), player.press("Save replay")]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

const figures = (player, parent) => player.page.locator(`${parent} dd`).allTextContents();

test("a finished game shows its figures and guesses, and is saved and watched as a replay", async (t) => {
  const player = await open(t, undefined, SMALL_LINK);
  await player.click(0, 4);
  await player.click(1, 0);
  await player.click(2, 2, "right");
  await player.click(0, 2);
  await player.win();
  await player.sees("Move 2: needless guess 50% risk", "#result");
  const [shown, end, file] = [await figures(player, "#result"), await player.names(), await save(player)];
  const replay = Replay.read(file.bytes);
  const { time, threeBvPerSecond, ioe, status } = replay.stats();
  assert.deepEqual([file.name, replay.layout, status], ["minegrid.evf", SMALL, "won"]);
  assert.deepEqual(shown, [`${time.toFixed(2)} s`, threeBvPerSecond.toFixed(2), `${Math.round(100 * ioe)}%`, `${Math.round(100 * replay.review().summary.luck)}%`]);

  await player.press(/^Move 2/);
  await player.sees(/Move 2, at \(1, 0\), was a needless guess with a risk of 50%. The cell .* was safe/);
  await player.named(2, 2, "covered, a mine");
  assert.equal(await player.name(1, 0), "covered, 50% risk, guess");

  await player.upload(file.name, file.bytes);
  await player.sees("minegrid.evf", "#film-title");
  await player.sees("Move 2", "#film-report");
  assert.deepEqual([await figures(player, "#film-report"), await player.name(0, 4)], [shown, "covered"]);
  await player.press("Next");
  assert.equal(await player.name(0, 4), "blank, last move");
  for (let turn = 0; turn < 2; turn++) await player.press(/Speed/);
  await player.press("Watch");
  await player.sees(/ (\d+) of \1 moves/, "#film-place");
  assert.deepEqual((await player.names()).flat().map((name) => name.replace(", last move", "")), end.flat());
});

test("a game whose only flag came off before the first reveal is saved with its times, as RAWVF", async (t) => {
  const player = await open(t, undefined, SMALL_LINK);
  for (let turn = 0; turn < 2; turn++) await player.click(2, 2, "right");
  await player.click(0, 4);
  await player.win();
  await player.sees("3BV/s", "#result");
  const [shown, game, file] = [await figures(player, "#result"), await player.game(), await save(player)];
  await player.sees("EVF cannot hold this game, so the replay is saved as a RAWVF file.");
  assert.deepEqual([file.name, Replay.read(file.bytes).gameAt().moves()], ["minegrid.rawvf", game.moves()]);

  await player.upload(file.name, file.bytes);
  await player.sees("minegrid.rawvf", "#film-title");
  await player.sees("Luck", "#film-report");
  assert.deepEqual(await figures(player, "#film-report"), shown);
  assert.equal((await save(player)).name, "minegrid.rawvf");
});

test("a game that no replay format holds is reviewed, saved and watched too", async (t) => {
  const player = await open(t, undefined, linkOf(new Minefield({ layout: "*..\n...", topology: "hex", lives: 2 })));
  await player.click(0, 0);
  await player.sees("You have 1 life left");
  await player.win();
  await player.sees("Move 1", "#result");
  const file = await save(player);
  await player.upload(file.name, file.bytes);
  await player.sees("game.minegrid", "#film-title");
  await player.keys(".");
  assert.equal(await player.name(0, 0), "exploded mine, last move");
});

test("a board file is watched or played, in any encoding", async (t) => {
  const player = await open(t);
  await player.upload("board.mbf", writeBoard(SMALL, "mbf"));
  await player.press("Watch the solver play it");
  await player.sees("The solver on board.mbf", "#film-title");
  await player.page.locator("#moves").press("End");
  assert.deepEqual((await player.names()).flat().filter((name) => name.startsWith("covered")), []);

  await player.upload("board.txt", Buffer.from(`\ufeff${SMALL.replaceAll("\n", "\r\n")}\r\n`, "utf16le"));
  await player.press("Play it");
  await player.sees("board.txt", "#level");
  assert.equal((await player.game()).layout, SMALL);
});
