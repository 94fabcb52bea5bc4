//! The engine against its rules.
#![cfg_attr(not(feature = "default"), allow(unused, reason = "some tests need a feature"))]

#[path = "../support/mod.rs"]
mod support;

mod against_model;
mod edits;
mod grid;
mod layout;
mod modern_rules;
mod pair;
mod pinned_seeds;
mod placement;
mod promises;
mod rules;
mod small_boards;
mod snapshot;
mod topology;
mod view;
