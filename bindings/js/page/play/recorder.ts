// Gives a game's presses and releases to the engine's mouse, and keeps them for a replay.
import { Cell, type Input, type Minefield, Mouse, type Move, type Pos, type RecordOptions, Replay } from "minegrid/slim";

/** The side of a cell in a recording, in pixels. */
const CELL = 16;
const OFF_BOARD: Pos = [-1, -1];

export type Recorded = [seconds: number, input: Input, ...pos: Pos];

export interface Recording {
  events: Recorded[];
  /** The engine's count of the clicks, which includes those that were undone. */
  clickCount: number;
}

/** Gives null for a recording that is missing or damaged. */
export function recordingOf({ events, clickCount, clicks }: Record<string, unknown>): Recording | null {
  const isItem = (pattern: RegExp) => (item: unknown): boolean => Array.isArray(item) && pattern.test(item[1]) && [item[0], item[2], item[3]].every(Number.isFinite);
  if (Array.isArray(events) && events.every(isItem(/^((left|right|middle)-(press|release)|shift-press)$/)) && Number.isInteger(clickCount)) {
    return { events: events as Recorded[], clickCount: clickCount as number };
  }
  // Release 1.2 stored whole clicks.
  if (!Array.isArray(clicks) || !clicks.every(isItem(/^(left|right|middle)$/))) return null;
  const halves = ([time, button, row, col]: Recorded): Recorded[] => ["press", "release"].map((way) => [time, `${button}-${way}` as Input, row, col]);
  return { events: (clicks as Recorded[]).flatMap(halves), clickCount: clicks.length };
}

export class Recorder {
  #mouse: Mouse;
  /** What the last event added to the count of clicks. */
  #counted = 0;

  /** Without a `recording`, the mouse only chooses the moves. */
  constructor(readonly recording: Recording | null, private readonly questionMarks: boolean) {
    this.#mouse = this.#newMouse();
  }

  #newMouse(): Mouse {
    return new Mouse({ cellSize: CELL, leftChords: true, questionMarks: this.questionMarks });
  }

  /** Gives the move that an event asks for. After the end of the game, the mouse only follows its buttons. */
  choose(game: Minefield, seconds: number, input: Input, pos: Pos | null): Move | null {
    const [mouse, { recording }, isOver] = [this.#mouse, this, game.status !== "playing"];
    const before = mouse.clicks;
    const action = mouse.choose(input, pos && !isOver ? game.cell(...pos) : Cell.Hole, game.openCount + game.flagCount > 0);
    if (recording && !isOver) {
      this.#counted = mouse.clicks - before;
      recording.clickCount += this.#counted;
      recording.events.push([seconds, input, ...(pos ?? OFF_BOARD)]);
      if (action === "chord" && input === "left-release") recordAsMiddle(recording.events);
    }
    return action && pos && { action, row: pos[0], col: pos[1] };
  }

  /** Lets go of the buttons with no click. A right press has had its effect already, so it stays. */
  cancel(): void {
    const events = this.recording?.events ?? [];
    while (/^(left|middle|shift)-press/.test(events.at(-1)?.[1] ?? "")) events.pop();
    const last = events.at(-1);
    if (last?.[1] === "right-press") events.push([last[0], "right-release", last[2], last[3]]);
    this.#mouse = this.#newMouse();
  }

  /** Takes back the last click, whose move could not be made. */
  retract(): void {
    if (this.recording) this.recording.clickCount -= this.#counted;
    this.recording?.events.pop();
    this.cancel();
  }

  /** Throws if a replay cannot hold the game. */
  replay(game: Minefield, options: RecordOptions): Replay {
    const events = (this.recording?.events ?? []).map(([time, input, row, col]) => ({ time, input, x: (col + 0.5) * CELL, y: (row + 0.5) * CELL }));
    return Replay.record(game, this.#newMouse(), events, options);
  }
}

/** EVF has no chord by the left button alone. The middle button makes the same move, and counts the same. */
function recordAsMiddle(events: Recorded[]): void {
  const [press, release] = events.slice(-2);
  const isRightDown = events.findLast(([, input]) => input.startsWith("right"))?.[1] === "right-press";
  if (release && !isRightDown && /^(left|shift)-press/.test(press[1])) [press[1], release[1]] = ["middle-press", "middle-release"];
}
