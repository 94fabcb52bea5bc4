//! Tiles of 64×64 cells, and the masks that a flood needs for one.
//!
//! The loops here run down the words of a strip with no branch and no carried
//! state, so the compiler turns them into vector instructions. They are always
//! inlined, to be compiled for the instruction set that the caller has chosen.

use super::Obstacles;
use crate::geometry::stencil::Stencil;
use crate::plane::{Frame, NO_BITS, Plane, Spot, staggered};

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

/// The cells of a tile that a flood may open: covered, unflagged and no hole.
///
/// Every slice is cut to the tile's length. That lets the compiler drop the bounds
/// checks in the loops, which would otherwise leave their ends unvectorised.
pub(super) struct Openable<'a> {
    tile: Tile,
    mines: &'a Plane,
    open: &'a [u64],
    flags: &'a [u64],
    holes: &'a [u64],
    on_board: u64,
    /// Whether the board has no open cell, flag or hole, as at its first flood.
    is_bare: bool,
}

impl<'a> Openable<'a> {
    #[inline(always)]
    pub fn new(tile: Tile, obstacles: Obstacles<'a>, open: &'a [u64]) -> Self {
        let (shape, len) = (obstacles.layout.shape(), open.len());
        Self {
            tile,
            mines: obstacles.layout.plane(),
            open,
            flags: &tile.words(obstacles.flags)[..len],
            holes: &tile.words(shape.holes())[..len],
            is_bare: obstacles.is_untouched && obstacles.flags.is_none() && !shape.has_holes(),
            on_board: shape.frame().strip_mask(tile.strip()),
        }
    }

    /// Gives `take` each line, with the cells of `among` there that are openable.
    #[inline(always)]
    fn each(&self, among: impl Fn(usize) -> u64, mut take: impl FnMut(usize, u64)) {
        let len = self.open.len();
        if self.is_bare {
            for line in 0..len {
                take(line, among(line) & self.on_board);
            }
        } else {
            for line in 0..len {
                take(line, among(line) & self.word(line));
            }
        }
    }

    #[inline(always)]
    pub fn word(&self, line: usize) -> u64 {
        self.on_board & !(self.open[line] | self.flags[line] | self.holes[line])
    }

    /// Gives `take` each line, with its cells that a flood passes
    /// through: openable, and with no mine near.
    #[inline(always)]
    fn passable<S: Stencil>(&self, take: impl FnMut(usize, u64)) {
        let (len, mut spare) = (self.open.len(), None);
        let mines =
            self.mines.halo::<S>(self.tile.strip(), (self.tile.first_line(), len), &mut spare);
        self.each(
            #[inline(always)]
            |line| !mines.near(line),
            take,
        );
    }

    /// Writes the passable cells. Gives the bits that are set in every line.
    #[inline(always)]
    pub fn write_passable<S: Stencil>(&self, words: &mut [u64]) -> u64 {
        let (words, mut all) = (&mut words[..self.open.len()], u64::MAX);
        self.passable::<S>(|line, passable| (words[line], all) = (passable, all & passable));
        all
    }

    /// Turns the passable cells that stayed dry into those that were flooded.
    #[inline(always)]
    pub fn write_flooded<S: Stencil>(&self, dry: &[u64], flooded: &mut Flooded) {
        let len = self.open.len();
        let (dry, flooded) = (&dry[..len], flooded.lines::<S>(len));
        self.passable::<S>(|line, passable| flooded[line] = passable ^ dry[line]);
    }

    /// Writes the cells that open: the flooded ones and their neighbours.
    #[inline(always)]
    pub fn write_opened<S: Stencil>(&self, flooded: &Flooded, words: &mut [u64]) {
        let len = self.open.len();
        let (words, flooded) = (&mut words[..len], staggered::<S>(&flooded.0, len));
        let near = |line: usize| S::near(|by| flooded[(by + 2) as usize][line], S::odd(line));
        self.each(near, |line, cells| words[line] = cells);
    }

    /// Adds the cells that other tiles touched, which `sides` gives for each line and `ends`
    /// for the lines at the top and the bottom.
    #[inline(always)]
    pub fn add_touched(
        &self,
        words: &mut [u64],
        sides: impl Fn(usize) -> u64,
        ends: impl Iterator<Item = (usize, u64)>,
    ) {
        let words = &mut words[..self.open.len()];
        self.each(sides, |line, cells| words[line] |= cells);
        for (line, touched) in ends {
            words[line] |= touched & self.word(line);
        }
    }
}

/// Working space for the flooded cells of a tile, with empty lines before and after them.
pub(super) struct Flooded([u64; NO_BITS.len()]);

impl Flooded {
    pub const fn new() -> Self {
        Self(NO_BITS)
    }

    #[inline(always)]
    pub fn lines<S: Stencil>(&mut self, len: usize) -> &mut [u64] {
        self.0[S::REACH + len..][..S::REACH].fill(0);
        &mut self.0[S::REACH..][..len]
    }
}
