use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use crate::geometry::NoSuchCell;
use crate::lists::{Items, Lists};
use crate::memory::{self, OutOfMemory};
use crate::solver::Constraints;

/// Cells that are numbered from 0, and links between them that go both ways.
///
/// It takes four bytes for each cell and eight for each link, which its clones share.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Graph {
    /// The ascending neighbours of each cell.
    pub(super) lists: Arc<Lists>,
}

impl Graph {
    /// The most cells there can be: 2²⁴.
    pub const MAX_CELLS: usize = Constraints::MAX_CELLS;
    /// The most links there can be: 2²⁷.
    pub const MAX_LINKS: usize = 1 << 27;

    /// So many `cells`, with these `links`. A link that is given twice counts once, whichever way
    /// round. At most 2²⁸ may be given.
    ///
    /// # Errors
    ///
    /// [`GraphError`] if a link names no cell or the same one twice, the graph is empty or past a
    /// limit, or memory runs out.
    pub fn from_links(
        cells: usize,
        links: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, GraphError> {
        let (links, mut pairs) = (links.into_iter(), Vec::new());
        check_size(cells as u64, links.size_hint().0 as u64 / 2)?;
        for (a, b) in links {
            NoSuchCell::check(a.max(b), cells)?;
            if a == b {
                return Err(GraphError::OwnNeighbour { cell: a });
            }
            check_size(cells as u64, pairs.len() as u64 / 2 + 1)?;
            memory::push(&mut pairs, (a.min(b) as u64) << 32 | a.max(b) as u64)?;
        }
        pairs.sort_unstable();
        pairs.dedup();
        check_size(cells as u64, pairs.len() as u64)?;
        Self::from_ascending(cells, &|link| {
            pairs.iter().for_each(|&pair| link((pair >> 32) as usize, pair as u32 as usize));
        })
    }

    /// The size must have been [checked](check_size). Each link must come once, as its lower cell
    /// and its higher one, in ascending order. So each cell's neighbours are ascending too.
    pub(super) fn from_ascending(cells: usize, links: Items<'_>) -> Result<Self, GraphError> {
        let both_ways: Items<'_> = &|put| {
            links(&mut |a, b| {
                put(a, b);
                put(b, a);
            });
        };
        let lengths = Lists::lengths(cells, both_ways)?;
        if let Some(cell) = lengths.iter().position(|&length| length > u8::MAX.into()) {
            return Err(GraphError::TooManyNeighbours { cell });
        }
        Ok(Self { lists: Arc::new(Lists::new(lengths, both_ways)?) })
    }

    /// How many cells there are.
    #[must_use]
    pub fn cell_count(&self) -> usize {
        self.lists.len()
    }

    /// The cells that are linked to `cell`, in ascending order.
    ///
    /// # Errors
    ///
    /// [`NoSuchCell`] if it is out of range.
    pub fn neighbours(
        &self,
        cell: usize,
    ) -> Result<impl ExactSizeIterator<Item = usize> + Clone + '_, NoSuchCell> {
        NoSuchCell::check(cell, self.cell_count()).map(|()| self.lists.of(cell))
    }
}

/// Refuses a graph by its counts, which may have saturated.
pub(super) fn check_size(cells: u64, links: u64) -> Result<(), GraphError> {
    match cells {
        0 => Err(GraphError::Empty),
        _ if cells > Graph::MAX_CELLS as u64 => Err(GraphError::TooManyCells { cells }),
        _ if links > Graph::MAX_LINKS as u64 => Err(GraphError::TooManyLinks),
        _ => Ok(()),
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let links = self.lists.item_count() / 2;
        f.debug_struct("Graph").field("cells", &self.cell_count()).field("links", &links).finish()
    }
}

/// A list of each cell's neighbours.
#[cfg(feature = "serde")]
impl serde::Serialize for Graph {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.cell_count()).map(|cell| self.lists.get(cell)))
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Graph {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let lists = Vec::<Vec<u32>>::deserialize(deserializer)?;
        let links = lists.iter().enumerate().flat_map(|(cell, neighbours)| {
            neighbours.iter().map(move |&other| (cell, other as usize))
        });
        Self::from_links(lists.len(), links).map_err(serde::de::Error::custom)
    }
}

/// There can be no such [`Graph`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GraphError {
    /// It would have no cell.
    #[error("the graph has no cells (it needs at least 1)")]
    Empty,
    /// The cells are past [`Graph::MAX_CELLS`].
    #[error("{cells} cells are too many (at most {})", Graph::MAX_CELLS)]
    #[non_exhaustive]
    TooManyCells {
        /// How many there would be, saturating.
        cells: u64,
    },
    /// The links are past [`Graph::MAX_LINKS`].
    #[error("the graph has too many links (at most {})", Graph::MAX_LINKS)]
    TooManyLinks,
    /// A cell would have more than 255 neighbours.
    #[error("cell {cell} has too many neighbours (at most 255)")]
    #[non_exhaustive]
    TooManyNeighbours {
        /// The cell.
        cell: usize,
    },
    /// A link names a cell that is out of range.
    #[error(transparent)]
    NoSuchCell(#[from] NoSuchCell),
    /// A link joins a cell to itself.
    #[error("cell {cell} cannot be its own neighbour")]
    #[non_exhaustive]
    OwnNeighbour {
        /// The cell.
        cell: usize,
    },
    /// The graph's memory cannot be had.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

impl GraphError {
    /// The stable [code](crate#error-codes) of this kind of error.
    #[must_use]
    pub const fn code(&self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::TooManyCells { .. } => "too-large",
            Self::TooManyLinks => "too-many-links",
            Self::TooManyNeighbours { .. } => "too-many-neighbours",
            Self::NoSuchCell(_) => "out-of-bounds",
            Self::OwnNeighbour { .. } => "own-neighbour",
            Self::OutOfMemory(_) => "out-of-memory",
        }
    }
}
