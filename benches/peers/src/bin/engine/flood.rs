//! One large flood, by every contestant, checked cell for cell.

use minegrid::{Cell, MineLayout, Minefield, Pos, Shape, Topology, Wrap};
use minegrid_peers::Ratio::{Cost, Speed};
use minegrid_peers::{heading, on_copies, python, row};

use crate::queue::QueueOfCells;
use crate::{boards, shapes};

const SIDE: usize = 4096;

/// A board that minegrid has flooded, for the others to be held against.
pub struct Race {
    layout: MineLayout,
    start: Pos,
    flooded: Minefield,
    /// Nanoseconds for each opened cell, as all times here.
    pub ours: f64,
}

impl Race {
    pub fn new((layout, start): (MineLayout, Pos), runs: usize) -> Self {
        let covered = Minefield::from_layout(layout.clone());
        let (seconds, flooded) = on_copies(runs, &covered, |game| {
            game.reveal(start).expect("a covered blank");
        });
        Self { ours: seconds * 1e9 / flooded.open_count() as f64, layout, start, flooded }
    }

    /// A peer's time for each cell, once it is seen to have opened the same ones.
    fn checked(&self, seconds: f64, is_open: impl Fn(usize, usize) -> bool) -> f64 {
        for (pos, cell) in self.flooded.view().cells() {
            assert_eq!(
                is_open(pos.row as usize, pos.col as usize),
                cell != Cell::Covered,
                "at {pos}"
            );
        }
        seconds * 1e9 / self.flooded.open_count() as f64
    }

    pub fn queue(&self, runs: usize) -> f64 {
        let (seconds, cells) = on_copies(runs, &QueueOfCells::new(&self.layout), |cells| {
            cells.reveal(self.start);
        });
        self.checked(seconds, |row, col| cells.is_open(Pos::from((row, col))))
    }

    fn opencv(&self) -> f64 {
        let numbers = self.layout.numbers().expect("enough memory");
        let is_blank =
            |(pos, &number)| u8::from(number == 0 && self.layout.is_mine(pos) == Some(false));
        let blanks: Vec<u8> = numbers.indexed_iter().map(is_blank).collect();
        let arguments = [SIDE as i64, SIDE as i64, self.start.row, self.start.col];
        let output = python("opencv_flood.py", &arguments, &blanks);
        let (line, opened) = output.split_at(output.len() - blanks.len());
        let seconds = String::from_utf8_lossy(line).trim().parse().expect("a time");
        self.checked(seconds, |row, col| opened[row * SIDE + col] == 1)
    }

    fn demine(&self) -> f64 {
        let mines =
            self.layout.size().positions().map(|pos| self.layout.is_mine(pos) == Some(true));
        let covered = demine::board::Board::from_mines(SIDE, SIDE, mines);
        let (seconds, board) = on_copies(3, &covered, |board| {
            board.reveal(self.start.row as usize, self.start.col as usize);
        });
        self.checked(seconds, |row, col| board.at(row, col).known().is_some())
    }

    fn ms_toollib(&self) -> f64 {
        const COVERED: i32 = 10;
        let board = minegrid_peers::toollib_board(&self.layout);
        let (seconds, seen) = on_copies(3, &vec![vec![COVERED; SIDE]; SIDE], |seen| {
            ms_toollib::refresh_board(
                &board,
                seen,
                vec![(self.start.row as usize, self.start.col as usize)],
            );
        });
        self.checked(seconds, |row, col| seen[row][col] != COVERED)
    }
}

pub fn random_boards() {
    heading("Flooding 4096×4096, for each opened cell", "peer");
    for percent in [0.0, 1.0, 5.0, 8.0, 9.0, 9.5, 10.0] {
        let race = Race::new(boards::random(SIDE, SIDE, percent / 100.0), 31);
        let report = |peer, theirs| {
            row(&format!("{percent}% mines, {peer}"), race.ours, theirs, "ns", Speed)
        };
        report("queue of cells", race.queue(5));
        report("OpenCV", race.opencv());
        report("demine", race.demine());
        report("ms_toollib", race.ms_toollib());
    }
}

pub fn topologies() {
    let race = |topology, percent| {
        Race::new(boards::random_in(topology, SIDE, SIDE, f64::from(percent) / 100.0), 15)
    };
    heading("Other topologies on 4096×4096, for each opened cell", "queue of cells");
    for topology in [Topology::HEX, Topology::ORTHOGONAL, Topology::KNIGHT] {
        for percent in [1, 5] {
            let race = race(topology, percent);
            row(&format!("{topology}, {percent}%"), race.ours, race.queue(3), "ns", Speed);
        }
    }
    heading("Wrapped boards of 4096×4096, for each opened cell", "flat");
    for topology in
        [Wrap::LeftRight, Wrap::TopBottom, Wrap::Both].map(|wrap| Topology::KING.wrapped(wrap))
    {
        for percent in [1, 5] {
            let [ours, flat] =
                [topology, Topology::KING].map(|topology| race(topology, percent).ours);
            row(&format!("{topology}, {percent}%"), ours, flat, "ns", Cost);
        }
    }
}

/// The boards that are hardest on the flood, each with so many positions as this square.
fn worst_boards(side: usize) -> impl Iterator<Item = (&'static str, (MineLayout, Pos))> {
    let line = |rows, cols| Shape::rectangle(rows, cols).expect("a legal size");
    let lines = [("one row", line(1, side * side)), ("one column", line(side * side, 1))];
    shapes::corridors(side).into_iter().chain(lines).map(|(name, shape)| {
        (name, (MineLayout::from_fn(shape, |_| false).expect("enough memory"), Pos::new(0, 0)))
    })
}

pub fn worst_shapes() {
    let races = |side| worst_boards(side).map(|(name, board)| (name, Race::new(board, 5)));
    heading("The worst shapes in 16M positions, for each opened cell", "queue of cells");
    let large: Vec<f64> = races(SIDE)
        .map(|(name, race)| {
            row(name, race.ours, race.queue(3), "ns", Speed);
            race.ours
        })
        .collect();
    heading("The same shapes take linear time", "at a sixteenth of the size");
    for ((name, small), large) in races(SIDE / 4).zip(large) {
        row(name, large, small.ours, "ns", Cost);
    }
}
