// A server, a browser, and a player who uses the page as a person would. `CHROMIUM` may name the
// browser, and `SCREENSHOTS` a folder for pictures.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { Minefield } from "minegrid";
import { chromium } from "playwright-core";
import sirv from "sirv";

/** A wait ends as soon as its condition holds, so only a failure takes this long. */
const PATIENCE = Number(process.env.PATIENCE ?? 120_000);

export const DESKTOP = { viewport: { width: 1280, height: 760 } };
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

const server = createServer(sirv(".", { dev: true }));
await new Promise((done) => server.listen(0, "127.0.0.1", done));
export const ADDRESS = `http://127.0.0.1:${server.address().port}/`;

const executablePath = process.env.CHROMIUM ?? process.env.PATH.split(delimiter).map((it) => join(it, "chromium")).find(existsSync);
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"], timeout: PATIENCE });
after(async () => {
  await browser.close();
  server.close();
});

/** A browser profile of its own. The test fails if one of its pages throws or logs a fault. */
export async function profile(t, screen = DESKTOP) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...screen });
  const faults = [];
  context.setDefaultTimeout(PATIENCE);
  context.on("weberror", (fault) => faults.push(String(fault.error())));
  context.on("console", (line) => line.type() === "error" && !line.text().startsWith("Failed to load") && faults.push(line.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

export async function tab(context, fragment = "") {
  const player = new Player(await context.newPage());
  await player.page.goto(ADDRESS + fragment);
  await player.ready();
  return player;
}

export async function open(t, screen = DESKTOP, fragment = "") {
  return tab(await profile(t, screen), fragment);
}

export const linkOf = (game) => `#${Buffer.from(game.toBytes()).toString("base64url")}`;

/** The positions of a layout that show `symbol`. */
export function cellsOf(layout, symbol) {
  const rows = layout.split("\n").filter((line) => !line.includes(":"));
  return rows.flatMap((line, row) => [...line].flatMap((it, col) => (it === symbol ? [[row, col]] : [])));
}

export class Player {
  constructor(page) {
    this.page = page;
  }

  ready() {
    return this.page.locator("#board [role=gridcell]").first().waitFor({ state: "attached" });
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  /** Waits until the page has drawn what was asked of it. */
  frame() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  async idle() {
    await this.page.waitForFunction(() => document.getElementById("busy").hidden);
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" }).click();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  text(selector) {
    return this.page.locator(selector).textContent();
  }

  /** Waits for a text, and gives all that its element says. */
  async sees(text, selector = "#note") {
    await this.page.locator(selector).filter({ hasText: text }).waitFor();
    return this.text(selector);
  }

  box(row, col) {
    return this.page.evaluate(async (id) => {
      await new Promise(requestAnimationFrame);
      return document.getElementById(id).getBoundingClientRect().toJSON();
    }, `cell_${row}_${col}`);
  }

  async centre(row, col) {
    const { x, y, width, height } = await this.box(row, col);
    return { x: x + width / 2, y: y + height / 2 };
  }

  async click(row, col, button = "left") {
    const { x, y } = await this.centre(row, col);
    await this.page.mouse.click(x, y, { button });
  }

  async tap(row, col) {
    const point = await this.centre(row, col);
    await this.#briskly(() => this.page.touchscreen.tap(point.x, point.y));
  }

  drag({ x, y }, right, down) {
    return this.slide([{ x, y }], [{ x: x + right, y: y + down }]);
  }

  /** Puts fingers on the points `from`, and moves them to `to`. */
  slide(from, to) {
    return this.#briskly(async () => {
      for (const points of [from, to, []]) await this.touch(...points);
    });
  }

  /** The page's timers are off meanwhile, or on a busy machine a finger would count as held. */
  async #briskly(gesture) {
    const timer = await this.page.evaluateHandle(() => {
      const real = window.setTimeout;
      window.setTimeout = () => 0;
      return real;
    });
    await gesture();
    await this.frame();
    await timer.evaluate((real) => void (window.setTimeout = real));
  }

  /** Puts fingers on these points, or moves them there. With none, it lifts them. */
  async touch(...points) {
    this.session ??= await this.page.context().newCDPSession(this.page);
    const type = points.length === 0 ? "touchEnd" : this.isTouching ? "touchMove" : "touchStart";
    this.isTouching = points.length > 0;
    await this.session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
  }

  /** What a screen reader says of each cell, after its row and column. */
  names() {
    return this.page.locator("[role=row]").evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.ariaLabel.split(": ")[1])));
  }

  async name(row, col) {
    return (await this.page.locator(`#cell_${row}_${col}`).getAttribute("aria-label")).split(": ")[1];
  }

  named(row, col, name) {
    return this.page.locator(`#cell_${row}_${col}[aria-label$=": ${name}"]`).waitFor({ state: "attached" });
  }

  /** The picture of a cell without its colours: 1 where it is much lighter or darker than its tile. */
  async shape(row, col) {
    await this.frame();
    return this.page.evaluate(({ x, y, width }) => {
      const canvas = document.querySelector("canvas");
      const [{ left, top }, side] = [canvas.getBoundingClientRect(), Math.round(0.6 * width * devicePixelRatio)];
      const { data } = canvas.getContext("2d").getImageData((x - left + 0.2 * width) * devicePixelRatio, (y - top + 0.2 * width) * devicePixelRatio, side, side);
      const light = (at) => data[4 * at] + data[4 * at + 1] + data[4 * at + 2];
      return Array.from({ length: side * side }, (_, at) => Number(Math.abs(light(at) - light(0)) > 150));
    }, await this.box(row, col));
  }

  /** Fills in the settings, and starts a game with them unless `starts` is false. */
  async set({ level, ...others }, starts = true) {
    await this.press(/^Settings/);
    if (level) await this.page.check(`[name=level][value=${level}]`);
    for (const [name, value] of Object.entries(others)) {
      const control = this.page.locator(`#settings [name=${name}]`);
      await (typeof value === "number" ? control.fill(String(value)) : control.selectOption(value));
    }
    await this.press(starts ? "Start a game" : "Close");
  }

  /** This tab's game, as it is stored. */
  async game() {
    await this.idle();
    const entry = await this.page.evaluate(() => localStorage.getItem(JSON.parse(sessionStorage.getItem("minegrid-play")).key));
    return Minefield.fromBytes(Buffer.from(JSON.parse(JSON.parse(entry).state).game, "base64url"));
  }

  /** Opens every safe cell that is left, and gives the number of clicks that this took. */
  async win(use = "click") {
    const game = await this.game();
    const before = game.undoCount;
    for (const pos of cellsOf(game.layout, ".")) {
      if (game.cell(...pos) >= 0) continue;
      game.reveal(...pos);
      await this[use](...pos);
    }
    await this.sees("You won");
    return game.undoCount - before;
  }

  async paste(text) {
    await this.press("Analyse");
    await this.press("Paste");
    await this.page.fill("textarea", text);
    await this.press("Read it");
  }

  upload(name, content) {
    return this.page.setInputFiles("#file", { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
  }

  async shoot(name) {
    if (!process.env.SCREENSHOTS) return;
    await this.frame();
    await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }
}
