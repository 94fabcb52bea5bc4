use core::fmt;

use super::game::Game;
use super::links::Graph;
use super::options::Options;
use crate::geometry::NoSuchCell;
use crate::memory;
use crate::minefield::{BuildError, fresh_seed};
use crate::rules::{FirstReveal, Mines};

/// The options of a [`Game`] with random mines.
#[derive(Clone)]
#[must_use]
pub struct GameBuilder {
    graph: Graph,
    options: Options,
}

impl Game {
    /// Starts the options of a game on `graph`.
    pub fn builder(graph: Graph) -> GameBuilder {
        let (mines, first_reveal) = Default::default();
        GameBuilder { graph, options: Options { mines, first_reveal, no_guess: false, seed: None } }
    }

    /// Starts another game like this one: the same graph and options, and no seed. If the mines
    /// were given, it places as many at random.
    pub fn to_builder(&self) -> GameBuilder {
        GameBuilder { graph: self.graph.clone(), options: Options { seed: None, ..self.options } }
    }

    /// An unprotected game with a mine on each of these cells. Repeats do no harm.
    ///
    /// # Errors
    ///
    /// [`BuildError`] if a cell is out of range, or memory runs out.
    pub fn from_mines(
        graph: Graph,
        mines: impl IntoIterator<Item = usize>,
    ) -> Result<Self, BuildError> {
        let mut is_mine = memory::filled(graph.cell_count() as u64, false)?;
        for cell in mines {
            NoSuchCell::check(cell, is_mine.len())?;
            is_mine[cell] = true;
        }
        let mines = Mines::Count(is_mine.iter().map(|&it| u64::from(it)).sum());
        let first_reveal = FirstReveal::Unprotected;
        let options = Options { mines, first_reveal, no_guess: false, seed: None };
        Ok(Self::new(graph, options, Some(&is_mine))?)
    }
}

impl GameBuilder {
    /// How many mines to place. The default is a probability of one in ten.
    pub const fn mines(mut self, mines: Mines) -> Self {
        self.options.mines = mines;
        self
    }

    /// How the first reveal is protected. The default is [`FirstReveal::Safe`].
    pub const fn first_reveal(mut self, first_reveal: FirstReveal) -> Self {
        self.options.first_reveal = first_reveal;
        self
    }

    /// Whether the first reveal makes a board that logic alone clears from there. A seed gives the
    /// same such board on every platform, but perhaps not in every release.
    pub const fn no_guess(mut self, no_guess: bool) -> Self {
        self.options.no_guess = no_guess;
        self
    }

    /// The same seed, options and first reveal give the same board on every platform and in every
    /// release. The default is a seed from the system.
    pub const fn seed(mut self, seed: u64) -> Self {
        self.options.seed = Some(seed);
        self
    }

    /// The game. A protected one places its mines at its first reveal.
    ///
    /// # Errors
    ///
    /// [`BuildError`] if the mines cannot fit, a no-guess board is unprotected, there is no seed and
    /// no entropy, or memory runs out.
    pub fn build(self) -> Result<Game, BuildError> {
        let Self { graph, mut options } = self;
        options.check(&graph)?;
        options.seed = Some(options.seed.or_else(fresh_seed).ok_or(BuildError::NoEntropy)?);
        let is_unprotected = options.first_reveal == FirstReveal::Unprotected;
        let mines = is_unprotected.then(|| options.place(&graph, 0)).transpose()?;
        Ok(Game::new(graph, options, mines.as_deref())?)
    }
}

/// Shows no seed, so a log gives no game away.
impl fmt::Debug for GameBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameBuilder").field("graph", &self.graph).finish_non_exhaustive()
    }
}
