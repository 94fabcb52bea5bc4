// The mode for playing a game.
import { Minefield, type Pos } from "minegrid/slim";
import { lessonOf } from "../advice.js";
import type { Board } from "../board/board.js";
import type { Gesture } from "../board/gestures.js";
import { type Marked, type Scene, sceneOf } from "../board/scene.js";
import { element, setPressed } from "../dom.js";
import { linkTo, share } from "../links.js";
import type { Mode, Routes } from "../mode.js";
import { announceMove, attempt, offer, say } from "../note.js";
import { codesOf, saveFilm } from "../review/film.js";
import { showReport } from "../review/report.js";
import { adviser, Searcher } from "../search/searcher.js";
import { entries, type Entry, entryAt } from "../storage/shelf.js";
import { Slot } from "../storage/slot.js";
import { clockTime, counted, reasonFor, Refusal } from "../words.js";
import { enterTime, showBestTimes } from "./best-times.js";
import { type Click, playClick } from "./clicks.js";
import { newSetup, resetSettings, restoreSettings } from "./settings.js";
import { sameBoard, Session } from "./session.js";

function newSession(): Session {
  const { game, title, category, countsDown } = newSetup();
  return new Session(game, title, { category, countsDown });
}

export class Play implements Mode {
  readonly slot = new Slot("play");
  readonly #mover = new Searcher();
  #session: Session;
  #isShown = false;
  #showsOdds = false;
  #odds: Float64Array | null = null;
  #marks: Marked[] = [];
  /** The click that is being played, and those that came while the worker had it. */
  #queue: { gesture: Gesture; pos: Pos }[] | null = null;

  readonly commands = {
    new: (): void => this.#begin(newSession()),
    settings: (): void => element<HTMLDialogElement>("settings-dialog").showModal(),
    again: (): void => this.#again(),
    undo: (): void => this.#undo(),
    hint: (): Promise<void> => this.#hint(),
    odds: (): void => this.#toggleOdds(),
    share: (): Promise<void> => share(linkTo(this.#sameBoard())),
    watch: (): void => this.routes.review(this.#session.film),
    save: (): void => saveFilm(this.#session.film),
    analyse: (): void => {
      this.#session.take("analysis");
      this.routes.analyse(this.#session.game);
    },
  };

  constructor(private readonly board: Board, private readonly routes: Routes) {
    restoreSettings();
    this.#session = this.slot.restore(Session.open) ?? this.#firstSession();
    setInterval(() => this.#showClock(), 200);
    element("settings").addEventListener("submit", (event) => {
      try {
        element("settings-problem").textContent = "";
        this.commands.new();
      } catch (error) {
        event.preventDefault();
        element("settings-problem").textContent = reasonFor(error);
      }
    });
  }

  /** The stored settings may be ones that the engine refuses, such as too many mines. */
  #firstSession(): Session {
    try {
      return newSession();
    } catch {
      resetSettings();
      return newSession();
    }
  }

  enter(): void {
    this.#isShown = true;
    this.board.lay(this.#scene());
    this.#refresh();
    const { safeStart } = this.#session.game;
    if (safeStart) this.board.point([safeStart]);
  }

  leave(): void {
    this.#mover.cancel();
    this.#isShown = false;
    this.setVisible(false);
  }

  /** The clock runs only while the board can be seen. */
  setVisible(isVisible: boolean): void {
    this.#session.clock.setRunning(isVisible && this.#session.isUnderWay);
    if (!isVisible) this.#save();
  }

  playKnown(game: Minefield, title: string): void {
    this.#begin(new Session(game, title, { helps: ["a known board"], countsDown: this.#session.notes.countsDown }));
  }

  resume(entry: Entry): void {
    this.#begin(Session.open(entry), entry);
  }

  #begin(session: Session, entry: Entry | null = null): void {
    const [before, wasUnderWay] = [this.#session, this.#session.isUnderWay];
    this.leave();
    const { key } = this.slot;
    this.slot.moveTo(entry);
    [this.#session, this.#showsOdds] = [session, false];
    this.enter();
    this.#save();
    const back = offer("Back to it", () => {
      const kept = entryAt(key);
      this.#begin(kept ? Session.open(kept) : before, kept);
    });
    const start = session.game.safeStart ? "Start at the marked cell. " : "";
    if (wasUnderWay) say(`${start}Your other game is kept under Games.`, back);
    else say(start);
  }

  /** A game with no mines and no moves yet is not worth a place on the shelf. */
  #save(): void {
    const { game, contents } = this.#session;
    if (game.layout !== null || game.undoCount + game.redoCount > 0) this.slot.save(contents);
  }

  async act(gesture: Gesture, pos: Pos): Promise<void> {
    if (this.#queue) {
      // A click on a board whose mines are still being placed would be a blind one.
      if (this.#session.game.layout !== null) this.#queue.push({ gesture, pos });
      return;
    }
    const queue = (this.#queue = [{ gesture, pos }]);
    try {
      for (const next of queue) await this.#click(next.gesture, next.pos);
    } finally {
      this.#queue = null;
    }
  }

  async #click(gesture: Gesture, pos: Pos): Promise<void> {
    const session = this.#session;
    const { status, openCount, livesLeft } = session.game;
    if (status !== "playing") return;
    const code = session.game.cell(...pos);
    const button = gesture === "flag" ? "right" : gesture === "chord" || code >= 0 ? "middle" : "left";
    const click: Click = [session.clock.seconds, button, ...pos];
    const hasChanged = button !== "right" && session.maySearch ? await this.#playInWorker(click) : playClick(session.game, click);
    session.note(click, hasChanged);
    if (hasChanged) {
      announceMove(session.game.cell(...pos), session.game.openCount - openCount);
      say(this.#outcome(session.game.livesLeft < livesLeft));
      this.#refresh();
    }
    this.#save();
  }

  async #playInWorker(click: Click): Promise<boolean> {
    const saved = await this.#mover.run("click", this.#session.game.toBytes(), click);
    if (saved) this.#session.game = Minefield.fromBytes(saved);
    return saved !== null;
  }

  /** The words for a move that was just made. A win also goes into the best times, if it counts. */
  #outcome(hasHit: boolean): string {
    const { game, notes, title, clock, board } = this.#session;
    if (game.status === "lost") return "That was a mine. Undo, or retry the board.";
    if (game.status === "playing") return hasHit ? `That was a mine. You have ${counted(game.livesLeft, "life", "lives")} left.` : "";
    const isPlayedTwice = entries().some((entry) => entry.board === board && entry.key !== this.slot.key);
    const helps = notes.helps.length === 0 && isPlayedTwice ? ["a second game on the same board"] : notes.helps;
    if (helps.length > 0) return `You won! With ${new Intl.ListFormat("en").format(helps)}, it does not count as a best time.`;
    return notes.category !== null && enterTime(notes.category, { title, seconds: clock.seconds }) ? "You won, in your best time!" : "You won!";
  }

  #undo(): void {
    if (this.#queue) return this.#mover.cancel();
    if (!this.#session.undo()) return say("There is nothing to undo.");
    say("");
    this.#refresh();
    this.#save();
  }

  #sameBoard(): Minefield {
    if (this.#session.game.layout === null) throw new Refusal("Make the first move, which places the mines.");
    return sameBoard(this.#session.game);
  }

  #again(): void {
    const { title } = this.#session;
    this.playKnown(this.#sameBoard(), title);
  }

  async #hint(): Promise<void> {
    const { game } = this.#session;
    if (game.status !== "playing") return say("The game is over.");
    const advice = await adviser.run("advise", game.toJSON(), { odds: this.#showsOdds, step: true });
    const { text, marks } = lessonOf(advice);
    [this.#odds, this.#marks] = [advice.odds, marks];
    this.#session.take("hints");
    this.#save();
    say(text);
    this.board.show(this.#scene());
    this.board.point(marks.map(({ pos }) => pos));
  }

  #toggleOdds(): void {
    this.#showsOdds = !this.#showsOdds;
    const isProtected = this.#session.game.protection !== "unprotected";
    const key = "Each figure is the chance of a mine, in percent. A tick is safe, and a crossed flag is wrong.";
    say(!this.#showsOdds ? "" : isProtected ? "Your first click is safe, wherever it is." : key);
    this.#refresh();
  }

  async #findOdds(): Promise<void> {
    const { odds } = await adviser.run("advise", this.#session.game.toJSON(), { odds: true, step: false });
    this.#odds = odds;
    this.#session.take("odds");
    this.#save();
    this.board.show(this.#scene());
  }

  #scene(): Scene {
    const { game, notes } = this.#session;
    const start: Marked[] = game.safeStart ? [{ pos: game.safeStart, mark: "start", risk: 0 }] : [];
    const countdown = notes.countsDown && game.status === "playing" ? game.countdown() : null;
    const overlay = { odds: this.#odds, countdown, marks: [...start, ...this.#marks] };
    return { ...sceneOf(game, codesOf(game), overlay), isStill: game.status !== "playing" };
  }

  #showClock(): void {
    const text = clockTime(this.#session.clock.seconds);
    if (element("clock").textContent !== text) element("clock").textContent = text;
  }

  /** Shows the game as it now is. Advice on an earlier position goes, even if it is still on its way. */
  #refresh(): void {
    const session = this.#session;
    const { game } = session;
    const isOver = game.status !== "playing";
    adviser.cancel();
    [this.#odds, this.#marks] = [null, []];
    session.clock.setRunning(this.#isShown && !document.hidden && session.isUnderWay);
    this.board.show(this.#scene());
    this.#showClock();
    element("level").textContent = session.title;
    element("mines-left").textContent = String(game.status === "won" ? 0 : (game.minesLeft ?? "?"));
    element("lives-left").textContent = String(game.livesLeft);
    element("lives").hidden = game.lives === 1;
    element("result").hidden = !isOver;
    element("result").dataset.status = game.status;
    element("result-title").textContent = game.status === "won" ? "Board cleared" : "Game over";
    setPressed("odds", this.#showsOdds);
    showBestTimes();
    if (isOver) {
      // The result takes room from the board on a phone, and must not push the last move out of sight.
      this.board.point(game.moves().slice(-1).map(({ row, col }) => [row, col]));
      const { film } = session;
      void showReport(element("result-report"), film, (move) => this.routes.review(film, move));
    } else if (this.#showsOdds) {
      void attempt(() => this.#findOdds());
    }
  }
}
