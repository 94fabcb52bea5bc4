// The mode for the endless board.
import { Cell, Endless, type Outcome, type Pos } from "minegrid/slim";
import type { Board } from "./board/board.js";
import type { Gesture } from "./board/gestures.js";
import type { Scene } from "./board/scene.js";
import { element, field } from "./dom.js";
import { linkTo, share } from "./links.js";
import type { Mode } from "./mode.js";
import { announceMove, say } from "./note.js";
import { fromBase64, toBase64 } from "./storage/base64.js";
import type { Entry } from "./storage/shelf.js";
import { Slot } from "./storage/slot.js";
import { counted, percent, reasonFor } from "./words.js";

const form = element<HTMLFormElement>("world");

interface Visit {
  world: Endless;
  /** Where the player last looked. */
  view: number[];
  isTouched: boolean;
}

function visitOf({ state, resume, isDisposable }: Entry): Visit {
  return { world: Endless.fromBytes(fromBase64(state)), view: resume, isTouched: !isDisposable };
}

/** The origin is always blank, so a new world begins with it open. */
function firstVisit(world: Endless): Visit {
  const isTouched = world.openCount + world.flagCount > 0;
  if (!isTouched) world.reveal(0, 0);
  return { world, view: [], isTouched };
}

function newWorld(): Endless {
  const seed = field(form, "seed").value.trim();
  // A random seed is kept short enough to be told to a friend.
  const short = Math.floor(Math.random() * 1e9);
  return new Endless({ probability: Number(field(form, "density").value), seed: seed === "" ? short : BigInt(seed) });
}

export class Explore implements Mode {
  readonly slot = new Slot("endless");
  #visit: Visit;

  readonly commands = {
    new: (): void => element<HTMLDialogElement>("world-dialog").showModal(),
    share: (): Promise<void> => share(linkTo(this.#visit.world)),
  };

  constructor(private readonly board: Board) {
    this.#visit = this.slot.restore(visitOf) ?? firstVisit(newWorld());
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
    this.board.lay(this.#scene(), this.#visit.view);
    this.#refresh();
  }

  leave(): void {
    this.#save();
  }

  setVisible(): void {
    this.#save();
  }

  open(world: Endless): void {
    this.#begin(firstVisit(world), null);
  }

  resume(entry: Entry): void {
    this.#begin(visitOf(entry), entry);
  }

  #begin(visit: Visit, entry: Entry | null): void {
    this.#save();
    say(this.#visit.isTouched ? "Your other world is kept under Games." : "");
    this.slot.moveTo(entry);
    this.#visit = visit;
    this.enter();
  }

  act(gesture: Gesture, [row, col]: Pos): void {
    const { world } = this.#visit;
    const code = world.cell(row, col);
    let outcome: Outcome | null = null;
    if (code >= 0) outcome = gesture === "flag" ? null : world.chord(row, col);
    else if (gesture === "flag" && code !== Cell.Exploded) outcome = world.toggleFlag(row, col);
    else if (gesture === "open" && code === Cell.Covered) outcome = world.reveal(row, col);
    if (!outcome?.changed) return;
    this.#visit.isTouched = true;
    announceMove(world.cell(row, col), outcome.opened);
    say(outcome.minesHit > 0 ? "That was a mine, and play goes on." : "");
    this.#refresh();
  }

  #scene(): Scene {
    const { world } = this.#visit;
    const read: Scene["read"] = (area) => {
      const codes = world.cells(area.row, area.col, area.rows, area.cols);
      return (row, col) => ({ code: codes[(row - area.row) * area.cols + col - area.col] });
    };
    return { size: null, isHex: false, wraps: false, hasRulers: false, read };
  }

  #refresh(): void {
    const { world } = this.#visit;
    this.board.show(this.#scene());
    const figures = { "world-open": world.openCount, "world-flags": world.flagCount, "world-hits": world.minesHit };
    for (const [id, count] of Object.entries(figures)) element(id).textContent = count.toLocaleString("en");
    element("world-seed").textContent = `Seed ${world.seed}, with ${percent(world.probability)}% mines.`;
    this.#save();
  }

  #save(): void {
    const { world, isTouched } = this.#visit;
    this.#visit.view = this.board.view;
    const progress = `${counted(world.openCount, "cell")} open, ${counted(world.minesHit, "mine")} hit`;
    this.slot.save({ title: `Endless, seed ${world.seed}`, progress, isDisposable: !isTouched, state: toBase64(world.toBytes()), resume: this.#visit.view });
  }
}
