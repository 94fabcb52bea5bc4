// The settings for a new game. Their form holds them, and says which values are allowed.
import { type Difficulty, type Guesses, Minefield, type Options, type Preset, type Topology } from "minegrid/slim";
import { element, field } from "../dom.js";
import { lasting } from "../storage/store.js";

const KEY = "minegrid-settings";
const form = element<HTMLFormElement>("settings");

export interface Setup {
  game: Minefield;
  /** The level, and then each setting that is not the usual one. */
  title: string;
  /** Games compete for a best time if they have the same category. */
  category: string;
  countsDown: boolean;
}

function value(name: string): string {
  return field(form, name).value;
}

function controls(): (HTMLInputElement | HTMLSelectElement)[] {
  return [...form.querySelectorAll<HTMLInputElement | HTMLSelectElement>("[name]")];
}

function enableSize(): void {
  element<HTMLFieldSetElement>("custom-size").disabled = value("level") !== "custom";
}

export function resetSettings(): void {
  form.reset();
  enableSize();
}

/** A stored value that the form does not offer gives way to the default. */
export function restoreSettings(): void {
  const stored = lasting.read(KEY);
  element<HTMLFieldSetElement>("custom-size").disabled = false;
  for (const { name } of controls()) {
    const [control, before] = [field(form, name), value(name)];
    if (typeof stored[name] === "string") control.value = stored[name];
    if (control.value === "" || control.validity?.valid === false) control.value = before;
  }
  enableSize();
  form.onchange = (): void => {
    enableSize();
    if (form.checkValidity()) lasting.write(KEY, Object.fromEntries(controls().map(({ name }) => [name, value(name)])));
  };
}

function sizeOptions(topology: Topology): Options {
  if (value("level") === "custom") return { rows: Number(value("rows")), cols: Number(value("cols")), mines: Number(value("mines")) };
  const level = new Minefield({ preset: value("level") as Preset });
  // An upright screen gets the board upright. Hexagons wrap only with an even number of rows.
  const [rows, cols] = innerWidth < innerHeight ? [level.cols, level.rows] : [level.rows, level.cols];
  return { rows: rows + (topology === "hex-torus" ? rows % 2 : 0), cols, mines: level.mines as number };
}

export function newSetup(): Setup {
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
  const unusual = [...form.querySelectorAll("select")].filter((select) => select.selectedIndex > 0);
  return {
    game,
    title: [level.charAt(0).toUpperCase() + level.slice(1), ...unusual.map((select) => select.selectedOptions[0].dataset.title)].join(" · "),
    category: [level, ...unusual.map((select) => `${select.name}=${select.value}`).sort()].join(" "),
    countsDown: value("numbers") === "countdown",
  };
}
