// How one cell is drawn. Every meaning has a shape or a figure as well as a colour.
import { Cell } from "minegrid/slim";
import { percent } from "../words.js";
import { isClosed, type Look } from "./scene.js";

type Pen = CanvasRenderingContext2D;

/** A face is drawn about its centre, in units of which a cell is this wide. */
export const UNITS = 100;
/** A picture is wider than its cell, since a hexagon is taller than it is wide. */
export const PICTURE_WIDTHS = 1.2;

const SIGNS = {
  flag: new Path2D("M-13 -27L25 -12L-13 3Z"),
  pole: new Path2D("M-13 -26V25M-23 25H-1"),
  spikes: new Path2D("M0 -28V28M-28 0H28M-18 -18L18 18M18 -18L-18 18"),
  ball: new Path2D("M-20 0a20 20 0 1 0 40 0a20 20 0 1 0 -40 0"),
  glint: new Path2D("M-12 -7a5 5 0 1 0 10 0a5 5 0 1 0 -10 0"),
  tick: new Path2D("M-18 2L-5 15L19 -14"),
  cross: new Path2D("M-27 -27L27 27M27 -27L-27 27"),
};

/** The colours of the style sheet, and the pictures of the faces at one size. */
export class Faces {
  readonly #style = getComputedStyle(document.documentElement);
  readonly #colours = new Map<string, string>();
  readonly #pictures = new Map<string | number, HTMLCanvasElement>();

  /** `pixels` is the width of a cell on the device. */
  constructor(readonly pixels: number, readonly isHex: boolean) {}

  colour(name: string): string {
    if (!this.#colours.has(name)) this.#colours.set(name, this.#style.getPropertyValue(`--${name}`));
    return this.#colours.get(name) as string;
  }

  font(weight: number, size: number): string {
    return `${weight} ${size}px ${this.#style.fontFamily}`;
  }

  /** The outline of a cell, so many units inside its edge. */
  outline(inset: number): Path2D {
    const [path, half] = [new Path2D(), UNITS / 2 - inset];
    if (!this.isHex) path.roundRect(-half, -half, 2 * half, 2 * half, 13);
    for (let corner = 0; this.isHex && corner < 6; corner++) {
      const [angle, radius] = [(corner * Math.PI) / 3, (2 * half) / Math.sqrt(3)];
      path.lineTo(radius * Math.sin(angle), radius * Math.cos(angle));
    }
    path.closePath();
    return path;
  }

  picture(look: Look): HTMLCanvasElement {
    const { code, lacks, risk, mark } = look;
    // Most cells are plain, and a number is a far quicker key than a text.
    const key = (lacks ?? risk ?? mark) === undefined ? code : `${code} ${lacks} ${risk === undefined ? "" : percent(risk)} ${mark}`;
    let canvas = this.#pictures.get(key);
    if (!canvas) {
      const side = 2 * Math.ceil((this.pixels * PICTURE_WIDTHS) / 2);
      canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
      const pen = canvas.getContext("2d") as Pen;
      pen.setTransform(this.pixels / UNITS, 0, 0, this.pixels / UNITS, side / 2, side / 2);
      Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center" });
      this.#drawTile(pen, look);
      this.#drawSign(pen, look);
      this.#drawMark(pen, look);
      this.#pictures.set(key, canvas);
    }
    return canvas;
  }

  #fill(pen: Pen, path: Path2D, colour: string): void {
    pen.fillStyle = this.colour(colour);
    pen.fill(path);
  }

  #stroke(pen: Pen, path: Path2D, colour: string, width: number): void {
    Object.assign(pen, { strokeStyle: this.colour(colour), lineWidth: width });
    pen.stroke(path);
  }

  #write(pen: Pen, text: string, colour: string, size: number): void {
    Object.assign(pen, { fillStyle: this.colour(colour), font: this.font(size > 40 ? 700 : 500, size) });
    pen.fillText(text, 0, 0.36 * size);
  }

  #drawTile(pen: Pen, { code, risk, mark }: Look): void {
    const tile = this.outline(3);
    if (code === Cell.Exploded) return this.#fill(pen, tile, "danger");
    if (code >= 0) return this.#fill(pen, tile, mark === "clue" ? "clue-tile" : "open-tile");
    if (code === Cell.WrongFlag || (code === Cell.Flagged && risk === 0)) return this.#fill(pen, tile, "clue-tile");
    this.#fill(pen, tile, risk === 0 ? "safe-tile" : "covered-tile");
    if (!risk || (code === Cell.Flagged && risk === 1)) return;
    // The square keeps the many cells of ordinary risk close to their usual colour.
    pen.globalAlpha = (percent(risk) / 100) ** 2;
    this.#fill(pen, tile, "mine-tile");
    pen.globalAlpha = 1;
  }

  #drawSign(pen: Pen, { code, lacks = code, risk }: Look): void {
    if (code > 0) {
      if (lacks === 0) this.#write(pen, "·", "muted", 58);
      else this.#write(pen, String(lacks).replace("-", "−"), lacks > 0 ? `number-${lacks}` : "danger", 56);
    } else if (code === Cell.Flagged || code === Cell.WrongFlag) {
      this.#drawFlag(pen, code === Cell.WrongFlag ? 0 : risk);
    } else if (code === Cell.Exploded || code === Cell.Mine || risk === 1) {
      const colour = code === Cell.Exploded ? "surface" : "ink";
      this.#stroke(pen, SIGNS.spikes, colour, 7);
      this.#fill(pen, SIGNS.ball, colour);
      this.#fill(pen, SIGNS.glint, code === Cell.Exploded ? "danger" : "covered-tile");
    } else if (risk === 0) {
      this.#stroke(pen, SIGNS.tick, "safe", 9);
    } else if (risk !== undefined) {
      this.#write(pen, String(percent(risk)), "ink", 38);
    } else if (code === Cell.Questioned) {
      this.#write(pen, "?", "ink", 56);
    }
  }

  /** A flag that is wrong is crossed out, and one in doubt makes room for its odds. */
  #drawFlag(pen: Pen, risk = 1): void {
    pen.save();
    if (risk > 0 && risk < 1) {
      pen.translate(0, 22);
      this.#write(pen, String(percent(risk)), "ink", 34);
      pen.transform(0.62, 0, 0, 0.62, 0, -41);
    }
    this.#fill(pen, SIGNS.flag, risk === 0 ? "muted" : "flag");
    this.#stroke(pen, SIGNS.pole, risk === 0 ? "muted" : "ink", 6);
    pen.restore();
    if (risk > 0) return;
    this.#stroke(pen, SIGNS.cross, "danger", 9);
    this.#stroke(pen, this.outline(6), "danger", 6);
  }

  /** A number that is used has a dashed ring, and a cell that is meant a whole one. */
  #drawMark(pen: Pen, { code, mark }: Look): void {
    if (!mark) return;
    if (mark === "clue") pen.setLineDash([11, 12]);
    const colour = { clue: "clue", safe: "safe", start: "safe", mine: "danger", guess: "ink", played: "accent", impossible: "danger" }[mark];
    this.#stroke(pen, this.outline(7), colour, mark === "impossible" ? 13 : isClosed(code) ? 8 : 6);
  }
}
