//! The symbols that stand for cells, and what each can mean. To add one, add a row to [`KNOWN`].

use alloc::vec::Vec;

use crate::file::Meaning::{self, Covered, Flag, Hit, Hole, Mine, QuestionMark, Safe, WrongFlag};
use crate::file::text;

/// The spellings of a symbol, its meaning in a layout, and those that it can have in a position.
#[rustfmt::skip]
static KNOWN: [(&[&str], Meaning, &[Meaning]); 25] = [
    (&["*", "b", "💣", "💥", ":bomb:", ":boom:", ":collision:"], Mine, &[Mine]),
    (&[".", "·"], Safe, &[Covered, Safe]),
    (&["~", "-7"], Hole, &[Hole]),
    (&["x"], Hit, &[Hit, Flag, Covered]),
    (&["?", "❓", "❔", ":question:", ":grey_question:"], Covered, &[Covered, QuestionMark]),
    (&["f", "flag", "🚩", "⚑", ":triangular_flag_on_post:"], Flag, &[Flag]),
    (&["!"], WrongFlag, &[WrongFlag]),
    (&["#"], Mine, &[Covered]),
    (&["-"], Safe, &[Covered, Safe]),
    (&["_"], Safe, &[Covered, Safe]),
    (&["⬜", "⬛", "🟦", "◻", "◼", "■", "□", "░", "▒", "▓", "█",
        ":white_large_square:", ":black_large_square:", ":blue_square:"], Safe, &[Covered, Safe]),
    (&["h", "none", "null", "hidden"], Covered, &[Covered]),
    (&["m"], Mine, &[]),
    (&["e"], Safe, &[]),
    (&["true"], Mine, &[]),
    (&["false"], Safe, &[]),
    (&["9"], Mine, &[Covered]),
    // These are the codes of this crate's cells.
    (&["-1"], Mine, &[Covered]),
    (&["-2"], Flag, &[Flag, Covered]),
    (&["-3"], QuestionMark, &[QuestionMark]),
    (&["-4"], Hit, &[Hit]),
    (&["-5"], Mine, &[Mine]),
    (&["-6"], WrongFlag, &[WrongFlag]),
    // These are the codes of ms_toollib, also as NumPy saves them.
    (&["10", "1.000000000000000000e+01"], Covered, &[Covered]),
    (&["11", "1.100000000000000000e+01"], Flag, &[Flag]),
];

const NUMBERS: [&str; 9] =
    [":zero:", ":one:", ":two:", ":three:", ":four:", ":five:", ":six:", ":seven:", ":eight:"];

/// The spelling of a space. An empty field is spelled the same, and so counts as a space.
pub(super) const SPACE: &str = " ";

/// These characters have no width. The first two make an emoji of the character before them.
const INVISIBLE: [char; 3] = ['\u{fe0f}', '\u{20e3}', '\u{200b}'];
const LONGEST_CODE: usize = 32;

/// One spelling of a cell.
#[derive(Clone, Copy)]
pub(super) struct Symbol<'a> {
    pub spelling: &'a str,
    /// The first spelling of its row in [`KNOWN`]. It is empty for a number or a legend's symbol.
    pub name: &'static str,
    /// The number that it shows. A space shows 0.
    pub number: Option<u8>,
    /// Its meaning in a layout.
    pub meaning: Meaning,
    /// The meanings that it can have in a position, unless a legend gives its meaning.
    pub choices: &'static [Meaning],
    /// Whether the text's or the caller's legend gives its meaning.
    pub is_given: bool,
}

impl Symbol<'_> {
    pub fn is_space(&self) -> bool {
        self.spelling == SPACE
    }

    /// Whether it is a number that is written out.
    pub fn is_digit(&self) -> bool {
        self.number.is_some() && !self.is_space()
    }
}

/// The symbols in [`KNOWN`] and those of a legend. The legend takes precedence.
pub(super) struct Alphabet<'a> {
    pub given: Vec<(&'a str, Meaning)>,
}

impl Alphabet<'_> {
    pub fn given(&self, spelling: &str) -> Option<Meaning> {
        let is_match = |token| spelled(token).eq_ignore_ascii_case(spelling);
        self.given.iter().find(|(token, _)| is_match(token)).map(|&(_, meaning)| meaning)
    }

    /// The symbol that a whole field spells.
    pub fn symbol<'t>(&self, field: &'t str) -> Option<Symbol<'t>> {
        let spelling = spelled(field);
        let given = self.given(spelling);
        let number = match *spelling.as_bytes() {
            _ if given.is_some() => None,
            [b' '] => Some(0),
            [digit @ b'0'..=b'8'] => Some(digit - b'0'),
            _ => (0..9).find(|&it| NUMBERS[usize::from(it)].eq_ignore_ascii_case(spelling)),
        };
        let (names, meaning, choices) = match given.or(number.and(Some(Safe))) {
            Some(Meaning::Gap) => return None,
            Some(meaning) => (&[""][..], meaning, &[Safe][..]),
            None => *KNOWN.iter().find(|(names, ..)| text::is_any(spelling, names))?,
        };
        let is_given = given.is_some();
        Some(Symbol { spelling, name: names[0], number, meaning, choices, is_given })
    }

    pub fn knows(&self, field: &str) -> bool {
        self.symbol(field).is_some()
    }

    /// Splits a text that has no separators into tokens, each of which may be a cell. A token is an
    /// emoji or its `:code:`, `true`, `false`, a word of the legend, or else one character.
    pub fn tokens<'t>(&self, mut text: &'t str) -> impl Iterator<Item = &'t str> + Clone {
        core::iter::from_fn(move || self.take_token(&mut text))
    }

    fn take_token<'t>(&self, text: &mut &'t str) -> Option<&'t str> {
        let first = text.chars().next()?;
        let words = self.given.iter().map(|&(token, _)| token).chain(["true", "false"]);
        let word = words.filter(|word| text::after(text, word).is_some()).map(str::len).max();
        let len = word.or_else(|| code_len(text)).unwrap_or(first.len_utf8());
        let rest = text[len..].trim_start_matches(INVISIBLE);
        let token = &text[..text.len() - rest.len()];
        *text = rest;
        Some(token)
    }
}

/// The length of the emoji code, such as `:boom:`, with which a text starts.
fn code_len(text: &str) -> Option<usize> {
    let name = text.strip_prefix(':')?.bytes().take(LONGEST_CODE);
    let len = name.take_while(|&byte| byte.is_ascii_alphabetic() || byte == b'_').count();
    (len > 0 && text[1 + len..].starts_with(':')).then_some(len + 2)
}

/// A field without the spaces around it and the invisible characters after it.
pub(super) fn spelled(field: &str) -> &str {
    match field.trim_end_matches(INVISIBLE).trim() {
        "" => SPACE,
        spelling => spelling,
    }
}

/// A field without the spaces and quotes around it.
pub(super) fn unquoted(field: &str) -> &str {
    let field = field.trim_matches(text::is_space);
    let inside = |(open, close)| field.strip_prefix(open)?.strip_suffix(close);
    let quotes = [('"', '"'), ('\'', '\''), ('`', '`'), ('`', '\''), ('“', '”'), ('‘', '’')];
    quotes.into_iter().find_map(inside).unwrap_or(field)
}
