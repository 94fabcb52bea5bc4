//! The start of a saved game, which settles the length of the rest.

use alloc::vec::Vec;

use super::codes::{Coded, decode};
use super::error::{LoadError, invalid, require};
use crate::flood::RevealStrategy;
use crate::format::error::ReadErrorKind;
use crate::format::kind::SAVED_GAME as MAGIC;
use crate::format::options::Reader;
use crate::geometry::{Pos, Size, Topology};
use crate::placement::Recipe;
use crate::rules::{Difficulty, FirstReveal, Guesses, Mines, Terms};

pub(super) const CHECKSUM_LEN: usize = 4;
/// The magic, seven single bytes, two words and ten numbers of ten bytes.
pub(super) const MAX_LEN: u64 = 127;

// The bits of the contents byte above those of the four bitmaps.
const HAS_RECIPE: u8 = 1 << 4;
const BY_PROBABILITY: u8 = 1 << 5;
const NO_GUESS: u8 = 1 << 6;

// The bits of the extras byte of version 2.
const HAS_QUESTIONS: u8 = 1;
const HAS_START: u8 = 1 << 1;
const AUTO_FLAG: u8 = 1 << 2;
const AUTO_OPEN: u8 = 1 << 3;
/// Where the two bits of the rule for guesses lie.
const GUESSES: u8 = 4;
const HAS_GOALS: u8 = 1 << 6;
const HAS_FIRST_MINES: u8 = 1 << 7;
/// In the byte of goals, above the difficulty.
const HAS_THREE_BV: u8 = 1 << 2;

pub(super) struct Header {
    pub version: u8,
    /// Of its start, only whether it has one.
    pub terms: Terms,
    pub size: Size,
    pub topology: Topology,
    /// Which bitmaps follow: holes, mines, open cells, flags, question marks, first mines.
    pub bitmaps: [bool; 6],
    /// How many moves move mines. Each has one more bitmap, and one more entry.
    pub redraws: u64,
    pub strategy: RevealStrategy,
    pub history_limit: usize,
    pub moves: u64,
    /// How many of the moves, at the end, are undone.
    pub undone: u64,
    /// Its cells to keep clear are left out.
    pub recipe: Option<Recipe>,
    pub kept_clear: u64,
}

impl Header {
    pub fn bitmap_len(&self) -> u64 {
        self.size.area().div_ceil(8)
    }

    /// The bytes of a move or a cell to keep clear: the fewest that hold the last
    /// cell's index with the bits of a move's code below it.
    pub fn entry_len(&self) -> usize {
        ((self.size.area() << self.code_bits()) - 1).ilog2() as usize / 8 + 1
    }

    pub const fn code_bits(&self) -> u32 {
        if self.version == 1 { 3 } else { 4 }
    }

    /// Whether the file names the cell that a no-guess board was made for.
    pub fn has_no_guess_start(&self) -> bool {
        self.bitmaps[1] && self.recipe.as_ref().is_some_and(|recipe| recipe.no_guess)
    }

    /// The bytes that follow the header, saturating.
    pub fn rest_len(&self) -> u64 {
        let bitmaps = self.bitmaps.iter().filter(|&&is_there| is_there).count() as u64;
        let has_start = self.has_no_guess_start() || self.terms.start.is_some();
        let entries = self.moves.saturating_add(self.kept_clear + u64::from(has_start));
        let redraws = self.redraws.saturating_mul(self.bitmap_len() + self.entry_len() as u64);
        let fixed = redraws.saturating_add(bitmaps * self.bitmap_len() + CHECKSUM_LEN as u64);
        entries.saturating_mul(self.entry_len() as u64).saturating_add(fixed)
    }

    pub fn write<E>(&self, mut put: impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        let mut contents = (0..4).map(|i| u8::from(self.bitmaps[i]) << i).sum();
        if let Some(recipe) = &self.recipe {
            contents |= HAS_RECIPE;
            contents |= BY_PROBABILITY * u8::from(matches!(recipe.mines, Mines::Probability(_)));
            contents |= NO_GUESS * u8::from(recipe.no_guess);
        }
        put(&MAGIC)?;
        put(&[self.version, contents, self.strategy.code()])?;
        if self.version > 1 {
            let Terms { lives, auto_flag, auto_open, guesses, start } = self.terms;
            let extras = [
                (self.bitmaps[4], HAS_QUESTIONS),
                (start.is_some(), HAS_START),
                (auto_flag, AUTO_FLAG),
                (auto_open, AUTO_OPEN),
                (true, guesses.code() << GUESSES),
                (self.recipe.as_ref().is_some_and(Recipe::has_goals), HAS_GOALS),
                (self.bitmaps[5], HAS_FIRST_MINES),
            ];
            put(&[
                self.topology.code(),
                extras.iter().map(|&(is_set, bit)| u8::from(is_set) * bit).sum(),
            ])?;
            write_number(lives.into(), &mut put)?;
            if guesses != Guesses::Classic {
                write_number(self.redraws, &mut put)?;
            }
        }
        let size = self.size;
        // No limit becomes 0, whatever the width of `usize`.
        let limit = self.history_limit.wrapping_add(1) as u64;
        for number in [size.rows as u64, size.cols as u64, limit, self.moves, self.undone] {
            write_number(number, &mut put)?;
        }
        let Some(recipe) = &self.recipe else { return Ok(()) };
        let mines = match recipe.mines {
            Mines::Count(count) => count,
            Mines::Probability(probability) => probability.to_bits(),
        };
        put(&[recipe.first_reveal.code()])?;
        put(&recipe.seed.to_le_bytes())?;
        put(&mines.to_le_bytes())?;
        write_number(self.kept_clear, &mut put)?;
        if recipe.has_goals() {
            let difficulty = recipe.difficulty.map_or(0, Coded::code);
            put(&[difficulty | (HAS_THREE_BV * u8::from(recipe.three_bv.is_some()))])?;
        }
        let mut bounds = recipe.three_bv.into_iter().flat_map(<[u64; 2]>::from);
        bounds.try_for_each(|bound| write_number(bound, &mut put))
    }

    /// Reads a header from `next`, and checks it against the limits.
    pub fn read<E: From<LoadError>>(
        limits: &Reader,
        mut next: impl FnMut() -> Result<u8, E>,
    ) -> Result<Self, E> {
        for expected in MAGIC {
            if next()? != expected {
                return Err(LoadError::NotASavedGame.into());
            }
        }
        let version = next()?;
        if !(1..=2).contains(&version) {
            return Err(LoadError::Version { version }.into());
        }
        let contents = next()?;
        let known = if contents & HAS_RECIPE == 0 { 0x0f } else { 0x7f };
        require(contents & !known == 0, "its contents are unknown")?;
        let [has_holes, has_mines, has_open, has_flags] =
            [0, 1, 2, 3].map(|i| contents >> i & 1 == 1);
        // This is what ties the memory that a file takes to its length.
        require(has_mines || has_flags, "it has neither the mines nor the flags")?;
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
        let redraws = if is_fair { read_number(&mut next)? } else { 0 };
        let bitmaps =
            [has_holes, has_mines, has_open, has_flags, has(HAS_QUESTIONS), has(HAS_FIRST_MINES)];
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
            Reader::new().max_cells(limits.max_cells).quota().claim(rows, cols).map_err(
                |kind| match kind {
                    ReadErrorKind::TooManyCells { cells, limit } => {
                        LoadError::TooManyCells { cells, limit }
                    }
                    _ => invalid("the board has no cells"),
                },
            )?;
        let size = rectangle.size();
        let limit = read_number(&mut next)?.wrapping_sub(1);
        let (moves, undone) = (read_number(&mut next)?, read_number(&mut next)?);
        if moves > limits.max_moves {
            return Err(LoadError::TooManyMoves { moves, limit: limits.max_moves }.into());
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
        let history_limit = usize::try_from(limit).unwrap_or(usize::MAX);
        Ok(Self {
            version,
            terms,
            size,
            topology,
            bitmaps,
            redraws,
            strategy,
            history_limit,
            moves,
            undone,
            recipe,
            kept_clear,
        })
    }
}

fn read_recipe<E: From<LoadError>>(
    contents: u8,
    next: &mut impl FnMut() -> Result<u8, E>,
) -> Result<Recipe, E> {
    let first_reveal = decode(FirstReveal::ALL, next()?).ok_or(invalid("unknown protection"))?;
    let mut word =
        || (0..8).try_fold(0, |word, i| Ok::<_, E>(word | u64::from(next()?) << (8 * i)));
    let (seed, mines) = (word()?, word()?);
    let mines = match contents & BY_PROBABILITY {
        0 => Mines::Count(mines),
        _ => Mines::Probability(f64::from_bits(mines)),
    };
    let no_guess = contents & NO_GUESS != 0;
    Ok(Recipe {
        mines,
        first_reveal,
        no_guess,
        difficulty: None,
        three_bv: None,
        seed,
        keep_clear: Vec::new(),
    })
}

fn read_goals<E: From<LoadError>>(
    recipe: &mut Recipe,
    next: &mut impl FnMut() -> Result<u8, E>,
) -> Result<(), E> {
    let goals = next()?;
    require((1..2 * HAS_THREE_BV).contains(&goals), "its goals are unknown")?;
    recipe.difficulty = decode(Difficulty::ALL, goals % HAS_THREE_BV);
    if goals & HAS_THREE_BV != 0 {
        recipe.three_bv = Some((read_number(next)?, read_number(next)?));
    }
    Ok(())
}

/// LEB128: seven bits a byte, the lowest first, and the top bit set on all but the last.
fn write_number<E>(mut number: u64, put: &mut impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
    while number >= 0x80 {
        put(&[number as u8 | 0x80])?;
        number >>= 7;
    }
    put(&[number as u8])
}

fn read_number<E: From<LoadError>>(next: &mut impl FnMut() -> Result<u8, E>) -> Result<u64, E> {
    let mut number = 0;
    for shift in (0..64).step_by(7) {
        let byte = next()?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            let is_shortest = byte != 0 || shift == 0;
            require(is_shortest && number >> shift == byte.into(), "a number is malformed")?;
            return Ok(number);
        }
    }
    Err(invalid("a number is malformed").into())
}
