//! Reads Minesweeper Clone's MVF, whose samples of the pointer and buttons are turned into events.

use alloc::vec::Vec;

use super::builder::{self, ReplayBuilder, board};
use super::cursor::Cursor;
use super::keys::tidy;
use crate::file::Fault;
use crate::geometry::Pos;
use crate::replay::Button::{Left, Middle, Right};
use crate::replay::{Input, Mouse, Replay, ReplayFormat};

pub(super) const MAGIC: &[u8] = b"\x11M";
const PROGRAM: &str = "Minesweeper Clone";

#[derive(Clone, Copy, Default)]
struct Sample {
    millis: u64,
    /// Whether the left, the right and the middle button are down.
    buttons: [bool; 3],
    at: (i32, i32),
}

/// Adds the events that lead from the `last` sample to the `next`.
#[inline]
fn push_changes(
    last: &mut Option<Sample>,
    next: Sample,
    builder: &mut ReplayBuilder,
) -> Result<(), Fault> {
    let (before, (x, y)) = (last.replace(next), next.at);
    if before.is_none_or(|before| before.at != next.at) {
        builder.push(next.millis, Input::Move, x, y)?;
    }
    let before = before.unwrap_or_default().buttons;
    // Presses go before releases.
    for is_down in [true, false].into_iter().filter(|_| before != next.buttons) {
        for (i, button) in [Left, Right, Middle].into_iter().enumerate() {
            if before[i] != is_down && next.buttons[i] == is_down {
                let input = if is_down { Input::Press(button) } else { Input::Release(button) };
                builder.push(next.millis, input, x, y)?;
            }
        }
    }
    Ok(())
}

/// Reads versions 0.97, 2006 and 2007.
pub(super) fn read(file: &mut Cursor<'_>, builder: &mut ReplayBuilder) -> Result<(), Fault> {
    let (has_magic, mut at) = (file.rest.starts_with(MAGIC), *file);
    let (header, is_097) = if has_magic {
        at.section(27)?;
        match (at, at.byte()?) {
            (_, b'5' | b'8') => (74, true),
            (_, b'6' | b'7') => (71, false),
            (at, _) => return Err(at.expected("MVF version 0.97, 2006 or 2007")),
        }
    } else {
        (7, true)
    };
    builder.is_sure = has_magic;
    let mut names = file.section(header)?;
    let release = names.section(53).and_then(|_| names.counted(1)).map_or(&[][..], |it| it.rest);
    let ([month, day], year) = (file.array()?, file.number(2)?);
    let (at, [hour, minute, second, level, mode]) = (*file, file.array()?);
    // Clone counts its modes from 1, in another order than EVF.
    let mode = [0, 3, 1, 2].get(usize::from(mode.wrapping_sub(1))).copied().unwrap_or(u32::MAX);
    let (mode, _time) = (builder.mode(at, mode), file.section(3)?);
    if is_097 {
        let (three_bv, solved, _clicks) = (file.number(2)?, file.number(2)?, file.section(6)?);
        builder.claims.is_won = solved == three_bv && solved > 0;
    }
    let mouse = Mouse::new().with_question_marks(file.byte()? != 0);
    let layout = board(file, builder, |col, row| Pos::new(row - 1, col - 1))?;
    let (player, key, count) = (file.counted(1)?.rest, file.number(2)?, file.number(3)?);
    let len = if is_097 { 5 } else { 6 };
    let (samples, tables, mut last) =
        (file.section(count as usize * len)?.rest, unshuffle_tables(key, len), None);
    file.section(32)?;
    for bytes in samples.chunks(len) {
        let parts = bytes.iter().zip(&tables).map(|(&byte, table)| table[usize::from(byte)]);
        let value = parts.fold(0, |value, part| value | part);
        let bits = |first: u32, count: u32| value >> first & ((1 << count) - 1);
        let (millis, at) = if is_097 {
            (1000 * bits(28, 10) + 10 * bits(21, 7), (bits(12, 9) as i32, bits(3, 9) as i32))
        } else {
            (bits(25, 22), (bits(14, 11) as i32 - 32, bits(3, 11) as i32 - 32))
        };
        let buttons = [bits(2, 1) == 1, bits(0, 1) == 1, bits(1, 1) == 1];
        push_changes(&mut last, Sample { millis, buttons, at }, builder)?;
    }
    let mut replay = Replay::new(layout, mouse);
    replay.set_mode(mode);
    replay.program = tidy(&[PROGRAM.as_bytes(), b" ", release].concat());
    replay.date = alloc::format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}");
    replay.level = builder::level(level.wrapping_sub(1));
    builder.finish(ReplayFormat::Mvf, replay, player)
}

/// Makes a table for each byte of a sample, which maps the byte's value to its unshuffled bits.
///
/// The key gives a decimal digit for each bit. Sorting the bits by those digits unshuffles them.
fn unshuffle_tables(key: u32, len: usize) -> Vec<[u64; 256]> {
    let (a, b) = (f64::from(key).sqrt(), f64::from(key + 1000).sqrt());
    let (c, d) = ((a + 1000.0).sqrt(), (b + 1000.0).sqrt());
    let sources =
        [(c + 1000.0).cos(), b.sqrt().sin(), c.cos(), (a.sqrt() + 1000.0).sin(), d.cos(), d.sin()];
    let digit = |bit: &usize| {
        let number = (sources[bit / 8].abs() * 1e8).round() as u32;
        (if number < 100_000_000 { number } else { number / 10 }) / 10_u32.pow(7 - *bit as u32 % 8)
            % 10
    };
    let order = (0..10).flat_map(|wanted| (0..8 * len).filter(move |bit| digit(bit) == wanted));
    let mut tables = alloc::vec![[0; 256]; len];
    for (to, from) in order.enumerate() {
        for (byte, bits) in (0..).zip(&mut tables[from / 8]) {
            *bits |= (byte >> (from % 8) & 1) << to;
        }
    }
    tables
}

/// Reads version 0.96 and earlier, which have no header, and a tail of one of three lengths.
pub(super) fn read_oldest(file: &mut Cursor<'_>, builder: &mut ReplayBuilder) -> Result<(), Fault> {
    let layout = board(file, builder, |col, row| Pos::new(row, col))?;
    // A board in the MBF format begins in the same way, and is likelier than so short a game.
    builder.is_sure = file.rest.len() > 200;
    let mouse = Mouse::new().with_question_marks(file.array::<2>()?[0] != 0);
    let from_end =
        |back: usize| file.rest.len().checked_sub(back).map_or(&[][..], |at| &file.rest[at..]);
    let has_digit =
        [1, 22].into_iter().any(|back| from_end(back).first().is_some_and(u8::is_ascii_digit));
    let tail_len = if !has_digit {
        125
    } else if from_end(13).starts_with(b"   ") {
        113
    } else {
        13
    };
    let truncated = file.truncated();
    let samples = file.section(file.rest.len().saturating_sub(tail_len))?.rest;
    let (seconds, hundredths) = (file.number(2)?, file.byte()?);
    let player = file.section(if tail_len > 13 { 100 } else { 0 })?.rest;
    // In a truncated file, the bytes that were taken for the tail are samples, and so not text.
    let text = if tail_len > 13 { player } else { &file.rest[file.rest.len().saturating_sub(3)..] };
    let is_too_long = seconds == 0 && samples.len() > 800;
    if hundredths > 99 || is_too_long || text.iter().any(|&byte| byte < b' ') {
        return Err(truncated);
    }

    let (end, mut last) = (1000 * u64::from(seconds) + 10 * u64::from(hundredths), None::<Sample>);
    let mut seconds_high = 0;
    for &[seconds, hundredths, buttons, x_high, x_low, y_high, y_low, next_high] in
        samples.as_chunks().0
    {
        // The high byte is used only in a game that needs one.
        let seconds = u16::from_be_bytes([if end < 256_000 { 0 } else { seconds_high }, seconds]);
        let millis = 1000 * u64::from(seconds) + 10 * u64::from(hundredths);
        if millis > end || last.is_some_and(|last| millis < last.millis) {
            break;
        }
        let (x, y) = (u16::from_be_bytes([x_high, x_low]), u16::from_be_bytes([y_high, y_low]));
        let buttons = [buttons & 1 != 0, buttons & 4 != 0, buttons & 2 != 0];
        push_changes(&mut last, Sample { millis, buttons, at: (x.into(), y.into()) }, builder)?;
        seconds_high = next_high;
    }
    // A game ends with a click, so an end long after the last sample means a truncated file.
    let before_end = last.filter(|last| end - last.millis < 5000).ok_or(truncated)?;
    let released = Sample { buttons: [false; 3], ..before_end };
    push_changes(&mut last, released, builder)?;
    let replay = Replay { program: PROGRAM.into(), ..Replay::new(layout, mouse) };
    builder.finish(ReplayFormat::Mvf, replay, player.trim_ascii_end())
}
