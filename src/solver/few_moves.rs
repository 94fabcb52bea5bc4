//! How a fair guess moves few mines, and still leaves every layout equally likely.
//!
//! A whole new layout is drawn. The cells in which it differs from the old one fall into *clusters*
//! that share no number, so each cluster can be flipped alone and every number stays right. The
//! clusters at the guess must be flipped. Of the others, one that adds `n` mines cancels one that
//! takes `n` away, and only the surplus is flipped, chosen at random.
//!
//! That is fair because exchanging the two layouts on clusters that cancel gives a pair that was
//! just as likely to be drawn.

use alloc::vec::Vec;
use core::ops::Range;

use super::clue::Key;
use super::count::Prior;
use super::knowledge::{Knowledge, cells_of, select};
use crate::layout::MineLayout;
use crate::memory::{self, OutOfMemory};
use crate::plane::{Plane, Spot};
use crate::random::Stream;

struct Cluster {
    /// Where its cells are in the list of all clusters' cells.
    cells: Range<usize>,
    /// The mines that flipping it adds, less those that it takes away.
    gain: i64,
}

/// The cells to flip in `old`, so that it agrees with `new` on the `guessed` cells.
pub(super) fn few_moves(
    old: &MineLayout,
    new: &MineLayout,
    guessed: &[Key],
    known: &Knowledge,
    prior: Prior,
    random: &mut Stream,
) -> Result<Vec<Spot>, OutOfMemory> {
    let (mines, mut differing) = (old.plane(), new.plane().try_clone()?);
    differing.flip_all(mines);
    let (mut moved, mut cells) = (Vec::new(), Vec::new());
    take_cluster(guessed, &mut differing, known, &mut moved)?;
    // If `new` has just one safe undecided cell, every difference is flipped. Otherwise a safe cell
    // of `old` would remain, and layouts with just one would never be drawn.
    let is_last = matches!(prior, Prior::NotAll { cells, .. } if new.mine_count() + 1 == known.mine_count + cells);
    if is_last {
        cells_of(&differing).try_for_each(|cell| memory::push(&mut moved, cell.spot()))?;
    }
    if !matches!(prior, Prior::Total { .. }) {
        return Ok(moved);
    }

    let mut clusters = Vec::new();
    let frontier = select(&differing, |strip, line, it| it & known.open.near_word(strip, line));
    for cell in memory::collect(frontier)? {
        let taken = take_cluster(&[cell], &mut differing, known, &mut cells)?;
        let gain = cells[taken.clone()].iter().map(|&cell| gain_of_flip(old, cell)).sum();
        memory::push(&mut clusters, Cluster { cells: taken, gain })?;
    }
    let beside_numbers = |gain: i64| clusters.iter().filter(move |it| it.gain == gain);
    // Each cell that still differs touches no number, and is a cluster of its own.
    let lone = |gain: i64| {
        select(&differing, move |strip, line, it| match gain {
            1 => it & !mines.word(strip, line),
            -1 => it & mines.word(strip, line),
            _ => 0,
        })
    };
    let count = |gain: i64| (beside_numbers(gain).count() + lone(gain).count()) as u64;
    for size in 1..=clusters.iter().map(|it| it.gain.abs()).fold(1, i64::max) {
        let (adding, taking) = (count(size), count(-size));
        let gain = if adding > taking { size } else { -size };
        let mut is_surplus = random.chooser(adding.abs_diff(taking), adding.max(taking));
        for cluster in beside_numbers(gain).filter(|_| is_surplus()) {
            cells[cluster.cells.clone()].iter().try_for_each(|&it| memory::push(&mut moved, it))?;
        }
        for cell in lone(gain).filter(|_| is_surplus()) {
            memory::push(&mut moved, cell.spot())?;
        }
    }
    Ok(moved)
}

/// The mines that `layout` gains if `cell` is flipped.
pub(super) fn gain_of_flip(layout: &MineLayout, cell: Spot) -> i64 {
    if layout.plane().get(cell) { -1 } else { 1 }
}

/// Moves the clusters of `seeds` from `differing` to the end of `cells`, and says where they are.
fn take_cluster(
    seeds: &[Key],
    differing: &mut Plane,
    known: &Knowledge,
    cells: &mut Vec<Spot>,
) -> Result<Range<usize>, OutOfMemory> {
    let (frame, start) = (&known.frame(), cells.len());
    let mut take = |cell: Key, cells: &mut Vec<Spot>| {
        if !differing.get(cell.spot()) {
            return Ok(());
        }
        differing.flip(cell.spot());
        memory::push(cells, cell.spot())
    };
    seeds.iter().try_for_each(|&cell| take(cell, cells))?;
    let mut next = start;
    while let Some(&cell) = cells.get(next) {
        for number in known.open_around(Key::at(cell)).cells(frame) {
            known.undecided_around(number).cells(frame).try_for_each(|it| take(it, cells))?;
        }
        next += 1;
    }
    Ok(start..next)
}
