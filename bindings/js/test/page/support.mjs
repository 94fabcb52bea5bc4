// A player who uses the page as a person would. `SCREENSHOTS` may name a folder for pictures.
import { join } from "node:path";
import { Minefield } from "minegrid";
import { ADDRESS, DESKTOP, downloaded, IS_FIREFOX, profile } from "./browser.mjs";

export { ADDRESS, DESKTOP, PHONE, phone, profile } from "./browser.mjs";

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

export const isWithin = (inner, outer) => inner.x >= outer.x && inner.y >= outer.y && inner.x + inner.width <= outer.x + outer.width + 1 && inner.y + inner.height <= outer.y + outer.height + 1;

/** The positions of a layout that show `symbol`. */
export function cellsOf(layout, symbol) {
  const rows = layout.split("\n").filter((line) => !line.includes(":"));
  return rows.flatMap((line, row) => [...line].flatMap((it, col) => (it === symbol ? [[row, col]] : [])));
}

/** Playwright has no fingers for Firefox, so a script in the page sends their events. */
function dispatchTouches([type, points]) {
  for (const [id, { x, y }] of points.entries()) {
    const touch = { pointerType: "touch", pointerId: 10 + id, isPrimary: id === 0, clientX: x, clientY: y };
    document.getElementById("board").dispatchEvent(new PointerEvent(type, touch));
  }
}

export class Player {
  fingers = [];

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

  /** Each step is a cell to move to, or a button with `+` for its press or `-` for its release. */
  async mouse(...steps) {
    for (const step of steps) {
      if (Array.isArray(step)) await this.centre(...step).then(({ x, y }) => this.page.mouse.move(x, y));
      else await this.page.mouse[step[0] === "+" ? "down" : "up"]({ button: step.slice(1) });
    }
  }

  async tap(row, col) {
    await this.tapAt(await this.centre(row, col));
  }

  tapAt(point) {
    return this.#briskly(() => this.touch(point).then(() => this.touch()));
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
    const type = points.length === 0 ? "touchEnd" : this.fingers.length > 0 ? "touchMove" : "touchStart";
    const named = points.length > 0 ? points : this.fingers;
    this.fingers = points;
    if (IS_FIREFOX) return this.page.evaluate(dispatchTouches, [{ touchStart: "pointerdown", touchMove: "pointermove", touchEnd: "pointerup" }[type], named]);
    this.session ??= await this.page.context().newCDPSession(this.page);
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
      await (typeof value === "number" ? this.type(control, value) : control.selectOption(value));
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

  /** `answer` is the button to press when the page asks whether the board goes on. */
  async paste(text, answer) {
    await this.press("Analyse");
    await this.press("Paste");
    await this.page.fill("textarea", text);
    await this.press("Read it");
    if (answer) await this.press(answer);
  }

  async follow(fragment) {
    await this.page.evaluate((hash) => void (location.hash = hash), fragment);
    await this.page.waitForFunction(() => location.hash === "");
  }

  /** Moves the page's clock on, without a wait. */
  pass(seconds) {
    return this.page.evaluate((more) => {
      const now = performance.now.bind(performance);
      performance.now = () => now() + 1000 * more;
    }, seconds);
  }

  /** Leaves the page, so that it gets the events of a tab that closes. */
  async close() {
    await this.page.goto("about:blank");
    await this.page.close();
  }

  save(name = "Save replay") {
    return downloaded(this.page, () => this.press(name));
  }

  /** Types over what a field holds. Playwright's `fill` only adds to a number in Firefox. */
  async type(field, number) {
    await field.press("ControlOrMeta+a");
    await field.pressSequentially(String(number));
  }

  /** The figures of the result or of the review by their names, once the luck is known. */
  async figures(parent = "#result") {
    await this.sees(/Luck[<>]?\d+%/, parent);
    return Object.fromEntries(await this.page.locator(`${parent} dl > div`).evaluateAll((all) => all.map((it) => [...it.children].map((part) => part.textContent))));
  }

  /** Whether the whole of an element can be seen within another. */
  async showsWithin(inner, outer) {
    return isWithin(await this.page.locator(inner).boundingBox(), await this.page.locator(outer).boundingBox());
  }

  /** The colour of a cell's tile, beside its sign. */
  async colour(row, col) {
    await this.frame();
    return this.page.evaluate(({ x, y, width }) => {
      const canvas = document.querySelector("canvas");
      const { left, top } = canvas.getBoundingClientRect();
      return String(canvas.getContext("2d").getImageData((x - left + 0.18 * width) * devicePixelRatio, (y - top + 0.5 * width) * devicePixelRatio, 1, 1).data);
    }, await this.box(row, col));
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
