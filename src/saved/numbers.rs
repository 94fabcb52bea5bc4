//! Whole numbers in a file, in as few bytes as they need.

use super::error::{LoadError, invalid, require};

/// Writes LEB128: seven bits a byte, the lowest first, with the top bit set on all but the last.
pub(super) fn write_number<E>(
    mut number: u64,
    put: &mut impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<(), E> {
    while number >= 0x80 {
        put(&[number as u8 | 0x80])?;
        number >>= 7;
    }
    put(&[number as u8])
}

pub(super) fn read_number<E: From<LoadError>>(
    next: &mut impl FnMut() -> Result<u8, E>,
) -> Result<u64, E> {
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

/// The way from one cell's index to another's as a number that is small if they are near: 0, −1,
/// 1, −2 and so on become 0, 1, 2, 3.
pub(super) const fn step(from: u64, to: u64) -> u64 {
    if to >= from { 2 * (to - from) } else { 2 * (from - to) - 1 }
}

/// The index that lies a [`step`] away. One that would be negative is past every board.
pub(super) const fn after_step(from: u64, step: u64) -> u64 {
    if step.is_multiple_of(2) {
        from.wrapping_add(step / 2)
    } else {
        from.wrapping_sub(step / 2 + 1)
    }
}

/// Reads eight bytes, the lowest first.
pub(super) fn read_word<E>(next: &mut impl FnMut() -> Result<u8, E>) -> Result<u64, E> {
    (0..8).try_fold(0, |word, i| Ok(word | u64::from(next()?) << (8 * i)))
}
