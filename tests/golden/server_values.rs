//! The values in `server.v2` and `server.v2.json`, which release 1.1 wrote with postcard and
//! serde_json: options, and games as a server and its client would store them.

use minegrid::{
    Action, Difficulty, FirstReveal, Guesses, MineLayout, Minefield, MinefieldBuilder, Mines, Move,
    Outcome, Preset, RevealStrategy, Shape, Snapshot, Topology, Update, Wrap,
};

/// The client's first snapshot, each update with the snapshot that it leads to, and the game.
pub type Log = (Snapshot, Vec<(Update, Snapshot)>, Minefield);
pub type Values = (Vec<MinefieldBuilder>, Vec<Log>, Vec<Move>, Vec<Outcome>);

pub fn of_release_1_1() -> Values {
    let layout: MineLayout = "*..~.\n.*...\n..*..\n.....".parse().unwrap();
    let ring = Shape::from_fn(6, 7, |pos| pos != (2, 3).into()).unwrap();
    let position = ("4x1x1\nH1HH".parse().unwrap(), "*...".parse().unwrap());
    let options = vec![
        MinefieldBuilder::from_layout(layout).lives(3).strategy(RevealStrategy::OneRing),
        MinefieldBuilder::from_shape(ring).mines(Mines::Probability(1.0 / 11.0)).lives(9).seed(5),
        Minefield::builder(6, 6)
            .topology(Topology::HEX.wrapped(Wrap::Both))
            .mines(Mines::Count(7))
            .first_reveal(FirstReveal::Opening)
            .keep_clear([(5, 5)])
            .start((3, 3))
            .lives(9)
            .auto_flag(true)
            .auto_open(true)
            .history_limit(2)
            .seed(u64::MAX),
        MinefieldBuilder::from_position(position.0, position.1).guesses(Guesses::Strict),
        Preset::Expert.builder().no_guess(true).difficulty(Difficulty::Easy).three_bv(9..=300),
    ];
    let moves = vec![
        Move::new(Action::Flag, (0, 0)),
        Move::new(Action::Question, (3, 0)),
        Move::new(Action::Reveal, (0, 1)),
        Move::new(Action::Reveal, (1, 1)),
        Move::new(Action::Chord, (0, 1)),
        Move::new(Action::Unmark, (3, 0)),
        Move::new(Action::FlagAround, (1, 2)),
        Move::new(Action::Reveal, (3, 4)),
    ];
    let mut outcomes = Vec::new();
    let logs = options[..3].iter().map(|options| {
        let mut game = options.clone().build().unwrap();
        let (first, mut log) = (game.view().to_snapshot().unwrap(), Vec::new());
        for call in (0..11).chain(0..8) {
            match call {
                8 => _ = game.undo(),
                9 => _ = game.redo(),
                10 => game.restart(),
                _ => outcomes.extend(game.play(moves[call])),
            }
            log.push((game.update().unwrap(), game.view().to_snapshot().unwrap()));
        }
        (first, log, game)
    });
    let logs: Vec<Log> = logs.collect();
    let made = logs[0].2.moves().chain(moves).collect();
    (options, logs, made, outcomes)
}
