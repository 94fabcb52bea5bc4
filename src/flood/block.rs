//! The kernel for broad fronts: it floods a *block* of 4×4 tiles with vector instructions.
//!
//! While the front stays broad, the block slides down the board by three bands at a time. It
//! keeps the fourth, so the flood can still turn back there, and it never leaves the cache.

use alloc::vec::Vec;

use super::front::{Front, TileNotes};
use super::quad::{self, Band, Opened, Quad, QuadSets};
use super::sweep::{self, PADDING, SLIDE};
use super::tile::{BLOCK_TILES, Tile};
use super::transaction::{LinesAndColumns, Transaction};
use super::vectors::vectorised;
use crate::geometry::stencil::with_stencil;
use crate::memory::{self, OutOfMemory};
use crate::plane::NO_BITS;
use crate::plane::bits::low_bits;

/// Working space for a block. It takes no memory until it is used.
#[derive(Default)]
pub(super) struct Block {
    corner: Tile,
    /// How many strips and lines of the block lie in the zone.
    strips: usize,
    len: usize,
    /// The slots of its tiles, band by band.
    slots: [[usize; 4]; 4],
    quads: Vec<Quad>,
    sets: QuadSets,
    /// What opens in the strip before the block, in its own four, and in the strip after it.
    opened: Vec<[Opened; 6]>,
}

impl Block {
    /// Floods the block that holds `tile`, and slides on. Gives the number of tiles in all.
    #[inline(never)]
    pub fn flood(&mut self, tile: Tile, front: &mut Front<'_>) -> Result<usize, OutOfMemory> {
        let (frame, vectors, end) = (
            front.transaction.zone.frame,
            front.transaction.vectors,
            front.transaction.zone.lines.end,
        );
        if self.opened.is_empty() {
            let quads = frame.lines.div_ceil(4).min(64) + 2 * PADDING;
            self.quads = memory::filled(quads as u64, Quad::default())?;
            self.opened = memory::filled(1, [[0; _]; _])?;
        }
        let first = |at: u32| at - at % BLOCK_TILES;
        self.corner = Tile { strip: first(tile.strip), band: first(tile.band) };
        self.strips = (frame.strips() - self.corner.strip()).min(4);
        (self.quads[PADDING - 1], self.sets) = Default::default();
        let mut tiles = 0;
        loop {
            self.len = (end - self.corner.first_line()).min(256);
            let new_bands = usize::from(tiles > 0)..self.len.div_ceil(64);
            for band in new_bands.clone() {
                for strip in 0..self.strips {
                    let slot = front.transaction.slot(self.tile(strip, band))?;
                    let notes = &mut front.transaction.slots[slot].notes;
                    // The block goes on from the touched cells, so they need no visit of their own.
                    (notes.was_swept, notes.touched) = (true, LinesAndColumns::default());
                    self.slots[band][strip] = slot;
                }
            }
            let is_clear = tiles == 0 && self.is_clear(&front.transaction);
            for band in new_bands {
                if !is_clear {
                    self.load(band, &front.transaction);
                }
                tiles += self.strips;
            }
            let quads = self.len.div_ceil(4);
            self.sets.stale = low_bits(quads);
            self.quads[PADDING + quads..][..PADDING].fill(Quad::default());
            if is_clear {
                self.flood_clear(frame.topology.reach());
            }

            let below = front.transaction.find(self.tile(0, 4));
            let is_swept_below =
                below.is_some_and(|slot| front.transaction.slots[slot].notes.was_swept);
            let may_slide = !is_clear && !is_swept_below && self.corner.first_line() + 256 < end;
            let (quads, opened) = (&mut self.quads[..quads + 2 * PADDING], &mut self.opened[0]);
            let slides = with_stencil!(frame, S => vectorised!(vectors, simd => {
                sweep::flood::<S, _>(simd, quads, self.sets, may_slide, opened)
            }));
            self.open(slides, front)?;
            if !slides {
                return Ok(tiles);
            }
            self.slide();
        }
    }

    fn tile(&self, strip: usize, band: usize) -> Tile {
        Tile { strip: self.corner.strip + strip as u32, band: self.corner.band + band as u32 }
    }

    /// Whether the block is whole, with no closed cell in it and no mine in or beside it.
    fn is_clear(&self, transaction: &Transaction<'_, TileNotes>) -> bool {
        let (frame, strip, mut spare) = (transaction.zone.frame, self.corner.strip(), None);
        let mut is_band_clear = |band: usize| {
            let (first, reach) = (self.tile(0, band).first_line(), frame.topology.reach());
            let mines = transaction
                .obstacles
                .layout
                .plane()
                .window::<6>(strip, first, 64, reach, &mut spare);
            let closed = self.slots[band].map(|slot| transaction.closed(slot));
            vectorised!(transaction.vectors, _ => {
                let mut any = 0;
                for words in mines.iter().chain(&closed) {
                    any = words.iter().fold(any, |any, word| any | word);
                }
                any == 0
            })
        };
        self.len == 256 && frame.width >= strip * 64 + 256 && (0..4).all(&mut is_band_clear)
    }

    /// Opens all of a clear block. Only the lines above and below it are left to be dilated.
    fn flood_clear(&mut self, reach: usize) {
        let [before, own @ .., after] = &mut self.opened[0];
        own.as_flattened_mut().fill(u64::MAX);
        before.fill(!(u64::MAX >> reach));
        after.fill(low_bits(reach));
        self.quads[PADDING].visited = [[u64::MAX; 4]; 4];
        self.quads[PADDING + 63].visited = [[u64::MAX; 4]; 4];
        self.sets.stale = 0;
    }

    /// Works out the quads of a band.
    fn load(&mut self, band: usize, transaction: &Transaction<'_, TileNotes>) {
        let (frame, corner, mut spare) = (transaction.zone.frame, self.tile(0, band), None);
        let (first, reach) = (corner.first_line(), frame.topology.reach());
        let mines = transaction.obstacles.layout.plane().window(
            corner.strip(),
            first,
            64,
            reach,
            &mut spare,
        );
        let mut words =
            Band { mines, closed: [&NO_BITS; 4], open: [&NO_BITS; 4], on_board: [0; 4] };
        for strip in 0..self.strips {
            words.closed[strip] = transaction.closed(self.slots[band][strip]);
            words.open[strip] = transaction.zone.open_words(self.tile(strip, band));
            words.on_board[strip] = frame.strip_mask(corner.strip() + strip);
        }
        // The lines that a last band lacks count as closed.
        let (len, mut padded) = (corner.len(frame), None);
        if len < 64 {
            let tiles = words.closed.iter_mut().chain(&mut words.open);
            for (tile, padded) in tiles.zip(padded.insert([[u64::MAX; 64]; 8])) {
                padded[..len].copy_from_slice(&tile[..len]);
                *tile = padded;
            }
        }
        let quads = &mut self.quads[PADDING + 16 * band..][..len.div_ceil(4)];
        let QuadSets { with_nodes, dirty, .. } = with_stencil!(frame, S => vectorised!(transaction.vectors, simd => {
            quad::load::<S, _>(simd, &words, quads)
        }));
        self.sets.with_nodes |= with_nodes << (16 * band);
        self.sets.dirty |= dirty << (16 * band);
    }

    /// Opens the lines that are finished, and touches the tiles around them.
    fn open(&self, slides: bool, front: &mut Front<'_>) -> Result<(), OutOfMemory> {
        let (frame, top) = (front.transaction.zone.frame, self.corner.first_line());
        let (reach, len) = (frame.topology.reach(), if slides { 4 * SLIDE } else { self.len });
        let strips = (self.corner.strip() as isize - 1..).zip(&self.opened[0][..self.strips + 2]);
        for (i, (strip, words)) in strips.clone().enumerate() {
            let is_own = (1..=self.strips).contains(&i);
            // The last strip of the board may end within its word.
            let width = if is_own { frame.strip_width(strip as usize) } else { 0 };
            let outside = if i == 0 {
                !(u64::MAX >> reach)
            } else {
                low_bits(width + reach) ^ low_bits(width)
            };
            for (band, cells) in words[4..][..len].chunks(64).enumerate() {
                if is_own {
                    front.transaction.open_all(self.slots[band][i - 1], 0, cells);
                }
                front.touch_columns(strip, top + 64 * band, cells, outside)?;
            }
        }
        let below = (len..len + reach).filter(|_| !slides).map(|by| by as isize);
        for by in (-(reach as isize)..0).chain(below) {
            let Some(line) = frame.axes()[0].step(top, by) else { continue };
            for (strip, words) in strips.clone() {
                let cells = words[(4 + by) as usize];
                front.touch_columns(strip, line, &[cells], cells)?;
            }
        }
        Ok(())
    }

    /// Makes the last band the first. The quad above it stays visited, but can no longer change.
    fn slide(&mut self) {
        self.quads.copy_within(PADDING + SLIDE - 1..PADDING + 64, PADDING - 1);
        self.quads[PADDING - 1].passable = [[0; 4]; 4];
        let (with_nodes, last_kept) = (self.sets.with_nodes >> SLIDE, 1 << (63 - SLIDE));
        self.sets = QuadSets { with_nodes, dirty: last_kept, stale: 0 };
        (self.corner, self.slots[0]) = (self.tile(0, 3), self.slots[3]);
    }
}
