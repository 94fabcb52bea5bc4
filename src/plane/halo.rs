//! The *halo* of some words is what lies around them, in other strips or across a joined edge.

use core::array;
use core::marker::PhantomData;

use super::{NO_BITS, Plane, Span, Spot};
use crate::geometry::stencil::{Stencil, with_stencil};

/// A buffer for a halo that cannot be borrowed from the plane, because it crosses an edge.
pub(crate) type Scratch<const STRIPS: usize> = Option<[[u64; NO_BITS.len()]; STRIPS]>;

/// Up to 64 lines of a strip, with all that the stencil `S` sees around them.
pub(crate) struct Halo<'a, S> {
    /// The strip before, the strip itself and the strip after, each [staggered].
    /// All are cut to the same length, which lets the compiler drop the bounds checks.
    lines: [[&'a [u64]; 5]; 3],
    stencil: PhantomData<S>,
}

/// Five views of `len` lines, moved by -2 to 2 lines, so that one index finds a line and those
/// around it. `words` must have `S::REACH` more lines at each end. A view that would go past
/// that reach is never read, and repeats its neighbour.
#[inline(always)]
pub(crate) fn staggered<S: Stencil>(words: &[u64], len: usize) -> [&[u64]; 5] {
    let (reach, far) = (S::REACH, S::REACH.min(2));
    [
        &words[reach - far..][..len],
        &words[reach - 1..][..len],
        &words[reach..][..len],
        &words[reach + 1..][..len],
        &words[reach + far..][..len],
    ]
}

impl<'a, S: Stencil> Halo<'a, S> {
    /// The halo of a [window](Plane::window) of `len` lines, whose first line must be even.
    #[inline(always)]
    pub fn new([before, own, after]: [&'a [u64]; 3], len: usize) -> Self {
        let lines =
            [staggered::<S>(before, len), staggered::<S>(own, len), staggered::<S>(after, len)];
        Self { lines, stencil: PhantomData }
    }

    /// The cells of a line that are set or have a neighbour that is. Bits that stand
    /// for no cell mean nothing.
    #[inline(always)]
    pub fn near(&self, line: usize) -> u64 {
        let [before, own, after] = &self.lines;
        let near = S::near(
            #[inline(always)]
            |by| {
                let at = (by + 2) as usize;
                Span([before[at][line], own[at][line], after[at][line]])
            },
            Span::of(S::odd(line)),
        );
        near.middle()
    }
}

impl Plane {
    /// The words of `STRIPS` strips, starting with the one before `strip`. Each slice has `len`
    /// lines from `first`, at most 64, and `reach` more at each end. The board goes on for that
    /// reach past a joined edge, and is empty past any other.
    #[inline]
    pub fn window<'a, const STRIPS: usize>(
        &'a self,
        strip: usize,
        first: usize,
        len: usize,
        reach: usize,
        scratch: &'a mut Scratch<STRIPS>,
    ) -> [&'a [u64]; STRIPS] {
        let [across, along] = self.frame.axes();
        // A strip ends in one zero word, which stands for one line past an edge that is not joined.
        let zeros = usize::from(!across.wraps);
        let leaves_lines = first + zeros < reach || first + len + reach > across.len + zeros;
        let leaves_strips =
            along.wraps && (strip == 0 || (strip + STRIPS - 2) * 64 + reach > along.len);
        let mut window = [&NO_BITS[..len + 2 * reach]; STRIPS];
        if leaves_lines || leaves_strips {
            let copies = scratch.insert([NO_BITS; STRIPS]);
            self.gather(strip, first, len, reach, copies);
            return array::from_fn(|i| &copies[i][..len + 2 * reach]);
        }
        for (i, words) in window.iter_mut().enumerate() {
            if (1..=self.words.size().rows).contains(&(strip + i)) {
                *words = self.padded_lines(strip + i - 1, first + 1 - reach, len + 2 * reach - 2);
            }
        }
        window
    }

    /// Copies a [window](Self::window) that crosses the edge of the board into empty `copies`.
    #[inline(never)]
    fn gather(
        &self,
        strip: usize,
        first: usize,
        len: usize,
        reach: usize,
        copies: &mut [[u64; NO_BITS.len()]],
    ) {
        let [across, along] = self.frame.axes();
        let len = len.min(across.len - first);
        let copy = |strip: usize, to: &mut [u64; NO_BITS.len()]| {
            let words = self.strip(strip);
            to[reach..][..len].copy_from_slice(&words[first..][..len]);
            for i in (0..reach).chain(reach + len..len + 2 * reach) {
                to[i] = across.step(first, i as isize - reach as isize).map_or(0, |at| words[at]);
            }
        };
        for (i, to) in copies.iter_mut().enumerate() {
            if (1..=self.frame.strips()).contains(&(strip + i)) {
                copy(strip + i - 1, to);
            }
        }
        let (width, reach, mut words) = (along.len as i64, reach as i64, NO_BITS);
        for column in (-reach..0).chain(width..width + reach).filter(|_| along.wraps) {
            let place = usize::try_from(column.div_euclid(64) + 1 - strip as i64);
            let Some(to) = place.ok().and_then(|i| copies.get_mut(i)) else { continue };
            let from = Spot::new(0, column.rem_euclid(width) as usize);
            copy(from.strip, &mut words);
            for (to, word) in to.iter_mut().zip(&words) {
                *to |= (word >> from.bit & 1) << column.rem_euclid(64);
            }
        }
    }

    /// The word `by` lines from `line`, with at least the two cells on either side of it.
    /// Past a joined edge the board goes on, and past any other it is empty.
    #[inline(always)]
    pub(super) fn span(&self, strip: usize, line: usize, by: isize) -> Span {
        let [across, along] = self.frame.axes();
        let Some(line) = across.step(line, by) else { return Span::of(0) };
        let word = |strip| if strip < self.frame.strips() { self.word(strip, line) } else { 0 };
        let [mut before, mut own, mut after] =
            [word(strip.wrapping_sub(1)), word(strip), word(strip + 1)];
        if along.wraps && strip == 0 {
            let last = |back: usize| u64::from(self.get(Spot::new(line, along.len - back)));
            before = last(1) << 63 | last(2) << 62;
        }
        if let (true, left @ ..=65) = (along.wraps, along.len - strip * 64) {
            let first_two = u128::from(word(0) & 0b11) << left;
            (own, after) = (own | first_two as u64, after | (first_two >> 64) as u64);
        }
        Span([before, own, after])
    }

    /// Gives `visit` the [near](Halo::near) cells of every word, up to 64 lines at a time: a strip,
    /// the first of those lines, and a word for each.
    pub fn for_each_near(&self, visit: &mut dyn FnMut(usize, usize, &[u64])) {
        let (frame, mut near) = (self.frame, [0; 64]);
        for strip in 0..frame.strips() {
            for first in (0..frame.lines).step_by(64) {
                let near = &mut near[..(frame.lines - first).min(64)];
                let (len, scratch) = (near.len(), &mut None);
                let window = self.window(strip, first, len, frame.topology.reach(), scratch);
                with_stencil!(frame, S => {
                    let halo = Halo::<S>::new(window, len);
                    (0..len).for_each(|line| near[line] = halo.near(line));
                });
                visit(strip, first, near);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::geometry::{Pos, Size, Topology};
    use crate::plane::{Frame, Plane, Spot, bits};

    /// Stencils and shifted words must agree with the neighbours of one cell at a time.
    #[test]
    fn words_and_single_cells_agree_on_every_topology() {
        let sizes = [(6, 5), (6, 64), (8, 65), (6, 66), (6, 129), (66, 5), (130, 6), (65, 33)];
        for (&topology, (rows, cols)) in Topology::ALL.iter().flat_map(|t| sizes.map(|s| (t, s))) {
            let size = Size::new(rows, cols);
            let Ok(topology) = topology.fit(size) else {
                assert_eq!(rows % 2, 1);
                continue;
            };
            let frame = Frame { topology, ..Frame::new(size) };
            let is_set = |pos: Pos| (pos.row * 131 + pos.col).pow(2) % 251 < 30;
            let plane = Plane::from_fn(frame, is_set).unwrap();
            let check = |strip, line, near: u64| {
                let counts = plane.counts_around_word(strip, line);
                assert_eq!((near ^ plane.near_word(strip, line)) & frame.strip_mask(strip), 0);
                for bit in bits::ones(frame.strip_mask(strip)) {
                    let (spot, at) = (Spot { strip, line, bit }, bit as usize);
                    let pos = frame.pos(spot);
                    let count = frame.neighbours(pos).filter(|&pos| is_set(pos)).count() as u8;
                    assert_eq!((counts[at], plane.count_around(spot)), (count, count));
                    assert_eq!(near >> bit & 1 == 1, count > 0 || is_set(pos), "{topology} {pos}");
                }
            };
            plane.for_each_near(&mut |strip, first, near| {
                (first..).zip(near).for_each(|(line, &near)| check(strip, line, near));
            });
        }
    }
}
