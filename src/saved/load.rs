//! From the bytes of a saved game to the game.

use super::bitmap::{self, Bitmaps};
use super::check;
use super::codes::{self, EDIT, PLACING};
use super::error::{LoadError, invalid, require};
use super::header::{CHECKSUM_LEN, Header};
use super::list::{ListReader, StoredMove};
use crate::geometry::Pos;
use crate::layout::{MineLayout, Shape};
use crate::memory;
use crate::minefield::{Action, BoardState, MineState, Minefield, Origin, RevealError};
use crate::placement::Placement;
use crate::plane::{Frame, Plane};
use crate::rules::{FirstReveal, Guesses, Mines, Rules, is_probability};

/// Verifies the checksum of `file`, and gives the bytes between the header and the checksum. `rest`
/// is all that follows the header, and must be as long as the header has `stated`.
pub(crate) fn checked<'a>(file: &[u8], rest: &'a [u8], stated: u64) -> Result<&'a [u8], LoadError> {
    if let count @ 1.. = (rest.len() as u64).checked_sub(stated).ok_or(LoadError::Truncated)? {
        return Err(LoadError::TrailingBytes { count });
    }
    let (body, &checksum) = rest.split_last_chunk().ok_or(LoadError::Truncated)?;
    if crc32fast::hash(&file[..file.len() - CHECKSUM_LEN]) == u32::from_le_bytes(checksum) {
        Ok(body)
    } else {
        Err(LoadError::Checksum)
    }
}

/// The game of a file. `rest` is what follows its `header`, and has been [`checked`].
pub(super) fn game(header: &Header, mut rest: &[u8]) -> Result<Minefield, LoadError> {
    let len = header.bitmap_len() as usize;
    let bitmaps =
        header.bitmaps.in_order().map(|is_there| is_there.then(|| rest.split_off(..len)).flatten());
    let bitmaps = Bitmaps::from_order(bitmaps);
    let shape = shape(header, bitmaps.holes)?;
    let mut list = ListReader::new(header, shape.frame(), rest);

    let mut game = before_history(header, shape, bitmaps, &mut list)?;
    check::game(&game)?;
    for _ in 0..header.moves {
        replay(&mut game, list.next_move()?, header.version)?;
    }
    require(list.is_finished(), "its list goes on after the last move")?;
    for _ in 0..header.undone {
        game.undo();
    }
    game.history.record_nothing();
    game.updates.number = header.update_number;
    game.updates.has_edits |= header.bitmaps.first_mines && game.guesses() == Guesses::Classic;
    game.set_history_limit(header.history_limit);
    game.set_strategy(header.strategy);
    Ok(game)
}

fn shape(header: &Header, holes: Option<&[u8]>) -> Result<Shape, LoadError> {
    let size = header.size;
    let shape = match holes {
        Some(holes) => Shape::from_holes(bitmap::read(Frame::new(size), holes)?),
        None => Shape::rectangle(size.rows, size.cols),
    };
    let shape =
        shape.map_err(|_| invalid("the board has no cells"))?.with_topology(header.topology);
    shape.map_err(|_| invalid("the board cannot wrap as its topology asks"))
}

/// The game before the oldest move of its history. It is not checked yet.
fn before_history(
    header: &Header,
    shape: Shape,
    bitmaps: Bitmaps<Option<&[u8]>>,
    list: &mut ListReader<'_>,
) -> Result<Minefield, LoadError> {
    let plane =
        |bytes: Option<&[u8]>| bytes.map(|bytes| bitmap::read(shape.frame(), bytes)).transpose();
    let layout = |bytes| {
        Ok::<_, LoadError>(plane(bytes)?.map(|it| MineLayout::from_plane(shape.clone(), it)))
    };
    let state = |[open, flags, questions]: [_; 3], layout: Option<&MineLayout>| {
        let open = plane(open)?.map_or_else(|| Plane::new(shape.frame()), Ok)?;
        let (flags, questions) = (plane(flags)?, plane(questions)?);
        let mines = layout.map(MineLayout::plane);
        Ok::<_, LoadError>(BoardState::from_planes(open, flags, questions, mines))
    };

    let mut keep_clear = alloc::vec::Vec::new();
    for _ in 0..header.kept_clear {
        memory::push(&mut keep_clear, list.cell()?)?;
    }
    let start = header.has_start().then(|| list.cell()).transpose()?;
    let rules = Rules { start: header.rules.start.and(start), ..header.rules };

    let (layout, first) = (layout(bitmaps.mines)?, layout(bitmaps.first_mines)?);
    let origin = match (&header.placement, layout.as_ref().map(|it| first.as_ref().unwrap_or(it))) {
        (Some(placement), _) => Origin::Drawn {
            placement: Placement { keep_clear, ..*placement },
            no_guess_start: start.filter(|_| placement.no_guess),
        },
        (None, None) => return Err(invalid("it has no mines, and no way to place them")),
        (None, Some(first)) if header.is_puzzle => {
            let chance = header.known_probability;
            require(chance.is_none_or(is_probability), "its probability is none")?;
            let known = chance.map_or(Mines::Count(first.mine_count()), Mines::Probability);
            let given = state(bitmaps.given, Some(first))?;
            Origin::Puzzle { given, known, promised: keep_clear, seed: header.puzzle_seed }
        }
        (None, Some(_)) => Origin::Given,
    };
    let (state, mut mines) =
        (state(bitmaps.state, layout.as_ref())?, MineState::new(origin, layout));
    if let (Some(first), Some(_)) = (&first, &mines.layout) {
        mines.set_first(first);
    }
    Ok(Minefield::assemble(shape, mines, state, rules)?)
}

/// Makes a stored move again. Its time is linear in the cells that it changes, and no cell opens
/// twice, so a whole history takes linear time.
fn replay(
    game: &mut Minefield,
    StoredMove { code, pos, moved }: StoredMove,
    version: u8,
) -> Result<(), LoadError> {
    // Each version has added codes above those of the one before.
    let is_known = code < [7, PLACING, EDIT, u8::MAX][usize::from(version) - 1];
    let made =
        codes::to_move(code, pos, game).filter(|_| is_known).ok_or(invalid("unknown move"))?;
    // A reveal would draw the mines, which for a no-guess board may take long.
    let would_draw = game.layout().is_none() && made.action.opens();
    require(!would_draw, "a move needs mines that are not placed")?;
    check::moved_mines(game, &moved)?;
    let is_first = made.action == Action::Reveal && may_have_placed(game, pos);
    let has_placed = if version < 3 {
        is_first && gives_the_layout(game, pos)
    } else {
        (PLACING..EDIT).contains(&code)
    };
    require(is_first || !has_placed, "a move that placed the mines could not have")?;
    match game.remake(made, &moved, &mut |_, _| {}) {
        Ok(outcome) => require(outcome.changed(), "a move of the history does nothing")?,
        Err(RevealError::OutOfMemory(error)) => return Err(error.into()),
        Err(_) => return Err(invalid("a move of the history is not allowed")),
    }
    if has_placed {
        game.history.note_placing();
    }
    Ok(())
}

/// Whether a reveal at `pos` could be the protected first one of `game`.
fn may_have_placed(game: &Minefield, pos: Pos) -> bool {
    let is_protected = game.first_reveal() != FirstReveal::Unprotected && game.start().is_none();
    let is_safe = game.layout().is_some_and(|layout| layout.is_mine(pos) == Some(false));
    is_protected
        && is_safe
        && game.open_count() + game.state.mines_hit == 0
        && game.no_guess_start().is_none_or(|start| start == pos)
}

/// Versions 1 and 2 do not say which reveal placed the mines, but the seed tells. A board that
/// took a search is not drawn again, since that may take long.
fn gives_the_layout(game: &Minefield, pos: Pos) -> bool {
    game.mines.origin.placement().is_some_and(|placement| {
        placement.no_guess
            || placement.has_goals()
            || placement.place(game.shape(), pos).ok().as_ref() == game.layout()
    })
}
