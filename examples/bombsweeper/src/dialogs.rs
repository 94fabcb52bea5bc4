//! The dialogs. Each stays open until its job has succeeded, and shows why if it has not.

use std::path::Path;

use eframe::egui::{
    Button, Context, DragValue, Grid, Id, Key, Modal, Response, ScrollArea, TextEdit, Ui,
};
use minegrid::{Difficulty, FirstReveal, Guesses, Preset, RevealStrategy, Topology, Wrap};

use crate::bars;
use crate::keys::CONTROLS;
use crate::outline::Outline;
use crate::session::{Message, Session};
use crate::settings::Settings;
use crate::worker::Job;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    NewGame,
    Open,
    Save,
    Help,
}

pub struct Dialogs {
    pub shown: Option<Kind>,
    pub draft: Settings,
    pub path: String,
}

impl Dialogs {
    pub fn new(draft: Settings) -> Self {
        Self { shown: None, draft, path: "bombsweeper.save".into() }
    }

    pub fn show(&mut self, ctx: &Context, session: &mut Session) {
        let Some(kind) = self.shown else { return };
        let modal = Modal::new(Id::unique(("dialog", kind as u8))).show(ctx, |ui| {
            ui.set_width(500.0);
            // The smallest window is lower than the longest dialog.
            let room = ctx.content_rect().height() - 110.0;
            let action = ScrollArea::vertical()
                .max_height(room)
                .min_scrolled_height(room)
                .show(ui, |ui| match kind {
                    Kind::NewGame => self.new_game(ui),
                    Kind::Open => self.open(ui),
                    Kind::Save => self.save(ui),
                    Kind::Help => help(ui),
                })
                .inner;
            if let Some(Message::Problem(reason)) = &session.message {
                ui.label(bars::problem(ui, reason));
            }
            ui.separator();
            ui.horizontal(|ui| buttons(ui, action, session));
        });
        if modal.should_close() {
            self.shown = None;
        }
    }

    fn new_game(&mut self, ui: &mut Ui) -> Option<Action> {
        ui.heading("New game");
        let draft = &mut self.draft;
        let mut entered = false;
        Grid::new("settings").num_columns(2).show(ui, |ui| {
            row(ui, "Preset", |ui| {
                if ui.button("Classic").clicked() {
                    *draft = Settings::default();
                }
                for &preset in Preset::ALL {
                    if ui.button(preset.to_string()).clicked() {
                        draft.set_preset(preset);
                    }
                }
            });
            row(ui, "Shape", |ui| {
                for outline in Outline::BUILT_IN.into_iter().chain([Outline::File]) {
                    ui.selectable_value(&mut draft.outline, outline, outline.name());
                }
            });
            topology(ui, &mut draft.topology);
            let mut field = |ui: &mut Ui, name, text: &mut String, example| {
                entered |= was_entered(&text_field(ui, name, text, example));
                ui.end_row();
            };
            if draft.outline == Outline::File {
                field(ui, "Shape file", &mut draft.shape_file, "rows of . for cells, ~ for holes");
            } else {
                field(ui, "Rows", &mut draft.rows, "16");
                field(ui, "Columns", &mut draft.cols, "30");
            }
            field(ui, "Mines", &mut draft.mines, "a count such as 40, or a chance such as 10%");
            field(ui, "Seed", &mut draft.seed, "random");
            rules(ui, draft);
        });
        Some(Action { name: "Start", job: Job::New(draft.clone()), entered })
    }

    fn open(&mut self, ui: &mut Ui) -> Option<Action> {
        ui.heading("Open a saved game, a board or a replay");
        let entered = self.path_field(ui);
        Some(Action { name: "Open", job: Job::Open(self.path.trim().into()), entered })
    }

    fn save(&mut self, ui: &mut Ui) -> Option<Action> {
        ui.heading("Save the game");
        ui.label("A name that ends in .evf or .rawvf saves a replay of it.");
        let entered = self.path_field(ui);
        let path = Path::new(self.path.trim());
        let name = if path.is_file() { "Replace" } else { "Save" };
        Some(Action { name, job: Job::Save(path.into(), Vec::new()), entered })
    }

    fn path_field(&mut self, ui: &mut Ui) -> bool {
        let field = ui.horizontal(|ui| text_field(ui, "File", &mut self.path, "")).inner;
        let entered = was_entered(&field);
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        if let Ok(path) = std::path::absolute(self.path.trim()) {
            ui.weak(path.display().to_string());
        }
        entered
    }
}

/// A dialog's main button.
struct Action {
    name: &'static str,
    job: Job,
    /// Whether Enter was pressed in a field, which does the same.
    entered: bool,
}

fn buttons(ui: &mut Ui, action: Option<Action>, session: &mut Session) {
    let is_idle = !session.worker.is_busy();
    let way_out = if action.is_some() && is_idle { "Cancel" } else { "Close" };
    if let Some(Action { name, job, entered }) = action
        && (ui.add_enabled(is_idle, Button::new(name)).clicked() || entered && is_idle)
    {
        session.message = None;
        session.send(job);
    }
    if ui.button(way_out).clicked() {
        ui.close();
    }
    if !is_idle {
        ui.label("Working…");
    }
}

fn topology(ui: &mut Ui, chosen: &mut Topology) {
    let kinds = [
        (Topology::KING, "All eight"),
        (Topology::ORTHOGONAL, "Four sides"),
        (Topology::HEX, "Hexagons"),
        (Topology::KNIGHT, "Knight's moves"),
    ];
    row(ui, "Neighbours are", |ui| {
        for (kind, name) in kinds {
            ui.selectable_value(chosen, kind.wrapped(chosen.wrap()), name);
        }
    });
    let wraps = [
        (Wrap::None, "None"),
        (Wrap::LeftRight, "Left and right"),
        (Wrap::TopBottom, "Top and bottom"),
        (Wrap::Both, "Torus"),
    ];
    row(ui, "Joined edges", |ui| {
        for (wrap, name) in wraps {
            ui.selectable_value(chosen, chosen.wrapped(wrap), name);
        }
    });
}

fn rules(ui: &mut Ui, draft: &mut Settings) {
    row(ui, "First reveal", |ui| {
        ui.add_enabled_ui(!draft.needs_protection(), |ui| {
            ui.selectable_value(&mut draft.first_reveal, FirstReveal::Unprotected, "Unprotected");
        });
        ui.selectable_value(&mut draft.first_reveal, FirstReveal::Safe, "Safe");
        ui.selectable_value(&mut draft.first_reveal, FirstReveal::Opening, "Opening");
    });
    row(ui, "Strategy", |ui| {
        ui.selectable_value(&mut draft.strategy, None, "By size")
            .on_hover_text("Recursive up to a million cells, and iterative beyond");
        ui.selectable_value(&mut draft.strategy, Some(RevealStrategy::OneRing), "One ring")
            .on_hover_text("An empty cell opens only its neighbours");
        ui.selectable_value(&mut draft.strategy, Some(RevealStrategy::Recursive), "Recursive")
            .on_hover_text("An empty cell opens its whole area");
        ui.selectable_value(&mut draft.strategy, Some(RevealStrategy::Iterative), "Iterative")
            .on_hover_text("The same cells as recursive, and faster on a huge board");
    });
    row(ui, "", |ui| {
        ui.checkbox(&mut draft.no_guess, "No guessing needed");
        let mut is_fixed = draft.rules.start.is_some();
        ui.checkbox(&mut is_fixed, "Fixed first cell");
        draft.rules.start = is_fixed.then(|| draft.rules.start.unwrap_or_default());
        if let Some(start) = &mut draft.rules.start {
            ui.add(DragValue::new(&mut start.row).range(0..=i64::MAX).prefix("row "));
            ui.add(DragValue::new(&mut start.col).range(0..=i64::MAX).prefix("column "));
        }
    });
    row(ui, "Difficulty", |ui| {
        ui.selectable_value(&mut draft.rules.difficulty, None, "Any");
        for (level, name, needs) in [
            (Difficulty::Easy, "Easy", "No guess, and one number at a time"),
            (Difficulty::Medium, "Medium", "No guess, and at times two numbers together"),
            (Difficulty::Hard, "Hard", "No guess, and at times more numbers or the total"),
        ] {
            ui.selectable_value(&mut draft.rules.difficulty, Some(level), name)
                .on_hover_text(needs);
        }
    });
    row(ui, "Guesses", |ui| {
        for (rule, name, effect) in [
            (Guesses::Classic, "Classic", "A guess hits a mine if one lies there"),
            (Guesses::Forgiven, "Forgiven", "A guess that cannot be avoided never loses"),
            (Guesses::Strict, "Strict", "The same, and a needless guess always loses"),
        ] {
            ui.selectable_value(&mut draft.rules.guesses, rule, name).on_hover_text(effect);
        }
    });
    row(ui, "Lives", |ui| {
        ui.add(DragValue::new(&mut draft.rules.lives).range(1..=u32::MAX).speed(0.1));
        ui.checkbox(&mut draft.rules.auto_flag, "Auto-flag");
        ui.checkbox(&mut draft.rules.auto_open, "Auto-open");
    });
    if draft.needs_protection() && draft.first_reveal == FirstReveal::Unprotected {
        draft.first_reveal = FirstReveal::Opening;
    }
}

fn help(ui: &mut Ui) -> Option<Action> {
    ui.heading("How to play");
    ui.label("Open every cell that holds no mine. A number counts the mines around it.");
    Grid::new("controls").striped(true).min_row_height(16.0).spacing([18.0, 3.0]).show(ui, |ui| {
        for (action, control) in CONTROLS {
            ui.strong(action);
            ui.label(control);
            ui.end_row();
        }
    });
    None
}

fn row(ui: &mut Ui, name: &str, content: impl FnOnce(&mut Ui)) {
    ui.label(name);
    ui.horizontal(content);
    ui.end_row();
}

fn text_field(ui: &mut Ui, name: &str, text: &mut String, example: &str) -> Response {
    let label = ui.label(name);
    ui.add(TextEdit::singleline(text).hint_text(example).desired_width(380.0)).labelled_by(label.id)
}

fn was_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}
