// Asks the player where the board goes on beyond a position.
import { type Edge, EDGES } from "../board/scene.js";
import { element, field } from "../dom.js";
import type { Draft } from "./draft.js";

const LEVEL_SIZES = ["8×8", "9×9", "16×16", "16×30", "30×16"];

export function hasEdges({ topology }: Draft): boolean {
  return !/-|torus/.test(topology);
}

/** A position is taken for a whole board if it states its total, or has the size of a level. */
export function mayBePart(draft: Draft): boolean {
  return hasEdges(draft) && draft.mines === null && !LEVEL_SIZES.includes(`${draft.rows}×${draft.cols}`);
}

/** `answer` is not called if the dialog is merely closed. */
export function askForCuts(cuts: readonly Edge[], answer: (cuts: Edge[]) => void): void {
  const form = element<HTMLFormElement>("edges");
  for (const edge of EDGES) field(form, edge).checked = cuts.includes(edge);
  form.onsubmit = ({ submitter }): void => answer(submitter?.id === "edges-none" ? [] : EDGES.filter((edge) => field(form, edge).checked));
  element<HTMLDialogElement>("edges-dialog").showModal();
}
