// What the page asks of each of its modes, and what they ask of it.
import type { Minefield, Pos, View } from "minegrid/slim";
import type { Act } from "./board/buttons.js";
import type { Command } from "./note.js";
import type { Film } from "./review/film.js";

export type ModeName = "play" | "analyse" | "endless" | "review";

export interface Mode {
  /** The command of each button, by its `data-command`. */
  readonly commands: Record<string, Command>;
  /** The mode takes over the board. */
  enter(): void;
  /** The mode stops what it runs. */
  leave(): void;
  /** `pos` is null off the board. */
  act(act: Act, pos: Pos | null): void | Promise<void>;
  /** The player has moved the board. */
  moved?(): void;
  /** Says whether the mode has used a key that was pressed on a cell. */
  type?(key: string, pos: Pos): boolean;
  /** The page goes out of sight, perhaps for good, or comes back. */
  setVisible?(isVisible: boolean): void;
}

/** Each call changes to the mode that shows its argument. */
export interface Routes {
  play(game: Minefield, title: string): void;
  analyse(position: View): void;
  /** With a `move`, the film opens on that guess. */
  review(film: Film, move?: number): void;
}
