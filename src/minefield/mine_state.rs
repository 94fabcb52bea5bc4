//! The mines of a game: where they lie now, and where they lay at first.

use alloc::collections::BTreeMap;

use super::board_state::BoardState;
use super::origin::Origin;
use crate::geometry::Pos;
use crate::layout::{MineLayout, Shape};
use crate::memory::OutOfMemory;
use crate::placement::PlacementError;
use crate::plane::Spot;
use crate::rules::{FirstReveal, Mines, Rules};
use crate::view::View;

#[derive(Clone)]
pub(crate) struct MineState {
    pub origin: Origin,
    /// A protected game has no layout until its first reveal.
    pub layout: Option<MineLayout>,
    /// What each word of the layout held when the game began, if a mine in it has changed since.
    /// A copy of the whole layout would make the first such move cost as much as the board.
    first_words: BTreeMap<Spot, u64>,
}

impl MineState {
    pub const fn new(origin: Origin, layout: Option<MineLayout>) -> Self {
        Self { origin, layout, first_words: BTreeMap::new() }
    }

    /// Notes that the game began with the layout `first`.
    pub fn set_first(&mut self, first: &MineLayout) {
        for spot in first.shape().frame().every_word() {
            let word = first.plane().word(spot.strip, spot.line);
            if word != self.word(spot) {
                self.first_words.insert(spot, word);
            }
        }
    }

    /// A copy that has `layout` in place of the present one.
    pub fn with_layout(&self, layout: Option<MineLayout>) -> Result<Self, OutOfMemory> {
        Ok(Self { origin: self.origin.try_clone()?, layout, first_words: self.first_words.clone() })
    }

    /// Draws the mines for a first reveal at `first`.
    pub fn place(&mut self, shape: &Shape, first: Pos) -> Result<(), PlacementError> {
        if let Origin::Drawn { placement, no_guess_start } = &mut self.origin {
            self.layout = Some(placement.place(shape, first)?);
            *no_guess_start = placement.no_guess.then_some(first);
        }
        Ok(())
    }

    /// Takes back what [`place`](Self::place) drew.
    pub fn unplace(&mut self) {
        if let Origin::Drawn { no_guess_start, .. } = &mut self.origin {
            (self.layout, *no_guess_start) = (None, None);
            self.first_words.clear();
        }
    }

    /// The layout, for changing mines in the word of `spot`.
    pub fn layout_to_change(&mut self, spot: Spot) -> Option<&mut MineLayout> {
        let word = self.layout.as_ref()?.plane().word(spot.strip, spot.line);
        self.first_words.entry(Spot { bit: 0, ..spot }).or_insert(word);
        self.layout.as_mut()
    }

    /// Brings back the layout that the game began with.
    pub fn restart(&mut self) {
        restore(&mut self.layout, &core::mem::take(&mut self.first_words));
    }

    /// The layout that a restart brings back, or `None` if no mine has ever changed.
    pub fn first_layout(&self) -> Result<Option<MineLayout>, OutOfMemory> {
        let changed = self.layout.as_ref().filter(|_| !self.first_words.is_empty());
        let mut first = changed.map(MineLayout::try_clone).transpose()?;
        restore(&mut first, &self.first_words);
        Ok(first)
    }

    /// The words that differ from the first layout's, each with what it held there.
    pub fn changed_words(&self) -> impl Iterator<Item = (Spot, u64)> {
        let words = self.first_words.iter().map(|(&spot, &word)| (spot, word));
        words.filter(|&(spot, word)| word != self.word(spot))
    }

    fn word(&self, spot: Spot) -> u64 {
        self.layout.as_ref().map_or(0, |layout| layout.plane().word(spot.strip, spot.line))
    }

    /// The mines that the game was built with, before any edit.
    pub fn requested(&self) -> Mines {
        let count_again = |count: u64, (spot, first): (Spot, u64)| {
            count + u64::from(first.count_ones()) - u64::from(self.word(spot).count_ones())
        };
        let count = self.layout.as_ref().map_or(0, MineLayout::mine_count);
        let first_count = || Mines::Count(self.changed_words().fold(count, count_again));
        self.origin.stated().unwrap_or_else(first_count)
    }

    /// What the player sees of these mines through `state`.
    #[inline]
    pub fn view<'a>(
        &'a self,
        shape: &'a Shape,
        state: &'a BoardState,
        rules: &'a Rules,
    ) -> View<'a> {
        let (layout, stated) = (self.layout.as_ref(), self.origin.stated());
        // A total changes with each edit, and a probability of 0 becomes a total once a mine is laid.
        let mines = match layout.map(MineLayout::mine_count) {
            Some(count) => stated.filter(|it| it.allows(count)).unwrap_or(Mines::Count(count)),
            None => stated.unwrap_or_default(),
        };
        let to_place = self.origin.placement().filter(|_| layout.is_none());
        let protection = to_place.map_or(FirstReveal::Unprotected, |it| it.first_reveal);
        let promises = self.origin.promises(rules, layout);
        View { protection, ..state.view(shape, layout, mines, rules, promises) }
    }
}

fn restore(layout: &mut Option<MineLayout>, words: &BTreeMap<Spot, u64>) {
    let Some(layout) = layout else { return };
    for (&spot, word) in words {
        layout.flip(spot, word ^ layout.plane().word(spot.strip, spot.line));
    }
}

impl PartialEq for MineState {
    fn eq(&self, other: &Self) -> bool {
        (&self.origin, &self.layout) == (&other.origin, &other.layout)
            && self.changed_words().eq(other.changed_words())
    }
}
