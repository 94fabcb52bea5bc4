// Reads the mouse's presses and releases. What they mean is for the engine's `Mouse` to say.
import type { Input } from "minegrid/slim";

/** `cancel` takes back the buttons that are down, because the press became a drag or was lost. */
export type Act = Input | "cancel";

/** Which cells look pressed: the one under the pointer, or those around it too. */
export type Held = "cell" | "around" | null;

/** The bits of `PointerEvent.buttons`. */
const BITS = { left: 1, right: 2, middle: 4 };
const NAMES = ["left", "right", "middle"] as const;

export class Buttons {
  #down = 0;
  /** Control and a click is the right button of a Mac. */
  #isLeftRight = false;
  held: Held = null;

  /** Only the left or the middle button, held alone since its press, can drag the board. */
  get mayDrag(): boolean {
    return this.held !== null && (this.#down === BITS.left || this.#down === BITS.middle);
  }

  /** A browser reports only the first press and the last release as such. The others arrive as moves, so this compares the buttons. */
  read(event: PointerEvent): Act[] {
    const changed = NAMES.filter((name) => (event.buttons ^ this.#down) & BITS[name]);
    // If the buttons differ although none has just changed, the window has missed a release.
    if (changed.length > 0 && event.button < 0) return ["cancel"];
    return changed.map((name): Act => {
      this.#down ^= BITS[name];
      const isPress = (this.#down & BITS[name]) !== 0;
      if (isPress && name === "left") this.#isLeftRight = event.ctrlKey;
      const button = name === "left" && this.#isLeftRight ? "right" : name;
      const isShifted = isPress && button === "left" && event.shiftKey;
      const isChord = isShifted || button === "middle" || this.#down !== BITS[name];
      this.held = !isPress ? null : isChord ? "around" : button === "left" ? "cell" : null;
      return isShifted ? "shift-press" : `${button}-${isPress ? "press" : "release"}`;
    });
  }
}
