use alloc::sync::Arc;

use crate::geometry::{Neighbours, OutOfBounds, Pos, Size, SizeError, Topology, TopologyError};
use crate::grid::Grid;
use crate::plane::{Frame, Plane, Spot};

/// The cells that a board has: a rectangle less its holes, and the [`Topology`] that joins them.
///
/// A hole holds no mine, is nobody's neighbour, cannot be revealed and does not
/// count toward a win. A shape has at least one cell. A rectangle takes no
/// memory, any other shape one bit a cell, and clones share it.
///
/// ```
/// use minegrid::{MinefieldBuilder, Shape};
///
/// let disc = Shape::from_fn(21, 21, |pos| (pos.row - 10).pow(2) + (pos.col - 10).pow(2) <= 100)?;
/// assert!(!disc.contains((0, 0)));
///
/// let game = MinefieldBuilder::from_shape(disc).seed(1).build()?;
/// assert_eq!(game.cell((0, 0)), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Shape {
    frame: Frame,
    cell_count: u64,
    /// A shape without holes has `None` and never an empty plane, so that equal shapes compare
    /// equal. The plane's frame is always classic, so clones can share it whatever their topology.
    holes: Option<Arc<Plane>>,
    /// A checksum of where the holes are, or zero without any. Updates carry it between releases,
    /// so the way to compute it must never change.
    holes_digest: u32,
}

impl Shape {
    /// A rectangle without holes.
    ///
    /// # Errors
    ///
    /// [`SizeError`] if a side is zero or the size is past [`Size::MAX_CELLS`].
    pub fn rectangle(rows: usize, cols: usize) -> Result<Self, SizeError> {
        let size = Size::new(rows, cols).within_limit()?;
        if size.area() == 0 {
            return Err(SizeError::Empty { size });
        }
        Ok(Self { frame: Frame::new(size), cell_count: size.area(), holes: None, holes_digest: 0 })
    }

    /// The positions of a rectangle that `is_cell` accepts, asked in reading
    /// order. The others are holes.
    ///
    /// # Errors
    ///
    /// As [`rectangle`](Self::rectangle), and if every position is a hole or
    /// memory runs out.
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut is_cell: impl FnMut(Pos) -> bool,
    ) -> Result<Self, SizeError> {
        let frame = Self::rectangle(rows, cols)?.frame;
        Self::from_holes(Plane::from_fn(frame, |pos| !is_cell(pos))?)
    }

    /// The shape of a mask: `true` is a cell and `false` a hole.
    ///
    /// # Errors
    ///
    /// As [`from_fn`](Self::from_fn).
    pub fn from_grid(mask: &Grid<bool>) -> Result<Self, SizeError> {
        Self::from_fn(mask.size().rows, mask.size().cols, |pos| mask[pos])
    }

    /// The shape of this size and topology whose holes are what `is_hole` accepts.
    pub(crate) fn with_holes(&self, is_hole: impl FnMut(Pos) -> bool) -> Result<Self, SizeError> {
        let holes = Plane::from_fn(Frame::new(self.size()), is_hole)?;
        Ok(Self { frame: self.frame, ..Self::from_holes(holes)? })
    }

    pub(crate) fn from_holes(holes: Plane) -> Result<Self, SizeError> {
        let frame = holes.frame();
        let size = frame.size();
        let cell_count = size.area() - holes.count();
        if cell_count == 0 {
            return Err(SizeError::Empty { size });
        }
        let holes = (cell_count < size.area()).then(|| Arc::new(holes));
        let mut digest = crc32fast::Hasher::new();
        let words =
            holes.iter().flat_map(|holes| (0..frame.strips()).flat_map(|it| holes.strip(it)));
        words.for_each(|word| digest.update(&word.to_le_bytes()));
        Ok(Self { frame, cell_count, holes, holes_digest: digest.finalize() })
    }

    /// The same cells with other neighbours. A new shape has [`Topology::KING`].
    ///
    /// # Errors
    ///
    /// [`TopologyError`] if the size does not allow the wrap.
    pub fn with_topology(mut self, topology: Topology) -> Result<Self, TopologyError> {
        self.frame.topology = topology.fit(self.size())?;
        Ok(self)
    }

    /// Which cells are neighbours.
    #[must_use]
    #[inline]
    pub const fn topology(&self) -> Topology {
        self.frame.topology
    }

    /// The rectangle around the shape, holes included.
    #[must_use]
    #[inline]
    pub const fn size(&self) -> Size {
        self.frame.size()
    }

    /// The number of cells, without the holes.
    #[must_use]
    pub const fn cell_count(&self) -> u64 {
        self.cell_count
    }

    /// Whether any position of the rectangle is a hole.
    #[must_use]
    pub const fn has_holes(&self) -> bool {
        self.holes.is_some()
    }

    /// Whether `pos` is a cell: inside the rectangle, and no hole.
    #[must_use]
    #[inline]
    pub fn contains(&self, pos: impl Into<Pos>) -> bool {
        self.spot(pos.into()).is_some()
    }

    /// Every cell, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + Clone + '_ {
        self.size().positions().filter(|&pos| self.contains(pos))
    }

    /// The neighbours of `pos` in the shape's topology. A hole has none.
    ///
    /// # Errors
    ///
    /// [`OutOfBounds`] if `pos` is outside the rectangle.
    #[inline]
    pub fn neighbours(&self, pos: impl Into<Pos>) -> Result<Neighbours, OutOfBounds> {
        let pos = pos.into();
        self.size().locate(pos)?;
        let around = self.frame.neighbours(pos);
        Ok(match &self.holes {
            None => around,
            Some(holes) if holes.contains(pos) => Neighbours::default(),
            Some(holes) => around.retain(|other| !holes.contains(other)),
        })
    }

    /// The neighbours of `pos`; none if it is not a cell.
    #[inline]
    pub(crate) fn around(&self, pos: Pos) -> Neighbours {
        self.neighbours(pos).unwrap_or_default()
    }

    /// The first cell with the fewest neighbours. With holes, that takes linear time.
    pub(crate) fn cell_with_fewest_neighbours(&self) -> Pos {
        // In a rectangle, some cell of the top left 3×3 has the fewest neighbours.
        let Size { rows, cols } = self.size();
        let most = if self.has_holes() { usize::MAX } else { 3 };
        let cells = Size::new(rows.min(most), cols.min(most)).positions();
        let cells = cells.filter(|&pos| self.contains(pos));
        cells.min_by_key(|&pos| self.around(pos).len()).unwrap_or_default()
    }

    /// Where `pos` lives in a plane, if it is a cell.
    #[inline]
    pub(crate) fn spot(&self, pos: Pos) -> Option<Spot> {
        self.frame.spot(pos).ok().filter(|&spot| !self.is_hole(spot))
    }

    #[inline]
    pub(crate) fn is_hole(&self, spot: Spot) -> bool {
        self.holes().is_some_and(|holes| holes.get(spot))
    }

    /// The bits of one word that are cells.
    #[inline]
    pub(crate) fn cells_in_word(&self, strip: usize, line: usize) -> u64 {
        self.frame.strip_mask(strip) & !self.holes().map_or(0, |holes| holes.word(strip, line))
    }

    #[inline]
    pub(crate) const fn frame(&self) -> Frame {
        self.frame
    }

    pub(crate) const fn holes_digest(&self) -> u32 {
        self.holes_digest
    }

    #[inline]
    pub(crate) fn holes(&self) -> Option<&Plane> {
        self.holes.as_deref()
    }
}
