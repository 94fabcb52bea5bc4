//! Exact reasoning from the mine total, once few cells are undecided.

use alloc::vec::Vec;

use super::deducer::{Deducer, State};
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
pub(super) fn safe_cells(terrain: &Terrain, deducer: &Deducer, mines: usize) -> Vec<usize> {
    let all = terrain.mainland.iter().chain(&terrain.exclaves).copied();
    let cells: Vec<_> = all.filter(|&cell| deducer.state(cell) == State::Undecided).collect();
    let bit = |cell| cells.iter().position(|&other| other == cell).map_or(0, |index| 1 << index);

    let everything = (1 << cells.len()) - 1;
    let mut sums = alloc::vec![Sum { cells: everything, mines: mines as u8 }];
    let around = cells.iter().flat_map(|&cell| terrain.lattice.around(cell));
    for demand in around.filter_map(|cell| deducer.demand(cell)) {
        let cells = terrain.lattice.among(demand.cell, demand.undecided).map(bit).sum();
        let sum = Sum { cells, mines: demand.missing as u8 };
        if !sums.contains(&sum) {
            sums.push(sum);
        }
    }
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
