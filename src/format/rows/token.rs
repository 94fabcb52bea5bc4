//! Step two: a row as tokens, before anyone knows what they mean.

use alloc::string::String;

use crate::format::options::Meaning;
use crate::format::text;

/// Spellings that no legend tells apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    Zero,
    One,
    /// 2 to 8.
    Number,
    Star,
    X,
    B,
    M,
    Hash,
    Nine,
    MinusOne,
    True,
    False,
    Dot,
    E,
    Dash,
    Query,
    H,
    Square,
    Flag,
    WrongFlag,
    Hole,
    Space,
    Foreign,
}

use Token::*;

pub(super) const TOKENS: usize = Foreign as usize + 1;

/// Tokens of several characters, in any letter case, each with its number.
const WORDS: [(&str, Token, u8); 19] = [
    ("true", True, 0),
    ("false", False, 0),
    (":boom:", Star, 0),
    (":bomb:", Star, 0),
    (":collision:", Star, 0),
    (":zero:", Zero, 0),
    (":one:", One, 1),
    (":two:", Number, 2),
    (":three:", Number, 3),
    (":four:", Number, 4),
    (":five:", Number, 5),
    (":six:", Number, 6),
    (":seven:", Number, 7),
    (":eight:", Number, 8),
    (":white_large_square:", Square, 0),
    (":black_large_square:", Square, 0),
    (":blue_square:", Square, 0),
    (":triangular_flag_on_post:", Flag, 0),
    (":question:", Query, 0),
];

const fn of_char(c: char) -> Token {
    match c.to_ascii_lowercase() {
        '0' => Zero,
        '1' => One,
        '2'..='8' => Number,
        '9' => Nine,
        '*' | '💣' | '💥' => Star,
        'x' => X,
        'b' => B,
        'm' => M,
        '#' => Hash,
        '.' | '·' => Dot,
        'e' => E,
        '-' => Dash,
        '?' | '❓' => Query,
        'h' => H,
        '⬜' | '⬛' | '🟦' | '◻' | '◼' | '■' | '□' => Square,
        'f' | '🚩' => Flag,
        '!' => WrongFlag,
        '~' => Hole,
        ' ' => Space,
        _ => Foreign,
    }
}

/// One cell as it is written.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub token: Token,
    pub number: u8,
    pub text: &'a str,
}

/// What the gaps in a row are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gaps {
    /// They separate or indent.
    Separators,
    /// Every space is a cell.
    Cells,
    /// In a list, quotes of either kind separate too, and a space within them is a cell.
    Quoted,
    /// As our programs print: so many cells, each after one space. The spaces at the end
    /// may have been trimmed.
    Pitched(usize),
}

/// Splits rows into tokens.
#[derive(Clone, Copy)]
pub(super) struct Speller<'a> {
    /// The caller's legend, the longest first.
    pub given: &'a [(String, Meaning)],
    pub is_position: bool,
}

impl<'a> Speller<'a> {
    pub fn tokens(self, row: &'a str, gaps: Gaps) -> impl Iterator<Item = Written<'a>> + Clone {
        let (mut rest, mut is_quoted, mut starts_field, mut count) = (row, false, true, 0);
        core::iter::from_fn(move || {
            if let Gaps::Pitched(width) = gaps {
                count += 1;
                if count > width && rest.chars().all(text::is_space) {
                    return None;
                }
                match rest.strip_prefix(text::is_space) {
                    Some(after) if !after.is_empty() => rest = after,
                    None if !rest.is_empty() => {
                        return Some(Written {
                            token: Foreign,
                            number: 0,
                            text: core::mem::take(&mut rest),
                        });
                    }
                    _ => {
                        rest = &rest[rest.len()..];
                        return Some(Written { token: Space, number: 0, text: rest });
                    }
                }
            }
            loop {
                let c = rest.chars().next()?;
                let is_quote = gaps == Gaps::Quoted && matches!(c, '"' | '\'');
                is_quoted ^= is_quote;
                let is_gap = match gaps {
                    Gaps::Separators => text::is_separator(c),
                    Gaps::Cells | Gaps::Pitched(_) => false,
                    Gaps::Quoted => is_quote || (text::is_separator(c) && !is_quoted),
                };
                if !is_gap {
                    let written = self.first(rest, c, starts_field);
                    (rest, starts_field) = (&rest[written.text.len()..], false);
                    return Some(written);
                }
                (rest, starts_field) = (&rest[c.len_utf8()..], true);
            }
        })
    }

    /// The token with which `rest` starts, whose first character is `c`.
    #[inline]
    fn first(self, rest: &'a str, c: char, starts_field: bool) -> Written<'a> {
        let given =
            self.given.iter().find(|(word, _)| *word != " " && text::after(rest, word).is_some());
        let word = || WORDS.iter().find(|(word, ..)| text::after(rest, word).is_some());
        let (len, token, number) = if let Some((word, meaning)) = given {
            (word.len(), self.stand_in(*meaning), 0)
        } else if let Some(&(word, token, number)) =
            matches!(c, 't' | 'T' | 'f' | 'F' | ':').then(word).flatten()
        {
            (word.len(), token, number)
        } else if c == '-' && starts_field && !self.is_position && is_minus_one(rest) {
            (2, MinusOne, 0)
        } else {
            (c.len_utf8(), of_char(c), c.to_digit(9).unwrap_or(0) as u8)
        };
        // What makes an emoji of the character before it.
        let after = rest[len..].trim_start_matches(['\u{fe0f}', '\u{20e3}']);
        Written { token, number, text: &rest[..rest.len() - after.len()] }
    }

    /// The token of our own that has a meaning for sure.
    const fn stand_in(self, meaning: Meaning) -> Token {
        match meaning {
            Meaning::Mine if self.is_position => Flag,
            Meaning::Mine => Star,
            Meaning::Safe if self.is_position => Zero,
            Meaning::Safe => Dot,
            Meaning::Covered => Query,
            Meaning::Flag => Flag,
            Meaning::Hole => Hole,
        }
    }
}

fn is_minus_one(field: &str) -> bool {
    field
        .strip_prefix("-1")
        .is_some_and(|rest| rest.chars().next().is_none_or(|c| text::is_separator(c) || c == '\''))
}

/// How often each token occurs.
#[derive(Clone, Copy, Default)]
pub(super) struct Census([usize; TOKENS]);

impl Census {
    pub fn of<'a>(cells: impl Iterator<Item = Written<'a>>) -> Self {
        let mut census = Self::default();
        cells.for_each(|cell| census.0[cell.token as usize] += 1);
        census
    }

    pub fn len(&self) -> usize {
        self.0.iter().sum()
    }

    pub fn count(&self, tokens: Tokens) -> usize {
        (0..TOKENS).filter(|&token| tokens.0 >> token & 1 == 1).map(|token| self.0[token]).sum()
    }

    pub fn tokens(&self) -> Tokens {
        Tokens((0..TOKENS).map(|token| u32::from(self.0[token] > 0) << token).sum())
    }
}

/// A set of tokens.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Tokens(u32);

pub(super) const DIGITS: Tokens = Tokens::of(&[Zero, One, Number]);

impl Tokens {
    pub const fn of(mut tokens: &[Token]) -> Self {
        let mut set = 0;
        while let [first, rest @ ..] = tokens {
            (set, tokens) = (set | 1 << *first as u32, rest);
        }
        Self(set)
    }

    pub fn among<'a>(cells: impl Iterator<Item = Written<'a>>) -> Self {
        Self(cells.fold(0, |set, cell| set | 1 << cell.token as u32))
    }

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn less(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub const fn has(self, token: Token) -> bool {
        self.0 >> token as u32 & 1 == 1
    }

    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}
