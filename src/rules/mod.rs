//! The terms on which a game is played. Views, placement and the game all read them.

mod first_reveal;
mod mines;
mod status;

pub use first_reveal::FirstReveal;
pub use mines::Mines;
pub(crate) use mines::is_probability;
pub use status::Status;
