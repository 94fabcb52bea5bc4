//! Reads Viennasweeper's RMV, which lists the lengths of its sections and then holds the sections.

use alloc::string::ToString;

use super::builder::{self, INPUTS, ReplayBuilder, board};
use super::cursor::Cursor;
use super::date::Date;
use super::keys::tidy;
use crate::file::{Fault, ReadErrorKind};
use crate::geometry::Pos;
use crate::replay::{Button, Input, Mouse, Replay, ReplayFormat};

pub(super) const MAGIC: &[u8] = b"*rmv\0";
/// In version 1, positions are relative to the window, in which the board starts at this pixel.
const CORNER: (i32, i32) = (12, 56);

pub(super) fn read(file: &mut Cursor<'_>, builder: &mut ReplayBuilder) -> Result<(), Fault> {
    builder.is_sure = true;
    file.section(MAGIC.len())?;
    let is_first = match (*file, file.byte()?) {
        (_, version @ 1..=2) => version == 1,
        (at, _) => return Err(at.expected("RMV version 1 or 2")),
    };
    // The program's number and the file's size are skipped. Version 2 gets that size wrong.
    file.section(if is_first { 4 } else { 6 })?;
    let mut lengths = file.section(18)?;
    let mut section = |width| file.section(lengths.number(width)? as usize);
    // A section that the version lacks has no bytes for its length, and so is empty.
    let [_result, program] = [section(if is_first { 2 } else { 0 })?, section(2)?];
    let [mut player, mut mines] = [section(2)?, section(2)?];
    let [mut flags, mut properties] = [section(2)?, section(2)?];
    let _extensions = section(if is_first { 0 } else { 2 })?;
    let [events, _checksum] = [section(4)?, section(2)?];

    let mut read = || {
        let has_name = !player.rest.is_empty() && player.number(2)? > 0;
        let name = if has_name { player.counted(1)?.rest } else { &[] };
        let seconds = u64::from(mines.number(4)?);
        let layout = board(&mut mines, builder, |col, row| Pos::new(row, col))?;
        let (at, [question_marks, _, mode, level]) = (properties, properties.array()?);
        let mode = builder.mode(at, mode.into());
        let side = if is_first { 16 } else { properties.array::<3>()?[2] };
        if side == 0 {
            return Err(at.expected("a cell size above 0"));
        }
        for _ in 0..if flags.rest.is_empty() { 0 } else { flags.number(2)? } {
            let centre = |index: u8| i32::from(index) * i32::from(side) + i32::from(side / 2);
            let [col, row] = flags.array()?;
            builder.push(0, Input::RightClick, centre(col), centre(row))?;
        }
        read_events(events, is_first, builder)?;
        let mouse =
            Mouse::new().with_cell_size(side.into()).with_question_marks(question_marks != 0);
        let mut replay = Replay::new(layout, mouse);
        replay.set_mode(mode);
        (replay.program, replay.level) = (tidy(program.rest), builder::level(level));
        if seconds > 0 {
            replay.date = Date { micros: 1_000_000 * seconds, is_utc: true }.to_string();
        }
        builder.finish(ReplayFormat::Rmv, replay, name)
    };
    // The file was long enough for every section, so one that runs out is damaged, not truncated.
    read().map_err(|mut fault: Fault| {
        if let ReadErrorKind::Truncated = *fault.kind {
            *fault.kind = ReadErrorKind::Expected { what: "more of this section" };
        }
        fault
    })
}

fn read_events(
    mut events: Cursor<'_>,
    is_first: bool,
    builder: &mut ReplayBuilder,
) -> Result<(), Fault> {
    let mut last: Option<(u64, i32, i32)> = None;
    while !events.rest.is_empty() {
        let at = events;
        let (input, (time, x, y)) = match (events.byte()?, last) {
            (code @ 1..=7, _) => {
                let (time, _buttons) = (events.number(3)?.into(), events.byte()?);
                let (x, y) = (events.signed()?, events.signed()?);
                let (left, top) = if is_first { CORNER } else { (0, 0) };
                (INPUTS[usize::from(code - 1)], (time, x - left, y - top))
            }
            (28, Some((time, x, y))) if !is_first => {
                let [wait, step] = events.array()?;
                let step = step.cast_signed();
                let (dx, dy) = (i32::from(step >> 4), i32::from(step << 4 >> 4));
                (Input::Move, (time + u64::from(wait), x.saturating_add(dx), y.saturating_add(dy)))
            }
            // These codes report a change of the clock, or how a cell now looks.
            (code @ (0 | 9..=14 | 18..=27), _) if code > 0 || is_first => {
                events.section(if code == 0 { 4 } else { 2 })?;
                continue;
            }
            (code @ 15..=17, _) => {
                (builder.claims.is_lost, builder.claims.is_won) = (code == 15, code == 16);
                break;
            }
            _ => return Err(at.expected("the code of an event")),
        };
        // The first press starts the recording and is not in the file, so it is added here.
        if last.replace((time, x, y)).is_none() {
            builder.push(time, Input::Press(Button::Left), x, y)?;
        }
        builder.push(time, input, x, y)?;
    }
    Ok(())
}
