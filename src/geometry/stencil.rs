//! A *stencil* finds the neighbours of a [`Topology`](super::Topology) for 64 cells at once, by
//! shifts.
//!
//! Cells lie in *lines*, which are the board's rows or, if it is *turned*, its columns.
//! Bit 0 of a word is the first cell along its line. Edges and wraps are left to the caller.

use core::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

/// Cells of one line, or of several lines in the lanes of a vector.
pub(crate) trait Word:
    Copy
    + BitOr<Output = Self>
    + BitAnd<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}

impl Word for u64 {}

/// One kind of topology, as a type, so that loops are compiled for it.
pub(crate) trait Stencil: Sized + 'static {
    /// How far apart two neighbours can be, in lines or in cells along a line.
    const REACH: usize = 1;
    /// Whether cells that are side by side in a line are neighbours.
    const JOINS_RUNS: bool = true;
    /// Whether the neighbours are the eight cells around.
    const IS_KING: bool = false;

    /// The cells of a word of `line` that lie in odd rows. Only hexagons need to know.
    #[inline(always)]
    fn odd(_line: usize) -> u64 {
        0
    }

    /// The cells of a line that are set or have a neighbour that is. `line(n)` gives the line at
    /// offset `n` from this one, and `odd` is as from [`odd`](Self::odd).
    fn near<W: Word>(line: impl Fn(isize) -> W, odd: W) -> W;

    /// The cells of line `to` that are neighbours of `cells`, which lie `lines` before it.
    #[inline(always)]
    fn reached(cells: u64, lines: isize, to: usize) -> u64 {
        Self::near(|at| if at == -lines { cells } else { 0 }, Self::odd(to))
    }
}

/// The cells `by` before or after a set one.
#[inline(always)]
fn sides<W: Word>(word: W, by: u32) -> W {
    word << by | word >> by
}

/// Takes each cell from `odd` where `is_odd` is set, and from `even` elsewhere.
#[inline(always)]
fn by_row<W: Word>(is_odd: W, even: W, odd: W) -> W {
    even ^ (even ^ odd) & is_odd
}

pub(crate) enum King {}

impl Stencil for King {
    const IS_KING: bool = true;

    #[inline(always)]
    fn near<W: Word>(line: impl Fn(isize) -> W, _: W) -> W {
        let any = line(-1) | line(0) | line(1);
        any | sides(any, 1)
    }
}

pub(crate) enum Orthogonal {}

impl Stencil for Orthogonal {
    #[inline(always)]
    fn near<W: Word>(line: impl Fn(isize) -> W, _: W) -> W {
        line(-1) | line(0) | line(1) | sides(line(0), 1)
    }
}

pub(crate) enum Hex {}

impl Stencil for Hex {
    #[inline(always)]
    fn odd(line: usize) -> u64 {
        (line as u64 & 1).wrapping_neg()
    }

    #[inline(always)]
    fn near<W: Word>(line: impl Fn(isize) -> W, odd: W) -> W {
        let beside = line(-1) | line(1);
        Orthogonal::near(line, odd) | by_row(odd, beside << 1, beside >> 1)
    }
}

pub(crate) enum TurnedHex {}

impl Stencil for TurnedHex {
    #[inline(always)]
    fn odd(_: usize) -> u64 {
        0xaaaa_aaaa_aaaa_aaaa
    }

    #[inline(always)]
    fn near<W: Word>(line: impl Fn(isize) -> W, odd: W) -> W {
        by_row(odd, sides(line(-1), 1), sides(line(1), 1)) | Orthogonal::near(line, odd)
    }
}

pub(crate) enum Knight {}

impl Stencil for Knight {
    const JOINS_RUNS: bool = false;
    const REACH: usize = 2;

    #[inline(always)]
    fn near<W: Word>(line: impl Fn(isize) -> W, _: W) -> W {
        line(0) | sides(line(-2) | line(2), 1) | sides(line(-1) | line(1), 2)
    }
}

/// Evaluates `$body` with `$S` as the [`Stencil`] for the `topology` and `turned` of a frame.
macro_rules! with_stencil {
    ($frame:expr, $S:ident => $body:expr) => {{
        use $crate::geometry::{Kind, stencil::*};
        match ($frame.topology.kind, $frame.turned) {
            (Kind::King, _) => with_stencil!(@ King, $S, $body),
            (Kind::Orthogonal, _) => with_stencil!(@ Orthogonal, $S, $body),
            (Kind::Hex, false) => with_stencil!(@ Hex, $S, $body),
            (Kind::Hex, true) => with_stencil!(@ TurnedHex, $S, $body),
            (Kind::Knight, _) => with_stencil!(@ Knight, $S, $body),
        }
    }};
    (@ $stencil:ty, $S:ident, $body:expr) => {{
        type $S = $stencil;
        $body
    }};
}

pub(crate) use with_stencil;
