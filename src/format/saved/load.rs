//! From bytes to the parts of a game.

use super::bitmap::{self, little_endian};
use super::codes::{MINES_MOVE, decode};
use super::error::{LoadError, invalid, require};
use super::header::{CHECKSUM_LEN, Header};
use super::save::{version_for, version_of};
use crate::geometry::{Pos, Size};
use crate::layout::Shape;
use crate::memory;
use crate::minefield::{Deed, Minefield, Parts, Unsound};
use crate::plane::{Frame, Plane};

/// `file` must be all of a saved game, of the length that its `header` implies.
pub(super) fn game(mut header: Header, file: &[u8]) -> Result<Minefield, LoadError> {
    let (checked, checksum) = file.split_at(file.len() - CHECKSUM_LEN);
    if u64::from(crc32fast::hash(checked)) != little_endian(checksum) {
        return Err(LoadError::Checksum);
    }
    let mut body = &checked[file.len() - header.rest_len() as usize..];
    let size = header.size;
    let mut plane = |index: usize, frame| {
        let len = header.bitmap_len() as usize;
        let bytes = header.bitmaps[index].then(|| body.split_off(..len)).flatten();
        bytes.map(|bytes| bitmap::read(frame, bytes)).transpose()
    };
    let shape = shape(size, plane(0, Frame::new(size))?)?.with_topology(header.topology);
    let shape = shape.map_err(|_| invalid("the board cannot wrap as its topology asks"))?;
    let frame = shape.frame();
    let (mines, marks) = (plane(1, frame)?, [plane(2, frame)?, plane(3, frame)?, plane(4, frame)?]);
    let (first_mines, len) = (plane(5, frame)?, header.bitmap_len() as usize);
    let mut redraws =
        body.split_off(..len * header.redraws as usize).unwrap_or_default().chunks(len);
    let mut entries = body.chunks_exact(header.entry_len()).map(little_endian);

    // Otherwise a game would have two files.
    let is_empty = |plane: &Option<Plane>| plane.as_ref().is_some_and(|plane| plane.count() == 0);
    require(!is_empty(&marks[0]), "the bitmap of open cells is empty")?;
    require(!is_empty(&marks[1]) || mines.is_none(), "the bitmap of flags is empty")?;
    require(!is_empty(&marks[2]), "the bitmap of question marks is empty")?;

    let (is_no_guess, code_bits) = (header.has_no_guess_start(), header.code_bits());
    if let Some(recipe) = &mut header.recipe {
        let cells = entries.by_ref().take(header.kept_clear as usize);
        recipe.keep_clear = memory::collect(cells.map(|index| position(size, index)))?;
    }
    let Header { version, mut terms, recipe, strategy, history_limit, undone, .. } = header;
    let start = (is_no_guess || terms.start.is_some()).then(|| entries.next()).flatten();
    let start = start.map(|index| position(size, index));
    terms.start = terms.start.and(start);
    let no_guess_start = start.filter(|_| is_no_guess);
    let moves = core::iter::from_fn(|| {
        let (mut entry, mut moved) = (entries.next()?, None);
        if let Some(bytes) = (entry == MINES_MOVE).then(|| redraws.next()).flatten() {
            (entry, moved) = (entries.next().unwrap_or(entry), Some(bytes));
        }
        let deed = decode(Deed::ALL, entry as u8 % (1 << code_bits));
        let deed =
            deed.filter(|&deed| version_of(deed) <= version).ok_or(Unsound::Rule("unknown move"));
        let moved =
            moved.map(|bytes| bitmap::read(frame, bytes)).transpose().map_err(
                |error| match error {
                    LoadError::OutOfMemory(error) => Unsound::OutOfMemory(error),
                    _ => Unsound::Rule("a bit past the last cell is set"),
                },
            );
        Some(deed.and_then(|deed| Ok((position(size, entry >> code_bits), deed, moved?))))
    });
    let has_questions = marks[2].is_some();
    let parts = Parts {
        shape,
        recipe,
        mines,
        first_mines,
        no_guess_start,
        terms,
        marks,
        strategy,
        history_limit,
    };
    let game = Minefield::restore(parts, moves, undone)?;
    require(redraws.len() == 0, "no move has the mines that are listed for one")?;
    require(version_for(&game, has_questions) == version, "it has the wrong version for its game")?;
    Ok(game)
}

fn shape(size: Size, holes: Option<Plane>) -> Result<Shape, LoadError> {
    let has_holes = holes.is_some();
    let shape = holes.map_or_else(|| Shape::rectangle(size.rows, size.cols), Shape::from_holes);
    let shape = shape.map_err(|_| invalid("the board has no cells"))?;
    require(shape.has_holes() == has_holes, "the bitmap of holes is empty")?;
    Ok(shape)
}

/// The position that has `index` in reading order. It may be below the board.
fn position(size: Size, index: u64) -> Pos {
    Pos::from((index / size.cols as u64, index % size.cols as u64))
}
