//! A replay in words.

use minegrid::Action;
use minegrid::replay::{Replay, Verdict};

/// The player's name, with whatever could act on a terminal escaped.
pub fn player(replay: &Replay) -> String {
    match str::from_utf8(replay.player()) {
        Ok("") => "not named".into(),
        Ok(name) => name.escape_debug().to_string(),
        Err(_) => replay.player().escape_ascii().to_string(),
    }
}

pub fn describe(Verdict { made, judgement, risk, best, .. }: &Verdict) -> String {
    let action = if made.action == Action::Chord { "Chord" } else { "Reveal" };
    let (risk, best_risk) = (100.0 * risk, 100.0 * best.risk());
    format!(
        "{action} {}: {judgement}, risk {risk:.1}%. The solver plays {}, risk {best_risk:.1}%.",
        made.pos,
        best.pos()
    )
}
