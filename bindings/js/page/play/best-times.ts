// The best time of each category. Each has a key of its own, so that two tabs lose none.
import { element, make } from "../dom.js";
import { lasting } from "../storage/store.js";
import { exactTime } from "../words.js";

const PREFIX = "minegrid-best:";

interface Best {
  title: string;
  seconds: number;
}

function bestAt(key: string): Best | null {
  const { title, seconds } = lasting.read(key);
  return typeof title === "string" && typeof seconds === "number" && seconds >= 0 ? { title, seconds } : null;
}

/** Says whether the time is the new best. */
export function enterTime(category: string, time: Best): boolean {
  const best = bestAt(PREFIX + category);
  if (best && best.seconds <= time.seconds) return false;
  lasting.write(PREFIX + category, time);
  return true;
}

export function showBestTimes(): void {
  const all = lasting.keys(PREFIX).flatMap((key) => bestAt(key) ?? []).sort((a, b) => a.seconds - b.seconds);
  element("best-times").replaceChildren(...all.map(({ title, seconds }) => make("li", "", make("span", "", title), make("strong", "", exactTime(seconds)))));
}
