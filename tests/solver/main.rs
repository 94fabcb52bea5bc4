//! The solver against brute force and against its promises.

#[path = "../support/mod.rs"]
mod support;

mod against_brute_force;
mod autoplay;
mod brute_force;
mod every_option;
mod fair_guesses;
mod growth;
mod guesses;
mod meeting_rules;
mod positions;
mod questions;
mod reports;
mod steps;
