use core::fmt;

/// What a player sees in one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Cell {
    /// Not open, and not flagged.
    #[default]
    Covered,
    /// Not open, and flagged. The flag may be wrong.
    Flagged,
    /// Safe and open, with the number of mines around it: 0 to 8 on a grid, and up to 255 in a graph.
    Open(u8),
    /// A mine that was revealed, which cost a life.
    Exploded,
    /// A mine that was neither flagged nor hit. Only a
    /// [final view](crate::Minefield::final_view) shows it.
    Mine,
    /// A flag on a safe cell. Only a [final view](crate::Minefield::final_view)
    /// shows it.
    WrongFlag,
    /// Not open, and with a question mark, which is only a note.
    Questioned,
}

/// What a board may hold at a cell.
#[derive(Clone, Copy)]
pub(crate) enum Fact {
    Revealed,
    Mine,
    Flag,
    Question,
}

impl Cell {
    /// Whether a reveal has reached it: it is open, or it exploded.
    #[must_use]
    pub const fn is_revealed(self) -> bool {
        matches!(self, Self::Open(_) | Self::Exploded)
    }

    /// One number for an array: its number if it is open, but at most 127, and otherwise negative, as
    /// [`View::read_codes`](crate::View::read_codes) lists. The codes never change.
    #[must_use]
    pub const fn code(self) -> i8 {
        match self {
            Self::Open(number @ ..=127) => number.cast_signed(),
            Self::Open(_) => i8::MAX,
            Self::Covered => -1,
            Self::Flagged => -2,
            Self::Questioned => -3,
            Self::Exploded => -4,
            Self::Mine => -5,
            Self::WrongFlag => -6,
        }
    }

    /// The cell that has `code`. A hole is no cell, so its code gives `None`.
    #[must_use]
    pub const fn from_code(code: i8) -> Option<Self> {
        Some(match code {
            0..=8 => Self::Open(code.cast_unsigned()),
            -1 => Self::Covered,
            -2 => Self::Flagged,
            -3 => Self::Questioned,
            -4 => Self::Exploded,
            -5 => Self::Mine,
            -6 => Self::WrongFlag,
            _ => return None,
        })
    }

    /// What a cell shows while the game goes on, on any kind of board. `holds` is asked only about
    /// the facts that matter, and `number` only for a safe, open cell.
    #[inline(always)]
    pub(crate) fn shown(holds: impl Fn(Fact) -> bool, number: impl FnOnce() -> u8) -> Self {
        match holds(Fact::Revealed) {
            true if holds(Fact::Mine) => Self::Exploded,
            true => Self::Open(number()),
            false if holds(Fact::Flag) => Self::Flagged,
            false if holds(Fact::Question) => Self::Questioned,
            false => Self::Covered,
        }
    }

    /// Whether it counts toward the numbers around it: it has a flag, or is a mine that was hit. A
    /// wrong flag counts too, so that no number jumps when the game ends.
    #[inline]
    pub(crate) fn counts_as_mine(&self) -> bool {
        self.has_flag() || *self == Self::Exploded
    }

    /// Its number less the neighbours that [count as mines](Self::counts_as_mine), if it is open.
    #[inline]
    pub(crate) fn countdown(self, counted: impl FnOnce() -> usize) -> Option<i16> {
        let Self::Open(number) = self else { return None };
        Some(i16::from(number) - counted() as i16)
    }

    /// Whether a chord on it reveals its [openable](Self::is_openable) neighbours, on any kind of
    /// board.
    #[inline]
    pub(crate) fn allows_chord(self, counted: impl FnOnce() -> usize) -> bool {
        self.countdown(counted) == Some(0)
    }

    /// Whether a flood or a chord may open it.
    pub(crate) const fn is_openable(self) -> bool {
        matches!(self, Self::Covered | Self::Questioned)
    }

    /// Whether it has a flag, right or wrong.
    pub(crate) const fn has_flag(self) -> bool {
        matches!(self, Self::Flagged | Self::WrongFlag)
    }

    pub(crate) fn symbol(self) -> char {
        match self {
            Self::Covered => '.',
            Self::Flagged => 'F',
            Self::Open(number) => char::from_digit(number.into(), 9).unwrap_or('?'),
            Self::Exploded => 'X',
            Self::Mine => '*',
            Self::WrongFlag => '!',
            Self::Questioned => '?',
        }
    }

    pub(crate) const fn from_symbol(symbol: char) -> Option<Self> {
        Some(match symbol {
            '.' => Self::Covered,
            'F' => Self::Flagged,
            '0'..='8' => Self::Open(symbol as u8 - b'0'),
            'X' => Self::Exploded,
            '*' => Self::Mine,
            '!' => Self::WrongFlag,
            '?' => Self::Questioned,
            _ => return None,
        })
    }
}

/// One character, in the order of the variants: `.`, `F`, the digit, `X`, `*`, `!`, `?`. A number
/// of a graph may have more digits.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open(number @ 9..) => number.fmt(f),
            _ => self.symbol().fmt(f),
        }
    }
}
