//! Collects the games that any decoder reads, and enforces the reader's limits.

use alloc::vec::Vec;
use core::time::Duration;

use super::cursor::Cursor;
use crate::file::{Fault, Limits, Quota, ReadErrorKind, packed, text};
use crate::geometry::{Pos, Topology};
use crate::layout::MineLayout;
use crate::memory;
use crate::minefield::Preset;
use crate::replay::{Event, Input, Mode, Replay, ReplayFormat};
use crate::rules::Status;

/// The codes from 1 in EVF and RMV stand for these inputs.
pub(super) const INPUTS: &[Input] = Input::ALL.split_at(9).0;

/// EVF and RMV number the modes as [`Mode::ALL`] lists them, up to this one.
pub(super) const LAST_MODE: u32 = 10;

/// What a file says about how one of its games was played.
#[derive(Default)]
pub(super) struct Claims {
    /// The fault for a rule that this crate cannot play.
    pub refusal: Option<Fault>,
    pub is_won: bool,
    pub is_lost: bool,
}

impl Claims {
    /// Fails if the game had other rules. A file may say so, or show it by stating a result
    /// that its events do not give.
    pub fn check(self, replay: &Replay) -> Result<(), Fault> {
        self.refusal.map_or(Ok(()), Err)?;
        for (is_stated, stated) in [(self.is_won, Status::Won), (self.is_lost, Status::Lost)] {
            let played = if is_stated { replay.game_at(Duration::MAX)?.status() } else { stated };
            if played != stated {
                return Err(ReadErrorKind::WrongResult { stated, played }.into());
            }
        }
        Ok(())
    }
}

/// Games as their file gives them. Their boards are valid, but their claims are yet to be checked.
pub(super) type Games = Vec<(Replay, Claims)>;

/// The games of a file so far, and the one that is being read.
pub(super) struct ReplayBuilder {
    pub quota: Quota,
    max_events: u64,
    event_count: u64,
    events: Vec<Event>,
    pub claims: Claims,
    pub games: Games,
    /// Whether enough of the file has matched this format to rule out any other.
    pub is_sure: bool,
}

impl ReplayBuilder {
    pub fn new(limits: Limits) -> Self {
        Self {
            quota: limits.quota(Topology::KING),
            max_events: limits.moves,
            event_count: 0,
            events: Vec::new(),
            claims: Claims::default(),
            games: Vec::new(),
            is_sure: false,
        }
    }

    /// Adds an event. One that is earlier than the last gets the last one's time, because the
    /// computer's clock may have been set during the game.
    #[inline]
    pub fn push(&mut self, millis: u64, input: Input, x: i32, y: i32) -> Result<(), Fault> {
        self.event_count += 1;
        if self.event_count > self.max_events {
            return Err(ReadErrorKind::TooManyEvents { limit: self.max_events }.into());
        }
        let time = Duration::from_millis(millis)
            .max(self.events.last().map_or(Duration::ZERO, |it| it.time));
        Ok(memory::push(&mut self.events, Event::new(time, input, x, y))?)
    }

    /// The mode that EVF and RMV mean by `number`. For one that is unknown or changes what a click
    /// does, it records a refusal, which [`Claims::check`] reports.
    pub fn mode(&mut self, at: Cursor<'_>, number: u32) -> Mode {
        let name = match number {
            0..=LAST_MODE => return Mode::ALL[number as usize],
            11..=16 => "recursive chords or flags",
            65535 => "the mode \"no rules\"",
            _ => "an unknown mode",
        };
        self.claims.refusal = Some(Fault::new(at.rest, ReadErrorKind::Rules { name }));
        Mode::Standard
    }

    /// Ends the game that is being read, and gives `replay` its events.
    pub fn finish(
        &mut self,
        format: ReplayFormat,
        mut replay: Replay,
        player: &[u8],
    ) -> Result<(), Fault> {
        replay.format = Some(format);
        replay.events = core::mem::take(&mut self.events);
        replay.player = memory::copied(player)?;
        replay.mouse.floods_through_flags = text::after(&replay.program, "LlamaSweeper").is_some();
        let claims = core::mem::take(&mut self.claims);
        Ok(memory::push(&mut self.games, (replay, claims))?)
    }
}

/// The standard level with this index, from 0. Any higher index means a custom board.
pub(super) fn level(place: u8) -> Option<Preset> {
    [Preset::Beginner, Preset::Intermediate, Preset::Expert].get(usize::from(place)).copied()
}

/// Reads the columns, the rows, a count, and two bytes for each mine, which `pos` places.
pub(super) fn board(
    file: &mut Cursor<'_>,
    builder: &mut ReplayBuilder,
    pos: fn(i64, i64) -> Pos,
) -> Result<MineLayout, Fault> {
    let (at, [cols, rows], count) = (file.rest, file.array()?, file.number(2)?);
    let shape = builder.quota.claim_at(at, rows.into(), cols.into())?;
    packed::from_list(shape, file.section(2 * count as usize)?.rest, pos)
}

/// Converts a distance from cells of one size to cells of another. It rounds down, so that a
/// point stays in its cell.
pub(super) fn rescale(pixels: i32, from: u16, to: u16) -> i64 {
    (i64::from(pixels) * i64::from(to)).checked_div_euclid(from.into()).unwrap_or(-1)
}
