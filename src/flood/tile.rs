//! Tiles of 64×64 cells, and the masks that a flood needs for one.
//!
//! The loops here run down the words of a strip with no branch and no carried
//! state, so the compiler turns them into vector instructions. They are always
//! inlined, to be compiled for the instruction set that the caller has chosen.
#![expect(clippy::needless_range_loop, reason = "one index runs through a dozen slices")]

use super::Obstacles;
use crate::geometry::stencil::Stencil;
use crate::plane::{Frame, Halo, NO_BITS, Plane, Spare, Spot, staggered};

/// 64 lines of one strip, or the fewer that are left at its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Tile {
    pub strip: u32,
    pub band: u32,
}

impl Tile {
    #[inline(always)]
    pub fn holding(spot: Spot) -> Self {
        Self { strip: spot.strip as u32, band: (spot.line / 64) as u32 }
    }

    #[inline(always)]
    pub fn per_strip(frame: Frame) -> usize {
        frame.lines.div_ceil(64)
    }

    /// Tiles are numbered band by band.
    #[inline(always)]
    pub fn number(self, frame: Frame) -> usize {
        self.band as usize * frame.strips() + self.strip()
    }

    #[inline(always)]
    pub fn strip(self) -> usize {
        self.strip as usize
    }

    #[inline(always)]
    pub fn first_line(self) -> usize {
        self.band as usize * 64
    }

    #[inline(always)]
    pub fn len(self, frame: Frame) -> usize {
        (frame.lines - self.first_line()).min(64)
    }

    /// The words of a plane from this tile on; zeros if there is no plane.
    #[inline(always)]
    fn words(self, plane: Option<&Plane>) -> &[u64] {
        match plane {
            Some(plane) => &plane.strip(self.strip())[self.first_line()..],
            None => &NO_BITS,
        }
    }
}

/// The words of all planes for one tile.
///
/// Every slice is cut to the tile's length. That lets the compiler drop the bounds
/// checks in the loops, which would otherwise leave their ends unvectorised.
pub(super) struct TileWords<'a, S> {
    mines: Halo<'a, S>,
    open: &'a [u64],
    flags: &'a [u64],
    holes: &'a [u64],
    on_board: u64,
}

impl<'a, S: Stencil> TileWords<'a, S> {
    #[inline(always)]
    pub fn new(
        tile: Tile,
        obstacles: Obstacles<'a>,
        open: &'a [u64],
        spare: &'a mut Spare,
    ) -> Self {
        let (shape, len) = (obstacles.layout.shape(), open.len());
        Self {
            mines: obstacles.layout.plane().halo(tile.strip(), (tile.first_line(), len), spare),
            open,
            flags: &tile.words(obstacles.flags)[..len],
            holes: &tile.words(shape.holes())[..len],
            on_board: shape.frame().strip_mask(tile.strip()),
        }
    }

    /// The cells that a flood may open: covered, unflagged and no hole.
    #[inline(always)]
    fn openable(&self, line: usize) -> u64 {
        self.on_board & !(self.open[line] | self.flags[line] | self.holes[line])
    }

    /// The cells that a flood passes through: openable, and with no mine near.
    #[inline(always)]
    fn passable(&self, line: usize) -> u64 {
        self.openable(line) & !self.mines.near(line)
    }

    /// Writes the tile's passable cells, all of which are dry at first.
    #[inline(always)]
    pub fn write_passable(&self, dry: &mut [u64]) {
        let len = self.open.len();
        let dry = &mut dry[..len];
        for line in 0..len {
            dry[line] = self.passable(line);
        }
    }

    /// Turns the passable cells that stayed dry into the cells to open: the
    /// flooded ones, their neighbours, and those that other tiles touched, which `sides`
    /// gives for each line and `ends` for the lines at the top and the bottom.
    ///
    /// `scratch` is working space whose first words, as many as the reach, are zero.
    #[inline(always)]
    pub fn dry_to_opened(
        &self,
        words: &mut [u64],
        sides: impl Fn(usize) -> u64,
        ends: impl Iterator<Item = (usize, u64)>,
        scratch: &mut [u64; NO_BITS.len()],
    ) {
        let len = self.open.len();
        let (words, flooded) = (&mut words[..len], &mut scratch[S::REACH..][..len]);
        for line in 0..len {
            flooded[line] = self.passable(line) ^ words[line];
        }
        scratch[S::REACH + len..][..S::REACH].fill(0);
        let flooded = staggered::<S>(scratch, len);
        for line in 0..len {
            let near = S::near(|by| flooded[(by + 2) as usize][line], S::odd(line));
            words[line] = (near | sides(line)) & self.openable(line);
        }
        for (line, touched) in ends {
            words[line] |= touched & self.openable(line);
        }
    }
}
