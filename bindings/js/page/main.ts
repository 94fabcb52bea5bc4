// The page's controls. All text goes through `textContent`, so none becomes markup.
import { Cell, type Minefield, type Pos, Solver } from "minegrid";
import { Board } from "./board.js";
import { fromForm, fromPaste, keep, kept, linkTo, unpack } from "./games.js";

function element<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

const [rules, paste] = [element<HTMLFormElement>("rules"), element<HTMLFormElement>("paste")];
const isOn = (id: string): boolean => element(id).ariaPressed === "true";
const solver = new Solver();
const board = new Board(element("board"), (pos, flags) => run(() => play(pos, flags || isOn("flagging"))));
let game = kept() ?? fromForm(new FormData(rules));
let advice: Pos[] = [];

/** Runs a command, and shows the game with what the command said or threw. */
function run(command: () => string | void): void {
  let [message, odds]: [string, Float64Array | null] = ["", null];
  advice = [];
  try {
    message = command() ?? "";
    if (isOn("odds") && game.status === "playing") odds = solver.probabilities(game);
  } catch (error) {
    message = `Sorry: ${error instanceof Error ? error.message : String(error)}`;
  }
  const { status, safeStart, minesLeft } = game;
  if (safeStart && advice.length === 0) [advice, message] = [[safeStart], message || "Start at the marked cell."];
  board.draw(game, { odds, advice });
  const counters = `Mines left: ${minesLeft ?? "unknown"}${game.lives > 1 ? ` · Lives: ${game.livesLeft}` : ""}`;
  const score = { won: "You won!", lost: "Kaboom! You lost.", playing: counters }[status];
  Object.assign(element("score"), { textContent: score, className: status });
  element("message").textContent = message;
  keep(game);
}

function begin(next: Minefield): void {
  game = next;
  board.lay(game);
}

function play([row, col]: Pos, flags: boolean): void {
  const code = game.cells()[row * game.cols + col];
  if (game.status !== "playing" || code === Cell.Exploded) return;
  if (code >= 0) game.chord(row, col);
  else if (flags) game.toggleFlag(row, col);
  else if (code !== Cell.Flagged) game.reveal(row, col);
}

function hint(): string {
  const certain = solver.hint(game);
  const best = certain ?? solver.bestMove(game);
  if (best === null) return "The game is over.";
  advice = [[best.row, best.col], ...(certain?.clues ?? [])];
  if ("clues" in best) return `The marked cell is ${best.isMine ? "a mine" : "safe"}, by the ${best.usesTotal ? "mine total" : "shaded numbers"}.`;
  return best.risk === 0 ? "The marked cell is safe." : `No cell is certain. The marked one is the best guess, at ${(100 * best.risk).toFixed(0)}% risk.`;
}

function share(): string {
  const link = linkTo(game);
  if (link === null) return "Make the first move, which places the mines.";
  // The link is shown too, for where there is no clipboard.
  navigator.clipboard?.writeText(link).catch((error: unknown) => console.warn(error));
  return `A link to this board: ${link}`;
}

/** The link is taken out of the address, so that a reload goes on with the game. */
function followLink(): void {
  const packed = location.hash.slice(1);
  if (packed === "") return;
  history.replaceState(null, "", location.pathname);
  begin(unpack(packed));
}

const toggle = (id: string) => (): void => element(id).setAttribute("aria-pressed", String(!isOn(id)));
const newGame = (): void => begin(fromForm(new FormData(rules)));
const buttons: Record<string, () => string | void> = {
  flagging: toggle("flagging"),
  odds: toggle("odds"),
  undo: () => (game.undo() ? "" : "There is nothing to undo."),
  hint,
  share,
};
const keys: Record<string, () => string | void> = { h: hint, p: buttons.odds, u: buttons.undo, n: newGame };

for (const [id, command] of Object.entries(buttons)) element(id).addEventListener("click", () => run(command));
addEventListener("keydown", (event) => {
  const isTyping = (event.target as Element).matches("textarea, input, select");
  const command = keys[event.key.toLowerCase()];
  if (command && !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey) run(command);
});
addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", () => run(followLink));
rules.addEventListener("submit", () => run(newGame));
paste.addEventListener("submit", () => {
  const form = new FormData(paste);
  run(() => {
    begin(fromPaste(String(form.get("text")), String(form.get("mines"))));
    return game.openCount > 0 ? "The hidden mines were drawn at random to fit this position." : "";
  });
});
board.lay(game);
run(followLink);
