//! The edge of a tile, and what a flood there does to the tiles around it.

use super::tile::Tile;
use crate::geometry::Axis;
use crate::geometry::stencil::Stencil;
use crate::plane::bits::low_bits;
use crate::plane::{Frame, Span};

/// On the left and on the right, bit `i` stands for line `i`.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(super) enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

use Side::{Bottom, Left, Right, Top};

/// Cells of a tile, so deep in from one side, that have a flooded neighbour outside it
/// or across a joined edge.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub tile: Tile,
    pub side: Side,
    pub depth: u32,
    pub cells: u64,
}

/// Some of the cells that have neighbours outside their tile: for each [`Side`], a word
/// for each depth. Where a tile is not that deep, the word is zero.
pub(super) struct Rim<S: Stencil>([S::Deep; 4]);

impl<S: Stencil> Rim<S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn empty() -> Self {
        Self(Default::default())
    }

    /// The whole rim of a whole tile.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn full() -> Self {
        Self::empty().zip(&Self::empty(), |_, _| u64::MAX)
    }

    /// The cells of `words` that lie on the rim of a tile `width` cells wide.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn of(words: &[u64], width: usize) -> Self {
        let mut rim = Self::empty();
        for depth in 0..S::REACH.min(words.len()) {
            *rim.at_mut(Top, depth) = words[depth];
            *rim.at_mut(Bottom, depth) = words[words.len() - 1 - depth];
        }
        for depth in 0..S::REACH.min(width) {
            let (mut left, mut right, last) = (0, 0, (width - 1 - depth) % 64);
            for (line, word) in words.iter().enumerate() {
                left |= (word >> depth & 1) << (line % 64);
                right |= (word >> last & 1) << (line % 64);
            }
            (*rim.at_mut(Left, depth), *rim.at_mut(Right, depth)) = (left, right);
        }
        rim
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn at(&self, side: Side, depth: usize) -> u64 {
        self.0[side as usize].as_ref().get(depth).copied().unwrap_or(0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn at_mut(&mut self, side: Side, depth: usize) -> &mut u64 {
        &mut self.0[side as usize].as_mut()[depth % S::REACH]
    }

    /// Both rims, merged word by word.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn zip(&self, other: &Self, merge: impl Fn(u64, u64) -> u64) -> Self {
        let mut rim = Self::empty();
        for side in [Top, Bottom, Left, Right] {
            for depth in 0..S::REACH {
                *rim.at_mut(side, depth) = merge(self.at(side, depth), other.at(side, depth));
            }
        }
        rim
    }

    /// The cells of a side at any depth, laid over each other.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn any(&self, side: Side) -> u64 {
        self.0[side as usize].as_ref().iter().fold(0, |any, word| any | word)
    }

    /// The cells of the left and right sides that lie in `line`, as a word.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sides_at(&self, line: usize, width: usize) -> u64 {
        let mut word = 0;
        for depth in 0..S::REACH {
            let bit = |side| self.at(side, depth) >> (line % 64) & 1;
            word |= bit(Left) << depth | bit(Right) << (width.wrapping_sub(1 + depth) % 64);
        }
        word
    }

    /// The cells of the top and the bottom, with their lines in a tile of `len` lines.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn ends(&self, len: usize) -> impl Iterator<Item = (usize, u64)> {
        (0..2 * S::REACH.min(len)).map(move |i| match (i / 2, i % 2) {
            (depth, 0) => (depth, self.at(Top, depth)),
            (depth, _) => (len - 1 - depth, self.at(Bottom, depth)),
        })
    }

    /// Lists what these cells of `from`, newly flooded, touch outside it.
    ///
    /// The lines above and below it take the corners too. A last tile may be narrower than
    /// the reach, so each line and each corner cell finds its tile by itself.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn spill(&self, from: Tile, frame: Frame, touches: &mut Touches) {
        let [across, along] = frame.axes();
        let is_inland = |axis: Axis, piece: u32| piece > 0 && piece as usize + 2 <= axis.len / 64;
        touches.len = 0;
        if is_inland(across, from.band) && is_inland(along, from.strip) {
            // Among whole tiles no edge matters, and with constants this compiles to a few shifts.
            self.spill_along([Axis { len: usize::MAX, wraps: false }; 2], from, 64, touches);
        } else {
            self.spill_along([across, along], from, frame.strip_width(from.strip()), touches);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn spill_along(
        &self,
        [across, along]: [Axis; 2],
        from: Tile,
        width: usize,
        touches: &mut Touches,
    ) {
        for out in 0..S::REACH {
            for (side, facing) in [(Top, Bottom), (Bottom, Top)] {
                let Some(to) = self.beyond(across, from.band, side, out) else { continue };
                let near =
                    S::near(|by| Span::of(self.seen(side, out, by)), Span([S::odd(to.at); 3]));
                let (cells, [before, after]) = near.split(width);
                let mut add = |strip, cells| {
                    let tile = Tile { strip, band: to.piece };
                    touches.add(Touch { tile, side: facing, depth: to.depth, cells });
                };
                add(from.strip, cells);
                for step in 0..S::REACH {
                    let corners = [
                        (-1 - step as isize, before >> (63 - step)),
                        ((width + step) as isize, after >> step),
                    ];
                    for (offset, bits) in corners {
                        if let Some(at) = along.step(from.strip() * 64, offset) {
                            add((at / 64) as u32, (bits & 1) << (at % 64));
                        }
                    }
                }
            }
            for (side, facing) in [(Left, Right), (Right, Left)] {
                let Some(to) = self.beyond(along, from.strip, side, out) else { continue };
                let near = S::Turned::near(|by| self.seen(side, out, by), S::Turned::odd(to.at));
                let cells = near & low_bits(across.len - from.first_line());
                let tile = Tile { strip: to.piece, ..from };
                touches.add(Touch { tile, side: facing, depth: to.depth, cells });
            }
        }
    }

    /// The line or column that lies `out` more than one past `side` of a tile, which is
    /// that `piece` of `axis`. `None` if there is none, or this side has no cell.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn beyond(&self, axis: Axis, piece: u32, side: Side, out: usize) -> Option<Beyond> {
        if self.any(side) == 0 {
            return None;
        }
        let (first, by) = (piece as usize * 64, out as isize + 1);
        let last_beside = |at: usize| (at | 63).min(axis.len - 1);
        let is_forward = matches!(side, Bottom | Right);
        let at =
            if is_forward { axis.step(last_beside(first), by) } else { axis.step(first, -by) }?;
        let depth = if is_forward { at % 64 } else { last_beside(at) - at };
        Some(Beyond { at, piece: (at / 64) as u32, depth: depth as u32 })
    }

    /// What lies `by` lines or columns further on than the one that is `out` past `side`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn seen(&self, side: Side, out: usize, by: isize) -> u64 {
        let inward = if matches!(side, Top | Left) { by } else { -by };
        self.at(side, (inward - 1 - out as isize) as usize)
    }
}

/// A line or a column: on the board, and as its band or strip and its depth there.
struct Beyond {
    at: usize,
    piece: u32,
    depth: u32,
}

/// What one visit touches. The knight fills it: twelve for each step of its reach.
pub(super) struct Touches {
    all: [Touch; 24],
    len: usize,
}

impl Touches {
    pub const fn new() -> Self {
        let none = Touch { tile: Tile { strip: 0, band: 0 }, side: Top, depth: 0, cells: 0 };
        Self { all: [none; _], len: 0 }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(&mut self, touch: Touch) {
        if touch.cells != 0 {
            self.all[self.len] = touch;
            self.len += 1;
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn as_slice(&self) -> &[Touch] {
        &self.all[..self.len]
    }
}
