//! The buttons above the board, and the counters and messages below it.

use std::time::Duration;

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Button, Color32, FontSelection, Label, Layout, RichText, TextStyle, Theme, Ui,
};
use minegrid::{Mines, Status};

use crate::app::Command;
use crate::dialogs::Kind;
use crate::palette::Palette;
use crate::session::{Facts, Message, Session};
use crate::support::topology::remark;
use crate::worker::Job;

/// The message has as many lines as make this many points, which is enough for most hints.
const MESSAGE_LENGTH: f32 = 1700.0;

pub fn toolbar(ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
    let facts = session.facts;
    let (theme_name, theme) =
        if ui.visuals().dark_mode { ("Light", Theme::Light) } else { ("Dark", Theme::Dark) };
    let odds = Button::new("Odds").selected(session.shows_odds);
    let buttons = [
        (Button::new("New game…"), true, Command::Ask(Kind::NewGame)),
        (Button::new("Open…"), true, Command::Ask(Kind::Open)),
        (Button::new("Save…"), true, Command::Ask(Kind::Save)),
        (
            Button::new("Undo"),
            facts.can_undo && session.playback.is_none(),
            Command::Send(Job::Undo),
        ),
        (Button::new("Redo"), facts.can_redo, Command::Send(Job::Redo)),
        (Button::new("Hint"), !facts.status.is_over(), Command::Send(Job::Hint)),
        (odds, true, Command::ToggleOdds),
        (
            Button::new("Neighbours").selected(session.shows_neighbours),
            true,
            Command::ToggleNeighbours,
        ),
        (Button::new("Countdown").selected(session.counts_down), true, Command::ToggleCountdown),
        (Button::new("Whole board"), true, Command::Fit),
        (Button::new(theme_name), true, Command::SetTheme(theme)),
        (Button::new("Help"), true, Command::Ask(Kind::Help)),
    ];
    ui.horizontal_wrapped(|ui| {
        for (button, is_enabled, command) in buttons {
            if ui.add_enabled(is_enabled, button).clicked() {
                commands.push(command);
            }
        }
    });
}

/// The counters, or once the game is over, how it ended.
pub fn scoreboard(ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
    let facts = session.facts;
    let is_watched = session.playback.is_some();
    let large = |text: String| RichText::new(text).size(19.0).strong();
    ui.horizontal(|ui| {
        ui.set_min_height(30.0);
        ui.label(large(match (facts.status, facts.mines_left) {
            (Status::Won, _) if is_watched => "Won".into(),
            (Status::Lost, _) if is_watched => "Lost".into(),
            (Status::Won, _) => "You won!".into(),
            (Status::Lost, _) => "Kaboom! You lost.".into(),
            (Status::Playing, Some(left)) => format!("Mines left: {left}"),
            (Status::Playing, None) => format!("Flags: {}", facts.flag_count),
        }));
        if let Some(lives) = facts.lives_left {
            ui.label(large(format!("  Lives: {lives}")));
        }
        if facts.status.is_over() && !is_watched {
            if ui.button("Play again").clicked() {
                commands.push(Command::Send(Job::Rematch));
            }
            if ui.button("Retry this board").clicked() {
                commands.push(Command::Send(Job::Restart));
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(large(if is_watched { "Replay".into() } else { session.clock.to_string() }));
        });
    });
}

/// The colour behind the scoreboard, which shows a win or a loss at a glance.
pub fn scoreboard_colour(ui: &Ui, status: Status) -> Color32 {
    match status {
        Status::Playing => ui.visuals().panel_fill,
        Status::Won => Palette::of(ui.visuals()).good,
        Status::Lost => Palette::of(ui.visuals()).bad,
    }
}

/// Its height depends on the window alone, so that the board never shifts under the pointer.
/// Hovering shows a longer message whole.
pub fn message(ui: &mut Ui, session: &Session, is_overview: bool, wait: Option<Duration>) {
    let text = match &session.message {
        _ if let Some(wait) = wait => {
            RichText::new(format!("Working… {} s", wait.as_secs())).strong()
        }
        Some(Message::Note(note)) => RichText::new(note).strong(),
        Some(Message::Advice(advice)) => RichText::new(&advice.sentences).strong(),
        Some(Message::Problem(reason)) => problem(ui, reason),
        None if let Some(playback) = &session.playback => RichText::new(playback.sentence()),
        None if is_overview => RichText::new("Overview. Click or scroll to zoom in."),
        None => RichText::new(summary(session.facts)),
    };
    let lines = (MESSAGE_LENGTH / ui.available_width()).ceil().clamp(1.0, 4.0);
    let mut job = LayoutJob::default();
    text.append_to(&mut job, ui.style(), FontSelection::Default, Align::Min);
    job.wrap.max_rows = lines as usize;
    ui.set_min_height(lines * ui.text_style_height(&TextStyle::Body).ceil());
    ui.add(Label::new(job).wrap());
}

pub fn problem(ui: &Ui, reason: &str) -> RichText {
    RichText::new(format!("Sorry, {reason}.")).color(Palette::of(ui.visuals()).flag)
}

fn summary(facts: Facts) -> String {
    let mines = match facts.mines {
        Mines::Count(1) => ", 1 mine".into(),
        Mines::Count(count) => format!(", {count} mines"),
        Mines::Probability(chance) => format!(", {}% chance of a mine", (chance * 100.0) as f32),
        _ => String::new(),
    };
    let seed = facts.seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
    let progress = match facts.open_count {
        0 if facts.safe_start.is_some() => "Start at the framed cell.".into(),
        0 => "Click to reveal, right click to flag.".into(),
        count => format!("Cells open: {count}."),
    };
    format!("{}{}{mines}{seed}. {progress}", facts.size, remark(facts.topology))
}
