//! The moves that a game makes for its player: auto-flag and auto-open.
//!
//! Assists go in rounds, each of which looks only around what the last one changed. A round
//! first sets flags, and then chooses all its chords before it makes any, so the result depends
//! on no order.

use alloc::vec::Vec;

use super::around;
use super::effect::{Flip, Mark};
use super::mine_state::Placed;
use super::pending::PendingMove;
use crate::flood::RevealStrategy;
use crate::geometry::stencil::with_stencil;
use crate::layout::MineLayout;
use crate::memory::{self, OutOfMemory};
use crate::plane::bits::ones;
use crate::plane::{Spot, around_word};
use crate::rules::Status;

impl PendingMove<'_> {
    /// Runs the game's assists until they change nothing more, or the game is over.
    pub fn assist(&mut self, placed: &mut Placed) -> Result<(), OutOfMemory> {
        if !self.rules.has_assists() {
            return Ok(());
        }
        // Rounds learn what has changed from the flips, so those must hold the flood's cells too.
        self.effect.unpack_flood(&self.state.open)?;
        // This is the first flip that no round has looked around.
        let mut first = 0;
        while first < self.effect.flips.len() && !self.status(placed).is_over() {
            if self.rules.auto_flag {
                self.flag_near(&placed.layout, first)?;
            }
            // The chords see this round's flags, and what they open is for the next round.
            let next_round = self.effect.flips.len();
            if self.rules.auto_open {
                self.chord_near(placed, first)?;
            }
            first = next_round;
        }
        if self.rules.auto_flag && self.status(placed) == Status::Won {
            self.flag_every_mine(&placed.layout)?;
        }
        Ok(())
    }

    fn status(&self, placed: &Placed) -> Status {
        self.state.status(Some(&placed.layout), self.rules)
    }

    /// Flags around the numbers near the cells that the flips from `first` on have opened.
    fn flag_near(&mut self, layout: &MineLayout, first: usize) -> Result<(), OutOfMemory> {
        for spot in self.open_cells_near(first, |flip| flip.open)? {
            self.mark(around::to_flag(self.state, layout, spot), Some(Mark::Flag))?;
        }
        Ok(())
    }

    /// Chords on the numbers near the cells that the flips from `first` on have opened or flagged.
    fn chord_near(&mut self, placed: &mut Placed, first: usize) -> Result<(), OutOfMemory> {
        let numbers = self.open_cells_near(first, |flip| flip.open | flip.flags)?;
        let chords =
            numbers.into_iter().flat_map(|spot| around::to_chord(self.state, &placed.layout, spot));
        for pos in memory::collect(chords)? {
            // Another chord of this round may have opened it.
            if !self.state.open.contains(pos) {
                self.judge(placed, pos, &[pos])?;
                // A one-ring game floods here too, since later rounds would open the same cells.
                self.open(&placed.layout, &[pos], RevealStrategy::Iterative)?;
                self.effect.unpack_flood(&self.state.open)?;
            }
        }
        Ok(())
    }

    /// The revealed cells that are, or touch, the chosen `cells` of the flips from `first` on.
    /// Each comes once. One that has revealed cells on all sides allows no move, and is left out.
    fn open_cells_near(
        &self,
        first: usize,
        cells: fn(&Flip) -> u64,
    ) -> Result<Vec<Spot>, OutOfMemory> {
        let (open, mut near) = (&self.state.open, Vec::new());
        let (frame, with_own_cells) = (open.frame(), true);
        for flip in self.effect.flips[first..].iter().filter(|flip| cells(flip) != 0) {
            let word = (flip.strip as usize, flip.line as usize, cells(flip));
            // These flips are never made. They only gather cells by the word, to be merged.
            let gather = |strip, line, cells| {
                let revealed = cells & open.word(strip, line);
                memory::push(&mut near, Flip::of_open(Spot { strip, line, bit: 0 }, revealed))
            };
            with_stencil!(frame, S => around_word::<S, _>(frame, word, with_own_cells, gather))?;
        }
        Flip::merge(&mut near, |a, b| a | b);
        let sides = frame.topology.directions(0).count_ones() as u8;
        let spots = near.iter().flat_map(|word| ones(word.open).map(|bit| word.spot(bit)));
        memory::collect(spots.filter(|&spot| open.count_around(spot) < sides))
    }

    /// After a win, the only cells still covered are mines. This alone reads the whole board,
    /// 64 cells at a time, and only if a mine lacks its flag.
    fn flag_every_mine(&mut self, layout: &MineLayout) -> Result<(), OutOfMemory> {
        let covered = layout.mine_count() - self.state.mines_hit;
        for spot in layout.shape().frame().every_word() {
            if self.state.flag_count == covered {
                break;
            }
            let mines = layout.plane().word(spot.strip, spot.line) & !self.state.word(spot).open;
            self.mark_word(spot, mines, Some(Mark::Flag))?;
        }
        Ok(())
    }
}
