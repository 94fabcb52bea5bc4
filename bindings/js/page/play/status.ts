// The counters, the rules and the result that stand around a game's board.
import { element } from "../dom.js";
import { explainRules } from "../rules.js";
import { clockTime } from "../words.js";
import { showBestTimes } from "./best-times.js";
import type { Session } from "./session.js";

export function showClock({ clock }: Session): void {
  const text = clockTime(clock.seconds);
  if (element("clock").textContent !== text) element("clock").textContent = text;
}

export function showStatus(session: Session): void {
  const { game, title } = session;
  showClock(session);
  element("level").textContent = title;
  element("rules").textContent = explainRules(game);
  element("mines-left").textContent = String(game.status === "won" ? 0 : (game.minesLeft ?? "?"));
  element("lives-left").textContent = String(game.livesLeft);
  element("lives").hidden = game.lives === 1;
  element("result").hidden = game.status === "playing";
  element("result").dataset.status = game.status;
  element("result-title").textContent = game.status === "won" ? "Board cleared" : "Game over";
  showBestTimes();
}

/** This is empty unless the game has a marked start that is still covered. */
export function explainStart({ game }: Session): string {
  if (!game.safeStart || game.status !== "playing") return "";
  return `Start at the marked cell, which is safe.${game.guesses === "strict" ? " Any other is a needless guess, which these rules punish." : ""}`;
}
