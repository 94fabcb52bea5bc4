//! Conway's Life on `Grid<T>` alone: a glider crosses a small field.
//!
//! ```text
//! cargo run --example life
//! ```

use std::error::Error;
use std::io::{self, Write};

use minegrid::{Grid, SizeError};

fn next_generation(field: &Grid<bool>) -> Result<Grid<bool>, SizeError> {
    Grid::from_fn(field.size().rows, field.size().cols, |pos| {
        let alive_around =
            field.neighbours(pos).unwrap_or_default().filter(|&near| field[near]).count();
        alive_around == 3 || field[pos] && alive_around == 2
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut field = Grid::new(6, 12, false)?;
    for pos in [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)] {
        field[pos] = true;
    }
    let mut output = io::stdout().lock();
    for generation in 0..=8 {
        writeln!(output, "generation {generation}")?;
        for row in field.map(|&alive| if alive { '#' } else { '.' }).rows() {
            writeln!(output, "{}", String::from_iter(row))?;
        }
        field = next_generation(&field)?;
    }
    Ok(())
}
