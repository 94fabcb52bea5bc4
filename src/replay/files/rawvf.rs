//! The keys and events of RAWVF, around its board: `1.250 lc 3 1 (40 7)` is the seconds, the
//! event, perhaps a column and a row, and the pixels.

use super::builder::{Games, ReplayBuilder, rescale};
use super::{keys, written};
use crate::file::rawvf::{self as boards, key};
use crate::file::text::{self, is_any, value};
use crate::file::{Fault, Lines, Output, ReadErrorKind, expected};
use crate::replay::Button::{Left, Middle, Right};
use crate::replay::{Input, Mouse, Replay, ReplayError, ReplayFormat};

const INPUTS: [(&str, Input); 9] = [
    ("mv", Input::Move),
    ("lc", Input::Press(Left)),
    ("lr", Input::Release(Left)),
    ("rc", Input::Press(Right)),
    ("rr", Input::Release(Right)),
    ("mc", Input::Press(Middle)),
    ("mr", Input::Release(Middle)),
    ("sc", Input::ShiftPress),
    ("mt", Input::ToggleQuestionMarks),
];

/// Events that start like this report cells, the game or scrolling. A replay needs only the input.
const SKIPPED: [&str; 10] = [
    "number",
    "closed",
    "flag",
    "pressed",
    "questionmark",
    "reset",
    "start",
    "nonstandard",
    "sx",
    "sy",
];
/// These words state a result, as an event or as the value of `Status`.
const WINS: [&str; 2] = ["won", "win"];
const LOSSES: [&str; 5] = ["lost", "loss", "boom", "blast", "defeat"];

/// These keys change the rules, unless they are off.
const OTHER_RULES: [&str; 6] =
    ["Lives", "Autoflag", "Lawnmower", "ElmarTechnique", "NonoMouse", "SuperFlag"];
const MOVING: ReadErrorKind = ReadErrorKind::Rules { name: "mines that move" };

/// Reads the games of `text`, which is decoded from `bytes`.
pub(super) fn read(text: &str, bytes: &[u8], mut builder: ReplayBuilder) -> Result<Games, Fault> {
    // Decoding spoils a name that is not UTF-8, so such names are taken from the bytes.
    let names = bytes.split(|byte| matches!(byte, b'\n' | b'\r')).filter_map(|line| {
        line.split_at_checked(7).filter(|(key, _)| key.eq_ignore_ascii_case(b"player:"))
    });
    let mut names =
        names.map(|(_, name)| name.trim_ascii()).filter(|name| str::from_utf8(name).is_err());
    let mut lines = Lines::new(text);
    while !lines.rest.is_empty() {
        let keys = boards::take_first_keys(&mut lines);
        let start = lines.next().ok_or(expected(keys, "a `Board:` line"))?;
        let layout = boards::board(keys, start, &mut lines, &mut builder.quota)?;
        let mut replay = Replay::new(layout, settings(keys)?);
        keys::read(&mut replay, keys)?;
        note_result(key(keys, "status")?.unwrap_or(""), &mut builder);
        read_events(keys, &mut lines, &mut builder)?;
        // A name may end in a comma or a quote, which the function `key` would trim off.
        let line = Lines::new(keys).find(|line| value(line, "player").is_some());
        let name =
            line.and_then(|line| line.split_once(':')).map_or("", |(_, name)| name.trim_ascii());
        let raw = name.contains(char::REPLACEMENT_CHARACTER).then(|| names.next()).flatten();
        builder.finish(ReplayFormat::Rawvf, replay, raw.unwrap_or(name.as_bytes()))?;
    }
    Ok(builder.games)
}

/// Notes the result that `word` states, and tells whether it states one.
fn note_result(word: &str, builder: &mut ReplayBuilder) -> bool {
    let (is_won, is_lost) = (is_any(word, &WINS), is_any(word, &LOSSES));
    builder.claims.is_won |= is_won;
    builder.claims.is_lost |= is_lost;
    is_won || is_lost
}

fn settings(keys: &str) -> Result<Mouse, Fault> {
    for name in OTHER_RULES {
        let usual: &[&str] = if name == "Lives" { &["off", "0", "1"] } else { &["off"] };
        if let Some(value) = key(keys, name)?.filter(|value| !is_any(value, usual)) {
            return Err(Fault::new(value, ReadErrorKind::Rules { name }));
        }
    }
    let switch = |name| match key(keys, name)? {
        Some(value) if !is_any(value, &["on", "off"]) => Err(expected(value, "`on` or `off`")),
        value => Ok(value.is_some_and(|value| is_any(value, &["on"]))),
    };
    let side = boards::number(keys, "exactsquaresize")?.or(boards::number(keys, "squaresize")?);
    let (place, side) = side.unwrap_or((keys, 16));
    let Ok(side @ 1..) = u16::try_from(side) else {
        return Err(expected(place, "a size from 1 to 65535"));
    };
    let mouse = Mouse::new().with_cell_size(side).with_left_chords(switch("superclick")?);
    Ok(mouse.with_question_marks(switch("marks")? || switch("questionmarks")?))
}

/// Reads up to the next game.
fn read_events(
    keys: &str,
    lines: &mut Lines<'_>,
    builder: &mut ReplayBuilder,
) -> Result<(), Fault> {
    let resets = key(keys, "rawvf_version")?
        .is_some_and(|it| it.to_ascii_lowercase().trim_start_matches("rev").starts_with('7'));
    let brackets = if key(keys, "exactsquaresize")?.is_some() { *b"[]" } else { *b"()" };
    // Times before the first reveal may be negative. All are then shifted so that the first is 0.
    let (mut shift, mut at, mut ahead) = (None, (0, 0), lines.clone());
    while let Some(line) = ahead.next() {
        let (first, rest) = word(line);
        let time = millis(first);
        let (name, rest) = if time.is_some() { word(rest) } else { (first, rest) };
        if let Some((time, &(_, input))) =
            time.zip(INPUTS.iter().find(|it| it.0.eq_ignore_ascii_case(name)))
        {
            let place =
                pixels(rest, brackets).or((input == Input::ToggleQuestionMarks).then_some(at));
            at = place.ok_or_else(|| expected(rest, "the pixels of the event, such as (40 7)"))?;
            let time = time.saturating_sub(*shift.get_or_insert(time.min(0))).max(0) as u64;
            builder.push(time, input, at.0, at.1).map_err(|fault| Fault::new(line, *fault.kind))?;
        } else if resets && name.eq_ignore_ascii_case("reset") {
            return Err(Fault::new(name, MOVING));
        } else if !name.is_empty()
            && !note_result(name, builder)
            && !SKIPPED.iter().any(|start| text::after(name, start).is_some())
        {
            if value(line, "description").is_some() {
                return Ok(());
            } else if boards::starts_board(line) {
                return Err(Fault::new(line, MOVING));
            } else if !text::is_blank(line)
                && !text::is_comment(line)
                && (time.is_some() || !line.contains(':'))
            {
                return Err(expected(name, "an event, such as `1.250 lc 3 1 (40 7)`"));
            }
        }
        lines.rest = ahead.rest;
    }
    Ok(())
}

/// Splits off the first word.
#[inline]
fn word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(text.len()))
}

/// Reads seconds with a decimal point or comma. It uses integers to avoid rounding errors.
#[inline]
fn millis(seconds: &str) -> Option<i64> {
    let (sign, seconds) = seconds.strip_prefix('-').map_or((1, seconds), |rest| (-1, rest));
    let (whole, rest) = text::split_digits(seconds);
    let (fraction, rest) = text::split_digits(rest.strip_prefix(['.', ',']).unwrap_or(rest));
    let digits = fraction.bytes().chain(*b"000").take(3);
    let whole = i64::from(whole.parse::<u32>().ok().filter(|_| rest.is_empty())?);
    Some(sign * digits.fold(whole, |millis, digit| 10 * millis + i64::from(digit - b'0')))
}

#[inline]
fn pixels(text: &str, [open, close]: [u8; 2]) -> Option<(i32, i32)> {
    let place = |mark: u8, text: &str| text.bytes().position(|byte| byte == mark);
    let inside = &text[place(open, text)? + 1..];
    let mut numbers =
        inside[..place(close, inside)?].split([' ', ',', '\t']).filter(|it| !it.is_empty());
    let pixels = (numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?);
    numbers.next().is_none().then_some(pixels)
}

/// Cells get 16 pixels, since other readers know no other size. Rescaling would change the
/// pointer's path, so the game's own pixels follow in square brackets, which other readers skip.
pub(super) fn write(replay: &Replay, file: &mut Output) -> Result<(), ReplayError> {
    let (layout, size, mouse) = (&replay.layout, replay.layout.size(), replay.mouse);
    let ((events, _), stats) = (written::events(replay, ReplayFormat::Rawvf)?, replay.stats()?);
    let is_rescaled = !matches!(mouse.cell_size(), 0 | 16);
    write!(file, "RawVF_Version: Rev7\nPlayer: ");
    for chunk in replay.player.utf8_chunks() {
        file.push(chunk.valid().replace(char::is_control, " ").as_bytes());
        file.push(chunk.invalid());
    }
    writeln!(file);
    for (key, value) in keys::of(replay).iter().filter(|(_, value)| !value.is_empty()) {
        writeln!(file, "{key}: {value}");
    }
    writeln!(file, "Width: {}\nHeight: {}\nMines: {}", size.cols, size.rows, layout.mine_count());
    if stats.status().is_over() {
        writeln!(file, "Status: {}", stats.status());
    }
    if is_rescaled {
        writeln!(file, "ExactSquareSize: {}", mouse.cell_size());
    }
    writeln!(file, "Marks: {}", if mouse.has_question_marks { "on" } else { "off" });
    writeln!(file, "{}Board:", if mouse.has_left_chords { "SuperClick: on\n" } else { "" });
    file.layout(layout, b'*', b'0');
    writeln!(file, "Events:");
    for event in events {
        let scaled =
            |pixels| rescale(pixels, mouse.cell_size(), 16).clamp(i32::MIN.into(), i32::MAX.into());
        let (x, y) = (scaled(event.x), scaled(event.y));
        let (col, row) = (x.div_euclid(16) + 1, y.div_euclid(16) + 1);
        let name = INPUTS.iter().find(|it| it.1 == event.input).map_or("mv", |it| it.0);
        // Time 0 is the first reveal, since players show the last event's time as the game's.
        let (time, start) = (event.time.as_millis(), stats.start().as_millis());
        let (sign, millis) = (if time < start { "-" } else { "" }, time.abs_diff(start));
        write!(file, "{sign}{}.{:03} {name} {col} {row} ({x} {y})", millis / 1000, millis % 1000);
        if is_rescaled {
            write!(file, " [{} {}]", event.x, event.y);
        }
        writeln!(file);
    }
    Ok(())
}
