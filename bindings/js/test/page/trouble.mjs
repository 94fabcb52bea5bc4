import assert from "node:assert/strict";
import { test } from "node:test";
import { Minefield } from "minegrid";
import { SMALL_LINK } from "./boards.mjs";
import { ADDRESS, linkOf, open, Player, profile, tab } from "./support.mjs";

test("a damaged link gives a plain message, and leaves the game as it was", async (t) => {
  const player = await open(t, undefined, SMALL_LINK);
  await player.click(0, 4);
  const before = await player.names();
  for (const fragment of [SMALL_LINK.slice(0, -6), "#<img src=x>", "#%E0%A4%A", "#endless=7,0.01", "#endless=99999999999999999999,0.2"]) {
    await player.follow(fragment);
    await player.sees("This link is damaged");
    assert.deepEqual(await player.names(), before);
    await player.press("Play");
  }
  await player.follow(linkOf(new Minefield({ rows: 1000, cols: 1000, mines: 1 })));
  await player.sees("more than the page can show");
});

test("a slow or missing engine gives a plain message, and a way on", async (t) => {
  const player = new Player(await (await profile(t)).newPage());
  const { page } = player;
  let hold;
  const held = new Promise((resolve) => (hold = resolve));
  await page.route("**/minegrid.wasm", hold);
  await page.goto(ADDRESS + SMALL_LINK, { waitUntil: "commit" });
  const route = await held;
  await player.sees("Loading minegrid", "#loading");
  await route.fulfill({ status: 404 });
  await player.sees("The game did not load", "#loading");
  await page.unrouteAll();
  await player.press("Try again");
  await player.named(0, 4, "covered, safe, start here");
});

/** Until `window.isStalled` is cleared, each new worker counts for ever. */
async function stalledProfile(t) {
  const context = await profile(t);
  await context.addInitScript(() => {
    const stalled = URL.createObjectURL(new Blob(["onmessage = () => { for (;;); };"], { type: "text/javascript" }));
    window.isStalled = true;
    window.Worker = new Proxy(Worker, { construct: (real, [address, options]) => new real(window.isStalled ? stalled : address, options) });
  });
  return context;
}

test("a search that never ends leaves the page alive, and can be cancelled", async (t) => {
  const player = await tab(await stalledProfile(t));
  await player.set({ solvable: "easy" });
  await player.click(4, 4);
  const { width } = await player.box(4, 4);
  await player.press("Zoom in");
  await player.frame();
  assert.ok((await player.box(4, 4)).width > width);
  await player.press("Cancel");
  await player.idle();
  assert.equal(await player.name(4, 4), "covered");

  await player.page.evaluate("isStalled = false");
  await player.click(4, 4);
  await player.named(4, 4, "blank");
});

test("cancelled odds are off, and a cancelled analysis can be run again", async (t) => {
  const player = await tab(await stalledProfile(t), SMALL_LINK);
  await player.click(0, 4);
  await player.press("Odds");
  await player.press("Cancel");
  assert.deepEqual([await player.page.getAttribute("#odds", "aria-pressed"), await player.text("#key")], ["false", ""]);
  await player.press("Analyse this position");
  await player.press("Cancel");
  await player.page.evaluate("isStalled = false");
  await player.press("Analyse again");
  await player.sees("Certain:", "#certain");
});

test("refusals are in a player's words", async (t) => {
  const player = await open(t);
  await player.set({ level: "custom", rows: 2, cols: 9, mines: 1, topology: "king-torus" });
  await player.sees(/^This board has too few rows for its edges to be joined\.$/, "#settings-problem");
  await player.press("Close");
  await player.upload("empty.txt", "hello there");
  assert.doesNotMatch(await player.sees(/\w/, "#note.problem"), /`/);
  await player.press("Endless");
  await player.press("New world");
  await player.page.fill("[name=seed]", "9".repeat(20));
  await player.press("Set out");
  await player.sees(/^This seed is too large/, "#world-problem");
});

test("text from a file or the box stays text", async (t) => {
  const player = await open(t);
  const markup = "<img src=x onerror=alert(1)>";
  const replay = `Player: ${markup}\nWidth: 3\nHeight: 1\nBoard:\n00*\nEvents:\n0.0 lc (8 8)\n0.5 lr (8 8)`;
  await player.upload("<b>.rawvf", replay);
  await player.sees(`<b>.rawvf, by ${markup}`, "#film-title");
  await player.press("Play this board");
  await player.press("Games");
  await player.sees(markup, "#library-list");
  await player.press("Close");
  await player.upload("notes.txt", markup);
  await player.page.locator("#note.problem").waitFor();
  await player.paste(`${markup} *..`);
  await player.sees(/\w/, "#paste-problem");
  assert.equal(await player.page.locator("img[src=x]").count(), 0);
});
