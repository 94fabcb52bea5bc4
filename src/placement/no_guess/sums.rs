//! Exact reasoning on a few cells: the last of a game, or those around a demand.

use alloc::vec::Vec;

use super::deducer::{Deducer, Demand, State};
use super::terrain::Terrain;
use crate::plane::bits::ones;

/// The most undecided cells whose layouts are all tried.
pub(super) const MAX_CELLS: usize = 12;

/// `mines` mines lie on the set `cells`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Sum {
    cells: u16,
    mines: u8,
}

/// The undecided cells, at most [`MAX_CELLS`], that are safe in every layout of
/// the `mines` unflagged mines that agrees with the demands.
pub(super) fn safe_by_total(terrain: &Terrain, deducer: &Deducer, mines: usize) -> Vec<usize> {
    let all = terrain.mainland.iter().chain(&terrain.exclaves).copied();
    let cells: Vec<_> = all.filter(|&cell| deducer.state(cell) == State::Undecided).collect();
    safe_among(
        deducer,
        &cells,
        alloc::vec![Sum { cells: (1 << cells.len()) - 1, mines: mines as u8 }],
    )
}

/// The cells that are safe by `first` and as many demands near it as fit in [`MAX_CELLS`].
pub(super) fn safe_near(deducer: &Deducer, first: Demand) -> Vec<usize> {
    let (lattice, mut done) = (deducer.lattice, 0);
    let mut cells: Vec<usize> = lattice.among(first.cell, first.undecided).collect();
    while let Some(&cell) = cells.get(done) {
        done += 1;
        for demand in lattice.around(cell).into_iter().filter_map(|near| deducer.demand(near)) {
            let before = cells.len();
            for cell in lattice.among(demand.cell, demand.undecided) {
                cells.extend((!cells.contains(&cell)).then_some(cell));
            }
            cells.truncate(if cells.len() > MAX_CELLS { before } else { MAX_CELLS });
        }
    }
    safe_among(deducer, &cells, Vec::new())
}

/// Those of `cells` that are safe by `sums` and by the demands that lie wholly on them.
fn safe_among(deducer: &Deducer, cells: &[usize], mut sums: Vec<Sum>) -> Vec<usize> {
    let bit = |cell| cells.iter().position(|&other| other == cell).map(|index| 1_u16 << index);
    let around = cells.iter().flat_map(|&cell| deducer.lattice.around(cell));
    for demand in around.filter_map(|cell| deducer.demand(cell)) {
        let cells: Option<u16> =
            deducer.lattice.among(demand.cell, demand.undecided).map(bit).sum();
        let sum = cells.map(|cells| Sum { cells, mines: demand.missing as u8 });
        sums.extend(sum.filter(|sum| !sums.contains(sum)));
    }
    let everything = (1 << cells.len()) - 1;
    let safe = everything & !possible_mines(&sums, 0, everything);
    ones(safe.into()).map(|index| cells[index as usize]).collect()
}

/// The union of all layouts that meet the sums, and add to `mines` only among `free`.
fn possible_mines(sums: &[Sum], mines: u16, free: u16) -> u16 {
    let can_be_met = |sum: &Sum| {
        let count = |set: u16| (set & sum.cells).count_ones() as u8;
        (count(mines)..=count(mines | free)).contains(&sum.mines)
    };
    if !sums.iter().all(can_be_met) {
        return 0;
    }
    if free == 0 {
        return mines;
    }
    let next = 1 << free.trailing_zeros();
    possible_mines(sums, mines, free ^ next) | possible_mines(sums, mines | next, free ^ next)
}
