//! The settings for guessing that are found by experiment. `private-tests/tuning.rs` compares them.

#[derive(Clone, Copy, Debug)]
pub struct Tactics {
    /// The weights of the second and third safest next move, beside the safest. A
    /// position with several good moves is better than one with a single one.
    pub second_best: f64,
    pub third_best: f64,
    /// The worth of finding a safe cell, beyond its safety.
    pub progress: f64,
    /// The worth of a cell whose possible numbers split the layouts evenly.
    pub information: f64,
    /// The share of a cell's risk that is ignored where a coin toss would lose those layouts
    /// anyway.
    pub toss_credit: f64,
    /// Candidates whose scores are within this share of the best are looked at one move
    /// further, and that look gets the weight `far`.
    pub close: f64,
    pub far: f64,
    /// With at most this many layouts, the whole game tree is tried first.
    pub exact_layouts: f64,
    /// With at most this many, a narrow search is tried, of the `width` safest cells at each guess.
    pub narrow_layouts: f64,
    pub width: usize,
    /// The most units of the budget that a search may take.
    pub search_units: u64,
}

impl Tactics {
    pub const BEST: Self = Self {
        second_best: 0.2,
        third_best: 0.15,
        progress: 0.001,
        information: 0.03,
        toss_credit: 0.9,
        close: 0.02,
        far: 0.5,
        exact_layouts: 2000.0,
        narrow_layouts: 30_000.0,
        width: 2,
        search_units: 20_000_000,
    };

    /// No score is more than this times the cell's safety.
    pub fn highest_score(&self) -> f64 {
        1.0 + self.progress + self.information
    }
}
