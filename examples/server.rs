//! A server loop that sends its client only what changed, and never a hidden mine.
//!
//! ```text
//! cargo run --example server
//! ```
//!
//! Channels stand in for the network. The client owns a plain grid, which it keeps
//! up to date from the replies, and plays by giving that to the solver.

use std::error::Error;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};

use minegrid::solver::Solver;
use minegrid::{Cell, Grid, Minefield, Mines, Pos, Preset, RevealError, Snapshot, Status};

const LEVEL: Preset = Preset::Beginner;

/// What a move changed.
struct Update {
    cells: Vec<(Pos, Cell)>,
    status: Status,
}

/// Answers requests until the client hangs up. A bad one changes nothing.
fn serve(
    mut game: Minefield,
    requests: Receiver<Pos>,
    replies: Sender<Result<Update, RevealError>>,
) {
    for pos in requests {
        let reply = game.reveal(pos).map(|outcome| {
            // Everything sent is read from the view, which cannot show a hidden mine.
            let view = game.view();
            let cells = game.changes().positions().filter_map(|pos| Some((pos, view.cell(pos)?)));
            Update { cells: cells.collect(), status: outcome.status() }
        });
        if replies.send(reply).is_err() {
            break;
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let ((request, requests), (replies, reply)) = (mpsc::channel(), mpsc::channel());
    let game = LEVEL.builder().seed(2).build()?;
    std::thread::spawn(move || serve(game, requests, replies));

    let mut output = io::stdout().lock();
    let mut seen = Grid::new(LEVEL.size().rows, LEVEL.size().cols, Some(Cell::Covered))?;
    loop {
        let position = Snapshot::new(seen.clone(), Mines::Count(LEVEL.mine_count()))?;
        let Some(suggestion) = Solver::new().best_move(position.view())? else {
            return Ok(writeln!(output, "{}", position.view())?);
        };
        request.send(suggestion.pos())?;
        let Update { cells, status } = reply.recv()??;
        writeln!(output, "reveal {}: {} changed, {status}", suggestion.pos(), cells.len())?;
        for (pos, cell) in cells {
            seen[pos] = Some(cell);
        }
    }
}
