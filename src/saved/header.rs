//! The start of a saved game, which settles the length of the rest.

use alloc::vec::Vec;

use super::bitmap::Bitmaps;
use super::codes::{decode, encode};
use super::error::{LoadError, invalid, require};
use super::numbers::{number_bytes, read_number, read_word};
use super::placement::{read_goals, read_placement, write_placement};
use crate::file::{Limits, ReadErrorKind};
use crate::flood::RevealStrategy;
use crate::geometry::{Pos, Size, Topology};
use crate::minefield::{Minefield, Origin};
use crate::placement::Placement;
use crate::rules::{Guesses, Mines, Rules};

/// The start of a saved game. No text begins with its first byte, and an MBF file that began with
/// all four would claim more mines than cells.
pub(crate) const MAGIC: [u8; 4] = *b"\x89Mgs";
/// The latest version. It only adds to version 3, which is written for every game that fits it.
const VERSION: u8 = 4;
pub(super) const CHECKSUM_LEN: usize = 4;
/// The two bits of the rule for guesses start at this one in the extras byte.
const GUESSES: u8 = 4;

/// The header of `game`, in a file that has these `bitmaps` and a list of `list_len` bytes.
pub(super) fn write(game: &Minefield, bitmaps: Bitmaps<bool>, list_len: u64) -> Vec<u8> {
    let Bitmaps { holes, mines, state: [open, flags, questions], first_mines, given } = bitmaps;
    let Rules { lives, auto_flag, auto_open, guesses, start } = game.rules;
    let placement = game.mines.origin.placement();
    let by_probability = placement.is_some_and(|it| it.mines.to_stored().0);
    let no_guess = placement.is_some_and(|it| it.no_guess);
    let (has_start, has_goals) = (start.is_some(), placement.is_some_and(Placement::has_goals));

    let (is_puzzle, clear_count) =
        (game.mines.origin.given().is_some(), game.mines.origin.clear_cells().len());
    let has_promises = is_puzzle && clear_count > 0;
    let seed = if is_puzzle { game.mines.origin.seed() } else { 0 };
    let is_edited = game.history.entries().any(|entry| entry.action.is_edit())
        || (first_mines && guesses == Guesses::Classic);

    let mut header = Vec::from(MAGIC);
    header.extend([
        if has_promises || seed != 0 || is_edited { VERSION } else { 3 },
        pack([holes, mines, open, flags, placement.is_some(), by_probability, no_guess]),
        encode(RevealStrategy::ALL, game.strategy()),
        encode(Topology::ALL, game.shape().topology()),
        pack([questions, has_start, auto_flag, auto_open, false, false, has_goals, first_mines])
            | encode(Guesses::ALL, guesses) << GUESSES,
    ]);
    // No limit becomes 0, whatever the width of `usize`.
    let (Size { rows, cols }, limit) = (game.size(), game.history_limit().wrapping_add(1));
    let counts = [rows, cols, limit, game.history.entries().len(), game.redo_count()];
    header.extend(number_bytes(lives.into()));
    header.extend(counts.into_iter().flat_map(|count| number_bytes(count as u64)));
    if let Some(placement) = placement {
        write_placement(placement, &mut header);
    }
    let probability = match game.mines.origin {
        Origin::Puzzle { known: Mines::Probability(probability), .. } => Some(probability),
        _ => None,
    };
    let (hides_total, [open, flags, questions]) = (probability.is_some(), given);
    header.push(pack([is_puzzle, hides_total, open, flags, questions, has_promises, seed != 0]));
    probability.iter().for_each(|probability| header.extend(probability.to_le_bytes()));
    if has_promises {
        header.extend(number_bytes(clear_count as u64));
    }
    header.extend(seed.to_le_bytes().into_iter().filter(|_| seed != 0));
    header.extend(number_bytes(game.updates.number).chain(number_bytes(list_len)));
    header
}

/// What a save holds, told from its first bytes.
pub(crate) fn kind_of(bytes: &[u8]) -> Option<&'static str> {
    match bytes.get(..4)? {
        b"\x89Mgs" => Some("a game on a grid"),
        b"\x89Mge" => Some("an endless board"),
        b"\x89Mgg" => Some("a game on a graph"),
        _ => None,
    }
}

/// Reads the `magic` with which a file must start, and then its version, from 1 to `latest`.
pub(crate) fn read_version<E: From<LoadError>>(
    magic: [u8; 4],
    latest: u8,
    next: &mut impl FnMut() -> Result<u8, E>,
) -> Result<u8, E> {
    let mut start = magic;
    for (at, byte) in start.iter_mut().enumerate() {
        *byte = next()?;
        // Only the last byte tells the kinds of save apart.
        if at < 3 && *byte != magic[at] {
            return Err(LoadError::NotASavedGame.into());
        }
    }
    if start != magic {
        let kinds = kind_of(&start).zip(kind_of(&magic));
        let other = |(found, expected)| LoadError::OtherKind { found, expected };
        return Err(kinds.map_or(LoadError::NotASavedGame, other).into());
    }
    let version = next()?;
    if (1..=latest).contains(&version) {
        Ok(version)
    } else {
        Err(LoadError::Version { version }.into())
    }
}

/// A header of any version, as it was read.
pub(super) struct Header {
    pub version: u8,
    /// The rules of the game. The start cell comes later in the file, so `rules.start` only says
    /// whether there is one.
    pub rules: Rules,
    pub size: Size,
    pub topology: Topology,
    pub bitmaps: Bitmaps<bool>,
    pub strategy: RevealStrategy,
    pub history_limit: usize,
    pub moves: u64,
    /// How many of the moves, at the end, are undone.
    pub undone: u64,
    /// How the mines are drawn. The cells to keep clear come later, and only their count is here.
    pub placement: Option<Placement>,
    /// For a puzzle, these are the cells that its position promised to be safe.
    pub kept_clear: u64,
    pub is_puzzle: bool,
    /// The probability that the player of a puzzle knows in place of the total.
    pub known_probability: Option<f64>,
    pub puzzle_seed: u64,
    pub update_number: u64,
    /// In version 2, how many moves move mines. Each has a bitmap, before the list of cells.
    pub redraws: u64,
    /// The bytes of the list of cells and moves.
    pub list_len: u64,
}

impl Header {
    pub fn bitmap_len(&self) -> u64 {
        self.size.area().div_ceil(8)
    }

    /// How many of the low bits of an entry in the list hold the code of a move.
    pub const fn code_bits(&self) -> u32 {
        if self.version == 1 { 3 } else { 4 }
    }

    /// Before version 3 all entries have one length: the fewest bytes that hold both the last
    /// cell's index and a move's code.
    pub fn entry_len(&self) -> Option<usize> {
        (self.version < 3)
            .then(|| ((self.size.area() << self.code_bits()) - 1).ilog2() as usize / 8 + 1)
    }

    /// Whether the list names a start: a fixed one, or the cell that a no-guess board was made for.
    pub fn has_start(&self) -> bool {
        self.rules.start.is_some()
            || (self.bitmaps.mines
                && self.placement.as_ref().is_some_and(|placement| placement.no_guess))
    }

    /// The bytes that follow the header, saturating.
    pub fn rest_len(&self) -> u64 {
        let bitmaps =
            self.bitmaps.in_order().into_iter().filter(|&is_there| is_there).count() as u64;
        let bitmaps = self.redraws.saturating_add(bitmaps).saturating_mul(self.bitmap_len());
        bitmaps.saturating_add(self.list_len).saturating_add(CHECKSUM_LEN as u64)
    }

    /// Reads a header from `next`, and checks it against the limits.
    pub fn read<E: From<LoadError>>(
        limits: Limits,
        mut next: impl FnMut() -> Result<u8, E>,
    ) -> Result<Self, E> {
        let version = read_version(MAGIC, VERSION, &mut next)?;
        let [holes, mines, open, flags, has_placement, by_probability, no_guess, spare] =
            unpack(next()?);
        require(
            !spare && (has_placement || !(by_probability || no_guess)),
            "its contents are unknown",
        )?;
        // With at least one bitmap, a short file cannot claim a board that takes much memory.
        require(mines || flags, "it has neither the mines nor the flags")?;
        let strategy = decode(RevealStrategy::ALL, next()?).ok_or(invalid("unknown strategy"))?;
        let (topology, extras, lives) =
            if version > 1 { (next()?, next()?, read_number(&mut next)?) } else { (0, 0, 1) };
        let [questions, has_start, auto_flag, auto_open, _, _, has_goals, first_mines] =
            unpack(extras);
        let guesses =
            decode(Guesses::ALL, extras >> GUESSES & 3).ok_or(invalid("its extras are unknown"))?;
        let is_fair = guesses != Guesses::Classic;
        require(
            (is_fair || !first_mines || version > 3) && (has_placement || !has_goals),
            "its extras are unknown",
        )?;
        let redraws = if is_fair && version == 2 { read_number(&mut next)? } else { 0 };
        let lives = lives.try_into().map_err(|_| invalid("it has too many lives"))?;
        let rules =
            Rules { lives, auto_flag, auto_open, guesses, start: has_start.then(Pos::default) };
        let topology = decode(Topology::ALL, topology).ok_or(invalid("unknown topology"))?;

        let (rows, cols) = (read_number(&mut next)?, read_number(&mut next)?);
        let rectangle =
            limits.quota(Topology::KING).claim(rows, cols).map_err(|kind| match kind {
                ReadErrorKind::TooManyCells { cells, limit } => {
                    LoadError::TooManyCells { cells, limit }
                }
                _ => invalid("the board has no cells"),
            })?;
        let size = rectangle.size();
        let limit = read_number(&mut next)?.wrapping_sub(1);
        let (moves, undone) = (read_number(&mut next)?, read_number(&mut next)?);
        if moves > limits.moves {
            return Err(LoadError::TooManyMoves { moves, limit: limits.moves }.into());
        }
        require(moves <= limit, "the history is longer than its limit")?;
        require(redraws <= moves, "mines move more often than the player")?;
        require(undone <= moves, "more moves are undone than were made")?;

        let (mut placement, mut kept_clear) = (None, 0);
        if has_placement {
            let placement = placement.insert(read_placement(by_probability, no_guess, &mut next)?);
            kept_clear = read_number(&mut next)?;
            if has_goals {
                read_goals(placement, &mut next)?;
            }
        }
        let puzzle = if version > 2 { next()? } else { 0 };
        let [is_puzzle, hides_total, given @ .., has_promises, has_seed] = unpack::<7>(puzzle);
        let is_known = puzzle == 0
            || (is_puzzle && puzzle < 1 << if version > 3 { 7 } else { 5 } && !has_placement);
        require(is_known, "its puzzle is unknown")?;
        let known_probability = hides_total.then(|| read_word(&mut next)).transpose()?;
        if has_promises {
            kept_clear = read_number(&mut next)?;
        }
        require(kept_clear <= size.area(), "too many cells are kept clear")?;
        let puzzle_seed = if has_seed { read_word(&mut next)? } else { 0 };
        require(has_seed == (is_fair && puzzle_seed != 0), "its puzzle is unknown")?;
        let mut header = Self {
            version,
            rules,
            size,
            topology,
            bitmaps: Bitmaps { holes, mines, state: [open, flags, questions], first_mines, given },
            strategy,
            history_limit: usize::try_from(limit).unwrap_or(usize::MAX),
            moves,
            undone,
            placement,
            kept_clear,
            is_puzzle,
            known_probability: known_probability.map(f64::from_bits),
            puzzle_seed,
            update_number: 0,
            redraws,
            list_len: 0,
        };
        if let Some(entry_len) = header.entry_len() {
            let entries = moves
                .saturating_add(redraws)
                .saturating_add(kept_clear + u64::from(header.has_start()));
            header.list_len = entries.saturating_mul(entry_len as u64);
        } else {
            (header.update_number, header.list_len) =
                (read_number(&mut next)?, read_number(&mut next)?);
        }
        Ok(header)
    }
}

/// The byte whose bits are `bits`, from the lowest.
fn pack<const N: usize>(bits: [bool; N]) -> u8 {
    (0..N).map(|i| u8::from(bits[i]) << i).sum()
}

/// The bits of a byte, from the lowest.
fn unpack<const N: usize>(byte: u8) -> [bool; N] {
    core::array::from_fn(|i| byte >> i & 1 == 1)
}
