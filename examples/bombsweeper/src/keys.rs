//! Play by keyboard.

use eframe::egui::{Context, Event, Key, Modifiers};

use crate::app::Command;
use crate::dialogs::Kind;
use crate::worker::Job;

/// What the Help dialog lists.
pub const CONTROLS: [(&str, &str); 18] = [
    ("Reveal", "Click, Space or Enter"),
    ("Flag", "Right click or F"),
    ("Question mark", "Shift and right click, or Q"),
    ("Flag around a number", "Right click it, or F"),
    ("Open around a number", "Click it once its mines are flagged, or C"),
    ("Move the cursor", "Arrows; with Shift, ten cells"),
    ("Pan", "Drag"),
    ("Zoom", "Wheel, + or -"),
    ("Whole board", "0"),
    ("Hint", "H"),
    ("Odds", "P"),
    ("Show a cell's neighbours", "N"),
    ("Count down: numbers less their flags", "D"),
    ("Undo and redo", "Ctrl+Z and Ctrl+Y"),
    ("Another board, or this one again", "F2 or Ctrl+R"),
    ("Set up a game", "Ctrl+N"),
    ("Open and save", "Ctrl+O and Ctrl+S, or drop a file here"),
    ("To the buttons and back", "Tab and Escape"),
];

/// The commands typed since the last frame, in order. None while a button has the focus.
pub fn commands(ctx: &Context) -> Vec<Command> {
    if ctx.memory(|memory| memory.focused().is_some()) {
        return Vec::new();
    }
    let typed = |event: &Event| match *event {
        Event::Key { key, modifiers, pressed: true, .. } => command(key, modifiers),
        _ => None,
    };
    ctx.input(|input| input.events.iter().filter_map(typed).collect())
}

fn command(key: Key, modifiers: Modifiers) -> Option<Command> {
    let stride = if modifiers.shift { 10 } else { 1 };
    Some(match (modifiers.command, key) {
        (true, Key::Z) if modifiers.shift => Command::Send(Job::Redo),
        (true, Key::Z) => Command::Send(Job::Undo),
        (true, Key::Y) => Command::Send(Job::Redo),
        (true, Key::N) => Command::Ask(Kind::NewGame),
        (true, Key::O) => Command::Ask(Kind::Open),
        (true, Key::S) => Command::Ask(Kind::Save),
        (true, Key::R) => Command::Send(Job::Restart),
        (true, _) => return None,
        (_, Key::ArrowUp) => Command::Step(-stride, 0),
        (_, Key::ArrowDown) => Command::Step(stride, 0),
        (_, Key::ArrowLeft) => Command::Step(0, -stride),
        (_, Key::ArrowRight) => Command::Step(0, stride),
        (_, Key::Space | Key::Enter) => Command::AtCursor(Job::Reveal),
        (_, Key::F) => Command::AtCursor(Job::Flag),
        (_, Key::Q) => Command::AtCursor(Job::Question),
        (_, Key::C) => Command::AtCursor(Job::Chord),
        (_, Key::H) => Command::Send(Job::Hint),
        (_, Key::P) => Command::ToggleOdds,
        (_, Key::N) => Command::ToggleNeighbours,
        (_, Key::D) => Command::ToggleCountdown,
        (_, Key::F2) => Command::Send(Job::Rematch),
        (_, Key::Plus | Key::Equals) => Command::Zoom(1.5),
        (_, Key::Minus) => Command::Zoom(1.0 / 1.5),
        (_, Key::Num0) => Command::Fit,
        (_, Key::F1) => Command::Ask(Kind::Help),
        _ => return None,
    })
}
