//! The facts that a text states beside its rows, such as `Mines: 10`.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::symbols::{SPACE, unquoted};
use crate::file::rawvf::SAME_VALUE;
use crate::file::text::{self, whole_number};
use crate::file::{Fault, Meaning, expected};
use crate::format::kind::Board;
use crate::geometry::{Pos, Size, Topology};
use crate::rules::{FirstReveal, Mines, Status};

/// This limits a legend's entries and the bytes of each symbol, as every cell is looked up in it.
const LONGEST_LEGEND: usize = 20;
/// No known key has so many letters and digits, so any further ones are not looked at.
const LONGEST_KEY: usize = 20;

/// What other programs call the meanings.
const SYNONYMS: [(&[&str], Meaning); 4] = [
    (&["bomb"], Meaning::Mine),
    (&["blank", "empty"], Meaning::Safe),
    (&["hidden", "unknown", "unopened", "unrevealed"], Meaning::Covered),
    (&["flagged"], Meaning::Flag),
];

/// A value, and its place in the text.
#[derive(Clone, Copy)]
pub(crate) struct Fact<'a, T> {
    pub at: &'a str,
    pub value: T,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Lives {
    pub left: u32,
    pub at_start: Option<u32>,
}

#[derive(Default)]
pub(crate) struct Stated<'a> {
    rows: Option<Fact<'a, u64>>,
    cols: Option<Fact<'a, u64>>,
    /// The two sides, in either order.
    size: Option<Fact<'a, [u64; 2]>>,
    pub topology: Option<Fact<'a, Topology>>,
    pub mines: Option<Fact<'a, Mines>>,
    pub mines_left: Option<Fact<'a, i64>>,
    pub lives: Option<Fact<'a, Lives>>,
    pub start: Option<Fact<'a, Pos>>,
    /// Cells such as the start's, with `;` between them.
    pub promised: Option<Fact<'a, &'a str>>,
    pub protection: Option<Fact<'a, FirstReveal>>,
    pub status: Option<Fact<'a, Status>>,
    pub legend: Vec<(&'a str, Meaning)>,
}

impl<'a> Stated<'a> {
    /// Records each `key: value` and `key = value` in a line, if the key is known. Tells whether
    /// the line starts with such a pair.
    pub fn read(&mut self, line: &'a str) -> Result<bool, Fault> {
        if let Some(legend) = text::value(line, "legend") {
            return self.read_legend(legend).map(|()| true);
        }
        let Some((first, rest)) = line.split_once([':', '=']) else {
            // Without a colon, `Mines 10` and `10 mines` are facts, and `Mines galore` is a title.
            let line = text::content(line);
            let (key, value) = match text::split_digits(line) {
                ("", _) => line.rsplit_once(text::is_separator).unwrap_or_default(),
                ("1", key) if key.eq_ignore_ascii_case(" mine") => ("mines", &line[..1]),
                ("1", key) if key.eq_ignore_ascii_case(" mine left") => ("mines left", &line[..1]),
                (count, key) => (key.trim_start(), count),
            };
            let is_fact =
                key.starts_with(char::is_alphabetic) && Self::default().set(key, value).is_ok();
            return Ok(is_fact && self.set(key, value)?);
        };
        let (before, mut key) = last_phrase(first);
        let mut starts_line = before.is_empty()
            && key.trim_start_matches(['{', '"', '\'']).starts_with(char::is_alphabetic);
        let (mut pieces, mut is_fact) = (rest.split([':', '=']).peekable(), false);
        while let Some(piece) = pieces.next() {
            let (value, next_key) = match last_phrase(piece) {
                _ if pieces.peek().is_none() => (piece, ""),
                ("", phrase) => phrase.split_once(text::is_space).unwrap_or((phrase, "")),
                parts => parts,
            };
            is_fact |= self.set(key, value)? && starts_line;
            (key, starts_line) = (next_key, false);
        }
        Ok(is_fact)
    }

    /// Records one fact, and tells whether the key is known and has a value.
    fn set(&mut self, key: &str, value: &'a str) -> Result<bool, Fault> {
        let letters = key.chars().filter(char::is_ascii_alphanumeric).take(LONGEST_KEY);
        let name: String = letters.map(|c| c.to_ascii_lowercase()).collect();
        // A remark in parentheses may follow a value.
        let value = value.trim_matches(|c| {
            text::is_separator(c) || matches!(c, '\'' | '{' | '}' | '[' | ']' | '*')
        });
        let at = value.split(" (").next().unwrap_or(value).trim_end();
        let at = at.strip_suffix('.').or(at.strip_suffix(".0")).unwrap_or(at);
        let is_unset = text::is_any(at, &["", "null", "none", "false"]);
        let count = "a whole number";
        match ["numberof", "num", "n"].iter().find_map(|it| name.strip_prefix(it)).unwrap_or(&name)
        {
            _ if is_unset => Ok(false),
            "rows" | "height" => record(&mut self.rows, at, whole_number(at), count),
            "columns" | "cols" | "width" => record(&mut self.cols, at, whole_number(at), count),
            "size" | "boardsize" | "gridsize" => {
                record(&mut self.size, at, sides(at), "a size such as 16x30")
            }
            "mines" | "bombs" | "minecount" | "totalmines" => {
                record(&mut self.mines, at, at.parse().ok(), "a count such as 40, or 15%")
            }
            "minesleft" | "minesremaining" | "remainingmines" => {
                record(&mut self.mines_left, at, at.parse().ok(), count)
            }
            "lives" | "livesleft" => {
                record(&mut self.lives, at, lives(at), "the lives left, such as `2` or `2 of 3`")
            }
            "topology" => record(&mut self.topology, at, at.parse().ok(), "the name of a topology"),
            "start" | "firstclick" => {
                record(&mut self.start, at, cell(at), "a cell such as `row 0, column 2`")
            }
            "promisedsafe" => record(&mut self.promised, at, Some(at), ""),
            "protection" => {
                record(&mut self.protection, at, at.parse().ok(), "unprotected, safe or opening")
            }
            // Other programs have other words for a status, and the cells tell it too.
            "status" => [Status::Playing, Status::Won, Status::Lost]
                .into_iter()
                .find(|status| status.to_string().eq_ignore_ascii_case(at))
                .map_or(Ok(false), |status| record(&mut self.status, at, Some(status), "")),
            _ => Ok(false),
        }
    }

    /// Reads entries such as `. covered, F = flag`.
    fn read_legend(&mut self, legend: &'a str) -> Result<(), Fault> {
        for entry in legend.split([',', ';']).map(str::trim).filter(|entry| !entry.is_empty()) {
            let parts = entry.split_once('=').or_else(|| entry.split_once(text::is_space));
            let (symbol, name) = parts.unwrap_or_default();
            let synonym = SYNONYMS.iter().find(|(names, _)| text::is_any(name.trim(), names));
            let symbol = unquoted(symbol);
            let symbol = if text::is_any(symbol, &["", "space"]) { SPACE } else { symbol };
            let meaning = name.parse().ok().or(synonym.map(|&(_, meaning)| meaning));
            let known = self.legend.iter().find(|(known, _)| known.eq_ignore_ascii_case(symbol));
            match (meaning, known) {
                (Some(meaning), Some(&(_, known))) if meaning == known => {}
                (Some(meaning), None) if self.legend.len().max(symbol.len()) < LONGEST_LEGEND => {
                    self.legend.push((symbol, meaning));
                }
                _ => return Err(expected(entry, "one meaning for a symbol, such as `F = flag`")),
            }
        }
        Ok(())
    }

    pub fn total(&self) -> Option<Fact<'a, u64>> {
        let Fact { at, value: Mines::Count(value) } = self.mines? else { return None };
        Some(Fact { at, value })
    }

    /// Whether the text speaks of a game that is being played.
    pub const fn tells_of_play(&self) -> bool {
        self.mines_left.is_some()
            || self.lives.is_some()
            || self.promised.is_some()
            || self.protection.is_some()
            || self.status.is_some()
    }

    pub fn check_size(&self, size: Size) -> Result<(), Fault> {
        check_count(self.rows, "rows", size.rows as u64)?;
        check_count(self.cols, "columns", size.cols as u64)?;
        self.size.map_or(Ok(()), |sides| check_sides(sides, size))
    }

    /// The board with the stated first click, if all facts agree with it.
    pub fn board(&self, Board { layout, start }: Board) -> Result<Board, Fault> {
        self.check_size(layout.size())?;
        // Where nothing is flagged, all mines are left.
        let left =
            self.mines_left.map(|Fact { at, value }| Fact { at, value: value.max(0) as u64 });
        check_count(self.total().or(left), "mines", layout.mine_count())?;
        let Some(Fact { at, value }) = self.start else { return Ok(Board { layout, start }) };
        if layout.is_mine(value) != Some(false) || start.is_some_and(|start| start != value) {
            return Err(expected(at, "one first click, on a safe cell"));
        }
        Ok(Board { layout, start: Some(value) })
    }
}

pub(super) fn check_count(
    stated: Option<Fact<'_, u64>>,
    what: &'static str,
    found: u64,
) -> Result<(), Fault> {
    stated.map_or(Ok(()), |Fact { at, value }| Fault::count(at, what, value, found))
}

/// People put either side first, so both orders agree with a size.
pub(super) fn check_sides(sides: Fact<'_, [u64; 2]>, size: Size) -> Result<(), Fault> {
    let Fact { at, value: [first, second] } = sides;
    let (rows, cols) = if first == size.cols as u64 { (second, first) } else { (first, second) };
    Fault::count(at, "columns", cols, size.cols as u64)?;
    Fault::count(at, "rows", rows, size.rows as u64)
}

/// Puts a fact in its `slot`. Fails if `value` is `None`, or differs from an earlier line's.
fn record<'a, T: PartialEq + Copy>(
    slot: &mut Option<Fact<'a, T>>,
    at: &'a str,
    value: Option<T>,
    what: &'static str,
) -> Result<bool, Fault> {
    match (*slot, value) {
        (_, None) => return Err(expected(at, what)),
        (Some(fact), Some(value)) if fact.value != value => return Err(expected(at, SAME_VALUE)),
        (Some(_), _) => {}
        (None, Some(value)) => *slot = Some(Fact { at, value }),
    }
    Ok(true)
}

/// Splits a text before its last phrase, which follows a delimiter, a bracket or two spaces.
fn last_phrase(text: &str) -> (&str, &str) {
    let text = text::content(text);
    let after_mark = text.rfind(|c| text::is_delimiter(c) || matches!(c, '{' | '('));
    text.split_at(after_mark.max(text.rfind("  ")).unwrap_or(0))
}

/// Reads `16x30`, `16, 30`, or the one side of a square.
fn sides(value: &str) -> Option<[u64; 2]> {
    let sides = text::numbers_between(value.trim_matches(['(', ')']), &['x', 'X', '×', ',']);
    sides.or(whole_number(value).map(|side| [side; 2]))
}

/// Reads `2` or `2 of 3`.
fn lives(value: &str) -> Option<Lives> {
    let value = value.to_ascii_lowercase();
    let (left, all) = value.split_once("of").map_or((&*value, None), |(a, b)| (a, Some(b)));
    let at_start = all.map(|all| all.trim().parse()).transpose().ok()?;
    Some(Lives { left: left.trim().parse().ok()?, at_start })
}

/// Reads `row 0, column 2`. A bare pair is refused, since many programs put the column first.
pub(super) fn cell(value: &str) -> Option<Pos> {
    let mut words = text::fields(value);
    let mut number = |name: &str| {
        words.next().filter(|word| word.eq_ignore_ascii_case(name))?;
        whole_number(words.next()?)
    };
    let pos = Pos::from((number("row")?, number("column")?));
    words.next().is_none().then_some(pos)
}
