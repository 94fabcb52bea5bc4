use core::fmt;

/// What becomes of a guess. Under the two fair rules, and no others, mines move.
///
/// A new layout is drawn uniformly from those that fit all that was shown. The same game
/// with the same moves draws the same layouts, and an undo or a restart brings the earlier
/// one back. Where the solver runs past its budget the mines stay, and
/// [`Outcome::is_unjudged`](crate::Outcome::is_unjudged) says so.
///
/// ```
/// use minegrid::{Guesses, MinefieldBuilder, Status};
///
/// let options = MinefieldBuilder::from_layout("*.\n..".parse()?).guesses(Guesses::Forgiven);
/// let mut game = options.build()?;
/// game.reveal((1, 1))?;
/// assert_eq!(game.reveal((0, 0))?.status(), Status::Playing);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Guesses {
    /// It hits a mine if one lies there.
    #[default]
    Classic,
    /// While no cell is certainly safe, only a certain mine is ever hit.
    Forgiven,
    /// The same; and while some cell is certainly safe, any that could be a mine is one.
    Strict,
}

impl Guesses {
    /// Every rule. A later release may add more.
    pub const ALL: &'static [Self] = &[Self::Classic, Self::Forgiven, Self::Strict];
}

/// `classic`, `forgiven` or `strict`.
impl fmt::Display for Guesses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Classic => "classic",
            Self::Forgiven => "forgiven",
            Self::Strict => "strict",
        })
    }
}
