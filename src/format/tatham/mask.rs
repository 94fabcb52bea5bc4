//! The mask that keeps a game ID from giving its mines away at a glance.
//!
//! Each half of the bitmap is XORed with a stream of hashes of the other half.
//! A step undoes itself, so removing the mask takes the steps in reverse.

use alloc::string::ToString;
use alloc::vec::Vec;

use sha1_smol::Sha1;

use crate::file::packed::padding;

pub(super) fn apply(mut bitmap: Vec<u8>, bits: u64) -> Vec<u8> {
    mix_first_half(&mut bitmap);
    mix_second_half(&mut bitmap, bits);
    bitmap
}

pub(super) fn remove(mut bitmap: Vec<u8>, bits: u64) -> Vec<u8> {
    mix_second_half(&mut bitmap, bits);
    mix_first_half(&mut bitmap);
    bitmap
}

fn mix_first_half(bitmap: &mut [u8]) {
    let (first, second) = bitmap.split_at_mut(bitmap.len() / 2);
    mix(first, second);
}

fn mix_second_half(bitmap: &mut [u8], bits: u64) {
    let (first, second) = bitmap.split_at_mut(bitmap.len() / 2);
    mix(second, first);
    if let Some(last) = second.last_mut() {
        *last &= !padding(bits, 8);
    }
}

/// XORs `target` with SHA-1(`seed` + "0"), SHA-1(`seed` + "1") and so on. The
/// seed is hashed only once, or the time would be quadratic.
fn mix(target: &mut [u8], seed: &[u8]) {
    let seeded = Sha1::from(seed);
    for (counter, chunk) in target.chunks_mut(20).enumerate() {
        let mut hash = seeded.clone();
        hash.update(counter.to_string().as_bytes());
        chunk.iter_mut().zip(hash.digest().bytes()).for_each(|(byte, mask)| *byte ^= mask);
    }
}
