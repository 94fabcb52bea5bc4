use alloc::vec::Vec;

use super::{BuildError, Minefield};
use crate::flood::RevealStrategy;
use crate::geometry::{Pos, Size, Topology};
use crate::layout::{MineLayout, Shape};
use crate::memory::{self, OutOfMemory};
use crate::placement::Recipe;
use crate::rules::{FirstReveal, Mines};

/// The options of a game. Nothing is checked until [`build`](Self::build).
///
/// Start from [`Minefield::builder`], [`Preset::builder`](crate::Preset::builder),
/// [`from_shape`](Self::from_shape) or [`from_layout`](Self::from_layout).
///
/// ```
/// use minegrid::{FirstReveal, Minefield, Mines};
///
/// let mut game = Minefield::builder(20, 40)
///     .mines(Mines::Count(150))
///     .first_reveal(FirstReveal::Opening)
///     .keep_clear([(0, 0), (19, 39)])
///     .seed(7)
///     .build()?;
/// assert!(game.reveal((10, 20))?.opened() >= 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until `build` is called"]
pub struct MinefieldBuilder {
    ground: Ground,
    topology: Option<Topology>,
    mines: Option<Mines>,
    first_reveal: Option<FirstReveal>,
    keep_clear: Result<Vec<Pos>, OutOfMemory>,
    no_guess: bool,
    seed: Option<u64>,
    strategy: RevealStrategy,
    history_limit: usize,
}

#[derive(Clone, Debug)]
enum Ground {
    Rectangle(Size),
    Shape(Shape),
    Layout(MineLayout),
}

impl MinefieldBuilder {
    fn new(ground: Ground) -> Self {
        Self {
            ground,
            topology: None,
            mines: None,
            first_reveal: None,
            keep_clear: Ok(Vec::new()),
            no_guess: false,
            seed: None,
            strategy: RevealStrategy::default(),
            history_limit: usize::MAX,
        }
    }

    pub(super) fn rectangle(size: Size) -> Self {
        Self::new(Ground::Rectangle(size))
    }

    /// Starts a game with random mines on a board of any shape.
    pub fn from_shape(shape: Shape) -> Self {
        Self::new(Ground::Shape(shape))
    }

    /// Starts a game whose mines are given. It is unprotected and has no seed,
    /// and any option that would place mines is an error.
    pub fn from_layout(layout: MineLayout) -> Self {
        Self::new(Ground::Layout(layout))
    }

    /// Which cells are neighbours. The default is that of the shape or the layout, and
    /// [`Topology::KING`] for a rectangle.
    pub fn topology(mut self, topology: Topology) -> Self {
        self.topology = Some(topology);
        self
    }

    /// How many mines to place. The default is a probability of one in ten.
    pub fn mines(mut self, mines: Mines) -> Self {
        self.mines = Some(mines);
        self
    }

    /// How the first reveal is protected. The default is [`FirstReveal::Safe`].
    pub fn first_reveal(mut self, first_reveal: FirstReveal) -> Self {
        self.first_reveal = Some(first_reveal);
        self
    }

    /// Adds cells that get no mine. Holes and repeats among them do no harm.
    ///
    /// The player is not told of them, so the solver treats them like any other.
    pub fn keep_clear(mut self, cells: impl IntoIterator<Item = impl Into<Pos>>) -> Self {
        self.keep_clear = self.keep_clear.and_then(|mut kept| {
            cells.into_iter().try_for_each(|pos| memory::push(&mut kept, pos.into()))?;
            Ok(kept)
        });
        self
    }

    /// Whether logic alone must clear the board from the first reveal. The default
    /// is `false`.
    ///
    /// The first reveal makes the board, in time linear in its cells, and gives an
    /// opening wherever it can. It must be protected. Where no such board is found,
    /// as for 2×2 with one mine, that reveal fails with
    /// [`NeedsGuess`](crate::PlacementError::NeedsGuess) or
    /// [`Disconnected`](crate::PlacementError::Disconnected) and changes nothing.
    ///
    /// Mines are moved to make the board, so layouts are not equally likely, and a
    /// [probability](Mines::Probability) only decides how many there are.
    ///
    /// ```
    /// let mut game = minegrid::Preset::Expert.builder().no_guess(true).seed(7).build()?;
    /// assert!(game.reveal((8, 15))?.opened() >= 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn no_guess(mut self, no_guess: bool) -> Self {
        self.no_guess = no_guess;
        self
    }

    /// The seed of the random mines. The default is a fresh one from the system,
    /// which [`Minefield::seed`] tells.
    ///
    /// The same seed, options and first reveal give the same board on every
    /// platform and, no-guess boards aside, in every release.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// What opens around a blank. The default is [`RevealStrategy::Iterative`].
    pub fn strategy(mut self, strategy: RevealStrategy) -> Self {
        self.strategy = strategy;
        self
    }

    /// The most moves that can be undone: 0 for none, and by default all.
    pub fn history_limit(mut self, moves: usize) -> Self {
        self.history_limit = moves;
        self
    }

    /// Checks the options and makes the game, in time linear in its cells.
    ///
    /// # Errors
    ///
    /// [`BuildError`] for a size, a count or a probability that is out of range,
    /// for a wrap that the size does not allow, for options that conflict, or if no seed or no memory can be had. All but
    /// the last are found before the board is allocated.
    pub fn build(self) -> Result<Minefield, BuildError> {
        let (strategy, history_limit) = (self.strategy, self.history_limit);
        let mut game = self.build_board()?;
        game.set_strategy(strategy);
        game.set_history_limit(history_limit);
        Ok(game)
    }

    fn build_board(self) -> Result<Minefield, BuildError> {
        let first_reveal = self.first_reveal.unwrap_or_default();
        let mut keep_clear = self.keep_clear?;
        let shape = match self.ground {
            Ground::Rectangle(size) => Shape::rectangle(size.rows, size.cols)?,
            Ground::Shape(shape) => shape,
            Ground::Layout(layout) => {
                let is_protected =
                    self.first_reveal.is_some() && first_reveal != FirstReveal::Unprotected;
                let placing = [
                    (self.mines.is_some(), "a number of mines"),
                    (is_protected, "a protected first reveal"),
                    (!keep_clear.is_empty(), "cells to keep clear"),
                    (self.no_guess, "no-guess"),
                    (self.seed.is_some(), "a seed"),
                ];
                if let Some((_, other)) = placing.into_iter().find(|&(is_set, _)| is_set) {
                    return Err(BuildError::Conflict { option: "a given layout", other });
                }
                let topology = self.topology.unwrap_or(layout.shape().topology());
                let layout = layout.with_topology(topology)?;
                return Ok(Minefield::assemble(layout.shape().clone(), None, Some(layout))?);
            }
        };
        let topology = self.topology.unwrap_or(shape.topology());
        let shape = shape.with_topology(topology)?;
        if self.no_guess && first_reveal == FirstReveal::Unprotected {
            return Err(BuildError::Conflict {
                option: "no-guess",
                other: "an unprotected first reveal",
            });
        }
        for &pos in &keep_clear {
            shape.size().locate(pos).map_err(BuildError::KeepClear)?;
        }
        keep_clear.retain(|&pos| shape.contains(pos));
        keep_clear.sort_unstable();
        keep_clear.dedup();

        let mines = self.mines.unwrap_or_default();
        let mut recipe =
            Recipe { mines, first_reveal, no_guess: self.no_guess, seed: 0, keep_clear };
        recipe.check(&shape)?;
        recipe.seed = self.seed.or_else(fresh_seed).ok_or(BuildError::NoEntropy)?;
        let layout = match first_reveal {
            FirstReveal::Unprotected => Some(recipe.place(&shape, Pos::default())?),
            FirstReveal::Safe | FirstReveal::Opening => None,
        };
        Ok(Minefield::assemble(shape, Some(recipe), layout)?)
    }
}

#[cfg(feature = "entropy")]
fn fresh_seed() -> Option<u64> {
    rand::TryRng::try_next_u64(&mut rand::rngs::SysRng).ok()
}

#[cfg(not(feature = "entropy"))]
fn fresh_seed() -> Option<u64> {
    None
}
