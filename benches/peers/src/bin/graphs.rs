//! Graphs and constraints, beside the grid and a plain queue.

use std::alloc::{GlobalAlloc, Layout, System};
use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use minegrid::graph::{Game, Graph};
use minegrid::solver::Solver;
use minegrid::{FirstReveal, Minefield, Mines, Preset, Size, Wrap};
use minegrid_peers::Ratio::{Cost, Speed};
use minegrid_peers::{heading, median, row, timed};

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

/// Only large blocks are counted, so that counting adds nothing to the times of small work.
struct Counting;
const LARGE: usize = 1 << 15;

// SAFETY: every request goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() >= LARGE {
            PEAK.fetch_max(HELD.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        }
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if layout.size() >= LARGE {
            HELD.fetch_sub(layout.size(), Relaxed);
        }
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn main() {
    heading("Graphs", "other");
    odds();
    flood();
    no_guess();
    growth();
}

/// The medians of two kinds of time, which are taken in turns.
fn in_turns(times: impl Iterator<Item = (f64, f64)>, scale: f64) -> (f64, f64) {
    let (ours, theirs): (Vec<f64>, Vec<f64>) = times.unzip();
    (median(ours) * scale, median(theirs) * scale)
}

/// An Expert game as the solver plays it, at the first guess with 150 to 300 cells open.
fn mid_game(seed: u64) -> Option<Minefield> {
    let (mut game, mut solver) = (Preset::Expert.builder().seed(seed).build().ok()?, Solver::new());
    loop {
        let best = solver.best_move(game.view()).ok()??;
        if !best.is_certain() && (150..=300).contains(&game.open_count()) {
            return Some(game);
        }
        game.reveal(best).ok()?;
    }
}

fn odds() {
    let steps = [(0, 1), (1, -1), (1, 0), (1, 1)];
    let graph = Graph::from_steps(Size::new(16, 30), &steps, Wrap::None).expect("a small graph");
    let time = |field: Minefield| {
        let index = |pos: minegrid::Pos| (pos.row * 30 + pos.col) as usize;
        let mines = field.layout().expect("mines").mine_positions().map(index);
        let mut game = Game::from_mines(graph.clone(), mines).expect("cells of the graph");
        field.moves().for_each(|made| _ = game.reveal(index(made.pos)));
        let known = game.constraints().expect("enough memory");
        let position = field.view().to_snapshot().expect("enough memory");
        let (ours, odds) = timed(|| Solver::new().odds(&known).expect("a real game"));
        let (theirs, analysis) =
            timed(|| Solver::new().analyse(position.view()).expect("a real game"));
        for pos in field.size().positions() {
            assert!(
                (analysis.mine_probability(pos).expect("a cell") - odds[index(pos)]).abs() < 1e-9
            );
        }
        (ours, theirs)
    };
    let (ours, theirs) = in_turns((0..).filter_map(mid_game).take(301).map(time), 1e6);
    row("`odds` in mid-game Expert, against `analyse`", ours, theirs, "µs", Cost);
}

fn sparse_box(sides: [usize; 3]) -> Game {
    let builder = Game::builder(Graph::cuboid(&sides).expect("a legal box"));
    let builder = builder.mines(Mines::Probability(0.005)).first_reveal(FirstReveal::Opening);
    builder.seed(1).build().expect("a legal game")
}

fn flood() {
    const START: usize = 505_050;
    const OPEN: u8 = u8::MAX;
    let mut covered = sparse_box([100; 3]);
    let opened = covered.reveal(START).expect("a blank").opened();
    covered.restart();
    // The queue gets the lists in one piece, and every number, in a byte that also marks it open.
    let (mut starts, mut lists, mut numbers) = (vec![0], Vec::new(), Vec::new());
    for cell in 0..covered.graph().cell_count() {
        let around = covered.graph().neighbours(cell).expect("a cell");
        lists.extend(around.clone().map(|other| other as u32));
        starts.push(lists.len() as u32);
        numbers.push(around.filter(|&other| covered.is_mine(other) == Some(true)).count() as u8);
    }
    let queue = |numbers: &mut [u8]| {
        let (mut queue, mut opened) = (VecDeque::from([START as u32]), 1);
        numbers[START] = OPEN;
        while let Some(cell) = queue.pop_front().map(|cell| cell as usize) {
            for &other in &lists[starts[cell] as usize..starts[cell + 1] as usize] {
                let number = numbers[other as usize];
                if number != OPEN {
                    (numbers[other as usize], opened) = (OPEN, opened + 1);
                    if number == 0 {
                        queue.push_back(other);
                    }
                }
            }
        }
        opened
    };
    let time = |_| {
        let (mut game, mut numbers) = (covered.clone(), numbers.clone());
        let ours = timed(|| game.reveal(START).expect("a blank").opened());
        let theirs = timed(|| queue(&mut numbers));
        assert_eq!((ours.1, theirs.1), (opened, opened));
        (ours.0, theirs.0)
    };
    let (ours, theirs) = in_turns((0..21).map(time), 1e3);
    row("a flood of 100×100×100 at 0.5%, against a queue", ours, theirs, "ms", Speed);
}

fn no_guess() {
    let shapes = [
        ("8×8×8 with 25 mines", Graph::cuboid(&[8; 3]), 25, 292),
        ("16×30 triangles with 70", Graph::triangles(Size::new(16, 30)), 70, 255),
    ];
    for (name, graph, mines, start) in shapes {
        let builder = Game::builder(graph.expect("a small graph")).mines(Mines::Count(mines));
        let (mut ours, mut theirs) = (0.0, 0.0);
        for seed in 0..1000 {
            let (graph, expert) =
                (builder.clone().no_guess(true), Preset::Expert.builder().no_guess(true));
            ours +=
                timed(|| graph.seed(seed).build().expect("a game").reveal(start).expect("a board"))
                    .0;
            theirs += timed(|| {
                expert.seed(seed).build().expect("a game").reveal((8, 15)).expect("a board")
            })
            .0;
        }
        row(&format!("no-guess {name}, against Expert"), ours, theirs, "ms", Cost);
    }
}

fn growth() {
    let measure = |layers: usize| {
        PEAK.store(HELD.load(Relaxed), Relaxed);
        let (before, links) =
            (HELD.load(Relaxed), ((3 * layers - 2) * 298 * 298 - layers * 10_000) / 2);
        let (seconds, _) = timed(|| {
            let mut game = sparse_box([layers, 100, 100]);
            game.reveal(5050).expect("a blank");
            Game::from_bytes(&game.to_bytes()).expect("a saved game")
        });
        [seconds * 1e9, (PEAK.load(Relaxed) - before) as f64].map(|it| it / links as f64)
    };
    let runs: Vec<_> = (0..5).map(|_| (measure(100), measure(10))).collect();
    for (index, (what, unit)) in [("time", "ns"), ("memory", "bytes")].into_iter().enumerate() {
        let (large, small) = in_turns(runs.iter().map(|(a, b)| (a[index], b[index])), 1.0);
        let work = format!("{what} a link to build, flood, save and load 10⁶ cells, against 10⁵");
        row(&work, large, small, unit, Cost);
    }
}
