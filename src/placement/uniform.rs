//! Unbiased placement, by probability and by count. A seed must keep giving the same board, so
//! the random words that this draws, and their meaning, never change.

use alloc::vec::Vec;

use crate::geometry::Pos;
use crate::layout::{MineLayout, Shape};
use crate::memory::{self, OutOfMemory};
use crate::plane::bits::ones;
use crate::plane::{Plane, Spot};
use crate::random::{Chance, Stream};
use crate::rules::Mines;

/// The cells that may get a mine.
pub(crate) struct Room<'a> {
    pub shape: &'a Shape,
    /// Cells that stay clear, in the order of strips, lines and bits, each once.
    pub clear: Vec<Spot>,
}

impl<'a> Room<'a> {
    /// All cells of `shape` but those in `clear`.
    pub fn new(shape: &'a Shape, clear: impl Iterator<Item = Pos>) -> Result<Self, OutOfMemory> {
        let mut clear = memory::collect(clear.filter_map(|pos| shape.spot(pos)))?;
        clear.sort_unstable();
        clear.dedup();
        Ok(Self { shape, clear })
    }

    pub fn count(&self) -> u64 {
        self.shape.cell_count() - self.clear.len() as u64
    }

    /// The allowed cells of a strip, word by word.
    fn words(&self, strip: usize) -> impl Iterator<Item = u64> {
        let mut clear = &self.clear[self.clear.partition_point(|spot| spot.strip < strip)..];
        (0..self.shape.frame().lines).map(move |line| {
            let mut allowed = self.shape.cells_in_word(strip, line);
            while let [spot, rest @ ..] = clear
                && (spot.strip, spot.line) == (strip, line)
            {
                allowed &= !(1 << spot.bit);
                clear = rest;
            }
            allowed
        })
    }

    /// Gives each allowed cell a mine with a probability, or places an exact count, which must fit.
    ///
    /// For a count, giving each cell the same chance yields about the right number, and every
    /// layout with the number that came out is equally likely. Adding or removing uniformly chosen
    /// mines keeps that so. The number to add or remove is about the square root of the count, and
    /// nothing is ever retried, so a dense board takes no longer than a sparse one.
    pub fn place(&self, mines: Mines, seed: u64) -> Result<MineLayout, OutOfMemory> {
        let (chance, count) = match mines {
            Mines::Probability(probability) => (Chance::from_probability(probability), None),
            Mines::Count(count) => (Chance::from_ratio(count, self.count()), Some(count)),
        };
        let (mut mines, drawn) = self.scatter(chance, seed)?;
        let count = count.unwrap_or(drawn);
        if drawn != count {
            let too_many = drawn > count;
            let candidates = if too_many { drawn } else { self.count() - drawn };
            let ranks = distinct_below(drawn.abs_diff(count), candidates, seed)?;
            self.flip_ranked(&mut mines, too_many, ranks);
        }
        Ok(MineLayout::from_counted_plane(self.shape.clone(), mines, count))
    }

    /// Gives each allowed cell a mine with `chance`, and counts the mines. Each strip has its own
    /// random stream, so the result does not depend on the number of threads.
    fn scatter(&self, chance: Chance, seed: u64) -> Result<(Plane, u64), OutOfMemory> {
        let mut mines = Plane::new(self.shape.frame())?;
        if chance == Chance::NEVER {
            return Ok((mines, 0));
        }
        let count = mines.sum_over_strips(|strip, words| {
            if chance == Chance::ALWAYS {
                words.fill(u64::MAX);
            } else {
                Stream::new(seed, strip as u64 + 1).fill(chance, words);
            }
            let is_kept_clear = self.clear.binary_search_by_key(&strip, |spot| spot.strip).is_ok();
            if is_kept_clear || self.shape.has_holes() || self.shape.frame().strip_width(strip) < 64
            {
                words
                    .iter_mut()
                    .zip(self.words(strip))
                    .for_each(|(word, allowed)| *word &= allowed);
            }
            words.iter().map(|word| u64::from(word.count_ones())).sum()
        });
        Ok((mines, count))
    }

    /// Numbers the mines, or else the allowed cells without one, in storage
    /// order, and flips those whose number is among the ascending `ranks`.
    fn flip_ranked(&self, mines: &mut Plane, among_mines: bool, ranks: Vec<u64>) {
        let mut ranks = ranks.into_iter().peekable();
        let mut passed = 0;
        for strip in 0..self.shape.frame().strips() {
            for (word, allowed) in mines.strip_mut(strip).iter_mut().zip(self.words(strip)) {
                let candidates = if among_mines { *word } else { allowed & !*word };
                let end = passed + u64::from(candidates.count_ones());
                while let Some(rank) = ranks.next_if(|&rank| rank < end) {
                    let bit = ones(candidates).nth((rank - passed) as usize);
                    *word ^= bit.map_or(0, |bit| 1 << bit);
                }
                passed = end;
            }
        }
    }
}

/// A uniform set of `count` numbers below `bound`, in ascending order. Floyd's algorithm takes
/// one draw for each, however full the set becomes.
fn distinct_below(count: u64, bound: u64, seed: u64) -> Result<Vec<u64>, OutOfMemory> {
    let (mut chosen, mut random) = (memory::with_capacity(count)?, Stream::new(seed, 0));
    for top in bound - count..bound {
        let drawn = random.below(top + 1);
        match chosen.binary_search(&drawn) {
            Ok(_) => chosen.push(top),
            Err(place) => chosen.insert(place, drawn),
        }
    }
    Ok(chosen)
}
