import assert from "node:assert/strict";
import { test } from "node:test";
import { Minefield } from "minegrid";
import { SMALL } from "./boards.mjs";
import { linkOf, open } from "./support.mjs";

const small = (options) => linkOf(new Minefield({ layout: SMALL, start: [0, 4], ...options }));

/** Each has a link, the ending of its saved file, and what is played between its first click and its win. */
const GAMES = {
  "chords by one button and by both": [small(), "evf", (player) => player.mouse([2, 2], "+right", "-right", [3, 3], "+left", "-left", [3, 2], "+right", "+left", "-right", "-left")],
  "an undo": [small(), "json", (player) => player.click(0, 0).then(() => player.keys("u"))],
  lives: [small({ lives: 3 }), "json", (player) => player.click(0, 0)],
  "fair guesses": [small({ guesses: "forgiven" }), "json", (player) => player.click(3, 2)],
  hexagons: [small({ topology: "hex" }), "json", (player) => player.click(0, 0, "right")],
  "question marks": [small(), "rawvf", (player) => player.mouse([0, 0], "+right", "-right", "+right", "-right").then(() => player.named(0, 0, "question mark"))],
};

/** Compares the figures at the end, after a reload and from the saved file. A replay format has its own name for the mode. */
async function checkFigures(player, ending) {
  const shown = await player.figures();
  assert.ok(!Object.values(shown).includes("–"), JSON.stringify(shown));
  await player.reload();
  assert.deepEqual(await player.figures(), shown);
  const file = await player.save();
  assert.match(file.name, new RegExp(`-${shown.Time.replace(" ", "")}(-lost)?\\.${ending}$`));
  await player.upload(file.name, file.bytes);
  assert.deepEqual(await player.figures("#film-report"), ending === "json" ? shown : { ...shown, Mode: "Standard" });
  await player.page.locator("#moves").press("End");
  await player.sees(/^[1-9]\d*:\d\d · /, "#film-place");
  return shown;
}

for (const [name, [link, ending, play]] of Object.entries(GAMES)) {
  test(`a game with ${name} has one set of figures`, async (t) => {
    const player = await open(t);
    if (name === "question marks") await player.set({ marks: "questions" });
    await player.follow(link);
    await player.click(0, 4);
    await player.idle();
    await player.pass(60);
    await play(player);
    await player.win();
    assert.equal((await checkFigures(player, ending)).Result, "Won");
  });
}

test("a lost game in which a flag held up an opening has one set of figures", async (t) => {
  const player = await open(t, undefined, "#iU1ncwMCAgACAQkJAAAAAAABgSABAEBgAAACEAFQDKVXcA");
  await player.click(4, 4);
  await player.pass(60);
  await player.click(7, 1, "right");
  await player.click(8, 0);
  await player.click(8, 8);
  assert.equal((await checkFigures(player, "evf")).Result, "Lost");
});
