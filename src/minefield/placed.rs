//! The mines of a game once they lie on the board, and where they came from.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::board_state::BoardState;
use crate::geometry::Pos;
use crate::layout::MineLayout;
use crate::memory::{self, OutOfMemory};
use crate::placement::Placement;
use crate::plane::Spot;
use crate::rules::{FirstReveal, Guesses, Mines, Rules};
use crate::view::{Promises, View};

#[derive(Clone)]
pub(crate) struct Placed {
    pub layout: MineLayout,
    /// What each word of the layout held when the game began, if a mine in it has changed since.
    /// A copy of the whole layout would make the first such move cost as much as the board.
    first_words: BTreeMap<Spot, u64>,
    pub origin: Origin,
}

/// Where a game's layout came from.
#[derive(Clone, PartialEq)]
pub(crate) enum Origin {
    /// It was drawn at random. A no-guess board also names the cell that it was made for.
    Drawn { placement: Placement, no_guess_start: Option<Pos> },
    /// The caller gave it.
    Given,
    /// The caller gave it with a position: the `given` cells, what is `known` of the mines, and the
    /// covered cells that were `promised` to be safe, in reading order. The `seed` is for fair
    /// guesses, and 0 without them.
    Puzzle { given: BoardState, known: Mines, promised: Vec<Pos>, seed: u64 },
}

/// The cells kept clear that the player is told of. Fair guesses move mines around them, so they
/// could not be judged from the view if they were secret.
#[inline]
pub(super) fn public_clear_cells<'a>(placement: &'a Placement, rules: &Rules) -> &'a [Pos] {
    if rules.guesses == Guesses::Classic { &[] } else { &placement.keep_clear }
}

impl Placed {
    pub const fn new(layout: MineLayout, origin: Origin) -> Self {
        Self { layout, first_words: BTreeMap::new(), origin }
    }

    /// The mines of `layout`, in a game that began with the layout `first` if that is given.
    pub fn with_first(first: Option<&MineLayout>, layout: MineLayout, origin: Origin) -> Self {
        let mut placed = Self::new(layout, origin);
        if let Some(first) = first.map(MineLayout::plane) {
            for spot in first.frame().every_word() {
                let word = first.word(spot.strip, spot.line);
                if word != placed.word(spot) {
                    placed.first_words.insert(spot, word);
                }
            }
        }
        placed
    }

    /// The layout, for changing mines in the word of `spot`.
    pub fn layout_to_change(&mut self, spot: Spot) -> &mut MineLayout {
        let word = self.word(spot);
        self.first_words.entry(Spot { bit: 0, ..spot }).or_insert(word);
        &mut self.layout
    }

    fn word(&self, spot: Spot) -> u64 {
        self.layout.plane().word(spot.strip, spot.line)
    }

    /// Brings back the layout that the game began with.
    pub fn restart(&mut self) {
        restore(&mut self.layout, &core::mem::take(&mut self.first_words));
    }

    /// A copy that has `layout` in place of the present one.
    pub fn with_layout(&self, layout: MineLayout) -> Result<Self, OutOfMemory> {
        let origin = match &self.origin {
            Origin::Drawn { placement, no_guess_start } => {
                Origin::Drawn { placement: placement.try_clone()?, no_guess_start: *no_guess_start }
            }
            Origin::Given => Origin::Given,
            Origin::Puzzle { given, known, promised, seed } => {
                let promised = memory::collect(promised.iter().copied())?;
                Origin::Puzzle { given: given.try_clone()?, known: *known, promised, seed: *seed }
            }
        };
        Ok(Self { layout, first_words: self.first_words.clone(), origin })
    }

    pub const fn placement(&self) -> Option<&Placement> {
        match &self.origin {
            Origin::Drawn { placement, .. } => Some(placement),
            Origin::Given | Origin::Puzzle { .. } => None,
        }
    }

    /// The seed from which fair guesses draw.
    pub const fn seed(&self) -> u64 {
        match &self.origin {
            Origin::Drawn { placement, .. } => placement.seed,
            Origin::Given => 0,
            Origin::Puzzle { seed, .. } => *seed,
        }
    }

    pub const fn no_guess_start(&self) -> Option<&Pos> {
        match &self.origin {
            Origin::Drawn { no_guess_start, .. } => no_guess_start.as_ref(),
            Origin::Given | Origin::Puzzle { .. } => None,
        }
    }

    /// The layout that a restart brings back, or `None` if no mine has ever changed.
    pub fn first_layout(&self) -> Result<Option<MineLayout>, OutOfMemory> {
        let mut first =
            (!self.first_words.is_empty()).then(|| self.layout.try_clone()).transpose()?;
        first.iter_mut().for_each(|first| restore(first, &self.first_words));
        Ok(first)
    }

    /// The mines that the game was built with, before any edit.
    pub fn requested(&self) -> Mines {
        let count_again = |count: u64, (spot, first): (Spot, u64)| {
            count + u64::from(first.count_ones()) - u64::from(self.word(spot).count_ones())
        };
        match &self.origin {
            Origin::Drawn { placement, .. } => placement.mines,
            Origin::Given => {
                Mines::Count(self.changed_words().fold(self.layout.mine_count(), count_again))
            }
            Origin::Puzzle { known, .. } => *known,
        }
    }

    /// What the player knows of the mines. A total changes with each edit, and a probability of 0
    /// becomes a total once an edit lays a mine.
    #[inline]
    pub fn known(&self) -> Mines {
        let count = self.layout.mine_count();
        match self.origin {
            Origin::Drawn { placement: Placement { mines, .. }, .. }
            | Origin::Puzzle { known: mines, .. }
                if mines.allows(count) =>
            {
                mines
            }
            _ => Mines::Count(count),
        }
    }

    pub fn differs_from_first(&self) -> bool {
        self.changed_words().next().is_some()
    }

    /// The words that differ from the first layout's, each with what it held there.
    fn changed_words(&self) -> impl Iterator<Item = (Spot, u64)> {
        let words = self.first_words.iter().map(|(&spot, &word)| (spot, word));
        words.filter(|&(spot, word)| word != self.word(spot))
    }

    /// What the player sees of these mines through `state`.
    #[inline]
    pub fn view<'a>(&'a self, state: &'a BoardState, rules: &'a Rules) -> View<'a> {
        state.view(
            self.layout.shape(),
            Some(&self.layout),
            self.known(),
            rules,
            self.promises(rules),
        )
    }

    #[inline]
    pub fn promises<'a>(&'a self, rules: &'a Rules) -> Promises<'a> {
        let start = rules.start.as_ref().or(self.no_guess_start());
        match &self.origin {
            Origin::Drawn { placement, .. } => {
                // In a game that release 1.2 saved, a fair guess may have mined the opening.
                let is_opening = placement.first_reveal == FirstReveal::Opening
                    && start.is_some_and(|&pos| self.layout.number(pos) == Some(0));
                Promises { start, is_opening, cells: public_clear_cells(placement, rules) }
            }
            Origin::Given => Promises { start, ..Promises::default() },
            Origin::Puzzle { promised, .. } => {
                Promises { start, is_opening: false, cells: promised }
            }
        }
    }
}

fn restore(layout: &mut MineLayout, words: &BTreeMap<Spot, u64>) {
    for (&spot, word) in words {
        layout.flip(spot, word ^ layout.plane().word(spot.strip, spot.line));
    }
}

impl PartialEq for Placed {
    fn eq(&self, other: &Self) -> bool {
        (&self.origin, &self.layout) == (&other.origin, &other.layout)
            && self.changed_words().eq(other.changed_words())
    }
}
