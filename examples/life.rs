//! Conway's Life on `Grid<T>` alone: a glider crosses a small field.
//!
//! ```text
//! cargo run --example life [-- --topology torus]
//! ```
//!
//! On a torus it flies on until it is back where it began.

use std::error::Error;
use std::io::{self, Write};

use minegrid::{Grid, GridError, Topology, Wrap};

fn next_generation(field: &Grid<bool>, topology: Topology) -> Result<Grid<bool>, GridError> {
    let mut next = field.clone();
    for (pos, alive) in next.indexed_iter_mut() {
        let alive_around = field.neighbours_in(pos, topology)?.filter(|&near| field[near]).count();
        *alive = alive_around == 3 || *alive && alive_around == 2;
    }
    Ok(next)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let topology = match &arguments[..] {
        [] => Topology::KING,
        [option, name] if option == "--topology" => {
            name.to_string_lossy().parse().map_err(|error| format!("--topology: {error}"))?
        }
        _ => return Err("usage: life [--topology torus]".into()),
    };
    let mut field = Grid::new(6, 12, false)?;
    for pos in [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)] {
        field[pos] = true;
    }
    let mut output = io::stdout().lock();
    // A glider moves one cell in four generations.
    let last = if topology.wrap() == Wrap::Both { 4 * field.size().cols } else { 8 };
    for generation in 0..=last {
        writeln!(output, "generation {generation}")?;
        writeln!(output, "{}", field.map(|&alive| if alive { '#' } else { '.' }))?;
        field = next_generation(&field, topology)?;
    }
    Ok(())
}
