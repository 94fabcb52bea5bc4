// A game's level and rules, in a player's words.
import type { Minefield } from "minegrid/slim";

/** The shorter side, the longer one and the mines. Most other programs have a Beginner of 8×8. */
const LEVELS: Record<string, string> = { "8 8 10": "beginner", "9 9 10": "beginner", "16 16 40": "intermediate", "16 30 99": "expert" };
const CELLS: Record<string, string> = { hex: "hexagons", knight: "knight's moves", orthogonal: "four neighbours" };
const GUESSES = {
  classic: "",
  forgiven: "A guess that was forced never hits a mine.",
  strict: "A guess that was forced never hits a mine, and any other guess always does.",
};

/** The name can be a part of a file's name. */
export function levelOf({ rows, cols, mines }: Minefield): string {
  return LEVELS[`${Math.min(rows, cols)} ${Math.max(rows, cols)} ${mines}`] ?? `${rows}x${cols}`;
}

/** The solver is given so many, so that it plays a board to its end. */
export function hasEndlessLives({ lives, rows, cols }: Minefield): boolean {
  return lives > rows * cols;
}

/** Names each rule that is not the classic one. */
export function rulesOf(game: Minefield): string[] {
  const { topology, noGuess, guesses, lives } = game;
  return [
    CELLS[topology.split("-")[0]],
    /-|torus/.test(topology) && "joined edges",
    noGuess && "no guessing",
    guesses !== "classic" && `${guesses === "strict" ? "strict" : "fair"} guesses`,
    lives > 1 && `${hasEndlessLives(game) ? "endless" : lives} lives`,
  ].filter((rule) => typeof rule === "string");
}

/** This is empty for a classic game. */
export function explainRules(game: Minefield): string {
  const rules = rulesOf(game);
  return rules.length === 0 ? "" : `Rules: ${rules.join(", ")}. ${GUESSES[game.guesses]}`.trim();
}
