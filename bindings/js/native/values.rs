//! Plain values on their way in and out: numbers, words, texts, lists and objects.

use std::fmt::Display;
use std::hint::black_box;
use std::io::{self, Write};
use std::str::FromStr;

use minegrid::{Grid, Pos, Size};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::error::{Failure, Result};

/// A longer list could fill the JavaScript heap, which ends the program with no error to catch.
pub const LONGEST_LIST: u64 = 1 << 22;

#[wasm_bindgen]
extern "C" {
    pub type Object;

    #[wasm_bindgen(constructor)]
    pub fn new() -> Object;

    #[wasm_bindgen(method, indexing_setter)]
    pub fn set(this: &Object, key: &str, value: JsValue);

    #[wasm_bindgen(typescript_type = "object[]")]
    pub type Array;

    #[wasm_bindgen(constructor)]
    pub fn new() -> Array;

    #[wasm_bindgen(method)]
    pub fn push(this: &Array, item: JsValue);

    #[wasm_bindgen(method, getter)]
    fn length(this: &Array) -> u32;

    #[wasm_bindgen(method, indexing_getter)]
    fn get(this: &Array, index: u32) -> JsValue;
}

impl Array {
    /// Holds one item at a time. A `Vec` of them all would grow wasm-bindgen's table of JavaScript
    /// values, which stays locked for good if memory runs out while it grows.
    pub fn read<Item: JsCast, T>(&self, convert: impl Fn(&Item) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        items.try_reserve_exact(self.length() as usize).map_err(|_| Failure::out_of_memory())?;
        for index in 0..self.length() {
            items.push(convert(self.get(index).unchecked_ref())?);
        }
        Ok(items)
    }
}

/// A JavaScript object with these keys and values.
macro_rules! object {
    ($($key:ident: $value:expr),* $(,)?) => {{
        let object = $crate::values::Object::new();
        $(object.set(stringify!($key), $value.into());)*
        wasm_bindgen::JsValue::from(object)
    }};
}
pub(crate) use object;

pub fn or_null(value: Option<impl Into<JsValue>>) -> JsValue {
    value.map_or(JsValue::NULL, Into::into)
}

pub fn list(items: impl Iterator<Item = JsValue>) -> Result<JsValue> {
    try_list(&mut items.map(Ok))
}

pub fn try_list(items: &mut dyn Iterator<Item = Result<JsValue>>) -> Result<JsValue> {
    check_list(items.size_hint().0 as u64)?;
    let array = Array::new();
    for (index, item) in items.enumerate() {
        check_list(index as u64 + 1)?;
        array.push(item?);
    }
    Ok(array.into())
}

pub fn check_list(len: u64) -> Result<()> {
    if len <= LONGEST_LIST {
        return Ok(());
    }
    let message = format_args!("the answer is a list of more than {LONGEST_LIST} items");
    Err(Failure::new("BuildError", "too-large", &message))
}

pub fn pos(row: f64, col: f64) -> Pos {
    Pos::new(row as i64, col as i64)
}

/// Whether JavaScript's numbers tell this position from every other.
pub fn is_exact(pos: Pos) -> bool {
    pos.row.unsigned_abs().max(pos.col.unsigned_abs()) < 1 << f64::MANTISSA_DIGITS
}

/// The positions in a list that has each one's row and then its column.
pub fn positions(numbers: &[f64]) -> impl Iterator<Item = Pos> {
    numbers.chunks_exact(2).map(|pair| pos(pair[0], pair[1]))
}

/// The value that `argument` names, such as a topology or a format.
pub fn word<T: FromStr<Err: Display>>(argument: &str, name: &str) -> Result<T> {
    name.parse().map_err(|error| Failure::argument(error).of(argument))
}

/// Whether so many bytes can be had now.
#[wasm_bindgen]
pub fn has_room(bytes: usize) -> bool {
    black_box(&mut Vec::<u8>::new()).try_reserve(bytes).is_ok()
}

/// A buffer with `value` for each position of a board.
pub fn buffer<T: Clone>(size: Size, value: T) -> Result<Vec<T>> {
    Ok(Grid::new(size.rows, size.cols, value)?.into_vec())
}

/// What `write` puts in a file in memory. Only a lack of memory can make that fail.
pub fn written(write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<Vec<u8>> {
    let mut file = File(Vec::new());
    write(&mut file).map_err(|_| Failure::out_of_memory())?;
    Ok(file.0)
}

fn string(bytes: Vec<u8>) -> Result<String> {
    String::from_utf8(bytes).map_err(Failure::argument)
}

/// `to_string`, for a text that grows with the board.
pub fn text(value: &dyn Display) -> Result<String> {
    string(written(|file| write!(file, "{value}"))?)
}

pub fn to_json(value: &impl Serialize) -> Result<String> {
    string(written(|file| Ok(serde_json::to_writer(file, value)?))?)
}

/// Reads stored data. `complaint` says what the argument should have been.
pub fn from_json<T: DeserializeOwned>(json: &str, complaint: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| {
        // The caller gave an object, so neither a place in its text nor a Rust type would help.
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        if error.is_data() && !cause.contains(", expected ") {
            Failure::argument(format_args!("{complaint}: {cause}"))
        } else {
            Failure::argument(complaint)
        }
    })
}

/// Bytes for which a lack of memory is an error.
pub struct File(Vec<u8>);

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
