// The figures of a game, and the list of its guesses.
import type { Verdict } from "minegrid/slim";
import { button, make } from "../dom.js";
import { Cancelled } from "../search/searcher.js";
import { exactTime, percent, reasonFor } from "../words.js";
import type { Film } from "./film.js";

const UNKNOWN = "–";

function figure(name: string, meaning: string, value: HTMLElement | string): HTMLElement {
  return Object.assign(make("div", "", make("dt", "", name), make("dd", "", value)), { title: meaning });
}

function guessItem({ index, judgement, risk }: Verdict, visit: (move: number) => void): HTMLElement {
  const label = make("span", "", `Move ${index + 1}: ${risk === 1 ? "a certain mine" : judgement}`);
  return make("li", "", button(() => visit(index), label, " ", make("small", "", `${percent(risk)}% risk`)));
}

/** The luck and the guesses follow when the worker has found them. */
export async function showReport(parent: HTMLElement, film: Film, visit: (move: number) => void): Promise<void> {
  const { time, threeBvPerSecond, efficiency } = film.figures;
  const [luck, guesses] = [make("span", "", UNKNOWN), make("div", "guesses")];
  const figures = [
    figure("Time", "From the first reveal to the end", time === null ? UNKNOWN : exactTime(time)),
    figure("3BV/s", "The clicks that the cleared part needs without flags, for each second", threeBvPerSecond?.toFixed(2) ?? UNKNOWN),
    figure("Efficiency", "Those needed clicks, over the clicks that were made", efficiency === null ? UNKNOWN : `${Math.round(100 * efficiency)}%`),
    figure("Luck", "The chance to survive all the guesses of this game", luck),
  ];
  parent.replaceChildren(make("dl", "figures", ...figures), guesses);
  try {
    const findings = await film.judge();
    luck.textContent = `${percent(findings.summary.luck)}%`;
    if (findings.guesses.length === 0) return guesses.append(make("p", "", "No move was a guess."));
    const list = make("ol", "", ...findings.guesses.map((guess) => guessItem(guess, visit)));
    guesses.append(list, make("p", "", "Luck is the chance to survive all these guesses. Pick one to see it on the board."));
  } catch (error) {
    const reason = error instanceof Cancelled ? "The review was stopped." : reasonFor(error);
    guesses.append(make("p", "", reason), button(() => void showReport(parent, film, visit), "Review the guesses"));
  }
}
