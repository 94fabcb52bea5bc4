//! The part of a header that says how random mines are drawn.

use alloc::vec::Vec;

use super::codes::{Coded, decode};
use super::error::{LoadError, invalid, require};
use super::numbers::{read_number, read_word, write_number};
use crate::placement::Recipe;
use crate::rules::{Difficulty, FirstReveal, Mines};

// These bits of the contents byte lie above those of the four bitmaps.
pub(super) const HAS_RECIPE: u8 = 1 << 4;
pub(super) const BY_PROBABILITY: u8 = 1 << 5;
pub(super) const NO_GUESS: u8 = 1 << 6;
/// This bit is in the byte of goals, above the difficulty.
const HAS_THREE_BV: u8 = 1 << 2;

pub(super) fn write_recipe<E>(
    recipe: &Recipe,
    kept_clear: u64,
    put: &mut impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<(), E> {
    let mines = match recipe.mines {
        Mines::Count(count) => count,
        Mines::Probability(probability) => probability.to_bits(),
    };
    put(&[recipe.first_reveal.code()])?;
    put(&recipe.seed.to_le_bytes())?;
    put(&mines.to_le_bytes())?;
    write_number(kept_clear, put)?;
    if recipe.has_goals() {
        let difficulty = recipe.difficulty.map_or(0, Coded::code);
        put(&[difficulty | (HAS_THREE_BV * u8::from(recipe.three_bv.is_some()))])?;
    }
    recipe
        .three_bv
        .into_iter()
        .flat_map(<[u64; 2]>::from)
        .try_for_each(|bound| write_number(bound, put))
}

pub(super) fn read_recipe<E: From<LoadError>>(
    contents: u8,
    next: &mut impl FnMut() -> Result<u8, E>,
) -> Result<Recipe, E> {
    let first_reveal = decode(FirstReveal::ALL, next()?).ok_or(invalid("unknown protection"))?;
    let (seed, mines) = (read_word(next)?, read_word(next)?);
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

pub(super) fn read_goals<E: From<LoadError>>(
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
