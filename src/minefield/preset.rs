use super::{Minefield, MinefieldBuilder};
use crate::geometry::Size;
use crate::parse;
use crate::rules::Mines;

/// The three classic levels.
///
/// ```
/// use minegrid::{Preset, Size};
///
/// let game = Preset::Expert.builder().seed(1).build()?;
/// assert_eq!(game.size(), Size::new(16, 30));
/// assert_eq!(game.mines_left(), Some(99));
/// # Ok::<(), minegrid::BuildError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Preset {
    /// 9×9 with 10 mines.
    Beginner,
    /// 16×16 with 40 mines.
    Intermediate,
    /// 16 rows and 30 columns, with 99 mines.
    Expert,
}

impl Preset {
    /// The numbers of rows and columns.
    #[must_use]
    pub const fn size(self) -> Size {
        match self {
            Self::Beginner => Size::new(9, 9),
            Self::Intermediate => Size::new(16, 16),
            Self::Expert => Size::new(16, 30),
        }
    }

    /// The number of mines.
    #[must_use]
    pub const fn mine_count(self) -> u64 {
        match self {
            Self::Beginner => 10,
            Self::Intermediate => 40,
            Self::Expert => 99,
        }
    }

    /// A builder with this size and this many mines.
    pub fn builder(self) -> MinefieldBuilder {
        let Size { rows, cols } = self.size();
        Minefield::builder(rows, cols).mines(Mines::Count(self.mine_count()))
    }
}

parse::names!(Preset: Beginner "Beginner", Intermediate "Intermediate"; Expert "Expert");
