//! From the options to a game.

use super::builder::Board;
use super::valid::{check_options, first_set};
use super::{BoardState, BuildError, MineState, Minefield, MinefieldBuilder, Origin};
use crate::geometry::{Pos, Size};
use crate::layout::{MineLayout, Shape};
use crate::memory;
use crate::placement::Placement;
use crate::plane::Plane;
use crate::rules::{FirstReveal, Guesses, Rules};
use crate::view::{Cell, View};

impl MinefieldBuilder {
    /// Checks the options and makes the game, in time linear in its cells.
    ///
    /// # Errors
    ///
    /// [`BuildError`] for a size, a count, a probability or a start that is out of range, a board
    /// past [`max_cells`](Self::max_cells), a wrap that the size does not allow, options that
    /// conflict or need a feature that is off, a layout that does not fit its position,
    /// or if no seed or no memory can be had. Options are checked before the
    /// board is allocated.
    pub fn build(mut self) -> Result<Minefield, BuildError> {
        let (cells, limit) = (self.board.size().within_limit()?.area(), self.max_cells);
        if cells > limit {
            return Err(BuildError::TooManyCells { cells, limit });
        }
        let (strategy, history_limit) = (self.strategy, self.history_limit);
        let mut game = match core::mem::replace(&mut self.board, Board::Rectangle(Size::default()))
        {
            Board::Rectangle(size) => self.on_shape(Shape::rectangle(size.rows, size.cols)?)?,
            Board::Shape(shape) => self.on_shape(shape)?,
            Board::Layout(layout) => self.on_layout(layout, None)?,
            Board::Position(both) => {
                let position = both.0.view();
                self.lives = self.lives.or(Some(position.lives()));
                self.start = self.start.or(position.safe_start());
                self.on_layout(both.1, Some(position))?
            }
        };
        game.set_strategy(strategy);
        game.set_history_limit(history_limit);
        Ok(game)
    }

    fn rules(&self) -> Rules {
        let Self { auto_flag, auto_open, guesses, start, .. } = *self;
        Rules { lives: self.lives.unwrap_or(1), auto_flag, auto_open, guesses, start }
    }

    fn on_shape(self, shape: Shape) -> Result<Minefield, BuildError> {
        let (rules, first_reveal) = (self.rules(), self.first_reveal.unwrap_or_default());
        let topology = self.topology.unwrap_or(shape.topology());
        let shape = shape.with_topology(topology)?;
        let Self { difficulty, three_bv, .. } = self;
        let no_guess = self.no_guess || difficulty.is_some();
        let mut keep_clear = self.keep_clear?;
        for &pos in &keep_clear {
            shape.size().locate(pos).map_err(BuildError::KeepClear)?;
        }
        keep_clear.retain(|&pos| shape.contains(pos));
        keep_clear.sort_unstable();
        keep_clear.dedup();

        let mines = self.mines.unwrap_or_default();
        let mut placement =
            Placement { mines, first_reveal, no_guess, difficulty, three_bv, seed: 0, keep_clear };
        check_options(&shape, &rules, Some(&placement), None)?;
        placement.seed = self.seed.or_else(fresh_seed).ok_or(BuildError::NoEntropy)?;
        let first = rules.start.or((first_reveal == FirstReveal::Unprotected).then(Pos::default));
        let mut mines = MineState::new(Origin::Drawn { placement, no_guess_start: None }, None);
        if let Some(first) = first {
            mines.place(&shape, first)?;
        }
        let state = BoardState::new(shape.frame())?;
        Ok(Minefield::assemble(shape, mines, state, rules)?)
    }

    fn on_layout(
        self,
        layout: MineLayout,
        position: Option<View<'_>>,
    ) -> Result<Minefield, BuildError> {
        let rules = self.rules();
        let protections = [self.first_reveal, position.map(|view| view.protection())];
        let is_protected =
            protections.into_iter().flatten().any(|it| it != FirstReveal::Unprotected);
        let placing = [
            (self.mines.is_some(), "a number of mines"),
            (is_protected, "a protected first reveal"),
            (!self.keep_clear?.is_empty(), "cells to keep clear"),
            (self.no_guess, "no-guess"),
            (self.difficulty.is_some(), "a difficulty"),
            (self.three_bv.is_some(), "a range of 3BV"),
            (self.seed.is_some() && position.is_none(), "a seed"),
        ];
        if let Some(other) = first_set(placing) {
            return Err(BuildError::Conflict { option: "a given layout", other });
        }
        let topology = self.topology.unwrap_or(layout.shape().topology());
        let layout = layout.with_topology(topology)?;
        let shape = layout.shape().clone();
        check_options(&shape, &rules, None, Some(&layout))?;
        let (state, origin) = match position {
            None => (BoardState::new(shape.frame())?, Origin::Given),
            Some(position) => {
                let given = given_state(position, &layout, &rules)?;
                let promised = position.promised_safe().filter(|&pos| Some(pos) != rules.start);
                let mut promised = memory::collect(promised)?;
                promised.sort_unstable();
                let seed = self.seed.filter(|_| rules.guesses != Guesses::Classic).unwrap_or(0);
                let known = position.mines();
                (given.try_clone()?, Origin::Puzzle { known, given, promised, seed })
            }
        };
        Ok(Minefield::assemble(shape, MineState::new(origin, Some(layout)), state, rules)?)
    }
}

/// The state that shows `view`, if a game on `layout` could show it.
fn given_state(
    view: View<'_>,
    layout: &MineLayout,
    rules: &Rules,
) -> Result<BoardState, BuildError> {
    let is_possible = view.mines().allows(layout.mine_count()) && rules.allows_hits(view.mines_hit);
    if !is_possible || layout.shape() != view.shape() {
        return Err(BuildError::Misfit { pos: None });
    }
    let fits = |pos, cell| match (cell, layout.is_mine(pos) == Some(true)) {
        (Cell::Open(number), is_mine) => !is_mine && layout.number(pos) == Some(number),
        (Cell::Exploded | Cell::Mine, is_mine) => is_mine,
        (Cell::WrongFlag, is_mine) => !is_mine,
        (Cell::Covered | Cell::Flagged | Cell::Questioned, _) => true,
    };
    let misfit = view.cells().find(|&(pos, cell)| !fits(pos, cell)).map(|(pos, _)| pos);
    if let Some(pos) =
        misfit.or_else(|| view.promised_safe().find(|&it| layout.plane().contains(it)))
    {
        return Err(BuildError::Misfit { pos: Some(pos) });
    }
    let plane = |is_in: fn(Cell) -> bool| {
        let plane = Plane::from_fn(view.shape().frame(), |pos| view.cell(pos).is_some_and(is_in));
        plane.map(|plane| (plane.count() > 0).then_some(plane))
    };
    let flags = plane(|cell| matches!(cell, Cell::Flagged | Cell::WrongFlag))?;
    let questions = plane(|cell| cell == Cell::Questioned)?;
    let open = view.revealed().try_clone()?;
    Ok(BoardState::from_planes(open, flags, questions, Some(layout.plane())))
}

pub(crate) fn fresh_seed() -> Option<u64> {
    #[cfg(feature = "entropy")]
    return getrandom::u64().ok();
    #[cfg(not(feature = "entropy"))]
    None
}
