// The modes of the page, and the commands, links and files that lead to them.
import { Endless, Minefield, Snapshot, type View } from "minegrid/slim";
import { Analyse } from "./analyse/analyse.js";
import { draftOf } from "./analyse/draft.js";
import { Board } from "./board/board.js";
import { element } from "./dom.js";
import { Explore } from "./explore.js";
import { readLink } from "./links.js";
import type { Mode, ModeName, Routes } from "./mode.js";
import { attempt, type Command, say, showKey } from "./note.js";
import { Play } from "./play/play.js";
import { type Found, readBoardOrPosition, readFile } from "./reading.js";
import type { Film } from "./review/film.js";
import { Review } from "./review/review.js";
import { hasKeptFilm, keepFilm, keptFilm } from "./review/saving.js";
import { adviser, Cancelled, Searcher } from "./search/searcher.js";
import { Backup, saveBackup } from "./storage/backup.js";
import { showLibrary } from "./storage/library.js";
import { adoptSingleGame, type Entry, entryAt } from "./storage/shelf.js";
import { DAMAGED } from "./storage/slot.js";
import { thisTab } from "./storage/store.js";
import { reasonFor, Refusal } from "./words.js";

const MODE_KEY = "minegrid-mode";
const ZOOM_STEP = 1.25;

export class App implements Routes {
  readonly #board: Board = new Board(element("board"), {
    act: (act, pos) => void attempt(() => this.#mode?.act(act, pos)),
    moved: () => this.#mode?.moved?.(),
    type: (key, pos) => this.#mode?.type?.(key, pos) ?? false,
  });
  /** A mode is made when it is first entered, so a tab holds no entry of the shelf that it never showed. */
  readonly #modes: { play?: Play; analyse?: Analyse; endless?: Explore; review?: Review } = {};
  #mode: Mode | null = null;

  readonly #commands: Record<string, Command> = {
    "to-play": () => void this.#enterPlay(),
    "to-analyse": () => void this.#enterAnalyse(),
    "to-endless": () => void this.#enterEndless(),
    "to-review": () => void this.#enter("review", () => this.#modes.review ?? new Review(this.#board, this, keptFilm())),
    "zoom-in": () => this.#board.zoom(ZOOM_STEP),
    "zoom-out": () => this.#board.zoom(1 / ZOOM_STEP),
    fit: () => this.#board.fit(),
    flagging: () => this.#setFlagging(!this.#board.isFlagging),
    cancel: () => Searcher.cancelAll(),
    open: () => element("file").click(),
    help: () => element<HTMLDialogElement>("help").showModal(),
    games: () => this.#showGames(),
    backup: saveBackup,
  };

  play(game: Minefield, title: string): void {
    this.#enterPlay().playKnown(game, title);
  }

  analyse(position: View): void {
    this.#enterAnalyse().open(draftOf(position));
  }

  review(film: Film, move?: number): void {
    element("to-review").hidden = false;
    keepFilm(film);
    this.#enter("review", () => new Review(this.#board, this, film, move));
  }

  #enterPlay(): Play {
    return this.#enter("play", () => this.#modes.play ?? new Play(this.#board, this));
  }

  #enterAnalyse(): Analyse {
    return this.#enter("analyse", () => this.#modes.analyse ?? new Analyse(this.#board));
  }

  #enterEndless(): Explore {
    return this.#enter("endless", () => this.#modes.endless ?? new Explore(this.#board));
  }

  #enter<M extends Mode>(name: ModeName, find: () => M): M {
    say("");
    const mode = find();
    if (mode === this.#mode) return mode;
    this.#mode?.leave();
    adviser.cancel();
    showKey("");
    this.#mode = mode;
    Object.assign(this.#modes, { [name]: mode });
    this.#setFlagging(false);
    thisTab.write(MODE_KEY, { name });
    element("app").dataset.mode = name;
    for (const part of document.querySelectorAll<HTMLElement>("[data-modes]")) part.classList.toggle("away", !part.dataset.modes?.includes(name));
    for (const tab of element("modes").children) tab.ariaCurrent = tab.id === `to-${name}` ? "page" : null;
    // The button that led here may just have been hidden, and the keyboard must not be left on it.
    if (document.activeElement?.closest(".away")) element("board").focus();
    mode.enter();
    return mode;
  }

  #setFlagging(isOn: boolean): void {
    this.#board.isFlagging = isOn;
    element("flagging").ariaPressed = String(isOn);
  }

  #showGames(news?: string): void {
    const { play, analyse, endless } = this.#modes;
    showLibrary([play, analyse, endless].flatMap((mode) => mode?.slot.key ?? []), (entry) => void attempt(() => this.#resume(entry)), news);
  }

  #resume({ key, kind }: Entry): void {
    const mode = { play: () => this.#enterPlay(), analyse: () => this.#enterAnalyse(), endless: () => this.#enterEndless() }[kind]();
    if (mode.slot.key === key) return;
    try {
      mode.resume(entryAt(key) as Entry);
    } catch {
      throw new Refusal(DAMAGED);
    }
  }

  #closeDialogs(): void {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  }

  #show(found: Found, title: string): void {
    this.#closeDialogs();
    if (found instanceof Minefield) this.play(found, title);
    else if (found instanceof Snapshot) this.#enterAnalyse().openForeign(draftOf(found));
    else if (found instanceof Endless) this.#enterEndless().open(found);
    else if (found instanceof Backup) this.#showGames(found.restore());
    else this.review(found);
  }

  /** A reload comes back to the mode that it left, or to Play if that mode's film cannot be had. */
  start(): void {
    adoptSingleGame();
    const { name } = thisTab.read(MODE_KEY);
    element("to-review").hidden = !hasKeptFilm();
    if (name === "analyse" || name === "endless" || (name === "review" && hasKeptFilm())) this.run(`to-${name}`);
    if (!this.#mode) this.run("to-play");
    this.followLink();
  }

  /** Says whether the mode or the page has such a command. */
  run(name: string): boolean {
    const command = this.#mode?.commands[name] ?? this.#commands[name];
    if (command) void attempt(command);
    return command !== undefined;
  }

  setVisible(isVisible: boolean): void {
    this.#mode?.setVisible?.(isVisible);
  }

  /** The link is taken out of the address, so that a reload goes on with the game. */
  followLink(): void {
    const fragment = location.hash.slice(1);
    if (fragment === "") return;
    history.replaceState(null, "", location.pathname + location.search);
    this.#closeDialogs();
    void attempt(() => {
      const shared = readLink(fragment);
      if (shared instanceof Endless) this.#enterEndless().openShared(shared);
      else this.#enterPlay().playShared(shared);
    });
  }

  openFile(file: File | undefined): void {
    if (!file) return;
    // A dialog would hide the note that says why the file is refused.
    this.#closeDialogs();
    void attempt(async () => this.#show(await readFile(file), file.name));
  }

  /** A text that is refused stays in its box, with the reason below it. */
  async openPasted(text: string): Promise<void> {
    try {
      element("paste-problem").textContent = "";
      this.#show(await readBoardOrPosition(text, "a pasted board"), "Pasted board");
    } catch (error) {
      if (!(error instanceof Cancelled)) element("paste-problem").textContent = reasonFor(error);
    }
  }
}
