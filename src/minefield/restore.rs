//! A game as it is stored, and the one door back in, which checks every invariant.

use alloc::borrow::Cow;

use super::news::Last;
use super::{Deed, Marks, Minefield, RevealError};
use crate::flood::RevealStrategy;
use crate::geometry::Pos;
use crate::layout::{MineLayout, Shape};
use crate::memory::OutOfMemory;
use crate::placement::Recipe;
use crate::plane::bits::ones;
use crate::plane::{Plane, Spot};
use crate::rules::{FirstReveal, Guesses, Mines, Terms};

/// A game before the oldest move of its history. Nothing here is trusted, except
/// that the planes have the shape's frame.
pub(crate) struct Parts {
    pub shape: Shape,
    pub recipe: Option<Recipe>,
    pub mines: Option<Plane>,
    /// The mines that the game began with, if they had moved by then.
    pub first_mines: Option<Plane>,
    pub no_guess_start: Option<Pos>,
    pub terms: Terms,
    /// Revealed cells, flags and question marks.
    pub marks: [Option<Plane>; 3],
    pub strategy: RevealStrategy,
    pub history_limit: usize,
}

/// Why some [`Parts`] make no game.
pub(crate) enum Unsound {
    /// The rule that they break, in words for a message.
    Rule(&'static str),
    OutOfMemory(OutOfMemory),
}

const fn require(holds: bool, reason: &'static str) -> Result<(), Unsound> {
    if holds { Ok(()) } else { Err(Unsound::Rule(reason)) }
}

impl Minefield {
    /// The game in which `moves` were made, each after flipping some mines, and then the
    /// last `undone` taken back.
    pub(crate) fn restore(
        parts: Parts,
        mut moves: impl Iterator<Item = Result<(Pos, Deed, Option<Plane>), Unsound>>,
        undone: u64,
    ) -> Result<Self, Unsound> {
        let Parts {
            shape,
            recipe,
            mines,
            first_mines,
            no_guess_start,
            terms,
            marks,
            strategy,
            history_limit,
        } = parts;
        let layout_of = |mines| MineLayout::from_plane(shape.clone(), mines);
        let (layout, first) = (mines.map(layout_of), first_mines.map(layout_of));
        match &recipe {
            Some(recipe) => check_recipe(recipe, &shape, layout.is_some())?,
            None => require(layout.is_some(), "it has no mines, and no way to place them")?,
        }
        require(layout.is_some() || terms.start.is_none(), "its start is no safe cell")?;
        let is_protected =
            recipe.as_ref().is_none_or(|it| it.first_reveal != FirstReveal::Unprotected);
        require(terms.start.is_none() || is_protected, "its start is unprotected")?;
        require(terms.start.zip(no_guess_start).is_none_or(|(a, b)| a == b), "it has two starts")?;
        require(terms.lives > 0, "it has no lives")?;

        let mut game = Self::assemble(shape, recipe, layout).map_err(Unsound::OutOfMemory)?;
        (game.no_guess_start, game.terms) = (no_guess_start, terms);
        let mines = game.mines();
        game.layout.iter().chain(&first).try_for_each(|layout| game.check_layout(layout, mines))?;
        if terms.guesses != Guesses::Classic {
            require(
                first.is_none()
                    || game.layout.as_ref().is_some_and(|it| Some(it) != first.as_ref()),
                "its first layout is no other",
            )?;
            (game.referee().first, game.referee().is_loading) = (first, true);
        }
        game.restore_marks(marks)?;
        moves.try_for_each(|made| {
            let (pos, deed, moved) = made?;
            moved.map_or(Ok(()), |moved| game.restore_moved(moved))?;
            game.restore_move(pos, deed)
        })?;
        game.referee.iter_mut().for_each(|referee| referee.is_loading = false);
        for _ in 0..undone {
            game.undo();
        }
        game.history.record_nothing();
        game.news.note(Last::Nothing);
        game.set_history_limit(history_limit);
        game.set_strategy(strategy);
        Ok(game)
    }

    pub(crate) const fn terms(&self) -> Terms {
        self.terms
    }

    pub(crate) const fn recipe(&self) -> Option<&Recipe> {
        self.recipe.as_ref()
    }

    /// The whole history, oldest first: the moves that are done, and then the undone.
    pub(crate) fn stored_moves(
        &self,
    ) -> impl ExactSizeIterator<Item = (Pos, Deed, Option<&Plane>)> {
        self.history.moves().map(|made| (made.pos, made.deed, made.moved()))
    }

    /// The marks and the mines before the oldest move of the history.
    pub(crate) fn stored_board(
        &self,
    ) -> Result<(Cow<'_, Marks>, Option<Cow<'_, Plane>>), OutOfMemory> {
        let done = self.history.moves().take(self.history.done_count());
        let mut mines = self.layout.as_ref().map(|layout| Cow::Borrowed(layout.plane()));
        if done.len() == 0 {
            return Ok((Cow::Borrowed(&self.marks), mines));
        }
        let mut start = self.marks.try_clone()?;
        for made in done.rev() {
            start.erase(made, mines.as_deref());
            if let Some((mines, moved)) = mines.as_mut().zip(made.moved()) {
                let mut earlier = mines.try_clone()?;
                earlier.flip_all(moved);
                *mines = Cow::Owned(earlier);
            }
        }
        Ok((Cow::Owned(start), mines))
    }

    /// Whether the game's options could have led to `layout`.
    fn check_layout(&self, layout: &MineLayout, mines: Mines) -> Result<(), Unsound> {
        require(overlap(Some(layout.plane()), self.shape.holes()) == 0, "a mine is on a hole")?;
        let is_as_asked = match mines {
            Mines::Count(count) => count == layout.mine_count(),
            Mines::Probability(probability) => probability > 0.0 || layout.mine_count() == 0,
        };
        require(is_as_asked, "the mines are not as many as were asked for")?;
        let is_safe = |&pos: &Pos| layout.is_mine(pos) == Some(false);
        let mut kept_clear = self.recipe.iter().flat_map(|recipe| &recipe.keep_clear);
        require(kept_clear.all(is_safe), "a cell kept clear has a mine")?;
        require(self.no_guess_start.iter().all(is_safe), "a no-guess game starts on no safe cell")?;
        require(self.terms.start.iter().all(is_safe), "its start is no safe cell")
    }

    /// Moves mines for the next move, if that changes nothing that was shown.
    fn restore_moved(&mut self, moved: Plane) -> Result<(), Unsound> {
        let is_hidden = moved.count() > 0 && overlap(Some(&moved), Some(&self.marks.open)) == 0;
        let (mines, Some(layout)) = (self.mines(), self.layout.as_ref().filter(|_| is_hidden))
        else {
            return Err(Unsound::Rule("a fair guess moves no hidden mine"));
        };
        let mut after = layout.plane().try_clone().map_err(Unsound::OutOfMemory)?;
        after.flip_all(&moved);
        let mut is_same = true;
        moved.for_each_near(|strip, line, near| {
            let numbers = near & self.marks.open.word(strip, line) & !after.word(strip, line);
            let mut spots = ones(numbers).map(|bit| Spot { strip, line, bit });
            is_same &=
                spots.all(|spot| after.count_around(spot) == layout.plane().count_around(spot));
        });
        require(is_same, "a fair guess changes a number")?;
        self.check_layout(&MineLayout::from_plane(self.shape.clone(), after), mines)?;
        self.move_mines(moved).map_err(Unsound::OutOfMemory)
    }

    pub(super) fn restore_marks(
        &mut self,
        [open, flags, questions]: [Option<Plane>; 3],
    ) -> Result<(), Unsound> {
        let (marks, holes) = (&mut self.marks, self.shape.holes());
        let mines = self.layout.as_ref().map(MineLayout::plane);
        let taken =
            [holes, open.as_ref(), flags.as_ref()].map(|it| overlap(questions.as_ref(), it));
        require(taken == [0; 3], "a question mark is on a hole, an open cell or a flag")?;
        marks.questions = questions;
        if let Some(open) = open {
            let (count, hit) = (open.count(), overlap(Some(&open), mines));
            require(mines.is_some(), "a cell is open before the mines are placed")?;
            require(overlap(Some(&open), holes) == 0, "a hole is open")?;
            require(overlap(Some(&open), flags.as_ref()) == 0, "an open cell is flagged")?;
            let is_possible = self.terms.auto_open || hit < u64::from(self.terms.lives) + 8;
            require(is_possible, "more mines are hit than one move can hit")?;
            (marks.open, marks.open_count, marks.mines_hit) = (open, count - hit, hit);
        }
        if let Some(flags) = flags {
            require(overlap(Some(&flags), holes) == 0, "a hole is flagged")?;
            (marks.flag_count, marks.flags) = (flags.count(), Some(flags));
        }
        Ok(())
    }

    /// A move costs what it opens, and no cell opens twice, so a whole history takes
    /// linear time.
    fn restore_move(&mut self, pos: Pos, deed: Deed) -> Result<(), Unsound> {
        let outcome = match deed {
            Deed::Toggle(mark) => self.set_mark(pos, mark, None),
            Deed::FlagAround => self.flag_around(pos),
            // A reveal would draw the mines, which for a no-guess board may take long.
            _ if self.layout.is_none() => {
                return Err(Unsound::Rule("a move needs mines that are not placed"));
            }
            Deed::Reveal(strategy) => self.reveal_with(pos, strategy),
            Deed::Chord(strategy) => self.chord_at(pos, strategy),
        };
        match outcome {
            Ok(outcome) => require(outcome.changed(), "a move of the history does nothing"),
            Err(RevealError::OutOfMemory(error)) => Err(Unsound::OutOfMemory(error)),
            Err(_) => Err(Unsound::Rule("a move of the history is not allowed")),
        }
    }
}

/// The builder's rules.
fn check_recipe(recipe: &Recipe, shape: &Shape, has_mines: bool) -> Result<(), Unsound> {
    let kept = &recipe.keep_clear;
    require(kept.is_sorted_by(|a, b| a < b), "the cells to keep clear are out of order")?;
    require(kept.iter().all(|&pos| shape.contains(pos)), "a cell to keep clear is no cell")?;
    let is_protected = recipe.first_reveal != FirstReveal::Unprotected;
    require(is_protected || !recipe.no_guess, "a no-guess game is unprotected")?;
    require(recipe.check(shape).is_ok(), "its mines could never be placed")?;
    require(recipe.no_guess || recipe.difficulty.is_none(), "a game with guesses has a level")?;
    require(has_mines || is_protected, "an unprotected game has no mines")
}

/// How many cells are in both planes.
fn overlap(a: Option<&Plane>, b: Option<&Plane>) -> u64 {
    let Some((a, b)) = a.zip(b) else { return 0 };
    a.words().zip(b.words()).map(|(a, b)| u64::from((a & b).count_ones())).sum()
}
