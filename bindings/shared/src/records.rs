//! The library's small values as flat JSON objects.

use minegrid::solver::{Hint, Suggestion};
use minegrid::{Action, Move, Outcome, Pos};
use serde_json::{Value, json};

use crate::{Error, Result};

const ACTIONS: [(&str, Action); 6] = [
    ("reveal", Action::Reveal),
    ("chord", Action::Chord),
    ("flag", Action::Flag),
    ("question", Action::Question),
    ("unmark", Action::Unmark),
    ("flag-around", Action::FlagAround),
];

pub fn action(name: &str) -> Result<Action> {
    let found = ACTIONS.iter().find(|(known, _)| *known == name).map(|&(_, action)| action);
    found.ok_or_else(|| Error::argument(format_args!("{name:?} is not an action")))
}

pub fn pos(pos: Pos) -> Value {
    json!([pos.row, pos.col])
}

pub fn made(Move { action, pos, .. }: Move) -> Value {
    let name = ACTIONS.iter().find(|(_, known)| *known == action).map(|(name, _)| name);
    json!({ "action": name, "row": pos.row, "col": pos.col })
}

pub fn outcome(it: Outcome) -> Value {
    json!({
        "opened": it.opened(),
        "mines_hit": it.mines_hit(),
        "changed": it.changed(),
        "status": it.status().to_string(),
        "is_unjudged": it.is_unjudged(),
    })
}

pub fn suggestion(it: Suggestion) -> Value {
    json!({
        "row": it.pos().row,
        "col": it.pos().col,
        "risk": it.risk(),
        "is_exact": it.is_exact(),
        "is_flagged": it.is_flagged(),
        "win_chance": it.win_chance(),
    })
}

pub fn hint(it: Hint) -> Value {
    json!({
        "row": it.pos().row,
        "col": it.pos().col,
        "is_mine": it.is_mine(),
        "clues": Value::from_iter(it.clues().iter().copied().map(pos)),
        "uses_total": it.uses_total(),
        "text": it.to_string(),
    })
}
