// The solver's advice, as marks on the board and a sentence.
import type { Pos } from "minegrid/slim";
import type { Board } from "./board/board.js";
import type { Marked } from "./board/scene.js";
import { offer, say } from "./note.js";
import type { Advice } from "./search/jobs.js";
import { chanceText, place } from "./words.js";

export interface Lesson {
  text: string;
  /** The cells to act on come first, and then the numbers that prove it. */
  marks: Marked[];
}

export function lessonOf({ step, guess }: Advice): Lesson {
  if (step) {
    const marks = [
      ...step.safe.map((pos): Marked => ({ pos, mark: "safe", risk: 0 })),
      ...step.mines.map((pos): Marked => ({ pos, mark: "mine", risk: 1 })),
      ...step.clues.map((pos): Marked => ({ pos, mark: "clue" })),
    ];
    return { text: step.text, marks };
  }
  if (!guess) return { text: "No cell is left to open.", marks: [] };
  const pos: Pos = [guess.row, guess.col];
  const risk = `${guess.isExact ? "a" : "an estimated"} risk of ${chanceText(guess.risk)}`;
  return { text: `No cell is certainly safe. The best guess is ${place(pos)}, with ${risk}.`, marks: [{ pos, mark: "guess", risk: guess.risk }] };
}

/** A board that moved by itself would put another cell under the player's finger, so cells out of sight get a button. */
export function teach(board: Board, { text, marks }: Lesson): void {
  const cells = marks.map(({ pos }) => pos);
  const guide = offer("Show me where", () => {
    guide.remove();
    board.point(cells);
  });
  guide.className = "guide";
  say(text, ...(cells.every((pos) => board.shows(pos)) ? [] : [guide]));
}
