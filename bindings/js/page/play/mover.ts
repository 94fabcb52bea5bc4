// Plays a game's presses and releases in their order, even while a worker is busy with one of them.
import { Minefield, type Move, type Pos } from "minegrid/slim";
import type { Act } from "../board/buttons.js";
import { Searcher } from "../search/searcher.js";
import type { Session } from "./session.js";

export interface Made {
  pos: Pos;
  opened: number;
  hasHit: boolean;
}

interface Waiting {
  act: Act;
  pos: Pos | null;
  /** The game's clock when the event came, so that a search costs the player no time. */
  seconds: number;
}

export class Mover {
  readonly #searcher = new Searcher();
  /** The event that is being played, and those that have come since. */
  #queue: Waiting[] | null = null;

  /** `played` hears of each release and each move, with null if the game is unchanged. */
  constructor(private readonly played: (made: Made | null) => void) {}

  get isSearching(): boolean {
    return this.#searcher.isBusy;
  }

  cancel(): void {
    this.#searcher.cancel();
  }

  async act(session: Session, act: Act, pos: Pos | null): Promise<void> {
    // A click on a board whose mines are still being placed would be a blind one.
    if (this.isSearching && session.game.layout === null) return;
    const waiting = { act, pos, seconds: session.clock.seconds };
    if (this.#queue) return void this.#queue.push(waiting);
    const queue = (this.#queue = [waiting]);
    try {
      for (const next of queue) await this.#take(session, next);
    } catch (error) {
      session.recorder.retract();
      throw error;
    } finally {
      this.#queue = null;
    }
  }

  async #take(session: Session, { act, pos, seconds }: Waiting): Promise<void> {
    if (act === "cancel") return session.recorder.cancel();
    const { status, openCount, livesLeft } = session.game;
    const move = session.recorder.choose(session.game, seconds, act, pos);
    const mayOpen = move?.action === "reveal" || move?.action === "chord";
    if (move && (mayOpen && session.maySearch ? await this.#search(session, move) : session.game.play(move).changed)) {
      session.noteMove(seconds);
      this.played({ pos: [move.row, move.col], opened: session.game.openCount - openCount, hasHit: session.game.livesLeft < livesLeft });
    } else if (status === "playing" && act.endsWith("release")) {
      this.played(null);
    }
  }

  async #search(session: Session, move: Move): Promise<boolean> {
    const saved = await this.#searcher.run("play", session.game.toBytes(), move);
    if (saved) session.game = Minefield.fromBytes(saved);
    return saved !== null;
  }
}
