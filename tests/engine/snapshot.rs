//! Positions with no game behind them.

use minegrid::{Cell, FirstReveal, Grid, Minefield, Mines, Pos, Snapshot, SnapshotError, Status};

use crate::support::Dice;

fn snapshot(cells: [Cell; 3], mines: Mines) -> Result<Snapshot, SnapshotError> {
    Snapshot::new(Grid::from_rows([cells.map(Some)]).unwrap(), mines)
}

#[test]
fn a_snapshot_works_out_its_counters_and_status() {
    use Cell::{Covered, Exploded, Flagged, Mine, Open, WrongFlag};

    let (count, chance) = (Mines::Count, Mines::Probability(0.5));
    for (cells, mines, facts) in [
        ([Open(1), Flagged, Covered], count(1), (Status::Playing, 1, 1, Some(0))),
        ([Open(1), Flagged, Covered], count(2), (Status::Won, 1, 1, Some(1))),
        ([Open(1), Exploded, WrongFlag], count(1), (Status::Lost, 1, 1, Some(0))),
        ([Open(1), Exploded, Covered], count(2), (Status::Lost, 1, 0, Some(2))),
        ([Covered; 3], count(3), (Status::Playing, 0, 0, Some(3))),
        ([Open(1), Covered, Open(1)], chance, (Status::Playing, 2, 0, None)),
        ([Open(1), Mine, Open(1)], chance, (Status::Won, 2, 0, None)),
    ] {
        let snapshot = snapshot(cells, mines).unwrap();
        let view = snapshot.view();
        assert_eq!(
            (view.status(), view.open_count(), view.flag_count(), view.mines_left()),
            facts,
            "{view}"
        );
    }
}

#[test]
fn what_no_player_could_see_is_refused() {
    let message = |cell, mines| snapshot([cell; 3], mines).unwrap_err().to_string();
    let (one, four, nan) = (Mines::Count(1), Mines::Count(4), Mines::Probability(f64::NAN));
    assert_eq!(message(Cell::Open(9), one), "(0, 0) shows 9, which no cell can (0 to 8)");
    assert_eq!(message(Cell::Covered, four), "4 mines do not fit (room for 0 to 3)");
    assert_eq!(message(Cell::Open(0), one), "1 mine does not fit (room for 0 to 0)");
    assert_eq!(message(Cell::Covered, nan), "NaN is not a probability (0 to 1)");
    assert_eq!(message(Cell::Mine, one), "only a game that is over shows a mine or a wrong flag");
    let wrong = snapshot([Cell::Open(1), Cell::Flagged, Cell::WrongFlag], Mines::Probability(0.5));
    assert_eq!(wrong, Err(SnapshotError::NotOver));
    let mut full = snapshot([Cell::Covered; 3], Mines::Count(3)).unwrap();
    assert_eq!(full.set_protection(FirstReveal::Safe), Err(SnapshotError::Protection));
}

#[test]
fn a_refused_change_names_its_cause_and_changes_nothing() {
    let cells = [Some(Cell::Open(1)), Some(Cell::Covered), Some(Cell::Covered), None];
    let mut seen = Snapshot::new(Grid::from_rows([cells]).unwrap(), Mines::Count(1)).unwrap();
    let before = seen.clone();
    for (refused, cause) in [
        (seen.set((0, 4), Cell::Flagged), "column 4 is outside"),
        (seen.set((0, 3), Cell::Flagged), "is a hole"),
        (seen.set((0, 1), Cell::Open(9)), "shows 9"),
        (seen.set((0, 1), Cell::WrongFlag), "only a game that is over"),
        (seen.set_status(Status::Won), "contradict a game that is won"),
        (seen.set_status(Status::Lost), "contradict a game that is lost"),
        (seen.set_protection(FirstReveal::Safe), "contradict a protected first reveal"),
        (seen.set_safe_start(Some(Pos::new(0, 0))), "no place to start"),
        (seen.set_safe_start(Some(Pos::new(-1, 0))), "row -1 is outside"),
    ] {
        let message = refused.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(seen, before);
}

#[test]
fn protection_and_a_safe_start_last_until_a_reveal_ends_them() {
    let mut seen = snapshot([Cell::Covered; 3], Mines::Probability(0.5)).unwrap();
    let start = Pos::new(0, 2);
    let promises = |seen: &Snapshot| (seen.view().protection(), seen.view().safe_start());
    assert!(seen.set_status(Status::Won).is_err());
    seen.set_protection(FirstReveal::Opening).unwrap();
    seen.set_safe_start(Some(start)).unwrap();
    seen.set((0, 0), Cell::Flagged).unwrap();
    assert_eq!(promises(&seen), (FirstReveal::Opening, Some(start)));

    seen.set((0, 0), Cell::Exploded).unwrap();
    assert_eq!(promises(&seen), (FirstReveal::Unprotected, Some(start)));
    seen.set(start, Cell::Open(0)).unwrap();
    assert_eq!(promises(&seen), (FirstReveal::Unprotected, None));
    assert_eq!(seen.set_protection(FirstReveal::Safe), Err(SnapshotError::Protection));
    assert_eq!(seen.set_protection(FirstReveal::Unprotected), Ok(()));
    assert!(format!("{seen:?}").contains("\"X.0\"") && Cell::Exploded.to_string() == "X");
}

#[test]
fn a_client_that_gets_only_the_changes_sees_what_the_player_sees() {
    let mut dice = Dice(1);
    let mut endings = Vec::new();
    for seed in 0..200 {
        let mines = [Mines::Count(3), Mines::Probability(0.15)][dice.below(2)];
        let options = Minefield::builder(4, 5)
            .mines(mines)
            .no_guess(cfg!(feature = "solver") && seed % 3 == 0);
        let mut game = options.seed(seed).build().unwrap();
        let mut seen = game.view().to_snapshot().unwrap();
        for _ in 0..20 {
            let pos = (dice.below(4), dice.below(5));
            let is_refused = match dice.below(8) {
                0 => (game.undo(), false).1,
                1 => (game.redo(), false).1,
                2 => game.toggle_flag(pos).is_err(),
                3 => game.chord(pos).is_err(),
                _ => game.reveal(pos).is_err(),
            };
            if !is_refused {
                game.changes().cells().for_each(|(pos, cell)| seen.set(pos, cell).unwrap());
                seen.set_status(game.status()).unwrap();
                seen.set_safe_start(game.view().safe_start()).unwrap();
            }
            assert_eq!(seen, game.view().to_snapshot().unwrap());
        }
        endings.push((mines, game.status()));
    }
    assert!(endings.contains(&(Mines::Probability(0.15), Status::Won)));
}

#[test]
fn a_position_with_every_cell_open_is_won_whatever_the_probability() {
    let cleared = snapshot([Cell::Open(0); 3], Mines::Probability(0.1)).unwrap();
    assert_eq!(cleared.view().status(), Status::Won);
}
