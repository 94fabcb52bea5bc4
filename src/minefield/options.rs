//! The options of a game that has been built.

use super::{Minefield, MinefieldBuilder};
use crate::flood::RevealStrategy;
use crate::geometry::Pos;
use crate::layout::MineLayout;
use crate::rules::{Difficulty, FirstReveal, Guesses, Mines, Terms};

impl Minefield {
    /// Starts another game like this one: the same shape and options, and no seed.
    /// For a game from a layout, it places as many mines at random. It copies the
    /// list of cells to keep clear.
    pub fn to_builder(&self) -> MinefieldBuilder {
        let mut builder = MinefieldBuilder::from_shape(self.shape.clone());
        let Terms { lives, auto_flag, auto_open, guesses, start } = self.terms;
        (builder.start, builder.difficulty) = (start, self.difficulty());
        builder.three_bv = self.recipe.as_ref().and_then(|recipe| recipe.three_bv);
        let needs_protection = self.recipe.is_none() && start.is_some();
        builder
            .guesses(guesses)
            .lives(lives)
            .auto_flag(auto_flag)
            .auto_open(auto_open)
            .mines(self.mines())
            .first_reveal(if needs_protection { FirstReveal::Safe } else { self.first_reveal() })
            .keep_clear(self.recipe.iter().flat_map(|recipe| &recipe.keep_clear).copied())
            .no_guess(self.is_no_guess())
            .strategy(self.strategy)
            .history_limit(self.history_limit())
    }

    /// The mines that were asked for; for a game from a layout, their count.
    #[must_use]
    #[inline]
    pub fn mines(&self) -> Mines {
        match &self.recipe {
            Some(recipe) => recipe.mines,
            None => Mines::Count(self.layout.as_ref().map_or(0, MineLayout::mine_count)),
        }
    }

    /// The protection that the game was built with.
    #[must_use]
    #[inline]
    pub fn first_reveal(&self) -> FirstReveal {
        self.recipe.as_ref().map_or(FirstReveal::Unprotected, |recipe| recipe.first_reveal)
    }

    /// Whether the game was built to need no guess.
    #[must_use]
    pub fn is_no_guess(&self) -> bool {
        self.recipe.as_ref().is_some_and(|recipe| recipe.no_guess)
    }

    /// The level that the game was built with.
    #[must_use]
    pub fn difficulty(&self) -> Option<Difficulty> {
        self.recipe.as_ref()?.difficulty
    }

    /// What becomes of a guess.
    #[must_use]
    pub const fn guesses(&self) -> Guesses {
        self.terms.guesses
    }

    /// The cell from which logic clears a no-guess board: that of its very first
    /// reveal. A player who restarts, or undoes that reveal, must begin there again,
    /// and [`View::safe_start`](crate::View::safe_start) then tells them so.
    #[must_use]
    pub const fn no_guess_start(&self) -> Option<Pos> {
        self.no_guess_start
    }

    /// The [fixed start](MinefieldBuilder::start), open or not.
    #[must_use]
    pub const fn start(&self) -> Option<Pos> {
        self.terms.start
    }

    /// Whether the game was built with [`auto_flag`](MinefieldBuilder::auto_flag).
    #[must_use]
    pub const fn has_auto_flag(&self) -> bool {
        self.terms.auto_flag
    }

    /// Whether the game was built with [`auto_open`](MinefieldBuilder::auto_open).
    #[must_use]
    pub const fn has_auto_open(&self) -> bool {
        self.terms.auto_open
    }

    /// The seed, whether given or drawn. `None` for a game from a layout.
    #[must_use]
    pub fn seed(&self) -> Option<u64> {
        self.recipe.as_ref().map(|recipe| recipe.seed)
    }

    /// What opens around a blank.
    #[must_use]
    pub const fn strategy(&self) -> RevealStrategy {
        self.strategy
    }

    /// Sets the strategy for the moves to come.
    pub fn set_strategy(&mut self, strategy: RevealStrategy) {
        self.strategy = strategy;
    }

    /// The most moves that the history holds. `usize::MAX` means no limit.
    #[must_use]
    pub const fn history_limit(&self) -> usize {
        self.history.limit()
    }

    /// Bounds the history. If it holds more, the oldest moves go first, and then
    /// those furthest ahead among the undone. It costs what it drops.
    pub fn set_history_limit(&mut self, moves: usize) {
        self.history.set_limit(moves);
    }
}
