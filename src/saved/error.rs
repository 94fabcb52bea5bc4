use crate::memory::OutOfMemory;

/// Bytes are not a saved game that can be loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The file does not start as a saved game does.
    #[error("this is not a saved game")]
    NotASavedGame,
    /// The file is from a later release.
    #[error("the saved game has version {version}, which this release cannot read")]
    #[non_exhaustive]
    Version {
        /// The version in the file.
        version: u8,
    },
    /// The file ends before the game does.
    #[error("the saved game is cut short")]
    Truncated,
    /// The file goes on after the game.
    #[error("the file is longer than the saved game (surplus bytes: {count})")]
    #[non_exhaustive]
    TrailingBytes {
        /// How many bytes are too many.
        count: u64,
    },
    /// The checksum does not match.
    #[error("the saved game is damaged: its checksum does not match")]
    Checksum,
    /// The file describes no game that could have been saved.
    #[error("the saved game is invalid: {reason}")]
    #[non_exhaustive]
    Invalid {
        /// What is wrong, in words for a message.
        reason: &'static str,
    },
    /// The board is past [`Reader::max_cells`](crate::format::Reader::max_cells).
    #[error("{cells} cells are too many (at most {limit})")]
    #[non_exhaustive]
    TooManyCells {
        /// The cells that the file claims, saturating.
        cells: u64,
        /// The limit.
        limit: u64,
    },
    /// The history is past [`Reader::max_moves`](crate::format::Reader::max_moves).
    #[error("{moves} moves are too many (at most {limit})")]
    #[non_exhaustive]
    TooManyMoves {
        /// The moves that the file claims.
        moves: u64,
        /// The limit.
        limit: u64,
    },
    /// The game's memory cannot be had.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    /// The game has fair guesses, or a no-guess board that is yet to be made, and so needs
    /// a feature of the crate that is off.
    #[error("the saved game needs the `{feature}` feature of minegrid")]
    #[non_exhaustive]
    MissingFeature {
        /// The name of the feature.
        feature: &'static str,
    },
    /// The file is a save of another kind. It has the code of [`NotASavedGame`](Self::NotASavedGame).
    #[error("this is the save of {found}, not of {expected}")]
    #[non_exhaustive]
    OtherKind {
        /// What the file holds, in words for a message, such as `an endless board`.
        found: &'static str,
        /// What the loader reads.
        expected: &'static str,
    },
    /// The file has no bytes.
    #[error("the file is empty, so there is nothing to read")]
    Empty,
}

impl LoadError {
    /// The stable [code](crate#error-codes) of this kind of error.
    #[must_use]
    pub const fn code(&self) -> &'static str {
        match self {
            Self::NotASavedGame | Self::OtherKind { .. } => "not-a-saved-game",
            Self::Empty => "empty-file",
            Self::Version { .. } => "version",
            Self::Truncated => "truncated",
            Self::TrailingBytes { .. } => "trailing-bytes",
            Self::Checksum => "checksum",
            Self::Invalid { .. } => "invalid",
            Self::TooManyCells { .. } => "too-many-cells",
            Self::TooManyMoves { .. } => "too-many-moves",
            Self::OutOfMemory(_) => "out-of-memory",
            Self::MissingFeature { .. } => "missing-feature",
        }
    }
}

/// The error can be had back with `downcast`.
#[cfg(feature = "std")]
impl From<LoadError> for std::io::Error {
    fn from(error: LoadError) -> Self {
        use std::io::ErrorKind;

        let kind = match error {
            LoadError::Truncated => ErrorKind::UnexpectedEof,
            LoadError::OutOfMemory(_) => ErrorKind::OutOfMemory,
            _ => ErrorKind::InvalidData,
        };
        Self::new(kind, error)
    }
}

pub(crate) const fn invalid(reason: &'static str) -> LoadError {
    LoadError::Invalid { reason }
}

/// The error for a file that ends within its header.
pub(crate) const fn too_short(bytes: &[u8]) -> LoadError {
    if bytes.is_empty() { LoadError::Empty } else { LoadError::Truncated }
}

/// Refuses a file for `reason` unless `holds`.
pub(crate) const fn require(holds: bool, reason: &'static str) -> Result<(), LoadError> {
    if holds { Ok(()) } else { Err(invalid(reason)) }
}
