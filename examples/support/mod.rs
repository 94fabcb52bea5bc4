//! What several example programs share.
#![allow(dead_code, reason = "each program uses a part")]

// Plumbing that any program needs.
pub mod command_line;
pub mod exit;
pub mod files;
pub mod terminal;

// The options that choose a game.
pub mod course;
pub mod options;

// A game in words.
pub mod advice;
pub mod odds;
pub mod review;
pub mod topology;
