//! Many boards that take a step together, for both environments.

use minegrid::{Grid, Guesses, MineLayout, Pos, Size, Status, Topology};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyByteArray;
use pyo3::types::PyDict;

use crate::argument::{Argument, Object};
use crate::episode::{Episode, Saved};
use crate::error::{Error, Place, Result};
use crate::game::opening_pace;
use crate::options::{GameOptions, Keywords};
use crate::output::{self, Buffer, File};
use crate::seeds::Seeds;
use crate::seen::Position;

/// A board to reset: its index, the seed of its game unless that is to be drawn, the two
/// fields of new `Seeds` unless it keeps its own, and a layout if its mines are given.
type Reset<'py> = (usize, Option<u64>, Option<(u128, u128)>, Option<Object<'py>>);

/// The rewards; three rows of booleans for terminated, truncated and won; and the cells before any
/// board began again in the same step, if one did.
type Stepped<'py> = (Buffer<'py>, Buffer<'py>, Option<Buffer<'py>>);

/// Whatever can fail or take long is done apart from the boards, which take the new episodes only
/// once all have succeeded.
#[pyclass]
pub struct Batch {
    keywords: Py<PyDict>,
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
    /// The options of a game with the mines of `layout`, on this batch's shape and with its rules.
    fn on_layout(&self, layout: &Object<'_>) -> Result<GameOptions> {
        let (py, given) = (layout.py(), Argument::new("layout", layout).layout()?);
        let shape = output::copy_shape(self.episodes[0].game.view().shape())?;
        let misfit = |message: String| Error::new("BuildError", "misfit", message).about("layout");
        let (size, topology) = (given.size(), given.shape().topology());
        if size != self.size {
            return Err(misfit(format!("expected a {} board, not {size}", self.size)));
        }
        // An array cannot show a topology or a hole, so it has the classic one and a safe cell.
        if ![Topology::KING, shape.topology()].contains(&topology) {
            return Err(misfit(format!("expected {}, not {topology}", shape.topology())));
        }
        let differs = |&pos: &Pos| {
            given
                .is_mine(pos)
                .map_or(shape.contains(pos), |is_mine| is_mine && !shape.contains(pos))
        };
        if let Some(pos) = size.positions().find(differs) {
            let message = format!("{pos} is a hole in only one of it and the environment");
            return Err(misfit(message).at(Some(Place::Cell(pos))));
        }
        let layout = MineLayout::from_fn(shape, |pos| given.is_mine(pos) == Some(true))?;
        GameOptions::on_layout(self.keywords.bind(py), layout)
    }

    /// The next game of a board. `draw` may give its seed, if it is called with the board's index.
    fn restart(&self, py: Python<'_>, index: usize, draw: Option<&Object<'_>>) -> Result<Episode> {
        let seed = draw.map(|draw| draw.call1((index,))?.extract()).transpose()?.flatten();
        begin(py, &self.options, seed, self.episodes[index].seeds)
    }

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
        let keywords = keywords.clone().unbind();
        Ok(Self { keywords, options, max_steps, size, episodes, first_codes, codes })
    }

    fn size(&self) -> (usize, usize) {
        (self.size.rows, self.size.cols)
    }

    fn save(&self) -> Result<Vec<Saved<File>>> {
        self.episodes.iter().map(Episode::save).collect()
    }

    fn load(&mut self, saved: Vec<Saved<PyBackedBytes>>) -> Result<()> {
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

    fn reset(&mut self, py: Python<'_>, boards: Vec<Reset<'_>>) -> Result<()> {
        let begun = boards.into_iter().map(|(index, seed, seeds, layout)| {
            let seeds = seeds.map(|(state, increment)| Seeds { state, increment });
            let seeds = seeds.unwrap_or(self.episodes[index].seeds);
            let given = layout.map(|layout| self.on_layout(&layout)).transpose()?;
            Ok((index, begin(py, given.as_ref().unwrap_or(&self.options), seed, seeds)?))
        });
        self.take(begun.collect::<Result<_>>()?);
        Ok(())
    }

    /// Takes a native `i64` for each board. One that has ended begins again instead, unless it is
    /// to `restart_at_once`, within the step that ends it. `draw` is as for `restart`.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: &[u8],
        restart_at_once: bool,
        draw: Option<&Object<'_>>,
    ) -> Result<Stepped<'py>> {
        let (count, area, cols) = (self.episodes.len(), self.size.area(), self.size.cols as i64);
        let (mut tried, mut restarted, mut moves) =
            (Vec::new(), Vec::new(), Vec::with_capacity(count));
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
                tried.push((index, self.restart(py, index, draw)?));
            } else if restart_at_once {
                let stepped = self.try_step(py, episode, pos)?;
                if self.has_ended(&stepped) {
                    restarted.push((index, self.restart(py, index, draw)?));
                }
                tried.push((index, stepped));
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
        let last_cells = (!restarted.is_empty()).then(|| self.cells(py)).transpose()?;
        self.take(restarted);
        Ok((rewards, ends, last_cells))
    }

    fn mine_array<'py>(&self, py: Python<'py>) -> PyResult<Buffer<'py>> {
        output::array(py, self.codes.len() as u64, |mines| {
            for (mines, it) in mines.chunks_mut(self.first_codes.len()).zip(&self.episodes) {
                if let Some(layout) = it.game.layout() {
                    output::mark_mines(layout, mines);
                }
            }
            Ok(())
        })
    }

    fn cells<'py>(&self, py: Python<'py>) -> Result<Buffer<'py>> {
        output::check_bytes(self.codes.len() as u64)?;
        Ok(PyByteArray::new(py, bytemuck::cast_slice(self.codes.as_slice())))
    }

    fn snapshot(&self, index: &Object<'_>) -> Result<Position> {
        let index = Argument::new("index", index);
        let episode = index.integer().ok().and_then(|index: usize| self.episodes.get(index));
        let boards = || index.refuse(&format!("0 to {}", self.episodes.len() - 1));
        Ok(episode.ok_or_else(boards)?.game.view().to_snapshot()?.into())
    }
}
