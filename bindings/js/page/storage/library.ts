// The dialog that lists the shelf.
import { button, element, make } from "../dom.js";
import { discard, entries, type Entry } from "./shelf.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** `inUse` has the keys of the entries that this tab has open, which cannot be deleted. */
export function showLibrary(inUse: string[], open: (entry: Entry) => void): void {
  const dialog = element<HTMLDialogElement>("library");
  const items = entries().map((entry) => {
    const when = WHEN.format(Math.min(Math.abs(entry.used), Date.now()));
    const opener = button(() => {
      dialog.close();
      open(entry);
    }, make("strong", "", entry.title), make("small", "", `${entry.progress} · ${when}`));
    const remover = button(() => {
      if (!entry.isDisposable && remover.textContent === "Delete") return void (remover.textContent = "Really delete?");
      discard(entry.key);
      item.remove();
      element("library-title").focus();
    }, "Delete");
    const item = make("li", "", opener, inUse.includes(entry.key) ? make("small", "", "Open now") : remover);
    return item;
  });
  element("library-list").replaceChildren(...items);
  dialog.showModal();
}
