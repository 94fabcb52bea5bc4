//! Boards in and out.

mod plain;

pub use plain::ReadError;
