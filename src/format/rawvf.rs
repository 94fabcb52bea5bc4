//! RAWVF as a board file: its header and rows, without the events.

use alloc::vec::Vec;

use super::kind::Board;
use super::pasted::Stated;
use crate::file::rawvf::{board, number, starts_board, take_first_keys};
use crate::file::text::{self, Fault, Lines, expected};
use crate::file::{Output, Quota};
use crate::layout::MineLayout;
use crate::layout::drawing::TOPOLOGY_KEY;
use crate::memory::{self, OutOfMemory};

pub(super) fn read(text: &str, mut quota: Quota) -> Result<Vec<Board>, Fault> {
    // RAWVF has keys of its own, and gives `Lives` and `Status` other values than pasted rows do.
    let mut stated = Stated::default();
    let names_topology = |line: &&str| text::after(text::content(line), TOPOLOGY_KEY).is_some();
    Lines::new(text).filter(names_topology).try_for_each(|line| stated.read(line).map(drop))?;
    quota.topology = stated.topology.map_or(quota.topology, |fact| fact.value);

    let (mut lines, mut boards) = (Lines::new(text), Vec::<Board>::new());
    let mut keys = take_first_keys(&mut lines);
    while let Some(line) = lines.next() {
        memory::push(&mut boards, board(keys, line, &mut lines, &mut quota)?.into())?;
        // After a board come its events, and then perhaps the keys of another.
        keys = lines.take_until(starts_board);
    }
    let what = "`Width:` and `Height:` lines, and a `Board:` line below them";
    let last = &boards.last().ok_or(expected(keys, what))?.layout;
    let size = last.size();
    for (key, found) in
        [("width", size.cols as u64), ("height", size.rows as u64), ("mines", last.mine_count())]
    {
        if let Some((place, _)) = number(keys, key)?.filter(|&(_, stated)| stated != found) {
            return Err(expected(place, "the same value as the board above has"));
        }
    }
    Ok(boards)
}

pub(super) fn write(layout: &MineLayout, file: &mut Output) -> Result<(), OutOfMemory> {
    let (size, mines, three_bv) = (layout.size(), layout.mine_count(), layout.try_three_bv()?);
    writeln!(file, "RawVF_Version: Rev5\nWidth: {}\nHeight: {}", size.cols, size.rows)?;
    writeln!(file, "Mines: {mines}\nBBBV: {three_bv}\nBoard:")?;
    file.layout(layout, b'*', b'0')?;
    writeln!(file, "Events:")
}
