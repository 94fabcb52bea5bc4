// A browser may clear a site's storage, as Safari does after a week without a visit, unless it agrees to keep it.
import { lasting } from "./store.js";

const KEY = "minegrid-asked-to-keep";

/** Says whether the browser agrees. It offers this only to a page that came over HTTPS. */
export async function askToKeep(): Promise<boolean> {
  return (await navigator.storage?.persist().catch(() => false)) ?? false;
}

/** Firefox puts the question to the player, who should not meet it in every game. */
export function askOnceToKeep(): void {
  if (lasting.text(KEY) !== null) return;
  if (lasting.write(KEY, {})) void askToKeep();
  else lasting.remove(KEY);
}
