//! Random play beside the model, where four tiles meet.

use minegrid::{Cell, Endless, Pos, Size, Status};
use proptest::prelude::*;
use proptest::sample::select;

use crate::model::{Action, Model, around};
use crate::support::seeded;
use crate::{codes, rectangle};

const LIMIT: i64 = Endless::LIMIT;
const EDGES: &[i64] = &[0, 0, 64, -64, 1 << 32, -(1 << 50), 1 << 60, LIMIT, -LIMIT];

fn play(board: &mut Endless, model: &mut Model, action: Action, pos: Pos) {
    let before: Vec<_> = board.changes().collect();
    let outcome = match action {
        Action::Reveal => board.reveal(pos),
        Action::Chord => board.chord(pos),
        Action::Toggle => board.toggle_flag(pos),
        Action::SetFlag(flagged) => board.set_flag(pos, flagged),
    };
    let mut changes: Vec<_> = board.changes().collect();
    let expected = model.play(action, pos);
    let Ok(outcome) = outcome else {
        assert_eq!((Err(outcome.unwrap_err().code()), changes), (expected, before));
        return;
    };
    changes.sort_by_key(|&(pos, _)| pos);
    assert_eq!(Ok(&changes), expected.as_ref(), "{action:?} at {pos}");
    let [opened, hit, _] = count(changes.iter().map(|it| it.1));
    assert_eq!((outcome.opened(), outcome.mines_hit()), (opened, hit));
    assert_eq!((outcome.changed(), outcome.status()), (!changes.is_empty(), Status::Playing));
}

/// How many cells are open, exploded and flagged.
fn count(cells: impl Iterator<Item = Cell> + Clone) -> [u64; 3] {
    [0..=8, -4..=-4, -2..=-2]
        .map(|codes| cells.clone().filter(|it| codes.contains(&it.code())).count() as u64)
}

fn compare(board: &Endless, model: &Model, centre: Pos) {
    let counts = [board.open_count(), board.mines_hit(), board.flag_count()];
    assert_eq!(counts, count(model.shown.values().copied()));
    assert!(model.shown.iter().all(|(pos, &cell)| board.cell(pos) == Some(cell)));
    let (corner, size) = (centre - (9, 70), Size::new(20, 141));
    let expected = rectangle(corner, size).map(|pos| model.cell(pos).map_or(-7, Cell::code));
    assert_eq!(codes(board, corner, size), expected.collect::<Vec<_>>());
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn play_follows_the_model(
        seed: u64,
        probability in select(&[0.12, 0.12, 0.16, 0.3, 0.9, 1.0][..]),
        centre in (select(EDGES), select(EDGES)),
        moves in prop::collection::vec((0..9, -6..6, -6..6), 0..80),
    ) {
        let (mut board, centre) = (Endless::new(seed, probability)?, Pos::from(centre));
        let mut model = Model::new(board.clone());
        for (kind, rows, cols) in moves {
            let pos = centre + (rows, cols);
            // Random flags seldom allow a chord, so some chords get theirs, with one too few.
            for near in around(pos).filter(|_| kind >= 7).skip(usize::from(kind == 8)) {
                let flagged = model.is_mine(near);
                play(&mut board, &mut model, Action::SetFlag(flagged), near);
            }
            let action = match kind {
                0..3 => Action::Reveal,
                3 | 4 => Action::Toggle,
                5 => Action::SetFlag(rows % 2 == 0),
                _ => Action::Chord,
            };
            play(&mut board, &mut model, action, pos);
        }
        compare(&board, &model, centre);
        let loaded = Endless::from_bytes(&board.to_bytes())?;
        compare(&loaded, &model, centre);
        prop_assert!(loaded == board && loaded.changes().count() == 0);
    }
}

#[test]
fn a_blank_floods_again_once_a_flag_is_gone() {
    let mut board = Endless::new(7, 0.12).unwrap();
    let mut model = Model::new(board.clone());
    let (origin, flag) = (Pos::new(0, 0), Pos::new(-1, -1));
    for (action, pos) in [(Action::Toggle, flag), (Action::Reveal, origin), (Action::Toggle, flag)]
    {
        play(&mut board, &mut model, action, pos);
    }
    assert_eq!(board.cell(flag), Some(Cell::Covered));
    play(&mut board, &mut model, Action::Reveal, origin);
    assert!(board.cell(flag).unwrap().is_revealed());
}

#[test]
fn the_farthest_positions_are_refused_and_read_as_holes() {
    let mut board = Endless::new(7, 0.16).unwrap();
    let mut model = Model::new(board.clone());
    for far in [i64::MIN, -LIMIT - 1, LIMIT, i64::MAX] {
        for pos in [(far, 0), (0, far), (far, far)].map(Pos::from) {
            for action in [Action::Reveal, Action::Chord, Action::Toggle, Action::SetFlag(false)] {
                play(&mut board, &mut model, action, pos);
            }
            assert_eq!((board.cell(pos), board.is_mine(pos)), (None, None));
            compare(&board, &model, pos);
        }
    }
    assert_eq!(board, Endless::new(7, 0.16).unwrap());
}

#[test]
fn a_buffer_must_fit_its_rectangle() {
    let board = Endless::new(7, 0.16).unwrap();
    for size in [Size::new(2, 3), Size::new(0, 0), Size::new(usize::MAX, usize::MAX)] {
        let error = board.read_codes((0, 0), size, &mut [0; 5]).unwrap_err();
        assert_eq!(error.code(), "wrong-length");
    }
    for size in [Size::new(usize::MAX, 0), Size::new(0, usize::MAX)] {
        assert_eq!(board.read_codes((0, 0), size, &mut []), Ok(()));
    }
}
