//! The formats, and what a file holds.

use crate::geometry::Pos;
use crate::layout::MineLayout;
use crate::parse;

/// A way to write a board down. Only plain and labelled text hold holes or a topology.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(::serde::Serialize, ::serde::Deserialize))]
#[non_exhaustive]
pub enum Format {
    /// One line a row: `*` is a mine, `.` a safe cell and `~` a hole.
    Plain,
    /// The text of UVa problem 10189: for each board, `rows cols` and then its rows.
    Contest,
    /// Exercism's rows of `*` and spaces.
    Exercism,
    /// The binary Minesweeper Board Format (`.mbf`, `.abf`), up to 255×255.
    Mbf,
    /// The bytes of [`Mbf`](Self::Mbf) as hexadecimal text.
    MbfHex,
    /// The board of a RAWVF replay. The `replay` module reads and writes its events.
    Rawvf,
    /// A `.mine` position, which holds a layout if it marks every mine.
    Mine,
    /// A game ID of Simon Tatham's Mines. It is written unmasked, and only for a board with at
    /// least nine safe cells. It is read masked or unmasked, also from a link or a `.sav` file.
    Tatham,
    /// The same, written masked so that it does not give the mines away at a
    /// glance. Masked IDs need the `tatham` feature.
    TathamMasked,
    /// The `?b=…&m=…` of a board link, as the ZiNi calculator, JSMinesweeper and LlamaSweeper
    /// share them. Only that query is written, for sides up to 100.
    Link,
    /// Rows in any notation that people paste: lists, tables, emoji and more. It is written as
    /// a JSON list of strings.
    Pasted,
    /// Rows under column labels, below their facts and their legend. It holds any layout or
    /// position whole, and explains itself to a person or a language model.
    Labelled,
    /// Emoji codes for a chat, each hidden as a spoiler: `||:one:|| ||:bomb:||`. A board with a
    /// [first click](Board::start) is written with all that the click opens on show. One message
    /// holds 99 cells; [`write_spoiler_messages`](super::write_spoiler_messages) writes more.
    Spoilers,
}

parse::names!(
    Format: Plain "plain", Contest "contest", Exercism "exercism", Mbf "mbf", MbfHex "mbf-hex",
    Rawvf "rawvf", Mine "mine", Tatham "tatham", TathamMasked "tatham-masked", Link "link",
    Pasted "pasted", Labelled "labelled"; Spoilers "spoilers"
);

/// A layout as a file holds it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Board {
    /// The shape and the mines.
    pub layout: MineLayout,
    /// The safe cell at which the game starts: the first click. Plain and labelled text,
    /// spoilers and Tatham's IDs hold one.
    pub start: Option<Pos>,
}

/// The board with no first click.
impl From<MineLayout> for Board {
    fn from(layout: MineLayout) -> Self {
        Self { layout, start: None }
    }
}
