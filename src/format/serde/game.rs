//! A game, as its saved bytes.

use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, Deserializer, Error as _, SeqAccess, Visitor};
use serde::ser::Error as _;
use serde::{Deserialize, Serialize, Serializer};

use super::drawing::Text;
use crate::format::hex;
use crate::memory;
use crate::minefield::Minefield;

/// The bytes of a [saved game](Minefield::to_bytes): in hexadecimal, if the
/// format is for people to read. They give the mines away.
impl Serialize for Minefield {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let bytes = self.try_to_bytes().map_err(S::Error::custom)?;
        if serializer.is_human_readable() {
            Text(|| hex::digits(&bytes).map(char::from)).serialize(serializer)
        } else {
            serializer.serialize_bytes(&bytes)
        }
    }
}

impl<'de> Deserialize<'de> for Minefield {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_string(SavedGame)
        } else {
            deserializer.deserialize_byte_buf(SavedGame)
        }
    }
}

struct SavedGame;

impl<'de> Visitor<'de> for SavedGame {
    type Value = Minefield;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the bytes of a saved game")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Minefield, E> {
        Minefield::from_bytes(bytes).map_err(E::custom)
    }

    fn visit_str<E: de::Error>(self, digits: &str) -> Result<Minefield, E> {
        if digits.len() % 2 == 1 || !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(E::custom("a saved game has two hexadecimal digits for each byte"));
        }
        self.visit_bytes(&hex::bytes(digits.chars()).map_err(E::custom)?)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Minefield, A::Error> {
        let mut bytes = Vec::new();
        while let Some(byte) = items.next_element()? {
            memory::push(&mut bytes, byte).map_err(A::Error::custom)?;
        }
        self.visit_bytes(&bytes)
    }
}
