//! Viennasweeper: the lengths of some sections, and then the sections.

use super::cursor::Cursor;
use super::draft::{Drafts, INPUTS, board};
use crate::format::error::{ReadError, ReadErrorKind};
use crate::replay::{Button, Input, Mouse, ReplayFormat};

pub(super) const MAGIC: &[u8] = b"*rmv\0";
/// In version 1, positions are those of the window, in which the board starts here.
const CORNER: (i32, i32) = (12, 56);

pub(super) fn read(file: &mut Cursor<'_>, drafts: &mut Drafts) -> Result<(), ReadError> {
    drafts.is_sure = true;
    file.section(MAGIC.len())?;
    let is_first = match (*file, file.byte()?) {
        (_, version @ 1..=2) => version == 1,
        (at, _) => return Err(at.expected("RMV version 1 or 2")),
    };
    // The program, and a file size that is wrong in version 2.
    file.section(if is_first { 4 } else { 6 })?;
    let mut lengths = file.section(18)?;
    let mut section = |is_there: bool, is_long: bool| {
        let len = if is_long {
            lengths.number::<4>()
        } else if is_there {
            lengths.number::<2>()
        } else {
            Ok(0)
        };
        file.section(len? as usize)
    };
    let [_result, _program] = [section(is_first, false)?, section(true, false)?];
    let [mut player, mut mines] = [section(true, false)?, section(true, false)?];
    let [mut flags, mut properties] = [section(true, false)?, section(true, false)?];
    let [_extensions, events, _checksum] =
        [section(!is_first, false)?, section(true, true)?, section(true, false)?];

    let mut read = || {
        let has_name = !player.rest.is_empty() && player.number::<2>()? > 0;
        let name = if has_name { player.counted::<1>()?.rest } else { &[] };
        mines.section(4)?;
        let layout = board(&mut mines, drafts, 0)?;
        let (at, [question_marks, _, mode, _]) = (properties, properties.array()?);
        drafts.check_mode(&at, mode.into());
        let side = if is_first { 16 } else { properties.array::<3>()?[2] };
        if side == 0 {
            return Err(at.expected("a cell size above 0"));
        }
        for _ in 0..if flags.rest.is_empty() { 0 } else { flags.number::<2>()? } {
            let [x, y] = flags
                .array()?
                .map(|index| i32::from(index) * i32::from(side) + i32::from(side / 2));
            drafts.push(0, Input::RightClick, x, y)?;
        }
        read_events(events, is_first, drafts)?;
        let mouse =
            Mouse::new().with_cell_size(side.into()).with_question_marks(question_marks != 0);
        drafts.finish(ReplayFormat::Rmv, layout, mouse, name)
    };
    read().map_err(|error| match error.kind {
        ReadErrorKind::Truncated => {
            ReadError { kind: ReadErrorKind::Expected { what: "more of this section" }, ..error }
        }
        _ => error,
    })
}

fn read_events(
    mut events: Cursor<'_>,
    is_first: bool,
    drafts: &mut Drafts,
) -> Result<(), ReadError> {
    let mut last: Option<(u64, i32, i32)> = None;
    while !events.rest.is_empty() {
        let at = events;
        let (input, (time, x, y)) = match (events.byte()?, last) {
            (code @ 1..=7, _) => {
                let (time, _buttons) = (events.number::<3>()?.into(), events.byte()?);
                let (x, y) = (events.signed()?, events.signed()?);
                let (left, top) = if is_first { CORNER } else { (0, 0) };
                (INPUTS[usize::from(code - 1)], (time, x - left, y - top))
            }
            (28, Some((time, x, y))) if !is_first => {
                let [wait, step] = events.array()?;
                let [dx, dy] = [step, step << 4].map(|half| i32::from(half.cast_signed() >> 4));
                (Input::Move, (time + u64::from(wait), x.saturating_add(dx), y.saturating_add(dy)))
            }
            // A change of the clock, and how a cell now looks.
            (code @ (0 | 9..=14 | 18..=27), _) if code > 0 || is_first => {
                events.section(if code == 0 { 4 } else { 2 })?;
                continue;
            }
            (15..=17, _) => break,
            _ => return Err(at.expected("the code of an event")),
        };
        // The recording starts with the first press, and leaves that out.
        if last.replace((time, x, y)).is_none() {
            drafts.push(time, Input::Press(Button::Left), x, y)?;
        }
        drafts.push(time, input, x, y)?;
    }
    Ok(())
}
