//! From bytes to a game, refusing any that the engine could not go on with.

use super::bitmap::{self, little_endian};
use super::error::{LoadError, invalid, require};
use super::header::{ACTIONS, CHECKSUM_LEN, Header};
use crate::geometry::{Pos, Size};
use crate::layout::{MineLayout, Shape};
use crate::memory;
use crate::minefield::history::Action;
use crate::minefield::{Minefield, RevealError};
use crate::placement::Recipe;
use crate::plane::{Frame, Plane};
use crate::rules::{FirstReveal, Mines};

/// `file` must be all of a saved game, of the length that its `header` implies.
pub(super) fn game(mut header: Header, file: &[u8]) -> Result<Minefield, LoadError> {
    let (checked, checksum) = file.split_at(file.len() - CHECKSUM_LEN);
    if u64::from(crc32fast::hash(checked)) != little_endian(checksum) {
        return Err(LoadError::Checksum);
    }
    let mut body = &checked[file.len() - header.rest_len() as usize..];
    let size = header.size;
    let [holes, mines, open, flags] = header.bitmaps.map(|is_there| {
        let bytes = is_there.then(|| body.split_off(..header.bitmap_len() as usize)).flatten();
        bytes.map(|bytes| bitmap::read(Frame::new(size), bytes)).transpose()
    });
    let mut entries = body.chunks_exact(header.entry_len()).map(little_endian);

    let shape = shape(size, holes?)?;
    let layout = mines?.map(|mines| layout(&shape, mines)).transpose()?;
    match &mut header.recipe {
        Some(recipe) => {
            recipe.keep_clear = memory::with_capacity(header.kept_clear)?;
            let cells = entries.by_ref().take(header.kept_clear as usize);
            recipe.keep_clear.extend(cells.map(|index| position(size, index)));
            check_recipe(recipe, &shape, layout.as_ref())?;
        }
        None => require(layout.is_some(), "it has no mines, and no way to place them")?,
    }

    let start =
        header.has_start().then(|| entries.next()).flatten().map(|index| position(size, index));
    let is_safe = |pos| layout.as_ref().and_then(|layout| layout.is_mine(pos)) == Some(false);
    require(start.is_none_or(is_safe), "a no-guess game starts on no safe cell")?;

    let mut game = Minefield::assemble(shape, header.recipe, layout)?;
    game.no_guess_start = start;
    set_marks(&mut game, open?, flags?)?;
    entries.try_for_each(|entry| replay(&mut game, entry))?;
    for _ in 0..header.undone {
        game.undo();
    }
    game.history.record_nothing();
    game.set_history_limit(header.history_limit);
    game.set_strategy(header.strategy);
    Ok(game)
}

fn shape(size: Size, holes: Option<Plane>) -> Result<Shape, LoadError> {
    let has_holes = holes.is_some();
    let shape = holes.map_or_else(|| Shape::rectangle(size.rows, size.cols), Shape::from_holes);
    let shape = shape.map_err(|_| invalid("the board has no cells"))?;
    require(shape.has_holes() == has_holes, "the bitmap of holes is empty")?;
    Ok(shape)
}

fn layout(shape: &Shape, mines: Plane) -> Result<MineLayout, LoadError> {
    require(overlap(&mines, shape.holes()) == 0, "a mine is on a hole")?;
    Ok(MineLayout::from_plane(shape.clone(), mines))
}

/// The builder's rules, and that the mines could have come from the recipe.
fn check_recipe(
    recipe: &Recipe,
    shape: &Shape,
    layout: Option<&MineLayout>,
) -> Result<(), LoadError> {
    let kept = &recipe.keep_clear;
    require(kept.is_sorted_by(|a, b| a < b), "the cells to keep clear are out of order")?;
    require(kept.iter().all(|&pos| shape.contains(pos)), "a cell to keep clear is no cell")?;
    let is_protected = recipe.first_reveal != FirstReveal::Unprotected;
    require(is_protected || !recipe.no_guess, "a no-guess game is unprotected")?;
    require(recipe.check(shape).is_ok(), "its mines could never be placed")?;
    let Some(layout) = layout else {
        return require(is_protected, "an unprotected game has no mines");
    };
    let is_as_asked = match recipe.mines {
        Mines::Count(count) => count == layout.mine_count(),
        Mines::Probability(probability) => probability > 0.0 || layout.mine_count() == 0,
    };
    require(is_as_asked, "the mines are not as many as were asked for")?;
    require(!kept.iter().any(|&pos| layout.plane().contains(pos)), "a cell kept clear has a mine")
}

/// Sets the marks from before the oldest move, and counts them.
fn set_marks(
    game: &mut Minefield,
    open: Option<Plane>,
    flags: Option<Plane>,
) -> Result<(), LoadError> {
    let (marks, holes) = (&mut game.marks, game.shape.holes());
    let mines = game.layout.as_ref().map(MineLayout::plane);
    if let Some(open) = open {
        let (count, hit) = (open.count(), overlap(&open, mines));
        require(mines.is_some(), "a cell is open before the mines are placed")?;
        require(count > 0, "the bitmap of open cells is empty")?;
        require(overlap(&open, holes) == 0, "a hole is open")?;
        require(overlap(&open, flags.as_ref()) == 0, "an open cell is flagged")?;
        require(hit <= 8, "more mines are hit than one move can hit")?;
        (marks.open, marks.open_count, marks.mines_hit) = (open, count - hit, hit as u8);
    }
    if let Some(flags) = flags {
        let count = flags.count();
        require(count > 0 || mines.is_none(), "the bitmap of flags is empty")?;
        require(overlap(&flags, holes) == 0, "a hole is flagged")?;
        (marks.flags, marks.flag_count) = (flags, count);
    }
    Ok(())
}

/// Makes one move of the history. A move costs what it opens, and no cell opens
/// twice, so the whole history takes linear time.
fn replay(game: &mut Minefield, entry: u64) -> Result<(), LoadError> {
    let pos = position(game.size(), entry >> 3);
    let outcome = match *ACTIONS.get(entry as usize & 7).ok_or(invalid("unknown move"))? {
        Action::ToggleFlag => game.toggle_flag(pos),
        // A reveal would draw the mines, which for a no-guess board may take long.
        _ if game.layout.is_none() => {
            return Err(invalid("a move needs mines that are not placed"));
        }
        Action::Reveal(strategy) => game.reveal_with(pos, strategy),
        Action::Chord(strategy) => game.chord_at(pos, strategy),
    };
    match outcome {
        Ok(outcome) => require(outcome.changed(), "a move of the history does nothing"),
        Err(RevealError::OutOfMemory(error)) => Err(error.into()),
        Err(_) => Err(invalid("a move of the history is not allowed")),
    }
}

/// The position that has `index` in reading order. It may be below the board.
fn position(size: Size, index: u64) -> Pos {
    Pos::from((index / size.cols as u64, index % size.cols as u64))
}

/// How many cells are in both planes.
fn overlap(plane: &Plane, other: Option<&Plane>) -> u64 {
    let Some(other) = other else { return 0 };
    let strips = 0..plane.frame().strips();
    let pairs = strips.flat_map(|strip| plane.strip(strip).iter().zip(other.strip(strip)));
    pairs.map(|(a, b)| u64::from((a & b).count_ones())).sum()
}
