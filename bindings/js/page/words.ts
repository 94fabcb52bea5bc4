// How the page words numbers, cells and errors.
import { MinegridError, type Pos } from "minegrid/slim";

/** Only what is certain is rounded to 0 or 100. */
export function percent(chance: number): number {
  return chance === 0 || chance === 1 ? 100 * chance : Math.min(99, Math.max(1, Math.round(100 * chance)));
}

export function chanceText(chance: number): string {
  return chance > 0 && chance < 0.01 ? "<1%" : chance > 0.99 && chance < 1 ? ">99%" : `${percent(chance)}%`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function listed(items: string[]): string {
  return new Intl.ListFormat("en").format(items);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** The engine's sentences name a cell in the same way. */
export function place([row, col]: Pos): string {
  return `(${row}, ${col})`;
}

export function clockTime(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

export function exactTime(seconds: number): string {
  return `${seconds.toFixed(2)} s`;
}

/** The engine words these refusals for programmers. */
const PLAIN: Record<string, string> = {
  "over-budget": "This position is too tangled for the solver to count.",
  "too-few-rows": "This board has too few rows for its edges to be joined.",
  "too-few-cols": "This board has too few columns for its edges to be joined.",
  "odd-rows": "Hexagons need an even number of rows for their edges to be joined.",
  "out-of-memory": "The browser has run out of memory.",
};

/** An error of the page's own, whose message is meant for the player. */
export class Refusal extends Error {}

export function codeOf(error: unknown): string | null {
  return error instanceof MinegridError ? error.code : null;
}

/** Other errors are faults of the page. They go to the console, since they mean nothing to a player. */
export function reasonFor(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  if (error instanceof MinegridError) return PLAIN[error.code] ?? `${capitalised(error.message).replace(/`([^`]*)`/g, "“$1”")}.`;
  console.error(error);
  return "Something went wrong. Please try again.";
}
