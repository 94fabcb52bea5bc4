//! Which options make a game. The builder and the loader of saved games both ask here.

use super::BuildError;
use crate::layout::{MineLayout, Shape};
use crate::placement::Placement;
use crate::rules::{FirstReveal, Guesses, Rules};

/// Refuses options that contradict each other or the board, or need a feature that is off.
/// Given mines have no `placement`, and mines that are yet to be drawn have no `layout`.
pub(crate) fn check_options(
    shape: &Shape,
    rules: &Rules,
    placement: Option<&Placement>,
    layout: Option<&MineLayout>,
) -> Result<(), BuildError> {
    if rules.lives == 0 {
        return Err(BuildError::NoLives);
    }
    if let Some(placement) = placement {
        let needing = [(placement.no_guess, "no-guess"), (rules.start.is_some(), "a start")];
        if let (FirstReveal::Unprotected, Some(option)) =
            (placement.first_reveal, first_set(needing))
        {
            return Err(BuildError::Conflict { option, other: "an unprotected first reveal" });
        }
    }
    let is_safe = |pos| shape.contains(pos) && layout.is_none_or(|it| !it.plane().contains(pos));
    if let Some(pos) = rules.start.filter(|&pos| !is_safe(pos)) {
        return Err(BuildError::Start { pos });
    }
    placement.map_or(Ok(()), |placement| placement.check(shape))?;

    let will_search = layout.is_none() && placement.is_some_and(|placement| placement.no_guess);
    if !cfg!(feature = "solver") && (will_search || rules.guesses != Guesses::Classic) {
        return Err(BuildError::MissingFeature { feature: "solver" });
    }
    Ok(())
}

/// The name of the first option that is set.
pub(super) fn first_set<const N: usize>(
    options: [(bool, &'static str); N],
) -> Option<&'static str> {
    options.into_iter().find_map(|(is_set, name)| is_set.then_some(name))
}
