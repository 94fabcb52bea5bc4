//! What all decoders fill in, within the reader's limits.

use alloc::vec::Vec;
use core::time::Duration;

use super::cursor::Cursor;
use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::options::{Quota, Reader};
use crate::geometry::Pos;
use crate::layout::{MineLayout, Shape};
use crate::memory;
use crate::replay::Button::{Left, Middle, Right};
use crate::replay::{Event, Input, Mouse, Replay, ReplayFormat};

/// What the codes from 1 stand for, in EVF and RMV.
pub(super) const INPUTS: [Input; 9] = [
    Input::Move,
    Input::Press(Left),
    Input::Release(Left),
    Input::Press(Right),
    Input::Release(Right),
    Input::Press(Middle),
    Input::Release(Middle),
    Input::RightClick,
    Input::PressBoth,
];

pub(super) struct Game {
    pub replay: Replay,
    /// Why it cannot be played, though its board can be read.
    pub refusal: Option<ReadError>,
}

pub(super) struct Drafts {
    pub quota: Quota,
    max_events: u64,
    event_count: u64,
    /// Those of the game being read.
    pub events: Vec<Event>,
    pub refusal: Option<ReadError>,
    pub games: Vec<Game>,
    /// Whether so much has fitted that the file is no other kind of file.
    pub is_sure: bool,
}

impl Drafts {
    pub fn new(reader: &Reader) -> Self {
        Self {
            quota: Reader::new().max_cells(reader.max_cells).quota(),
            max_events: reader.max_moves,
            event_count: 0,
            events: Vec::new(),
            refusal: None,
            games: Vec::new(),
            is_sure: false,
        }
    }

    /// A time that falls counts as the one before it, since recording clocks are set at times.
    #[inline]
    pub fn push(&mut self, millis: u64, input: Input, x: i32, y: i32) -> Result<(), ReadError> {
        self.event_count += 1;
        if self.event_count > self.max_events {
            return Err(ReadErrorKind::TooManyEvents { limit: self.max_events }.into());
        }
        let time = Duration::from_millis(millis)
            .max(self.events.last().map_or(Duration::ZERO, |it| it.time));
        Ok(memory::push(&mut self.events, Event::new(time, input, x, y))?)
    }

    pub fn shape(&mut self, at: &Cursor<'_>, rows: u32, cols: u32) -> Result<Shape, ReadError> {
        self.quota.claim(rows.into(), cols.into()).map_err(|kind| at.error(kind))
    }

    /// Refuses a mode, as EVF and RMV number them, if it changes what a click does.
    pub fn check_mode(&mut self, at: &Cursor<'_>, mode: u32) {
        let name = match mode {
            0..=10 => return,
            11..=16 => "recursive chords or flags",
            65535 => "the mode \"no rules\"",
            _ => "an unknown mode",
        };
        self.refusal = Some(at.error(ReadErrorKind::Rules { name }));
    }

    pub fn finish(
        &mut self,
        format: ReplayFormat,
        layout: MineLayout,
        mouse: Mouse,
        player: &[u8],
    ) -> Result<(), ReadError> {
        let (events, player) =
            (core::mem::take(&mut self.events), memory::collect(player.iter().copied())?);
        let replay =
            Replay { layout, mouse, events, player, format: Some(format), is_protected: true };
        Ok(memory::push(&mut self.games, Game { replay, refusal: self.refusal.take() })?)
    }
}

/// A list of `count` mines, at two bytes each, of which `pos` makes a position.
pub(super) fn listed_mines(
    file: &mut Cursor<'_>,
    shape: Shape,
    count: u32,
    pos: impl Fn(i64, i64) -> Pos,
) -> Result<MineLayout, ReadError> {
    let mut list = file.section(2 * count as usize)?;
    let mut last = list;
    let mines = core::iter::from_fn(|| {
        last = list;
        list.array().ok().map(|[a, b]| pos(a.into(), b.into()))
    });
    MineLayout::from_positions(shape, mines)
        .map_err(|error| last.error(ReadErrorKind::of_layout(error)))
}

/// Columns, rows, a count, and then each mine's column and row, counted from `first`.
pub(super) fn board(
    file: &mut Cursor<'_>,
    drafts: &mut Drafts,
    first: i64,
) -> Result<MineLayout, ReadError> {
    let (at, [cols, rows], count) = (*file, file.array()?, file.number::<2>()?);
    let shape = drafts.shape(&at, rows.into(), cols.into())?;
    listed_mines(file, shape, count, |col, row| Pos::new(row - first, col - first))
}

/// A distance on cells of one size as that on cells of another, rounded down so that it stays
/// in its cell.
pub(super) fn rescale(pixels: i32, from: u16, to: u16) -> i64 {
    (i64::from(pixels) * i64::from(to)).checked_div_euclid(from.into()).unwrap_or(-1)
}
