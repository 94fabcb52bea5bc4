//! Recorded games: read, write, record, measure and review. It needs the feature `replay`.
//!
//! A [`Replay`] is a layout and timed mouse [`Event`]s. Everything else comes from playing
//! those through a [`Mouse`] on a [`Minefield`], and nothing from a file's header. The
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
mod kind;
mod mouse;
mod review;
mod stats;

pub use event::{Button, Event, Input};
pub use kind::{ReplayError, ReplayFormat};
pub use mouse::Mouse;
pub(crate) use mouse::{Click, Hand};
pub use review::{Judgement, Verdict, review};
pub use stats::Stats;

use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

use crate::flood::RevealStrategy;
use crate::layout::MineLayout;
use crate::memory::OutOfMemory;
use crate::minefield::{Minefield, RevealError};
use crate::rules::{FirstReveal, Guesses};

/// One recorded game.
#[derive(Clone, PartialEq, Eq)]
pub struct Replay {
    pub(crate) layout: MineLayout,
    /// As it was before the first event.
    pub(crate) mouse: Mouse,
    /// Their times never fall.
    pub(crate) events: Vec<Event>,
    pub(crate) player: Vec<u8>,
    pub(crate) format: Option<ReplayFormat>,
    pub(crate) is_protected: bool,
}

impl Replay {
    /// The record of a game that was played by [feeding](Mouse::feed) `events` to `mouse`.
    ///
    /// # Errors
    ///
    /// [`ReplayError`] if the mines are not placed yet, the game has lives, assists, fair
    /// guesses or the one-ring strategy, a time falls, or memory runs out.
    pub fn record(
        game: &Minefield,
        mouse: &Mouse,
        events: Vec<Event>,
    ) -> Result<Self, ReplayError> {
        let others = [
            (game.view().lives() > 1, "several lives"),
            (game.has_auto_flag() || game.has_auto_open(), "assists"),
            (game.guesses() != Guesses::Classic, "fair guesses"),
            (game.strategy() == RevealStrategy::OneRing, "the one-ring strategy"),
        ];
        if let Some((_, name)) = others.into_iter().find(|&(is_used, _)| is_used) {
            return Err(ReplayError::Rules { name });
        }
        if let Some(before) = events.windows(2).position(|pair| pair[1].time < pair[0].time) {
            return Err(ReplayError::Time { index: before + 1 });
        }
        Ok(Self {
            layout: game.layout().ok_or(ReplayError::NoMines)?.try_clone()?,
            mouse: mouse.untouched(),
            events,
            player: Vec::new(),
            format: None,
            is_protected: game.first_reveal() != FirstReveal::Unprotected,
        })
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
        self.player = name.into();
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
    pub(crate) fn play(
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
