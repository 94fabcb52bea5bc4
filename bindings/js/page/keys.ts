// Names a key in the same way under every keyboard layout.

const MARKS: Record<string, string> = { Comma: ",", Period: "." };

/** A letter is given in lower case. One of another alphabet gives way to what an English keyboard has in its place. */
export function keyOf({ key, code }: KeyboardEvent): string {
  if ([...key].length > 1) return key;
  const isForeign = /\p{Letter}|\p{Mark}/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return (isForeign ? (MARKS[code] ?? code.replace("Key", "")) : key).toLowerCase();
}
