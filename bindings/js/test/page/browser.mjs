// A server for the page, and the browser that shows it. That is Chromium, which `CHROMIUM` may
// name, unless `FIREFOX` names the program of a Firefox.
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";
import sirv from "sirv";

/** A wait ends as soon as its condition holds, so only a failure takes this long. */
const PATIENCE = Number(process.env.PATIENCE ?? 120_000);

export const IS_FIREFOX = Boolean(process.env.FIREFOX);

export const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: !IS_FIREFOX, deviceScaleFactor: 2 });
export const DESKTOP = { viewport: { width: 1280, height: 760 } };
export const PHONE = phone(375, 667);

const server = createServer(sirv(".", { dev: true }));
await new Promise((done) => server.listen(0, "127.0.0.1", done));
export const ADDRESS = `http://127.0.0.1:${server.address().port}/`;

const downloadsPath = mkdtempSync(join(tmpdir(), "minegrid-downloads-"));

function launchChromium() {
  const executablePath = process.env.CHROMIUM ?? process.env.PATH.split(delimiter).map((it) => join(it, "chromium")).find(existsSync);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"], timeout: PATIENCE });
}

/** An ordinary Firefox is driven over WebDriver BiDi. Playwright 1.65 needs a command that Firefox 153 lacks, so `package.json` holds it at 1.64. */
function launchFirefox(hasTouch) {
  // The bits are 1 for a coarse pointer, 2 for a fine one and 4 for one that can hover.
  const firefoxUserPrefs = { "ui.primaryPointerCapabilities": hasTouch ? 1 : 6 };
  return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX, firefoxUserPrefs, downloadsPath, timeout: PATIENCE });
}

/** Firefox has one kind of pointer for all its windows, so phones get a second one. */
const browsers = new Map();
function browserFor({ hasTouch = false }) {
  const key = IS_FIREFOX && hasTouch;
  if (!browsers.has(key)) browsers.set(key, IS_FIREFOX ? launchFirefox(hasTouch) : launchChromium());
  return browsers.get(key);
}

after(async () => {
  for (const browser of browsers.values()) await (await browser).close();
  server.close();
  rmSync(downloadsPath, { recursive: true });
});

/** A browser profile of its own. The test fails if one of its pages throws or logs a fault. */
export async function profile(t, screen = DESKTOP) {
  const context = await (await browserFor(screen)).newContext({ reducedMotion: "reduce", ...screen });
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

/** The file that `start` downloads. Playwright hears of none in Firefox, so there the folder is watched. */
export async function downloaded(page, start) {
  if (!IS_FIREFOX) {
    const [download] = await Promise.all([page.waitForEvent("download"), start()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }
  await start();
  for (const end = Date.now() + PATIENCE; Date.now() < end; await pause(20)) {
    // The file stays empty until a second one, with the bytes so far, takes its place.
    const [name, ...others] = readdirSync(downloadsPath);
    const bytes = name && others.length === 0 && !name.endsWith(".part") ? readFileSync(join(downloadsPath, name)) : [];
    if (bytes.length === 0) continue;
    rmSync(join(downloadsPath, name));
    return { name, bytes };
  }
  assert.fail("nothing was downloaded");
}
