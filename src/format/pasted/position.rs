//! Reads a table of symbols as a player's position, trying each meaning that a symbol can have.

use alloc::vec::Vec;

use super::stated::{Fact, Lives, Stated};
use super::symbols::Symbol;
use super::table::SymbolTable;
use crate::file::Meaning::{Covered, Flag, Hit, Mine, QuestionMark, Safe, WrongFlag};
use crate::file::{Fault, Meaning, ReadErrorKind, expected};
use crate::geometry::{Pos, Size, Topology};
use crate::grid::Grid;
use crate::memory;
use crate::rules::Mines;
use crate::view::{Cell, Snapshot, SnapshotError};

/// A meaning for each symbol of a table.
pub(super) type Legend = Vec<Meaning>;

/// Flags that outnumber the mines may be the covered cells, if no other symbol has to be. Beside
/// a symbol that may be the blank, so many `x` or `-2` are taken to be covered.
pub(super) fn doubt_flags(table: &mut SymbolTable<'_>, stated: &Stated<'_>, given: Option<Mines>) {
    let total = table.total.or(stated.total()).map(|it| Mines::Count(it.value)).or(given);
    if let (Some(Mines::Count(total)), None) = (total, stated.mines_left)
        && let Some(at) = table.symbols.iter().position(|it| it.choices.contains(&Flag))
        && table.positions(&table.symbols[at]).count() as u64 > total
        && !table.has_sure_covered()
    {
        let has_other = table.symbols.iter().any(|it| it.choices == [Covered, Safe]);
        match (table.symbols[at].choices, has_other) {
            ([Flag], false) => table.symbols[at].choices = &[Flag, Covered],
            ([_, _, ..], true) => table.symbols[at].choices = &[Covered],
            _ => {}
        }
    }
}

/// Every way to give each symbol one of its meanings, and no two symbols the same one.
pub(super) fn legends(table: &SymbolTable<'_>, stated: &Stated<'_>) -> Result<Vec<Legend>, Fault> {
    let symbols = &table.symbols;
    let mut legends = alloc::vec![Legend::new()];
    for symbol in symbols {
        // A mine that the caller names is one that the player has found.
        let is_stated =
            stated.legend.iter().any(|(it, _)| it.eq_ignore_ascii_case(symbol.spelling));
        let given = [if symbol.meaning == Mine && !is_stated { Flag } else { symbol.meaning }];
        let choices = if symbol.is_given { &given[..] } else { symbol.choices };
        let mut longer = Vec::new();
        for legend in &legends {
            for &meaning in choices {
                let mut rivals = symbols.iter().zip(legend).filter(|(_, taken)| **taken == meaning);
                if !rivals.any(|(other, _)| clash(symbol, other, meaning)) {
                    longer.push([&legend[..], &[meaning]].concat());
                }
            }
        }
        // Only this crate's own notation has question marks: `?` beside `.` for covered cells.
        let is_dot = |it: &Symbol<'_>| it.name == "." || it.spelling == ".";
        longer.retain(|legend| {
            let mut pairs = symbols.iter().zip(legend);
            !pairs.any(|(it, &meaning)| it.name == "?" && meaning == QuestionMark)
                || symbols.iter().position(is_dot).is_some_and(|at| legend.get(at) != Some(&Safe))
        });
        if longer.is_empty() {
            return Err(table.stray(symbol));
        }
        legends = longer;
    }
    // In a text that tells of lives or shows mines, `x` is the mine that was hit.
    let is_over =
        stated.lives.is_some() || stated.status.is_some() || table.has("*") || table.has("!");
    let is_hit = |legend: &Legend| legend.contains(&Hit);
    if is_over && legends.iter().any(is_hit) {
        legends.retain(is_hit);
    }
    Ok(legends)
}

/// Whether two symbols cannot both have `meaning`. A symbol from the text's or the caller's legend
/// may share its meaning with another. But once it means covered or blank, only a digit or another
/// such symbol may, so a legend can settle an ambiguous text.
fn clash(a: &Symbol<'_>, b: &Symbol<'_>, meaning: Meaning) -> bool {
    let is_sure = |symbol: &Symbol<'_>| symbol.is_given || symbol.is_digit();
    match meaning {
        // A number above 0 is safe without being a blank, so it clashes with nothing.
        Safe if a.number > Some(0) || b.number > Some(0) => false,
        Safe | Covered => !(is_sure(a) && is_sure(b)),
        _ => !a.is_given && !b.is_given,
    }
}

/// The position under one legend, unless that contradicts its numbers or its facts.
pub(super) fn read(
    table: &SymbolTable<'_>,
    legend: &Legend,
    stated: &Stated<'_>,
    given: Option<Mines>,
) -> Result<Snapshot, Fault> {
    let Size { rows, cols } = table.rectangle.size();
    let cells = Grid::from_fn(rows, cols, |pos| {
        let index = table.index_at(pos);
        cell(legend[index], table.symbols[index].number.unwrap_or(0))
    })?;
    let mine = table.symbols.iter().zip(legend).find(|&(_, &meaning)| meaning == Mine);
    let start = mine.map_or_else(|| table.place(Pos::default()), |(it, _)| table.first(it));
    // The labelled format states every meaning, and must hold even a position that no mines fit.
    let is_explicit =
        stated.status.is_some() && !stated.legend.is_empty() && table.board.header.is_some();
    if !is_explicit {
        check_numbers(table, &cells)?;
    }
    let shown = cells.iter().filter(|it| matches!(it, Some(Cell::Exploded | Cell::Mine))).count();
    let total = table.total.map(|total| Mines::Count(total.value));
    let snapshot = snapshot(cells, table.rectangle.topology(), start, total, stated, given)?;
    if !is_explicit && matches!(snapshot.view().mines(), Mines::Count(it) if shown as u64 > it) {
        return Err(expected(start, "no more mines on show than the total"));
    }
    Ok(snapshot)
}

const fn cell(meaning: Meaning, number: u8) -> Option<Cell> {
    Some(match meaning {
        Safe => Cell::Open(number),
        Covered => Cell::Covered,
        Flag => Cell::Flagged,
        QuestionMark => Cell::Questioned,
        Hit => Cell::Exploded,
        Mine => Cell::Mine,
        WrongFlag => Cell::WrongFlag,
        Meaning::Hole | Meaning::Gap => return None,
    })
}

/// Each number must be at least the count of visible mines around it. Its other mines must fit on
/// those of its covered neighbours that touch no blank.
///
/// A blank that is not written as `0` must also have opened its neighbours, or its symbol may mean
/// something else. It need not if it is a space that cannot be padding, or if another symbol can
/// only be the covered cell.
fn check_numbers(table: &SymbolTable<'_>, cells: &Grid<Option<Cell>>) -> Result<(), Fault> {
    let has_digits = table.has_digits();
    let Size { rows, cols } = cells.size();
    let is_space = |pos: (usize, usize)| table.symbol_at(pos.into()).is_space();
    let may_be_padding = (0..cols).any(|col| (0..rows).all(|row| is_space((row, col))));
    let is_sure_space = cells.iter().any(|&cell| cell == Some(Cell::Covered))
        && (table.board.header.is_some() || (has_digits && !may_be_padding));
    let is_sure_mark = table.has_sure_covered() && (has_digits || table.has("?") && table.has("."));
    let is_blank = |pos| cells[pos] == Some(Cell::Open(0));
    let is_unknown = |cell| matches!(cell, Some(Cell::Covered | Cell::Flagged | Cell::Questioned));
    let around = |pos: Pos| table.rectangle.around(pos);
    for (pos, &cell) in cells.indexed_iter() {
        let Some(Cell::Open(number)) = cell else { continue };
        let mines =
            around(pos).filter(|&it| matches!(cells[it], Some(Cell::Exploded | Cell::Mine)));
        let unknown = || around(pos).filter(|&it| is_unknown(cells[it]));
        let room = unknown().filter(|&it| number > 0 && !around(it).any(is_blank)).count();
        let symbol = table.symbol_at(pos);
        let is_excepted = if symbol.is_space() { is_sure_space } else { is_sure_mark };
        let is_unsure = !symbol.is_digit() && !symbol.is_given && !is_excepted;
        if usize::from(number).checked_sub(mines.count()).is_none_or(|missing| missing > room) {
            return Err(expected(table.place(pos), "a number that the cells around it can give"));
        }
        if is_unsure && (unknown().next().is_some() || !has_digits) {
            return Err(expected(table.place(pos), "`0` for a blank beside a covered cell"));
        }
    }
    Ok(())
}

/// Builds a position from `cells` and the stated facts. `start` is the place that errors name.
/// `total` comes from the board's header, and the caller's `given` counts only if the text states
/// no mines.
pub(crate) fn snapshot(
    cells: Grid<Option<Cell>>,
    topology: Topology,
    start: &str,
    total: Option<Mines>,
    stated: &Stated<'_>,
    given: Option<Mines>,
) -> Result<Snapshot, Fault> {
    stated.check_size(cells.size())?;
    let count = |wanted| cells.iter().filter(|&&cell| cell == Some(wanted)).count() as u64;
    let (right_flags, hit, shown) =
        (count(Cell::Flagged), count(Cell::Exploded), count(Cell::Mine));
    let flags = right_flags + count(Cell::WrongFlag);
    let lives = stated.lives.map_or(1, |Fact { value: Lives { left, at_start }, .. }| {
        at_start.unwrap_or(left.saturating_add(hit as u32).max(1))
    });
    let found = flags + if lives > 1 { hit } else { 0 };
    let counted = stated.mines_left.and_then(|left| found.checked_add_signed(left.value));
    let mines = total.or(stated.mines.map(|mines| mines.value)).or(counted.map(Mines::Count));
    // A game that is over shows every mine.
    let mines = mines.or(given).or((shown > 0).then_some(Mines::Count(right_flags + hit + shown)));

    // Without a total, any probability will do, so that the other faults are reported first.
    let snapshot = Snapshot::new(cells, mines.unwrap_or(Mines::Probability(0.5)));
    let snapshot = snapshot.map_err(|error| refusal(error, start))?;
    let mut snapshot = snapshot.with_topology(topology).map_err(ReadErrorKind::Topology)?;
    let has_lives =
        |it: Lives| snapshot.set_lives(lives).is_ok() && snapshot.view().lives_left() == it.left;
    agree(stated.lives, has_lives)?;
    let mines = mines.ok_or(ReadErrorKind::UnknownTotal)?;
    agree(stated.mines, |value| value == mines)?;
    agree(stated.mines_left, |value| snapshot.view().mines_left() == Some(value))?;
    agree(stated.status, |value| snapshot.set_status(value).is_ok())?;
    agree(stated.protection, |value| snapshot.set_protection(value).is_ok())?;
    if let Some(Fact { at, value }) = stated.start {
        let what = "a covered cell to start at";
        snapshot.set_safe_start(Some(value)).map_err(|_| expected(at, what))?;
    }
    if let Some(Fact { at, .. }) = stated.promised {
        let what = "cells of the board, such as `row 0, column 2; row 1, column 2`";
        let mut cells = Vec::new();
        for pos in at.split(';') {
            memory::push(&mut cells, super::stated::cell(pos).ok_or(expected(pos, what))?)?;
        }
        snapshot.set_promised(cells).map_err(|_| expected(at, what))?;
    }
    Ok(snapshot)
}

/// Fails if a fact is stated and its value does not hold.
fn agree<T: Copy>(fact: Option<Fact<'_, T>>, holds: impl FnOnce(T) -> bool) -> Result<(), Fault> {
    let what = "a value that agrees with the cells and the other facts";
    let Some(Fact { at, value }) = fact else { return Ok(()) };
    if holds(value) { Ok(()) } else { Err(expected(at, what)) }
}

/// The fault to report when the cells of a file do not form a position.
fn refusal(error: SnapshotError, start: &str) -> Fault {
    let what = match error {
        SnapshotError::Size(error) => return error.into(),
        SnapshotError::OutOfMemory(error) => return error.into(),
        SnapshotError::NotOver => "a position, which shows no mine until the game is over",
        SnapshotError::Probability { .. } => "a probability from 0 to 1 for the mines",
        _ => "no more mines than covered cells",
    };
    expected(start, what)
}
