//! The terms on which a game is played. Views, placement and the game all read them.

mod difficulty;
mod first_reveal;
mod guesses;
mod mines;
mod status;
mod terms;

pub use difficulty::Difficulty;
pub use first_reveal::FirstReveal;
pub use guesses::Guesses;
pub use mines::Mines;
pub(crate) use mines::is_probability;
#[cfg(feature = "serde")]
pub(crate) use mines::probability;
pub use status::Status;
pub(crate) use terms::Terms;
