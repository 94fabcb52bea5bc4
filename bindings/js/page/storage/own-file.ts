// The page's own files. They are JSON, and hold either all games or one replay.
import { download } from "../dom.js";
import { Refusal } from "../words.js";

const VERSION = 1;
const START = '{"minegrid":';

export const DAMAGED_FILE = "This file is damaged, or was cut short.";

export type OwnFile = { holds: "games" | "replay" } & Record<string, unknown>;

export function saveOwnFile(name: string, file: OwnFile): void {
  download(`${name}.json`, new TextEncoder().encode(JSON.stringify({ minegrid: VERSION, ...file })));
}

/** Gives null for a file of any other kind. */
export function readOwnFile(bytes: Uint8Array): OwnFile | null {
  const decoder = new TextDecoder();
  if (!decoder.decode(bytes.subarray(0, 64)).replace(/\s/g, "").startsWith(START)) return null;
  let file: OwnFile;
  try {
    file = JSON.parse(decoder.decode(bytes)) as OwnFile;
  } catch {
    throw new Refusal(DAMAGED_FILE);
  }
  if (file.minegrid !== VERSION) throw new Refusal("This file comes from a newer minegrid.");
  return file;
}
