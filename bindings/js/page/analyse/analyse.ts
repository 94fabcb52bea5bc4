// The mode for a position that is analysed and not played. The page does not know its mines, so
// only the player can say what a cell showed.
import { Cell, MinegridError, type Pos } from "minegrid/slim";
import { type Lesson, lessonOf, teach } from "../advice.js";
import type { Board } from "../board/board.js";
import type { Act } from "../board/buttons.js";
import { EDGES, isClosed, type Overlay, type Scene, sceneOf } from "../board/scene.js";
import { choose, type Option } from "../choice.js";
import { element, field } from "../dom.js";
import type { Mode } from "../mode.js";
import { attempt, complain, offer, say, showKey } from "../note.js";
import { adviser, Searcher } from "../search/searcher.js";
import type { Entry } from "../storage/shelf.js";
import { Slot } from "../storage/slot.js";
import { counted, percent, place, Refusal } from "../words.js";
import { blankDraft, type Draft, parseDraft } from "./draft.js";
import { askForCuts, hasEdges, mayBePart } from "./edges.js";
import { inDraft, oddsInDraft, snapshotOf } from "./part.js";

const SHOWN: Option<number>[] = [
  ...Array.from({ length: 9 }, (_, value) => ({ label: String(value), value })),
  { label: "Flag", value: Cell.Flagged },
  { label: "Mine", value: Cell.Exploded },
  { label: "Covered", value: Cell.Covered },
];
const KEYS: Record<string, number> = { Backspace: Cell.Covered, Delete: Cell.Covered, "*": Cell.Exploded };
const NOTHING_IN_PART: Lesson = { text: "Nothing more is certain from this part alone. More of the board may tell more.", marks: [] };

export class Analyse implements Mode {
  readonly slot = new Slot("analyse", (entry, hasMoved) => hasMoved && this.#follow(entry));
  readonly #total = element<HTMLInputElement>("total");
  #draft: Draft;
  #earlier: Draft[] = [];
  #isShown = false;

  readonly commands = {
    paste: (): void => element<HTMLDialogElement>("paste-dialog").showModal(),
    blank: (): void => element<HTMLDialogElement>("blank-dialog").showModal(),
    edges: (): void => {
      if (!hasEdges(this.#draft)) throw new Refusal("This board's edges are joined, so it cannot go on past them.");
      askForCuts(this.#draft.cuts, (cuts) => this.#edit({ cuts }));
    },
    cancel: (): void => {
      if (adviser.isBusy) say("The analysis was stopped.", offer("Analyse again", () => this.#analyse()));
      Searcher.cancelAll();
    },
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
    this.#isShown = true;
    this.board.lay(this.#scene());
    void attempt(() => this.#analyse());
  }

  leave(): void {
    this.#isShown = false;
    adviser.cancel();
  }

  /** Until the player says where a position from elsewhere ends, no edge of it counts as a wall. */
  openForeign(draft: Draft): void {
    if (!mayBePart(draft)) return this.open(draft);
    this.open({ ...draft, cuts: [...EDGES] });
    this.commands.edges();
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

  #follow({ state }: Entry): void {
    [this.#draft, this.#earlier] = [parseDraft(state), []];
    if (this.#isShown) void attempt(() => this.#analyse());
  }

  /** This is an editor and no game, so a button means the same whatever the other one does. */
  async act(act: Act, pos: Pos | null): Promise<void> {
    if (!pos) return;
    const code = this.#draft.cells[this.#indexOf(pos)];
    if (act === "right-press" && isClosed(code)) return this.#set(pos, code === Cell.Flagged ? Cell.Covered : Cell.Flagged);
    if (act !== "left-release") return;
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
    void attempt(() => this.#analyse());
  }

  #save(): void {
    const { rows, cols, cells } = this.#draft;
    const open = cells.filter((code) => code >= 0).length;
    const isDisposable = cells.every((code) => code === Cell.Covered);
    this.slot.save({ title: `Position, ${rows}×${cols}`, progress: `${counted(open, "cell")} open`, isDisposable, state: JSON.stringify(this.#draft), resume: [] });
  }

  #scene(overlay?: Overlay): Scene {
    const scene = sceneOf(this.#draft, this.#draft.cells, overlay);
    return { ...scene, openEdges: [...scene.openEdges, ...this.#draft.cuts], hasRulers: true };
  }

  async #analyse(): Promise<void> {
    const draft = this.#draft;
    const isPart = draft.cuts.length > 0;
    adviser.cancel();
    this.board.show(this.#scene());
    Object.assign(this.#total, { value: isPart ? "" : String(draft.mines ?? ""), disabled: isPart });
    element("certain").textContent = "";
    showKey("");
    if (draft.cells.every((code) => code === Cell.Covered)) return;
    try {
      await this.#advise(draft);
    } catch (error) {
      if (!(error instanceof MinegridError && Array.isArray(error.cell))) throw error;
      const pos = inDraft(draft, error.cell);
      this.board.show(this.#scene({ marks: [{ pos, mark: "impossible" }] }));
      complain(`No layout of mines fits the marked number at ${place(pos)} and those around it.`);
    }
  }

  /** The step comes first, since it may be easy where the odds are too hard to count. */
  async #advise(draft: Draft): Promise<void> {
    say("");
    const [isPart, position] = [draft.cuts.length > 0, snapshotOf(draft).toJSON()];
    const advice = await (isPart ? adviser.run("adviseOnPart", draft) : adviser.run("advise", position));
    const lesson = isPart && !advice.step ? NOTHING_IN_PART : lessonOf(advice);
    this.board.show(this.#scene({ marks: lesson.marks }));
    teach(this.board, lesson);
    const found = await adviser.run("odds", position);
    if (!found) return showKey("This position is too tangled to count the odds.");
    const odds = oddsInDraft(draft, found);
    const certain = (risk: number): number => draft.cells.filter((code, index) => isClosed(code) && odds[index] === risk).length;
    element("certain").textContent = `Certain: ${counted(certain(0), "safe cell")} and ${counted(certain(1), "mine")}.`;
    const assumed = isPart || draft.mines === null ? ` With no total, they assume that ${percent(draft.probability)}% of cells are mines.` : "";
    showKey(`Figures are the chance of a mine, in percent.${assumed} Ticks and mines are certain.`);
    this.board.show(this.#scene({ odds, marks: lesson.marks }));
  }
}
