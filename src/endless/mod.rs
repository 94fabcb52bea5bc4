//! A board with no edge. `docs/endless.md` has its rules, its mines and its saved bytes.

mod moves;
mod read;
mod save;
mod tile;
mod tiles;
mod world;

use alloc::vec::Vec;
use core::{array, fmt};

use crate::memory::{self, OutOfMemory};
use crate::minefield::BuildError;
use tile::{RowFlip, StoredTile};
use tiles::Tiles;
use world::World;

/// A classic board with no edge, whose mines follow from a seed.
///
/// Positions may be negative, and the origin is a blank. The game never ends: a mine that is hit
/// stays on show and counts as a flag, and the caller decides what the counts mean. There is no
/// undo. It holds about two bits for each cell of the 64×64 tiles that moves have touched, wherever
/// those lie. The [manual](crate::manual::endless) has more. It needs the feature `endless`.
///
/// ```
/// use minegrid::{Cell, Endless};
///
/// let mut world = Endless::new(7, 0.16)?;
/// assert!(world.reveal((0, 0))?.opened() >= 9);
/// world.toggle_flag((-5_000_000_000_i64, 3))?;
/// assert_eq!(world.cell((-5_000_000_000_i64, 3)), Some(Cell::Flagged));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Endless {
    tiles: Tiles,
    /// What the last move changed.
    flips: Vec<RowFlip>,
    /// What the move in progress has changed so far.
    pending: Vec<RowFlip>,
}

impl Endless {
    /// The lowest chance of a mine. Near 0.10 the blanks join into an opening that never ends.
    pub const MIN_PROBABILITY: f64 = 0.12;
    /// Rows and columns lie in `-LIMIT..LIMIT`, where `LIMIT` is 2⁶¹.
    pub const LIMIT: i64 = world::LIMIT;

    /// The board of `seed`, all covered, on which each cell holds a mine with `probability`.
    ///
    /// # Errors
    ///
    /// [`BuildError::EndlessProbability`] unless `probability` is from 0.12 to 1.
    pub fn new(seed: u64, probability: f64) -> Result<Self, BuildError> {
        if !(Self::MIN_PROBABILITY..=1.0).contains(&probability) {
            return Err(BuildError::EndlessProbability { probability });
        }
        let tiles = Tiles::new(World { seed, probability });
        Ok(Self { tiles, flips: Vec::new(), pending: Vec::new() })
    }

    /// A copy, for a caller that must outlive a lack of memory.
    ///
    /// # Errors
    ///
    /// [`OutOfMemory`] if the tiles do not fit twice.
    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let flips = memory::copied(&self.flips)?;
        Ok(Self { tiles: self.tiles.try_clone()?, flips, pending: Vec::new() })
    }

    /// The seed. It gives the mines away, so keep it from the player.
    #[must_use]
    pub const fn seed(&self) -> u64 {
        self.tiles.world.seed
    }

    /// Each cell's chance of a mine.
    #[must_use]
    pub const fn probability(&self) -> f64 {
        self.tiles.world.probability
    }

    /// How many safe cells are open.
    #[must_use]
    pub const fn open_count(&self) -> u64 {
        self.tiles.counts.open
    }

    /// How many flags are set.
    #[must_use]
    pub const fn flag_count(&self) -> u64 {
        self.tiles.counts.flagged
    }

    /// How many mines were hit.
    #[must_use]
    pub const fn mines_hit(&self) -> u64 {
        self.tiles.counts.hit
    }
}

/// Boards are equal if they have the same seed and probability, and show the same cells.
impl PartialEq for Endless {
    fn eq(&self, other: &Self) -> bool {
        let shown = |it: &StoredTile| {
            (it.corner, it.played, array::from_fn::<_, 64, _>(|row| it.flags(row)))
        };
        self.tiles.world == other.tiles.world
            && self.tiles.played().map(shown).eq(other.tiles.played().map(shown))
    }
}

// The constructor refuses a NaN probability, so every board equals itself.
impl Eq for Endless {}

/// Shows the counts, and neither the seed nor a mine.
impl fmt::Debug for Endless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Endless")
            .field("probability", &self.probability())
            .field("open_count", &self.open_count())
            .field("flag_count", &self.flag_count())
            .field("mines_hit", &self.mines_hit())
            .finish_non_exhaustive()
    }
}
