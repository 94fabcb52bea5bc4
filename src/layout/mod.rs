//! A board's shape and mines, and what follows from them.

pub(crate) mod drawing;
mod measures;
#[cfg(feature = "serde")]
pub(crate) mod rows_form;
#[cfg(feature = "serde")]
mod serde_form;
mod shape;

pub(crate) use measures::ZiniClick;
pub use shape::Shape;

use core::fmt;

use crate::geometry::{OutOfBounds, Pos, Size, SizeError, Topology, TopologyError};
use crate::grid::Grid;
use crate::memory::OutOfMemory;
use crate::plane::{Plane, Spot};

/// A board with its mines: the secret that a game hides from its player.
///
/// It takes one bit a cell, and one more if the shape has holes. Its text form
/// has one line a row, with `*` for a mine, `.` for a safe cell and `~` for a hole.
/// Unless the board is classic, a last line names its topology: `topology: hex`.
///
/// ```
/// use minegrid::MineLayout;
///
/// let layout: MineLayout = "*..\n.~*".parse()?;
/// assert_eq!(layout.mine_count(), 2);
/// assert_eq!(layout.number((0, 1)), Some(2));
/// assert_eq!(layout.is_mine((1, 1)), None);
/// assert_eq!(layout.to_string(), "*..\n.~*");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct MineLayout {
    shape: Shape,
    mines: Plane,
    mine_count: u64,
}

impl MineLayout {
    /// A rectangular board with a mine wherever `mines` is `true`.
    ///
    /// # Errors
    ///
    /// [`SizeError`] if the grid is empty or memory runs out.
    pub fn from_grid(mines: &Grid<bool>) -> Result<Self, SizeError> {
        let shape = Shape::rectangle(mines.size().rows, mines.size().cols)?;
        Ok(Self::from_fn(shape, |pos| mines[pos])?)
    }

    /// A board with a mine on each cell that `is_mine` accepts, asked in reading
    /// order. Holes are not asked about.
    ///
    /// # Errors
    ///
    /// [`OutOfMemory`] if one bit a cell cannot be had.
    pub fn from_fn(
        shape: Shape,
        mut is_mine: impl FnMut(Pos) -> bool,
    ) -> Result<Self, OutOfMemory> {
        let mines = Plane::from_fn(shape.frame(), |pos| shape.contains(pos) && is_mine(pos))?;
        Ok(Self::from_plane(shape, mines))
    }

    /// A board with mines at the given positions.
    ///
    /// # Errors
    ///
    /// [`LayoutError`] if a position is off the board, is a hole or comes twice,
    /// or if memory runs out.
    pub fn from_positions(
        shape: Shape,
        positions: impl IntoIterator<Item = impl Into<Pos>>,
    ) -> Result<Self, LayoutError> {
        let mut mines = Plane::new(shape.frame())?;
        for pos in positions {
            let pos = pos.into();
            let spot = shape.frame().spot(pos)?;
            if shape.is_hole(spot) {
                return Err(LayoutError::Hole { pos });
            }
            if mines.get(spot) {
                return Err(LayoutError::Duplicate { pos });
            }
            mines.flip(spot);
        }
        Ok(Self::from_plane(shape, mines))
    }

    /// `mines` must have the shape's frame, and no bit on a hole.
    pub(crate) fn from_plane(shape: Shape, mines: Plane) -> Self {
        let mine_count = mines.count();
        Self::from_counted_plane(shape, mines, mine_count)
    }

    /// [`from_plane`](Self::from_plane) without the pass that counts.
    pub(crate) fn from_counted_plane(shape: Shape, mines: Plane, mine_count: u64) -> Self {
        debug_assert_eq!(mine_count, mines.count());
        Self { shape, mines, mine_count }
    }

    pub(crate) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(Self { shape: self.shape.clone(), mines: self.mines.try_clone()?, ..*self })
    }

    /// Toggles the mine on each of `cells`, a mask in the word of `spot`. None may be a hole.
    pub(crate) fn flip(&mut self, spot: Spot, cells: u64) {
        let word = &mut self.mines.strip_mut(spot.strip)[spot.line];
        self.mine_count -= u64::from(word.count_ones());
        *word ^= cells;
        self.mine_count += u64::from(word.count_ones());
    }

    /// The same mines, on a shape with other neighbours.
    pub(crate) fn with_topology(mut self, topology: Topology) -> Result<Self, TopologyError> {
        self.shape = self.shape.with_topology(topology)?;
        self.mines.set_topology(topology);
        Ok(self)
    }

    /// The board's cells and holes.
    #[must_use]
    pub const fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The numbers of rows and columns.
    #[must_use]
    pub const fn size(&self) -> Size {
        self.shape.size()
    }

    /// How many cells hold a mine.
    #[must_use]
    pub const fn mine_count(&self) -> u64 {
        self.mine_count
    }

    /// How many cells hold none.
    #[must_use]
    pub const fn safe_count(&self) -> u64 {
        self.shape.cell_count() - self.mine_count
    }

    /// Whether `pos` holds a mine, or `None` for a hole or off the board.
    #[must_use]
    #[inline]
    pub fn is_mine(&self, pos: impl Into<Pos>) -> Option<bool> {
        Some(self.mines.get(self.shape.spot(pos.into())?))
    }

    /// Where the mines are, in reading order.
    pub fn mine_positions(&self) -> impl Iterator<Item = Pos> + Clone + '_ {
        self.mines.positions()
    }

    /// How many neighbours of `pos` hold a mine, whether or not it does itself.
    /// `None` for a hole or off the board.
    #[must_use]
    #[inline]
    pub fn number(&self, pos: impl Into<Pos>) -> Option<u8> {
        Some(self.mines.count_around(self.shape.spot(pos.into())?))
    }

    /// Fills `numbers` with the [`number`](Self::number) of each position from
    /// `start` to the right, and with 0 for a hole.
    ///
    /// It works out 64 numbers at a time and allocates nothing, so it is the way
    /// to read a large board.
    ///
    /// ```
    /// let layout: minegrid::MineLayout = "*.*.\n....".parse()?;
    /// let mut row = [0; 4];
    /// layout.read_numbers((1, 0), &mut row)?;
    /// assert_eq!(row, [1, 2, 1, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`OutOfBounds`] if either end is off the board. Nothing is written then.
    pub fn read_numbers(
        &self,
        start: impl Into<Pos>,
        numbers: &mut [u8],
    ) -> Result<(), OutOfBounds> {
        let start = start.into();
        self.size().locate(start)?;
        self.size().locate(start.offset(0, numbers.len().saturating_sub(1) as i64))?;
        self.fill_numbers(start, numbers);
        Ok(())
    }

    /// Every [`number`](Self::number), with 0 for a hole, at a byte a cell.
    ///
    /// # Errors
    ///
    /// [`OutOfMemory`] if that cannot be had.
    pub fn numbers(&self) -> Result<Grid<u8>, OutOfMemory> {
        let mut numbers = Grid::filled(self.size(), 0)?;
        for (row, values) in numbers.rows_mut().enumerate() {
            self.fill_numbers(Pos::from((row, 0)), values);
        }
        Ok(numbers)
    }

    fn fill_numbers(&self, start: Pos, mut numbers: &mut [u8]) {
        for (spot, len) in self.shape.frame().segments(start, numbers.len()) {
            let (segment, rest) = numbers.split_at_mut(len);
            if let [number] = segment {
                *number = self.mines.count_around(spot);
            } else {
                let counts = self.mines.counts_around_word(spot.strip, spot.line);
                segment.copy_from_slice(&counts[spot.bit as usize..][..len]);
            }
            let holes = self.shape.holes().map_or(0, |holes| holes.segment(spot, len));
            crate::plane::bits::ones(holes).for_each(|hole| segment[hole as usize] = 0);
            numbers = rest;
        }
    }

    #[inline]
    pub(crate) const fn plane(&self) -> &Plane {
        &self.mines
    }

    /// The character of `pos` in the text form.
    pub(crate) fn symbol(&self, pos: Pos) -> char {
        match self.is_mine(pos) {
            Some(true) => '*',
            Some(false) => '.',
            None => '~',
        }
    }
}

/// Writes the text form, without a final newline.
impl fmt::Display for MineLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        drawing::draw(f, self.size(), '\n', |pos| self.symbol(pos))?;
        match self.shape.topology() {
            Topology::KING => Ok(()),
            topology => write!(f, "\n{}: {topology}", drawing::TOPOLOGY_KEY),
        }
    }
}

/// Shows the cells up to 64×64, and only a summary beyond.
impl fmt::Debug for MineLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MineLayout")
            .field("size", &drawing::DebugSize(&self.shape))
            .field("mine_count", &self.mine_count)
            .field("cells", &drawing::DebugCells(self.size(), |pos| self.symbol(pos)))
            .finish()
    }
}

/// A list of positions does not describe a [`MineLayout`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutError {
    /// A mine is off the board.
    #[error(transparent)]
    OutOfBounds(#[from] OutOfBounds),
    /// A mine is on a hole.
    #[error("{pos} is a hole, and cannot hold a mine")]
    #[non_exhaustive]
    Hole {
        /// The hole.
        pos: Pos,
    },
    /// A mine is listed twice.
    #[error("the mine at {pos} is listed twice")]
    #[non_exhaustive]
    Duplicate {
        /// The mine.
        pos: Pos,
    },
    /// The board's memory cannot be had.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}
