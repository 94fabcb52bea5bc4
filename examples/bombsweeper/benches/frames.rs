//! Times frames on a 10000×10000 board in a 1920×1080 window, at every zoom.
//!
//! A frame is the whole interface and its tessellation, without the graphics
//! card. The board is dragged in every frame, so the cells are read afresh.

use std::time::{Duration, Instant};

use bombsweeper::{App, Arguments};
use eframe::egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2};
use minegrid::Pos;

const FRAMES: usize = 100;
const MIDDLE: Pos2 = pos2(960.0, 540.0);

struct Window {
    ctx: Context,
    app: App,
}

fn main() {
    let options = "--size 10000x10000 --mines 8% --first-reveal opening --seed 1";
    let arguments = Arguments::parse(options.split(' ')).unwrap().unwrap();
    let ctx = Context::default();
    let mut window = Window { app: App::new(&ctx, arguments).unwrap(), ctx };
    window.wait();
    window.frame(key(Key::Space));
    println!("slowest frame during the first reveal: {:.1?}", window.wait());
    println!("cells open: {}", window.app.with_game(|game| game.open_count()).unwrap());

    window.frame(key(Key::Num0));
    println!("{:>12} {:>9} {:>9} {:>9}", "cell, points", "median ms", "95%", "slowest");
    while window.cell_side() < 100.0 {
        let times = window.drag();
        let [median, most, all] =
            [FRAMES / 2, FRAMES * 95 / 100, FRAMES - 1].map(|at| times[at].as_secs_f64() * 1e3);
        println!("{:12.2} {median:9.2} {most:9.2} {all:9.2}", window.cell_side());
        window.frame(key(Key::Plus));
    }
}

impl Window {
    fn frame(&mut self, event: Event) -> Duration {
        let screen_rect = Some(Rect::from_min_max(Pos2::ZERO, MIDDLE * 2.0));
        let input = RawInput { screen_rect, events: vec![event], ..Default::default() };
        let start = Instant::now();
        let mut output = self.ctx.run_ui(input, |ui| self.app.show(ui));
        output.textures_delta.clear();
        std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
        start.elapsed()
    }

    /// Runs frames until the worker is done, and gives the slowest.
    fn wait(&mut self) -> Duration {
        let mut slowest = self.frame(Event::PointerMoved(MIDDLE));
        while self.app.is_busy() {
            std::thread::sleep(Duration::from_millis(16));
            slowest = slowest.max(self.frame(Event::PointerMoved(MIDDLE)));
        }
        slowest
    }

    /// The sorted times of frames in which the board is dragged to and fro.
    fn drag(&mut self) -> Vec<Duration> {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let press = |pressed| Event::PointerButton { pos: MIDDLE, button, pressed, modifiers };
        self.frame(press(true));
        let ends = [pos2(1460.0, 940.0), MIDDLE].into_iter().cycle().take(FRAMES);
        let mut times: Vec<_> = ends.map(|end| self.frame(Event::PointerMoved(end))).collect();
        self.frame(press(false));
        times.sort();
        times
    }

    fn cell_side(&self) -> f32 {
        let x = |col| self.app.point_of(Pos::new(5000, col)).unwrap().x;
        x(5001) - x(5000)
    }
}

fn key(key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::NONE }
}
