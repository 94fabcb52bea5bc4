//! A server loop that sends its client only what changed, and never a hidden mine.
//!
//! ```text
//! cargo run --example server
//! ```
//!
//! Channels stand in for the network; with the `serde` feature, moves and updates can cross
//! a real one. The client starts from a snapshot, keeps it
//! up to date from the replies, and plays by giving it to the solver.

use std::error::Error;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};

use minegrid::solver::Solver;
use minegrid::{Action, Minefield, Move, Preset, RevealError, Update};

/// Answers requests until the client hangs up. A bad one changes nothing.
fn serve(
    mut game: Minefield,
    requests: Receiver<Move>,
    replies: Sender<Result<Update, RevealError>>,
) {
    for made in requests {
        let reply = game.play(made).and_then(|_| Ok(game.update()?));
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
        let before = seen.view().open_count();
        request.send(Move::new(Action::Reveal, suggestion))?;
        seen.apply(&reply.recv()??)?;
        let (opened, status) = (seen.view().open_count() - before, seen.view().status());
        writeln!(output, "reveal {}: {opened} opened, {status}", suggestion.pos())?;
    }
    Ok(writeln!(output, "{}", seen.view())?)
}
