//! Cells, rectangles and snapshots. Reading never allocates a tile.

use super::Endless;
use super::world::{is_on_board, locate};
use crate::geometry::{Pos, Size, SizeError};
use crate::grid::Grid;
use crate::plane::bits;
use crate::rules::Mines;
use crate::view::{Cell, HOLE, Snapshot, SnapshotError};

impl Endless {
    /// What `pos` shows, or `None` beyond the limit.
    #[must_use]
    pub fn cell(&self, pos: impl Into<Pos>) -> Option<Cell> {
        let (corner, row, col) = locate(pos.into());
        let tile = is_on_board(corner).then(|| self.tiles.get(corner))?;
        Some(tile.map_or(Cell::Covered, |tile| tile.row(row)(col)))
    }

    /// Whether `pos` holds a mine, which a player may not know, or `None` beyond the limit.
    /// Where no move was made, each call draws a tile's mines, which takes microseconds.
    #[must_use]
    pub fn is_mine(&self, pos: impl Into<Pos>) -> Option<bool> {
        let (corner, row, col) = locate(pos.into());
        is_on_board(corner).then(|| self.tiles.mines(corner)[row] >> col & 1 == 1)
    }

    /// Each cell that the last move changed, once and in no stated order, with what it shows.
    /// A call that fails leaves them as they were, and a board that was just loaded has none.
    pub fn changes(&self) -> impl Iterator<Item = (Pos, Cell)> + Clone + '_ {
        let changed = self.flips.iter().flat_map(|flip| {
            bits::ones(flip.revealed | flip.flags).map(|col| flip.corner + (flip.row, col))
        });
        changed.filter_map(|pos| Some((pos, self.cell(pos)?)))
    }

    /// Fills `codes` with the rectangle of `size` whose top left is `corner`, as
    /// [`View::read_codes`](crate::View::read_codes) does. A position beyond the limit is a hole.
    /// It allocates nothing, so a screen can call it for every frame.
    ///
    /// # Errors
    ///
    /// [`SizeError::WrongLength`] unless there is exactly one code for each position.
    pub fn read_codes(
        &self,
        corner: impl Into<Pos>,
        size: Size,
        codes: &mut [i8],
    ) -> Result<(), SizeError> {
        let size = size.check_length(codes.len())?;
        self.read(corner.into(), size, codes, |cell| cell.map_or(HOLE, Cell::code));
        Ok(())
    }

    /// The rectangle of `size` whose top left is `corner`, for the [solver](crate::solver): a cell
    /// that is certain in the rectangle is certain on the whole board. Add `corner` to the solver's
    /// positions.
    ///
    /// A number on the rim counts cells outside, so it is shown as a hole, as is a position beyond
    /// the limit. The snapshot has [`u32::MAX`] lives, so that no mine ends it. The origin and its
    /// neighbours are [promised to be safe](crate::View::promised_safe).
    ///
    /// # Errors
    ///
    /// [`SnapshotError`] if `size` is past [`Size::MAX_CELLS`], the rectangle has nothing but
    /// holes, or memory runs out.
    pub fn snapshot(&self, corner: impl Into<Pos>, size: Size) -> Result<Snapshot, SnapshotError> {
        let (corner, mut cells) = (corner.into(), Grid::filled(size.within_limit()?, None)?);
        self.read(corner, size, cells.as_mut_slice(), |cell| cell);
        for (pos, cell) in cells.indexed_iter_mut() {
            let is_inner = size.contains(pos - (1, 1)) && size.contains(pos + (1, 1));
            cell.take_if(|cell| !is_inner && matches!(cell, Cell::Open(1..)));
        }
        let mut snapshot = Snapshot::new(cells, Mines::Probability(self.probability()))?;
        snapshot.set_lives(u32::MAX)?;
        let origin = snapshot.view().cell(-corner);
        snapshot.set_safe_start((origin == Some(Cell::Covered)).then_some(-corner))?;
        let clear = (-1..=1).flat_map(|row| (-1..=1).map(move |col| Pos::new(row, col) - corner));
        let is_covered = |&pos: &Pos| snapshot.view().cell(pos).is_some_and(|it| !it.is_revealed());
        snapshot.set_promised(clear.filter(is_covered).collect())?;
        Ok(snapshot)
    }

    /// Fills `cells`, which has the area of `size`, one tile at a time.
    fn read<T: Clone>(
        &self,
        corner: Pos,
        size: Size,
        cells: &mut [T],
        show: impl Fn(Option<Cell>) -> T,
    ) {
        let mut top = 0;
        while top < size.rows && size.cols > 0 {
            let rows = (64 - locate(corner + (top, 0)).1).min(size.rows - top);
            let mut left = 0;
            while left < size.cols {
                let (at, first_row, first_col) = locate(corner + (top, left));
                let (cols, tile) = ((64 - first_col).min(size.cols - left), self.tiles.get(at));
                for row in 0..rows {
                    let cells = &mut cells[(top + row) * size.cols + left..][..cols];
                    let Some(cell) = tile.map(|tile| tile.row(first_row + row)) else {
                        cells.fill(show(is_on_board(at).then_some(Cell::Covered)));
                        continue;
                    };
                    (first_col..).zip(cells).for_each(|(col, to)| *to = show(Some(cell(col))));
                }
                left += cols;
            }
            top += rows;
        }
    }
}
