// Which part of the board is in sight, and where each cell lies on the screen.
import type { Pos } from "minegrid/slim";
import type { Area, Form } from "./scene.js";

/** The height of the ruler for columns, and the width of the one for rows, in pixels. */
export const RULER = 19;
/** The room around a board, for its rulers, in pixels. */
const MARGIN = 22;
/** The widths of a cell, in pixels. An endless board fills the screen, and with smaller cells it would pan less smoothly. */
const ZOOM = { least: 6, leastEndless: 16, most: 96 };
/** A board is shown whole if its cells then have `least` pixels. Otherwise they get `panned`. */
const FIT = { mouse: { least: 16, panned: 30, most: 56 }, finger: { least: 32, panned: 40, most: 56 } };

export interface Point {
  x: number;
  y: number;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

/** The centre of a cell, in cell widths from the board's top left corner. */
export function centreOf([row, col]: Pos, isHex: boolean): Point {
  return isHex ? { x: col + 0.5 + (row & 1) / 2, y: (row * Math.sqrt(3)) / 2 + 1 / Math.sqrt(3) } : { x: col + 0.5, y: row + 0.5 };
}

export class Camera {
  form: Form = { size: null, isHex: false, openEdges: [], hasRulers: false };
  /** The size of the screen's part for the board, in pixels. */
  width = 0;
  height = 0;
  /** The width of a cell, in pixels. */
  scale = 32;
  /** The point of the board that is in the middle of the screen. */
  centre: Point = { x: 0.5, y: 0.5 };

  /** The size of the board in cell widths, if it has one. */
  get extent(): Point | null {
    const { size, isHex } = this.form;
    if (!size) return null;
    const last = centreOf([size.rows - 1, 0], isHex);
    return { x: size.cols + (isHex && size.rows > 1 ? 0.5 : 0), y: last.y + centreOf([0, 0], isHex).y };
  }

  get view(): number[] {
    return [this.centre.x, this.centre.y, this.scale];
  }

  get middle(): Point {
    return { x: this.width / 2, y: this.height / 2 };
  }

  get canPan(): boolean {
    const { extent, scale } = this;
    return !extent || extent.x * scale > this.width || extent.y * scale > this.height;
  }

  toScreen({ x, y }: Point): Point {
    return { x: (x - this.centre.x) * this.scale + this.width / 2, y: (y - this.centre.y) * this.scale + this.height / 2 };
  }

  #toBoard({ x, y }: Point): Point {
    return { x: (x - this.width / 2) / this.scale + this.centre.x, y: (y - this.height / 2) / this.scale + this.centre.y };
  }

  /** The cell whose centre is nearest to a point of the screen. It may be off the board. */
  cellAt(point: Point): Pos {
    const { x, y } = this.#toBoard(point);
    if (!this.form.isHex) return [Math.floor(y), Math.floor(x)];
    const above = Math.floor((y - centreOf([0, 0], true).y) / (Math.sqrt(3) / 2));
    const [upper, lower] = [above, above + 1].map((row): Pos => [row, Math.floor(x - (row & 1) / 2)]);
    const distance = (pos: Pos): number => Math.hypot(centreOf(pos, true).x - x, centreOf(pos, true).y - y);
    return distance(upper) <= distance(lower) ? upper : lower;
  }

  /** Whether the board can be seen at a point of the screen. The rulers hide what lies under them. */
  shows({ x, y }: Point): boolean {
    return Math.min(x, y) >= (this.form.hasRulers ? RULER : 0) && x < this.width && y < this.height;
  }

  /** The cells in sight, with one more on each side. */
  get area(): Area {
    const [[top, left], [bottom, right]] = [this.cellAt({ x: 0, y: 0 }), this.cellAt({ x: this.width, y: this.height })];
    const { size } = this.form;
    const [row, col] = size ? [Math.max(0, top - 1), Math.max(0, left - 1)] : [top - 1, left - 1];
    return { row, col, rows: Math.min(bottom + 2, size?.rows ?? Infinity) - row, cols: Math.min(right + 2, size?.cols ?? Infinity) - col };
  }

  /** With `isWhole` the cells may get too small to play on, and an endless board keeps its place. */
  fit(isWhole: boolean): void {
    const { extent } = this;
    const { least, panned, most } = matchMedia("(pointer: coarse)").matches && !this.form.isStill ? FIT.finger : FIT.mouse;
    const whole = extent ? Math.floor(Math.min((this.width - 2 * MARGIN) / extent.x, (this.height - 2 * MARGIN) / extent.y)) : 0;
    this.scale = extent && (isWhole || whole >= least) ? clamp(whole, ZOOM.least, most) : panned;
    if (extent) this.centre = { x: extent.x / 2, y: extent.y / 2 };
    else if (!isWhole) this.centre = { x: 0.5, y: 0.5 };
  }

  /** Moves the board by so many pixels, but never out of sight. */
  pan(right: number, down: number): void {
    const { extent, scale } = this;
    const held = (centre: number, length: number, screen: number): number => {
      const half = (screen / 2 - MARGIN) / scale;
      return length <= 2 * half ? length / 2 : clamp(centre, half, length - half);
    };
    const [x, y] = [this.centre.x - right / scale, this.centre.y - down / scale];
    this.centre = extent ? { x: held(x, extent.x, this.width), y: held(y, extent.y, this.height) } : { x, y };
  }

  /** What lies under `point` stays there. */
  zoom(factor: number, point: Point = this.middle): void {
    const under = this.#toBoard(point);
    this.scale = clamp(this.scale * factor, this.form.size ? ZOOM.least : ZOOM.leastEndless, ZOOM.most);
    const moved = this.toScreen(under);
    this.pan(point.x - moved.x, point.y - moved.y);
  }

  /** Pans as little as brings a cell into sight, with some of its neighbours. */
  bringIn(pos: Pos): void {
    const { x, y } = this.toScreen(centreOf(pos, this.form.isHex));
    const shortfall = (at: number, screen: number): number => {
      const rim = Math.min(screen / 2, MARGIN + 1.5 * this.scale);
      return clamp(at, rim, screen - rim) - at;
    };
    this.pan(shortfall(x, this.width), shortfall(y, this.height));
  }
}
