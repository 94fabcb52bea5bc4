// The note beside the board, where the page talks to the player.
import { Cell } from "minegrid/slim";
import { button, element, make } from "./dom.js";
import { Cancelled } from "./search/searcher.js";
import { counted, reasonFor } from "./words.js";

export type Command = () => void | Promise<void>;

/** The name of a cell, such as (3, 4), is kept on one line. */
function paragraph(text: string): HTMLElement {
  return make("p", "", ...text.split(/(\(-?\d+, -?\d+\))/).map((part, index) => (index % 2 === 1 ? make("span", "place", part) : part)));
}

export function say(text: string, ...more: Node[]): void {
  element("note").className = "";
  element("note").replaceChildren(...(text ? [paragraph(text)] : []), ...more);
  if (text) element("panel").scrollTop = 0;
}

/** The key says how to read the odds. It stays while the notes change. */
export function showKey(text: string): void {
  element("key").textContent = text;
}

export function complain(text: string): void {
  say(text);
  element("note").className = "problem";
}

/** A button for the note, with the way on. */
export function offer(label: string, command: Command): HTMLButtonElement {
  return button(() => void attempt(command), label);
}

/** Runs a command, and puts what it throws into the note. */
export async function attempt(command: Command): Promise<void> {
  try {
    await command();
  } catch (error) {
    if (!(error instanceof Cancelled)) complain(reasonFor(error));
  }
}

/** Tells a screen reader what a move did. `code` is what its cell now shows. */
export function announceMove(code: number, opened: number): void {
  const mark = code === Cell.Flagged ? "Flagged." : code === Cell.Covered ? "Mark removed." : null;
  element("announcer").textContent = mark ?? `${counted(opened, "cell")} opened.`;
}
