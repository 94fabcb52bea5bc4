//! The classic game on any links between cells: boxes of any dimension, triangles, or a board of
//! your own. It needs the feature `graph`, and the [manual](crate::manual::graphs) has a page on it.
//!
//! ```
//! use minegrid::graph::{Game, Graph};
//! use minegrid::{Cell, FirstReveal, Mines};
//!
//! let builder = Game::builder(Graph::cuboid(&[5, 5, 5])?).mines(Mines::Count(6));
//! let mut game = builder.first_reveal(FirstReveal::Opening).seed(7).build()?;
//! assert!(game.reveal(62)?.opened() >= 27);
//! assert_eq!(game.cell(62), Some(Cell::Open(0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod game;
mod links;
mod moves;
mod no_guess;
mod options;
mod save;
mod shapes;

pub use builder::GameBuilder;
pub use game::Game;
pub use links::{Graph, GraphError};
