//! What a move changed, as bit masks. It is the list of changes and the undo record at once.

use alloc::vec::Vec;

use crate::flood::Patch;
use crate::memory::{self, OutOfMemory};
use crate::plane::bits::ones;
use crate::plane::{Plane, Spot};

/// What a player can put on a covered cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Flag,
    Question,
}

/// The bits of one word that change in each plane. The size limit keeps strips and lines
/// below 2³².
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Flip {
    pub strip: u32,
    pub line: u32,
    pub open: u64,
    pub flags: u64,
    pub questions: u64,
    /// The cells that gain or lose a mine through a fair guess.
    pub mines: u64,
}

impl Flip {
    /// A flip of nothing, in the word of `spot`.
    #[inline]
    pub fn at(spot: Spot) -> Self {
        Self { strip: spot.strip as u32, line: spot.line as u32, ..Self::default() }
    }

    /// The flip that opens or covers some `cells` in the word of `spot`.
    #[inline]
    pub fn of_open(spot: Spot, cells: u64) -> Self {
        Self { open: cells, ..Self::at(spot) }
    }

    /// The flip by which `spot` gains or loses a mine.
    pub fn of_mine(spot: Spot) -> Self {
        Self { mines: 1 << spot.bit, ..Self::at(spot) }
    }

    #[inline]
    pub const fn spot(self, bit: u32) -> Spot {
        Spot { strip: self.strip as usize, line: self.line as usize, bit }
    }

    /// The cells that change before the player's eyes.
    #[inline]
    pub const fn cells(self) -> u64 {
        self.open | self.flags | self.questions
    }

    /// The cells that gain or lose a mine.
    pub fn moved(self) -> impl Iterator<Item = Spot> + Clone {
        ones(self.mines).map(move |bit| self.spot(bit))
    }

    /// Whether `spot` gains or loses a mine by some `flips`, which have been [merged](Self::merge).
    pub fn moves_mine(flips: &[Self], spot: Spot) -> bool {
        let found = flips
            .binary_search_by_key(&(spot.strip as u32, spot.line as u32), |it| (it.strip, it.line));
        found.is_ok_and(|at| flips[at].mines >> spot.bit & 1 == 1)
    }

    /// For a word that holds these marks, the flip that leaves `mark` and no other on `cells`.
    pub fn to_mark(self, cells: u64, mark: Option<Mark>) -> Self {
        let flip = |now: u64, kind| cells & if mark == Some(kind) { !now } else { now };
        let (flags, questions) =
            (flip(self.flags, Mark::Flag), flip(self.questions, Mark::Question));
        Self { flags, questions, ..Self::at(self.spot(0)) }
    }

    /// Sorts `flips`, and joins those of one word `with` an operation on their bits.
    pub fn merge(flips: &mut Vec<Self>, with: fn(u64, u64) -> u64) {
        flips.sort_unstable_by_key(|flip| (flip.strip, flip.line));
        flips.dedup_by(|next, kept| {
            let is_same = (next.strip, next.line) == (kept.strip, kept.line);
            if is_same {
                kept.open = with(kept.open, next.open);
                kept.flags = with(kept.flags, next.flags);
                kept.questions = with(kept.questions, next.questions);
                kept.mines = with(kept.mines, next.mines);
            }
            is_same
        });
    }
}

/// All that one move changed.
#[derive(Clone, Default)]
pub(crate) struct Effect {
    pub flips: Vec<Flip>,
    /// A flood that came after all the flips. It stays packed, since it may be huge.
    pub flood: Patch,
    /// How many of the cells at which that flood began are mines.
    pub flood_hits: u8,
    /// How many cells the flips change, once they are [settled](Self::settle).
    pub flipped_count: u64,
}

impl Effect {
    /// Turns the flood into flips, so that more changes can follow it.
    pub fn unpack_flood(&mut self, open: &Plane) -> Result<(), OutOfMemory> {
        let flips = flips_of(&self.flood, open).filter(|flip| flip.open != 0);
        memory::reserve(&mut self.flips, flips.clone().count())?;
        self.flips.extend(flips);
        (self.flood, self.flood_hits) = (Patch::default(), 0);
        Ok(())
    }

    /// Leaves one flip for each word, in order, once the move is complete.
    pub fn settle(&mut self) {
        Flip::merge(&mut self.flips, |a, b| a ^ b);
        self.flipped_count =
            self.flips.iter().map(|flip| u64::from(flip.cells().count_ones())).sum();
    }

    pub fn change(&self) -> Change<'_> {
        Change { lone: None, effect: Some(self) }
    }
}

/// A move's changes, as they are read. The history keeps no [`Effect`] for a move that changed
/// only its own cell, so then a lone flip stands in.
#[derive(Clone, Copy, Default)]
pub(crate) struct Change<'a> {
    pub lone: Option<Flip>,
    pub effect: Option<&'a Effect>,
}

impl<'a> Change<'a> {
    /// The flips, without the flood.
    pub fn flips(self) -> impl Iterator<Item = Flip> + Clone + 'a {
        self.lone.into_iter().chain(self.effect.into_iter().flat_map(|it| it.flips.iter().copied()))
    }

    /// The flips, and the flood as more of them. The move must be the last that was made on
    /// `open`, or taken back from it.
    pub fn unpacked(self, open: &'a Plane) -> impl Iterator<Item = Flip> + Clone + 'a {
        self.flips().chain(self.effect.into_iter().flat_map(|effect| flips_of(&effect.flood, open)))
    }

    pub fn cell_count(self) -> u64 {
        let of_effect = self.effect.map_or(0, |it| it.flipped_count + it.flood.cell_count());
        of_effect + u64::from(self.lone.is_some())
    }

    /// The cells that gained or lost a mine.
    pub fn moved(self) -> impl Iterator<Item = Spot> + Clone + 'a {
        self.flips().flat_map(Flip::moved)
    }
}

fn flips_of<'a>(flood: &'a Patch, open: &'a Plane) -> impl Iterator<Item = Flip> + Clone + 'a {
    flood.masks(open).map(|(spot, cells)| Flip::of_open(spot, cells))
}
