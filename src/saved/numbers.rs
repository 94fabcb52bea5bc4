//! Whole numbers in a file, in as few bytes as they need.

use super::error::{LoadError, invalid, require};

/// A number in LEB128: seven bits a byte, the lowest first, with the top bit set on all but the
/// last.
pub(crate) fn number_bytes(number: u64) -> impl Iterator<Item = u8> {
    let rests = core::iter::successors(Some(number), |&rest| (rest >= 0x80).then_some(rest >> 7));
    rests.map(|rest| if rest >= 0x80 { rest as u8 | 0x80 } else { rest as u8 })
}

/// Reads what [`number_bytes`] gives, and refuses any longer form.
pub(crate) fn read_number<E: From<LoadError>>(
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

/// The difference `to - from` in zigzag encoding, which is small for cells that are near: 0, −1, 1,
/// −2 and so on become 0, 1, 2, 3.
pub(super) const fn step(from: u64, to: u64) -> u64 {
    if to >= from { 2 * (to - from) } else { 2 * (from - to) - 1 }
}

/// The index that lies a [`step`] away. A negative index wraps to one that no board has.
pub(super) const fn after_step(from: u64, step: u64) -> u64 {
    if step.is_multiple_of(2) {
        from.wrapping_add(step / 2)
    } else {
        from.wrapping_sub(step / 2 + 1)
    }
}

/// Reads eight bytes, the lowest first.
pub(crate) fn read_word<E>(next: &mut impl FnMut() -> Result<u8, E>) -> Result<u64, E> {
    (0..8).try_fold(0, |word, i| Ok(word | u64::from(next()?) << (8 * i)))
}
