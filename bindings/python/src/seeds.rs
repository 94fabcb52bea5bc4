//! The seeds of one board's games.

/// NumPy's `PCG64`, from which the single environment draws. A vector environment must draw the
/// same seeds, and a call to NumPy for each would take longer than the game takes to build.
#[derive(Clone, Copy, Default)]
pub struct Seeds {
    pub state: u128,
    pub increment: u128,
}

impl Seeds {
    pub fn draw(&mut self) -> u64 {
        const MULTIPLIER: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;
        self.state = self.state.wrapping_mul(MULTIPLIER).wrapping_add(self.increment);
        let folded = (self.state >> 64) as u64 ^ self.state as u64;
        folded.rotate_right((self.state >> 122) as u32)
    }
}
