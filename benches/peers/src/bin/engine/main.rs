//! The engine beside its peers, as Markdown tables. Start it with `./run`.
//!
//! Arguments name the sections to run; with none, all run. `sizes` also writes
//! its plot to `target/flood-by-size.svg`.

#[path = "../../../../support/boards.rs"]
mod boards;
#[path = "../../../../support/queue.rs"]
mod queue;
#[path = "../../../../support/shapes.rs"]
mod shapes;

mod analysis;
mod flood;
mod grid;
mod memory;
mod play;
mod plot;
mod scale;
mod teaching;

use std::process::ExitCode;

const SECTIONS: [(&str, fn()); 13] = [
    ("flood", flood::random_boards),
    ("shapes", flood::worst_shapes),
    ("topologies", flood::topologies),
    ("grid", grid::floods_and_regions),
    ("play", play::small_games),
    ("place", play::placing_and_reading),
    ("analysis", analysis::measures_and_probabilities),
    ("teaching", teaching::steps_hints_and_reviews),
    ("locality", scale::small_move_and_growth),
    ("memory", memory::after_a_flood),
    ("threads", scale::two_threads),
    ("sizes", scale::by_size),
    ("copy", scale::against_a_copy),
];

fn main() -> ExitCode {
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    let names = SECTIONS.map(|(name, _)| name);
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("{unknown:?} is not a section: {}", names.join(", "));
        return ExitCode::FAILURE;
    }
    // Everything runs on this thread, unless a section makes a pool of its own.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    pool.build_global().expect("the first pool");
    for (name, run) in SECTIONS {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            run();
        }
    }
    ExitCode::SUCCESS
}
