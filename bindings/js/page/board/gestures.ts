// Tells the mouse's buttons and a finger's taps from pans and zooms.
import { type Act, Buttons, type Held } from "./buttons.js";
import type { Camera, Point } from "./camera.js";

/** A touch flags after so many milliseconds. */
const HOLD = 350;
/** A press becomes a drag after so many pixels. A quick player's mouse slides during a click, so it must leave its cell too. */
const SLACK = { finger: 9, mouse: 30 };

export interface Listener {
  button(act: Act, point: Point): void;
  touch(isLong: boolean, point: Point): void;
  hover(point: Point | null, held: Held): void;
  /** The camera has been moved. */
  moved(): void;
}

interface Press {
  start: Point;
  /** This is null for a finger or a pen. */
  buttons: Buttons | null;
  /** A finger that has been held does nothing more when it is lifted. */
  state: "pressed" | "held" | "dragged";
}

export class Gestures {
  /** Where each pointer that is down was last seen. */
  readonly #down = new Map<number, Point>();
  #press: Press | null = null;
  #hold = 0;

  constructor(private readonly surface: HTMLElement, private readonly camera: Camera, private readonly listener: Listener) {
    surface.addEventListener("pointerdown", (event) => this.#begin(event));
    surface.addEventListener("pointermove", (event) => this.#move(event));
    surface.addEventListener("pointerup", (event) => this.#end(event));
    surface.addEventListener("pointercancel", () => this.#abandon());
    surface.addEventListener("pointerleave", () => listener.hover(null, null));
    surface.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
    // These would open a menu, start the middle button's scrolling, or click on a dialog that a tap has just opened.
    for (const name of ["contextmenu", "mousedown", "touchend"]) {
      surface.addEventListener(name, (event) => event.cancelable && event.preventDefault());
    }
  }

  #pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.surface.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  #begin(event: PointerEvent): void {
    if (event.button > 2) return;
    if (event.isPrimary) this.#abandon();
    // A finger is captured already.
    if (event.pointerType !== "touch") this.surface.setPointerCapture(event.pointerId);
    const start = this.#pointOf(event);
    this.#down.set(event.pointerId, start);
    clearTimeout(this.#hold);
    const press: Press = { start, buttons: event.pointerType === "mouse" ? new Buttons() : null, state: this.#down.size > 1 ? "dragged" : "pressed" };
    this.#press = press;
    if (press.buttons) return this.#passButtons(event);
    this.listener.hover(press.state === "pressed" ? start : null, "cell");
    if (press.state !== "pressed") return;
    this.#hold = setTimeout(() => {
      press.state = "held";
      this.listener.hover(null, null);
      this.listener.touch(true, start);
    }, HOLD);
  }

  #passButtons(event: PointerEvent): void {
    const [point, buttons] = [this.#pointOf(event), this.#press?.state === "pressed" ? this.#press.buttons : null];
    const acts = buttons?.read(event) ?? [];
    if (acts.includes("cancel")) return this.#abandon();
    for (const act of acts) this.listener.button(act, point);
    this.listener.hover(point, buttons?.held ?? null);
  }

  /** Ends the press with no click. */
  #abandon(): void {
    if (this.#press) this.#stopClick(this.#press);
    this.#down.clear();
    this.#press = null;
  }

  #stopClick(press: Press): void {
    clearTimeout(this.#hold);
    if (press.buttons && press.state === "pressed") this.listener.button("cancel", press.start);
    press.state = "dragged";
    this.listener.hover(null, null);
  }

  #isDrag({ start, buttons }: Press, point: Point): boolean {
    const { camera } = this;
    const distance = Math.hypot(point.x - start.x, point.y - start.y);
    if (!buttons) return distance >= SLACK.finger;
    return buttons.mayDrag && camera.canPan && distance >= SLACK.mouse && String(camera.cellAt(point)) !== String(camera.cellAt(start));
  }

  #move(event: PointerEvent): void {
    if (event.pointerType === "mouse") this.#passButtons(event);
    const [point, last, press] = [this.#pointOf(event), this.#down.get(event.pointerId), this.#press];
    if (!last || !press) return;
    if (press.buttons && event.buttons === 0) return this.#abandon();
    if (press.state !== "dragged") {
      if (!this.#isDrag(press, point)) return;
      this.#stopClick(press);
    }
    const other = [...this.#down].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const span = (from: Point): number => Math.max(1, Math.hypot(from.x - other.x, from.y - other.y));
      this.camera.zoom(span(point) / span(last), { x: (last.x + other.x) / 2, y: (last.y + other.y) / 2 });
    }
    this.camera.pan((point.x - last.x) / this.#down.size, (point.y - last.y) / this.#down.size);
    this.#down.set(event.pointerId, point);
    this.listener.moved();
  }

  #end(event: PointerEvent): void {
    clearTimeout(this.#hold);
    const press = this.#press;
    if (!this.#down.delete(event.pointerId) || !press) return;
    if (press.buttons) this.#passButtons(event);
    else this.listener.hover(null, null);
    if (this.#down.size === 0) this.#press = null;
    if (!press.buttons && press.state === "pressed") this.listener.touch(false, press.start);
  }

  /** A pinch on a touchpad arrives as the wheel with Control. */
  #scroll(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : this.camera.scale;
    const [right, down] = [event.deltaX * pixels, event.deltaY * pixels];
    if (event.ctrlKey || event.metaKey) this.camera.zoom(2 ** (-Math.sign(down) * Math.min(0.25, Math.abs(down) / 100)), this.#pointOf(event));
    else this.camera.pan(-right, -down);
    this.listener.moved();
  }
}
