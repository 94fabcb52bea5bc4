//! A server loop that sends its client only what changed, and never a hidden mine.
//!
//! ```text
//! cargo run --example server
//! ```
//!
//! Channels stand in for the network. The client starts from a snapshot, keeps it
//! up to date from the replies, and plays by giving it to the solver.

use std::error::Error;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};

use minegrid::solver::Solver;
use minegrid::{Cell, Minefield, Pos, Preset, RevealError, Status};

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
        let reply = game.reveal(pos).map(|outcome| Update {
            cells: game.changes().cells().collect(),
            status: outcome.status(),
        });
        if replies.send(reply).is_err() {
            break;
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let ((request, requests), (replies, reply)) = (mpsc::channel(), mpsc::channel());
    let game = Preset::Beginner.builder().seed(2).build()?;
    let mut seen = game.view().to_snapshot()?;
    std::thread::spawn(move || serve(game, requests, replies));

    let (mut solver, mut output) = (Solver::new(), io::stdout().lock());
    while let Some(suggestion) = solver.best_move(seen.view())? {
        request.send(suggestion.pos())?;
        let Update { cells, status } = reply.recv()??;
        writeln!(output, "reveal {}: {} changed, {status}", suggestion.pos(), cells.len())?;
        for (pos, cell) in cells {
            seen.set(pos, cell)?;
        }
        seen.set_status(status)?;
    }
    Ok(writeln!(output, "{}", seen.view())?)
}
