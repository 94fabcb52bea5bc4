//! Drives the real interface, with no display.

use std::time::Duration;

use bombsweeper::{App, Arguments};
use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, Ui};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use minegrid::{Minefield, Pos};

pub struct Player {
    pub window: Harness<'static, Option<App>>,
}

impl Player {
    pub fn start(arguments: &[&str]) -> Self {
        let mut arguments = Arguments::parse(arguments).unwrap();
        let frame = move |ui: &mut Ui, app: &mut Option<App>| {
            app.get_or_insert_with(|| App::new(ui.ctx(), arguments.take().unwrap()).unwrap())
                .show(ui);
        };
        let window = Harness::builder().with_size([900.0, 680.0]).build_ui_state(frame, None);
        let mut player = Self { window };
        player.wait();
        player
    }

    pub fn app(&self) -> &App {
        self.window.state().as_ref().unwrap()
    }

    pub fn game(&self) -> Minefield {
        self.app().with_game(Minefield::clone).unwrap()
    }

    /// The player's view, with `/` between rows.
    pub fn board(&self) -> String {
        self.game().view().to_string().replace('\n', "/")
    }

    pub fn sees(&self, text: &str) -> bool {
        self.window.query_all_by_label_contains(text).next().is_some()
    }

    /// Runs frames until the worker is done and the layout has settled.
    pub fn wait(&mut self) {
        self.window.step();
        while self.app().is_busy() {
            std::thread::sleep(Duration::from_millis(1));
            self.window.step();
        }
        self.window.run_steps(3);
    }

    pub fn point_of(&self, pos: impl Into<Pos>) -> Pos2 {
        self.app().point_of(pos.into()).unwrap()
    }

    pub fn click(&mut self, button: PointerButton, pos: impl Into<Pos>) {
        self.click_at(button, self.point_of(pos));
    }

    pub fn click_at(&mut self, button: PointerButton, pos: Pos2) {
        self.window.hover_at(pos);
        for pressed in [true, false] {
            let modifiers = Modifiers::NONE;
            self.window.event(Event::PointerButton { pos, button, pressed, modifiers });
        }
        self.wait();
    }

    pub fn press(&mut self, button: &str) {
        self.window.get_by_label(button).click();
        self.wait();
    }

    pub fn keys(&mut self, keys: &[Key]) {
        for &key in keys {
            self.window.key_press(key);
            self.wait();
        }
    }

    pub fn control(&mut self, key: Key) {
        self.window.key_press_modifiers(Modifiers::COMMAND, key);
        self.wait();
    }

    pub fn fill(&mut self, field: &str, text: &str) {
        self.window.get_by_role_and_label(Role::TextInput, field).click();
        self.wait();
        self.control(Key::A);
        self.window.event(Event::Text(text.into()));
        self.wait();
    }
}

/// Writes a file in the tests' scratch folder, and gives its path.
pub fn scratch_file(name: &str, content: &str) -> String {
    let path = format!("{}/window-{name}", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, content).unwrap();
    path
}
