//! What play has done to a board.

use super::entry::{Effect, Entry, Flip, Mark};
use crate::memory::OutOfMemory;
use crate::plane::{Frame, Plane, Spot, Words};

/// The revealed and the marked cells, with counters that spare counting them.
#[derive(Clone)]
pub(crate) struct Marks {
    /// Open cells, and the mines that were hit.
    pub open: Plane,
    /// `None` until the first is set, as for `questions`.
    pub flags: Option<Plane>,
    /// A question mark stays here unseen when its cell opens. So no flood has to look for
    /// any, and an undo brings them back at no cost.
    pub questions: Option<Plane>,
    /// Safe cells only.
    pub open_count: u64,
    pub flag_count: u64,
    pub mines_hit: u64,
}

impl Marks {
    pub fn new(frame: Frame) -> Result<Self, OutOfMemory> {
        let open = Plane::new(frame)?;
        Ok(Self { open, flags: None, questions: None, open_count: 0, flag_count: 0, mines_hit: 0 })
    }

    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let copy = |plane: &Option<Plane>| plane.as_ref().map(Plane::try_clone).transpose();
        let (flags, questions) = (copy(&self.flags)?, copy(&self.questions)?);
        Ok(Self { open: self.open.try_clone()?, flags, questions, ..*self })
    }

    pub fn clear(&mut self) {
        self.open.clear();
        (self.flags, self.questions) = (None, None);
        (self.open_count, self.flag_count, self.mines_hit) = (0, 0, 0);
    }

    /// Makes sure that there is a plane for `mark`.
    pub fn make_room(&mut self, mark: Mark) -> Result<(), OutOfMemory> {
        let plane = if mark == Mark::Flag { &mut self.flags } else { &mut self.questions };
        if plane.is_none() {
            *plane = Some(Plane::new(self.open.frame())?);
        }
        Ok(())
    }

    /// The flags, unless there is none.
    #[inline]
    pub fn any_flags(&self) -> Option<&Plane> {
        self.flags.as_ref().filter(|_| self.flag_count > 0)
    }

    #[inline]
    pub fn is_flagged(&self, spot: Spot) -> bool {
        self.any_flags().is_some_and(|flags| flags.get(spot))
    }

    /// The mark on a covered cell.
    pub fn mark(&self, spot: Spot) -> Option<Mark> {
        let is_questioned = self.questions.as_ref().is_some_and(|plane| plane.get(spot));
        self.is_flagged(spot).then_some(Mark::Flag).or(is_questioned.then_some(Mark::Question))
    }

    /// What a word holds in each plane.
    #[inline]
    pub fn word(&self, spot: Spot) -> Flip {
        let word = |plane: Option<&Plane>| plane.map_or(0, |it| it.word(spot.strip, spot.line));
        let [open, flags, questions] =
            [Some(&self.open), self.flags.as_ref(), self.questions.as_ref()].map(word);
        Flip { open, flags, questions, ..Flip::at(spot) }
    }

    /// The words of the question marks that can be seen, if there are any.
    pub fn seen_questions(&self) -> Option<impl Iterator<Item = u64>> {
        let seen = |plane| Plane::words(plane).zip(self.open.words()).map(|(it, open)| it & !open);
        self.questions.as_ref().filter(|&plane| seen(plane).any(|word| word != 0)).map(seen)
    }

    /// Changes a word, or changes it back. The planes that it touches must be there.
    pub fn flip(&mut self, flip: Flip, mines: Option<&Plane>) {
        let Spot { strip, line, .. } = flip.spot(0);
        let recount = |count: &mut u64, was: u64, flipped: u64| {
            *count = *count + u64::from((flipped & !was).count_ones())
                - u64::from((flipped & was).count_ones());
        };
        let (open, mines) =
            (self.open.word_mut(strip, line), mines.map_or(0, |it| it.word(strip, line)));
        recount(&mut self.open_count, *open, flip.open & !mines);
        recount(&mut self.mines_hit, *open, flip.open & mines);
        *open ^= flip.open;
        if let Some(flags) = self.flags.as_mut().map(|plane| plane.word_mut(strip, line)) {
            recount(&mut self.flag_count, *flags, flip.flags);
            *flags ^= flip.flags;
        }
        if let Some(questions) = &mut self.questions {
            *questions.word_mut(strip, line) ^= flip.questions;
        }
    }

    /// Makes a move that has no flood, or any move that was undone.
    pub fn apply(&mut self, made: &Entry, mines: Option<&Plane>) {
        if let Some(Effect::Opened(patch, hit)) = made.effect.as_deref() {
            patch.redo(&mut self.open);
            self.count(patch.cell_count(), *hit);
        } else {
            self.flip_all(made, mines);
        }
    }

    /// Takes back the last move that is in effect, so that it can be made again.
    pub fn undo(&mut self, made: &mut Entry, mines: Option<&Plane>) {
        if let Some(Effect::Opened(patch, _)) = made.effect.as_deref_mut() {
            patch.detach(&self.open);
        }
        self.erase(made, mines);
    }

    /// Takes back the last move that is in effect, for good or on a copy of the marks.
    pub fn erase(&mut self, made: &Entry, mines: Option<&Plane>) {
        if let Some(&Effect::Opened(ref patch, hit)) = made.effect.as_deref() {
            patch.erase(&mut self.open);
            self.open_count -= patch.cell_count() - u64::from(hit);
            self.mines_hit -= u64::from(hit);
        } else {
            self.flip_all(made, mines);
        }
    }

    /// Brings the counters up to so many revealed cells, of which `hit` are mines.
    #[inline]
    pub fn count(&mut self, cells: u64, hit: u8) {
        self.open_count += cells - u64::from(hit);
        self.mines_hit += u64::from(hit);
    }

    fn flip_all(&mut self, made: &Entry, mines: Option<&Plane>) {
        if let Some(Effect::Flipped(flips, ..)) = made.effect.as_deref() {
            flips.iter().for_each(|&flip| self.flip(flip, mines));
        } else if let Some(flip) = made.lone_flip(&self.open) {
            self.flip(flip, mines);
        }
    }
}

/// Marks are equal if they look the same.
impl PartialEq for Marks {
    fn eq(&self, other: &Self) -> bool {
        let questions_agree = match (self.seen_questions(), other.seen_questions()) {
            (Some(ours), Some(theirs)) => ours.eq(theirs),
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        };
        self.open == other.open && self.any_flags() == other.any_flags() && questions_agree
    }
}
