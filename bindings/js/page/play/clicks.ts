// The player's clicks, as events for the engine's mouse. Keys and touches become clicks too, so
// that every game is played and recorded in one way.
import { type Minefield, Mouse, type Pos, Replay, type ReplayEvent } from "minegrid/slim";

/** The side of a cell in a recording, in pixels. */
const CELL = 16;

export const BUTTONS = ["left", "right", "middle"] as const;

export type Click = [seconds: number, button: (typeof BUTTONS)[number], ...pos: Pos];

function eventsOf([time, button, row, col]: Click): ReplayEvent[] {
  const [x, y] = [(col + 0.5) * CELL, (row + 0.5) * CELL];
  return [{ time, input: `${button}-press`, x, y }, { time, input: `${button}-release`, x, y }];
}

/** Says whether the click changed the game. */
export function playClick(game: Minefield, click: Click): boolean {
  const mouse = new Mouse({ cellSize: CELL });
  return eventsOf(click).map((event) => mouse.feed(game, event)).some((made) => made !== null);
}

/** Throws if the replay formats cannot hold the game. */
export function replayOf(game: Minefield, clicks: Click[]): Replay {
  return Replay.record(game, new Mouse({ cellSize: CELL }), clicks.flatMap(eventsOf));
}
