//! Another game of the same kind.

use minegrid::{BuildError, Minefield, MinefieldBuilder};

/// A game with the shape and the rules of `game`, and fresh mines.
pub fn rematch(game: &Minefield) -> Result<Minefield, BuildError> {
    MinefieldBuilder::from_shape(game.shape().clone())
        .mines(game.mines())
        .first_reveal(game.first_reveal())
        .strategy(game.strategy())
        .no_guess(game.is_no_guess())
        .build()
}
