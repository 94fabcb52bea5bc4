// Loads the engine and starts the page, or says why it cannot.
import { init } from "minegrid/slim";
import { App } from "./app.js";
import { listenToBrowser, listenToControls } from "./controls.js";
import { element } from "./dom.js";
import { Searcher } from "./search/searcher.js";

async function loadEngine(): Promise<WebAssembly.Module> {
  const response = await fetch("dist/minegrid.wasm");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const engine = await WebAssembly.compile(await response.arrayBuffer());
  await init(engine);
  return engine;
}

try {
  Searcher.engine = await loadEngine();
  element("app").hidden = false;
  const app = new App();
  listenToControls(app);
  listenToBrowser(app);
  app.start();
  element("loading").remove();
} catch (error) {
  console.warn(error);
  element("app").hidden = true;
  element("loading").classList.add("failed");
  element("loading-text").textContent = "The game did not load. Check your connection, and that this browser allows WebAssembly. Your games are safe.";
}
