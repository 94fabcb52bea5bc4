//! The region around one cell.

use alloc::vec::Vec;

use super::{Region, pack, words_in_row};
use crate::geometry::{Pos, Size, Topology};
use crate::grid::{Grid, GridError};
use crate::memory;
use crate::plane::bits::ones;
use crate::plane::{Frame, Spot, Walk, Words};

impl<T> Grid<T> {
    /// The cells that can be reached from `start` through values that `is_inside` accepts.
    /// It is empty if the value at `start` is refused.
    ///
    /// It works on 64 cells at a time, so `is_inside` may be asked about cells that are never
    /// reached, though about none twice. It takes two bits for each cell of the grid.
    ///
    /// ```
    /// use minegrid::{Grid, Topology};
    ///
    /// let mut map = Grid::from_rows("..#.\n.#..".lines().map(str::chars))?;
    /// for pos in map.flood((0, 0), Topology::ORTHOGONAL, |&c| c == '.')?.positions() {
    ///     map[pos] = '~';
    /// }
    /// assert_eq!(map.to_string(), "~~#.\n~#..");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GridError`] if `start` is off the grid, the size does not allow the wrap, or memory
    /// runs out.
    pub fn flood(
        &self,
        start: impl Into<Pos>,
        topology: Topology,
        is_inside: impl FnMut(&T) -> bool,
    ) -> Result<Region, GridError> {
        let (start, size @ Size { rows, cols }) = (start.into(), self.size());
        drop(self.neighbours_in(start, topology)?);
        let frame = Frame { lines: rows, width: cols, turned: false, topology };
        let count = rows as u64 * words_in_row(size) as u64;
        let (words, asked) =
            (memory::filled(count, [0; 2])?, memory::filled(count.div_ceil(64), 0)?);

        let mut walk =
            Walk::new(Inside { frame, values: self.as_slice(), is_inside, words, asked });
        let Spot { strip, line, bit } = frame.spot(start)?;
        walk.remove(strip, line, 1 << bit)?;

        let (Inside { words, asked, .. }, mut region) = (walk.cells, Region::new(size));
        for (i, &asked) in asked.iter().enumerate() {
            for index in ones(asked).map(|bit| i * 64 + bit as usize) {
                if let reached @ 1.. = words[index][0] ^ words[index][1] {
                    region.add(index, reached)?;
                }
            }
        }
        Ok(region)
    }
}

/// The cells that are inside, each word worked out when it is first wanted.
struct Inside<'a, T, F> {
    frame: Frame,
    values: &'a [T],
    is_inside: F,
    /// Each word has two masks: the cells that are inside, and those of them not yet reached.
    words: Vec<[u64; 2]>,
    /// A bit for each word that is worked out.
    asked: Vec<u64>,
}

impl<T, F: FnMut(&T) -> bool> Inside<'_, T, F> {
    #[inline(never)]
    fn ask(&mut self, strip: usize, line: usize) -> u64 {
        let values = &self.values[line * self.frame.width + strip * 64..];
        pack(values[..self.frame.strip_width(strip)].iter().map(&mut self.is_inside))
    }
}

impl<T, F: FnMut(&T) -> bool> Words for Inside<'_, T, F> {
    const IS_BY_LINES: bool = true;

    #[inline]
    fn frame(&self) -> Frame {
        self.frame
    }

    #[inline]
    fn word_mut(&mut self, strip: usize, line: usize) -> &mut u64 {
        let index = line * self.frame.strips() + strip;
        if self.asked[index / 64] >> (index % 64) & 1 == 0 {
            self.asked[index / 64] |= 1 << (index % 64);
            self.words[index] = [self.ask(strip, line); 2];
        }
        &mut self.words[index][1]
    }
}
