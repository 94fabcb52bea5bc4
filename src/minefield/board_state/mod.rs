//! What play has done to a board: the revealed cells, the flags and the question marks.

mod effect;

pub(super) use effect::{Effect, Recorder};

use super::flip::{Flip, Mark};
use crate::layout::{MineLayout, Shape};
use crate::memory::OutOfMemory;
use crate::plane::{Frame, Plane, Spot, Words};
use crate::rules::{FirstReveal, Mines, Rules, Status};
use crate::view::{GamePlanes, Generation, Promises, Source, View};

/// The planes that moves change, with running counts of their cells.
#[derive(Clone)]
pub(crate) struct BoardState {
    /// The open cells, and the mines that were hit. It is private, since the last flood's
    /// [`Effect`] reads its cells here.
    open: Plane,
    /// This plane is made when the first flag is set, and the next for the first question mark.
    pub flags: Option<Plane>,
    /// A question mark stays here unseen when its cell opens. So no flood has to look for
    /// any, and an undo brings them back at no cost.
    pub questions: Option<Plane>,
    /// How many of the revealed cells are safe.
    pub open_count: u64,
    pub flag_count: u64,
    pub mines_hit: u64,
    generation: Generation,
}

impl BoardState {
    /// A board that is all covered.
    pub fn new(frame: Frame) -> Result<Self, OutOfMemory> {
        Ok(Self::covered(Plane::new(frame)?))
    }

    fn covered(open: Plane) -> Self {
        let (flags, questions, generation) = (None, None, Generation::default());
        Self { open, flags, questions, open_count: 0, flag_count: 0, mines_hit: 0, generation }
    }

    /// The state that some planes hold, on a board with these `mines`.
    pub fn from_planes(
        open: Plane,
        flags: Option<Plane>,
        questions: Option<Plane>,
        mines: Option<&Plane>,
    ) -> Self {
        let hits = open.words().zip(mines.into_iter().flat_map(Plane::words));
        let mines_hit = hits.map(|(open, mines)| u64::from((open & mines).count_ones())).sum();
        let (open_count, flag_count) =
            (open.count() - mines_hit, flags.as_ref().map_or(0, Plane::count));
        Self { flags, questions, open_count, flag_count, mines_hit, ..Self::covered(open) }
    }

    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let copy = |plane: &Option<Plane>| plane.as_ref().map(Plane::try_clone).transpose();
        let (flags, questions, generation) =
            (copy(&self.flags)?, copy(&self.questions)?, Generation::default());
        Ok(Self { open: self.open.try_clone()?, flags, questions, generation, ..*self })
    }

    /// Goes back to a puzzle's `given` state, or else to a covered board. Each plane that `given`
    /// has must already be allocated here.
    pub fn restart(&mut self, given: Option<&Self>) {
        self.open.clear();
        given.iter().for_each(|given| self.open.flip_all(&given.open));
        let [flags, questions] =
            given.map_or([None; 2], |it| [it.flags.as_ref(), it.questions.as_ref()]);
        for (ours, given) in [(&mut self.flags, flags), (&mut self.questions, questions)] {
            *ours = ours.take().zip(given).map(|(mut ours, given)| {
                ours.clear();
                ours.flip_all(given);
                ours
            });
        }
        (self.open_count, self.flag_count, self.mines_hit) =
            given.map_or((0, 0, 0), |it| (it.open_count, it.flag_count, it.mines_hit));
        self.generation.renew();
    }

    /// Makes sure that there is a plane for `mark`.
    pub fn make_room(&mut self, mark: Option<Mark>) -> Result<(), OutOfMemory> {
        if let (Some(Mark::Flag), plane @ None, _) | (Some(Mark::Question), _, plane @ None) =
            (mark, &mut self.flags, &mut self.questions)
        {
            *plane = Some(Plane::new(self.open.frame())?);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn status(&self, layout: Option<&MineLayout>, rules: &Rules) -> Status {
        let is_cleared = layout.is_some_and(|layout| layout.safe_count() == self.open_count);
        Status::of(rules.lives, self.mines_hit, self.open_count, is_cleared)
    }

    #[inline]
    pub fn planes<'a>(&'a self, layout: Option<&'a MineLayout>) -> GamePlanes<'a> {
        let planes = [layout.map(MineLayout::plane), self.flags.as_ref(), self.questions.as_ref()];
        GamePlanes::new(&self.open, planes, &self.generation)
    }

    /// What the player sees. `mines` is the total or the probability that the player was told.
    #[inline]
    pub fn view<'a>(
        &'a self,
        shape: &'a Shape,
        layout: Option<&'a MineLayout>,
        mines: Mines,
        rules: &Rules,
        promises: Promises<'a>,
    ) -> View<'a> {
        View {
            shape,
            source: Source::Game(self.planes(layout)),
            mines,
            status: self.status(layout, rules),
            protection: FirstReveal::Unprotected,
            promises,
            open_count: self.open_count,
            flag_count: self.flag_count,
            mines_hit: self.mines_hit,
            lives: rules.lives,
            update_number: None,
        }
    }

    /// The open cells, and the mines that were hit.
    #[inline]
    pub const fn revealed(&self) -> &Plane {
        &self.open
    }

    /// Opens a safe cell, and says whether it was covered.
    #[inline(always)]
    pub fn open_safe_cell(&mut self, spot: Spot) -> bool {
        let (word, cell) = (self.open.word_mut(spot.strip, spot.line), 1 << spot.bit);
        if *word & cell != 0 {
            return false;
        }
        *word |= cell;
        self.open_count += 1;
        true
    }

    /// The plane of flags, or `None` if no flag is set.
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

    /// What the word of `spot` holds in each plane, as the flip that would put it there.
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

    /// Changes the cells of a word, or changes them back. The planes that it touches must be
    /// allocated.
    pub fn flip(&mut self, flip: Flip, layout: Option<&MineLayout>) {
        let Spot { strip, line, .. } = flip.spot(0);
        let recount = |count: &mut u64, was: u64, flipped: u64| {
            *count = *count + u64::from((flipped & !was).count_ones())
                - u64::from((flipped & was).count_ones());
        };
        let mines = layout.map_or(0, |layout| layout.plane().word(strip, line));
        let open = &mut self.open.strip_mut(strip)[line];
        recount(&mut self.open_count, *open, flip.open & !mines);
        recount(&mut self.mines_hit, *open, flip.open & mines);
        *open ^= flip.open;
        if let Some(flags) = self.flags.as_mut().map(|plane| &mut plane.strip_mut(strip)[line]) {
            recount(&mut self.flag_count, *flags, flip.flags);
            self.generation.flags_removed += u64::from(*flags & flip.flags != 0);
            *flags ^= flip.flags;
        }
        if let Some(questions) = &mut self.questions {
            questions.strip_mut(strip)[line] ^= flip.questions;
        }
    }

    /// Takes back a [`flip`](Self::flip) that was a whole move.
    pub fn undo_flip(&mut self, flip: Flip, layout: Option<&MineLayout>) {
        self.flip(flip, layout);
        self.generation.renew();
    }
}

/// States are equal if they look the same.
impl PartialEq for BoardState {
    fn eq(&self, other: &Self) -> bool {
        let questions_agree = match (self.seen_questions(), other.seen_questions()) {
            (Some(ours), Some(theirs)) => ours.eq(theirs),
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        };
        self.open == other.open && self.any_flags() == other.any_flags() && questions_agree
    }
}
