//! Many boards that take a step together, for both environments.

use minegrid::{Grid, Guesses, Pos, Size, Status};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::argument::{Argument, Object};
use crate::episode::{Episode, Saved};
use crate::error::{Error, Result};
use crate::game::opening_pace;
use crate::options::{GameOptions, Keywords};
use crate::output::{self, Buffer};
use crate::seeds::Seeds;
use crate::seen::Position;

/// A board to reset: its index, the seed of its game unless that is to be drawn, and the two
/// fields of new `Seeds` unless it keeps its own.
type Reset = (usize, Option<u64>, Option<(u128, u128)>);

/// Whatever can fail or take long is done apart from the boards, which take the new episodes only
/// once all have succeeded.
#[pyclass]
pub struct Batch {
    options: GameOptions,
    max_steps: u64,
    size: Size,
    episodes: Vec<Episode>,
    /// The cells of any game before its first move.
    first_codes: Grid<i8>,
    /// Each episode's cells, in a row of its own.
    codes: Grid<i8>,
}

/// A game with these options, from `seed` or else from the next of `seeds`.
fn begin(
    py: Python<'_>,
    options: &GameOptions,
    seed: Option<u64>,
    mut seeds: Seeds,
) -> Result<Episode> {
    py.check_signals()?;
    if !options.is_random {
        output::check_room(options.size)?;
    }
    let (builder, drawn) = (options.builder.clone(), seeds.draw());
    let builder = if options.is_random { builder.seed(seed.unwrap_or(drawn)) } else { builder };
    options.building_pace.run(py, move || Episode::begin(builder, seeds))
}

impl Batch {
    /// A copy of `episode` after a step.
    fn try_step(&self, py: Python<'_>, episode: &Episode, pos: Pos) -> Result<Episode> {
        py.check_signals()?;
        let mut episode = episode.try_clone()?;
        let pace = opening_pace(&episode.game, self.options.placing_pace);
        pace.run(py, move || episode.step(pos).map(|_| episode))
    }

    /// Takes episodes that have just begun, or are one step on.
    fn take(&mut self, episodes: Vec<(usize, Episode)>) {
        for (index, episode) in episodes {
            if episode.steps == 0 {
                let first = self.first_codes.as_slice();
                self.codes.as_mut_slice()[index * first.len()..][..first.len()]
                    .copy_from_slice(first);
            }
            self.episodes[index] = episode;
            self.show_changes(index);
        }
    }

    fn show_changes(&mut self, index: usize) {
        let Size { rows, cols } = self.size;
        let codes = &mut self.codes.as_mut_slice()[index * rows * cols..];
        for (Pos { row, col }, cell) in self.episodes[index].game.changes().cells() {
            codes[row as usize * cols + col as usize] = cell.code();
        }
    }

    fn has_ended(&self, episode: &Episode) -> bool {
        episode.is_terminated() || episode.is_truncated(self.max_steps)
    }
}

#[pymethods]
impl Batch {
    /// The boards mean nothing until they are reset.
    #[new]
    fn new(keywords: &Keywords<'_>, count: usize, max_steps: Option<u64>) -> Result<Self> {
        let options = GameOptions::new(keywords)?;
        let mut sample = begin(keywords.py(), &options, Some(0), Seeds::default())?;
        sample.game.restart();
        let (size, max_steps) = (sample.game.size(), max_steps.unwrap_or(u64::MAX));
        let mut first_codes = Grid::new(size.rows, size.cols, 0)?;
        sample.game.view().read_codes(first_codes.as_mut_slice())?;
        let codes = Grid::new(count, size.area() as usize, 0)?;
        let mut episodes = Vec::new();
        episodes.try_reserve_exact(count).map_err(|_| PyMemoryError::new_err("too many boards"))?;
        for _ in 0..count {
            episodes.push(sample.try_clone()?);
        }
        Ok(Self { options, max_steps, size, episodes, first_codes, codes })
    }

    fn size(&self) -> (usize, usize) {
        (self.size.rows, self.size.cols)
    }

    fn save(&self) -> Result<Vec<Saved>> {
        self.episodes.iter().map(Episode::save).collect()
    }

    fn load(&mut self, saved: Vec<Saved>) -> Result<()> {
        for ((episode, codes), saved) in
            self.episodes.iter_mut().zip(self.codes.rows_mut()).zip(saved)
        {
            *episode = Episode::load(saved)?;
            episode.game.view().read_codes(codes)?;
        }
        Ok(())
    }

    fn has_any_ended(&self) -> bool {
        self.episodes.iter().any(|episode| self.has_ended(episode))
    }

    fn reset(&mut self, py: Python<'_>, boards: Vec<Reset>) -> Result<()> {
        let begun = boards.into_iter().map(|(index, seed, seeds)| {
            let seeds = seeds.map(|(state, increment)| Seeds { state, increment });
            Ok((
                index,
                begin(py, &self.options, seed, seeds.unwrap_or(self.episodes[index].seeds))?,
            ))
        });
        self.take(begun.collect::<Result<_>>()?);
        Ok(())
    }

    /// Takes a native `i64` for each board. One that has ended begins again instead. It gives the
    /// rewards, and three rows of booleans: terminated, truncated and won.
    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> Result<(Buffer<'py>, Buffer<'py>)> {
        let (count, area, cols) = (self.episodes.len(), self.size.area(), self.size.cols as i64);
        let (mut tried, mut moves) = (Vec::new(), Vec::with_capacity(count));
        for (index, (episode, &action)) in
            self.episodes.iter().zip(actions.as_chunks().0).enumerate()
        {
            let action = i64::from_ne_bytes(action);
            if !(0..area as i64).contains(&action) {
                let message = format_args!("action {action} is no cell (0 to {})", area - 1);
                return Err(Error::argument(message));
            }
            let (game, pos) = (&episode.game, Pos::new(action / cols, action % cols));
            if self.has_ended(episode) {
                tried.push((index, begin(py, &self.options, None, episode.seeds)?));
            } else if game.layout().is_none() || game.guesses() != Guesses::Classic {
                tried.push((index, self.try_step(py, episode, pos)?));
            } else {
                moves.push((index, pos));
            }
        }
        // These moves place no mines and call no solver, so only a lack of memory can stop one.
        py.detach(|| -> Result<()> {
            for (index, pos) in moves {
                if self.episodes[index].step(pos)? {
                    self.show_changes(index);
                }
            }
            self.take(tried);
            Ok(())
        })?;
        let rewards = output::array(py, count as u64, |rewards| {
            rewards.iter_mut().zip(&self.episodes).for_each(|(to, it)| *to = it.reward);
            Ok(())
        })?;
        let ends = output::array(py, 3 * count as u64, |ends: &mut [u8]| {
            for (index, it) in self.episodes.iter().enumerate() {
                ends[index] = it.is_terminated().into();
                ends[count + index] = it.is_truncated(self.max_steps).into();
                ends[2 * count + index] =
                    (it.is_terminated() && it.game.status() == Status::Won).into();
            }
            Ok(())
        })?;
        Ok((rewards, ends))
    }

    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Buffer<'py>> {
        output::array(py, self.codes.len() as u64, |codes| {
            codes.copy_from_slice(self.codes.as_slice());
            Ok(())
        })
    }

    fn snapshot(&self, index: &Object<'_>) -> Result<Position> {
        let index = Argument::new("index", index);
        let episode = index.integer().ok().and_then(|index: usize| self.episodes.get(index));
        let boards = || index.refuse(&format!("0 to {}", self.episodes.len() - 1));
        Ok(episode.ok_or_else(boards)?.game.view().to_snapshot()?.into())
    }
}
