//! Bomb Sweeper, a window on the `minegrid` engine.
//!
//! The interface never changes the game itself. It sends jobs to a worker
//! thread, and draws from a copy of the cells that are on screen, so neither a
//! long move nor a huge board holds up a frame.

#![forbid(unsafe_code)]

// The game, with no interface.
#[path = "../../support/mod.rs"]
mod support;

mod arguments;
mod clock;
mod outline;
mod recording;
mod session;
mod settings;
mod worker;

// The board on screen.
mod board;
mod camera;
mod paint;
mod palette;
mod playback;
mod scene;

// The window around it.
mod app;
mod bars;
mod dialogs;
mod keys;

pub use app::App;
pub use arguments::{Arguments, usage};
