//! A saved endless board. `docs/endless.md` describes the bytes.

use alloc::vec::Vec;

use super::Endless;
use super::tile::RowFlip;
use super::world::{is_on_board, locate};
use crate::geometry::Pos;
use crate::memory::{self, OutOfMemory};
use crate::saved::{self, LoadError, read_word, require};

const MAGIC: [u8; 4] = *b"\x89Mge";
const VERSION: u8 = 1;
/// A tile is saved whole, so that a file asks for little more memory than its own length. The
/// words are the row and column of its corner, and the revealed and flagged cells of each row.
const TILE_WORDS: usize = 2 + 2 * 64;
/// The magic, the version and three words take this many bytes.
const HEADER_LEN: u64 = 29;

/// The length in bytes of `tiles` tiles and the checksum, saturating.
const fn rest_len(tiles: u64) -> u64 {
    tiles.saturating_mul(8 * TILE_WORDS as u64).saturating_add(4)
}

impl Endless {
    /// Saves the seed, the probability and what the player did, at about a kilobyte for each
    /// tile. Every later release can load it. The seed gives the mines away, so keep the bytes
    /// from the player. Like a `Vec`, it ends the program if memory runs out.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.try_to_bytes().unwrap_or_else(|error| error.abort())
    }

    /// Does as [`to_bytes`](Self::to_bytes).
    ///
    /// # Errors
    ///
    /// [`OutOfMemory`] if the bytes do not fit.
    pub fn try_to_bytes(&self) -> Result<Vec<u8>, OutOfMemory> {
        let count = self.tiles.played().count() as u64;
        let mut bytes = memory::with_capacity(HEADER_LEN + rest_len(count))?;
        bytes.extend(MAGIC.into_iter().chain([VERSION]));
        let mut put = |words: &[u64]| bytes.extend(words.iter().flat_map(|it| it.to_le_bytes()));
        put(&[self.seed(), self.probability().to_bits(), count]);
        for tile in self.tiles.played() {
            put(&[tile.corner.row, tile.corner.col].map(i64::cast_unsigned));
            (0..64).for_each(|row| put(&[tile.played[row] ^ tile.flags(row), tile.flags(row)]));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Ok(bytes)
    }

    /// Loads a saved board. It plays no move, so time and memory are linear in the bytes.
    ///
    /// # Errors
    ///
    /// [`LoadError`] if they are not exactly one whole endless board, or memory runs out.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let mut rest = bytes.iter();
        let next = &mut || rest.next().copied().ok_or(saved::too_short(bytes));
        saved::read_version(MAGIC, VERSION, next)?;
        let (seed, probability, count) = (read_word(next)?, read_word(next)?, read_word(next)?);
        let tiles = saved::checked(bytes, rest.as_slice(), rest_len(count))?;
        let mut board = Self::new(seed, f64::from_bits(probability))
            .or(Err(LoadError::Invalid { reason: "its probability is not from 0.12 to 1" }))?;
        let mut last = None;
        for words in tiles.as_chunks().0.as_chunks::<TILE_WORDS>().0 {
            let [row, col, rows @ ..] = words.map(u64::from_le_bytes);
            let corner = Pos::new(row.cast_signed(), col.cast_signed());
            require(is_on_board(corner) && locate(corner).0 == corner, "a tile is out of place")?;
            // The order is fixed and empty tiles are refused, so a board has just one encoding.
            require(last.replace(corner) < Some(corner), "the tiles are out of order")?;
            require(rows != [0; _], "a tile is all covered")?;
            for (row, &[revealed, flags]) in rows.as_chunks().0.iter().enumerate() {
                require(revealed & flags == 0, "an open cell has a flag")?;
                board.tiles.flip(RowFlip { corner, row, revealed, flags })?;
            }
        }
        Ok(board)
    }
}

#[cfg(feature = "serde")]
saved::serde_form::as_saved_bytes!(Endless);
