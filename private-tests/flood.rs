//! Both kernels against a flood of one cell at a time, at every vector width of this machine.
//!
//! The library compiles this file among its unit tests, since no public call chooses a width.

use std::prelude::rust_2024::*;
use std::{format, vec};

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use super::iterative::Flood;
use super::transaction::Transaction;
use super::vectors::Vectors;
use super::zone::Zone;
use super::{Obstacles, Patch, TileIndex, flood_tile};
use crate::geometry::{Neighbours, Pos, Size, Topology};
use crate::layout::{MineLayout, Shape};
use crate::plane::{Plane, Words};

fn widths() -> Vec<Vectors> {
    #[cfg(all(feature = "simd", target_arch = "x86_64"))]
    {
        use fearless_simd::Simd;
        let best = Vectors::widest().level;
        let narrower = [
            best.as_avx512().and(best.as_avx2()).map(Simd::level),
            best.as_sse2().map(Simd::level),
        ];
        narrower.into_iter().flatten().chain([best]).map(|level| Vectors { level }).collect()
    }
    #[cfg(not(all(feature = "simd", target_arch = "x86_64")))]
    vec![Vectors::widest()]
}

/// A game before a flood. Each cell is `.`, `*` for a mine, `~` for a hole, `F` or `O` for open.
struct Case {
    name: String,
    cols: usize,
    cells: Vec<u8>,
    topology: Topology,
    starts: Vec<usize>,
}

impl Case {
    /// `rates` are those of mines, holes, flags and open cells, in ten thousand.
    fn random(seed: u64, size: (usize, usize), topology: &str, rates: [u32; 4]) -> Self {
        let (topology, (rows, cols)): (Topology, _) = (topology.parse().unwrap(), size);
        let rows = (rows..).find(|&rows| topology.fit(Size::new(rows, cols)).is_ok()).unwrap();
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut cell = |_| {
            let mut draw = random.next_u32() % 10_000;
            let mut is_drawn = |rate| draw.checked_sub(rate).map(|rest| draw = rest).is_none();
            rates.into_iter().position(&mut is_drawn).map_or(b'.', |kind| b"*~FO"[kind])
        };
        let mut cells: Vec<u8> = (0..rows * cols).map(&mut cell).collect();
        let mut starts: Vec<usize> =
            (0..1 + seed % 8).map(|_| random.next_u32() as usize % cells.len()).collect();
        starts.retain(|&start| b".*".contains(&cells[start]));
        starts.push(cells.len() / 2);
        cells[rows * cols / 2] = b'.';
        let name = format!("seed {seed}, {rows}x{cols}, {topology}, {rates:?}");
        Self { name, cols, cells, topology, starts }
    }

    /// The cells that the textbook flood opens.
    fn naive(&self) -> Vec<bool> {
        let size = Size::new(self.cells.len() / self.cols, self.cols);
        let around = |cell: usize| {
            let pos = Pos::from((cell / self.cols, cell % self.cols));
            let found = Neighbours::new(size, self.topology, pos);
            found.map(|pos| pos.row as usize * self.cols + pos.col as usize)
        };
        let mut is_blank = vec![true; self.cells.len()];
        for mine in (0..self.cells.len()).filter(|&cell| self.cells[cell] == b'*') {
            around(mine).chain([mine]).for_each(|cell| is_blank[cell] = false);
        }
        let (mut opened, mut todo) = (vec![false; self.cells.len()], self.starts.clone());
        todo.iter().for_each(|&start| opened[start] = true);
        while let Some(cell) = todo.pop() {
            if is_blank[cell] {
                for next in around(cell) {
                    if self.cells[next] == b'.' && !opened[next] {
                        opened[next] = true;
                        todo.push(next);
                    }
                }
            }
        }
        opened
    }

    /// Checks the plane and the record of `flood` at each width, and then undoes and redoes it.
    fn check_with(
        &self,
        mut flood: impl FnMut(&[Pos], Obstacles<'_>, &mut Plane, &mut TileIndex, Vectors) -> Patch,
    ) {
        let index = |pos: Pos| pos.row as usize * self.cols + pos.col as usize;
        let is = |pos, kind| self.cells[index(pos)] == kind;
        let shape = Shape::from_fn(self.cells.len() / self.cols, self.cols, |pos| !is(pos, b'~'));
        let shape = shape.unwrap().with_topology(self.topology).unwrap();
        let frame = shape.frame();
        let plane_of = |cells: &mut dyn Iterator<Item = usize>| {
            let mut plane = Plane::new(frame).unwrap();
            for cell in cells {
                let spot = frame.spot(Pos::from((cell / self.cols, cell % self.cols))).unwrap();
                *plane.word_mut(spot.strip, spot.line) |= 1 << spot.bit;
            }
            plane
        };
        let all = 0..self.cells.len();
        let [mines, flags, before] =
            b"*FO".map(|kind| plane_of(&mut all.clone().filter(|&cell| self.cells[cell] == kind)));
        let layout = MineLayout::from_positions(shape, mines.positions()).unwrap();
        let naive = self.naive();
        let opened = plane_of(&mut all.filter(|&cell| naive[cell]));
        let mut after = before.clone();
        after.flip_all(&opened);

        let flags = Some(&flags).filter(|flags| flags.count() > 0);
        let obstacles = Obstacles { layout: &layout, flags, is_untouched: before.count() == 0 };
        let starts = self.starts.iter().map(|cell| Pos::from((cell / self.cols, cell % self.cols)));
        let (starts, mut tiles): (Vec<_>, _) = (starts.collect(), TileIndex::new(frame).unwrap());
        for vectors in widths() {
            let (mut open, mut recorded) = (before.clone(), Plane::new(frame).unwrap());
            let mut patch = flood(&starts, obstacles, &mut open, &mut tiles, vectors);
            assert!(open == after, "{}, {vectors:?}", self.name);
            for (spot, mask) in patch.masks(&open) {
                *recorded.word_mut(spot.strip, spot.line) ^= mask;
            }
            assert!(recorded == opened && patch.cell_count == opened.count(), "{}", self.name);
            patch.undo(&mut open);
            assert!(open == before, "{}", self.name);
            patch.flip(&mut open);
            assert!(open == after, "{}", self.name);
        }
    }

    /// Gives the most tiles that the cache held.
    fn check(&self) -> usize {
        let mut cached = 0;
        self.check_with(|starts, obstacles, open, index, vectors| {
            let mut flood =
                Flood::new(Transaction::new(obstacles, Zone::whole(open, index), vectors));
            flood.advance(starts, &[], usize::MAX).unwrap();
            cached = flood.front.cache.len();
            flood.finish().unwrap()
        });
        cached
    }
}

/// Checks each size once, with the topologies and the rates in turn.
fn check_sizes(sizes: &[(usize, usize)], topologies: &[String], rates: &[[u32; 4]]) {
    let rounds: usize = std::env::var("FLOOD_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    for (i, &size) in sizes.repeat(rounds).iter().enumerate() {
        let round = i / sizes.len();
        let topology = &topologies[(i + round) % topologies.len()];
        Case::random(i as u64, size, topology, rates[(i + round / 3) % rates.len()]).check();
    }
}

const BARE: [[u32; 4]; 5] =
    [[100, 0, 0, 0], [500, 0, 0, 0], [0; 4], [800, 0, 0, 0], [900, 0, 0, 0]];
const MARKED: [[u32; 4]; 5] =
    [[300, 0, 20, 0], [300, 400, 0, 0], [0, 2500, 0, 0], [200, 100, 100, 900], [500, 0, 0, 30]];

fn topologies() -> Vec<String> {
    Topology::ALL.iter().map(Topology::to_string).collect()
}

fn kings() -> Vec<String> {
    topologies().into_iter().filter(|name| name.starts_with("king")).collect()
}

#[test]
fn floods_cross_the_sides_of_blocks() {
    let sizes = [255, 257, 447, 511, 512, 513, 514, 577, 1025].map(|cols| (cols % 37 + 3, cols));
    check_sizes(&sizes, &kings(), &BARE);
}

#[test]
fn blocks_end_at_any_last_line() {
    let sizes = [255, 256, 257, 259, 320, 447, 448, 449, 641].map(|rows| (rows, rows % 31 + 33));
    check_sizes(&sizes, &kings(), &BARE);
}

#[test]
fn every_topology_and_wrap_floods_bare_boards() {
    let sizes = [(70, 130), (20, 257), (262, 65), (330, 30), (5, 514), (66, 127), (130, 66)];
    check_sizes(&sizes.repeat(3)[..16], &topologies(), &BARE);
}

#[test]
fn every_topology_and_wrap_floods_among_flags_holes_and_open_cells() {
    let sizes = [(262, 65), (330, 30), (70, 130), (20, 258), (66, 129), (9, 513), (130, 64)];
    check_sizes(&sizes.repeat(3)[..16], &topologies(), &MARKED);
}

/// Near a tenth of mines the flood is ragged, and comes back to its blocks many times.
#[test]
fn ragged_floods_come_back_to_their_blocks() {
    let rates = [[950, 0, 0, 0], [900, 0, 10, 10], [900, 20, 0, 0]];
    check_sizes(&[(330, 530), (200, 1030), (450, 300)], &kings(), &rates);
}

#[test]
fn whole_blocks_meet_at_their_corners() {
    check_sizes(&[(290, 540)], &kings(), &[[700, 0, 2, 0], [100, 0, 0, 0], [900, 0, 0, 0]]);
}

#[test]
fn a_clear_block_opens_all_around_it() {
    for topology in ["king", "hex", "orthogonal", "knight", "knight-torus", "hex-torus"] {
        // Mines all around leave the cells next to two clear bands to be opened by those alone.
        let mut case = Case::random(0, (200, 512), topology, [0; 4]);
        let reach = if topology.starts_with("knight") { 2 } else { 1 };
        case.cells[(128 + reach) * 512..][..512].fill(b'*');
        case.starts = vec![5 * 512 + 5];
        case.check();
        case = Case::random(0, (70, 600), topology, [0; 4]);
        case.starts = vec![5 * 600 + 5];
        case.cells[(64 + reach) * 600..][..600].fill(b'*');
        (0..70).for_each(|row| case.cells[row * 600 + 576 + reach] = b'*');
        case.check();
    }
}

/// So many holes leave a maze, which comes back to each tile more often than the cache can hold.
#[test]
fn corridors_survive_leaving_the_cache() {
    let mut full_caches = 0;
    for (seed, (topology, holes)) in
        [("king-torus", 5700), ("orthogonal", 3800), ("hex", 4700), ("knight", 6800)]
            .repeat(2)
            .iter()
            .enumerate()
    {
        let case = Case::random(7 + 8 * seed as u64, (200, 260), topology, [0, *holes, 0, 0]);
        full_caches += usize::from(case.check() == 4);
    }
    assert!(full_caches > 1, "{full_caches}");
}

#[cfg(feature = "rayon")]
#[test]
fn zones_pass_the_flood_to_each_other() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let cases =
        [("king-torus", [600, 0, 5, 5]), ("knight", [300, 50, 0, 0]), ("king", [0, 4500, 0, 0])];
    for (topology, rates) in cases {
        let case = Case::random(7, (2100, 66), topology, rates);
        pool.install(|| {
            case.check_with(|starts, obstacles, open, index, vectors| {
                super::parallel::flood(starts, obstacles, open, index, vectors).unwrap()
            });
        });
    }
}

fn tile(rows: &[(usize, u64)]) -> [u64; 64] {
    let mut tile = [0; 64];
    rows.iter().for_each(|&(row, cells)| tile[row] = cells);
    tile
}

#[test]
fn a_lone_tile_floods_across_corners_and_keeps_what_is_out_of_reach() {
    let passable = tile(&[(0, 0b10011), (1, 0b00100), (3, 0b1)]);
    let seeds = tile(&[(0, 0b1), (2, 0b1)]);
    assert_eq!(flood_tile(&passable, &seeds), tile(&[(0, 0b11), (1, 0b100)]));
}
