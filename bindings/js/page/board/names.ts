// The board for a screen reader: a grid of named cells, which lies unseen over the canvas.
import { Cell, type Pos } from "minegrid/slim";
import { make } from "../dom.js";
import { percent } from "../words.js";
import { type Camera, centreOf, clamp } from "./camera.js";
import type { Area, Look, Mark, Scene } from "./scene.js";

/** The grid has at most so many rows and columns, around the cursor. An Expert board fits whole. */
const SIDE = 30;
/** The width of a cell before the grid is scaled, in pixels. The style sheet has it too. */
const CELL = 32;

const CODES: Record<number, string> = {
  0: "blank",
  [Cell.Covered]: "covered",
  [Cell.Flagged]: "flag",
  [Cell.Questioned]: "question mark",
  [Cell.Exploded]: "exploded mine",
  [Cell.Mine]: "mine",
  [Cell.WrongFlag]: "wrong flag",
  [Cell.Hole]: "no cell",
};
const MARKS: Record<Mark, string> = { clue: "clue", safe: "marked", mine: "marked", guess: "guess", start: "start here", played: "last move", impossible: "impossible" };

function describe({ code, lacks, risk, mark }: Look): string {
  const parts = [code === Cell.Flagged && risk === 0 ? CODES[Cell.WrongFlag] : (CODES[code] ?? String(code))];
  if (lacks !== undefined) parts.push(lacks < 0 ? `${-lacks} too many` : `${lacks} to find`);
  if (risk !== undefined) parts.push(risk === 0 ? "safe" : risk === 1 ? "a mine" : `${percent(risk)}% risk`);
  if (mark) parts.push(MARKS[mark]);
  return parts.join(", ");
}

function idOf([row, col]: Pos): string {
  return `cell_${row}_${col}`;
}

export class Names {
  readonly #layer = make("div", "names");
  #area: Area = { row: 0, col: 0, rows: 0, cols: 0 };
  #isHex = false;
  #cells: { pos: Pos; element: HTMLElement }[] = [];

  constructor(private readonly grid: HTMLElement, private readonly camera: Camera) {
    grid.append(this.#layer);
  }

  /** The area moves in strides, so that most steps of the cursor rebuild nothing. */
  #areaAround([row, col]: Pos, { size }: Scene): Area {
    const start = (at: number, length?: number): number => {
      const wanted = 10 * Math.floor(at / 10) - 10;
      return length === undefined ? wanted : clamp(wanted, 0, Math.max(0, length - SIDE));
    };
    return { row: start(row, size?.rows), col: start(col, size?.cols), rows: Math.min(SIDE, size?.rows ?? SIDE), cols: Math.min(SIDE, size?.cols ?? SIDE) };
  }

  #build(area: Area, isHex: boolean): void {
    [this.#area, this.#isHex, this.#cells] = [area, isHex, []];
    const origin = centreOf([area.row, area.col], isHex);
    const lines = Array.from({ length: area.rows }, (_, down) => {
      const line = Object.assign(make("div", ""), { role: "row" });
      const { x, y } = centreOf([area.row + down, area.col], isHex);
      line.style.translate = `${(x - origin.x - 0.5) * CELL}px ${(y - origin.y - 0.5) * CELL}px`;
      for (let right = 0; right < area.cols; right++) {
        const pos: Pos = [area.row + down, area.col + right];
        const element = line.appendChild(Object.assign(make("div", ""), { role: "gridcell", id: idOf(pos) }));
        this.#cells.push({ pos, element });
      }
      return line;
    });
    this.#layer.replaceChildren(...lines);
  }

  update(scene: Scene, cursor: Pos): void {
    const area = this.#areaAround(cursor, scene);
    if (JSON.stringify(area) !== JSON.stringify(this.#area) || scene.isHex !== this.#isHex) this.#build(area, scene.isHex);
    const lookAt = scene.read(area);
    for (const { pos: [row, col], element } of this.#cells) {
      const name = `Row ${row}, column ${col}: ${describe(lookAt(row, col))}`;
      if (element.ariaLabel !== name) element.ariaLabel = name;
    }
    this.grid.setAttribute("aria-activedescendant", idOf(cursor));
    this.align();
  }

  /** Each name lies over its cell, for those who explore by touch. */
  align(): void {
    const { x, y } = this.camera.toScreen(centreOf([this.#area.row, this.#area.col], this.#isHex));
    this.#layer.style.transform = `translate(${x}px, ${y}px) scale(${this.camera.scale / CELL})`;
  }
}
