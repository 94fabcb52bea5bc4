//! A server and its client, with JSON both ways. The client never sees a hidden mine.
//!
//! ```text
//! cargo run --features serde --example server            # a client plays over a lossy network
//! cargo run --features serde --example server -- --serve # one request a line on standard input
//! ```

use std::error::Error;
use std::io::{self, BufRead, Read, Write};

use minegrid::solver::Solver;
use minegrid::{Action, Cell, Grid, Minefield, MinefieldBuilder, Move, Preset, Snapshot, Update};
use serde::{Deserialize, Serialize};

/// The longest request, in bytes.
const MAX_REQUEST: u64 = 64 << 10;
/// The largest board that a client may ask for.
const MAX_CELLS: u64 = 100 * 100;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    /// Starts a game. Options can name a seed or the mines, so a server that keeps scores must
    /// choose them itself.
    New(Box<MinefieldBuilder>),
    Play(Move),
    /// Asks for the whole position, as a client does that has fallen out of step.
    Snapshot,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Reply {
    Snapshot(Box<Snapshot>),
    Update(Update),
    Refused(Refusal),
}

/// A program reads the code, which is the same in every release, and a person the message.
#[derive(Serialize, Deserialize)]
struct Refusal {
    code: String,
    message: String,
}

fn refusal(code: &str, message: impl ToString) -> Refusal {
    Refusal { code: code.to_owned(), message: message.to_string() }
}

/// What the server keeps for one client.
#[derive(Default)]
struct Session {
    game: Option<Minefield>,
}

impl Session {
    /// Answers one request. One that is refused changes nothing.
    fn answer(&mut self, request: &[u8]) -> serde_json::Result<String> {
        serde_json::to_string(&self.try_answer(request).unwrap_or_else(Reply::Refused))
    }

    fn try_answer(&mut self, request: &[u8]) -> Result<Reply, Refusal> {
        if request.len() as u64 > MAX_REQUEST {
            return Err(refusal("too-long", format!("a request has at most {MAX_REQUEST} bytes")));
        }
        let request = serde_json::from_slice(request).map_err(|it| refusal("bad-request", it))?;
        let no_game = || refusal("no-game", "start a game first");
        let no_memory = |error| refusal("out-of-memory", error);
        let game = match request {
            Request::New(options) => {
                // No request undoes a move, so a history would only grow.
                let built = options.max_cells(MAX_CELLS).history_limit(0).build();
                self.game.insert(built.map_err(|it| refusal(it.code(), it))?)
            }
            Request::Play(made) => {
                let game = self.game.as_mut().ok_or_else(no_game)?;
                game.play(made).map_err(|it| refusal(it.code(), it))?;
                return game.update().map(Reply::Update).map_err(no_memory);
            }
            Request::Snapshot => self.game.as_mut().ok_or_else(no_game)?,
        };
        Ok(Reply::Snapshot(Box::new(game.view().to_snapshot().map_err(no_memory)?)))
    }
}

/// Answers each line of `input` with a line. It never holds more of one than the limit.
fn serve(mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let (mut session, mut line) = (Session::default(), Vec::new());
    while input.by_ref().take(MAX_REQUEST + 1).read_until(b'\n', &mut line)? > 0 {
        if !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        writeln!(output, "{}", session.answer(&line)?)?;
        line.clear();
    }
    Ok(())
}

/// Stands in for a connection. It loses the fourth reply, so the client has to ask again.
#[derive(Default)]
struct Network {
    server: Session,
    replies: u32,
}

impl Network {
    fn ask(&mut self, request: &Request) -> Result<Reply, Box<dyn Error>> {
        let reply = self.server.answer(&serde_json::to_vec(request)?)?;
        self.replies += 1;
        match serde_json::from_str(&reply)? {
            _ if self.replies == 4 => self.ask(request),
            Reply::Refused(Refusal { message, .. }) => Err(message.into()),
            reply => Ok(reply),
        }
    }

    /// Asks for a whole position, and draws all of it on a new screen.
    fn ask_for_board(&mut self, request: &Request) -> Result<(Snapshot, Screen), Box<dyn Error>> {
        let Reply::Snapshot(seen) = self.ask(request)? else { return Err("no snapshot".into()) };
        let screen = seen.view().to_grid()?.map(|cell| cell.unwrap_or_default());
        Ok((*seen, screen))
    }
}

type Screen = Grid<Cell>;

/// Lets the solver play a game that it knows only from the server's replies.
fn play(mut output: impl Write) -> Result<(), Box<dyn Error>> {
    let (mut network, mut solver) = (Network::default(), Solver::new());
    let options = Box::new(Preset::Beginner.builder().seed(2));
    let (mut seen, mut screen) = network.ask_for_board(&Request::New(options))?;
    while let Some(best) = solver.best_move(seen.view())? {
        let request = Request::Play(Move::new(Action::Reveal, best));
        let Reply::Update(update) = network.ask(&request)? else { return Err("no update".into()) };
        let mut redrawn = 0;
        let applied = seen.apply_with(&update, |pos, cell| {
            screen[pos] = cell;
            redrawn += 1;
        });
        if let Err(error) = applied {
            writeln!(output, "reveal {}: {error}, so all is fetched again", best.pos())?;
            (seen, screen) = network.ask_for_board(&Request::Snapshot)?;
        } else {
            writeln!(output, "reveal {}: {redrawn} redrawn, {}", best.pos(), seen.view().status())?;
        }
    }
    Ok(writeln!(output, "{screen}")?)
}

fn main() -> Result<(), Box<dyn Error>> {
    match &std::env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [] => play(io::stdout().lock()),
        [option] if option == "--serve" => Ok(serve(io::stdin().lock(), io::stdout().lock())?),
        _ => Err("the only option is --serve".into()),
    }
}
