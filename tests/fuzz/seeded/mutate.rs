//! Small random changes to sound inputs, the same on every run.

/// Bytes that mean something in a board's text, or lie at the end of a number's range.
const TELLING: &[u8] = b"\x00\x01\x7f\x80\xff\n\r\t ,:|[]*.~?-019FHx";

/// A generator of random numbers (SplitMix64).
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((z ^ z >> 31) % bound as u64) as usize
    }

    fn pick<'a, T>(&mut self, all: &'a [T]) -> &'a T {
        &all[self.below(all.len())]
    }
}

pub struct Mutator<'a> {
    seeds: &'a [Vec<u8>],
    dice: Dice,
}

impl<'a> Mutator<'a> {
    pub fn new(seeds: &'a [Vec<u8>]) -> Self {
        Self { seeds, dice: Dice(2026) }
    }

    /// One of the seeds, with one to three changes.
    pub fn next_input(&mut self) -> Vec<u8> {
        let mut input = self.dice.pick(self.seeds).clone();
        for _ in 0..*self.dice.pick(&[1, 1, 2, 3]) {
            if !input.is_empty() {
                self.change(&mut input);
            }
        }
        input
    }

    fn change(&mut self, input: &mut Vec<u8>) {
        let dice = &mut self.dice;
        let at = dice.below(input.len());
        match dice.below(8) {
            0 | 1 => input[at] ^= 1 << dice.below(8),
            2 => input[at] = *dice.pick(TELLING),
            3 => input[at] = *dice.pick(input),
            4 => input.insert(at, *dice.pick(TELLING)),
            5 => _ = input.drain(at..input.len().min(at + 1 + dice.below(8))),
            6 => input.truncate(at),
            _ => {
                let other = dice.pick(self.seeds);
                let piece = other.iter().skip(dice.below(other.len())).take(1 + dice.below(24));
                input.splice(at..at, piece.copied());
            }
        }
    }
}
