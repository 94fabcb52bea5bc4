//! The kernel for broad fronts: it floods a *block* of 8×4 tiles with vector instructions.
//!
//! A band of the block is loaded only once the flood reaches it, and only the lines that change are
//! opened. So it costs little to come back to a block, as a ragged flood often does.

use alloc::vec::Vec;
use core::ops::Range;
use core::{array, mem};

use super::front::Front;
use super::quad::{self, Band, Quad, QuadSets};
use super::sweep::{self, PADDING};
use super::tile::{BLOCK_STRIPS, Tile};
use super::vectors::vectorised;
use crate::geometry::stencil::with_stencil;
use crate::memory::{self, OutOfMemory};
use crate::plane::Span;
use crate::plane::bits::{low_bits, runs};

/// Working space for a block. It takes no memory until it is used.
#[derive(Default)]
pub(super) struct Block {
    corner: Tile,
    /// How many strips of the block lie on the board.
    strips: usize,
    slots: [[usize; 8]; 4],
    quads: Vec<Quad>,
    sets: QuadSets,
    opened: Vec<[u64; 4 + 256 + 4]>,
}

impl Block {
    /// Floods a block around `tile`, and gives the number of tiles that this took in.
    #[inline(never)]
    pub fn flood(&mut self, tile: Tile, front: &mut Front<'_>) -> Result<usize, OutOfMemory> {
        let (frame, zone) = (front.transaction.zone.frame, front.transaction.zone.lines.clone());
        self.corner = Tile { strip: tile.strip - tile.strip % BLOCK_STRIPS, ..tile };
        self.strips = (frame.strips() - self.corner.strip()).min(8);
        if let bands @ 1.. = self.flood_clear_bands(front)? {
            return Ok(8 * bands);
        }
        if self.opened.is_empty() {
            let quads = frame.lines.div_ceil(4).min(64) + 2 * PADDING;
            self.quads = memory::filled(quads as u64, Quad::default())?;
            self.opened = memory::filled(10, [0; _])?;
        }
        // The block begins one band higher, so that the flood can turn back there.
        let mut next = Some(usize::from(tile.first_line() > zone.start));
        self.corner.band -= u32::from(next == Some(1));
        self.sets = QuadSets::default();
        let len = (zone.end - self.corner.first_line()).min(256);
        while let Some(band) = next {
            self.load(band, front)?;
            let Self { quads, sets, opened, .. } = self;
            let Some(opened) = opened.first_chunk_mut() else { break };
            next = with_stencil!(frame, S => vectorised!(front.transaction.vectors, simd => {
                sweep::flood::<S, _>(simd, quads, sets, low_bits(len.div_ceil(4)), opened)
            }, else None));
        }
        let (first, last) = (self.sets.loaded.trailing_zeros(), self.sets.loaded.ilog2());
        let lines = 4 * first as usize..len.min(4 * last as usize + 4);
        self.open(lines.clone(), front).map(|()| lines.len().div_ceil(64) * self.strips)
    }

    fn tile(&self, strip: usize, band: usize) -> Tile {
        Tile { strip: self.corner.strip + strip as u32, band: self.corner.band + band as u32 }
    }

    /// Opens whole bands from the corner down, for as long as they have no closed cell and no mine
    /// in or beside them. That needs no quads. Gives the number of bands.
    fn flood_clear_bands(&self, front: &mut Front<'_>) -> Result<usize, OutOfMemory> {
        let (frame, strip) = (front.transaction.zone.frame, self.corner.strip());
        let (reach, mut bands) = (frame.topology.reach(), 0);
        while let (transaction, first) = (&mut front.transaction, self.tile(0, bands).first_line())
            && (first + 64 <= transaction.zone.lines.end && strip * 64 + 512 <= frame.width)
        {
            let (mines, spare) = (transaction.obstacles.layout.plane(), &mut None);
            let mines = mines.window::<10>(strip, first, 64, reach, spare);
            let any = |all, words: &[u64]| words.iter().fold(all, |all, word| all | word);
            let both = |all, words: &[u64]| any(any(all, &words[..64]), &words[64..]);
            if vectorised!(transaction.vectors, _ => mines.into_iter().fold(0, both)) != 0 {
                break;
            }
            let mut slots = [0; 8];
            (0..8)
                .try_for_each(|i| transaction.slot(self.tile(i, bands)).map(|it| slots[i] = it))?;
            let is_full = |&slot: &usize| transaction.slots[slot].opened == Tile::CELLS;
            if slots.iter().any(|slot| is_full(slot) || !transaction.is_free(*slot)) {
                break;
            }
            slots.into_iter().for_each(|slot| transaction.fill(slot));
            for (by, columns) in [(-1, !(u64::MAX >> reach)), (8, low_bits(reach))] {
                front.touch_columns(strip as isize + by, first, &[columns; 64], columns)?;
            }
            bands += 1;
        }
        let lines = 0..64 * bands as isize;
        self.touch_ends(0..64 * bands, front, |by| {
            let line = |at| Span::of(if lines.contains(&(by + at)) { u64::MAX } else { 0 });
            let near = with_stencil!(frame, S => S::near(line, Span([S::odd(by as usize); 3])));
            (bands > 0).then(|| array::from_fn(|i| near.0[usize::from(i > 0) + i / 9]))
        })?;
        Ok(bands)
    }

    /// Works out the quads of a band next to those that are loaded.
    fn load(&mut self, band: usize, front: &mut Front<'_>) -> Result<(), OutOfMemory> {
        let (transaction, corner, spare) = (&mut front.transaction, self.tile(0, band), &mut None);
        let (frame, mines) = (transaction.zone.frame, transaction.obstacles.layout.plane());
        let (reach, mut padded) = (frame.topology.reach(), None);
        let mines = mines.window(corner.strip(), corner.first_line(), 64, reach, spare);
        let (mut touched, mut on_board) = ((0, [0; 8]), [0; 8]);
        for (strip, on_board) in on_board.iter_mut().enumerate().take(self.strips) {
            self.slots[band][strip] = transaction.slot(self.tile(strip, band))?;
            // The block goes on from the touched cells, so they need no visit of their own.
            let cells = mem::take(&mut transaction.slots[self.slots[band][strip]].notes.touched);
            (touched.0, touched.1[strip]) = (touched.0 | cells.lines, cells.columns);
            *on_board = frame.strip_mask(corner.strip() + strip);
        }
        let (mut tiles, slots) = ([[&[0; 64]; 8]; 2], &self.slots[band][..self.strips]);
        // The lines that a last band lacks are set, and so count as closed.
        let is_short = corner.len(frame) < 64;
        let mut padded =
            is_short.then(|| padded.insert([[u64::MAX; 64]; 16])).into_iter().flatten();
        for (strip, &slot) in slots.iter().enumerate() {
            let open = transaction.zone.open_words(self.tile(strip, band));
            for (tiles, words) in tiles.iter_mut().zip([transaction.closed(slot), open]) {
                let padded = padded.next().map(|padded| {
                    padded[..words.len()].copy_from_slice(words);
                    &*padded
                });
                tiles[strip] = padded.or(words.first_chunk()).unwrap_or(&[u64::MAX; 64]);
            }
        }
        let ([closed, open], has_closed) =
            (tiles, !slots.iter().all(|&it| transaction.is_free(it)));
        let words = Band { mines, closed, has_closed, open, on_board, touched };
        let (first, len) = (16 * band, corner.len(frame).div_ceil(4));
        let quads = &mut self.quads[first..first + len + 2 * PADDING];
        let sets = &mut self.sets;
        with_stencil!(frame, S => vectorised!(transaction.vectors, simd => {
            quad::load::<S, _>(simd, &words, &mut quads[PADDING..PADDING + len], first, sets);
        }, else ()));
        // The quads next to the loaded ones must stop the flood.
        let (loaded, before) = (low_bits(len) << first, sets.loaded);
        if loaded > before {
            quads[PADDING + len..].fill(Quad::default());
        }
        if loaded < before || before == 0 {
            quads[..PADDING].fill(Quad::default());
        }
        // The quad that led here goes on in its direction.
        sets.dirty |= before & (loaded << 1 | loaded >> 1);
        (sets.loaded, sets.is_down) = (before | loaded, loaded > before);
        Ok(())
    }

    /// Opens those of the loaded `lines` that have changed, and touches the tiles around them.
    fn open(&self, lines: Range<usize>, front: &mut Front<'_>) -> Result<(), OutOfMemory> {
        let (frame, top) = (front.transaction.zone.frame, self.corner.first_line());
        let (reach, opened, written) = (frame.topology.reach(), &self.opened, self.sets.written);
        for band in lines.start / 64..lines.end.div_ceil(64) {
            let quads = ((written >> 1) as u64 & self.sets.loaded) >> (16 * band) & 0xffff;
            for (quad, count) in runs(quads) {
                let first = 64 * band + 4 * quad as usize;
                let end = lines.end.min(first + 4 * count as usize);
                for (i, words) in opened[..self.strips + 2].iter().enumerate() {
                    let (strip, cells) = (self.corner.strip() + i, &words[4 + first..4 + end]);
                    let mut outside = if i == 0 { !(u64::MAX >> reach) } else { low_bits(reach) };
                    if (1..=self.strips).contains(&i) {
                        front.transaction.open_all(self.slots[band][i - 1], first % 64, cells);
                        // The last strip of the board may end within its word.
                        outside = outside.unbounded_shl(frame.strip_width(strip - 1) as u32);
                    }
                    front.touch_columns(strip as isize - 1, top + first, cells, outside)?;
                }
            }
        }
        self.touch_ends(lines, front, |by| {
            let at = (4 + by) as usize;
            (written >> (at / 4) & 1 == 1).then(|| array::from_fn(|i| opened[i][at]))
        })
    }

    /// Touches the lines just before and after some `lines` of the block, in its strips and beside
    /// them. `words` gives the cells of such a line, if it has any.
    fn touch_ends(
        &self,
        lines: Range<usize>,
        front: &mut Front<'_>,
        words: impl Fn(isize) -> Option<[u64; 10]>,
    ) -> Result<(), OutOfMemory> {
        let (frame, top) = (front.transaction.zone.frame, self.corner.first_line());
        let [start, end, reach] =
            [lines.start, lines.end, frame.topology.reach()].map(|it| it as isize);
        for by in (start - reach..start).chain(end..end + reach) {
            let Some((line, words)) = frame.axes()[0].step(top, by).zip(words(by)) else {
                continue;
            };
            for (strip, &cells) in
                (self.corner.strip() as isize - 1..).zip(&words[..self.strips + 2])
            {
                front.touch_columns(strip, line, &[cells], cells)?;
            }
        }
        Ok(())
    }
}
