//! The metadata of a replay as `Key: value` lines, which form the header of RAWVF. Where EVF has no
//! field for one, it stores the line as the name of a custom statistic.

use alloc::string::{String, ToString};

use super::date::Date;
use crate::file::{Fault, ReadErrorKind, expected, rawvf, text};
use crate::parse;
use crate::replay::{Mode, Replay};
use crate::rules::Mines;

/// The names that other programs give to modes, where they differ from ours.
const MODES: [(&str, Mode); 7] = [
    ("classic", Mode::Standard),
    ("normal", Mode::Standard),
    ("upk", Mode::KnownBoard),
    ("cheat (hinted)", Mode::Cheat),
    ("ng", Mode::NoGuess),
    ("classic ng", Mode::NoGuess),
    ("eff boards", Mode::Efficiency),
];

/// Each key with its value, which is empty where the replay has none.
pub(super) fn of(replay: &Replay) -> [(&'static str, String); 11] {
    // RAWVF has six modes. The nearest is written, and `ExactMode` tells any other.
    let nearest = match replay.mode {
        Mode::Standard | Mode::Windows7 | Mode::Efficiency => "classic",
        Mode::NoGuess | Mode::StrictNoGuess | Mode::LenientNoGuess => "ng",
        Mode::StrictGuesses | Mode::ForgivenGuesses | Mode::LenientGuesses => "lucky",
        Mode::KnownBoard => "upk",
        Mode::Cheat => "cheat",
        Mode::Density => "density",
    };
    let is_exact = mode(nearest).is_ok_and(|mode| mode == replay.mode);
    [
        ("Program", replay.program.clone()),
        ("Encoding", replay.encoding.clone()),
        ("Timestamp", replay.date.clone()),
        ("EndTimestamp", replay.end_date.clone()),
        ("Level", replay.level.map_or("Custom".into(), |level| alloc::format!("{level:?}"))),
        ("Mode", nearest.into()),
        ("ExactMode", if is_exact { String::new() } else { replay.mode.to_string() }),
        ("FirstClick", if replay.is_protected { "protected" } else { "unprotected" }.into()),
        ("SafeStart", replay.safe_start.map(|pos| pos.to_string()).unwrap_or_default()),
        ("SafeOpening", if replay.is_opening { "yes" } else { "" }.into()),
        ("MineChance", replay.mine_chance.map(|mines| mines.to_string()).unwrap_or_default()),
    ]
}

/// Sets the fields of `replay` that `lines` state, and leaves the others as they are.
pub(super) fn read(replay: &mut Replay, lines: &str) -> Result<(), Fault> {
    let key = |name| rawvf::key(lines, name);
    if let Some(program) = key("program")? {
        replay.program =
            tidy(alloc::format!("{program} {}", key("version")?.unwrap_or("")).as_bytes());
    }
    for (name, field) in [("timestamp", &mut replay.date), ("endtimestamp", &mut replay.end_date)] {
        key(name)?.inspect(|value| *field = tidy_date(value.as_bytes()));
    }
    key("encoding")?.inspect(|name| replay.encoding = tidy(name.as_bytes()));
    key("level")?.inspect(|name| replay.level = name.parse().ok());
    if let Some(name) = key("exactmode")?.or(key("mode")?) {
        replay.set_mode(mode(name)?);
    }
    if let Some(value) = key("firstclick")? {
        if !text::is_any(value, &["protected", "unprotected"]) {
            return Err(expected(value, "`protected` or `unprotected`"));
        }
        replay.is_protected = value.eq_ignore_ascii_case("protected");
    }
    if let Some(value) = key("safestart")? {
        let start = value.parse().ok().filter(|&pos| replay.layout.is_mine(pos) == Some(false));
        replay.safe_start = Some(start.ok_or(expected(value, "a safe cell, such as (3, 4)"))?);
    }
    if let Some(value) = key("safeopening")? {
        replay.is_opening =
            replay.safe_start.is_some_and(|pos| replay.layout.number(pos) == Some(0));
        if !replay.is_opening || !value.eq_ignore_ascii_case("yes") {
            return Err(expected(value, "`yes`, with a `SafeStart` on a blank"));
        }
    }
    if let Some(value) = key("minechance")? {
        let chance = value.parse().ok().filter(|mines| matches!(mines, Mines::Probability(_)));
        replay.mine_chance = Some(chance.ok_or(expected(value, "a chance, such as 10%"))?);
    }
    Ok(())
}

fn mode(name: &str) -> Result<Mode, Fault> {
    let usual = MODES.iter().find(|(usual, _)| usual.eq_ignore_ascii_case(name));
    usual.map(|&(_, mode)| mode).or_else(|| parse::name(Mode::ALL, name)).ok_or_else(|| {
        let is_lucky = name.eq_ignore_ascii_case("lucky");
        let rule = if is_lucky { "lucky mode" } else { "an unknown mode" };
        Fault::new(name, ReadErrorKind::Rules { name: rule })
    })
}

/// Text from a file as one line, without the copyright notice that follows a program's name.
pub(super) fn tidy(bytes: &[u8]) -> String {
    let line = String::from_utf8_lossy(bytes).replace(char::is_control, " ");
    let notice = [". Copyright", " Copyright", " (c)"].iter().filter_map(|it| line.find(it)).min();
    text::content(&line[..notice.unwrap_or(line.len())]).into()
}

/// A date from a file, in ISO 8601 if its notation is known.
pub(super) fn tidy_date(bytes: &[u8]) -> String {
    let text = tidy(bytes);
    Date::parse(&text).map_or(text, |date| date.to_string())
}
