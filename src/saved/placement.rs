//! The part of a header that says how random mines are drawn.

use alloc::vec::Vec;

use super::codes::{decode, encode};
use super::error::{LoadError, invalid, require};
use super::numbers::{number_bytes, read_number, read_word};
use crate::placement::Placement;
use crate::rules::{Difficulty, FirstReveal, Mines};

/// One byte holds the *goals*: the difficulty in its low bits, and this bit for a range of 3BV.
const HAS_THREE_BV: u8 = 1 << 2;

pub(super) fn write_placement(placement: &Placement, header: &mut Vec<u8>) {
    header.push(encode(FirstReveal::ALL, placement.first_reveal));
    header.extend(placement.seed.to_le_bytes());
    header.extend(placement.mines.to_stored().1.to_le_bytes());
    header.extend(number_bytes(placement.keep_clear.len() as u64));
    if placement.has_goals() {
        let difficulty = placement.difficulty.map_or(0, |level| 1 + encode(Difficulty::ALL, level));
        header.push(difficulty | (HAS_THREE_BV * u8::from(placement.three_bv.is_some())));
    }
    if let Some((least, most)) = placement.three_bv {
        header.extend(number_bytes(least).chain(number_bytes(most)));
    }
}

/// Reads a placement up to its count of cells to keep clear. [`read_goals`] reads the rest.
pub(super) fn read_placement<E: From<LoadError>>(
    by_probability: bool,
    no_guess: bool,
    next: &mut impl FnMut() -> Result<u8, E>,
) -> Result<Placement, E> {
    let first_reveal = decode(FirstReveal::ALL, next()?).ok_or(invalid("unknown protection"))?;
    let (seed, mines) = (read_word(next)?, Mines::from_stored(by_probability, read_word(next)?));
    let (difficulty, three_bv, keep_clear) = Default::default();
    Ok(Placement { mines, first_reveal, no_guess, difficulty, three_bv, seed, keep_clear })
}

pub(super) fn read_goals<E: From<LoadError>>(
    placement: &mut Placement,
    next: &mut impl FnMut() -> Result<u8, E>,
) -> Result<(), E> {
    let goals = next()?;
    require((1..2 * HAS_THREE_BV).contains(&goals), "its goals are unknown")?;
    placement.difficulty =
        (goals % HAS_THREE_BV).checked_sub(1).and_then(|code| decode(Difficulty::ALL, code));
    if goals & HAS_THREE_BV != 0 {
        placement.three_bv = Some((read_number(next)?, read_number(next)?));
    }
    Ok(())
}
