//! Every serialisable type goes through the common formats, alone and inside a tagged enum.

use std::fmt::Debug;
use std::time::Duration;

use minegrid::format::Format;
use minegrid::graph::{self, Graph};
use minegrid::replay::{self, Button, Event, Input, Mode, ReplayFormat, Summary};
use minegrid::solver::Solver;
use minegrid::{
    Difficulty, FirstReveal, Grid, Guesses, Minefield, MinefieldBuilder, Mines, Pos, Preset,
    RevealStrategy, Run, Topology,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::support::{game, layout};

/// TOML needs a table at the top.
#[derive(Serialize, Deserialize)]
struct Plain<T> {
    value: T,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type")]
enum Internal<T> {
    Message { value: T },
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", content = "content")]
enum Adjacent<T> {
    Message(T),
}

/// What comes back from JSON, TOML, both forms of MessagePack, and CBOR.
fn through<T: DeserializeOwned>(value: &impl Serialize) -> [T; 5] {
    let mut cbor = Vec::new();
    ciborium::into_writer(value, &mut cbor).unwrap();
    [
        serde_json::from_value(serde_json::to_value(value).unwrap()).unwrap(),
        toml::from_str(&toml::to_string(value).unwrap()).unwrap(),
        rmp_serde::from_slice(&rmp_serde::to_vec(value).unwrap()).unwrap(),
        rmp_serde::from_slice(&rmp_serde::to_vec_named(value).unwrap()).unwrap(),
        ciborium::from_reader(&cbor[..]).unwrap(),
    ]
}

fn copies<T: Serialize + DeserializeOwned>(value: &T) -> Vec<T> {
    let mut all = vec![postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap()];
    all.extend(through(&Plain { value }).map(|Plain { value }| value));
    all.extend(through(&Internal::Message { value }).map(|Internal::Message { value }| value));
    all.extend(through(&Adjacent::Message(value)).map(|Adjacent::Message(value)| value));
    all
}

fn same<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    copies(&value).iter().for_each(|copy| assert_eq!(copy, &value));
}

/// For types that cannot be compared.
fn same_form<T: Serialize + DeserializeOwned>(value: T) {
    let form = |value: &T| serde_json::to_value(value).unwrap();
    copies(&value).iter().for_each(|copy| assert_eq!(form(copy), form(&value)));
}

#[test]
fn a_seed_in_toml_may_be_a_number() {
    let read = |seed| {
        toml::from_str::<MinefieldBuilder>(&format!("size = {{ rows = 9, cols = 9 }}\n{seed}"))
    };
    assert_eq!(read("seed = 7").unwrap().build().unwrap().seed(), Some(7));
    for (seed, cause) in [("seed = -7", "a seed"), ("seed = 7\nseed64 = 7", "twice")] {
        assert!(read(seed).unwrap_err().to_string().contains(cause), "{seed}");
    }
}

#[test]
fn options_come_back_with_any_seed() {
    for seed in [0, (1 << 53) - 1, 1 << 53, u64::MAX] {
        same_form(Preset::Beginner.builder().seed(seed));
    }
    let options = Minefield::builder(9, 9).topology(Topology::HEX).mines(Mines::Probability(0.25));
    let options = options.keep_clear([(8, 8)]).start((0, 0)).lives(3).history_limit(9);
    same_form(options.guesses(Guesses::Strict).difficulty(Difficulty::Easy).three_bv(5..=u64::MAX));
    same_form(MinefieldBuilder::from_layout(layout("*.~")));
    same_form(MinefieldBuilder::from_position("3x1x1\nH1H".parse().unwrap(), layout("*..")));
}

#[test]
fn a_large_seed_that_release_1_2_stored_in_binary_loads() {
    #[derive(Serialize)]
    struct Stored {
        size: minegrid::Size,
        seed: u64,
    }
    let stored = Stored { size: minegrid::Size::new(9, 9), seed: u64::MAX };
    let file = rmp_serde::to_vec_named(&stored).unwrap();
    let options: MinefieldBuilder = rmp_serde::from_slice(&file).unwrap();
    assert_eq!(options.build().unwrap().seed(), Some(u64::MAX));
}

#[test]
fn games_and_what_they_show_come_back() {
    let hex = MinefieldBuilder::from_layout(layout("*..~/..*./topology: hex")).lives(3);
    // The large game is past the buffer that a CBOR reader has for short values.
    let large = Minefield::builder(200, 200).mines(Mines::Count(9000)).seed(1);
    for mut game in [game("*.*./...."), hex.build().unwrap(), large.build().unwrap()] {
        same(game.reveal((0, 1)).unwrap());
        same((game.update().unwrap(), game.moves().collect::<Vec<_>>()));
        same(game.view().to_snapshot().unwrap());
        same((game.shape().clone(), game.layout().unwrap().clone()));
        same(game);
    }
    let mut endless = minegrid::Endless::new(u64::MAX, 0.2).unwrap();
    endless.reveal((0, 0)).unwrap();
    same_form(endless);
    let graph = Graph::from_links(4, [(0, 1), (1, 2)]).unwrap();
    same_form(
        graph::Game::builder(graph.clone()).mines(Mines::Count(1)).seed(u64::MAX).build().unwrap(),
    );
    same(graph);
}

#[test]
fn the_answers_of_the_solver_and_the_review_come_back() {
    let (mut solver, layout) = (Solver::new(), layout("*..*./....."));
    for lives in [1, 3] {
        let mut game = MinefieldBuilder::from_layout(layout.clone()).lives(lives).build().unwrap();
        same(solver.best_move(game.view()).unwrap().unwrap());
        for pos in [(0, 1), (1, 1), (1, 0)] {
            game.reveal(pos).unwrap();
        }
        same(solver.hint(game.view()).unwrap().unwrap());
        same(solver.step(game.view()).unwrap().unwrap());
        same_form(solver.analyse(game.view()).unwrap());
        let verdicts = replay::review(&game, &mut solver).unwrap();
        same(Summary::of(&verdicts));
        same(verdicts);
    }
    let timed = "Width: 3\nHeight: 1\nBoard:\n00*\nEvents:\n0.00 lc (8 8)\n0.10 lr (8 8)";
    same(replay::Replay::read(timed.as_bytes()).unwrap().review(&mut solver).unwrap());
}

#[test]
fn the_small_types_come_back() {
    use minegrid::{Cell, Status};
    same((Run { start: Pos::new(-1, 2), len: 3 }, Grid::new(1, 2, Cell::Open(3)).unwrap()));
    same((Cell::Covered, Status::Won, Mines::Count(3), FirstReveal::Safe, Preset::Expert));
    same((RevealStrategy::OneRing, Topology::ALL.to_vec(), Format::ALL.to_vec()));
    same((Mode::ALL.to_vec(), ReplayFormat::ALL.to_vec(), Input::ALL.to_vec()));
    same(Event::new(Duration::from_millis(1500), Input::Press(Button::Left), -3, 4));
    same(minegrid::solver::Assumption::Shows(Pos::new(1, 2), 3));
}
