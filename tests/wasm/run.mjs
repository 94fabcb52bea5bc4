// Calls every `check_` export of a WebAssembly module. Usage: node run.mjs MODULE.wasm [NUMBER]
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const checks = Object.keys(instance.exports).filter((name) => name.startsWith("check_"));
if (checks.length === 0) throw new Error("the module exports no check");
for (const name of checks) {
  instance.exports[name](Number(process.argv[3]));
  console.log(`wasm32: ${name} ... ok`);
}
