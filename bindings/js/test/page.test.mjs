// The page, and the packed package under Vite, in headless Chromium. `CHROMIUM` may name the
// browser, and `SCREENSHOTS` a folder for pictures.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { Minefield } from "minegrid";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { build } from "vite";

const executablePath = process.env.CHROMIUM ?? process.env.PATH.split(delimiter).map((it) => join(it, "chromium")).find(existsSync);
const browser = await chromium.launch({ executablePath });
after(() => browser.close());
const SCREENS = { desktop: { viewport: { width: 1200, height: 900 } }, phone: { viewport: { width: 375, height: 800 }, hasTouch: true } };

async function open(t, screen = SCREENS.desktop, folder = ".") {
  const server = createServer(sirv(folder, { dev: true }));
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  const page = await browser.newPage(screen);
  t.after(() => page.close().then(() => server.close()));
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  return page;
}

const cell = (page, index) => page.locator("#board button").nth(index);
const labels = (page) => page.locator("#board button").evaluateAll((all) => all.map((it) => it.ariaLabel));
const shoot = (page, name) => process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });

async function mines(page) {
  const saved = await page.evaluate(() => localStorage.getItem("minegrid-game"));
  return [...Minefield.fromBytes(Buffer.from(saved, "base64url")).layout.replace(/\n(topology.*)?/g, "")].map((it) => it === "*");
}

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`a game is lost and won on a ${name}`, async (t) => {
    const page = await open(t, screen);
    const press = (index) => (screen.hasTouch ? cell(page, index).tap() : cell(page, index).click());
    await page.selectOption("[name=level]", "expert");
    await page.click("text=New game");
    await press(200);
    await page.click("#odds");
    await page.click("#hint");
    await shoot(page, `${name}-odds`);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await press((await mines(page)).indexOf(true));
    assert.equal(await page.textContent("#score"), "Kaboom! You lost.");
    await shoot(page, `${name}-lost`);

    await page.selectOption("[name=level]", "beginner");
    await page.selectOption("[name=topology]", "hex-torus");
    await page.check("[name=noGuess]");
    await page.click("text=New game");
    await press(40);
    for (const [index, isMine] of (await mines(page)).entries()) {
      if (!isMine && (await labels(page))[index].includes("covered")) await press(index);
    }
    assert.equal(await page.textContent("#score"), "You won!");
    await shoot(page, `${name}-won`);
  });
}

test("keys, the right button and a long touch play, and a reload keeps the game", async (t) => {
  const page = await open(t, SCREENS.phone);
  await cell(page, 80).click({ button: "right" });
  await cell(page, 79).dispatchEvent("pointerdown", { pointerType: "touch" });
  await page.waitForSelector("text=Mines left: 8");
  for (const key of ["ArrowUp", "f", "ArrowUp", "Space"]) await page.keyboard.press(key);
  const before = await labels(page);
  assert.deepEqual([80, 79, 70, 61].map((index) => before[index].split(": ")[1]), ["flag", "flag", "flag", "0"]);
  await page.reload();
  await cell(page, 0).waitFor();
  assert.deepEqual(await labels(page), before);
});

test("a link shares the board, and text stays text", async (t) => {
  const page = await open(t);
  await cell(page, 40).click();
  await page.click("#share");
  const [link, shared] = [(await page.textContent("#message")).split(" ").at(-1), await mines(page)];
  await page.click("text=New game");
  await page.goto(link);
  await page.waitForSelector("text=Start at the marked cell");
  assert.deepEqual(await mines(page), shared);

  await page.goto(`${link.split("#")[0]}#<img src=x>`);
  await page.waitForSelector("text=Sorry");
  await page.click("summary");
  await page.fill("textarea", "<img src=x> *..");
  await page.click("#paste button");
  assert.match(await page.textContent("#message"), /^Sorry: line 1/);
  assert.equal(await page.locator("img").count(), 0);
  await page.fill("textarea", "1 ? ?\n? ? ?");
  await page.fill("[name=mines]", "1");
  await page.click("#paste button");
  await page.click("#odds");
  assert.deepEqual(await page.locator("#board button").allTextContents(), ["1", "33", "0", "33", "33", "0"]);
});

test("the packed package works under Vite", async (t) => {
  const root = mkdtempSync(join(tmpdir(), "minegrid-"));
  t.after(() => rmSync(root, { recursive: true }));
  const packed = execFileSync("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", root], { encoding: "utf8" });
  writeFileSync(join(root, "package.json"), "{}");
  execFileSync("npm", ["install", "--no-audit", packed.trim()], { cwd: root });
  const script = `import { Minefield } from "minegrid"; document.body.textContent = new Minefield({ layout: "..*" }).reveal(0, 0).status;`;
  writeFileSync(join(root, "index.html"), `<body><script type="module">${script}</script></body>`);
  await build({ root, logLevel: "error" });
  const page = await open(t, SCREENS.desktop, join(root, "dist"));
  assert.equal(await page.getByText("won").textContent(), "won");
});
