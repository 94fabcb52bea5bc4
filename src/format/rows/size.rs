//! A size above rows that have no format of their own.

use super::OWN;
use super::token::Gaps;
use crate::format::text::{self, Fault, Lines};

/// Two numbers, in either order, and where they stand.
pub(super) struct Stated<'a>(&'a str, [u64; 2]);

impl Stated<'_> {
    pub fn check(&self, rows: usize, cols: usize) -> Result<(), Fault> {
        let Self(line, [first, second]) = *self;
        let (stated_rows, stated_cols) =
            if second == cols as u64 { (first, second) } else { (second, first) };
        Fault::count(line, "columns", stated_cols, cols as u64)?;
        Fault::count(line, "rows", stated_rows, rows as u64)
    }
}

/// Takes the size off the top of `body`: `8x4`, `4 8`, or two lines of one number each. One
/// number alone is a caption. Lines of digits that could be rows are left where they are.
pub(super) fn take<'a>(body: &mut &'a str) -> Option<Stated<'a>> {
    let mut lines = Lines::new(body);
    let mut next =
        || lines.find(|line| !text::is_blank(line)).map(|line| (text::content(line), lines.rest));
    let ((first, after_first), (second, after_second)) = (next()?, next()?);
    let cells = |line| OWN.tokens(line, Gaps::Separators).count();
    let is_as_wide = |a, b| cells(a) == cells(b);
    let has_digits = |line: &str| line.contains(|c: char| c.is_ascii_digit());

    if let (Some(width), Some(height), Some((third, _))) =
        (text::whole_number(first), text::whole_number(second), next())
    {
        let rest = Lines::new(after_second).filter(|line| !text::is_blank(line));
        let is_exact = (cells(third) as u64, rest.count() as u64) == (width, height);
        let is_numbered = is_as_wide(first, third) && is_as_wide(second, third);
        let has_marks =
            after_second.contains(|c: char| !c.is_ascii_digit() && !text::is_separator(c));
        if (is_exact && has_marks)
            || !is_numbered && (is_exact || !has_digits(after_second)) && !is_as_wide(second, third)
        {
            *body = after_second;
            return Some(Stated(first, [width, height]));
        }
    }
    let by_x = text::whole_numbers(first.split(['x', 'X', '×']))
        .filter(|_| !is_as_wide(first, second) || first.contains('9'));
    let by_gap = text::whole_numbers(text::fields(first)).filter(|_| !is_as_wide(first, second));
    // Above nothing but mines, it may be their numbers, with a slip.
    let may_be_row = cells(first).abs_diff(cells(second)) <= usize::from(!second.contains('.'));
    let is_caption = text::whole_number(first).is_some() && !may_be_row && !has_digits(second);
    let stated = by_x.or(by_gap).map(|size| Stated(first, size));
    if stated.is_some() || is_caption {
        *body = after_first;
    }
    stated
}

/// Whether a line is nothing but one or two whole numbers.
pub(super) fn is_size(line: &str) -> bool {
    let mut numbers = text::content(line).split(['x', 'X', '×', ' ']).filter(|it| !it.is_empty());
    let is_number = |it: &str| text::whole_number(it).is_some();
    numbers.next().is_some_and(is_number)
        && numbers.next().is_none_or(is_number)
        && numbers.next().is_none()
}
