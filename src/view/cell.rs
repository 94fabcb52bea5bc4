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
    /// Safe and open, with the number of mines around it: 0 to 8.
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

impl Cell {
    /// Whether a reveal has reached it: it is open, or it exploded.
    #[must_use]
    pub const fn is_revealed(self) -> bool {
        matches!(self, Self::Open(_) | Self::Exploded)
    }

    /// One number for an array: 0 to 8 if it is open, and otherwise negative, as
    /// [`View::read_codes`](crate::View::read_codes) lists. The codes never change.
    #[must_use]
    pub const fn code(self) -> i8 {
        match self {
            Self::Open(number) => number.cast_signed(),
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

/// One character, in the order of the variants: `.`, `F`, the digit, `X`, `*`, `!`, `?`.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}
