// The mode for playing a game.
import type { Minefield, Pos } from "minegrid/slim";
import { teach } from "../advice.js";
import type { Board } from "../board/board.js";
import type { Act } from "../board/buttons.js";
import { type Marked, type Scene, sceneOf } from "../board/scene.js";
import { element, setPressed } from "../dom.js";
import { linkTo, share } from "../links.js";
import type { Mode, Routes } from "../mode.js";
import { announceMove, attempt, offer, say, showKey } from "../note.js";
import { codesOf, filmOfSession } from "../review/film.js";
import { showReport } from "../review/report.js";
import { saveFilm } from "../review/saving.js";
import { rulesOf } from "../rules.js";
import { Searcher } from "../search/searcher.js";
import { entries, entriesWhere, type Entry, entryAt } from "../storage/shelf.js";
import { Slot } from "../storage/slot.js";
import { codeOf, counted, listed, Refusal } from "../words.js";
import { enterTime } from "./best-times.js";
import { Coach, counter } from "./coach.js";
import { type Made, Mover } from "./mover.js";
import { fingerprint, type Help, sameBoard, Session } from "./session.js";
import { listenToSettings, newSession, showSettings } from "./settings.js";
import { explainStart, showClock, showStatus } from "./status.js";

function formOf({ rows, cols, topology }: Minefield): string {
  return `${rows} ${cols} ${topology}`;
}

export class Play implements Mode {
  readonly slot = new Slot("play", (entry, hasMoved) => this.#follow(entry, hasMoved));
  readonly #mover = new Mover((made) => this.#played(made));
  readonly #coach = new Coach();
  #session: Session;
  #isShown = false;
  /** The player's zoom and place on the board. */
  #view: number[] = [];
  /** Brings back the settings from before those that began this game. */
  #revertSettings: (() => void) | null = null;

  readonly commands = {
    new: (): void => this.#begin(newSession()),
    settings: showSettings,
    again: (): void => this.playKnown(this.#sameBoard(), this.#session.title),
    undo: (): void => this.#undo(),
    hint: (): Promise<void> => this.#hint(),
    odds: (): void => this.#setOdds(!this.#coach.showsOdds),
    cancel: (): void => {
      if (counter.isBusy) this.#setOdds(false);
      Searcher.cancelAll();
    },
    share: (): Promise<void> => share(linkTo(this.#sameBoard())),
    watch: (): void => this.routes.review(filmOfSession(this.#session)),
    save: (): void => saveFilm(filmOfSession(this.#session)),
    analyse: (): void => {
      this.#take("analysis");
      this.routes.analyse(this.#session.game);
    },
  };

  constructor(private readonly board: Board, private readonly routes: Routes) {
    const restored = this.slot.restore((entry) => ({ session: Session.open(entry), view: entry.resume.slice(1) }));
    [this.#session, this.#view] = [restored?.session ?? newSession(), restored?.view ?? []];
    setInterval(() => showClock(this.#session), 200);
    listenToSettings((session, revert) => {
      this.#begin(session);
      this.#revertSettings = revert;
    });
  }

  enter(): void {
    this.#isShown = true;
    this.board.lay(this.#scene(), this.#view);
    const [{ safeStart }, start, { lesson }] = [this.#session.game, explainStart(this.#session), this.#coach];
    if (safeStart) this.board.point([safeStart]);
    if (lesson) teach(this.board, lesson);
    else if (start) say(start);
    this.#refresh();
  }

  leave(): void {
    this.#mover.cancel();
    this.#coach.stop();
    this.#session.recorder.cancel();
    this.setVisible(false);
    this.#isShown = false;
  }

  /** The clock runs only while the board can be seen. */
  setVisible(isVisible: boolean): void {
    const { clock, isUnderWay } = this.#session;
    clock.setRunning(isVisible && isUnderWay);
    this.#view = this.board.view;
    if (!isVisible) this.slot.pause([clock.seconds, ...this.#view]);
  }

  playKnown(game: Minefield, title: string, link?: string): void {
    const { countsDown, questionMarks } = this.#session.notes;
    this.#begin(Object.assign(new Session(game, title, { helps: ["a known board"], countsDown, questionMarks }), { link }));
  }

  /** A link to a board that the player is in the middle of leads back to that game. */
  playShared(game: Minefield): void {
    const [link, board] = [fingerprint(String(game.toBytes())), game.openCount === 0 && game.layout !== null && fingerprint(game.layout)];
    const afresh = (): void => this.playKnown(game, ["Shared board", ...rulesOf(game)].join(" · "), link);
    const isSame = (entry: Entry): boolean => entry.link === link || (entry.board === board && String(rulesOf(Session.open(entry).game)) === String(rulesOf(game)));
    const [begun] = entriesWhere((entry) => entry.kind === "play" && !entry.isDisposable && isSame(entry));
    if (!begun) return afresh();
    if (begun.key !== this.slot.key) this.resume(begun);
    say("You have begun this board already, so here is your game.", offer("Start it afresh", afresh));
  }

  resume(entry: Entry): void {
    this.#begin(Session.open(entry), entry);
  }

  #begin(session: Session, entry: Entry | null = null): void {
    const [before, wasUnderWay] = [this.#session, this.#session.isUnderWay];
    this.leave();
    const { key } = this.slot;
    this.slot.moveTo(entry);
    if (entry || formOf(before.game) !== formOf(session.game)) this.#view = entry?.resume.slice(1) ?? [];
    [this.#session, this.#coach.showsOdds, this.#revertSettings] = [session, false, null];
    this.#coach.forget();
    this.enter();
    this.#save();
    const back = offer("Back to it", () => {
      const kept = entryAt(key);
      this.#begin(kept ? Session.open(kept) : before, kept);
    });
    if (wasUnderWay) say(`${explainStart(session)} Your other game is kept under Games.`.trim(), back);
    else say(explainStart(session));
  }

  /** Takes over what another tab has done in this game. Its clock ran while it was in sight, so the later time is right. */
  #follow(entry: Entry, hasMoved: boolean): void {
    if (hasMoved) {
      this.#session = Session.open(entry);
      this.#mover.cancel();
      if (this.#isShown) this.#forgetAdvice();
      else this.#coach.forget();
    } else if (entry.resume[0] > this.#session.clock.seconds) {
      this.#session.clock.stopAt(entry.resume[0]);
      this.#runClock();
    }
  }

  /** A game with no mines and no moves yet is not worth a place on the shelf. */
  #save(): void {
    const { game, contents } = this.#session;
    if (game.layout !== null || game.undoCount + game.redoCount > 0) this.slot.save({ ...contents, resume: [...contents.resume, ...this.board.view] });
  }

  #take(help: Help): void {
    if (this.#session.take(help)) this.#save();
  }

  async act(act: Act, pos: Pos | null): Promise<void> {
    try {
      await this.#mover.act(this.#session, act, pos);
    } catch (error) {
      if (codeOf(error) !== null && this.#session.game.layout === null) this.#revertSettings?.();
      throw error;
    }
  }

  #played(made: Made | null): void {
    if (made) {
      const { game } = this.#session;
      announceMove(game.cell(...made.pos), made.opened);
      this.#coach.follow(game, made.opened > 0 || made.hasHit);
      const [outcome, { lesson }] = [this.#outcome(made.hasHit), this.#coach];
      if (lesson && !outcome) teach(this.board, lesson);
      else say(outcome || explainStart(this.#session));
      this.#refresh();
    }
    this.#save();
  }

  /** The words for a move that was just made. A win also goes into the best times, if it counts. */
  #outcome(hasHit: boolean): string {
    const { game, notes, title, clock, board } = this.#session;
    if (game.status === "lost") return "That was a mine. Undo, or retry the board.";
    if (game.status === "playing") return hasHit ? `That was a mine. You have ${counted(game.livesLeft, "life", "lives")} left.` : "";
    const isPlayedTwice = entries().some((entry) => entry.board === board && entry.key !== this.slot.key);
    const helps = notes.helps.length === 0 && isPlayedTwice ? ["a second game on the same board"] : notes.helps;
    if (helps.length > 0) return `You won! With ${listed(helps)}, it does not count as a best time.`;
    return notes.category !== null && enterTime(notes.category, { title, seconds: clock.seconds }) ? "You won, in your best time!" : "You won!";
  }

  #undo(): void {
    if (this.#mover.isSearching) return this.#mover.cancel();
    if (!this.#session.undo()) return say("There is nothing to undo.");
    this.#forgetAdvice();
    this.#save();
  }

  #forgetAdvice(): void {
    this.#coach.forget();
    say(explainStart(this.#session));
    this.#refresh();
  }

  #sameBoard(): Minefield {
    if (this.#session.game.layout === null) throw new Refusal("Make the first move, which places the mines.");
    return sameBoard(this.#session.game);
  }

  async #hint(): Promise<void> {
    if (this.#session.game.status !== "playing") return say("The game is over.");
    const lesson = await this.#coach.hint(this.#session.game);
    this.#take("hints");
    this.board.show(this.#scene());
    if (lesson.marks.length > 0) this.board.select(lesson.marks[0].pos);
    teach(this.board, lesson);
  }

  #setOdds(isOn: boolean): void {
    this.#coach.showsOdds = isOn;
    counter.cancel();
    this.#showBoard();
    void attempt(() => this.#countOdds());
  }

  async #countOdds(): Promise<void> {
    if (!this.#coach.showsOdds) return;
    if (await this.#coach.count(this.#session.game)) this.#take("odds");
    if (this.#isShown) this.#showBoard();
  }

  #scene(): Scene {
    const { game, notes } = this.#session;
    const [isOver, { odds, marks = [] }] = [game.status !== "playing", this.#coach.overlay(game)];
    const start: Marked[] = game.safeStart ? [{ pos: game.safeStart, mark: "start", risk: 0 }] : [];
    const countdown = notes.countsDown && !isOver ? game.countdown() : null;
    const scene = sceneOf(game, codesOf(game), { odds, countdown, marks: [...start, ...marks] });
    return isOver ? scene : { ...scene, neighbours: (pos) => game.neighbours(...pos) };
  }

  #showBoard(): void {
    this.board.show(this.#scene());
    showKey(this.#coach.key(this.#session.game));
    setPressed("odds", this.#coach.showsOdds);
  }

  #runClock(): void {
    this.#session.clock.setRunning(this.#isShown && !document.hidden && this.#session.isUnderWay);
  }

  #refresh(): void {
    this.#runClock();
    this.#showBoard();
    showStatus(this.#session);
    if (this.#session.game.status === "playing") return void attempt(() => this.#countOdds());
    const film = filmOfSession(this.#session);
    void showReport(element("result-report"), film, (move) => this.routes.review(film, move));
  }
}
