//! Opens the Bomb Sweeper window.
//!
//! ```text
//! cargo run --release -p bombsweeper [-- --help]
//! ```

#[path = "../../support/exit.rs"]
mod exit;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use bombsweeper::{App, Arguments, usage};
use eframe::egui::ViewportBuilder;

fn main() -> ExitCode {
    exit::finish("bombsweeper", run())
}

fn run() -> Result<(), Box<dyn Error>> {
    let Some(arguments) = Arguments::parse(std::env::args_os().skip(1))? else {
        return Ok(writeln!(io::stdout(), "{}", usage())?);
    };
    let viewport = ViewportBuilder::default()
        .with_inner_size([900.0, 680.0])
        .with_min_inner_size([560.0, 480.0]);
    Ok(eframe::run_native(
        "Bomb Sweeper",
        eframe::NativeOptions { viewport, ..Default::default() },
        Box::new(|creation| Ok(Box::new(App::new(&creation.egui_ctx, arguments)?))),
    )?)
}
