//! A line of a text, and its role in that text.

/// A line without the `>` that quotes it in a mail, or one row of a list.
#[derive(Clone, Copy)]
pub(crate) struct TextLine<'a> {
    pub text: &'a str,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// A line that has no word and is not a border. It must be read as cells, labels or a size.
    Row,
    /// What stands between the brackets of a list of cells.
    Items,
    /// What stands between the quotes of a string in a list.
    Quoted,
    /// A line of nothing but separators. It can be a row where spaces or empty fields are cells.
    Blank,
    /// A horizontal line, such as a border.
    Rule,
    /// A code fence or a bracket, which ends a board.
    Break,
    /// A line that starts with a fact, such as `Mines: 10`.
    Facts,
    /// Any other line with a word. It may state facts further on.
    Prose,
}

impl TextLine<'_> {
    pub const fn is_row(&self) -> bool {
        matches!(self.role, Role::Row | Role::Items | Role::Quoted)
    }

    pub const fn has_words(&self) -> bool {
        matches!(self.role, Role::Facts | Role::Prose)
    }
}
