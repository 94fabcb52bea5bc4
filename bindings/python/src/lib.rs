//! The library's calls as a Python module, which `python/minegrid` documents and gives its types.
#![forbid(unsafe_code)]

mod argument;
mod batch;
mod constraints;
mod endless;
mod episode;
mod error;
mod files;
mod game;
mod graph;
mod graph_game;
mod options;
mod output;
mod pace;
mod position;
mod records;
mod replay;
mod seeds;
mod seen;
mod solver;
mod stored;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::Batch,
        constraints::Constraints,
        endless::World,
        files::{detect_format, measure, read_boards, spoiler_messages, write_boards, zini_moves},
        graph::Graph,
        graph_game::GraphGame,
        replay::{Mouse, Recording},
        seen::{Game, Position, view},
        solver::Adviser,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
