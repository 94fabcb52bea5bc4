//! Reads and writes Meta Minesweeper's EVF. Up to version 3, an event holds its time and place. In
//! version 4 it holds how they differ from those of the previous event.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::builder::{INPUTS, LAST_MODE, ReplayBuilder, rescale};
use super::cursor::Cursor;
use super::date::Date;
use super::keys::{self, tidy, tidy_date};
use super::written;
use crate::file::{Output, ReadError, ReadErrorKind, bitmap, hex};
use crate::replay::Button::{Left, Middle, Right};
use crate::replay::{Input, Mouse, Replay, ReplayError, ReplayFormat};

// These are bits of the summary, which is the second byte.
const WON: u8 = 0x80;
const NO_FLAGS: u8 = 0x10;
const CONVERTED: u8 = 0x08;
/// This bit of the settings turns question marks off.
const NO_QUESTION_MARKS: u8 = 0x80;
const PAUSE: u8 = 255;
/// A custom statistic whose name has this prefix holds one of this crate's `Key: value` lines.
const OURS: &str = "minegrid ";
const NAME_KEY: &str = "PlayerBytes";
const CODE: &str = "the code of an event";

/// Reads a series, which holds a name, an EVF file and a checksum for each game.
pub(super) fn read_series(
    file: &mut Cursor<'_>,
    builder: &mut ReplayBuilder,
) -> Result<(), ReadError> {
    let (_version, checksum_len) = (file.byte()?, file.number(2)?);
    while builder.games.is_empty() || !file.rest.is_empty() {
        file.until(&[0])?;
        read(&mut file.counted(4)?, builder)?;
        file.section(checksum_len as usize)?;
    }
    Ok(())
}

pub(super) fn read(file: &mut Cursor<'_>, builder: &mut ReplayBuilder) -> Result<(), ReadError> {
    let (start, [version, summary]) = (*file, file.array()?);
    if version > 4 {
        return Err(start.expected("EVF version 0 to 4"));
    }
    // The settings are skipped: programs disagree on the bit for question marks, and none uses
    // them.
    file.section((version >= 3).into())?;
    let (at, [rows, cols], mines, side) = (*file, file.array()?, file.number(2)?, file.byte()?);
    let (at_mode, mode) = (*file, file.number(2)?);
    let mode = builder.mode(&at_mode, mode);
    builder.claims.is_won = summary & WON != 0;
    let texts = if version < 4 { texts_before_4(file, version) } else { texts(file, summary) }?;

    let bytes = file.section((usize::from(rows) * usize::from(cols)).div_ceil(8))?.rest;
    let found: u64 = bytes.iter().map(|byte| u64::from(byte.count_ones())).sum();
    builder.is_sure |= found == u64::from(mines) && mines > 0;
    let shape = builder.shape(&at, rows.into(), cols.into())?;
    let layout = bitmap::layout(shape, bytes.iter().copied(), 8)?;
    let (stated, found) = (mines.into(), layout.mine_count());
    if stated != found {
        return Err(at.error(ReadErrorKind::Count { what: "mines", stated, found }));
    }
    if side == 0 {
        return Err(at.expected("a cell size above 0"));
    }
    let mut replay = Replay::new(layout, Mouse::new().with_cell_size(side.into()));
    replay.set_mode(mode);
    (replay.program, [replay.date, replay.end_date]) = (tidy(texts.program), texts.dates);
    let mut name = None;
    if version < 4 {
        read_events(file, builder)?;
    } else {
        let (at, count) = (*file, file.number(2)?);
        let names = (0..count).map(|_| file.until(&[0])).collect::<Result<Vec<_>, _>>()?;
        let lines = names.iter().filter_map(|name| str::from_utf8(name).ok()?.strip_prefix(OURS));
        keys::read(&mut replay, lines.clone()).map_err(|fault| at.error(fault.kind))?;
        if let Some(digits) = keys::value(lines, NAME_KEY).map_err(|fault| at.error(fault.kind))? {
            if digits.len() % 2 == 1 || !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
                return Err(at.expected("two hexadecimal digits for each byte of the name"));
            }
            name = Some(hex::bytes(digits.chars())?);
        }
        read_differences(file, builder)?;
    }
    if !file.rest.is_empty() {
        return Err(file.expected("the end of the replay"));
    }
    let name = name.as_deref().unwrap_or(texts.player);
    if str::from_utf8(name).is_err() {
        replay.encoding = tidy(texts.encoding);
    }
    builder.finish(ReplayFormat::Evf, replay, name)
}

/// What a replay keeps of the fields between the mode and the mines.
struct Texts<'a> {
    program: &'a [u8],
    encoding: &'a [u8],
    player: &'a [u8],
    /// The start and the end of the game.
    dates: [String; 2],
}

fn texts_before_4<'a>(file: &mut Cursor<'a>, version: u8) -> Result<Texts<'a>, ReadError> {
    let (_three_bv_and_time, program) = (file.section(5)?, file.until(&[0])?);
    let (player, _contest_and_id) = (file.until(&[0])?, skip_strings(file, 2)?);
    let dates = [file.until(&[0])?, file.until(&[0])?].map(tidy_date);
    // The country follows, and from version 2 the device's ID.
    skip_strings(file, if version < 2 { 1 } else { 2 })?;
    Ok(Texts { program, encoding: &[], player, dates })
}

fn texts<'a>(file: &mut Cursor<'a>, summary: u8) -> Result<Texts<'a>, ReadError> {
    let _three_bv_time_and_country = file.section(8)?;
    let dates = [file.array()?, file.array()?].map(|bytes| date_text(u64::from_be_bytes(bytes)));
    let (program, mut encoding) = (file.until(&[0])?, &[][..]);
    if summary & CONVERTED != 0 {
        (_, encoding) = (file.until(&[0])?, file.until(&[0])?);
    }
    let (player, _contest_and_id) = (file.until(&[0])?, skip_strings(file, 2)?);
    let _device = file.counted(2)?;
    Ok(Texts { program, encoding, player, dates })
}

/// A date that is not known is written as 0.
fn date_text(micros: u64) -> String {
    if micros == 0 { String::new() } else { Date { micros, is_utc: true }.to_string() }
}

fn skip_strings(file: &mut Cursor<'_>, count: u32) -> Result<(), ReadError> {
    (0..count).try_for_each(|_| file.until(&[0]).map(drop))
}

/// Tracks which buttons are down, since some codes say only that one of them has changed.
#[derive(Default)]
struct Buttons {
    mouse: Mouse,
    is_middle_down: bool,
}

impl Buttons {
    /// What a code from 1 to 12 stands for.
    #[inline]
    fn input(&mut self, code: u8) -> Input {
        let [left, right] = self.mouse.buttons();
        let change =
            |button, is_down| if is_down { Input::Release(button) } else { Input::Press(button) };
        let input = match code {
            10 => change(Left, left),
            11 => change(Right, right),
            12 => change(Middle, self.is_middle_down),
            _ => INPUTS[usize::from(code - 1)],
        };
        self.mouse.press(input);
        self.is_middle_down = input == Input::Press(Middle)
            || (self.is_middle_down && input != Input::Release(Middle));
        input
    }
}

fn read_events(file: &mut Cursor<'_>, builder: &mut ReplayBuilder) -> Result<(), ReadError> {
    let mut buttons = Buttons::default();
    loop {
        match (*file, file.byte()?) {
            (_, 0) => return file.section(32).map(drop),
            (_, 255) => return Ok(()),
            (_, code @ 1..=12) => {
                let (time, x, y) = (file.number(3)?, file.number(2)?, file.number(2)?);
                builder.push(time.into(), buttons.input(code), x as i32, y as i32)?;
            }
            (at, _) => return Err(at.expected(CODE)),
        }
    }
}

fn read_differences(file: &mut Cursor<'_>, builder: &mut ReplayBuilder) -> Result<(), ReadError> {
    let (mut buttons, mut time, mut x, mut y, mut is_over) =
        (Buttons::default(), 0, 0_i32, 0_i32, false);
    loop {
        let (at, code) = (*file, file.byte()?);
        time += u64::from(match code {
            0 => return file.counted(2).map(drop),
            PAUSE => file.number(2)?,
            _ => file.number(1)?,
        });
        match code {
            1..=12 => {
                (x, y) = (x.saturating_add(file.signed()?), y.saturating_add(file.signed()?));
                if !is_over {
                    builder.push(time, buttons.input(code), x, y)?;
                }
            }
            81..=83 | 99 => {
                is_over = true;
                builder.claims.is_won |= code == 82;
                builder.claims.is_lost |= code == 83;
            }
            // These codes tell how a cell looks, or give a custom statistic as a number or a text.
            100..=121 => _ = file.section(2)?,
            200 => _ = file.section(10)?,
            201 => file.section(2).and_then(|_| skip_strings(file, 1))?,
            PAUSE => {}
            _ => return Err(at.expected(CODE)),
        }
    }
}

/// Writes version 4. The bits for an official and a fair game stay clear: they are the
/// guarantee of a program that watched it being played.
pub(super) fn write(replay: &Replay, file: &mut Output) -> Result<(), ReplayError> {
    let (layout, size, stats) = (&replay.layout, replay.layout.size(), replay.stats()?);
    let (Ok(rows), Ok(cols)) = (u8::try_from(size.rows), u8::try_from(size.cols)) else {
        return Err(refuse("a side of more than 255 cells"));
    };
    // EVF needs at least 5 pixels a cell. A smaller size is multiplied by 5, which rounds nothing.
    let own = replay.mouse.cell_size();
    let side = u8::try_from(if own < 5 { 5 * own.max(1) } else { own })
        .ok()
        .filter(|&side| u16::from(side) * u16::from(rows.max(cols)) < 1 << 15)
        .ok_or(refuse("a cell of more than 255 pixels, or a side of more than 32767"))?;
    if replay.mode as u32 > LAST_MODE {
        return Err(refuse("the efficiency mode"));
    }
    let (events, has_flags) = written::events(replay, ReplayFormat::Evf)?;
    let is_utf8 = str::from_utf8(&replay.player).is_ok();
    let is_converted = replay.format.is_some() || !is_utf8;
    let summary = (WON * u8::from(stats.is_won()))
        | (NO_FLAGS * u8::from(!has_flags))
        | (CONVERTED * u8::from(is_converted));
    let dates =
        [&replay.date, &replay.end_date].map(|text| Date::parse(text).map_or(0, |it| it.micros));

    file.push(&[4, summary, NO_QUESTION_MARKS, rows, cols])?;
    file.push(&(layout.mine_count() as u16).to_be_bytes())?;
    file.push(&[side, 0, replay.mode as u8])?;
    file.push(&(stats.three_bv() as u16).to_be_bytes())?;
    file.push(&(stats.time().as_millis() as u32).to_be_bytes())?;
    file.push(b"XX")?;
    file.push(dates.map(u64::to_be_bytes).as_flattened())?;
    write!(file, "{}\0", replay.program)?;
    if is_converted {
        write!(file, "minegrid\0{}\0", if is_utf8 { "utf-8" } else { &replay.encoding })?;
    }
    // The name must be UTF-8. One that is not is shown with escapes, and a key has its bytes.
    match str::from_utf8(&replay.player) {
        Ok(name) => {
            name.bytes().try_for_each(|it| file.push(&[if it == 0 { b' ' } else { it }]))?
        }
        Err(_) => write!(file, "{}", replay.player.escape_ascii())?,
    }
    // The name ends here. The contest, the player's ID and the device's ID are empty.
    file.push(&[0; 5])?;
    bitmap::digits(layout, 8).try_for_each(|byte| file.push(&[byte]))?;

    // A key is written only where the fields above would give the reader another value.
    let mut implied = Replay::new(layout.try_clone()?, replay.mouse);
    implied.set_mode(replay.mode);
    (implied.program, implied.encoding) = (replay.program.clone(), replay.encoding.clone());
    [implied.date, implied.end_date] = dates.map(date_text);
    let (keys, implied) = (keys::of(replay), keys::of(&implied));
    let mut needed = keys.iter().filter(|key| !implied.contains(key));
    file.push(&[0, needed.clone().count() as u8 + u8::from(!is_utf8)])?;
    needed.try_for_each(|(key, value)| write!(file, "{OURS}{key}: {value}\0"))?;
    if !is_utf8 {
        write!(file, "{OURS}{NAME_KEY}: ")?;
        hex::digits(&replay.player).chain([0]).try_for_each(|digit| file.push(&[digit]))?;
    }

    let mut last = None;
    for event in &events {
        let code = 1 + INPUTS.iter().position(|&known| known == event.input).unwrap_or(0) as u8;
        let [x, y] = match replay.mouse.pos_of(event, size) {
            Some(_) => [event.x, event.y].map(|pixels| rescale(pixels, own, side.into()) as i16),
            None => [cols, rows].map(|cells| i16::from(cells) * i16::from(side)),
        };
        let time = event.time.as_millis() as u32;
        let (before, last_x, last_y) = last.replace((time, x, y)).unwrap_or((time, 0, 0));
        let mut wait = time - before;
        while wait > 255 {
            let [high, low] = u16::try_from(wait).unwrap_or(u16::MAX).to_be_bytes();
            file.push(&[PAUSE, high, low])?;
            wait = wait.saturating_sub(u16::MAX.into());
        }
        let [dx, dy] = [x - last_x, y - last_y].map(i16::to_be_bytes);
        file.push([[code, wait as u8], dx, dy].as_flattened())?;
    }
    Ok(file.push(&[0, 0, 0])?)
}

const fn refuse(what: &'static str) -> ReplayError {
    ReplayError::CannotHold { format: ReplayFormat::Evf, what }
}
