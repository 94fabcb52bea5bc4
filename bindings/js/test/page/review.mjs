import assert from "node:assert/strict";
import { test } from "node:test";
import { Replay, writeBoard } from "minegrid";
import { SMALL, SMALL_LINK } from "./boards.mjs";
import { open, PHONE } from "./support.mjs";

test("a finished game shows its figures and guesses, and is saved and watched as a replay", async (t) => {
  const [began, player] = [Date.now(), await open(t, undefined, SMALL_LINK)];
  await player.click(0, 4);
  await player.click(1, 0);
  await player.click(2, 2, "right");
  await player.click(0, 2);
  await player.win();
  await player.sees("Move 2: needless guess 50% risk", "#result");
  const [shown, end, file] = [await player.figures("#result"), await player.names(), await player.save()];
  const replay = Replay.read(file.bytes);
  const { time, threeBvPerSecond, ioe, status, threeBv, clicks } = replay.stats();
  assert.deepEqual([file.name, replay.layout, status], [`minegrid-4x5-${time.toFixed(2)}s.evf`, SMALL, "won"]);
  assert.ok(began <= Date.parse(replay.date) && Date.parse(replay.date) <= Date.now(), replay.date);
  const [efficiency, luck] = [ioe, replay.review().summary.luck].map((share) => `${Math.round(100 * share)}%`);
  const expected = [`${time.toFixed(2)} s`, threeBvPerSecond.toFixed(2), efficiency, luck, String(threeBv), String(clicks), "Won", "Standard, with a known board"];
  assert.deepEqual(Object.values(shown), expected);

  await player.press(/^Move 2/);
  await player.sees(/Move 2, at \(1, 0\), was a needless guess with a risk of 50%. The cell .* was safe/);
  await player.named(2, 2, "covered, a mine");
  assert.equal(await player.name(1, 0), "covered, 50% risk, guess");

  await player.upload(file.name, file.bytes);
  await player.sees(file.name, "#film-title");
  await player.sees("Move 2", "#film-report");
  assert.deepEqual([await player.figures("#film-report"), await player.name(0, 4)], [{ ...shown, Mode: "Standard" }, "covered"]);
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
  const [shown, game, file] = [await player.figures("#result"), await player.game(), await player.save()];
  await player.sees("EVF cannot hold this game, so the replay is saved as a RAWVF file.");
  assert.deepEqual([file.name.split(".").at(-1), Replay.read(file.bytes).gameAt().moves()], ["rawvf", game.moves()]);

  await player.upload(file.name, file.bytes);
  await player.sees(file.name, "#film-title");
  await player.sees("Luck", "#film-report");
  assert.deepEqual(await player.figures("#film-report"), { ...shown, Mode: "Standard" });
  assert.equal((await player.save()).name, file.name);
});

test("a board file is watched or played, in any encoding", async (t) => {
  const player = await open(t);
  await player.upload("board.mbf", writeBoard(SMALL, "mbf"));
  await player.press("Watch the solver play it");
  await player.sees("The solver on board.mbf", "#film-title");
  await player.page.locator("#moves").press("End");
  assert.deepEqual((await player.names()).flat().filter((name) => name.startsWith("covered")), []);
  await player.press("Play this board");
  assert.equal((await player.game()).lives, 1);

  await player.upload("board.txt", Buffer.from(`\ufeff${SMALL.replaceAll("\n", "\r\n")}\r\n`, "utf16le"));
  await player.press("Play it");
  await player.sees("board.txt", "#level");
  assert.equal((await player.game()).layout, SMALL);
});

/** A replay of forty blind guesses, on a board where every other column is mines. Its player's name is in GBK. */
function reckless() {
  const events = Array.from({ length: 41 }, (_, turn) => `${turn}.0 lc (${32 * turn + 8} 8)\n${turn}.5 lr (${32 * turn + 8} 8)`);
  const row = "0*".repeat(45);
  return Buffer.from(`Player: \xcd\xf5\nMode: upk\nWidth: 90\nHeight: 2\nBoard:\n${row}\n${row}\nEvents:\n${events.join("\n")}\n`, "latin1");
}

test("a review gives tiny luck, the result and the mode, leaves out a name it cannot read, and outlasts a reload", async (t) => {
  const player = await open(t);
  await player.upload("luck.rawvf", reckless());
  const shown = await player.figures("#film-report");
  assert.deepEqual([shown.Luck, shown["3BV"], shown.Clicks, shown.Result, shown.Mode], ["<1%", "41/90", "41", "Unfinished", "A known board"]);
  await player.reload();
  assert.deepEqual([await player.figures("#film-report"), await player.text("#film-title")], [shown, "luck.rawvf"]);
  await player.press("Play");
  await player.reload();
  await player.press("Review");
  assert.deepEqual(await player.figures("#film-report"), shown);
});

for (const [name, screen] of Object.entries({ desktop: undefined, phone: PHONE })) {
  test(`on a ${name}, the list of guesses stays put when one is picked, and marks it`, async (t) => {
    const player = await open(t, screen);
    await player.upload("luck.rawvf", reckless());
    const picker = player.page.locator("#film-report li button").nth(29);
    await picker.evaluate((it) => it.scrollIntoView({ block: "start" }));
    await player.page.locator("#details").evaluate((it) => it.scrollBy(0, -5));
    const [before, move] = [await picker.boundingBox(), Number(await picker.getAttribute("data-move"))];
    await player.page.mouse.click(before.x + 20, before.y + 20);
    await player.sees(`Move ${move + 1},`);
    assert.deepEqual([await picker.boundingBox(), await picker.getAttribute("aria-current")], [before, "true"]);
    assert.match(await player.name(0, 2 * move), /guess$/);
    assert.ok((await player.showsWithin(`#cell_0_${2 * move}`, "#board")) && (await player.showsWithin("#note", "#panel")));
  });
}
