//! The options of a game that has been built.

use super::{Minefield, MinefieldBuilder, Origin};
use crate::flood::RevealStrategy;
use crate::geometry::Pos;
use crate::rules::{Difficulty, FirstReveal, Guesses, Mines, Rules};

impl Minefield {
    /// Starts another game like this one: the same shape and options, and no seed.
    ///
    /// For a game from a layout, it places as many mines at random. A game from a position is the
    /// same puzzle again. Like a `Vec`, it ends the program if there is no memory for that copy.
    pub fn to_builder(&self) -> MinefieldBuilder {
        let Rules { lives, auto_flag, auto_open, guesses, start } = self.rules;
        let random = MinefieldBuilder::from_shape(self.shape.clone()).mines(self.mines.requested());
        let builder = match (&self.mines.origin, self.layout()) {
            (Origin::Drawn { placement, .. }, _) => {
                let (difficulty, three_bv) = (placement.difficulty, placement.three_bv);
                MinefieldBuilder { difficulty, three_bv, ..random }
                    .first_reveal(placement.first_reveal)
                    .keep_clear(&placement.keep_clear)
                    .no_guess(placement.no_guess)
            }
            (origin @ Origin::Puzzle { given, known, .. }, Some(layout)) => {
                let first = self.mines.first_layout().unwrap_or_else(|error| error.abort());
                let layout = first.unwrap_or_else(|| layout.clone());
                let promises = origin.promises(&self.rules, Some(&layout));
                let position =
                    given.view(&self.shape, Some(&layout), *known, &self.rules, promises);
                let position = position.to_snapshot().unwrap_or_else(|error| error.abort());
                MinefieldBuilder::from_position(position, layout)
            }
            // Random mines leave a start safe only if it is protected.
            _ if start.is_some() => random.first_reveal(FirstReveal::Safe),
            _ => random.first_reveal(FirstReveal::Unprotected),
        };
        MinefieldBuilder { start, ..builder }
            .guesses(guesses)
            .lives(lives)
            .auto_flag(auto_flag)
            .auto_open(auto_open)
            .strategy(self.strategy)
            .history_limit(self.history_limit())
    }

    /// What the player knows of the mines: what was asked for, the count of a given layout, or
    /// what a given position says. A total follows [edits](Self::set_mine).
    #[must_use]
    #[inline]
    pub fn mines(&self) -> Mines {
        self.view().mines()
    }

    /// The protection that the game was built with.
    #[must_use]
    #[inline]
    pub fn first_reveal(&self) -> FirstReveal {
        self.mines
            .origin
            .placement()
            .map_or(FirstReveal::Unprotected, |placement| placement.first_reveal)
    }

    /// Whether the game was built to need no guess.
    #[must_use]
    pub fn is_no_guess(&self) -> bool {
        self.mines.origin.placement().is_some_and(|placement| placement.no_guess)
    }

    /// The level that the game was built with.
    #[must_use]
    pub fn difficulty(&self) -> Option<Difficulty> {
        self.mines.origin.placement()?.difficulty
    }

    /// How the game treats a guess.
    #[must_use]
    pub const fn guesses(&self) -> Guesses {
        self.rules.guesses
    }

    /// The cell from which logic clears a no-guess board: that of its very first
    /// reveal. A player who restarts, or undoes that reveal, must begin there again,
    /// and [`View::safe_start`](crate::View::safe_start) then tells them so.
    #[must_use]
    pub const fn no_guess_start(&self) -> Option<Pos> {
        self.mines.origin.no_guess_start().copied()
    }

    /// The lives that the game began with, as [`View::lives`](crate::View::lives).
    #[must_use]
    pub const fn lives(&self) -> u32 {
        self.rules.lives
    }

    /// The [fixed start](MinefieldBuilder::start), open or not.
    #[must_use]
    pub const fn start(&self) -> Option<Pos> {
        self.rules.start
    }

    /// Whether the game was built with [`auto_flag`](MinefieldBuilder::auto_flag).
    #[must_use]
    pub const fn has_auto_flag(&self) -> bool {
        self.rules.auto_flag
    }

    /// Whether the game was built with [`auto_open`](MinefieldBuilder::auto_open).
    #[must_use]
    pub const fn has_auto_open(&self) -> bool {
        self.rules.auto_open
    }

    /// The seed, whether given or drawn. `None` for a game from a layout.
    #[must_use]
    pub fn seed(&self) -> Option<u64> {
        self.mines.origin.placement().map(|placement| placement.seed)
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

    /// Bounds the history. If it holds more, the oldest moves go first, and then those furthest
    /// ahead among the undone. Its time is linear in the moves that it drops.
    pub fn set_history_limit(&mut self, moves: usize) {
        self.history.set_limit(moves);
    }
}
