//! RAWVF as a board file: its header and rows, without the events.

use alloc::vec::Vec;

use super::kind::Board;
use super::pasted::Stated;
use crate::file::rawvf::{board, starts_board, take_first_keys};
use crate::file::{Fault, Lines, Output, Quota, expected, text};
use crate::layout::MineLayout;
use crate::layout::drawing::TOPOLOGY_KEY;
use crate::memory::{self, OutOfMemory};

/// These keys mean what they do beside pasted rows. The others are skipped, since RAWVF has keys of
/// its own and gives `Lives`, `Status` and `FirstClick` other values.
const FACTS: [&str; 8] =
    ["width", "height", "mines", "rows", "columns", "size", "start", "first click"];

pub(super) fn read(text: &str, mut quota: Quota) -> Result<Vec<Board>, Fault> {
    let names_topology = |line: &str| text::after(text::content(line), TOPOLOGY_KEY).is_some();
    let topology = facts(text, names_topology)?.topology;
    quota.topology = topology.map_or(quota.topology, |fact| fact.value);

    let (mut lines, mut boards) = (Lines::new(text), Vec::<Board>::new());
    let mut keys = take_first_keys(&mut lines);
    while let Some(line) = lines.next() {
        let layout = board(keys, line, &mut lines, &mut quota)?;
        memory::push(&mut boards, facts(keys, is_fact)?.board(layout.into())?)?;
        // After a board come its events, and then perhaps the keys of another.
        keys = lines.take_until(starts_board);
    }
    let what = "`Width:` and `Height:` lines, and a `Board:` line below them";
    let last = boards.pop().ok_or(expected(keys, what))?;
    boards.push(facts(keys, is_fact)?.board(last)?);
    Ok(boards)
}

fn is_fact(line: &str) -> bool {
    FACTS.iter().any(|key| text::value(line, key).is_some())
}

/// What the chosen lines of `text` state.
fn facts(text: &str, is_chosen: fn(&str) -> bool) -> Result<Stated<'_>, Fault> {
    let mut stated = Stated::default();
    for line in Lines::new(text).filter(|line| is_chosen(line)) {
        stated.read(line)?;
    }
    Ok(stated)
}

pub(super) fn write(layout: &MineLayout, file: &mut Output) -> Result<(), OutOfMemory> {
    let (size, mines, three_bv) = (layout.size(), layout.mine_count(), layout.try_three_bv()?);
    writeln!(file, "RawVF_Version: Rev5\nWidth: {}\nHeight: {}", size.cols, size.rows);
    writeln!(file, "Mines: {mines}\nBBBV: {three_bv}\nBoard:");
    file.layout(layout, b'*', b'0');
    writeln!(file, "Events:");
    Ok(())
}
