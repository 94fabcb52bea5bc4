// The default entry. It carries the WebAssembly in its own text, so it needs no set-up.
import { initSync } from "./slim.js";

/** The build puts in `minegrid.wasm` as Base64. */
declare const WEBASSEMBLY: string;

const letters = atob(WEBASSEMBLY);
const bytes = new Uint8Array(letters.length);
for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
initSync(bytes);

export * from "./slim.js";
