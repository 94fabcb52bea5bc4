// The figures of a game, and the list of its guesses.
import type { Verdict } from "minegrid/slim";
import { button, make } from "../dom.js";
import { Cancelled } from "../search/searcher.js";
import { chanceText, exactTime, reasonFor } from "../words.js";
import type { Film } from "./film.js";

const UNKNOWN = "–";
const RESULTS = { won: "Won", lost: "Lost", playing: "Unfinished" };

function figure(name: string, meaning: string, value: HTMLElement | string): HTMLElement {
  return Object.assign(make("div", "", make("dt", "", name), make("dd", "", value)), { title: meaning });
}

function guessItem({ index, judgement, risk }: Verdict, visit: (move: number) => void): HTMLElement {
  const label = make("span", "", `Move ${index + 1}: ${risk === 1 ? "a certain mine" : judgement}`);
  const picker = button(() => visit(index), label, " ", make("small", "", `${chanceText(risk)} risk`));
  picker.dataset.move = String(index);
  return make("li", "", picker);
}

/** Marks the guess that is on the board, if any is. The list scrolls only if that guess is out of sight. */
export function markGuess(parent: HTMLElement, move: number | null): void {
  for (const picker of parent.querySelectorAll<HTMLElement>("[data-move]")) picker.ariaCurrent = picker.dataset.move === String(move) ? "true" : null;
  parent.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

/** The luck and the guesses follow when the worker has found them. */
export async function showReport(parent: HTMLElement, film: Film, visit: (move: number) => void): Promise<void> {
  const { effort, game: { solvedThreeBv: solved, threeBv, status } } = film;
  const [luck, guesses] = [make("span", "", UNKNOWN), make("div", "guesses")];
  const figures = [
    figure("Time", "From the first reveal to the end", effort ? exactTime(effort.time) : UNKNOWN),
    figure("3BV/s", "The clicks that the cleared part needs without flags, for each second", effort?.time ? (solved / effort.time).toFixed(2) : UNKNOWN),
    figure("Efficiency", "Those needed clicks, over the clicks that were made", effort?.clicks ? `${Math.round((100 * solved) / effort.clicks)}%` : UNKNOWN),
    figure("Luck", "The chance to survive all the guesses of this game", luck),
    figure("3BV", "The clicks that the cleared part needs without flags, and that the whole board does", solved === threeBv ? String(solved) : `${solved}/${threeBv ?? UNKNOWN}`),
    figure("Clicks", "Left clicks, right clicks and chords together", String(effort?.clicks ?? UNKNOWN)),
    figure("Result", "How the game ended", RESULTS[status]),
    figure("Mode", "The rules, and any help that was taken", film.mode),
  ];
  parent.replaceChildren(make("dl", "figures", ...figures), guesses);
  try {
    const findings = await film.judge();
    luck.textContent = chanceText(findings.summary.luck);
    if (findings.guesses.length === 0) return guesses.append(make("p", "", "No move was a guess."));
    const list = make("ol", "", ...findings.guesses.map((guess) => guessItem(guess, visit)));
    guesses.append(list, make("p", "", "Luck is the chance to survive all these guesses. Pick one to see it on the board."));
  } catch (error) {
    const reason = error instanceof Cancelled ? "The review was stopped." : reasonFor(error);
    guesses.append(make("p", "", reason), button(() => void showReport(parent, film, visit), "Review the guesses"));
  }
}
