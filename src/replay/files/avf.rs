//! Reads the AVF of Minesweeper Arbiter and FreeSweeper: a board, a block of text, events of eight
//! bytes, and closing lines. Check bytes of varying length lie between, so each part is searched
//! for.

use alloc::string::ToString;

use super::builder::{self, ReplayBuilder};
use super::cursor::Cursor;
use super::date::{DAY, Date};
use super::keys::{tidy, tidy_date};
use crate::file::{Fault, ReadErrorKind, packed};
use crate::geometry::Pos;
use crate::replay::Button::{Left, Middle, Right};
use crate::replay::{Input, Mouse, Replay, ReplayFormat};

/// Five or six check bytes precede the events. Trying only a few more keeps the search linear.
const MOST_CHECK_BYTES: usize = 24;

pub(super) fn read(file: &mut Cursor<'_>, builder: &mut ReplayBuilder) -> Result<(), Fault> {
    let (start, [version, _, modes, _, _, level]) = (file.rest, file.array()?);
    let (rows, cols, mines) = match level {
        3 => (8, 8, 10),
        4 => (16, 16, 40),
        5 => (16, 30, 99),
        _ => {
            let (cols, rows) = (file.number(1)? + 1, file.number(1)? + 1);
            (rows, cols, file.number(2)?)
        }
    };
    let starts_text = |it: &[u8]| matches!(it, [17 | 127, _, b'[', b'0'..=b'3', b'|']);
    let text = file.rest.windows(5).skip(2 * mines as usize).position(starts_text);
    builder.is_sure = text.is_some();
    let shape = builder.quota.claim_at(start, rows.into(), cols.into())?;
    let list = file.section(2 * mines as usize)?.rest;
    let layout = packed::from_list(shape, list, |row, col| Pos::new(row - 1, col - 1))?;
    builder.is_sure |= mines >= 10;
    file.section(text.ok_or_else(|| file.truncated())?)?;
    let mouse = Mouse::new().with_question_marks(file.array::<2>()?[0] == 17);
    let mut replay =
        Replay { level: builder::level(level.wrapping_sub(3)), ..Replay::new(layout, mouse) };
    read_text_block(&tidy(file.until(b"]")?), &mut replay, builder);

    let events = find_events(file)?.as_chunks::<8>().0;
    file.until(b"cs=")?;
    let is_freesweeper = version == 0;
    let milliseconds = file.section(if is_freesweeper { events.len() } else { 0 })?.rest;
    for (index, record) in events.iter().enumerate() {
        let [code, x_high, s_low, x_low, hundredths, y_high, s_high, y_low] = *record;
        let number = |high, low| u16::from_be_bytes([high, low]);
        let (x, y, seconds) = (number(x_high, x_low), number(y_high, y_low), number(s_high, s_low));
        let fraction =
            10 * u64::from(hundredths) + milliseconds.get(index).map_or(0, |it| u64::from(it & 15));
        let millis = 1000 * u64::from(seconds - 1) + fraction;
        builder.push(millis, input(code).unwrap_or(Input::Move), x.into(), y.into())?;
    }
    file.section(17)?;
    if is_freesweeper && modes & 1 == 1 {
        builder.claims.refusal =
            Some(Fault::new(start, ReadErrorKind::Rules { name: "FreeSweeper's lucky mode" }));
    }
    let lines = file.rest.strip_suffix(b"\r").unwrap_or(file.rest);
    let mut last_first = lines.rsplit(|&byte| byte == b'\r');
    let program = last_first.next().map(tidy).unwrap_or_default();
    let mut player = last_first.next().ok_or_else(|| file.truncated())?;
    // In a file that is cut short, other lines come last, and they are not the names.
    if ["arbiter", "sweeper"].iter().any(|name| program.to_ascii_lowercase().contains(name)) {
        replay.program = program;
    } else {
        player = b"";
    }
    builder.finish(ReplayFormat::Avf, replay, player)
}

/// Takes the start and the end from a block such as
/// `[0|17.4.2018.19:45:57:5503|17.19:46:00:5576|HS|B28T4.07`, where `HS` marks a high score.
fn read_text_block(block: &str, replay: &mut Replay, builder: &mut ReplayBuilder) {
    builder.claims.is_won = block.contains("|HS");
    let mut times = block.split(['|', 'B', 'H']).filter(|field| field.contains(':'));
    let (start, end) = (times.next().unwrap_or(""), times.next().unwrap_or(""));
    replay.date = tidy_date(start.as_bytes());
    // The end has no month or year, so it is taken as the first such time of day after the start.
    let clock = end.split_once('.').map(|(_, clock)| alloc::format!("1.1.1970.{clock}"));
    if let Some((start, end)) = Date::parse(start).zip(clock.and_then(|it| Date::parse(&it))) {
        let micros = start.micros + (DAY + end.micros - start.micros % DAY) % DAY;
        replay.end_date = Date { micros, ..start }.to_string();
    }
}

/// Splits off the events, which are the first run of records with known codes. The file counts
/// seconds from 1, so the run starts in second 1 and a record of second 0 ends it.
fn find_events<'a>(file: &mut Cursor<'a>) -> Result<&'a [u8], Fault> {
    let mut furthest = (0, file.expected("the first event"));
    for skipped in 0..MOST_CHECK_BYTES {
        let mut from = *file;
        from.section(skipped)?;
        let records = from.rest.as_chunks::<8>().0;
        let is_end = |record: &[u8; 8]| record[2] == 0 && record[6] == 0;
        let count = records.iter().take_while(|it| !is_end(it) && input(it[0]).is_some()).count();
        if count <= furthest.0 || (records[0][2], records[0][6]) != (1, 0) {
            continue;
        }
        let events = from.section(8 * count)?.rest;
        match records.get(count) {
            Some(end) if is_end(end) => {
                *file = from;
                return Ok(events);
            }
            Some(_) => furthest = (count, from.expected("the code of an event")),
            None => furthest = (count, from.truncated()),
        }
    }
    Err(furthest.1)
}

const fn input(code: u8) -> Option<Input> {
    Some(match code {
        1 => Input::Move,
        3 => Input::Press(Left),
        5 | 21 => Input::Release(Left),
        9 => Input::Press(Right),
        17 | 145 => Input::Release(Right),
        33 => Input::Press(Middle),
        65 | 193 => Input::Release(Middle),
        11 => Input::ShiftPress,
        _ => return None,
    })
}
