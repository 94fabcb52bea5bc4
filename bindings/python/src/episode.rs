//! One game of an environment: its rewards, and its end.

use minegrid::{Cell, Minefield, MinefieldBuilder, Pos};
use pyo3::pybacked::PyBackedBytes;

use crate::error::Result;
use crate::game;
use crate::output::File;
use crate::seeds::Seeds;

pub struct Episode {
    pub game: Minefield,
    /// The source of the games after this one.
    pub seeds: Seeds,
    pub steps: u64,
    /// The cells that are open and have earned no reward yet, as those of a fixed start are.
    unpaid: u64,
    /// The reward of the last step.
    pub reward: f64,
}

/// An episode as it is pickled: the saved game, its two fields of `Seeds`, the steps, and the
/// unpaid cells.
pub type Saved<Bytes> = (Bytes, (u128, u128), u64, u64);

impl Episode {
    /// A safe start is opened at once, since an observation has no other way to show it.
    pub fn begin(builder: MinefieldBuilder, seeds: Seeds) -> Result<Self> {
        let mut game = builder.history_limit(0).build()?;
        let start = game.view().safe_start();
        let unpaid = start.map(|pos| game.reveal(pos)).transpose()?.map_or(0, |it| it.opened());
        Ok(Self { game, seeds, steps: 0, unpaid, reward: 0.0 })
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { game: self.game.try_clone()?, ..*self })
    }

    pub fn save(&self) -> Result<Saved<File>> {
        let Seeds { state, increment } = self.seeds;
        Ok((game::to_bytes(&self.game)?, (state, increment), self.steps, self.unpaid))
    }

    pub fn load((game, (state, increment), steps, unpaid): Saved<PyBackedBytes>) -> Result<Self> {
        let (game, seeds) = (Minefield::from_bytes(&game)?, Seeds { state, increment });
        Ok(Self { game, seeds, steps, unpaid, reward: 0.0 })
    }

    /// Reveals a covered cell, and says whether that changed the game.
    #[inline]
    pub fn step(&mut self, pos: Pos) -> Result<bool> {
        let game = &mut self.game;
        let can_open = !game.status().is_over() && game.cell(pos) == Some(Cell::Covered);
        let outcome = can_open.then(|| game.reveal(pos)).transpose()?;
        let (opened, hit) = outcome.map_or((0, 0), |it| (it.opened(), it.mines_hit()));
        let safe = game.layout().map_or(1, |layout| layout.safe_count().max(1));
        self.reward = (self.unpaid + opened) as f64 / safe as f64 - hit as f64;
        (self.steps, self.unpaid) = (self.steps + 1, 0);
        Ok(can_open)
    }

    /// A game that its start has won still takes one step, since a reset cannot tell of an end.
    pub fn is_terminated(&self) -> bool {
        self.steps > 0 && self.game.status().is_over()
    }

    /// Like Gymnasium's `TimeLimit`, `max_steps` also truncates a step that ends the game.
    pub fn is_truncated(&self, max_steps: u64) -> bool {
        self.steps >= max_steps
            || self.steps >= self.game.size().area() && !self.game.status().is_over()
    }
}
