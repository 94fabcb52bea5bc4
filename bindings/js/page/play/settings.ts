// The settings for a new game. Their form says which values are allowed, and what each is called.
import { type Difficulty, type Guesses, Minefield, type Options, type Preset, type Topology } from "minegrid/slim";
import { element, field } from "../dom.js";
import { lasting, thisTab } from "../storage/store.js";
import { capitalised, reasonFor } from "../words.js";
import { Session } from "./session.js";

const KEY = "minegrid-settings";
const form = element<HTMLFormElement>("settings");

type Settings = Record<string, unknown>;

function value(name: string): string {
  return field(form, name).value;
}

function names(): string[] {
  return [...form.querySelectorAll<HTMLInputElement | HTMLSelectElement>("[name]")].map(({ name }) => name);
}

function enableSize(): void {
  element<HTMLFieldSetElement>("custom-size").disabled = value("level") !== "custom";
}

/** A stored value that the form does not offer gives way to the default. */
function fill(stored: Settings): void {
  form.reset();
  element<HTMLFieldSetElement>("custom-size").disabled = false;
  for (const name of names()) {
    const [control, before] = [field(form, name), value(name)];
    if (typeof stored[name] === "string") control.value = stored[name];
    if (control.value === "" || control.validity?.valid === false) control.value = before;
  }
  enableSize();
}

function sizeOptions(topology: Topology): Options {
  if (value("level") === "custom") return { rows: Number(value("rows")), cols: Number(value("cols")), mines: Number(value("mines")) };
  const level = new Minefield({ preset: value("level") as Preset });
  // An upright screen gets the board upright. Hexagons wrap only with an even number of rows.
  const [rows, cols] = innerWidth < innerHeight ? [level.cols, level.rows] : [level.rows, level.cols];
  return { rows: rows + (topology === "hex-torus" ? rows % 2 : 0), cols, mines: level.mines as number };
}

/** Its title is the level and each unusual setting, and games with the same ones compete for a best time. */
function sessionOfForm(): Session {
  const [topology, solvable] = [value("topology") as Topology, value("solvable")];
  const size = sizeOptions(topology);
  const game = new Minefield({
    ...size,
    topology,
    firstReveal: "opening",
    lives: Number(value("lives")),
    guesses: value("guesses") as Guesses,
    noGuess: solvable !== "off",
    difficulty: solvable === "off" || solvable === "any" ? undefined : (solvable as Difficulty),
  });
  const level = value("level") === "custom" ? `${size.rows}×${size.cols}/${size.mines}` : value("level");
  const unusual = [...form.querySelectorAll("select")].filter((select) => select.selectedOptions[0].dataset.title);
  const title = [capitalised(level), ...unusual.map((select) => select.selectedOptions[0].dataset.title)].join(" · ");
  const category = [level, ...unusual.map((select) => `${select.name}=${select.value}`).sort()].join(" ");
  return new Session(game, title, { category, countsDown: value("numbers") === "countdown", questionMarks: value("marks") === "questions" });
}

/** A tab goes on with its own settings, and a new tab takes the latest of any. */
function current(): Settings {
  return (thisTab.text(KEY) === null ? lasting : thisTab).read(KEY);
}

/** Stored settings that the engine refuses give way to the defaults. */
export function newSession(): Session {
  try {
    fill(current());
    return sessionOfForm();
  } catch {
    fill({});
    return sessionOfForm();
  }
}

/** The dialog shows the latest settings of any tab, so that a change here loses none that was made there. */
export function showSettings(): void {
  fill(lasting.read(KEY));
  element("settings-problem").textContent = "";
  element<HTMLDialogElement>("settings-dialog").showModal();
}

function keep(settings: Settings): void {
  for (const store of [lasting, thisTab]) store.write(KEY, settings);
}

/**
 * Settings are kept only once they have started a game. The engine may still find no board for them at
 * the first click, so `begin` also gets a way to bring back the earlier ones.
 */
export function listenToSettings(begin: (session: Session, revert: () => void) => void): void {
  form.addEventListener("change", enableSize);
  form.addEventListener("submit", (event) => {
    try {
      const [session, earlier] = [sessionOfForm(), current()];
      keep(Object.fromEntries(names().map((name) => [name, value(name)])));
      begin(session, () => keep(earlier));
    } catch (error) {
      event.preventDefault();
      element("settings-problem").textContent = reasonFor(error);
    }
  });
}
