//! The start of a saved game, which settles the length of the rest.

use alloc::vec::Vec;

use super::bitmap::{Bitmaps, MarkBitmaps};
use super::codes::{Coded, decode};
use super::error::{LoadError, invalid, require};
use super::numbers::{read_number, read_word, write_number};
use super::recipe::{BY_PROBABILITY, HAS_RECIPE, NO_GUESS, read_goals, read_recipe, write_recipe};
use crate::file::{Limits, ReadErrorKind};
use crate::flood::RevealStrategy;
use crate::geometry::{Pos, Size, Topology};
use crate::minefield::Minefield;
use crate::placement::Recipe;
use crate::rules::{Guesses, Mines, Terms};

/// The start of a saved game. Its first byte is no text, and as MBF the four would claim more
/// mines than cells.
pub(crate) const MAGIC: [u8; 4] = *b"\x89Mgs";
/// The only version that is written. All before it are read too.
const VERSION: u8 = 3;
pub(super) const CHECKSUM_LEN: usize = 4;
/// No header is longer than the magic, eight single bytes, three words and eleven numbers of ten bytes.
pub(super) const MAX_LEN: u64 = 146;

// The bits of the extras byte.
const HAS_QUESTIONS: u8 = 1;
const HAS_START: u8 = 1 << 1;
const AUTO_FLAG: u8 = 1 << 2;
const AUTO_OPEN: u8 = 1 << 3;
/// Where the two bits of the rule for guesses lie.
const GUESSES: u8 = 4;
const HAS_GOALS: u8 = 1 << 6;
const HAS_FIRST_MINES: u8 = 1 << 7;

// The bits of the puzzle byte. The three above them tell which bitmaps of given marks follow.
const IS_PUZZLE: u8 = 1;
const HIDES_TOTAL: u8 = 1 << 1;

pub(super) struct Header {
    pub version: u8,
    /// The rules of the game. The start cell comes later in the file, so `terms.start` only says
    /// whether there is one.
    pub terms: Terms,
    pub size: Size,
    pub topology: Topology,
    pub bitmaps: Bitmaps<bool>,
    pub strategy: RevealStrategy,
    pub history_limit: usize,
    pub moves: u64,
    /// How many of the moves, at the end, are undone.
    pub undone: u64,
    /// How the mines are drawn. The cells to keep clear come later, and only their count is here.
    pub recipe: Option<Recipe>,
    pub kept_clear: u64,
    pub is_puzzle: bool,
    /// The probability that the player of a puzzle knows in place of the total.
    pub known_probability: Option<f64>,
    pub update_number: u64,
    /// In version 2, how many moves move mines. Each has a bitmap, before the list of cells.
    pub redraws: u64,
    /// The bytes of the list of cells and moves.
    pub list_len: u64,
}

impl Header {
    /// The header of `game`, whose list is taken to be empty.
    pub fn of(game: &Minefield, bitmaps: Bitmaps<bool>) -> Self {
        let (recipe, is_puzzle) = (game.mines.recipe(), game.mines.given().is_some());
        Self {
            version: VERSION,
            terms: game.terms,
            size: game.size(),
            topology: game.shape().topology(),
            bitmaps,
            strategy: game.strategy(),
            history_limit: game.history_limit(),
            moves: game.history.entries().len() as u64,
            undone: game.redo_count() as u64,
            recipe: recipe.map(|recipe| Recipe { keep_clear: Vec::new(), ..*recipe }),
            kept_clear: recipe.map_or(0, |recipe| recipe.keep_clear.len() as u64),
            is_puzzle,
            known_probability: match game.mines() {
                Mines::Probability(probability) if is_puzzle => Some(probability),
                _ => None,
            },
            update_number: game.stamps.number,
            redraws: 0,
            list_len: 0,
        }
    }

    pub fn bitmap_len(&self) -> u64 {
        self.size.area().div_ceil(8)
    }

    /// How many of the low bits of an entry in the list hold the code of a move.
    pub const fn code_bits(&self) -> u32 {
        if self.version == 1 { 3 } else { 4 }
    }

    /// Before version 3 all entries have one length: the fewest bytes that hold the last cell's
    /// index above a code.
    pub fn entry_len(&self) -> Option<usize> {
        (self.version < 3)
            .then(|| ((self.size.area() << self.code_bits()) - 1).ilog2() as usize / 8 + 1)
    }

    /// Whether the file names the cell that a no-guess board was made for.
    pub fn has_no_guess_start(&self) -> bool {
        self.bitmaps.mines && self.recipe.as_ref().is_some_and(|recipe| recipe.no_guess)
    }

    /// Whether the list names a start cell, of either kind.
    pub fn has_start(&self) -> bool {
        self.has_no_guess_start() || self.terms.start.is_some()
    }

    /// The bytes that follow the header, saturating.
    pub fn rest_len(&self) -> u64 {
        let bitmaps =
            self.bitmaps.in_order().into_iter().filter(|&is_there| is_there).count() as u64;
        let bitmaps = self.redraws.saturating_add(bitmaps).saturating_mul(self.bitmap_len());
        bitmaps.saturating_add(self.list_len).saturating_add(CHECKSUM_LEN as u64)
    }

    pub fn write<E>(&self, mut put: impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        let Bitmaps { holes, mines, marks, first_mines, given } = self.bitmaps;
        let Terms { lives, auto_flag, auto_open, guesses, start } = self.terms;
        let has = |test: fn(&Recipe) -> bool| self.recipe.as_ref().is_some_and(test);
        let by_probability = has(|it| matches!(it.mines, Mines::Probability(_)));
        let contents = bits([holes, mines, marks.open, marks.flags])
            | bits_of([
                (has(|_| true), HAS_RECIPE),
                (by_probability, BY_PROBABILITY),
                (has(|it| it.no_guess), NO_GUESS),
            ]);
        let extras = bits_of([
            (marks.questions, HAS_QUESTIONS),
            (start.is_some(), HAS_START),
            (auto_flag, AUTO_FLAG),
            (auto_open, AUTO_OPEN),
            (true, guesses.code() << GUESSES),
            (has(Recipe::has_goals), HAS_GOALS),
            (first_mines, HAS_FIRST_MINES),
        ]);
        put(&MAGIC)?;
        put(&[VERSION, contents, self.strategy.code(), self.topology.code(), extras])?;
        // No limit becomes 0, whatever the width of `usize`.
        let (size, limit) = (self.size, self.history_limit.wrapping_add(1) as u64);
        for number in
            [lives.into(), size.rows as u64, size.cols as u64, limit, self.moves, self.undone]
        {
            write_number(number, &mut put)?;
        }
        if let Some(recipe) = &self.recipe {
            write_recipe(recipe, self.kept_clear, &mut put)?;
        }
        let hides_total = self.known_probability.is_some();
        put(&[bits([self.is_puzzle, hides_total, given.open, given.flags, given.questions])])?;
        self.known_probability.iter().try_for_each(|it| put(&it.to_le_bytes()))?;
        write_number(self.update_number, &mut put)?;
        write_number(self.list_len, &mut put)
    }

    /// Reads a header from `next`, and checks it against the limits.
    pub fn read<E: From<LoadError>>(
        limits: Limits,
        mut next: impl FnMut() -> Result<u8, E>,
    ) -> Result<Self, E> {
        for expected in MAGIC {
            if next()? != expected {
                return Err(LoadError::NotASavedGame.into());
            }
        }
        let version = next()?;
        if !(1..=VERSION).contains(&version) {
            return Err(LoadError::Version { version }.into());
        }
        let contents = next()?;
        let known = if contents & HAS_RECIPE == 0 { 0x0f } else { 0x7f };
        require(contents & !known == 0, "its contents are unknown")?;
        let [holes, mines, open, flags] = [0, 1, 2, 3].map(|i| contents >> i & 1 == 1);
        // This is what ties the memory that a file takes to its length.
        require(mines || flags, "it has neither the mines nor the flags")?;
        let strategy = decode(RevealStrategy::ALL, next()?).ok_or(invalid("unknown strategy"))?;
        let (topology, extras, lives) =
            if version > 1 { (next()?, next()?, read_number(&mut next)?) } else { (0, 0, 1) };
        let has = |bit: u8| extras & bit != 0;
        let guesses =
            decode(Guesses::ALL, extras >> GUESSES & 3).ok_or(invalid("its extras are unknown"))?;
        let is_fair = guesses != Guesses::Classic;
        let is_known =
            (is_fair || !has(HAS_FIRST_MINES)) && (contents & HAS_RECIPE != 0 || !has(HAS_GOALS));
        require(is_known, "its extras are unknown")?;
        let redraws = if is_fair && version == 2 { read_number(&mut next)? } else { 0 };
        let terms = Terms {
            lives: lives.try_into().map_err(|_| invalid("it has too many lives"))?,
            auto_flag: has(AUTO_FLAG),
            auto_open: has(AUTO_OPEN),
            guesses,
            start: has(HAS_START).then(Pos::default),
        };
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

        let (mut recipe, mut kept_clear) = (None, 0);
        if contents & HAS_RECIPE != 0 {
            let recipe = recipe.insert(read_recipe(contents, &mut next)?);
            kept_clear = read_number(&mut next)?;
            require(kept_clear <= size.area(), "too many cells are kept clear")?;
            if has(HAS_GOALS) {
                read_goals(recipe, &mut next)?;
            }
        }
        let puzzle = if version > 2 { next()? } else { 0 };
        let is_puzzle = puzzle & IS_PUZZLE != 0;
        require(
            puzzle == 0 || (is_puzzle && puzzle < 1 << 5 && recipe.is_none()),
            "its puzzle is unknown",
        )?;
        let given = |bit: u8| puzzle >> bit & 1 == 1;
        let bitmaps = Bitmaps {
            holes,
            mines,
            marks: MarkBitmaps { open, flags, questions: has(HAS_QUESTIONS) },
            first_mines: has(HAS_FIRST_MINES),
            given: MarkBitmaps { open: given(2), flags: given(3), questions: given(4) },
        };
        let known_probability =
            (puzzle & HIDES_TOTAL != 0).then(|| read_word(&mut next)).transpose()?;
        let mut header = Self {
            version,
            terms,
            size,
            topology,
            bitmaps,
            strategy,
            history_limit: usize::try_from(limit).unwrap_or(usize::MAX),
            moves,
            undone,
            recipe,
            kept_clear,
            is_puzzle,
            known_probability: known_probability.map(f64::from_bits),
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
fn bits<const N: usize>(bits: [bool; N]) -> u8 {
    (0..N).map(|i| u8::from(bits[i]) << i).sum()
}

/// The byte that has each of some bits for which the condition holds.
fn bits_of<const N: usize>(bits: [(bool, u8); N]) -> u8 {
    bits.into_iter().filter_map(|(holds, bit)| holds.then_some(bit)).sum()
}
