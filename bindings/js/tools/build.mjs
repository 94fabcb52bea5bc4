// Builds the WebAssembly, its glue, the package and the page.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, rmSync } from "node:fs";
import { resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const folder = resolve(process.env.CARGO_TARGET_DIR ?? "../target");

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

const libraries = execFileSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
if (!existsSync(libraries.trim())) {
  console.error(`Rust lacks the target ${TARGET}. Get it with:\n  rustup target add ${TARGET}`);
  console.error(`or, for a Rust from conda-forge, install the package rust-std-${TARGET}.`);
  process.exit(1);
}
if (!existsSync("node_modules/typescript")) run("npm", ["ci", "--include=dev"], { npm_config_dry_run: "false" });

const vectors = { RUSTFLAGS: "-C target-feature=+simd128" };
run("cargo", ["build", "--locked", "--profile", "wasm", "--target", TARGET], vectors);
const wasm = resolve(folder, TARGET, "wasm/minegrid_js.wasm");
run("cargo", ["run", "--locked", "-p", "minegrid-bindgen", "--", wasm, "build/native"]);

rmSync("dist", { recursive: true, force: true });
cpSync("build/native", "dist", { recursive: true, filter: (path) => !path.endsWith(".d.ts") });
for (const project of [".", "page"]) run(process.execPath, ["node_modules/typescript/bin/tsc", "-p", project]);
