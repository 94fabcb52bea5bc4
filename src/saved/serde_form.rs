//! A game, as its saved bytes.

use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, Deserializer, Error as _, SeqAccess, Visitor};
use serde::ser::Error as _;
use serde::{Serialize, Serializer};

use super::error::LoadError;
use crate::file::hex;
use crate::layout::rows_form::Text;
use crate::memory::{self, OutOfMemory};
use crate::minefield::Minefield;

/// Implements serde's traits for a type that has `try_to_bytes` and `from_bytes`.
macro_rules! as_saved_bytes {
    ($type:ty) => {
        /// The [saved bytes](Self::to_bytes): in hexadecimal, if the format is for people to read.
        /// They give the mines away.
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                crate::saved::serde_form::serialize(self.try_to_bytes(), serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                crate::saved::serde_form::deserialize(deserializer, Self::from_bytes)
            }
        }
    };
}
pub(crate) use as_saved_bytes;

as_saved_bytes!(Minefield);

pub(crate) fn serialize<S: Serializer>(
    bytes: Result<Vec<u8>, OutOfMemory>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let bytes = bytes.map_err(S::Error::custom)?;
    if serializer.is_human_readable() {
        Text(|| hex::digits(&bytes).map(char::from)).serialize(serializer)
    } else {
        serializer.serialize_bytes(&bytes)
    }
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    load: fn(&[u8]) -> Result<T, LoadError>,
) -> Result<T, D::Error> {
    if deserializer.is_human_readable() {
        deserializer.deserialize_string(SavedGame(load))
    } else {
        deserializer.deserialize_byte_buf(SavedGame(load))
    }
}

struct SavedGame<T>(fn(&[u8]) -> Result<T, LoadError>);

impl<'de, T> Visitor<'de> for SavedGame<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the bytes of a saved game")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<T, E> {
        self.0(bytes).map_err(E::custom)
    }

    fn visit_str<E: de::Error>(self, digits: &str) -> Result<T, E> {
        if !hex::is_bytes(digits) {
            return Err(E::custom("a saved game has two hexadecimal digits for each byte"));
        }
        self.visit_bytes(&hex::bytes(digits.chars()).map_err(E::custom)?)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<T, A::Error> {
        let mut bytes = Vec::new();
        while let Some(byte) = items.next_element()? {
            memory::push(&mut bytes, byte).map_err(A::Error::custom)?;
        }
        self.visit_bytes(&bytes)
    }
}
