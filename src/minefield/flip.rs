//! A *flip* holds the bits of one word that change in each plane. Making it twice takes it back.

use alloc::vec::Vec;

use crate::plane::Spot;
use crate::plane::bits::ones;

/// What a player can put on a covered cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Flag,
    Question,
}

/// The changes to one word. The size limit keeps `strip` and `line` below 2³².
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Flip {
    pub strip: u32,
    pub line: u32,
    pub open: u64,
    pub flags: u64,
    pub questions: u64,
    /// The cells that gain or lose a mine, through a fair guess or an edit.
    pub mines: u64,
    /// The open cells that show another number because of that.
    pub numbers: u64,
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

    /// The cells whose appearance changes.
    #[inline]
    pub const fn cells(self) -> u64 {
        self.open | self.flags | self.questions | self.numbers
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

    /// The flip that leaves `mark`, and no other, on `cells`. `self` holds the word's present
    /// marks.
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
                kept.numbers = with(kept.numbers, next.numbers);
            }
            is_same
        });
    }
}
