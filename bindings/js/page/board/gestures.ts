// Turns the mouse and fingers into clicks, pans and zooms.
import type { Camera, Point } from "./camera.js";

/** `open` reveals a covered cell, and chords on a number. */
export type Gesture = "open" | "flag" | "chord";

/** A touch flags after so many milliseconds. */
const HOLD = 350;
/** A press becomes a drag after so many pixels. */
const SLACK = 9;
/** The bits of `PointerEvent.buttons`. */
const BUTTONS = { left: 1, right: 2, middle: 4 };

export interface Listener {
  click(gesture: Gesture, point: Point, isTouch: boolean): void;
  hover(point: Point | null): void;
  /** The camera has been moved. */
  moved(): void;
}

interface Press {
  start: Point;
  /** What letting go will do. It is null once the press has flagged, dragged or pinched. */
  gesture: Gesture | null;
  isDrag: boolean;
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
    surface.addEventListener("pointercancel", (event) => this.#end(event));
    surface.addEventListener("pointerleave", () => listener.hover(null));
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
    const [start, isTouch] = [this.#pointOf(event), event.pointerType !== "mouse"];
    if (event.button > 2) return;
    if (event.isPrimary) this.#down.clear();
    this.surface.setPointerCapture(event.pointerId);
    this.#down.set(event.pointerId, start);
    clearTimeout(this.#hold);
    const isPinch = this.#down.size > 1;
    const press: Press = { start, gesture: isPinch ? null : event.buttons & BUTTONS.middle ? "chord" : "open", isDrag: isPinch };
    this.#press = press;
    const flag = (): void => {
      press.gesture = null;
      this.listener.click("flag", start, isTouch);
    };
    // Control and a click is the right button of a Mac.
    if (event.buttons & BUTTONS.right || event.ctrlKey) flag();
    else if (isTouch && !isPinch) this.#hold = setTimeout(flag, HOLD);
  }

  #move(event: PointerEvent): void {
    const [point, last, press] = [this.#pointOf(event), this.#down.get(event.pointerId), this.#press];
    if (event.pointerType === "mouse") this.listener.hover(point);
    if (!last || !press) return;
    // A second button of the mouse arrives as a move.
    if (event.buttons === (BUTTONS.left | BUTTONS.right) && !press.isDrag) press.gesture = "chord";
    if (!press.isDrag) {
      // A quick player's mouse slides during a click, so it drags only a board that can move.
      const mayDrag = event.pointerType !== "mouse" || (this.camera.canPan && !(event.buttons & BUTTONS.right));
      if (!mayDrag || Math.hypot(point.x - press.start.x, point.y - press.start.y) < SLACK) return;
      Object.assign(press, { gesture: null, isDrag: true });
      clearTimeout(this.#hold);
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
    const [press, isTouch] = [this.#press, event.pointerType !== "mouse"];
    if (!this.#down.delete(event.pointerId) || !press?.gesture || event.type === "pointercancel") return;
    this.listener.click(press.gesture, isTouch ? press.start : this.#pointOf(event), isTouch);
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
