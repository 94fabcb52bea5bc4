//! What has been proved about a position.

mod catch_up;
mod deduce;

use alloc::vec::Vec;
use core::iter;

use super::clue::{Clue, Key, NearbyCells};
use super::count::Prior;
use super::error::Stop;
use crate::memory::{self, OutOfMemory};
use crate::plane::bits::ones;
use crate::plane::{Frame, Plane, Spot};
use crate::view::{Cell, GenerationId, View};

/// Each cell is revealed, a proved mine, proved safe, or *undecided*.
///
/// It is kept from call to call while a game only goes forward, so that the work
/// for a move follows what the move changed.
#[derive(Clone)]
pub(super) struct Knowledge {
    /// The generation of the view that these proofs come from, or `None` if the game is over.
    generation: Option<GenerationId>,
    /// Whether the cells that the view promises to be safe were taken to be so.
    pub trusts_promises: bool,
    /// Whether the position comes from a real game, and so cannot contradict itself.
    pub is_real_game: bool,
    /// Whether it has been searched for contradictions that only counting shows.
    pub is_checked: bool,
    /// Open cells, which show a number.
    pub open: Plane,
    pub mines: Plane,
    pub undecided: Plane,
    /// The proved mines that have exploded. `None` until one has.
    exploded: Option<Plane>,
    /// How many cells are open or exploded.
    revealed_count: u64,
    pub mine_count: u64,
    pub undecided_count: u64,
    /// The cells proved safe. Some may have been opened since.
    safe: Vec<Key>,
    /// Cells that are likely to be opened next. The search for newly opened cells starts at them.
    expected: Vec<Key>,
    /// Numbers whose surroundings have changed, to be looked at alone.
    changed: Vec<Key>,
    /// Numbers that decided nothing alone, to be compared with those near them.
    unpaired: Vec<Key>,
    /// The cells of `unpaired`, so that none is listed twice.
    is_unpaired: Plane,
}

impl Knowledge {
    pub fn new(view: View<'_>, trusts_promises: bool) -> Result<Self, OutOfMemory> {
        let (shape, frame) = (view.shape(), view.shape().frame());
        let undecided = plane_of(frame, |strip, line| shape.cells_in_word(strip, line))?;
        let goes_on = !view.status().is_over();
        let is_real_game = goes_on && view.game().is_some();
        let mut known = Self {
            generation: goes_on.then(|| view.generation().id()),
            trusts_promises,
            is_real_game,
            is_checked: false,
            open: Plane::new(frame)?,
            mines: Plane::new(frame)?,
            undecided,
            exploded: None,
            revealed_count: 0,
            expected: Vec::new(),
            mine_count: 0,
            undecided_count: shape.cell_count(),
            safe: Vec::new(),
            changed: Vec::new(),
            unpaired: Vec::new(),
            is_unpaired: Plane::new(frame)?,
        };
        for pos in view.promised_safe().filter(|_| trusts_promises) {
            Key::of(shape, pos).into_iter().try_for_each(|cell| known.decide(cell, false))?;
        }
        Ok(known)
    }

    pub const fn frame(&self) -> Frame {
        self.open.frame()
    }

    /// Up to `most` cells that are proved safe and still covered, with the latest proof last.
    /// Cells that have been opened are dropped on the way, so that none is read twice.
    pub fn safe_cells(&mut self, view: View<'_>, most: usize) -> &[Key] {
        let (mut read, mut kept) = (self.safe.len(), self.safe.len());
        while read > 0 && self.safe.len() - kept < most {
            read -= 1;
            let cell = self.safe[read];
            if view.revealed().get(cell.spot()) {
                self.expect_opened(cell);
            } else {
                kept -= 1;
                self.safe[kept] = cell;
            }
        }
        self.safe.drain(read..kept);
        &self.safe[read..]
    }

    pub fn safe_cell(&mut self, view: View<'_>) -> Option<Key> {
        self.safe_cells(view, 1).first().copied()
    }

    /// Records a proof about an undecided cell.
    pub fn decide(&mut self, cell: Key, is_mine: bool) -> Result<(), OutOfMemory> {
        self.undecided.flip(cell.spot());
        self.undecided_count -= 1;
        if is_mine {
            self.mines.flip(cell.spot());
            self.mine_count += 1;
        } else {
            memory::push(&mut self.safe, cell)?;
        }
        self.queue_numbers_around(cell)
    }

    /// Queues the numbers around `cell` for another look.
    fn queue_numbers_around(&mut self, cell: Key) -> Result<(), OutOfMemory> {
        memory::reserve(&mut self.changed, 8)?;
        self.changed.extend(self.open_around(cell).cells(&self.open.frame()));
        Ok(())
    }

    /// What the open cell `number` says of its undecided neighbours.
    pub fn clue(&self, view: View<'_>, number: Key) -> Result<Clue, Stop> {
        let cells = self.undecided_around(number);
        let shown = shown_at(view, number).checked_sub(self.mines.count_around(number.spot()));
        let mines =
            shown.filter(|&mines| mines <= cells.len()).ok_or(Stop::Contradiction(number))?;
        Ok(Clue { cells, mines })
    }

    /// What each number says that still has an undecided neighbour.
    pub fn clues(&self, view: View<'_>) -> Result<Vec<Clue>, Stop> {
        let mut clues = Vec::new();
        let near = |strip, line, open| open & self.undecided.near_word(strip, line);
        for number in select(&self.open, near) {
            memory::push(&mut clues, self.clue(view, number)?)?;
        }
        Ok(clues)
    }

    /// How mines lie on the undecided cells. `clues` are all those that they have.
    pub fn prior(&self, view: View<'_>, clues: &[Clue]) -> Result<Prior, Stop> {
        Prior::new(view, self.undecided_count, self.mine_count, !clues.is_empty())
    }

    /// The cells of a word that are open or exploded.
    pub fn revealed_word(&self, strip: usize, line: usize) -> u64 {
        self.open.word(strip, line) | self.exploded.as_ref().map_or(0, |it| it.word(strip, line))
    }

    /// The proved mines that are still covered.
    pub fn covered_mines(&self) -> impl Iterator<Item = Key> {
        select(&self.mines, |strip, line, mines| mines & !self.revealed_word(strip, line))
    }

    pub fn undecided_cells(&self) -> impl Iterator<Item = Key> {
        cells_of(&self.undecided)
    }

    /// The undecided cells that touch no number.
    pub fn interior_cells(&self) -> impl Iterator<Item = Key> {
        select(&self.undecided, |strip, line, undecided| {
            undecided & !self.open.near_word(strip, line)
        })
    }

    /// The undecided ones among the four corners of the board.
    pub fn undecided_corners(&self) -> impl Iterator<Item = Key> {
        let (last_line, last) = (self.frame().lines - 1, self.frame().width - 1);
        let corners = [(0, last), (last_line, 0), (last_line, last), (0, 0)];
        let corners = corners.map(|(line, along)| Key::new(line, along));
        corners.into_iter().filter(|&cell| self.is_undecided(cell))
    }

    pub fn is_mine(&self, cell: Key) -> bool {
        self.mines.get(cell.spot())
    }

    pub fn is_undecided(&self, cell: Key) -> bool {
        cell.is_within(self.frame()) && self.undecided.get(cell.spot())
    }

    /// The undecided cells among `centre` and its neighbours.
    pub fn undecided_around(&self, centre: Key) -> NearbyCells {
        NearbyCells { centre, mask: self.undecided.mask_around(centre.spot()) }
    }

    pub fn open_around(&self, centre: Key) -> NearbyCells {
        NearbyCells { centre, mask: self.open.mask_around(centre.spot()) }
    }
}

/// The number that an open cell shows.
pub(super) fn shown_at(view: View<'_>, number: Key) -> u8 {
    match view.cell(number.pos(view.shape().frame())) {
        Some(Cell::Open(shown)) => shown,
        _ => 0,
    }
}

/// The cells that `keep` leaves of each non-empty word of `plane`.
pub(super) fn select(
    plane: &Plane,
    keep: impl Fn(usize, usize, u64) -> u64,
) -> impl Iterator<Item = Key> {
    // With `flat_map`, each caller would compile to several times as much code.
    let (mut words, mut cells) = (filled_words(plane), keys(0, 0, 0));
    iter::from_fn(move || {
        loop {
            if let Some(cell) = cells.next() {
                return Some(cell);
            }
            let (strip, line, word) = words.next()?;
            cells = keys(strip, line, keep(strip, line, word));
        }
    })
}

pub(super) fn cells_of(plane: &Plane) -> impl Iterator<Item = Key> {
    select(plane, |_, _, cells| cells)
}

/// Each non-empty word of `plane`, after its strip and its line.
fn filled_words(plane: &Plane) -> impl Iterator<Item = (usize, usize, u64)> {
    let words = (0..plane.frame().strips()).flat_map(move |strip| {
        plane.strip(strip).iter().enumerate().map(move |(line, &word)| (strip, line, word))
    });
    words.filter(|&(_, _, word)| word != 0)
}

/// The cells that have a flag, in reading order.
pub(super) fn flags(view: View<'_>) -> Result<Vec<Key>, OutOfMemory> {
    memory::collect(view.flags().filter_map(|pos| Key::of(view.shape(), pos)))
}

/// The plane that has `word` at each strip and line.
pub(super) fn plane_of(
    frame: Frame,
    word: impl Fn(usize, usize) -> u64,
) -> Result<Plane, OutOfMemory> {
    let word = &word;
    Plane::from_strips(frame, |strip| (0..frame.lines).map(move |line| word(strip, line)))
}

fn keys(strip: usize, line: usize, cells: u64) -> impl Iterator<Item = Key> {
    ones(cells).map(move |bit| Key::at(Spot { strip, line, bit }))
}
