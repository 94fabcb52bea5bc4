//! Step three: what the tokens mean. A new notation is a row of [`LEGENDS`].

use super::token::Token::{self, *};
use super::token::{DIGITS, Tokens, Written};
use crate::view::Cell;

/// Tokens that are used together. Digits are numbers, and `~` is a hole.
#[derive(PartialEq)]
pub(super) struct Legend {
    pub mines: Tokens,
    /// The safe cells of a layout, or the covered ones of a position.
    pub plain: Tokens,
    /// Any more that it has.
    others: Tokens,
    pub is_position: bool,
}

const NUMBERS: Tokens = DIGITS.and(Tokens::of(&[Space]));

const fn layout(mines: &[Token], safe: &[Token], others: Tokens) -> Legend {
    Legend { mines: Tokens::of(mines), plain: Tokens::of(safe), others, is_position: false }
}

const fn position(covered: Token, mines: &[Token], others: &[Token]) -> Legend {
    let others = NUMBERS.and(Tokens::of(&[Flag])).and(Tokens::of(others));
    Legend { mines: Tokens::of(mines), plain: Tokens::of(&[covered]), others, is_position: true }
}

/// Our plain text, and Exercism's.
pub(super) const MARKS: Legend = layout(&[Star, X, B], &[Dot], NUMBERS);

/// How our programs show a game that is over. It counts only under their labels.
const FINAL_VIEW: Legend = layout(&[Star, X, B, Flag], &[Dot, WrongFlag, Query], NUMBERS);

/// Of those that read as many lines, the first is taken.
pub(super) const LEGENDS: [Legend; 17] = [
    layout(&[One], &[Zero], Tokens::of(&[])),
    MARKS,
    layout(&[Hash], &[Dot], NUMBERS),
    layout(&[M], &[Dot], NUMBERS),
    layout(&[M], &[E], DIGITS),
    layout(&[Star, X, B, M, Hash], &[Dash], Tokens::of(&[])),
    layout(&[True], &[False], Tokens::of(&[])),
    layout(&[Nine], &[], DIGITS),
    layout(&[MinusOne], &[], DIGITS),
    layout(&[Star], &[Square], DIGITS),
    FINAL_VIEW,
    position(Query, &[Star, X], &[]),
    position(Dot, &[], &[X, Star, B, WrongFlag, Query]),
    position(Dash, &[], &[]),
    position(Hash, &[Star, X], &[]),
    position(H, &[], &[]),
    position(Square, &[], &[]),
];

impl Legend {
    pub const fn tokens(&self) -> Tokens {
        self.mines.and(self.plain).and(self.others).and(Tokens::of(&[Hole]))
    }

    pub const fn reads(&self, tokens: Tokens) -> bool {
        tokens.less(self.tokens()).is_empty()
    }

    /// The legend that reads the most of these rows, each given with its length. A row of
    /// nothing but `-` or `#` may be a rule: it only breaks a tie, if it is as long as a row.
    pub fn choose(
        rows: impl Iterator<Item = (Tokens, usize)> + Clone,
        is_allowed: impl Fn(&Self) -> bool,
    ) -> &'static Self {
        let may_be_rule = |row| row == Tokens::of(&[Dash]) || row == Tokens::of(&[Hash]);
        let rows = rows.filter(|(row, _)| !row.is_empty());
        let is_row = |row| !may_be_rule(row) && LEGENDS.iter().any(|legend| legend.reads(row));
        let width = rows.clone().find(|&(row, _)| is_row(row)).map(|(_, len)| len);
        let mut scores = [(0_usize, 0_usize); LEGENDS.len()];
        for (row, len) in rows {
            let may_be_rule = may_be_rule(row);
            if may_be_rule && width.is_some_and(|width| width.abs_diff(len) > 1) {
                continue;
            }
            for (score, _) in
                scores.iter_mut().zip(&LEGENDS).filter(|(_, legend)| legend.reads(row))
            {
                *score = (score.0 + usize::from(!may_be_rule), score.1 + 1);
            }
        }
        let allowed = scores.into_iter().zip(&LEGENDS).filter(|(_, legend)| is_allowed(legend));
        let best = allowed.rev().max_by_key(|&(score, _)| score);
        best.filter(|&((_, rows), _)| rows > 0 || !is_allowed(&MARKS))
            .map_or(&MARKS, |(_, legend)| legend)
    }

    pub fn is_final_view(&self) -> bool {
        *self == FINAL_VIEW
    }

    /// What a token of a position shows. A mine that the player has found is a flag.
    pub const fn shown(&self, cell: Written<'_>) -> Option<Cell> {
        Some(match cell.token {
            Hole => return None,
            token if self.plain.has(token) => Cell::Covered,
            token if self.mines.has(token) => Cell::Flagged,
            Flag => Cell::Flagged,
            X => Cell::Exploded,
            Star | B => Cell::Mine,
            WrongFlag => Cell::WrongFlag,
            Query => Cell::Questioned,
            _ => Cell::Open(cell.number),
        })
    }
}
