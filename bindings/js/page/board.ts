// The board on the page: a button for each cell, and the mouse, touch and keys on them.
import { Cell, type Minefield, type Pos } from "minegrid";

/** How long a touch must last to flag, in milliseconds. */
const HOLD = 350;
const STEPS: Record<string, Pos> = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** The text, class and spoken name of each kind of cell that is not open. */
const LOOKS: Record<number, [string, string, string]> = {
  [Cell.Covered]: ["", "", "covered"],
  [Cell.Flagged]: ["⚑", "flag", "flag"],
  [Cell.Questioned]: ["?", "", "question mark"],
  [Cell.Exploded]: ["✸", "hit", "exploded"],
  [Cell.Mine]: ["✸", "open", "mine"],
  [Cell.WrongFlag]: ["✗", "flag", "wrong flag"],
  [Cell.Hole]: ["", "hole", "no cell"],
};

export interface Marks {
  odds: Float64Array | null;
  /** A cell to look at, and then the numbers that prove it. */
  advice: Pos[];
}

export class Board {
  readonly #element: HTMLElement;
  #buttons: HTMLButtonElement[] = [];
  #cols = 0;
  #cursor = 0;

  constructor(element: HTMLElement, act: (pos: Pos, flags: boolean) => void) {
    this.#element = element;
    let hold = 0;
    let isTouch = false;
    let hasHeld = false;
    const use = ({ target }: Event, flags: boolean): void => {
      const index = this.#buttons.indexOf(target as HTMLButtonElement);
      if (index < 0) return;
      this.#focus(index);
      act([Math.floor(index / this.#cols), index % this.#cols], flags);
    };
    element.addEventListener("pointerdown", (event) => {
      [isTouch, hasHeld] = [event.pointerType === "touch", false];
      clearTimeout(hold);
      if (!isTouch) return;
      hold = setTimeout(() => {
        hasHeld = true;
        use(event, true);
      }, HOLD);
    });
    for (const end of ["pointerup", "pointercancel"]) element.addEventListener(end, () => clearTimeout(hold));
    element.addEventListener("click", (event) => {
      if (!hasHeld) use(event, false);
    });
    element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      if (!isTouch) use(event, true);
    });
    element.addEventListener("keydown", (event) => {
      hasHeld = false;
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key.toLowerCase() === "f") use(event, true);
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      this.#step(STEPS[event.key]);
    });
  }

  #focus(index: number): void {
    this.#buttons[this.#cursor].tabIndex = -1;
    this.#cursor = index;
    this.#buttons[index].tabIndex = 0;
    this.#buttons[index].focus();
  }

  /** Goes on past holes, and stops at an edge. */
  #step([down, right]: Pos): void {
    const cols = this.#cols;
    let [row, col] = [Math.floor(this.#cursor / cols) + down, (this.#cursor % cols) + right];
    for (; col >= 0 && col < cols && this.#buttons[row * cols + col]; [row, col] = [row + down, col + right]) {
      if (this.#buttons[row * cols + col].className !== "hole") return this.#focus(row * cols + col);
    }
  }

  /** Makes the buttons for a new game. */
  lay(game: Minefield): void {
    const { rows, cols, topology } = game;
    const hadFocus = this.#element.contains(document.activeElement);
    this.#buttons = Array.from({ length: rows * cols }, () => Object.assign(document.createElement("button"), { tabIndex: -1 }));
    const lines = Array.from({ length: rows }, () => document.createElement("div"));
    lines.forEach((line, row) => line.append(...this.#buttons.slice(row * cols, (row + 1) * cols)));
    this.#element.replaceChildren(...lines);
    this.#element.classList.toggle("hex", topology.startsWith("hex"));
    this.#element.classList.toggle("wraps", topology.includes("-"));
    this.#element.style.setProperty("--cols", String(cols));
    [this.#cols, this.#cursor] = [cols, game.cells().findIndex((code) => code !== Cell.Hole)];
    this.#buttons[this.#cursor].tabIndex = 0;
    if (hadFocus) this.#focus(this.#cursor);
  }

  draw(game: Minefield, { odds, advice }: Marks): void {
    const [cols, isWon] = [this.#cols, game.status === "won"];
    game.finalCells().forEach((found, index) => {
      const [button, code] = [this.#buttons[index], isWon && found === Cell.Mine ? Cell.Flagged : found];
      let [text, look, name] = LOOKS[code] ?? [code > 0 ? String(code) : "", "open", String(code)];
      if (odds && code === Cell.Covered) {
        const risk = odds[index];
        // Only what is certain is rounded to 0 or 100.
        text = String(risk === 0 || risk === 1 ? 100 * risk : Math.min(99, Math.max(1, Math.round(100 * risk))));
        [look, name] = [risk === 0 ? "risk safe" : "risk", `covered, ${text}% risk`];
        button.style.setProperty("--risk", String(risk));
      }
      Object.assign(button, { textContent: text, className: look });
      button.dataset.number = String(code);
      button.setAttribute("aria-label", `Row ${Math.floor(index / cols)}, column ${index % cols}: ${name}`);
    });
    advice.forEach(([row, col], rank) => this.#buttons[row * cols + col].classList.add(rank === 0 ? "advised" : "clue"));
  }
}
