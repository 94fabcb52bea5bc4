// The entry for pages and bundlers.
import load from "./native.js";

await load({ module_or_path: new URL("./native_bg.wasm", import.meta.url) });

export * from "./api.js";
