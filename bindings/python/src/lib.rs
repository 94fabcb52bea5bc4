//! The library's calls as a Python module, which `python/minegrid` documents and gives its types.
#![forbid(unsafe_code)]

mod argument;
mod batch;
mod endless;
mod episode;
mod error;
mod files;
mod game;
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
        endless::World,
        files::{detect_format, measure, read_boards, write_boards, zini_moves},
        replay::{Mouse, Recording},
        seen::{Game, Position, view},
        solver::Adviser,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
