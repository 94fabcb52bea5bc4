// The board that all modes share: a scene, a camera on it, and a cursor for the keys.
import { Cell, type Pos } from "minegrid/slim";
import { make } from "../dom.js";
import { Camera, centreOf, clamp, type Point } from "./camera.js";
import { type Gesture, Gestures } from "./gestures.js";
import { Names } from "./names.js";
import { Painter } from "./painter.js";
import type { Scene } from "./scene.js";

const STEPS: Record<string, Pos> = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const KEYS: Record<string, Gesture> = { " ": "open", Enter: "open", f: "flag", F: "flag" };
/** A finger cannot be sure of a cell below `least` pixels, so its tap zooms to `zoomed` instead. */
const FINGER = { least: 26, zoomed: 40 };
/** The camera is at rest after so many milliseconds. */
const REST = 200;

export interface Player {
  act(gesture: Gesture, pos: Pos): void;
  /** Says whether it has used a key. */
  type(key: string, pos: Pos): boolean;
}

export class Board {
  readonly #camera = new Camera();
  readonly #painter: Painter;
  readonly #names: Names;
  #scene: Scene | null = null;
  #cursor: Pos = [0, 0];
  #hover: Point | null = null;
  #showsCursor = false;
  /** The board follows the size of the window until the player moves it. */
  #isFitted = true;
  #frame = 0;
  #rest = 0;
  /** A tap or a left click flags, and a long touch reveals. */
  isFlagging = false;

  constructor(private readonly grid: HTMLElement, private readonly player: Player) {
    this.#painter = new Painter(grid.appendChild(Object.assign(make("canvas", ""), { ariaHidden: "true" })), this.#camera);
    this.#names = new Names(grid, this.#camera);
    new Gestures(grid, this.#camera, {
      click: (gesture, point, isTouch) => this.#click(gesture, point, isTouch),
      moved: () => this.#moved(),
      hover: (point) => {
        const hasMoved = String(point && this.#cellAt(point)) !== String(this.#hover && this.#cellAt(this.#hover));
        this.#hover = point;
        if (hasMoved) this.#repaint();
      },
    });
    grid.addEventListener("keydown", (event) => this.#press(event));
    grid.addEventListener("focus", () => this.#setCursorShown(grid.matches(":focus-visible")));
    grid.addEventListener("blur", () => this.#setCursorShown(false));
    // A resized canvas is painted at once, or it would show one stretched frame.
    new ResizeObserver(() => {
      this.#measure();
      this.#paint();
    }).observe(grid);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
      this.#painter.forgetColours();
      this.#repaint();
    });
  }

  /** The camera's place and zoom, to be given to `lay` later. */
  get view(): number[] {
    return [this.#camera.centre.x, this.#camera.centre.y, this.#camera.scale];
  }

  /** Shows another board: as `view` had it, or else fitted to the screen. */
  lay(scene: Scene, view: number[] = []): void {
    const camera = this.#camera;
    [this.#scene, camera.form, this.#isFitted] = [scene, scene, view.length !== 3];
    if (!this.#isFitted) {
      const [x, y] = view.map((value) => clamp(value, -(2 ** 40), 2 ** 40));
      Object.assign(camera, { centre: { x, y }, scale: Math.max(1, view[2]) });
    }
    this.#measure();
    this.#cursor = this.#within(camera.cellAt(camera.middle));
    this.show(scene);
  }

  /** Shows the same board after a change. */
  show(scene: Scene): void {
    this.#scene = this.#camera.form = scene;
    this.#names.update(scene, this.#cursor);
    this.#repaint();
  }

  /** Brings cells into sight, the first above all, and puts the cursor on that one. */
  point(cells: Pos[]): void {
    if (!this.#scene || cells.length === 0) return;
    this.#measure();
    for (const pos of cells.toReversed()) this.#camera.bringIn(pos);
    this.#cursor = cells[0];
    if (this.#camera.canPan) this.#isFitted = false;
    this.show(this.#scene);
  }

  zoom(factor: number): void {
    this.#camera.zoom(factor);
    this.#moved();
  }

  fit(): void {
    if (this.#scene) this.lay(this.#scene);
  }

  #measure(): void {
    Object.assign(this.#camera, { width: this.grid.clientWidth, height: this.grid.clientHeight });
    if (this.#isFitted) this.#camera.fit();
    else this.#camera.zoom(1);
  }

  #moved(): void {
    this.#isFitted = false;
    this.#repaint();
    // The names follow the cursor, and making them anew during a pan would make it stutter.
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => this.#fetchCursor(), REST);
  }

  /** A cursor that was panned out of sight comes to the middle. */
  #fetchCursor(): void {
    const camera = this.#camera;
    if (!this.#scene || camera.shows(camera.toScreen(centreOf(this.#cursor, camera.form.isHex)))) return;
    this.#cursor = this.#within(camera.cellAt(camera.middle));
    this.show(this.#scene);
  }

  #repaint(): void {
    if (this.#frame !== 0) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#paint();
    });
  }

  #paint(): void {
    if (!this.#scene) return;
    this.#names.align();
    this.#painter.paint(this.#scene, { cursor: this.#showsCursor ? this.#cursor : null, hover: this.#hover && this.#cellAt(this.#hover) });
  }

  #setCursorShown(isShown: boolean): void {
    this.#showsCursor = isShown;
    this.#repaint();
  }

  #within([row, col]: Pos): Pos {
    const size = this.#scene?.size;
    return size ? [clamp(row, 0, size.rows - 1), clamp(col, 0, size.cols - 1)] : [row, col];
  }

  /** Gives null off the board, and in a hole. */
  #codeAt([row, col]: Pos): number | null {
    if (!this.#scene || String(this.#within([row, col])) !== String([row, col])) return null;
    const { code } = this.#scene.read({ row, col, rows: 1, cols: 1 })(row, col);
    return code === Cell.Hole ? null : code;
  }

  /** A drag may end outside the screen's part for the board, where no cell is to be seen. */
  #cellAt(point: Point): Pos | null {
    const pos = this.#camera.cellAt(point);
    return this.#camera.shows(point) && this.#codeAt(pos) !== null ? pos : null;
  }

  #click(gesture: Gesture, point: Point, isTouch: boolean): void {
    const pos = this.#cellAt(point);
    this.grid.focus({ preventScroll: true });
    this.#setCursorShown(false);
    if (!pos) return;
    if (isTouch && this.#camera.scale < FINGER.least) {
      this.#camera.zoom(FINGER.zoomed / this.#camera.scale, point);
      return this.#moved();
    }
    this.#cursor = pos;
    this.show(this.#scene as Scene);
    const isOpen = (this.#codeAt(pos) as number) >= 0;
    if (isOpen) this.player.act(isTouch ? "open" : gesture, pos);
    else if (this.isFlagging && gesture === "open") this.player.act("flag", pos);
    else this.player.act(this.isFlagging && isTouch ? "open" : gesture, pos);
  }

  #press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    this.#fetchCursor();
    const { key } = event;
    const [step, [row, col]] = [STEPS[key], this.#cursor];
    const isCell = this.#codeAt(this.#cursor) !== null;
    const stride = event.shiftKey ? 10 : 1;
    if (step) this.point([this.#within([row + stride * step[0], col + stride * step[1]])]);
    else if (isCell && key in KEYS) {
      this.point([this.#cursor]);
      if (!event.repeat) this.player.act(KEYS[key], this.#cursor);
    } else if (!isCell || !this.player.type(key, this.#cursor)) return;
    event.preventDefault();
    this.#setCursorShown(true);
  }
}
