//! From the options to a game.

use super::{BuildError, Ground, Minefield, MinefieldBuilder, Unsound};
use crate::geometry::{Pos, Size};
use crate::layout::{MineLayout, Shape};
use crate::placement::Recipe;
use crate::plane::Plane;
use crate::rules::{FirstReveal, Mines, Terms};
use crate::view::{Cell, View};

impl MinefieldBuilder {
    /// Checks the options and makes the game, in time linear in its cells.
    ///
    /// # Errors
    ///
    /// [`BuildError`] for a size, a count, a probability or a start that is out of range, a
    /// wrap that the size does not allow, options that conflict, a layout that does not fit
    /// its position, or if no seed or no memory can be had. Options are checked before the
    /// board is allocated.
    pub fn build(mut self) -> Result<Minefield, BuildError> {
        if self.lives == Some(0) {
            return Err(BuildError::NoLives);
        }
        let (strategy, history_limit) = (self.strategy, self.history_limit);
        let mut game =
            match core::mem::replace(&mut self.ground, Ground::Rectangle(Size::default())) {
                Ground::Rectangle(size) => {
                    self.on_shape(Shape::rectangle(size.rows, size.cols)?)?
                }
                Ground::Shape(shape) => self.on_shape(shape)?,
                Ground::Layout(layout) => self.on_layout(layout)?,
                Ground::Position(both) => self.at_position(both.0.view(), both.1)?,
            };
        game.set_strategy(strategy);
        game.set_history_limit(history_limit);
        Ok(game)
    }

    fn terms(&self) -> Terms {
        let Self { auto_flag, auto_open, guesses, start, .. } = *self;
        Terms { lives: self.lives.unwrap_or(1), auto_flag, auto_open, guesses, start }
    }

    fn on_shape(self, shape: Shape) -> Result<Minefield, BuildError> {
        let (terms, first_reveal) = (self.terms(), self.first_reveal.unwrap_or_default());
        let topology = self.topology.unwrap_or(shape.topology());
        let shape = shape.with_topology(topology)?;
        let Self { difficulty, three_bv, .. } = self;
        let no_guess = self.no_guess || difficulty.is_some();
        let needing = [(no_guess, "no-guess"), (terms.start.is_some(), "a start")];
        if let (FirstReveal::Unprotected, Some(option)) = (first_reveal, first_set(needing)) {
            return Err(BuildError::Conflict { option, other: "an unprotected first reveal" });
        }
        if let Some(pos) = terms.start.filter(|&pos| !shape.contains(pos)) {
            return Err(BuildError::Start { pos });
        }
        let mut keep_clear = self.keep_clear?;
        for &pos in &keep_clear {
            shape.size().locate(pos).map_err(BuildError::KeepClear)?;
        }
        keep_clear.retain(|&pos| shape.contains(pos));
        keep_clear.sort_unstable();
        keep_clear.dedup();

        let mines = self.mines.unwrap_or_default();
        let mut recipe =
            Recipe { mines, first_reveal, no_guess, difficulty, three_bv, seed: 0, keep_clear };
        recipe.check(&shape)?;
        recipe.seed = self.seed.or_else(fresh_seed).ok_or(BuildError::NoEntropy)?;
        let first = terms.start.or((first_reveal == FirstReveal::Unprotected).then(Pos::default));
        let layout = first.map(|first| recipe.place(&shape, first)).transpose()?;
        let mut game = Minefield::assemble(shape, Some(recipe), layout)?;
        (game.terms, game.no_guess_start) = (terms, terms.start.filter(|_| no_guess));
        Ok(game)
    }

    fn on_layout(self, layout: MineLayout) -> Result<Minefield, BuildError> {
        let terms = self.terms();
        let is_protected = self.first_reveal.is_some_and(|it| it != FirstReveal::Unprotected);
        let placing = [
            (self.mines.is_some(), "a number of mines"),
            (is_protected, "a protected first reveal"),
            (!self.keep_clear?.is_empty(), "cells to keep clear"),
            (self.no_guess, "no-guess"),
            (self.difficulty.is_some(), "a difficulty"),
            (self.three_bv.is_some(), "a range of 3BV"),
            (self.seed.is_some(), "a seed"),
        ];
        if let Some(other) = first_set(placing) {
            return Err(BuildError::Conflict { option: "a given layout", other });
        }
        if let Some(pos) = terms.start.filter(|&pos| layout.is_mine(pos) != Some(false)) {
            return Err(BuildError::Start { pos });
        }
        let topology = self.topology.unwrap_or(layout.shape().topology());
        let layout = layout.with_topology(topology)?;
        let mut game = Minefield::try_from_layout(layout)?;
        game.terms = terms;
        Ok(game)
    }

    fn at_position(mut self, view: View<'_>, layout: MineLayout) -> Result<Minefield, BuildError> {
        self.lives = self.lives.or(Some(view.lives()));
        self.start = self.start.or(view.safe_start());
        let mut game = self.on_layout(layout)?;
        check_fit(view, &game)?;
        let plane = |is_in: fn(Cell) -> bool| {
            Plane::from_fn(view.shape().frame(), |pos| view.cell(pos).is_some_and(is_in))
                .map(|plane| Some(plane).filter(|plane| plane.count() > 0))
        };
        let flags = plane(|cell| matches!(cell, Cell::Flagged | Cell::WrongFlag))?;
        let planes = [plane(Cell::is_revealed)?, flags, plane(|cell| cell == Cell::Questioned)?];
        game.restore_marks(planes).map_err(|unsound| match unsound {
            Unsound::Rule(_) => BuildError::Misfit { pos: None },
            Unsound::OutOfMemory(error) => error.into(),
        })?;
        Ok(game)
    }
}

fn first_set<const N: usize>(options: [(bool, &'static str); N]) -> Option<&'static str> {
    options.into_iter().find_map(|(is_set, name)| is_set.then_some(name))
}

/// Whether the mines of `game` could show `view`.
fn check_fit(view: View<'_>, game: &Minefield) -> Result<(), BuildError> {
    let is_total = !matches!(view.mines(), Mines::Count(_)) || view.mines() == game.mines();
    let Some(layout) = game.layout().filter(|layout| is_total && layout.shape() == view.shape())
    else {
        return Err(BuildError::Misfit { pos: None });
    };
    let fits = |pos, cell| match (cell, layout.is_mine(pos) == Some(true)) {
        (Cell::Open(number), is_mine) => !is_mine && layout.number(pos) == Some(number),
        (Cell::Exploded | Cell::Mine, is_mine) => is_mine,
        (Cell::WrongFlag, is_mine) => !is_mine,
        (Cell::Covered | Cell::Flagged | Cell::Questioned, _) => true,
    };
    match view.cells().find(|&(pos, cell)| !fits(pos, cell)) {
        Some((pos, _)) => Err(BuildError::Misfit { pos: Some(pos) }),
        None => Ok(()),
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
