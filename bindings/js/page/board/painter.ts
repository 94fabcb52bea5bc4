// Draws the cells in sight on a canvas, so the cost follows the screen and not the board.
import { Cell, type Pos } from "minegrid/slim";
import { type Camera, centreOf, type Point, RULER } from "./camera.js";
import { Faces, UNITS } from "./faces.js";
import type { Edge, Scene } from "./scene.js";

export interface Highlights {
  /** The cell that the keys work on. */
  cursor: Pos | null;
  /** The cell under the mouse. */
  hover: Pos | null;
  pressed: Pos[];
}

export class Painter {
  readonly #pen: CanvasRenderingContext2D;
  #faces = new Faces(0, false);

  constructor(private readonly canvas: HTMLCanvasElement, private readonly camera: Camera) {
    this.#pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  }

  forgetColours(): void {
    this.#faces = new Faces(0, false);
  }

  paint(scene: Scene, { cursor, hover, pressed }: Highlights): void {
    const { camera, canvas } = this;
    const [pen, ratio] = [this.#pen, devicePixelRatio];
    const [width, height] = [Math.round(camera.width * ratio), Math.round(camera.height * ratio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pixels = Math.round(camera.scale * ratio);
    if (this.#faces.pixels !== pixels || this.#faces.isHex !== scene.isHex) this.#faces = new Faces(pixels, scene.isHex);
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    this.#paintCells(scene, pressed);
    pen.scale(ratio, ratio);
    for (const edge of scene.openEdges) this.#paintOpenEdge(edge);
    if (hover) this.#ring(hover, "hover", 5);
    if (cursor) this.#ring(cursor, "accent", 10);
    if (scene.hasRulers) this.#paintRulers();
    if (scene.pointer) this.#paintPointer(camera.toScreen(scene.pointer));
  }

  #centre(pos: Pos): Point {
    return this.camera.toScreen(centreOf(pos, this.camera.form.isHex));
  }

  /** Pictures land on whole pixels of the device, which keeps them sharp and quick to copy. */
  #paintCells(scene: Scene, pressed: Pos[]): void {
    const [{ area }, ratio] = [this.camera, devicePixelRatio];
    const lookAt = scene.read(area);
    for (let row = area.row; row < area.row + area.rows; row++) {
      for (let col = area.col; col < area.col + area.cols; col++) {
        // A pressed cell looks like a blank one, as in the classic game.
        const look = pressed.some((pos) => pos[0] === row && pos[1] === col) ? { code: 0 } : lookAt(row, col);
        if (look.code === Cell.Hole) continue;
        const [picture, { x, y }] = [this.#faces.picture(look), this.#centre([row, col])];
        this.#pen.drawImage(picture, Math.round(x * ratio) - picture.width / 2, Math.round(y * ratio) - picture.width / 2);
      }
    }
  }

  #ring(pos: Pos, colour: string, lineWidth: number): void {
    const [pen, { x, y }, zoom] = [this.#pen, this.#centre(pos), this.camera.scale / UNITS];
    pen.save();
    pen.transform(zoom, 0, 0, zoom, x, y);
    Object.assign(pen, { strokeStyle: this.#faces.colour(colour), lineWidth });
    pen.stroke(this.#faces.outline(2));
    pen.restore();
  }

  #paintOpenEdge(edge: Edge): void {
    const [pen, { camera }] = [this.#pen, this];
    const [from, to] = [camera.toScreen({ x: 0, y: 0 }), camera.toScreen(camera.extent as Point)];
    Object.assign(pen, { strokeStyle: this.#faces.colour("muted"), lineWidth: 2 });
    pen.setLineDash([5, 5]);
    const at = { top: from.y - 1.5, bottom: to.y + 1.5, left: from.x - 1.5, right: to.x + 1.5 }[edge];
    pen.stroke(new Path2D(edge === "top" || edge === "bottom" ? `M${from.x} ${at}H${to.x}` : `M${at} ${from.y}V${to.y}`));
    pen.setLineDash([]);
  }

  /** The rulers lie along the board's edges, and stay on the screen when those leave it. */
  #paintRulers(): void {
    const [pen, { camera }] = [this.#pen, this];
    const [{ area }, corner] = [camera, camera.toScreen({ x: 0, y: 0 })];
    const [left, top] = [Math.max(RULER, corner.x - 3), Math.max(RULER, corner.y - 3)];
    pen.clearRect(0, 0, camera.width, top);
    pen.clearRect(0, 0, left, camera.height);
    Object.assign(pen, { fillStyle: this.#faces.colour("muted"), font: this.#faces.font(500, 11), textAlign: "center", textBaseline: "middle" });
    const every = camera.scale < 20 ? 5 : 1;
    for (let col = area.col; col < area.col + area.cols; col++) {
      const { x } = this.#centre([0, col]);
      if (col % every === 0 && x > left) pen.fillText(String(col), x, top - RULER / 2);
    }
    for (let row = area.row; row < area.row + area.rows; row++) {
      const { y } = this.#centre([row, 0]);
      if (row % every === 0 && y > top) pen.fillText(String(row), left - RULER / 2, y);
    }
  }

  #paintPointer({ x, y }: Point): void {
    const arrow = new Path2D(`M${x} ${y}v17l4.5 -4l3 7l3 -1.3l-3 -6.7h6z`);
    Object.assign(this.#pen, { fillStyle: this.#faces.colour("ink"), strokeStyle: this.#faces.colour("surface"), lineWidth: 2 });
    this.#pen.stroke(arrow);
    this.#pen.fill(arrow);
  }
}
