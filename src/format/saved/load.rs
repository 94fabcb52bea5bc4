//! From bytes to the parts of a game.

use super::bitmap::{self, little_endian};
use super::codes::decode;
use super::error::{LoadError, invalid, require};
use super::header::{CHECKSUM_LEN, Header};
use crate::geometry::{Pos, Size};
use crate::layout::Shape;
use crate::memory;
use crate::minefield::{Action, Minefield, Parts, Unsound};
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
    let (mines, open, flags) = (plane(1, frame)?, plane(2, frame)?, plane(3, frame)?);
    let mut entries = body.chunks_exact(header.entry_len()).map(little_endian);

    // Otherwise a game would have two files.
    let is_empty = |plane: &Option<Plane>| plane.as_ref().is_some_and(|plane| plane.count() == 0);
    require(!is_empty(&open), "the bitmap of open cells is empty")?;
    require(!is_empty(&flags) || mines.is_none(), "the bitmap of flags is empty")?;

    let has_start = header.has_start();
    if let Some(recipe) = &mut header.recipe {
        let cells = entries.by_ref().take(header.kept_clear as usize);
        recipe.keep_clear = memory::collect(cells.map(|index| position(size, index)))?;
    }
    let start = has_start.then(|| entries.next()).flatten().map(|index| position(size, index));
    let moves = entries.map(|entry| {
        let action = decode(Action::ALL, entry as u8 & 7).ok_or(Unsound::Rule("unknown move"))?;
        Ok((position(size, entry >> 3), action))
    });
    let Header { recipe, strategy, history_limit, undone, .. } = header;
    let parts = Parts { shape, recipe, mines, start, open, flags, strategy, history_limit };
    Ok(Minefield::restore(parts, moves, undone)?)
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
