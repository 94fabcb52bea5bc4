//! Positions and updates as JSON, which is their stored form in every language.

use std::io;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};
use crate::output::{File, Text};

pub fn write(value: &impl Serialize) -> Result<Text> {
    let mut file = File::default();
    serde_json::to_writer(&mut file, value).map_err(io::Error::from)?;
    Ok(Text(file))
}

/// Reads the dictionary that the caller gave as `name`, and that the method `source` makes.
pub fn read<T: DeserializeOwned>(json: &str, name: &str, source: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| {
        // The caller never saw the text that a line refers to, nor the Rust type that is expected.
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let is_about_types = error.is_syntax() || cause.starts_with("invalid ");
        let cause = if is_about_types { "a value has the wrong form" } else { cause };
        let cause = cause.replace("missing field", "it lacks").replace("variant", "name");
        Error::argument(format_args!("this is not what {source} gives: {cause}")).about(name)
    })
}
