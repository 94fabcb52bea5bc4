//! Meta Minesweeper. Up to version 3 an event holds its time and place, and in version 4 how
//! they differ from those of the one before.

use alloc::string::String;

use super::cursor::Cursor;
use super::draft::{Drafts, INPUTS, rescale};
use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::output::Output;
use crate::layout::MineLayout;
use crate::minefield::Action;
use crate::replay::Button::{Left, Middle, Right};
use crate::replay::{Event, Hand, Input, Mouse, Replay, ReplayError, ReplayFormat};

const WON: u8 = 0x80;
const CONVERTED: u8 = 0x08;
const PAUSE: u8 = 255;
const CODE: &str = "the code of an event";

/// A series: for each game, the name of its file, the file and a checksum.
pub(super) fn read_series(file: &mut Cursor<'_>, drafts: &mut Drafts) -> Result<(), ReadError> {
    let (_version, checksum_len) = (file.byte()?, file.number::<2>()?);
    while drafts.games.is_empty() || !file.rest.is_empty() {
        file.until(&[0])?;
        read(&mut file.counted::<4>()?, drafts)?;
        file.section(checksum_len as usize)?;
    }
    Ok(())
}

pub(super) fn read(file: &mut Cursor<'_>, drafts: &mut Drafts) -> Result<(), ReadError> {
    let (start, [version, summary]) = (*file, file.array()?);
    if version > 4 {
        return Err(start.expected("EVF version 0 to 4"));
    }
    // Programs disagree on the bit for question marks among the settings, and all play without.
    file.section((version >= 3).into())?;
    let (at, [rows, cols], mines, side) = (*file, file.array()?, file.number::<2>()?, file.byte()?);
    let (at_mode, mode) = (*file, file.number::<2>()?);
    drafts.check_mode(&at_mode, mode);
    // The 3BV and the time, and in version 4 the country and two dates.
    file.section(if version < 4 { 5 } else { 24 })?;
    let (before, after) = match version {
        4 => (if summary & CONVERTED == 0 { 1 } else { 3 }, 2),
        _ => (1, if version < 2 { 5 } else { 6 }),
    };
    skip_strings(file, before)?;
    let player = file.until(&[0])?;
    skip_strings(file, after)?;
    if version == 4 {
        file.counted::<2>()?;
    }

    let bitmap = file.section((usize::from(rows) * usize::from(cols)).div_ceil(8))?.rest;
    let found: u64 = bitmap.iter().map(|byte| u64::from(byte.count_ones())).sum();
    drafts.is_sure |= found == u64::from(mines) && mines > 0;
    let mut bits = bitmap.iter().flat_map(|byte| (0..8).map(move |bit| byte << bit & 0x80 != 0));
    let layout = MineLayout::from_fn(drafts.shape(&at, rows.into(), cols.into())?, |_| {
        bits.next() == Some(true)
    })?;
    if layout.mine_count() != u64::from(mines) {
        return Err(at.error(ReadErrorKind::Count {
            what: "mines",
            stated: mines.into(),
            found: layout.mine_count(),
        }));
    }
    if side == 0 {
        return Err(at.expected("a cell size above 0"));
    }
    if version < 4 { read_events(file, drafts) } else { read_differences(file, drafts) }?;
    if !file.rest.is_empty() {
        return Err(file.expected("the end of the replay"));
    }
    drafts.finish(ReplayFormat::Evf, layout, Mouse::new().with_cell_size(side.into()), player)
}

fn skip_strings(file: &mut Cursor<'_>, count: u32) -> Result<(), ReadError> {
    (0..count).try_for_each(|_| file.until(&[0]).map(drop))
}

/// The buttons, for the codes that only say that one of them has changed.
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

fn read_events(file: &mut Cursor<'_>, drafts: &mut Drafts) -> Result<(), ReadError> {
    let mut buttons = Buttons::default();
    loop {
        match (*file, file.byte()?) {
            (_, 0) => return file.section(32).map(drop),
            (_, 255) => return Ok(()),
            (_, code @ 1..=12) => {
                let (time, x, y) = (file.number::<3>()?, file.number::<2>()?, file.number::<2>()?);
                drafts.push(time.into(), buttons.input(code), x as i32, y as i32)?;
            }
            (at, _) => return Err(at.expected(CODE)),
        }
    }
}

fn read_differences(file: &mut Cursor<'_>, drafts: &mut Drafts) -> Result<(), ReadError> {
    let statistics = file.number::<2>()?;
    skip_strings(file, statistics)?;
    let (mut buttons, mut time, mut x, mut y, mut is_over) =
        (Buttons::default(), 0, 0_i32, 0_i32, false);
    loop {
        let (at, code) = (*file, file.byte()?);
        time += u64::from(match code {
            0 => return file.counted::<2>().map(drop),
            PAUSE => file.number::<2>()?,
            _ => file.number::<1>()?,
        });
        match code {
            1..=12 => {
                (x, y) = (x.saturating_add(file.signed()?), y.saturating_add(file.signed()?));
                if !is_over {
                    drafts.push(time, buttons.input(code), x, y)?;
                }
            }
            81..=83 | 99 => is_over = true,
            // How a cell looks, and a custom statistic that is a number or a text.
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
pub(super) fn write(
    replay: &Replay,
    events: &[Event],
    file: &mut Output,
) -> Result<(), ReplayError> {
    let refuse = |what| ReplayError::CannotHold { format: ReplayFormat::Evf, what };
    let (layout, size, stats) = (&replay.layout, replay.layout.size(), replay.stats()?);
    let (Ok(rows), Ok(cols)) = (u8::try_from(size.rows), u8::try_from(size.cols)) else {
        return Err(refuse("a side of more than 255 cells"));
    };
    lacking(replay)?.map_or(Ok(()), |what| Err(refuse(what)))?;
    // Sides must fit in 15 bits.
    let own = replay.mouse.cell_size();
    let side = u8::try_from(own)
        .ok()
        .filter(|&side| side >= 5 && u16::from(side) * u16::from(rows.max(cols)) < 1 << 15)
        .unwrap_or(16);

    file.push(&[4, WON * u8::from(stats.is_won()), 0, rows, cols])?;
    file.push(&(layout.mine_count() as u16).to_be_bytes())?;
    file.push(&[side, 0, 0])?;
    file.push(&(stats.three_bv() as u16).to_be_bytes())?;
    file.push(&(stats.time().as_millis() as u32).to_be_bytes())?;
    file.push(b"XX")?;
    file.push(&[0; 16])?;
    write!(
        file,
        "minegrid\0{}\0\0\0\0\0",
        String::from_utf8_lossy(&replay.player).replace('\0', " ")
    )?;
    let mut mines = size.positions().map(|pos| u8::from(layout.plane().contains(pos)));
    for _ in 0..size.area().div_ceil(8) {
        file.push(&[(0..8).fold(0, |byte, _| byte << 1 | mines.next().unwrap_or(0))])?;
    }
    file.push(&[0, 0])?;

    let begins = |it: &&Event| {
        matches!(
            it.input,
            Input::Press(Left | Right) | Input::ShiftPress | Input::RightClick | Input::PressBoth
        )
    };
    let mut last = None;
    for event in events.iter().skip_while(|it| !begins(it)) {
        let input = if event.input == Input::ShiftPress { Input::Press(Left) } else { event.input };
        let code = 1 + INPUTS.iter().position(|&known| known == input).unwrap_or(0) as u8;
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
        file.push(
            &[[code, wait as u8], (x - last_x).to_be_bytes(), (y - last_y).to_be_bytes()].concat(),
        )?;
    }
    Ok(file.push(&[0, 0, 0])?)
}

/// What the game does that the format has no code for.
fn lacking(replay: &Replay) -> Result<Option<&'static str>, ReplayError> {
    let (mut lacking, mut plain) = (None, Mouse::new());
    replay.play(usize::MAX, |event, click, _| {
        let input = if event.input == Input::ShiftPress { Input::Press(Left) } else { event.input };
        let is_left = plain.press(input).is_some_and(|(hand, _)| hand == Hand::Left);
        if click.and_then(|it| it.made).is_some_and(|(made, _)| made.action == Action::Question) {
            lacking = Some("question marks");
        } else if is_left && click.is_some_and(|it| it.hand == Some(Hand::Chord)) {
            lacking = Some("a chord by the left button alone");
        }
        Ok(())
    })?;
    Ok(lacking)
}
