//! What several example programs share.
#![allow(dead_code, reason = "each program uses a part")]

// Plumbing that any program needs.
pub mod command_line;
pub mod exit;
#[cfg(feature = "formats")]
pub mod files;
pub mod terminal;

// The options that choose a game.
#[cfg(feature = "formats")]
pub mod course;
pub mod options;

// A game in words.
#[cfg(feature = "solver")]
pub mod advice;
pub mod odds;
#[cfg(feature = "replay")]
pub mod review;
pub mod topology;
