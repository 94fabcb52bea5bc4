// Passes the player's clicks and keys, and the browser's events, to the app.
import type { App } from "./app.js";
import { element, field } from "./dom.js";
import { keyOf } from "./keys.js";

const KEYS: Record<string, string> = {
  n: "new", F2: "new", r: "again", u: "undo", h: "hint", p: "odds", g: "games", o: "open", "?": "help",
  "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", Home: "fit", Escape: "cancel", k: "run", ",": "back", ".": "forward",
};

export function listenToControls(app: App): void {
  addEventListener("click", ({ target }) => {
    const clicked = target as HTMLElement;
    if (clicked.closest("[data-close]")) clicked.closest("dialog")?.close();
    const name = clicked.closest<HTMLElement>("[data-command]")?.dataset.command;
    if (name) app.run(name);
  });
  addEventListener("keydown", (event) => {
    const target = event.target as Element;
    const isTyping = target.closest("#total, #note input, dialog[open]") !== null || (target.id === "moves" && event.key === "Home");
    if (isTyping || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    // An arrow leads to the board from anywhere but the panel and the slider, which have a use for it.
    if (event.key.startsWith("Arrow") && !target.closest("#panel, #moves")) element("board").focus();
    const name = KEYS[keyOf(event)];
    if (name && app.run(name)) event.preventDefault();
  });
  const [picker, paste] = [element<HTMLInputElement>("file"), element<HTMLFormElement>("paste")];
  picker.addEventListener("change", () => {
    app.openFile(picker.files?.[0]);
    picker.value = "";
  });
  paste.addEventListener("submit", (event) => {
    event.preventDefault();
    void app.openPasted(field(paste, "text").value);
  });
}

export function listenToBrowser(app: App): void {
  addEventListener("hashchange", () => app.followLink());
  addEventListener("pagehide", () => app.setVisible(false));
  document.addEventListener("visibilitychange", () => app.setVisible(!document.hidden));
  for (const name of ["dragover", "drop"] as const) {
    addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      app.openFile(event.dataTransfer.files[0]);
    });
  }
}
