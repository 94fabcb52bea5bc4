//! Reads and writes Meta Minesweeper's EVF. Up to version 3, an event holds its time and place. In
//! version 4 it holds how they differ from those of the previous event.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::builder::{INPUTS, LAST_MODE, ReplayBuilder, rescale};
use super::cursor::Cursor;
use super::date::Date;
use super::keys::{self, tidy, tidy_date};
use super::written;
use crate::file::{Fault, Output, expected, hex, packed, rawvf};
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
pub(super) fn read_series(file: &mut Cursor<'_>, builder: &mut ReplayBuilder) -> Result<(), Fault> {
    let (_version, checksum_len) = (file.byte()?, file.number(2)?);
    while builder.games.is_empty() || !file.rest.is_empty() {
        file.string()?;
        read(&mut file.counted(4)?, builder)?;
        file.section(checksum_len as usize)?;
    }
    Ok(())
}

pub(super) fn read(file: &mut Cursor<'_>, builder: &mut ReplayBuilder) -> Result<(), Fault> {
    let (start, [version, summary]) = (*file, file.array()?);
    if version > 4 {
        return Err(start.expected("EVF version 0 to 4"));
    }
    // The settings are skipped: programs disagree on the bit for question marks, and none uses
    // them.
    file.section((version >= 3).into())?;
    let (at, [rows, cols], mines, side) = (*file, file.array()?, file.number(2)?, file.byte()?);
    let mode = builder.mode(*file, file.number(2)?);
    builder.claims.is_won = summary & WON != 0;
    let texts = if version < 4 { texts_before_4(file, version) } else { texts(file, summary) }?;

    let bytes = file.section((usize::from(rows) * usize::from(cols)).div_ceil(8))?.rest;
    let found: u64 = bytes.iter().map(|byte| u64::from(byte.count_ones())).sum();
    builder.is_sure |= found == u64::from(mines) && mines > 0;
    let shape = builder.quota.claim_at(at.rest, rows.into(), cols.into())?;
    let layout = packed::from_digits(shape, bytes, 8)?;
    Fault::count(at.rest, "mines", mines.into(), layout.mine_count())?;
    if side == 0 {
        return Err(at.expected("a cell size above 0"));
    }
    let mut replay = Replay::new(layout, Mouse::new().with_cell_size(side.into()));
    replay.set_mode(mode);
    (replay.program, [replay.date, replay.end_date]) = (tidy(texts.program), texts.dates);
    let name = if version < 4 { None } else { read_keys(file, &mut replay)? };
    if version < 4 { read_events(file, builder) } else { read_differences(file, builder) }?;
    if !file.rest.is_empty() {
        return Err(file.expected("the end of the replay"));
    }
    let name = name.as_deref().unwrap_or(texts.player);
    if str::from_utf8(name).is_err() {
        replay.encoding = tidy(texts.encoding);
    }
    builder.finish(ReplayFormat::Evf, replay, name)
}

/// Reads the names of the custom statistics, and gives the bytes of the player's name if one holds
/// them.
fn read_keys(file: &mut Cursor<'_>, replay: &mut Replay) -> Result<Option<Vec<u8>>, Fault> {
    let (at, mut lines) = (file.rest, String::new());
    for _ in 0..file.number(2)? {
        if let Some(line) = str::from_utf8(file.string()?).unwrap_or("").strip_prefix(OURS) {
            lines.extend([&line.replace(['\n', '\r'], " "), "\n"]);
        }
    }
    let name = keys::read(replay, &lines).and_then(|()| rawvf::key(&lines, NAME_KEY));
    let Some(digits) = name.map_err(|fault| fault.moved_to(at))? else { return Ok(None) };
    if !hex::is_bytes(digits) {
        return Err(expected(at, "two hexadecimal digits for each byte of the name"));
    }
    Ok(Some(hex::bytes(digits.chars())?))
}

/// What a replay keeps of the fields between the mode and the mines.
struct Texts<'a> {
    program: &'a [u8],
    encoding: &'a [u8],
    player: &'a [u8],
    /// The start and the end of the game.
    dates: [String; 2],
}

fn texts_before_4<'a>(file: &mut Cursor<'a>, version: u8) -> Result<Texts<'a>, Fault> {
    let (_three_bv_and_time, program) = (file.section(5)?, file.string()?);
    let (player, _contest_and_id) = (file.string()?, skip_strings(file, 2)?);
    let dates = [tidy_date(file.string()?), tidy_date(file.string()?)];
    // The country follows, and from version 2 the device's ID.
    skip_strings(file, if version < 2 { 1 } else { 2 })?;
    Ok(Texts { program, encoding: &[], player, dates })
}

fn texts<'a>(file: &mut Cursor<'a>, summary: u8) -> Result<Texts<'a>, Fault> {
    let _three_bv_time_and_country = file.section(8)?;
    let dates = [date_text(file.array()?), date_text(file.array()?)];
    let (program, mut encoding) = (file.string()?, &[][..]);
    if summary & CONVERTED != 0 {
        (_, encoding) = (file.string()?, file.string()?);
    }
    let (player, _contest_and_id) = (file.string()?, skip_strings(file, 2)?);
    let _device = file.counted(2)?;
    Ok(Texts { program, encoding, player, dates })
}

/// A date that is not known is written as 0.
fn date_text(bytes: [u8; 8]) -> String {
    let micros = u64::from_be_bytes(bytes);
    if micros == 0 { String::new() } else { Date { micros, is_utc: true }.to_string() }
}

fn skip_strings(file: &mut Cursor<'_>, count: u32) -> Result<(), Fault> {
    (0..count).try_for_each(|_| file.string().map(drop))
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

fn read_events(file: &mut Cursor<'_>, builder: &mut ReplayBuilder) -> Result<(), Fault> {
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

fn read_differences(file: &mut Cursor<'_>, builder: &mut ReplayBuilder) -> Result<(), Fault> {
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
    let date = |text| Date::parse(text).map_or(0, |date| date.micros).to_be_bytes();
    let (start, end) = (date(&replay.date), date(&replay.end_date));

    file.push(&[4, summary, NO_QUESTION_MARKS, rows, cols]);
    file.push(&(layout.mine_count() as u16).to_be_bytes());
    file.push(&[side, 0, replay.mode as u8]);
    file.push(&(stats.three_bv() as u16).to_be_bytes());
    file.push(&(stats.time().as_millis() as u32).to_be_bytes());
    file.push(b"XX");
    file.push([start, end].as_flattened());
    write!(file, "{}\0", replay.program);
    if is_converted {
        write!(file, "minegrid\0{}\0", if is_utf8 { "utf-8" } else { &replay.encoding });
    }
    // The name must be UTF-8. One that is not is shown with escapes, and a key has its bytes.
    match str::from_utf8(&replay.player) {
        Ok(name) => name.bytes().for_each(|it| file.push(&[if it == 0 { b' ' } else { it }])),
        Err(_) => write!(file, "{}", replay.player.escape_ascii()),
    }
    // The name ends here. The contest, the player's ID and the device's ID are empty.
    file.push(&[0; 5]);
    packed::digits(layout, 8).for_each(|byte| file.push(&[byte]));

    // A key is written only where the fields above would give the reader another value.
    let mut implied = Replay::new(layout.try_clone()?, replay.mouse);
    implied.set_mode(replay.mode);
    (implied.program, implied.encoding) = (replay.program.clone(), replay.encoding.clone());
    (implied.date, implied.end_date) = (date_text(start), date_text(end));
    let (keys, implied) = (keys::of(replay), keys::of(&implied));
    let needed = keys.iter().filter(|key| !implied.contains(key));
    file.push(&[0, needed.clone().count() as u8 + u8::from(!is_utf8)]);
    needed.for_each(|(key, value)| write!(file, "{OURS}{key}: {value}\0"));
    if !is_utf8 {
        write!(file, "{OURS}{NAME_KEY}: ");
        hex::digits(&replay.player).for_each(|digit| file.push(&[digit]));
        file.push(&[0]);
    }

    let mut last = None;
    for event in &events {
        let code = 1 + INPUTS.iter().position(|&known| known == event.input).unwrap_or(0) as u8;
        let scaled = |pixels| rescale(pixels, own, side.into()) as i16;
        let (x, y) = match replay.mouse.pos_of(event, size) {
            Some(_) => (scaled(event.x), scaled(event.y)),
            None => (i16::from(cols) * i16::from(side), i16::from(rows) * i16::from(side)),
        };
        let time = event.time.as_millis() as u32;
        let (before, last_x, last_y) = last.replace((time, x, y)).unwrap_or((time, 0, 0));
        let mut wait = time - before;
        while wait > 255 {
            let [high, low] = u16::try_from(wait).unwrap_or(u16::MAX).to_be_bytes();
            file.push(&[PAUSE, high, low]);
            wait = wait.saturating_sub(u16::MAX.into());
        }
        let (dx, dy) = ((x - last_x).to_be_bytes(), (y - last_y).to_be_bytes());
        file.push([[code, wait as u8], dx, dy].as_flattened());
    }
    file.push(&[0, 0, 0]);
    Ok(())
}

const fn refuse(what: &'static str) -> ReplayError {
    ReplayError::CannotHold { format: ReplayFormat::Evf, what }
}
