//! The rules that a stored game must keep. Nothing in a file is trusted.

use super::error::{LoadError, invalid, require};
use crate::geometry::Pos;
use crate::layout::MineLayout;
use crate::minefield::{BoardState, BuildError, Flip, Minefield, check_options};
use crate::placement::Placement;
use crate::plane::{Plane, Spot};
use crate::rules::{FirstReveal, Guesses};

/// Checks a game that has no history yet.
pub(super) fn game(game: &Minefield) -> Result<(), LoadError> {
    let kept = game.mines.origin.clear_cells();
    require(kept.is_sorted_by(|a, b| a < b), "the cells to keep clear are out of order")?;
    require(kept.iter().all(|&pos| game.shape().contains(pos)), "a cell to keep clear is no cell")?;
    if let Some(it) = game.mines.origin.placement() {
        placement(game, it)?;
    }
    check_options(game.shape(), &game.rules, game.mines.origin.placement(), game.layout())
        .map_err(|error| match error {
            BuildError::MissingFeature { feature } => LoadError::MissingFeature { feature },
            BuildError::NoLives => invalid("it has no lives"),
            BuildError::Start { .. } => invalid("its start is no safe cell"),
            BuildError::Placement(_) => invalid("its mines could never be placed"),
            _ => invalid("its start is unprotected, or a no-guess game is unprotected"),
        })?;
    if let Some(now) = game.layout() {
        let first = game.mines.first_layout()?;
        first.iter().chain([now]).try_for_each(|it| layout(game, it))?;
        // Only edits change the total, and only a classic game has them.
        let unedited = first.as_ref().filter(|_| game.guesses() == Guesses::Classic);
        let mut counts = first.iter().chain([unedited.unwrap_or(now)]);
        let is_allowed = counts.all(|it| game.mines.requested().allows(it.mine_count()));
        require(is_allowed, "the mines are not as many as were asked for")?;
    }
    if let Some(given) = game.mines.origin.given() {
        let is_kept = given
            .revealed()
            .words()
            .zip(game.state.revealed().words())
            .all(|(given, open)| given & !open == 0);
        require(is_kept, "a given cell is covered")?;
        state(game, given)?;
    }
    state(game, &game.state)
}

/// Checks that a placement is in the form, and at the stage, in which the builder leaves it.
fn placement(game: &Minefield, placement: &Placement) -> Result<(), LoadError> {
    let has_mines = game.layout().is_some();
    require(
        placement.no_guess || placement.difficulty.is_none(),
        "a game with guesses has a level",
    )?;
    let is_protected = placement.first_reveal != FirstReveal::Unprotected;
    require(has_mines || is_protected, "an unprotected game has no mines")?;
    require(has_mines || game.start().is_none(), "a game with a fixed start has no mines")
}

/// Checks that the options of `game` could have led to `layout`.
fn layout(game: &Minefield, layout: &MineLayout) -> Result<(), LoadError> {
    require(!overlap(Some(layout.plane()), game.shape().holes()), "a mine is on a hole")?;
    let is_safe = |pos: Pos| layout.is_mine(pos) == Some(false);
    require(
        game.mines.origin.clear_cells().iter().copied().all(is_safe),
        "a cell kept clear has a mine",
    )?;
    require(game.no_guess_start().is_none_or(is_safe), "a no-guess game starts on no safe cell")?;
    require(game.start().is_none_or(is_safe), "its start is no safe cell")
}

/// Checks that play on the board of `game` could have left `state`.
fn state(game: &Minefield, state: &BoardState) -> Result<(), LoadError> {
    let (holes, open) = (game.shape().holes(), Some(state.revealed()));
    let (flags, questions) = (state.flags.as_ref(), state.questions.as_ref());
    let is_misplaced = [holes, open, flags].into_iter().any(|other| overlap(questions, other));
    require(!is_misplaced, "a question mark is on a hole, an open cell or a flag")?;
    let has_mines = game.layout().is_some();
    require(has_mines || state.open_count == 0, "a cell is open before the mines are placed")?;
    require(!overlap(open, holes), "a hole is open")?;
    require(!overlap(open, flags), "an open cell is flagged")?;
    require(!overlap(flags, holes), "a hole is flagged")?;
    require(game.rules.allows_hits(state.mines_hit), "more mines are hit than one move can hit")
}

/// Checks that flipping the mines of `moved`, which is sorted, changes nothing that the player of
/// `game` knows. It takes time linear in those mines, and not in the board.
pub(super) fn moved_mines(game: &Minefield, moved: &[Flip]) -> Result<(), LoadError> {
    let Some(layout) = game.layout().filter(|_| game.guesses() != Guesses::Classic) else {
        return require(moved.is_empty(), "mines move without a fair guess");
    };
    let (shape, mines, open) = (game.shape(), layout.plane(), game.state.revealed());
    let gain = |spot: Spot| match (Flip::moves_mine(moved, spot), mines.get(spot)) {
        (false, _) => 0,
        (true, false) => 1,
        (true, true) => -1,
    };
    let around = |spot| shape.around(shape.frame().pos(spot)).filter_map(|pos| shape.spot(pos));
    let mut total = layout.mine_count();
    for spot in moved.iter().flat_map(|flip| flip.moved()) {
        let pos = shape.frame().pos(spot);
        let stays_safe = game.mines.origin.clear_cells().binary_search(&pos).is_ok()
            || game.view().safe_start() == Some(pos);
        let is_hidden = !shape.is_hole(spot) && !open.get(spot) && !stays_safe;
        require(is_hidden, "a fair guess moves no hidden mine")?;
        let mut numbers = around(spot).filter(|&it| open.get(it) && !mines.get(it));
        let keeps_numbers = numbers.all(|it| around(it).map(gain).sum::<i64>() == 0);
        require(keeps_numbers, "a fair guess changes a number")?;
        total = total.wrapping_add_signed(gain(spot));
    }
    require(game.mines.requested().allows(total), "a fair guess changes the number of mines")
}

/// Whether some cell is in both planes.
fn overlap(a: Option<&Plane>, b: Option<&Plane>) -> bool {
    a.zip(b).is_some_and(|(a, b)| a.words().zip(b.words()).any(|(a, b)| a & b != 0))
}
