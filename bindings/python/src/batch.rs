//! Many boards that take a step together: the episodes and rewards of both environments.

use minegrid::{Cell, Grid, Minefield, MinefieldBuilder, Pos, Status};
use minegrid_bindings::{self as shared, Error, Result};
use pyo3::prelude::*;

use crate::{Board, Buffer, buffer, run};

struct Episode {
    game: Minefield,
    /// Of the next game.
    seed: u64,
    steps: usize,
    reward: f64,
    is_truncated: bool,
}

#[pyclass]
pub struct Batch {
    options: MinefieldBuilder,
    /// A game from a layout takes no seed.
    is_random: bool,
    episodes: Vec<Episode>,
    /// The codes of a covered board, and then of each episode's in a row of its own.
    covered: Vec<i8>,
    codes: Grid<i8>,
}

impl Batch {
    fn begin(&self, seed: u64) -> Result<Episode> {
        let options = self.options.clone();
        let game = if self.is_random { options.seed(seed) } else { options }.build()?;
        // A congruential step, so that the episodes of nearby seeds do not meet.
        let seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        Ok(Episode { game, seed, steps: 0, reward: 0.0, is_truncated: false })
    }

    fn act(&mut self, index: usize, action: usize) -> Result<()> {
        let (episode, len) = (&self.episodes[index], self.covered.len());
        let next = (episode.is_truncated || episode.game.status().is_over())
            .then(|| self.begin(episode.seed));
        let (episode, codes) =
            (&mut self.episodes[index], &mut self.codes.as_mut_slice()[index * len..][..len]);
        if let Some(next) = next {
            *episode = next?;
            codes.copy_from_slice(&self.covered);
            return Ok(());
        }
        let (cols, game) = (episode.game.size().cols, &mut episode.game);
        episode.reward = 0.0;
        if codes[action] == Cell::Covered.code() {
            let outcome = game.reveal((action / cols, action % cols))?;
            for (Pos { row, col }, cell) in game.changes().cells() {
                codes[row as usize * cols + col as usize] = cell.code();
            }
            let safe = game.layout().map_or(1, |layout| layout.safe_count().max(1));
            episode.reward = outcome.opened() as f64 / safe as f64 - outcome.mines_hit() as f64;
        }
        episode.steps += 1;
        episode.is_truncated = episode.steps >= len && !game.status().is_over();
        Ok(())
    }
}

#[pymethods]
impl Batch {
    /// One episode for each seed.
    #[new]
    fn new(py: Python<'_>, options: &str, seeds: Vec<u64>) -> PyResult<Self> {
        run(py, || {
            let options = shared::builder(options, 0)?.history_limit(0);
            let sample = options.clone().build()?;
            let (is_random, covered) =
                (sample.seed().is_some(), shared::Board::from(sample).cells(false)?);
            let mut codes = Grid::new(seeds.len(), covered.len(), 0)?;
            codes.rows_mut().for_each(|row| row.copy_from_slice(&covered));
            let mut batch = Self { options, is_random, episodes: Vec::new(), covered, codes };
            batch.episodes =
                seeds.into_iter().map(|seed| batch.begin(seed)).collect::<Result<_>>()?;
            Ok(batch)
        })
    }

    /// Takes a native `i64` for each episode. One that has ended starts again in place of its
    /// action. Gives the rewards, and a byte for each: 1 if lost, 2 if won, 3 if truncated.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: &[u8],
    ) -> PyResult<(Buffer<'py>, Buffer<'py>)> {
        let actions = actions.as_chunks().0.iter().map(|&bytes| i64::from_ne_bytes(bytes));
        run(py, || {
            let len = self.covered.len() as i64;
            if let Some(action) = actions.clone().find(|action| !(0..len).contains(action)) {
                return Err(Error::argument(format_args!(
                    "action {action} is no cell (0 to {})",
                    len - 1
                )));
            }
            (0..self.episodes.len())
                .zip(actions)
                .try_for_each(|(index, action)| self.act(index, action as usize))
        })?;
        let episodes: Vec<&Episode> = self.episodes.iter().collect();
        let end = |it: &Episode| match it.game.status() {
            Status::Lost => [1],
            Status::Won => [2],
            Status::Playing => [3 * u8::from(it.is_truncated)],
        };
        Ok((buffer(py, &episodes, |it| it.reward.to_ne_bytes())?, buffer(py, &episodes, end)?))
    }

    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Buffer<'py>> {
        buffer(py, self.codes.as_slice(), i8::to_ne_bytes)
    }

    fn snapshot(&self, py: Python<'_>, index: usize) -> PyResult<Board> {
        run(py, || {
            let episode =
                self.episodes.get(index).ok_or(Error::argument("there is no such board"))?;
            Ok(Board(shared::Board::Position(episode.game.view().to_snapshot()?.into())))
        })
    }
}
