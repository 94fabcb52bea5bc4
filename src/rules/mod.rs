//! The rules by which a game is played. Views, placement and the game all read them.

mod difficulty;
mod first_reveal;
mod guesses;
mod mines;
mod options;
mod status;

pub use difficulty::Difficulty;
pub use first_reveal::FirstReveal;
pub use guesses::Guesses;
pub use mines::Mines;
pub(crate) use mines::is_probability;
#[cfg(feature = "serde")]
pub(crate) use mines::probability;
pub(crate) use options::Rules;
pub use status::Status;
