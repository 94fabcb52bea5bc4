//! Taking a connected group out of a set of cells, a word at a time.

use alloc::collections::VecDeque;

use super::{Frame, Span, Spot, bits};
use crate::geometry::stencil::{Stencil, with_stencil};
use crate::memory::{self, OutOfMemory};

/// A set of cells that can be changed a word at a time, laid out as a [`Frame`] says.
pub(crate) trait Words {
    /// Whether the words of a line lie side by side, so that a walk should finish a line first.
    const IS_BY_LINES: bool = false;

    fn frame(&self) -> Frame;

    fn word_mut(&mut self, strip: usize, line: usize) -> &mut u64;
}

/// Runs of one word that have left the set, and whose neighbours are yet to be looked at.
struct Runs {
    strip: usize,
    line: usize,
    cells: u64,
}

/// A set of cells that is taken apart one group at a time.
///
/// A run of cells leaves the set as it enters the queue, so each is handled once and the whole
/// takes linear time. The walk goes breadth first, so the queue holds only the boundary of a group.
pub(crate) struct Walk<W> {
    pub cells: W,
    queue: VecDeque<Runs>,
}

impl<W: Words> Walk<W> {
    pub const fn new(cells: W) -> Self {
        Self { cells, queue: VecDeque::new() }
    }

    /// Removes every group that has a cell among `seeds`, which lie in one word.
    pub fn remove(&mut self, strip: usize, line: usize, seeds: u64) -> Result<(), OutOfMemory> {
        with_stencil!(self.cells.frame(), S => self.remove_by::<S>(strip, line, seeds))
    }

    fn remove_by<S: Stencil>(
        &mut self,
        strip: usize,
        line: usize,
        seeds: u64,
    ) -> Result<(), OutOfMemory> {
        self.take::<S>(strip, line, seeds, false)?;
        let frame = self.cells.frame();
        while let Some(runs) = self.queue.pop_front() {
            around_word::<S, _>(
                frame,
                (runs.strip, runs.line, runs.cells),
                false,
                #[inline(always)]
                |strip, line, cells| {
                    self.take::<S>(strip, line, cells, W::IS_BY_LINES && line == runs.line)
                },
            )?;
        }
        Ok(())
    }

    /// Moves the runs of one word that hold a seed from the set to the queue.
    #[inline(always)]
    fn take<S: Stencil>(
        &mut self,
        strip: usize,
        line: usize,
        seeds: u64,
        is_next: bool,
    ) -> Result<(), OutOfMemory> {
        let word = self.cells.word_mut(strip, line);
        if let seeds @ 1.. = seeds & *word {
            let runs = if S::JOINS_RUNS { bits::fill_runs(seeds, *word) } else { seeds };
            *word ^= runs;
            memory::reserve_queue(&mut self.queue, 8)?;
            if is_next {
                self.queue.push_front(Runs { strip, line, cells: runs });
            } else {
                self.queue.push_back(Runs { strip, line, cells: runs });
            }
        }
        Ok(())
    }
}

/// Calls [`around_word`] with `with_own` set. It is compiled once, for callers off the hot path.
pub(crate) fn visit_around_word(
    frame: Frame,
    word: (usize, usize, u64),
    visit: &mut dyn FnMut(usize, usize, u64) -> Result<(), OutOfMemory>,
) -> Result<(), OutOfMemory> {
    with_stencil!(frame, S => around_word::<S, _>(frame, word, true, visit))
}

/// Gives `visit` the neighbours of some cells of a word, as strip, line and bits. The
/// word itself is left out unless `with_own`, and another may come several times.
#[inline(always)]
pub(crate) fn around_word<S: Stencil, E>(
    frame: Frame,
    word: (usize, usize, u64),
    with_own: bool,
    mut visit: impl FnMut(usize, usize, u64) -> Result<(), E>,
) -> Result<(), E> {
    // The calls are written out, so that each is compiled for its own line.
    in_line::<S, E>(frame, word, -1, true, &mut visit)?;
    in_line::<S, E>(frame, word, 0, with_own, &mut visit)?;
    in_line::<S, E>(frame, word, 1, true, &mut visit)?;
    if S::REACH > 1 {
        in_line::<S, E>(frame, word, -2, true, &mut visit)?;
        in_line::<S, E>(frame, word, 2, true, &mut visit)?;
    }
    Ok(())
}

/// The part of [`around_word`] that lies `by` lines further on.
#[inline(always)]
fn in_line<S: Stencil, E>(
    frame: Frame,
    (strip, line, cells): (usize, usize, u64),
    by: isize,
    with_strip: bool,
    visit: &mut impl FnMut(usize, usize, u64) -> Result<(), E>,
) -> Result<(), E> {
    let ([across, along], width) = (frame.axes(), frame.strip_width(strip));
    let Some(line) = across.step(line, by) else { return Ok(()) };
    let from = |at| Span::of(if at == -by { cells } else { 0 });
    let (inside, [before, after]) = S::near(from, Span([S::odd(line); 3])).split(width);
    if with_strip {
        visit(strip, line, inside)?;
    }
    // Only the highest bits of `before` and the lowest of `after` can be set, so one word holds
    // both.
    for bit in bits::ones(before | after) {
        let offset = bit as isize + if bit < 32 { width as isize } else { -64 };
        if let Some(spot) = along.step(strip * 64, offset).map(|at| Spot::new(line, at)) {
            visit(spot.strip, line, 1 << spot.bit)?;
        }
    }
    Ok(())
}
