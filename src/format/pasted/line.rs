//! A line of a text, and the part that it plays.

/// A line without its quote marks, or one row of a list.
#[derive(Clone, Copy)]
pub(crate) struct TextLine<'a> {
    pub text: &'a str,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// A line that has no word and is no frame. It must be read as cells, labels or a size.
    Row,
    /// What stands between the brackets of a list of cells.
    Items,
    /// What stands between the quotes of a string in a list.
    Quoted,
    /// A line of nothing but separators. It is a row only where gaps are cells.
    Blank,
    /// A level line, such as a border.
    Rule,
    /// A fence or a bracket, which ends a board.
    Break,
    /// A line that starts with a fact.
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
