//! Greedy ZiNi: playing a known board with the chords that save most.
//!
//! A safe cell's *premium* is what a chord on it saves over plain reveals: the
//! unsolved 3BV in it and around it, less a click for each mine still to flag, one for the
//! chord, and one more if the cell is covered.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::geometry::{Lattice, Pos};
use crate::layout::MineLayout;
use crate::memory::{self, OutOfMemory};

/// One of the clicks that ZiNi counts.
#[derive(Clone, Copy)]
pub(crate) enum ZiniClick {
    Reveal,
    Flag,
    Chord,
}

#[derive(Clone, Copy, PartialEq)]
enum CellKind {
    /// A hole, or the margin around the board.
    Outside,
    Mine,
    Blank,
    /// A number that touches a blank, and so opens with it.
    OpeningEdge,
    /// A number that touches no blank, and so is one point of 3BV.
    Isolated,
}

#[derive(Clone, Copy)]
struct ZiniCell {
    kind: CellKind,
    premium: i8,
    /// Whether the cell is open or, if it is a mine, flagged.
    is_done: bool,
    /// Whether the walk through an opening has reached it. It is false between walks.
    is_seen: bool,
}

/// A chord whose premium is not negative. The greatest is the one to play.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ChordCandidate {
    premium: i8,
    at: Reverse<usize>,
}

/// Cells are stored column by column, so that the lowest index wins a tie.
struct GreedyGame {
    cells: Vec<ZiniCell>,
    lattice: Lattice<true>,
    /// A number is pushed again when its premium changes, and outdated entries are skipped.
    queue: BinaryHeap<ChordCandidate>,
}

impl MineLayout {
    /// Clears the board by the greedy rule, and tells `on_click` of each click.
    pub(crate) fn play_greedily(
        &self,
        mut on_click: impl FnMut(ZiniClick, Pos) -> Result<(), OutOfMemory>,
    ) -> Result<(), OutOfMemory> {
        let mut game = GreedyGame::new(self)?;
        let (lattice, mut next) = (game.lattice, 0);
        let mut click = |click, at| on_click(click, lattice.pos(at));
        while let Some(&cell) = game.cells.get(next) {
            if let Some(best) = game.best_chord() {
                game.chord(best, &mut click)?;
            } else if !cell.is_done && matches!(cell.kind, CellKind::Blank | CellKind::Isolated) {
                game.reveal(next)?;
                click(ZiniClick::Reveal, next)?;
            } else {
                next += 1;
            }
        }
        Ok(())
    }
}

impl GreedyGame {
    fn new(layout: &MineLayout) -> Result<Self, OutOfMemory> {
        let lattice = Lattice::new(layout.size(), layout.shape().topology())?;
        let outside =
            ZiniCell { kind: CellKind::Outside, premium: -2, is_done: false, is_seen: false };
        let cells = memory::filled(lattice.len() as u64, outside)?;
        let mut play = Self { cells, lattice, queue: BinaryHeap::new() };
        for pos in layout.shape().positions() {
            let cell = &mut play.cells[lattice.index(pos)];
            let number = layout.number(pos).unwrap_or(0);
            cell.premium -= number as i8;
            cell.kind = match (layout.is_mine(pos), number) {
                (Some(true), _) => CellKind::Mine,
                (_, 0) => CellKind::Blank,
                _ => CellKind::Isolated,
            };
        }
        play.credit_three_bv()?;
        Ok(play)
    }

    /// Finds the edges of the openings, and adds each point of 3BV to the premiums around it.
    fn credit_three_bv(&mut self) -> Result<(), OutOfMemory> {
        for at in 0..self.cells.len() {
            // In this loop, `is_done` marks a blank whose opening is counted. The next loop clears
            // it.
            if self.cells[at].kind == CellKind::Blank && !self.cells[at].is_done {
                for member in self.opening(at)? {
                    let cell = &mut self.cells[member];
                    cell.premium += 1;
                    cell.is_done = true;
                    if cell.kind == CellKind::Isolated {
                        cell.kind = CellKind::OpeningEdge;
                    }
                }
            }
        }
        for at in 0..self.cells.len() {
            self.cells[at].is_done = false;
            if self.cells[at].kind == CellKind::Isolated {
                for near in self.cell_and_neighbours(at) {
                    self.cells[near].premium = self.cells[near].premium.wrapping_add(1);
                }
            }
        }
        (0..self.cells.len()).try_for_each(|at| self.adjust(at, 0))
    }

    /// Gives a cell and its neighbours.
    fn cell_and_neighbours(&self, at: usize) -> [usize; 9] {
        let [a, b, c, d, e, f, g, h] = self.lattice.around(at);
        [a, b, c, d, at, e, f, g, h]
    }

    /// Gives the cells that open with a blank, each once.
    fn opening(&mut self, blank: usize) -> Result<Vec<usize>, OutOfMemory> {
        let mut members = Vec::new();
        memory::push(&mut members, blank)?;
        self.cells[blank].is_seen = true;
        let mut walked = 0;
        while let Some(&at) = members.get(walked) {
            walked += 1;
            if self.cells[at].kind != CellKind::Blank {
                continue;
            }
            for near in self.cell_and_neighbours(at) {
                let cell = &mut self.cells[near];
                if cell.kind != CellKind::Outside && !cell.is_seen {
                    cell.is_seen = true;
                    memory::push(&mut members, near)?;
                }
            }
        }
        members.iter().for_each(|&member| self.cells[member].is_seen = false);
        Ok(members)
    }

    fn adjust(&mut self, at: usize, change: i8) -> Result<(), OutOfMemory> {
        let cell = &mut self.cells[at];
        // An `Outside` cell may stand for the missing neighbour of any number of cells. Its premium
        // is never used, so it may overflow.
        cell.premium = cell.premium.wrapping_add(change);
        if cell.premium >= 0 && matches!(cell.kind, CellKind::OpeningEdge | CellKind::Isolated) {
            let wanted = OutOfMemory::for_items::<ChordCandidate>(self.queue.len() as u64);
            self.queue.try_reserve(1).map_err(|_| wanted)?;
            self.queue.push(ChordCandidate { premium: cell.premium, at: Reverse(at) });
        }
        Ok(())
    }

    fn best_chord(&mut self) -> Option<usize> {
        core::iter::from_fn(|| self.queue.pop())
            .find(|candidate| self.cells[candidate.at.0].premium == candidate.premium)
            .map(|candidate| candidate.at.0)
    }

    /// Opens a number, flags its mines and chords.
    fn chord(
        &mut self,
        at: usize,
        mut click: impl FnMut(ZiniClick, usize) -> Result<(), OutOfMemory>,
    ) -> Result<(), OutOfMemory> {
        if !self.cells[at].is_done {
            click(ZiniClick::Reveal, at)?;
        }
        for near in self.cell_and_neighbours(at) {
            match self.cells[near] {
                ZiniCell { is_done: true, .. } | ZiniCell { kind: CellKind::Outside, .. } => {}
                ZiniCell { kind: CellKind::Mine, .. } => {
                    self.cells[near].is_done = true;
                    self.cell_and_neighbours(near)
                        .into_iter()
                        .try_for_each(|helped| self.adjust(helped, 1))?;
                    click(ZiniClick::Flag, near)?;
                }
                _ => self.reveal(near)?,
            }
        }
        click(ZiniClick::Chord, at)
    }

    /// Opens a covered, safe cell, and takes the 3BV it solves off the premiums.
    fn reveal(&mut self, at: usize) -> Result<(), OutOfMemory> {
        if self.cells[at].kind == CellKind::Blank {
            return self.opening(at)?.into_iter().try_for_each(|member| {
                let was_open = core::mem::replace(&mut self.cells[member].is_done, true);
                // Each cell loses the opening from its premium. One that was covered no longer
                // costs a click to open, which makes up for that.
                if was_open { self.adjust(member, -1) } else { Ok(()) }
            });
        }
        self.cells[at].is_done = true;
        if self.cells[at].kind == CellKind::Isolated {
            self.cell_and_neighbours(at).into_iter().try_for_each(|near| self.adjust(near, -1))?;
        }
        self.adjust(at, 1)
    }
}
