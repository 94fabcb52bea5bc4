//! The library's calls as WebAssembly. `src/` gives them their JavaScript form.
//!
//! `src/checks.ts` has checked the type and range of every argument. So a number that counts or
//! places something is whole, and a cast of it loses nothing.
#![forbid(unsafe_code)]

mod board;
mod constraints;
mod endless;
mod error;
mod files;
mod game;
mod graph;
mod options;
mod records;
mod replay;
mod snapshot;
mod solver;
mod subject;
mod values;
