// Links to a board or an endless world. A board's link is its saved game, in Base64 for URLs.
import { Endless, Minefield } from "minegrid/slim";
import { make } from "./dom.js";
import { LIMITS } from "./limits.js";
import { say } from "./note.js";
import { fromBase64, toBase64 } from "./storage/base64.js";
import { codeOf, reasonFor, Refusal } from "./words.js";

function addressWith(fragment: string): string {
  return new URL(`#${fragment}`, location.href).href;
}

export function linkTo(shared: Minefield | Endless): string {
  return addressWith(shared instanceof Endless ? `endless=${shared.seed},${shared.probability}` : toBase64(shared.toBytes()));
}

export function readLink(fragment: string): Minefield | Endless {
  try {
    const text = decodeURIComponent(fragment);
    const world = /^endless=(\d{1,20}),([\d.]+)$/.exec(text);
    return world ? new Endless({ seed: BigInt(world[1]), probability: Number(world[2]) }) : Minefield.fromBytes(fromBase64(text), LIMITS);
  } catch (error) {
    if (codeOf(error)?.startsWith("too-many-")) throw new Refusal(`This link holds more than the page can show. ${reasonFor(error)}`);
    throw new Refusal("This link is damaged, or was cut short. Ask for it again, or play on here.");
  }
}

/** The link is shown as well as copied, since a browser may refuse the clipboard. */
export async function share(link: string): Promise<void> {
  const box = Object.assign(make("input", ""), { value: link, readOnly: true, ariaLabel: "Link", onfocus: (): void => box.select() });
  const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  say(`${isCopied ? "The link is copied." : "Copy this link."} It gives the same mines, from the start.`, box);
}
