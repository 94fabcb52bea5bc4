//! Recorded games: read, write, record, measure and review. It needs the feature `replay`.
//!
//! A [`Replay`] is a layout and timed mouse [`Event`]s. Its moves and figures come from
//! playing those through a [`Mouse`] on a [`Minefield`], and never from a file's header. The
//! programs' checksums are not verified, so a replay proves nothing about cheating.
//!
//! ```
//! use minegrid::replay::{Replay, ReplayFormat};
//!
//! let file = "Width: 3\nHeight: 1\nBoard:\n00*\nEvents:\n0.00 lc (8 8)\n0.10 lr (8 8)";
//! let replay = Replay::read(file.as_bytes())?;
//! assert!(replay.stats()?.is_won());
//!
//! let converted = Replay::read(&replay.write(ReplayFormat::Evf)?)?;
//! assert_eq!(converted.stats()?, replay.stats()?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod event;
pub(crate) mod files;
mod kind;
mod mode;
mod mouse;
mod review;
mod stats;

pub use event::{Button, Event, Input};
pub use kind::{ReplayError, ReplayFormat};
pub use mode::Mode;
pub use mouse::Mouse;
use mouse::{Click, ClickKind};
pub use review::{Judgement, Summary, Verdict, review};
pub use stats::Stats;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

use crate::flood::RevealStrategy;
use crate::geometry::{Pos, Size};
use crate::layout::MineLayout;
use crate::memory::OutOfMemory;
use crate::minefield::{Action, Minefield, Preset, RevealError};
use crate::rules::{FirstReveal, Guesses, Mines};

/// One recorded game.
#[derive(Clone, PartialEq)]
pub struct Replay {
    layout: MineLayout,
    /// The mouse as it was before the first event.
    mouse: Mouse,
    /// The events are sorted by time.
    events: Vec<Event>,
    format: Option<ReplayFormat>,
    player: Vec<u8>,
    /// The code page of a player's name that is not UTF-8, if a file named it.
    encoding: String,
    program: String,
    date: String,
    end_date: String,
    level: Option<Preset>,
    mode: Mode,
    is_protected: bool,
    /// The cell that the player was told is safe.
    safe_start: Option<Pos>,
    /// Whether the player was told that its neighbours are safe too.
    is_opening: bool,
    /// Each cell's chance of a mine, if the player knew that and not their total.
    mine_chance: Option<Mines>,
}

/// A chance is never NaN, so every replay equals itself.
impl Eq for Replay {}

impl Replay {
    /// A standard game with no events, of which nothing else is known.
    fn new(layout: MineLayout, mouse: Mouse) -> Self {
        Self {
            level: level_of(&layout),
            layout,
            mouse,
            events: Vec::new(),
            format: None,
            player: Vec::new(),
            encoding: String::new(),
            program: String::new(),
            date: String::new(),
            end_date: String::new(),
            mode: Mode::Standard,
            is_protected: true,
            safe_start: None,
            is_opening: false,
            mine_chance: None,
        }
    }

    /// The record of a game that was played by [feeding](Mouse::feed) `events` to `mouse`.
    /// It keeps what the player knew at the start, for a [review](Self::review).
    ///
    /// # Errors
    ///
    /// [`ReplayError`] if the mines are not placed yet; if the game has lives, assists, fair
    /// guesses, edits or the one-ring strategy, or began from a position; if the events are not
    /// sorted by time; if the events do not open the cells that are open; or if memory runs out.
    pub fn record(
        game: &Minefield,
        mouse: &Mouse,
        events: Vec<Event>,
    ) -> Result<Self, ReplayError> {
        let others = [
            (game.lives() > 1, "several lives"),
            (game.has_auto_flag() || game.has_auto_open(), "assists"),
            (game.guesses() != Guesses::Classic, "fair guesses"),
            (game.strategy() == RevealStrategy::OneRing, "the one-ring strategy"),
            (game.mines.origin.given().is_some(), "a start from a position"),
            (game.is_edited(), "edits of the mines"),
            (mouse.floods_through_flags, "floods that take flags off"),
        ];
        if let Some((_, name)) = others.into_iter().find(|&(is_used, _)| is_used) {
            return Err(ReplayError::Rules { name });
        }
        if let Some(before) = events.windows(2).position(|pair| pair[1].time < pair[0].time) {
            return Err(ReplayError::Time { index: before + 1 });
        }
        let layout = game.layout().ok_or(ReplayError::NoMines)?.try_clone()?;
        let mut replay = Self {
            events,
            program: "minegrid".into(),
            safe_start: game.start(),
            mine_chance: Some(game.view().mines()).filter(|it| matches!(it, Mines::Probability(_))),
            ..Self::new(layout, mouse.untouched())
        };
        let end = replay.game_at(Duration::MAX)?;
        let has_begun = game.open_count() > 0 || game.status().is_over();
        if has_begun && end.view().revealed() != game.view().revealed() {
            return Err(ReplayError::Events);
        }
        // If the game is protected and no move of its history placed the mines, it was restarted.
        // That holds only if the history limit has dropped no move.
        let was_protected =
            game.first_reveal() != FirstReveal::Unprotected && game.start().is_none();
        let is_history_whole = game.undo_count() < game.history_limit();
        if was_protected && is_history_whole && game.placing_move().is_none() {
            replay.set_mode(Mode::KnownBoard);
            replay.safe_start = game.no_guess_start();
        } else {
            let first_click = end.moves().find(|made| made.action == Action::Reveal);
            replay.mode = if game.is_no_guess() { Mode::NoGuess } else { Mode::Standard };
            replay.is_protected =
                was_protected || first_click.is_some_and(|made| Some(made.pos) == game.start());
        }
        replay.is_opening = replay.safe_start.is_some() && game.view().promises.is_opening;
        Ok(replay)
    }

    /// The board.
    #[must_use]
    pub const fn layout(&self) -> &MineLayout {
        &self.layout
    }

    /// All events, in the order of their times. Some may follow the end of the game.
    #[must_use]
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// A mouse with the game's settings, ready for its first event.
    #[must_use]
    pub const fn mouse(&self) -> Mouse {
        self.mouse
    }

    /// The player's name, which may be empty.
    ///
    /// Older formats hold it in a code page that they do not name, so it need not be UTF-8.
    /// It may hold control characters: escape it before you show it.
    #[must_use]
    pub fn player(&self) -> &[u8] {
        &self.player
    }

    /// Names the player.
    pub fn set_player(&mut self, name: impl Into<Vec<u8>>) {
        (self.player, self.encoding) = (name.into(), String::new());
    }

    /// Sets when the game [began](Self::date) and ended, in ISO 8601, which its events do not tell.
    pub fn set_dates(&mut self, start: &str, end: &str) {
        [self.date, self.end_date] = [start, end].map(|text| text.replace(char::is_control, " "));
    }

    /// The program that recorded the game, with its version if the file gives one. It is empty
    /// if the file names none, and has no control character.
    #[must_use]
    pub fn program(&self) -> &str {
        &self.program
    }

    /// When the game began, in ISO 8601: `2018-04-17T19:45:57.503`.
    ///
    /// It ends in `Z` if it is in UTC, and is otherwise by the player's clock. A date in an
    /// unknown notation is given as the file has it, less any control character.
    #[must_use]
    pub fn date(&self) -> Option<&str> {
        Some(self.date.as_str()).filter(|date| !date.is_empty())
    }

    /// The level that the file states, or else the one that the board has. `None` is a custom
    /// board. In most programs a beginner's board is 8×8, and not the preset's 9×9.
    #[must_use]
    pub const fn level(&self) -> Option<Preset> {
        self.level
    }

    /// How the board was made, and what help the player had.
    #[must_use]
    pub const fn mode(&self) -> Mode {
        self.mode
    }

    /// Sets the mode. A known board has its mines before the first click, so it is unprotected.
    fn set_mode(&mut self, mode: Mode) {
        (self.mode, self.is_protected) = (mode, mode != Mode::KnownBoard);
    }

    /// Whether the first click was sure to be safe. In another program's file it was, unless
    /// the board was [known](Mode::KnownBoard).
    #[must_use]
    pub const fn is_protected(&self) -> bool {
        self.is_protected
    }

    /// The format that it was read from.
    #[must_use]
    pub const fn format(&self) -> Option<ReplayFormat> {
        self.format
    }

    /// The game once all events up to `time` are played, with its moves as its history.
    /// `Duration::MAX` gives the end. It takes time linear in the cells and those events.
    ///
    /// # Errors
    ///
    /// [`OutOfMemory`] if the game's memory cannot be had.
    pub fn game_at(&self, time: Duration) -> Result<Minefield, OutOfMemory> {
        let count = self.events.partition_point(|event| event.time <= time);
        self.play(count, |_, _, _| Ok(()))
    }

    /// Plays the first `count` events, or up to the end of the game, and tells `follow` of each.
    fn play(
        &self,
        count: usize,
        mut follow: impl FnMut(&Event, Option<Click>, &Minefield) -> Result<(), OutOfMemory>,
    ) -> Result<Minefield, OutOfMemory> {
        let (mut game, mut mouse) =
            (Minefield::try_from_layout(self.layout.try_clone()?)?, self.mouse);
        for event in self.events.iter().take(count) {
            let click = match mouse.click(&mut game, event) {
                Err(RevealError::OutOfMemory(error)) => return Err(error),
                // With the mines given, no other error is left.
                click => click.unwrap_or(None),
            };
            follow(event, click, &game)?;
            if click.is_some() && game.status().is_over() {
                break;
            }
        }
        Ok(game)
    }
}

/// The standard level that has the size and the mines of `layout`.
fn level_of(layout: &MineLayout) -> Option<Preset> {
    let size = if layout.size() == Size::new(8, 8) { Size::new(9, 9) } else { layout.size() };
    let fits = |level: &Preset| (level.size(), level.mine_count()) == (size, layout.mine_count());
    Preset::ALL.iter().copied().find(fits)
}

/// Gives the events as a count.
impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay")
            .field("format", &self.format)
            .field("player", &format_args!("\"{}\"", self.player.escape_ascii()))
            .field("layout", &self.layout)
            .field("events", &self.events.len())
            .finish_non_exhaustive()
    }
}
