// The packed package, installed outside the checkout, under the tools that people use.
// `CHROMIUM` may name the browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import * as esbuild from "esbuild";
import { chromium } from "playwright-core";
import sirv from "sirv";
import * as vite from "vite";

const root = mkdtempSync(join(tmpdir(), "minegrid-"));
const installed = join(root, "node_modules/minegrid");
const write = (name, text) => writeFileSync(join(root, name), text);
const node = (...values) => execFileSync(process.execPath, values, { cwd: root, encoding: "utf8" }).trim();
const packed = execFileSync("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", root], { encoding: "utf8" });
write("package.json", "{}");
execFileSync("npm", ["install", "--no-audit", packed.trim()], { cwd: root });

const executablePath = process.env.CHROMIUM ?? process.env.PATH.split(delimiter).map((it) => join(it, "chromium")).find(existsSync);
const browser = await chromium.launch({ executablePath });
const server = createServer(sirv(root, { dev: true }));
await new Promise((done) => server.listen(0, "127.0.0.1", done));
after(async () => {
  await browser.close();
  server.close();
  rmSync(root, { recursive: true });
});

/** The title that a page's script sets. */
async function titleOf(path) {
  const page = await browser.newPage();
  const failed = new Promise((_, fail) => page.on("pageerror", fail));
  const titled = page.goto(`http://127.0.0.1:${server.address().port}/${path}`).then(() => page.waitForFunction("document.title"));
  await Promise.race([failed, titled]);
  return page.title().finally(() => page.close());
}

const PLAY = "new Minefield({ rows: 1, cols: 3, mines: 0 }).reveal(0, 0).status";
const DIST = "/node_modules/minegrid/dist";

test("the package has its version and both licences", () => {
  const { version } = JSON.parse(readFileSync(join(installed, "package.json")));
  assert.equal(node("-p", 'require("minegrid").version'), version);
  assert.match(readFileSync("Cargo.toml", "utf8"), new RegExp(`^version = "${version}"`, "m"));
  for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) assert.deepEqual(readFileSync(join(installed, name)), readFileSync(`../../${name}`));
});

test("the package has the notice of each crate that is compiled into it", () => {
  const notices = readFileSync(join(installed, "THIRD-PARTY.yml"), "utf8");
  const tree = ["tree", "--locked", "--edges", "normal,no-proc-macro", "--target", "wasm32-unknown-unknown", "--prefix", "none"];
  const crates = [...execFileSync("cargo", tree, { encoding: "utf8" }).matchAll(/^(?!minegrid)(\S+) v(\S+)/gm)];
  const missing = crates.filter(([, name, version]) => !notices.includes(`package_name: ${name}\n  package_version: ${version}\n`));
  assert.ok(crates.length > 10);
  assert.deepEqual(missing.map(([crate]) => crate), [], "run `npm run notices`");
  assert.match(notices, /Redistributions in binary form must reproduce/);
  assert.doesNotMatch(notices, /NOT FOUND/);
});

test("Node gets one engine by import and by require, from either entry", () => {
  write("both.cjs", `const { Minefield } = require("minegrid");
    Promise.all([import("minegrid"), import("minegrid/slim")]).then((all) => console.log(${PLAY}, all.every((it) => it.Minefield === Minefield)));`);
  assert.equal(node("both.cjs"), "won true");
});

test("a worker under Node answers a message that was sent at once", () => {
  write("thread.mjs", `import { parentPort, Worker } from "node:worker_threads"; import { Minefield } from "minegrid";
    if (parentPort) parentPort.once("message", () => parentPort.postMessage(${PLAY}));
    else new Worker("./thread.mjs").on("message", console.log).postMessage("play");`);
  assert.equal(node("thread.mjs"), "won");
});

test("the slim entry under Node says when it is not loaded, and takes bytes or a module", () => {
  const start = `const { init, initSync, Minefield } = require("minegrid/slim");
    const bytes = require("node:fs").readFileSync(require.resolve("minegrid/minegrid.wasm"));`;
  assert.equal(node("-e", `${start} try { ${PLAY} } catch (error) { console.log(error.code) }`), "not-loaded");
  assert.equal(node("-e", `${start} try { initSync(bytes.subarray(9)) } catch (error) { console.log(error.code) }`), "not-loaded");
  assert.equal(node("-p", `${start} initSync(bytes); ${PLAY}`), "won");
  assert.equal(node("-e", `${start} init(WebAssembly.compile(bytes)).then(() => console.log(${PLAY}))`), "won");
});

test("esbuild bundles it with no setting, for a page and for Node", async () => {
  write("app.js", `import { Minefield } from "minegrid"; if (globalThis.document) document.title = ${PLAY}; else console.log(${PLAY});`);
  for (const platform of ["node", "browser"]) {
    const { warnings } = await esbuild.build({ absWorkingDir: root, entryPoints: ["app.js"], bundle: true, platform, outfile: "bundle.js" });
    assert.deepEqual([warnings, node("bundle.js")], [[], "won"]);
  }
  write("bundle.html", '<script src="bundle.js"></script>');
  assert.equal(await titleOf("bundle.html"), "won");
});

test("Vite builds it with no setting, with a worker", async () => {
  write("vite-worker.js", `import { Minefield } from "minegrid"; onmessage = () => postMessage(${PLAY});`);
  write("index.html", `<script type="module">import { Minefield } from "minegrid";
    const worker = new Worker(new URL("./vite-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => (document.title = data + " " + ${PLAY}); worker.postMessage("play");</script>`);
  await vite.build({ root, base: "./", logLevel: "error" });
  assert.equal(await titleOf("dist/"), "won won");
});

test("a page and its worker import it with no bundler, and no message is lost", async () => {
  write("worker.js", `import { Minefield } from "${DIST}/index.js"; onmessage = () => postMessage(${PLAY});`);
  write("plain.html", `<script type="module">import { Minefield } from "${DIST}/index.js";
    const worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = ({ data }) => (document.title = data + " " + ${PLAY}); worker.postMessage("play");</script>`);
  assert.equal(await titleOf("plain.html"), "won won");
});

test("the slim entry in a page loads from a URL, after one that fails", async () => {
  write("slim.html", `<script type="module">import { init, Minefield } from "${DIST}/slim.js";
    const failure = await init("missing.wasm").catch((error) => error.message);
    await init(new URL("${DIST}/minegrid.wasm", location));
    document.title = failure + ", " + ${PLAY};</script>`);
  assert.equal(await titleOf("slim.html"), "the WebAssembly did not load: the server answered 404, won");
});

test("the types compile in a strict project with no DOM, and have no any", () => {
  const program = `import { Minefield, type Pos, Snapshot, Solver, type View } from "minegrid";
    import { init } from "minegrid/slim";
    const view: View = Snapshot.fromCells([[1, -1]], { mines: 1 }).clone();
    export const safe: Pos[] = new Solver().safeCells(view);
    export const loaded: Promise<void> = init("minegrid.wasm");
    export const luck: number = new Solver().review(new Minefield({ preset: "expert" }).clone()).summary.luck;
    // @ts-expect-error
    new Minefield({ preset: "huge" });`;
  for (const name of ["typed.mts", "typed.cts"]) write(name, program);
  const tsc = [createRequire(import.meta.url).resolve("typescript/bin/tsc"), "--noEmit", "--strict", "--exactOptionalPropertyTypes", "--lib", "es2022", "--target", "es2022"];
  assert.equal(node(...tsc, "--module", "node16", "typed.mts", "typed.cts"), "");
  assert.equal(node(...tsc, "--module", "esnext", "--moduleResolution", "bundler", "typed.mts"), "");
  write("typed.ts", program);
  assert.equal(node(...tsc, "--module", "commonjs", "typed.ts"), "");
  const types = readdirSync(installed, { recursive: true }).filter((name) => name.endsWith(".d.ts"));
  assert.ok(types.length > 10);
  for (const name of types) assert.doesNotMatch(readFileSync(join(installed, name), "utf8").replace(/\/\*.*?\*\//gs, ""), /\bany\b/, name);
});

test("the WebAssembly does not grow unnoticed", () => {
  const size = gzipSync(readFileSync(join(installed, "dist/minegrid.wasm")), { level: 9 }).length;
  assert.ok(size < 551_000, `${size} bytes`);
});
