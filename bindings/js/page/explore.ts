// The mode for the endless board.
import { Cell, Endless, Mouse, type Pos } from "minegrid/slim";
import type { Board } from "./board/board.js";
import type { Act } from "./board/buttons.js";
import type { Scene } from "./board/scene.js";
import { element, field } from "./dom.js";
import { linkTo, share } from "./links.js";
import type { Mode } from "./mode.js";
import { announceMove, say } from "./note.js";
import { fromBase64, toBase64 } from "./storage/base64.js";
import { discard, entriesWhere, type Entry } from "./storage/shelf.js";
import { Slot } from "./storage/slot.js";
import { counted, percent, reasonFor, Refusal } from "./words.js";

const form = element<HTMLFormElement>("world");
const STEPS = [-1, 0, 1];

interface Visit {
  world: Endless;
  /** Where the player last looked. */
  view: number[];
  lastMove: Pos;
  isTouched: boolean;
}

/** `resume` has the view's three numbers, and then the last move. Without that move, the place that was in view stands for it. */
function visitOf({ state, resume, isDisposable }: Entry): Visit {
  const [x = 0, y = 0, scale = 0, row = y, col = x] = resume;
  const lastMove: Pos = [Math.floor(row), Math.floor(col)];
  return { world: Endless.fromBytes(fromBase64(state)), view: scale > 0 ? [x, y, scale] : [], lastMove, isTouched: !isDisposable };
}

function resumeOf({ view: [x = 0, y = 0, scale = 0], lastMove }: Visit): number[] {
  return [x, y, scale, ...lastMove];
}

function titleOf({ seed }: Endless): string {
  return `Endless, seed ${seed}`;
}

/** The origin is always blank, so a new world begins with it open. */
function firstVisit(world: Endless): Visit {
  const isTouched = world.openCount + world.flagCount > 0;
  if (!isTouched) world.reveal(0, 0);
  return { world, view: [], lastMove: [0, 0], isTouched };
}

function newWorld(): Endless {
  const seed = field(form, "seed").value.trim();
  if (seed !== "" && BigInt(seed) >= 2n ** 64n) throw new Refusal("This seed is too large. Try one with fewer digits.");
  // A random seed is kept short enough to be told to a friend.
  const short = Math.floor(Math.random() * 1e9);
  return new Endless({ probability: Number(field(form, "density").value), seed: seed === "" ? short : BigInt(seed) });
}

export class Explore implements Mode {
  readonly slot = new Slot("endless", (entry, hasMoved) => hasMoved && this.#follow(entry));
  #visit: Visit;
  #mouse = new Mouse({ leftChords: true });
  #isShown = false;
  /** The mode makes a random world if it finds none, even on the way to a link. That one is not worth keeping unplayed. */
  readonly #unaskedKey: string | null;

  readonly commands = {
    new: (): void => element<HTMLDialogElement>("world-dialog").showModal(),
    "to-last-move": (): void => this.#travel(this.#visit.lastMove),
    "to-origin": (): void => this.#travel([0, 0]),
    share: (): Promise<void> => share(linkTo(this.#visit.world)),
  };

  constructor(private readonly board: Board) {
    this.#visit = this.slot.restore(visitOf) ?? firstVisit(newWorld());
    this.#unaskedKey = this.slot.isStored ? null : this.slot.key;
    form.addEventListener("submit", (event) => {
      try {
        element("world-problem").textContent = "";
        this.open(newWorld());
      } catch (error) {
        event.preventDefault();
        element("world-problem").textContent = reasonFor(error);
      }
    });
  }

  enter(): void {
    this.#isShown = true;
    this.board.lay(this.#scene(), this.#visit.view);
    this.#refresh();
    // A world that is only looked at must not pass for the newest, but a fresh one has to outlast a reload.
    if (!this.slot.isStored) this.#save();
  }

  leave(): void {
    this.setVisible();
    this.#releaseButtons();
    this.#isShown = false;
  }

  setVisible(): void {
    this.#visit.view = this.board.view;
    this.slot.pause(resumeOf(this.#visit));
  }

  moved(): void {
    const [row, col] = this.board.middle;
    element("world-place").textContent = `You are at row ${row}, column ${col}.`;
  }

  open(world: Endless): void {
    this.#begin(firstVisit(world), null);
  }

  /** A link to a world that the player has been in leads back to it. Of several visits, one with moves comes first. */
  openShared(world: Endless): void {
    const visits = entriesWhere((entry) => entry.kind === "endless" && entry.title === titleOf(world) && visitOf(entry).world.probability === world.probability);
    const own = visits.find(({ isDisposable }) => !isDisposable) ?? visits.at(0);
    if (!own) return this.open(world);
    if (own.key === this.slot.key) this.#save();
    else this.resume(own);
    if (!own.isDisposable) say("You have been in this world already, so here it is as you left it.");
  }

  resume(entry: Entry): void {
    this.#begin(visitOf(entry), entry);
  }

  #begin(visit: Visit, entry: Entry | null): void {
    this.leave();
    say(this.#visit.isTouched ? "Your other world is kept under Games." : "");
    if (this.slot.key === this.#unaskedKey && !this.#visit.isTouched) discard(this.slot.key);
    this.slot.moveTo(entry);
    this.#visit = visit;
    this.enter();
    this.#save();
  }

  #follow(entry: Entry): void {
    this.#visit = visitOf(entry);
    if (this.#isShown) this.#refresh();
  }

  #travel([row, col]: Pos): void {
    const [, , scale] = this.board.view;
    if (scale) this.board.lay(this.#scene(), [col + 0.5, row + 0.5, scale]);
    this.board.point([[row, col]]);
  }

  #releaseButtons(): void {
    this.#mouse = new Mouse({ leftChords: true });
  }

  act(act: Act, pos: Pos | null): void {
    if (act === "cancel") return this.#releaseButtons();
    const { world } = this.#visit;
    const action = this.#mouse.choose(act, pos ? world.cell(...pos) : Cell.Hole, true);
    if (!action || !pos) return;
    const outcome = action === "reveal" || action === "chord" ? world[action](...pos) : world.toggleFlag(...pos);
    if (!outcome.changed) return;
    Object.assign(this.#visit, { isTouched: true, lastMove: pos });
    announceMove(world.cell(...pos), outcome.opened);
    say(outcome.minesHit > 0 ? "That was a mine, and play goes on." : "");
    this.#refresh();
    this.#save();
  }

  #scene(): Scene {
    const { world } = this.#visit;
    const read: Scene["read"] = (area) => {
      const codes = world.cells(area.row, area.col, area.rows, area.cols);
      return (row, col) => ({ code: codes[(row - area.row) * area.cols + col - area.col] });
    };
    const neighbours = ([row, col]: Pos): Pos[] => STEPS.flatMap((down) => STEPS.map((right): Pos => [row + down, col + right]));
    return { size: null, isHex: false, openEdges: [], hasRulers: false, read, neighbours };
  }

  #refresh(): void {
    const { world } = this.#visit;
    this.board.show(this.#scene());
    const figures = { "world-open": world.openCount, "world-flags": world.flagCount, "world-hits": world.minesHit };
    for (const [id, count] of Object.entries(figures)) element(id).textContent = count.toLocaleString("en");
    element("world-seed").textContent = `Seed ${world.seed}, with ${percent(world.probability)}% mines.`;
    this.moved();
  }

  #save(): void {
    const { world, isTouched } = this.#visit;
    this.#visit.view = this.board.view;
    const progress = `${counted(world.openCount, "cell")} open, ${counted(world.minesHit, "mine")} hit`;
    this.slot.save({ title: titleOf(world), progress, isDisposable: !isTouched, state: toBase64(world.toBytes()), resume: resumeOf(this.#visit) });
  }
}
