// The board that all modes share: a scene, a camera on it, and a cursor for the keys.
import { Cell, type Pos } from "minegrid/slim";
import { make } from "../dom.js";
import { keyOf } from "../keys.js";
import type { Act, Held } from "./buttons.js";
import { Camera, centreOf, clamp, type Point } from "./camera.js";
import { Gestures } from "./gestures.js";
import { Names } from "./names.js";
import { Painter } from "./painter.js";
import type { Scene } from "./scene.js";

const STEPS: Record<string, Pos> = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const KEYS: Record<string, "left" | "right"> = { " ": "left", Enter: "left", f: "right" };
/** A finger cannot be sure of a cell below `least` pixels, so its tap zooms to `zoomed` instead. */
const FINGER = { least: 26, zoomed: 40 };
/** The camera is at rest after so many milliseconds. */
const REST = 200;

export interface Player {
  /** Keys and touches come as presses and releases too. `pos` is null off the board. */
  act(act: Act, pos: Pos | null): void;
  /** The camera has come to rest somewhere else. */
  moved(): void;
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
  #held: Held = null;
  #showsCursor = false;
  /** The board follows the size of the window until the player moves it. */
  #fit: "playable" | "whole" | null = "playable";
  /** The camera's view when the window was last measured. */
  #measured = "";
  /** The left button that is down stands for the right one. */
  #isLeftFlagging = false;
  #frame = 0;
  #rest = 0;
  /** A tap or a left click flags, and a long touch reveals. */
  isFlagging = false;

  constructor(private readonly grid: HTMLElement, private readonly player: Player) {
    this.#painter = new Painter(grid.appendChild(Object.assign(make("canvas", ""), { ariaHidden: "true" })), this.#camera);
    this.#names = new Names(grid, this.#camera);
    new Gestures(grid, this.#camera, {
      button: (act, point) => this.#button(act, point),
      touch: (isLong, point) => this.#touch(isLong, point),
      moved: () => this.#moved(),
      hover: (point, held) => {
        const isSame = held === this.#held && String(point && this.#cellAt(point)) === String(this.#hover && this.#cellAt(this.#hover));
        [this.#hover, this.#held] = [point, held];
        if (!isSame) this.#repaint();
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

  /** The camera's place and zoom, to be given to `lay` later. It is empty while the board is as `lay` fitted it. */
  get view(): number[] {
    return this.#fit === "playable" ? [] : this.#camera.view;
  }

  /** The cell in the middle of the screen. */
  get middle(): Pos {
    return this.#within(this.#camera.cellAt(this.#camera.middle));
  }

  /** Shows another board: as `view` had it, or else fitted to the screen. */
  lay(scene: Scene, view: number[] = []): void {
    const camera = this.#camera;
    [this.#scene, camera.form, this.#fit] = [scene, scene, view.length === 3 ? null : "playable"];
    if (!this.#fit) {
      const [x, y] = view.map((value) => clamp(value, -(2 ** 40), 2 ** 40));
      Object.assign(camera, { centre: { x, y }, scale: Math.max(1, view[2]) });
    }
    this.#measure();
    this.#cursor = this.middle;
    this.show(scene);
  }

  /** Shows the same board after a change. */
  show(scene: Scene): void {
    this.#scene = this.#camera.form = scene;
    this.#names.update(scene, this.#cursor);
    this.#repaint();
  }

  shows(pos: Pos): boolean {
    return this.#camera.shows(this.#camera.toScreen(centreOf(pos, this.#camera.form.isHex)));
  }

  /** Puts the cursor on a cell that is in sight, and leaves the board where it is. */
  select(pos: Pos): void {
    if (!this.#scene || !this.shows(pos)) return;
    this.#cursor = pos;
    this.show(this.#scene);
  }

  /** Brings cells into sight, the first above all, and puts the cursor on that one. Only a player's request to go there may call it. */
  point(cells: Pos[]): void {
    if (!this.#scene || cells.length === 0) return;
    this.#measure();
    for (const pos of cells.toReversed()) this.#camera.bringIn(pos);
    this.#cursor = cells[0];
    if (this.#camera.canPan) this.#fit = null;
    this.show(this.#scene);
    this.player.moved();
  }

  zoom(factor: number): void {
    this.#camera.zoom(factor);
    this.#moved();
  }

  /** Shows the whole board, however small its cells get. An endless one goes back to the usual zoom, in the same place. */
  fit(): void {
    this.#fit = this.#scene?.size ? "playable" : "whole";
    this.#measure();
    if (this.#camera.canPan) this.#fit = "whole";
    this.#measure();
    this.#repaint();
  }

  #measure(): void {
    Object.assign(this.#camera, { width: this.grid.clientWidth, height: this.grid.clientHeight });
    if (this.#fit) this.#camera.fit(this.#fit === "whole");
    else this.#camera.zoom(1);
    this.#measured = String(this.#camera.view);
  }

  #moved(): void {
    // A stray turn of the wheel over a board that cannot move leaves it fitted.
    if (String(this.#camera.view) !== this.#measured) this.#fit = null;
    this.#repaint();
    // The names follow the cursor, and making them anew during a pan would make it stutter.
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => {
      this.#fetchCursor();
      this.player.moved();
    }, REST);
  }

  /** A cursor that was panned out of sight comes to the middle. */
  #fetchCursor(): void {
    if (!this.shows(this.#cursor)) this.select(this.middle);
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
    const hover = this.#hover && this.#cellAt(this.#hover);
    this.#painter.paint(this.#scene, { cursor: this.#showsCursor ? this.#cursor : null, hover, pressed: hover ? this.#pressedAt(hover) : [] });
  }

  /** These are the covered cells that a release would try to open. */
  #pressedAt(pos: Pos): Pos[] {
    const neighbours = this.#scene?.neighbours;
    if (!this.#held || !neighbours) return [];
    const isAround = this.#held === "around" || this.#isOpen(pos);
    const cells = isAround ? [pos, ...neighbours(pos)] : this.isFlagging ? [] : [pos];
    return cells.filter((cell) => this.#codeAt(cell) === Cell.Covered || this.#codeAt(cell) === Cell.Questioned);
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

  #isOpen(pos: Pos): boolean {
    return (this.#codeAt(pos) ?? Cell.Hole) >= 0;
  }

  #aim(point: Point): Pos | null {
    const pos = this.#cellAt(point);
    this.grid.focus({ preventScroll: true });
    this.#setCursorShown(false);
    if (pos) this.select(pos);
    return pos;
  }

  #button(act: Act, point: Point): void {
    const pos = this.#aim(point);
    if (act === "left-press" || act === "shift-press") this.#isLeftFlagging = act === "left-press" && this.isFlagging && pos !== null && !this.#isOpen(pos);
    this.player.act(this.#isLeftFlagging ? (act.replace("left", "right") as Act) : act, pos);
  }

  #touch(isLong: boolean, point: Point): void {
    const pos = this.#aim(point);
    if (!pos) return;
    if (this.#camera.scale >= FINGER.least) return this.#click(this.#isOpen(pos) || isLong === this.isFlagging ? "left" : "right", pos);
    this.#camera.zoom(FINGER.zoomed / this.#camera.scale, point);
    this.#moved();
  }

  #click(button: "left" | "right", pos: Pos): void {
    this.player.act(`${button}-press`, pos);
    this.player.act(`${button}-release`, pos);
  }

  #press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    this.#fetchCursor();
    const key = keyOf(event);
    const [step, [row, col]] = [STEPS[key], this.#cursor];
    const isCell = this.#codeAt(this.#cursor) !== null;
    const stride = event.shiftKey ? 10 : 1;
    if (step) this.point([this.#within([row + stride * step[0], col + stride * step[1]])]);
    else if (isCell && key in KEYS) {
      if (!event.repeat) this.#click(KEYS[key], this.#cursor);
    } else if (!isCell || !this.player.type(key, this.#cursor)) return;
    event.preventDefault();
    this.#setCursorShown(true);
  }
}
