//! Flagging around a number, and the moves that a game makes for its player.
//!
//! Assists go in rounds, each of which looks only around what the last one changed. A
//! round first sets flags, and then makes all its chords at once, so the result does not
//! depend on any order.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::entry::{Deed, Effect, Entry, Flip, Mark};
use super::{Minefield, Outcome, RevealError};
use crate::flood::RevealStrategy;
use crate::geometry::Pos;
use crate::geometry::stencil::with_stencil;
use crate::layout::MineLayout;
use crate::memory::{self, OutOfMemory};
use crate::plane::bits::ones;
use crate::plane::{Plane, Spot, around_word};
use crate::rules::Status;

impl Minefield {
    /// Flags the covered neighbours of the open cell at `pos` as one move, if its number
    /// alone shows that they are all mines. Otherwise it does nothing.
    ///
    /// ```
    /// let mut game = minegrid::Minefield::from_layout("*.*..".parse()?);
    /// game.reveal((0, 1))?;
    /// game.flag_around((0, 1))?;
    /// assert_eq!(game.view().to_string(), "F2F..");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`chord`](Self::chord).
    pub fn flag_around(&mut self, pos: impl Into<Pos>) -> Result<Outcome, RevealError> {
        let pos = pos.into();
        let spot = self.playable(pos)?;
        self.history.make_room()?;
        // With this room, nothing can fail once the first flag is set.
        let mut flips = memory::with_capacity(8)?;
        self.flag_if_sure(spot, &mut flips)?;
        if flips.is_empty() {
            return Ok(self.do_nothing());
        }
        let made =
            Entry { effect: Some(effect_of(flips, None)), ..Entry::new(pos, Deed::FlagAround) };
        self.finish(made, 0, 0)
    }

    /// Adds the assists and the moved mines to a move that is in effect, and opened and hit
    /// so much. If that fails, the move is taken back too.
    #[inline(never)]
    pub(super) fn assist_and_record(
        &mut self,
        mut made: Entry,
        opened: u64,
        mines_hit: u64,
    ) -> Result<Outcome, RevealError> {
        let before = (self.marks.open_count - opened, self.marks.mines_hit - mines_hit);
        let (mut flips, mut own) = (Vec::new(), 0);
        let assisted = memory::collect(made.flips(&self.marks.open)).and_then(|of_move| {
            (own, flips) = (of_move.len(), of_move);
            self.assist(&mut flips)
        });
        if let Err(error) = assisted {
            let mines = self.layout.as_ref().map(MineLayout::plane);
            flips[own..].iter().for_each(|&flip| self.marks.flip(flip, mines));
            self.marks.erase(&made, mines);
            self.put_mines_back();
            self.lineage.renew();
            return Err(error.into());
        }
        let judged =
            self.referee.as_mut().map(|it| (it.moved.take(), core::mem::take(&mut it.is_unjudged)));
        let (moved, is_unjudged) = judged.unwrap_or_default();
        if flips.len() > own || moved.is_some() {
            made.effect = Some(effect_of(flips, moved));
        }
        let outcome =
            self.record(made, self.marks.open_count - before.0, self.marks.mines_hit - before.1);
        Ok(Outcome { is_unjudged, ..outcome })
    }

    /// `flips` holds what has changed, and gains every further change as it is made.
    fn assist(&mut self, flips: &mut Vec<Flip>) -> Result<(), OutOfMemory> {
        let mut seen = 0;
        while seen < flips.len() && !self.status().is_over() {
            if self.terms.auto_flag {
                for spot in self.open_cells_near(&flips[seen..], |flip| flip.open)? {
                    self.flag_if_sure(spot, flips)?;
                }
            }
            let changed = core::mem::replace(&mut seen, flips.len())..;
            if self.terms.auto_open {
                let mut starts = Vec::new();
                for spot in self.open_cells_near(&flips[changed], |flip| flip.open | flip.flags)? {
                    if self.is_complete(spot) {
                        memory::reserve(&mut starts, 8)?;
                        starts.extend(self.openable_around(self.shape.frame().pos(spot)));
                    }
                }
                starts.into_iter().try_for_each(|pos| self.open_more(pos, flips))?;
            }
        }
        if self.terms.auto_flag && self.status() == Status::Won {
            self.flag_every_mine(flips)?;
        }
        Ok(())
    }

    /// The revealed cells among and around some `cells` of `flips`, each once, less most of
    /// those that have no covered neighbour.
    fn open_cells_near(
        &self,
        flips: &[Flip],
        cells: fn(&Flip) -> u64,
    ) -> Result<Vec<Spot>, OutOfMemory> {
        let (frame, mut near) = (self.shape.frame(), Vec::new());
        for flip in flips.iter().filter(|flip| cells(flip) != 0) {
            let word = (flip.strip as usize, flip.line as usize, cells(flip));
            with_stencil!(frame, S => around_word::<S, _>(frame, word, true, |strip, line, open| {
                memory::push(&mut near, Flip { open, ..Flip::at(Spot { strip, line, bit: 0 }) })
            }))?;
        }
        merge(&mut near, |a, b| a | b);
        let most = frame.topology.directions(0).count_ones() as u8;
        let spots = near.iter().flat_map(|word| {
            ones(word.open & self.marks.word(word.spot(0)).open).map(|bit| word.spot(bit))
        });
        memory::collect(spots.filter(|&spot| self.marks.open.count_around(spot) < most))
    }

    fn flag_if_sure(&mut self, spot: Spot, flips: &mut Vec<Flip>) -> Result<(), OutOfMemory> {
        let (frame, mines) = (self.shape.frame(), self.hidden_mines_around(spot));
        let covered =
            self.shape.around(frame.pos(spot)).retain(|pos| !self.marks.open.contains(pos));
        if mines == Some(covered.len() as u8) {
            for spot in covered.filter_map(|pos| frame.spot(pos).ok()) {
                self.flag_more(spot, 1 << spot.bit, flips)?;
            }
        }
        Ok(())
    }

    /// After a win, the only cells still covered are mines. This alone reads the whole
    /// board, 64 cells at a time, and only if a mine lacks its flag.
    fn flag_every_mine(&mut self, flips: &mut Vec<Flip>) -> Result<(), OutOfMemory> {
        let frame = self.shape.frame();
        let covered = self.shape.cell_count() - self.marks.open_count - self.marks.mines_hit;
        let words =
            (0..frame.strips()).flat_map(|strip| (0..frame.lines).map(move |line| (strip, line)));
        for (strip, line) in words {
            if self.marks.flag_count == covered {
                break;
            }
            let cells = self.shape.cells_in_word(strip, line) & !self.marks.open.word(strip, line);
            self.flag_more(Spot { strip, line, bit: 0 }, cells, flips)?;
        }
        Ok(())
    }

    /// Flags some covered `cells` in the word of `spot`.
    fn flag_more(
        &mut self,
        spot: Spot,
        cells: u64,
        flips: &mut Vec<Flip>,
    ) -> Result<(), OutOfMemory> {
        let now = self.marks.word(spot);
        if let flags @ 1.. = cells & !now.flags {
            let flip = Flip { flags, questions: flags & now.questions, ..Flip::at(spot) };
            self.marks.make_room(Mark::Flag)?;
            memory::push(flips, flip)?;
            self.marks.flip(flip, None);
        }
        Ok(())
    }

    /// Reveals an unflagged cell, unless another chord of this round has.
    ///
    /// It always floods. Around a blank that one ring left, the next round would chord anyway.
    fn open_more(&mut self, pos: Pos, flips: &mut Vec<Flip>) -> Result<(), OutOfMemory> {
        self.judge(pos, &[pos])?;
        let (Some(layout), Some(spot)) = (&self.layout, self.shape.spot(pos)) else {
            return Ok(());
        };
        let (is_open, is_blank) = (self.marks.open.get(spot), layout.plane().is_clear_around(spot));
        if !is_open && !is_blank {
            let flip = Flip { open: 1 << spot.bit, ..Flip::at(spot) };
            memory::push(flips, flip)?;
            self.marks.flip(flip, Some(layout.plane()));
        } else if !is_open {
            let patch = self.flood(&[pos], RevealStrategy::Iterative)?;
            let count = patch.masks(&self.marks.open).count();
            memory::reserve(flips, count).inspect_err(|_| patch.erase(&mut self.marks.open))?;
            let masks = patch.masks(&self.marks.open).filter(|&(_, open)| open != 0);
            flips.extend(masks.map(|(spot, open)| Flip { open, ..Flip::at(spot) }));
            self.marks.count(patch.cell_count(), 0);
        }
        Ok(())
    }
}

/// The record of some changes that were made one after another.
fn effect_of(mut flips: Vec<Flip>, moved: Option<Box<Plane>>) -> Box<Effect> {
    merge(&mut flips, |a, b| a ^ b);
    let count = flips.iter().map(|flip| u64::from(flip.cells().count_ones())).sum();
    flips.shrink_to_fit();
    Box::new(Effect::Flipped(flips, count, moved))
}

/// Makes one of all the flips of a word.
fn merge(flips: &mut Vec<Flip>, with: fn(u64, u64) -> u64) {
    flips.sort_unstable_by_key(|flip| (flip.strip, flip.line));
    flips.dedup_by(|next, kept| {
        let is_same = (next.strip, next.line) == (kept.strip, kept.line);
        if is_same {
            kept.open = with(kept.open, next.open);
            kept.flags = with(kept.flags, next.flags);
            kept.questions = with(kept.questions, next.questions);
        }
        is_same
    });
}
