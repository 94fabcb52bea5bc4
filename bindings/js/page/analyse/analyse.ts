// The mode for a position that is analysed and not played. The page does not know its mines, so
// only the player can say what a cell showed.
import { Cell, type Pos } from "minegrid/slim";
import { lessonOf } from "../advice.js";
import type { Board } from "../board/board.js";
import type { Gesture } from "../board/gestures.js";
import { isClosed, type Overlay, type Scene, sceneOf } from "../board/scene.js";
import { choose, type Option } from "../choice.js";
import { element, field } from "../dom.js";
import type { Mode } from "../mode.js";
import { attempt, say } from "../note.js";
import { adviser } from "../search/searcher.js";
import type { Entry } from "../storage/shelf.js";
import { Slot } from "../storage/slot.js";
import { counted, percent, place } from "../words.js";
import { blankDraft, type Draft, parseDraft, snapshotOf } from "./draft.js";

const SHOWN: Option<number>[] = [
  ...Array.from({ length: 9 }, (_, value) => ({ label: String(value), value })),
  { label: "Flag", value: Cell.Flagged },
  { label: "Mine", value: Cell.Exploded },
  { label: "Covered", value: Cell.Covered },
];
const KEYS: Record<string, number> = { Backspace: Cell.Covered, Delete: Cell.Covered, "*": Cell.Exploded };

export class Analyse implements Mode {
  readonly slot = new Slot("analyse");
  readonly #total = element<HTMLInputElement>("total");
  #draft: Draft;
  #earlier: Draft[] = [];

  readonly commands = {
    paste: (): void => element<HTMLDialogElement>("paste-dialog").showModal(),
    blank: (): void => element<HTMLDialogElement>("blank-dialog").showModal(),
    undo: (): void => {
      const draft = this.#earlier.pop();
      if (draft) this.#keep(draft);
      else say("There is nothing to undo.");
    },
  };

  constructor(private readonly board: Board) {
    this.#draft = this.slot.restore(({ state }) => parseDraft(state)) ?? blankDraft(9, 9);
    this.#total.addEventListener("change", () => {
      if (this.#total.reportValidity()) this.#edit({ mines: this.#total.value === "" ? null : this.#total.valueAsNumber });
    });
    const blank = element<HTMLFormElement>("blank");
    blank.addEventListener("submit", () => this.open(blankDraft(field(blank, "rows").valueAsNumber, field(blank, "cols").valueAsNumber)));
  }

  enter(): void {
    this.board.lay(this.#scene());
    void attempt(() => this.#analyse(true));
  }

  leave(): void {
    adviser.cancel();
  }

  open(draft: Draft, entry: Entry | null = null): void {
    say("");
    this.slot.moveTo(entry);
    [this.#draft, this.#earlier] = [draft, []];
    this.#save();
    this.enter();
  }

  resume(entry: Entry): void {
    this.open(parseDraft(entry.state), entry);
  }

  async act(gesture: Gesture, pos: Pos): Promise<void> {
    const code = this.#draft.cells[this.#indexOf(pos)];
    if (gesture === "flag" && isClosed(code)) return this.#set(pos, code === Cell.Flagged ? Cell.Covered : Cell.Flagged);
    const shown = await choose(`What did ${place(pos)} show?`, "Open it in your game, and give the result here.", SHOWN, "keypad");
    if (shown !== null) this.#set(pos, shown);
  }

  type(key: string, pos: Pos): boolean {
    const code = /^[0-8]$/.test(key) ? Number(key) : KEYS[key];
    if (code !== undefined) this.#set(pos, code);
    return code !== undefined;
  }

  #indexOf([row, col]: Pos): number {
    return row * this.#draft.cols + col;
  }

  #set(pos: Pos, code: number): void {
    this.#edit({ cells: this.#draft.cells.with(this.#indexOf(pos), code) });
  }

  #edit(change: Partial<Draft>): void {
    this.#earlier.push(this.#draft);
    this.#keep({ ...this.#draft, ...change });
  }

  #keep(draft: Draft): void {
    this.#draft = draft;
    say("");
    this.#save();
    void attempt(() => this.#analyse(false));
  }

  #save(): void {
    const { rows, cols, cells } = this.#draft;
    const open = cells.filter((code) => code >= 0).length;
    const isDisposable = cells.every((code) => code === Cell.Covered);
    this.slot.save({ title: `Position, ${rows}×${cols}`, progress: `${counted(open, "cell")} open`, isDisposable, state: JSON.stringify(this.#draft), resume: [] });
  }

  #scene(overlay?: Overlay): Scene {
    return { ...sceneOf(this.#draft, this.#draft.cells, overlay), hasRulers: true };
  }

  /** The board moves to the step only for a position that was just opened, and never under an edit. */
  async #analyse(pointsAtStep: boolean): Promise<void> {
    const { cells, mines, probability } = this.#draft;
    adviser.cancel();
    this.board.show(this.#scene());
    this.#total.value = String(mines ?? "");
    element("certain").textContent = "";
    const assumed = `Without the total, the odds assume that ${percent(probability)}% of cells are mines. What is marked as certain holds for any total.`;
    element("assumed").textContent = mines === null ? assumed : "";
    if (cells.every((code) => code === Cell.Covered)) return;
    const advice = await adviser.run("advise", snapshotOf(this.#draft).toJSON(), { odds: true, step: true });
    const { text, marks } = lessonOf(advice);
    const certain = (risk: number): number => cells.filter((code, index) => isClosed(code) && advice.odds?.[index] === risk).length;
    element("certain").textContent = `Certain: ${counted(certain(0), "safe cell")} and ${counted(certain(1), "mine")}.`;
    say(text);
    this.board.show(this.#scene({ odds: advice.odds, marks }));
    if (pointsAtStep) this.board.point(marks.map(({ pos }) => pos));
  }
}
