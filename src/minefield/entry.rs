//! One move that changed something, and the record of what.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::flood::{Patch, RevealStrategy};
use crate::geometry::Pos;
use crate::plane::{Plane, Spot};

/// What the player did. With the position before it, this decides the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    Reveal(RevealStrategy),
    Chord(RevealStrategy),
    /// Sets the mark, or takes it off if the cell has it.
    Toggle(Mark),
    FlagAround,
}

impl Deed {
    pub const ALL: &[Self] = &[
        Self::Reveal(RevealStrategy::OneRing),
        Self::Reveal(RevealStrategy::Recursive),
        Self::Reveal(RevealStrategy::Iterative),
        Self::Chord(RevealStrategy::OneRing),
        Self::Chord(RevealStrategy::Recursive),
        Self::Chord(RevealStrategy::Iterative),
        Self::Toggle(Mark::Flag),
        Self::Toggle(Mark::Question),
        Self::FlagAround,
    ];
}

/// What a player can put on a covered cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Flag,
    Question,
}

/// The bits of one word that change in each plane. The size limit keeps strips and lines
/// below 2³².
#[derive(Clone, Copy, Default)]
pub(crate) struct Flip {
    pub strip: u32,
    pub line: u32,
    pub open: u64,
    pub flags: u64,
    pub questions: u64,
}

impl Flip {
    /// No change yet, in the word of `spot`.
    #[inline]
    pub fn at(spot: Spot) -> Self {
        Self { strip: spot.strip as u32, line: spot.line as u32, ..Self::default() }
    }

    #[inline]
    pub const fn spot(self, bit: u32) -> Spot {
        Spot { strip: self.strip as usize, line: self.line as usize, bit }
    }

    #[inline]
    pub const fn cells(self) -> u64 {
        self.open | self.flags | self.questions
    }
}

#[derive(Clone)]
pub(crate) struct Entry {
    pub pos: Pos,
    pub deed: Deed,
    /// For a toggle, the mark that the cell had.
    pub mark_before: Option<Mark>,
    /// `None` if only `pos` changed, so that most moves allocate nothing.
    pub effect: Option<Box<Effect>>,
}

#[derive(Clone)]
pub(crate) enum Effect {
    /// One flood, and how many of its cells are mines.
    Opened(Patch, u8),
    /// Anything else. No word comes twice, and the count is that of the cells. Last come the
    /// cells that gained or lost a mine before the others were opened.
    Flipped(Vec<Flip>, u64, Option<Box<Plane>>),
}

impl Entry {
    #[inline]
    pub const fn new(pos: Pos, deed: Deed) -> Self {
        Self { pos, deed, mark_before: None, effect: None }
    }

    #[inline]
    pub fn cell_count(&self) -> u64 {
        match self.effect.as_deref() {
            None => 1,
            Some(Effect::Opened(patch, _)) => patch.cell_count(),
            Some(Effect::Flipped(_, count, _)) => *count,
        }
    }

    /// The cells that gained or lost a mine.
    #[inline]
    pub fn moved(&self) -> Option<&Plane> {
        match self.effect.as_deref()? {
            Effect::Flipped(.., moved) => moved.as_deref(),
            Effect::Opened(..) => None,
        }
    }

    /// All that it changes. It must be the last that was applied to `open` or taken back.
    pub fn flips<'a>(&'a self, open: &'a Plane) -> impl Iterator<Item = Flip> + Clone + 'a {
        let (lone, patch, words) = match self.effect.as_deref() {
            None => (self.lone_flip(open), None, &[][..]),
            Some(Effect::Opened(patch, _)) => (None, Some(patch), &[][..]),
            Some(Effect::Flipped(flips, ..)) => (None, None, &flips[..]),
        };
        let masks = patch.into_iter().flat_map(|patch| patch.masks(open));
        let opened = masks.map(|(spot, open)| Flip { open, ..Flip::at(spot) });
        lone.into_iter().chain(opened).chain(words.iter().copied())
    }

    /// The change to `pos` alone, in the frame of `plane`.
    pub fn lone_flip(&self, plane: &Plane) -> Option<Flip> {
        let spot = plane.frame().spot(self.pos).ok()?;
        let Deed::Toggle(toggled) = self.deed else {
            return Some(Flip { open: 1 << spot.bit, ..Flip::at(spot) });
        };
        let bit = |mark| u64::from(toggled == mark || self.mark_before == Some(mark)) << spot.bit;
        Some(Flip { flags: bit(Mark::Flag), questions: bit(Mark::Question), ..Flip::at(spot) })
    }
}
