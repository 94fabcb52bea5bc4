// The best time of each category. Each has a key of its own, so that two tabs lose none.
import { element, make } from "../dom.js";
import { lasting } from "../storage/store.js";
import { exactTime } from "../words.js";

const PREFIX = "minegrid-best:";

interface Best {
  title: string;
  seconds: number;
}

/** Checks what storage or a file holds. */
export function bestOf({ title, seconds }: Record<string, unknown>): Best | null {
  return typeof title === "string" && typeof seconds === "number" && seconds >= 0 ? { title, seconds } : null;
}

function bestAt(key: string): Best | null {
  return bestOf(lasting.read(key));
}

/** The keys are the categories. */
export function bestTimes(): Record<string, Best | null> {
  return Object.fromEntries(lasting.keys(PREFIX).map((key) => [key.slice(PREFIX.length), bestAt(key)]));
}

/** Says whether the time is the new best. */
export function enterTime(category: string, time: Best): boolean {
  const best = bestAt(PREFIX + category);
  if (best && best.seconds <= time.seconds) return false;
  lasting.write(PREFIX + category, time);
  return true;
}

export function showBestTimes(): void {
  const all = Object.values(bestTimes()).flatMap((best) => best ?? []).sort((a, b) => a.seconds - b.seconds);
  element("best-times").replaceChildren(...all.map(({ title, seconds }) => make("li", "", make("span", "", title), make("strong", "", exactTime(seconds)))));
}
