// Builds the WebAssembly, its glue, the package and the page. `--quick` skips most optimisation.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const profile = process.argv.includes("--quick") ? "quick" : "wasm";
const folder = resolve(process.env.CARGO_TARGET_DIR ?? "target");

/**
 * Standard output is left to `npm pack`, which prints the package's name there.
 * @param {string} program
 * @param {string[]} values
 * @param {Record<string, string>} [more] further variables of the environment
 * @returns {void}
 */
function run(program, values, more = {}) {
  const shell = program === "npm" && process.platform === "win32";
  execFileSync(program, values, { stdio: ["ignore", 2, 2], env: { ...process.env, ...more }, shell });
}

/** @returns {void} */
function checkTools() {
  const libraries = execFileSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
  if (!existsSync(libraries.trim())) {
    console.error(`Rust lacks the target ${TARGET}. Get it with:\n  rustup target add ${TARGET}`);
    console.error(`or, for a Rust from conda-forge, install the package rust-std-${TARGET}.`);
    process.exit(1);
  }
  if (!existsSync("node_modules/binaryen")) run("npm", ["ci", "--include=dev"], { npm_config_dry_run: "false" });
}

/** @returns {void} */
function compile() {
  const flags = [
    "-Ctarget-feature=+simd128",
    // `src/engine.ts` sets the stack pointer back after a call that stopped halfway.
    "-Clink-arg=--export=__stack_pointer",
    // Less inlining makes the download smaller. Below these limits, floods and the solver slow down.
    "-Cllvm-args=--inline-threshold=30",
    "-Cllvm-args=--inlinehint-threshold=130",
    // The file names in panic messages would tell where the package was built.
    `--remap-path-prefix=${homedir()}=~`,
    `--remap-path-prefix=${resolve("../..")}=minegrid`,
  ];
  run("cargo", ["build", "--locked", "--profile", profile, "--target", TARGET], { CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") });
  const wasm = resolve(folder, TARGET, profile, "minegrid_js.wasm");
  run("cargo", ["run", "--locked", "-p", "minegrid-bindgen", "--", wasm, "build/native"]);
}

/**
 * Writes both entries as ES modules and as CommonJS. The default one imports the slim one, so a
 * program that uses both has one engine.
 * @returns {Promise<void>}
 */
async function bundle() {
  const { build } = await import("esbuild");
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  const define = { PACKAGE_VERSION: JSON.stringify(version), WEBASSEMBLY: `"${readFileSync("dist/minegrid.wasm", "base64")}"` };
  // Jest's jsdom has no text codecs. Bundlers take the ES modules, and so never see this `require`.
  const codecs = 'const { TextDecoder, TextEncoder } = globalThis.TextDecoder ? globalThis : require("util");';
  // The glue lists a module once for each function that it imports from there.
  const logOverride = /** @type {const} */ ({ "duplicate-object-key": "silent" });
  const common = { bundle: true, target: "es2022", keepNames: true, define, logOverride };
  await build({ ...common, entryPoints: ["src/slim.ts"], outfile: "dist/slim.js", format: "esm" });
  await build({ ...common, entryPoints: ["src/index.ts"], outfile: "dist/index.js", format: "esm", external: ["./slim.js"] });
  const node = /** @type {const} */ ({ ...common, format: "cjs", platform: "node" });
  await build({ ...node, entryPoints: ["src/slim.ts"], outfile: "dist/node/slim.js", banner: { js: `"use strict";\n${codecs}` } });
  await build({ ...node, entryPoints: ["src/index.ts"], outfile: "dist/node/index.js", external: ["./slim.js"] });
  writeFileSync("dist/node/package.json", '{ "type": "commonjs" }\n');

  // Under Node, `import` gets the classes and the types that `require` gets.
  const names = Object.keys(await import(new URL("../dist/slim.js", import.meta.url).href)).join(", ");
  for (const entry of ["index", "slim"]) {
    writeFileSync(`dist/node/${entry}.mjs`, `import entry from "./${entry}.js";\nexport const { ${names} } = entry;\n`);
    writeFileSync(`dist/${entry}.d.ts`, `export * from "./node/${entry}.js";\n`);
  }

  // The page is bundled too, since its worker gets no import map.
  await build({ entryPoints: ["page/main.ts", "page/worker.ts"], outdir: "page/build", bundle: true, format: "esm", target: "es2022", logOverride });
}

checkTools();
compile();
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
const compiled = readFileSync("build/native/native_bg.wasm");
writeFileSync("dist/minegrid.wasm", profile === "quick" ? compiled : (await import("./shrink.mjs")).shrink(compiled));
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(`../../${licence}`, licence);
await bundle();
for (const project of [".", "page"]) run(process.execPath, ["node_modules/typescript/bin/tsc", "-p", project]);
