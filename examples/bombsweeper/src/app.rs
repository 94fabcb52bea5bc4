//! The window: it lays out the parts, and carries out the player's commands.

use std::time::{Duration, Instant};

use eframe::egui::{CentralPanel, Context, Frame, Panel, Pos2, TextStyle, Theme, Ui, vec2};
use minegrid::{Minefield, Pos};

use crate::arguments::Arguments;
use crate::board::Board;
use crate::dialogs::{Dialogs, Kind};
use crate::session::{Facts, Session};
use crate::settings::Settings;
use crate::support::topology::is_hex;
use crate::worker::{Job, Worker};
use crate::{bars, keys};

/// Shorter work is not announced, since that would only flicker.
const PATIENCE: Duration = Duration::from_millis(200);

/// What a button or a key asks for.
pub enum Command {
    Send(Job),
    AtCursor(fn(Pos) -> Job),
    Ask(Kind),
    /// Moves the cursor by rows and columns.
    Step(i64, i64),
    Zoom(f32),
    Fit,
    ToggleOdds,
    ToggleNeighbours,
    ToggleCountdown,
    SetTheme(Theme),
}

/// The whole of Bomb Sweeper.
pub struct App {
    session: Session,
    /// `None` until a new game is first drawn, which is when its room is known.
    board: Option<Board>,
    dialogs: Dialogs,
    busy_since: Option<Instant>,
}

impl App {
    /// Starts the classic game, and asks the worker for the one in `arguments`.
    /// If that cannot be made, the window says why.
    ///
    /// # Errors
    ///
    /// If the system gives no seed or no thread.
    pub fn new(ctx: &Context, arguments: Arguments) -> Result<Self, String> {
        ctx.all_styles_mut(|style| {
            style.spacing.button_padding = vec2(8.0, 4.0);
            style.spacing.menu_margin = 14.into();
            style.spacing.interact_size.y = 24.0;
            let text = &mut style.visuals.widgets;
            text.noninteractive.fg_stroke.color = text.inactive.fg_stroke.color;
            style.spacing.item_spacing = vec2(6.0, 6.0);
            for text in [TextStyle::Body, TextStyle::Button] {
                style.text_styles.entry(text).and_modify(|font| font.size = 14.0);
            }
        });
        let game = Settings::default().build().map_err(|error| error.to_string())?;
        let (facts, ctx) = (Facts::of(&game), ctx.clone());
        let mut worker = Worker::spawn(game, move || ctx.request_repaint())
            .map_err(|error| error.to_string())?;
        worker.send(arguments.file.map_or(Job::New(arguments.settings), Job::Open));
        Ok(Self {
            session: Session { counts_down: arguments.counts_down, ..Session::new(worker, facts) },
            board: None,
            dialogs: Dialogs::new(Settings::default()),
            busy_since: None,
        })
    }

    /// Whether the worker has a job in hand.
    pub fn is_busy(&self) -> bool {
        self.session.worker.is_busy()
    }

    /// Reads the game, unless the worker is changing it.
    pub fn with_game<T>(&self, read: impl FnOnce(&Minefield) -> T) -> Option<T> {
        self.session.worker.game().map(|game| read(&game))
    }

    /// Where the middle of a cell was last drawn.
    pub fn point_of(&self, pos: Pos) -> Option<Pos2> {
        self.board.as_ref().map(|board| board.camera.cell_rect(pos).center())
    }

    /// Runs one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.follow_worker();
        let mut commands = if self.dialogs.shown.is_none() { keys::commands(&ctx) } else { vec![] };
        if let Some(path) = ctx.input(|it| Some(it.raw.dropped_files.first()?.path().to_owned())) {
            commands.push(Command::Send(Job::Open(path)));
        }

        let session = &mut self.session;
        let bar = Frame::side_top_panel(ui.style()).inner_margin(vec2(12.0, 6.0));
        let banner = bar.fill(bars::scoreboard_colour(ui, session.facts.status));
        let wait = self.busy_since.map(|start| start.elapsed()).filter(|&wait| wait >= PATIENCE);
        let is_overview = self.board.as_ref().is_some_and(|board| !board.camera.is_legible());
        Panel::top("tools").frame(bar).show(ui, |ui| bars::toolbar(ui, session, &mut commands));
        Panel::top("score")
            .frame(banner)
            .show(ui, |ui| bars::scoreboard(ui, session, &mut commands));
        Panel::bottom("message")
            .frame(bar)
            .show(ui, |ui| bars::message(ui, session, is_overview, wait));
        if let Some(playback) = &mut session.playback
            && Panel::bottom("playback").frame(bar).show(ui, |ui| playback.controls(ui)).inner
        {
            commands.push(Command::Send(Job::Restart));
        }
        CentralPanel::default().frame(bar.inner_margin(0.0)).show(ui, |ui| {
            let facts = session.facts;
            self.board.take_if(|board| {
                (board.camera.board(), board.camera.is_hex())
                    != (facts.size, is_hex(facts.topology))
            });
            self.board.get_or_insert_with(|| Board::new(facts, ui.max_rect())).show(ui, session);
        });
        self.dialogs.show(&ctx, session);

        for command in commands {
            self.obey(command, &ctx);
            ctx.request_repaint();
        }
        if let Some(wait) = self.is_busy().then_some(PATIENCE).or(self.session.clock.next_tick()) {
            ctx.request_repaint_after(wait);
        }
    }

    fn follow_worker(&mut self) {
        let news = self.session.update();
        if !self.is_busy() {
            self.busy_since = None;
        } else if self.busy_since.is_none() {
            self.busy_since = Some(Instant::now());
        }
        if news.started {
            self.board = None;
        }
        if news.started || news.saved {
            self.dialogs.shown = None;
        }
        if let (true, Some(board), Some(advice)) =
            (news.advised, &mut self.board, self.session.advice())
        {
            board.go_to(advice.pos);
        }
    }

    fn obey(&mut self, command: Command, ctx: &Context) {
        let (session, Some(board)) = (&mut self.session, &mut self.board) else { return };
        match command {
            Command::Send(job) => session.send(job),
            Command::AtCursor(job) => {
                board.go_to(board.cursor);
                session.send(job(board.cursor));
            }
            Command::Ask(kind) => {
                session.message = None;
                (self.dialogs.shown, self.dialogs.draft) = (Some(kind), session.settings.clone());
            }
            Command::Step(rows, cols) => board.go_to(board.cursor.offset(rows, cols)),
            Command::Zoom(factor) => board.camera.zoom(factor, board.camera.screen().center()),
            Command::Fit => board.camera.fit(),
            Command::ToggleOdds => session.shows_odds = !session.shows_odds,
            Command::ToggleNeighbours => session.shows_neighbours = !session.shows_neighbours,
            Command::ToggleCountdown => session.counts_down = !session.counts_down,
            Command::SetTheme(theme) => ctx.set_theme(theme),
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
