//! Serde goes through the same checks as every other way in.

use minegrid::format::Format;
use minegrid::{
    Cell, FirstReveal, Grid, MineLayout, Minefield, Mines, Pos, Preset, RevealStrategy, Run, Shape,
    Size, Snapshot, Status,
};
use proptest::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::support::{Dice, game, layout, seeded};
use crate::{any_game, any_move};

#[path = "../golden/serde_values.rs"]
mod golden;

#[test]
fn binary_data_of_version_1_is_read_whole() {
    let (file, values) = (include_bytes!("../golden/serde.v1"), golden::version_1());
    assert_eq!(postcard::from_bytes(file), Ok(values));
}

fn text(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap()
}

fn again<T: DeserializeOwned>(value: &impl Serialize) -> T {
    serde_json::from_str(&text(value)).unwrap()
}

fn refusal<T: DeserializeOwned>(value: Value) -> String {
    serde_json::from_value::<T>(value).err().unwrap().to_string()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn everything_comes_back_equal(seed: u64, moves in 0..15) {
        let dice = &mut Dice(seed);
        let mut game = any_game(dice);
        (0..moves).for_each(|_| any_move(&mut game, dice));
        assert_eq!(again::<Minefield>(&game), game);
        assert_eq!(&again::<Shape>(game.shape()), game.shape());
        assert_eq!(again::<Option<MineLayout>>(&game.layout()).as_ref(), game.layout());
        for view in [game.view()].into_iter().chain(game.final_view()) {
            let snapshot = view.to_snapshot().unwrap();
            assert_eq!([again::<Snapshot>(&view), again(&snapshot)], [snapshot.clone(), snapshot]);
        }
        let grid = game.view().to_grid().unwrap();
        assert_eq!(again::<Grid<_>>(&grid), grid);
    }
}

/// As text, since binary formats depend on the order of the fields.
#[test]
fn the_forms_are_pinned_and_a_view_shows_no_hidden_mine() {
    let board = layout(".*~/...");
    assert_eq!(text(&board), r#"[".*~","..."]"#);
    assert_eq!(text(board.shape()), r#"{"rows":2,"cols":3,"cells":["..~","..."]}"#);
    assert_eq!(text(&Shape::rectangle(1, 2).unwrap()), r#"{"rows":1,"cols":2,"cells":null}"#);
    assert_eq!(text(&Grid::new(1, 2, 7).unwrap()), r#"{"rows":1,"cols":2,"values":[7,7]}"#);
    assert!(text(&game("*.")).starts_with("\"894d677303"));
    for rows in [".*~/...", "..~/*.."] {
        let mut game = game(rows);
        game.reveal((0, 0)).unwrap();
        let state = r#""status":"Playing","protection":"Unprotected","safe_start":null"#;
        let seen = format!(r#"{{"mines":{{"Count":1}},{state},"cells":["1.~","..."],"number":1}}"#);
        assert_eq!(text(&game.view()), seen);
    }
}

/// Binary formats write a variant's index, so a new variant may only come last.
#[test]
fn the_small_types_keep_their_names_and_their_order() {
    fn variants<T: DeserializeOwned>() -> String {
        let message = refusal::<T>(json!("?"));
        message.split('`').skip(3).step_by(2).collect::<Vec<_>>().join(" ")
    }
    for (found, released) in [
        (variants::<Cell>(), "Covered Flagged Open Exploded Mine WrongFlag"),
        (variants::<Status>(), "Playing Won Lost"),
        (variants::<Mines>(), "Count Probability"),
        (variants::<FirstReveal>(), "Unprotected Safe Opening"),
        (variants::<RevealStrategy>(), "OneRing Recursive Iterative"),
        (variants::<Preset>(), "Beginner Intermediate Expert"),
        (variants::<Format>(), "Plain Contest Exercism Mbf MbfHex Rawvf Mine Tatham TathamMasked"),
    ] {
        assert!(found.starts_with(released), "{found}");
    }
    let values = (Run { start: Pos::new(1, 2), len: 3 }, Size::new(4, 5), Cell::Open(6));
    assert_eq!(
        text(&values),
        r#"[{"start":{"row":1,"col":2},"len":3},{"rows":4,"cols":5},{"Open":6}]"#
    );
}

#[test]
fn a_game_is_read_from_bytes_too() {
    use serde::Deserialize;
    use serde::de::value::{BytesDeserializer, Error, SeqDeserializer};

    let (game, bytes) = (game("*.."), game("*..").to_bytes());
    assert_eq!(Minefield::deserialize(BytesDeserializer::<Error>::new(&bytes)).as_ref(), Ok(&game));
    assert_eq!(
        Minefield::deserialize(SeqDeserializer::<_, Error>::new(bytes.into_iter())),
        Ok(game)
    );
}

#[test]
fn invalid_values_are_refused() {
    let position = |mines: u64, status, protection, row| {
        let mines = json!({"Count": mines});
        refusal::<Snapshot>(
            json!({"mines": mines, "status": status, "protection": protection, "cells": [row]}),
        )
    };
    for (message, cause) in [
        (refusal::<Grid<u8>>(json!({"rows": 2, "cols": 2, "values": [1]})), "needs 4 values"),
        (refusal::<MineLayout>(json!(["*.", "."])), "row 1 has 1 value,"),
        (refusal::<MineLayout>(json!(["*o"])), "'o' in row 0 is not a cell"),
        (refusal::<MineLayout>(json!(["~"])), "has no cells"),
        (refusal::<Shape>(json!({"rows": 9, "cols": 9, "cells": [".~"]})), "1×2, not 9×9"),
        (refusal::<Shape>(json!({"rows": 999999, "cols": 999999})), "too large"),
        (refusal::<Minefield>(json!("894d677301")), "cut short"),
        (refusal::<Minefield>(json!("89z")), "two hexadecimal digits"),
        (position(4, "Playing", "Unprotected", "1.."), "do not fit"),
        (position(1, "Won", "Unprotected", "1.."), "contradict"),
        (position(1, "Playing", "Unprotected", "1X."), "contradict"),
        (position(1, "Playing", "Safe", "1.."), "contradict"),
    ] {
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn what_a_server_sends_or_stores_comes_back_in_text_and_in_binary() {
    use minegrid::{MinefieldBuilder, solver::Solver};
    fn both<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> [T; 2] {
        let text = serde_json::from_str(&serde_json::to_string(value).unwrap());
        [text.unwrap(), postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap()]
    }
    fn same<T: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug>(
        value: T,
    ) {
        both(&value).iter().for_each(|copy| assert_eq!(copy, &value));
    }
    let options = minegrid::Preset::Beginner.builder().topology(minegrid::Topology::HEX).lives(3);
    let options =
        options.keep_clear([(8, 8)]).start((0, 0)).auto_flag(true).history_limit(9).seed(u64::MAX);
    let (mut game, mut solver) = (options.clone().build().unwrap(), Solver::new());
    both(&options).into_iter().for_each(|copy| assert_eq!(copy.build().as_ref(), Ok(&game)));

    game.reveal((0, 0)).unwrap();
    let mine = game
        .layout()
        .unwrap()
        .mine_positions()
        .find(|&pos| game.cell(pos) == Some(Cell::Covered))
        .unwrap();
    game.set_question((8, 8), true).unwrap();
    same(game.reveal(mine).unwrap());
    same((
        game.update().unwrap(),
        game.moves().collect::<Vec<_>>(),
        game.view().to_snapshot().unwrap(),
    ));
    same((
        solver.hint(game.view()).unwrap(),
        solver.best_move(game.view()).unwrap().map(|it| it.pos()),
    ));
    same(solver.best_move(crate::support::game("*.").view()).unwrap());
    let analysis = solver.analyse(game.view()).unwrap();
    for copy in both(&analysis) {
        let gap =
            |pos| copy.mine_probability(pos).unwrap() - analysis.mine_probability(pos).unwrap();
        assert!(game.size().positions().all(|pos| gap(pos).abs() < 1e-15));
        assert!(
            copy.safe_cells().eq(analysis.safe_cells())
                && copy.mine_cells().eq(analysis.mine_cells())
        );
    }
    let resumed = MinefieldBuilder::from_position(
        game.view().to_snapshot().unwrap(),
        game.layout().unwrap().clone(),
    );
    both(&resumed)
        .into_iter()
        .for_each(|copy| assert_eq!(copy.build().unwrap().view(), game.view()));
}

#[test]
fn the_chances_of_a_suggestion_are_probabilities() {
    use minegrid::solver::{Solver, Suggestion};
    let sent = json!(Solver::new().best_move(game("*.").view()).unwrap());
    let read = |field: &str, value| {
        let mut sent = sent.clone();
        sent[field] = value;
        serde_json::from_value::<Suggestion>(sent).ok()
    };
    for (chance, is_read) in [(-0.1, false), (0.0, true), (0.25, true), (1.0, true), (1.1, false)] {
        let expected = is_read.then_some(chance);
        assert_eq!(read("risk", json!(chance)).map(Suggestion::risk), expected);
        let win_chance = read("win_chance", json!(chance)).map(Suggestion::win_chance);
        assert_eq!(win_chance, expected.map(Some));
    }
    assert_eq!(read("win_chance", json!(null)).unwrap().win_chance(), None);
}

#[test]
fn options_are_a_map_whose_seed_survives_javascript() {
    use minegrid::MinefieldBuilder;
    let options = minegrid::Minefield::builder(2, 3).seed(u64::MAX);
    assert_eq!(text(&options), r#"{"size":{"rows":2,"cols":3},"seed":"18446744073709551615"}"#);
    let size = json!({"rows": 2, "cols": 3});
    let typed: MinefieldBuilder = serde_json::from_value(json!({"seed": 7, "size": size})).unwrap();
    assert_eq!(typed.build().unwrap().seed(), Some(7));
    for (options, cause) in [
        (json!({"size": size, "seed": 1_u64 << 53}), "a number below 2^53"),
        (json!({"size": size, "livez": 2}), "unknown field `livez`"),
        (json!({"size": size, "layout": ["*."]}), "exactly one of"),
    ] {
        assert!(refusal::<MinefieldBuilder>(options).contains(cause), "{cause}");
    }
    let typed: minegrid::Move =
        serde_json::from_str(r#"{"action":"Flag","pos":{"row":1,"col":2}}"#).unwrap();
    assert_eq!(typed, minegrid::Move::new(minegrid::Action::Flag, (1, 2)));
}
