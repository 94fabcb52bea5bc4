//! `Serialize` and `Deserialize` for the types that have rules to keep.
//!
//! Each is read through the constructor or the loader that checks those rules.

mod analysis;
mod boards;
mod drawing;
mod game;
mod options;
