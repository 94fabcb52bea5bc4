//! What this game shares with the Bomb Sweeper window.

pub mod advice;
pub mod files;
pub mod parse;
