// The dialog that lists the shelf.
import { button, element, make } from "../dom.js";
import { Session } from "../play/session.js";
import { askToKeep } from "./persistence.js";
import { discard, entries, type Entry } from "./shelf.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
/** A game is barely begun if its flags and its solved 3BV come to no more than this, and to a quarter of its 3BV at most. */
const FEW_CLICKS = 12;
const GROUPS = ["In play", "Finished", "Barely begun"] as const;

type Group = (typeof GROUPS)[number];

function groupOf(entry: Entry): Group {
  if (entry.kind !== "play") return entry.isDisposable ? "Barely begun" : "In play";
  try {
    const { status, solvedThreeBv, flagCount, threeBv } = Session.open(entry).game;
    if (status !== "playing") return "Finished";
    return solvedThreeBv + flagCount <= Math.min(FEW_CLICKS, (threeBv ?? Infinity) / 4) ? "Barely begun" : "In play";
  } catch {
    // A game that this release cannot read must not be cleared along with others.
    return "In play";
  }
}

/** The button that deletes appears beside the one that was pressed, so a double click deletes nothing. */
function remover(label: string, question: string, remove: () => void): HTMLElement {
  const confirmer = Object.assign(button(remove, question), { className: "danger", hidden: true });
  const asker = button(() => {
    confirmer.hidden = !confirmer.hidden;
    asker.textContent = confirmer.hidden ? label : "Keep";
  }, label);
  return make("div", "remover", confirmer, asker);
}

/** `inUse` has the keys of the entries that this tab has open, which cannot be deleted. */
export function showLibrary(inUse: string[], open: (entry: Entry) => void, news = ""): void {
  const dialog = element<HTMLDialogElement>("library");
  const unfolded = new Set<Group>(["In play", "Finished"]);

  function remove(gone: Entry[]): void {
    for (const { key } of gone) discard(key);
    fill();
    element("library-title").focus();
  }

  function item(entry: Entry): HTMLElement {
    const when = WHEN.format(Math.min(Math.abs(entry.used), Date.now()));
    const opener = button(() => {
      dialog.close();
      open(entry);
    }, make("strong", "", entry.title), make("small", "", `${entry.progress} · ${when}`));
    return make("li", "", opener, inUse.includes(entry.key) ? make("small", "", "Open now") : remover("Delete", "Really delete?", () => remove([entry])));
  }

  function section(name: Group, members: Entry[]): HTMLElement {
    const idle = members.filter(({ key }) => !inUse.includes(key));
    const clear = name !== "In play" && idle.length > 1 ? [remover("Delete all", `Really delete ${idle.length}?`, () => remove(idle))] : [];
    const list = make("details", "", make("summary", "", `${name} (${members.length})`), make("ul", "", ...members.map(item)));
    list.open = unfolded.has(name) || members.length <= 3;
    list.ontoggle = (): void => void (list.open ? unfolded.add(name) : unfolded.delete(name));
    return make("section", "", list, ...clear);
  }

  function fill(): void {
    const all = entries().map((entry) => ({ entry, group: groupOf(entry) }));
    const members = (name: Group): Entry[] => all.filter(({ group }) => group === name).map(({ entry }) => entry);
    element("library-list").replaceChildren(...GROUPS.flatMap((name) => (members(name).length > 0 ? section(name, members(name)) : [])));
  }

  fill();
  element("library-news").textContent = news;
  dialog.showModal();
  void askToKeep().then((isKept) => (element("library-risk").hidden = isKept));
}
