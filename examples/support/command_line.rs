//! Reads a command line. Each error names its option, and says what that takes.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use lexopt::Arg;
use minegrid::format::ParseError;

/// The arguments that follow a program's name.
pub struct CommandLine {
    parser: lexopt::Parser,
    /// The option that was read last, with its hyphens.
    option: String,
    /// The arguments so far that belong to no option, such as the name of a file.
    operands: Vec<OsString>,
}

impl CommandLine {
    pub fn new(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let parser = lexopt::Parser::from_args(arguments);
        Self { parser, option: String::new(), operands: Vec::new() }
    }

    pub fn from_env() -> Self {
        Self::new(std::env::args_os().skip(1))
    }

    /// The next option with its hyphens, such as `--seed`. `-h` comes as `--help`.
    pub fn next_option(&mut self) -> Result<Option<String>, String> {
        self.option = loop {
            // The parser fails only if a value, as in `--no-guess=1`, was left unread.
            match self.parser.next().map_err(|_| format!("{} takes no value", self.option))? {
                None => return Ok(None),
                Some(Arg::Value(operand)) => self.operands.push(operand),
                Some(Arg::Short('h')) => break "--help".to_owned(),
                Some(Arg::Short(letter)) => break format!("-{letter}"),
                Some(Arg::Long(name)) => break format!("--{name}"),
            }
        };
        Ok(Some(self.option.clone()))
    }

    /// The error for an option that the program does not have.
    pub fn unknown(&self) -> String {
        format!("{} is not an option; --help lists them", self.option)
    }

    /// The option's value, as one of the library's types.
    pub fn value<T: FromStr<Err = ParseError>>(&mut self) -> Result<T, String> {
        self.value_with(str::parse)
    }

    /// The option's value, as a whole number within `range`.
    pub fn number<T>(&mut self, range: RangeInclusive<T>) -> Result<T, String>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.value_with(|text| whole_number(text, range))
    }

    /// The option's value, as the name of a file.
    pub fn path(&mut self) -> Result<PathBuf, String> {
        let missing = |_| format!("{}: expected the name of a file", self.option);
        self.parser.value().map(PathBuf::from).map_err(missing)
    }

    /// The option's value, as `read` makes it. The error of `read` says what it expected.
    pub fn value_with<T, E: Display>(
        &mut self,
        read: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T, String> {
        // A missing value is read as an empty one, so that the error says what is expected.
        parse(&self.option, &self.parser.value().unwrap_or_default(), read)
    }

    /// The `N` arguments that belong to no option, once all options are read. `missing` is the
    /// message if there are fewer.
    pub fn operands<const N: usize>(self, missing: &str) -> Result<[OsString; N], String> {
        self.operands.try_into().map_err(|operands: Vec<_>| match operands.get(N) {
            Some(extra) => format!("{extra:?} belongs to no option (see --help)"),
            None => format!("{missing} (see --help)"),
        })
    }

    /// Fails if any argument belonged to no option.
    pub fn finish(self) -> Result<(), String> {
        self.operands("").map(|[]| ())
    }
}

/// Reads the value of the option or operand `name`. The error of `read` says what it expected.
pub fn parse<T, E: Display>(
    name: &str,
    value: &OsStr,
    read: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T, String> {
    read(&value.to_string_lossy()).map_err(|expected| match value.is_empty() {
        true => format!("{name}: {expected}"),
        false => format!("{name} {value:?}: {expected}"),
    })
}

pub fn whole_number<T>(text: &str, range: RangeInclusive<T>) -> Result<T, String>
where
    T: FromStr + PartialOrd + Display,
{
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    number.ok_or(format!("expected a whole number from {} to {}", range.start(), range.end()))
}
