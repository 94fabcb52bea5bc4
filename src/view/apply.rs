//! Applies a game's update to a client's snapshot.

use super::snapshot::CHUNK;
use super::tally::Tally;
use super::{Cell, Digest, Snapshot, Update, UpdateError};
use crate::geometry::Pos;
use crate::rules::{Mines, is_probability};

/// A probability that has been through JSON may be off by a few steps of its last bit.
const ROUNDING: i64 = 8;

impl Snapshot {
    /// Brings the position up to date with the game that made `update`. Its time is linear in the
    /// cells that change.
    ///
    /// # Errors
    ///
    /// [`UpdateError`] if the update is for another board, is not the next, or is damaged.
    pub fn apply(&mut self, update: &Update) -> Result<(), UpdateError> {
        self.apply_with(update, |_, _| {})
    }

    /// Does what [`apply`](Self::apply) does, and tells `redraw` of each cell that changes, once
    /// and in reading order. An update that is refused tells of none.
    ///
    /// ```
    /// use minegrid::{Cell, Minefield, Pos};
    ///
    /// let mut game = Minefield::from_layout("*..".parse()?);
    /// let (mut seen, mut redrawn) = (game.view().to_snapshot()?, Vec::new());
    /// game.reveal((0, 1))?;
    /// seen.apply_with(&game.update()?, |pos, cell| redrawn.push((pos, cell)))?;
    /// assert_eq!(redrawn, [(Pos::new(0, 1), Cell::Open(1))]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`apply`](Self::apply).
    pub fn apply_with(
        &mut self,
        update: &Update,
        mut redraw: impl FnMut(Pos, Cell),
    ) -> Result<(), UpdateError> {
        let told = update.parts().1.map(str::parse).transpose().or(Err(UpdateError::Damaged))?;
        let mines = self.mines_of(update, told.unwrap_or(self.tally.mines));
        let mines = mines.ok_or(UpdateError::OtherBoard)?;
        // An edit may change the total or win the game, and list no cell.
        let is_edit = told.is_some() && (mines, update.status) != (self.tally.mines, self.status);
        let is_change = update.restart || !update.parts().0.is_empty() || is_edit;
        let follows = update.number.map(|number| number.wrapping_sub(is_change.into()));
        let is_next = self.update_number.zip(follows).is_none_or(|(ours, its)| ours == its);
        if !is_next || update.before.is_some_and(|before| before != self.tally.digest) {
            return Err(UpdateError::OutOfOrder);
        }
        self.tally = self.tally_after(update, mines).ok_or(UpdateError::Damaged)?;
        self.update_number = update.number;
        if is_edit || (update.safe_start.is_some() && update.safe_start != self.safe_start) {
            self.generation.renew();
        }
        (self.status, self.protection, self.safe_start) =
            (update.status, update.protection, update.safe_start);

        let (len, mut next) = (self.cells.len(), 0);
        for (index, cell) in update.listed().flatten().chain([(len, Cell::Covered)]) {
            while update.restart && next < index {
                next = self.cover(next..index, &mut redraw);
            }
            self.change(index, cell, &mut redraw);
            next = index + 1;
        }
        Ok(())
    }

    /// The mine total or probability of the game that made `update`, or `None` if its digest shows
    /// another board. It must equal `expected`, apart from [`ROUNDING`] in a probability.
    fn mines_of(&self, update: &Update, expected: Mines) -> Option<Mines> {
        let counts = update.board - Digest::of_rules(self.view(), update.number.is_some());
        let fits = |&mines: &Mines| Digest::of_counts(&self.shape, mines) == counts;
        let Mines::Probability(ours) = expected else {
            return Some(expected).filter(fits);
        };
        let steps = [0].into_iter().chain((1..=ROUNDING).flat_map(|step| [step, -step]));
        let near = steps.map(|step| f64::from_bits(ours.abs().to_bits().wrapping_add_signed(step)));
        near.filter(|&it| is_probability(it)).map(Mines::Probability).find(fits)
    }

    /// The counters once `update` is applied, or `None` if the result is invalid or has another
    /// digest.
    fn tally_after(&self, update: &Update, mines: Mines) -> Option<Tally> {
        let covered = Tally::new(self.tally.cells, self.tally.mines, self.tally.lives);
        let mut tally = if update.restart { covered } else { update.before.map(|_| self.tally)? };
        tally.mines = mines;
        let old =
            |pos| self.cell(pos).ok().map(|cell| if update.restart { Cell::Covered } else { cell });
        let mut at_start = update.safe_start.map_or(Some(Cell::Covered), old)?;
        for listed in update.listed() {
            let (index, cell) = listed?;
            let pos = self.position(index);
            if update.safe_start == Some(pos) {
                at_start = cell;
            }
            tally.replace(pos, old(pos)?, cell);
        }
        tally.allow_status(update.status).and(tally.allow_protection(update.protection)).ok()?;
        (tally.digest + update.facts() == update.after && !at_start.is_revealed()).then_some(tally)
    }

    /// Covers `cells` up to the end of the chunk in which they begin, and gives the index at which
    /// it stopped.
    fn cover(
        &mut self,
        cells: core::ops::Range<usize>,
        redraw: &mut impl FnMut(Pos, Cell),
    ) -> usize {
        let chunk = cells.start / CHUNK;
        let part = cells.start..cells.end.min((chunk + 1) * CHUNK);
        if self.is_touched[chunk] {
            self.is_touched[chunk] = part.len() < CHUNK;
            part.clone().for_each(|index| self.change(index, Cell::Covered, redraw));
        }
        part.end
    }

    /// Shows `cell` at `index`, unless it is there already, or `index` is a hole or past the end.
    fn change(&mut self, index: usize, cell: Cell, redraw: &mut impl FnMut(Pos, Cell)) {
        if self.cells.as_slice().get(index).is_some_and(|old| old.is_some_and(|old| old != cell)) {
            let pos = self.position(index);
            self.show(pos, cell);
            redraw(pos, cell);
        }
    }

    fn position(&self, index: usize) -> Pos {
        let cols = self.shape.size().cols;
        Pos::from((index / cols, index % cols))
    }
}
