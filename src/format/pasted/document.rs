//! Classifies each line of a text as a row, a rule, prose and so on. A *rule* is a horizontal line,
//! such as a border. A line that fits no other role is a row.

use alloc::vec::Vec;

use super::labels::ColumnLabels;
use super::line::{Role, TextLine, has_word};
use super::list;
use super::stated::Stated;
use super::symbols::Alphabet;
use crate::file::{Fault, Lines, Quota, expected, text};
use crate::format::options::Reader;
use crate::memory;

const FENCE: &str = "```";
const BRACKETS: [char; 8] = ['[', ']', '{', '}', '(', ')', '\'', '`'];
/// A line of one of these may be a rule, or a row of cells.
const DASHES: [char; 3] = ['-', '_', '#'];

/// A text whose lines have been classified, and whose comments have been dropped.
pub(crate) struct Document<'a> {
    pub lines: Vec<TextLine<'a>>,
    pub stated: Stated<'a>,
    pub reader: &'a Reader,
}

impl<'a> Document<'a> {
    pub fn new(text: &'a str, reader: &'a Reader) -> Result<Self, Fault> {
        let mut document = Self { lines: Vec::new(), stated: Stated::default(), reader };
        let alphabet = document.alphabet();
        let mut classifier = Classifier {
            alphabet: &alphabet,
            lines: Vec::new(),
            has_bars: text.contains(text::is_bar),
            has_brackets: text.matches(BRACKETS).nth(1).is_some(),
            follows_table_rule: false,
        };
        classifier.classify(text)?;
        document.lines = classifier.lines;
        find_rules_of_dashes(&mut document.lines, &alphabet);
        for line in document.lines.iter_mut().filter(|line| line.role == Role::Prose) {
            if document.stated.read(line.text)? {
                line.role = Role::Facts;
            }
        }
        Ok(document)
    }

    /// The text's own legend takes precedence over the caller's.
    pub(super) fn alphabet(&self) -> Alphabet<'a> {
        let callers = self.reader.legend.iter().map(|(token, meaning)| (&**token, *meaning));
        Alphabet { given: self.stated.legend.iter().copied().chain(callers).collect() }
    }

    /// The caller's limit, for boards of the topology that the text or else the caller names.
    pub fn quota(&self) -> Quota {
        let mut quota = self.reader.quota();
        quota.topology = self.stated.topology.map_or(quota.topology, |fact| fact.value);
        quota
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.lines.iter().filter(|line| line.is_row()).map(|line| line.text)
    }

    pub fn first_row(&self) -> &'a str {
        self.rows().next().unwrap_or_default()
    }
}

/// Gives the lines their roles, from the top of the text.
struct Classifier<'a, 'b> {
    alphabet: &'b Alphabet<'b>,
    lines: Vec<TextLine<'a>>,
    /// In a text without a vertical bar, `+` is not the corner of a border, and may be a cell.
    has_bars: bool,
    /// A bracket that has no partner encloses nothing, and may be a cell.
    has_brackets: bool,
    /// A table's rule is not kept among the lines, and no second one may follow it.
    follows_table_rule: bool,
}

impl<'a> Classifier<'a, '_> {
    fn classify(&mut self, text: &'a str) -> Result<(), Fault> {
        let (mut lines, mut was_quoted) = (Lines::new(text), false);
        while let Some(whole) = lines.next() {
            let whole = whole.trim_matches(['\u{feff}', '\u{1a}']);
            // Before a name, `>>>` is Python's prompt and no quote mark.
            if whole.strip_prefix(">>> ").is_some_and(|it| it.starts_with(char::is_lowercase))
                && !whole.contains('[')
            {
                self.push(whole, Role::Prose)?;
                continue;
            }
            let line = without_quote_marks(whole);
            let (is_quoted, count) = (line.len() < whole.len(), self.lines.len());
            self.classify_line(line, text, &mut lines)?;
            let pair = self.lines.get(count.wrapping_sub(1)..=count).unwrap_or_default();
            if is_quoted != was_quoted && pair.iter().filter(|line| line.is_row()).count() == 2 {
                return Err(expected(whole, "a quote mark before every row, or before none"));
            }
            was_quoted = is_quoted;
        }
        Ok(())
    }

    /// `line` is a part of `text`. A list that starts in it may take more of `lines`.
    fn classify_line(
        &mut self,
        mut line: &'a str,
        text: &'a str,
        lines: &mut Lines<'a>,
    ) -> Result<(), Fault> {
        // Without a space or a word after them, two slashes may be cells.
        if text::content(line).strip_prefix("//").is_some_and(|comment| {
            comment.is_empty() || comment.starts_with(' ') || has_word(comment, self.alphabet)
        }) {
            return Ok(());
        }
        // A single flat list may hold all the rows end to end, so it is a row only next to another.
        if let Some(items) = list::flat(line).filter(|it| !has_word(it, self.alphabet)) {
            let next = lines.rest.trim_start_matches(|c: char| c.is_whitespace() || c == '>');
            let next = next.strip_prefix("- ").unwrap_or(next);
            let above = self.lines.iter().rfind(|line| line.role != Role::Blank);
            if above.is_some_and(|line| line.role == Role::Items) || next.starts_with(['[', '{']) {
                return self.push(items, Role::Items);
            } else if items.contains(',') && !items.contains(['"', '\'']) {
                return Err(expected(text::content(line), list::ROWS));
            }
        }
        let is_item =
            |line: &str, mark| line.strip_prefix(mark).is_some_and(|it| self.alphabet.knows(it));
        if is_item(line, "- - ") && lines.clone().next().is_some_and(|next| is_item(next, "  - ")) {
            return Err(expected(line, "each row of a YAML list on one line, such as `- [0, 1]`"));
        }
        // A type with brackets of its own, such as `[[u8; 3]; 2]`, may stand before the `=`.
        let mut from = line.find('=').filter(|&at| line[..at].contains(';')).unwrap_or(0);
        let mut follows_list = false;
        while let Some(at) = list::find(&line[from..], &text[text::offset(text, line) + from..]) {
            let (name, list) = (&line[..from + at], &text[text::offset(text, line) + from + at..]);
            self.push_beside_list(name)?;
            let rest = list::read(name, list, self.alphabet, &mut self.lines)?;
            line = match line.get(text::offset(line, rest)..) {
                Some(tail) => tail,
                None => {
                    lines.rest = rest;
                    lines.next().unwrap_or(rest)
                }
            };
            (from, follows_list) = (0, true);
        }
        if follows_list { self.push_beside_list(line) } else { self.push_unfenced(line) }
    }

    /// Beside a list, even a name of one letter is prose.
    fn push_beside_list(&mut self, text: &'a str) -> Result<(), Fault> {
        match text.split("//").next().unwrap_or(text) {
            text if text.contains(char::is_alphabetic) => self.push(text, Role::Prose),
            text if text.chars().all(is_punctuation) => Ok(()),
            text => Err(expected(text::content(text), "no cells outside the list")),
        }
    }

    /// Pushes a line without its code fences. In a chat, a fence may share its line with a row.
    fn push_unfenced(&mut self, mut line: &'a str) -> Result<(), Fault> {
        if let Some(rest) = line.trim_start().strip_prefix(FENCE) {
            self.push(&line[..0], Role::Break)?;
            let is_language = rest.trim().chars().all(char::is_alphanumeric)
                && !self.alphabet.tokens(rest).all(|token| self.alphabet.knows(token));
            if is_language || text::is_blank(rest) {
                return Ok(());
            }
            line = rest;
        }
        match line.trim_end().strip_suffix(FENCE) {
            Some(row) => self.push_line(row).and_then(|()| self.push(&row[..0], Role::Break)),
            None => self.push_line(line),
        }
    }

    fn push_line(&mut self, line: &'a str) -> Result<(), Fault> {
        let content = text::content(line);
        let is_boxed = content.starts_with('[') && content.ends_with(']');
        let is_box_drawing = |c| ('─'..='╿').contains(&c) && !text::is_bar(c);
        let is_corner = |c| c == '=' || (c == '+' && self.has_bars) || is_box_drawing(c);
        let is_horizontal =
            |c| is_corner(c) || text::is_separator(c) || matches!(c, '-' | '_' | ':');
        // Below labels, each column may have a rule of its own.
        let is_underline =
            text::fields(line).all(|it| it.starts_with("--")) && content.contains(" -");
        let role = if line.contains("\"\"\"") && content.is_empty() {
            Role::Break
        } else if content.is_empty() {
            // Between two bars, an empty line is a row whose cells are all spaces.
            if line.matches(text::is_bar).nth(1).is_some() { Role::Row } else { Role::Blank }
        } else if content.chars().all(is_punctuation) && self.has_brackets && !is_boxed {
            Role::Break
        } else if content.chars().all(is_horizontal)
            && (content.contains(is_corner) || (is_underline && self.follows_labels()))
            && (!line.trim_start().starts_with('|') || self.follows_labels())
        {
            Role::Rule
        } else if !self.follows_table_rule && self.is_table_rule(line) {
            self.follows_table_rule = true;
            // A Markdown table needs a header, so one without labels has an empty one.
            self.lines.pop_if(|above| above.is_row() && text::is_blank(above.text));
            return Ok(());
        } else if has_word(line, self.alphabet) {
            Role::Prose
        } else {
            Role::Row
        };
        self.push(line, role)
    }

    /// Whether a line is the `|---|---|` of a Markdown table. With single dashes it could be a
    /// row, unless it is below labels.
    fn is_table_rule(&self, line: &str) -> bool {
        let is_dashes = |field: &str| {
            field.contains('-') && field.chars().all(|c| matches!(c, '-' | ':' | ' '))
        };
        // A table's rule has as many bars as the line above, unless it is the top of the table.
        let bars = |line: &str| line.matches('|').count();
        let above = self.lines.last().filter(|it| it.role == Role::Rule || it.text.contains('|'));
        let is_in_table =
            above.map_or(line.trim_start().starts_with('|'), |it| bars(it.text) == bars(line));
        let content = text::content(line);
        is_in_table
            && content.contains('|')
            && content.split('|').all(is_dashes)
            && (content.contains("--") || content.contains(':') || self.follows_labels())
    }

    fn follows_labels(&self) -> bool {
        self.lines.last().is_some_and(|line| ColumnLabels::of(line.text, self.alphabet).is_some())
    }

    fn push(&mut self, text: &'a str, role: Role) -> Result<(), Fault> {
        self.follows_table_rule = false;
        Ok(memory::push(&mut self.lines, TextLine { text, role })?)
    }
}

/// A single line of dashes is a rule, unless it could be one of the rows around it.
fn find_rules_of_dashes(lines: &mut [TextLine<'_>], alphabet: &Alphabet<'_>) {
    let dash = |line: &TextLine<'_>| {
        let text = line.text.trim();
        let is_all = |dash: &char| text.len() > 2 && text.chars().all(|c| c == *dash);
        DASHES.iter().position(is_all).filter(|_| line.role == Role::Row)
    };
    let rows = lines.iter().filter(|line| line.is_row() && dash(line).is_none());
    let Some(longest) = rows.clone().map(|row| row.text.trim()).max_by_key(|it| it.len()) else {
        return;
    };
    let width = alphabet.tokens(longest).count();
    let is_separated = longest.contains(text::is_separator);
    let is_cell = DASHES.map(|dash| {
        let has_dash = |field: &str| field.contains(dash) && !matches!(field.parse(), Ok(-9..0_i8));
        rows.clone().any(|row| text::fields(row.text).any(has_dash))
    });
    let mut follows_labels = false;
    for stack in lines.chunk_by_mut(|a, b| dash(a).is_some() && dash(a) == dash(b)) {
        if let ([line], Some(dash)) = (&*stack, dash(&stack[0])) {
            // `#` is a mine in some notations, so a line of it may be a row without separators.
            let is_unlike_rows =
                (is_separated && DASHES[dash] != '#') || line.text.trim().len().abs_diff(width) > 1;
            if (is_unlike_rows && !is_cell[dash]) || (is_separated && follows_labels) {
                stack[0].role = Role::Rule;
            }
        }
        follows_labels = ColumnLabels::of(stack[0].text, alphabet).is_some_and(|it| it.is_likely());
    }
}

/// The line without the `>` that a mail or a chat puts before what it quotes.
fn without_quote_marks(mut line: &str) -> &str {
    while let Some(rest) = line.trim_start().strip_prefix('>') {
        line = rest.strip_prefix(' ').unwrap_or(rest);
    }
    line
}

fn is_punctuation(c: char) -> bool {
    text::is_separator(c) || BRACKETS.contains(&c)
}
