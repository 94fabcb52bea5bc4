//! What several test programs share.
#![allow(dead_code, reason = "each test program uses a part")]

pub mod model;
pub mod program;
pub mod space;

use minegrid::{MineLayout, Minefield};
use proptest::test_runner::{Config, RngSeed};

/// A layout from rows of `*`, `.` and `~`, separated by `/`.
pub fn layout(rows: &str) -> MineLayout {
    rows.replace('/', "\n").parse().unwrap()
}

pub fn game(rows: &str) -> Minefield {
    Minefield::from_layout(layout(rows))
}

/// What the player sees, with `/` between the rows.
pub fn seen(game: &Minefield) -> String {
    game.view().to_string().replace('\n', "/")
}

/// Settings under which a property test runs the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

/// A small generator for test boards (SplitMix64), apart from the crate's own.
pub struct Dice(pub u64);

impl Dice {
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ z >> 31
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.word() % bound as u64) as usize
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    /// The name of one of the sixteen topologies.
    pub fn topology(&mut self) -> String {
        space::topologies().swap_remove(self.below(16))
    }

    /// A [`board`](Self::board) with its topology's line, enlarged if that needs it.
    pub fn board_in(
        &mut self,
        topology: &str,
        (rows, cols): (usize, usize),
        mines: usize,
        holes: usize,
    ) -> String {
        let (rows, cols) = space::Space::enlarge(rows, cols, topology);
        format!("{}/topology: {topology}", self.board(rows, cols, mines, holes))
    }

    /// Rows of `*`, `.` and `~`, with at least one cell.
    pub fn board(&mut self, rows: usize, cols: usize, mines: usize, holes: usize) -> String {
        let kept = (self.below(rows), self.below(cols));
        let mut cell = |at| match (at != kept && self.percent(holes), self.percent(mines)) {
            (true, _) => '~',
            (false, true) => '*',
            (false, false) => '.',
        };
        let row = |row| (0..cols).map(|col| cell((row, col))).collect::<String>();
        (0..rows).map(row).collect::<Vec<_>>().join("/")
    }
}
