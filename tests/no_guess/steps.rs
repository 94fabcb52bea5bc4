//! Steps, followed through whole games beside a naive model.

use minegrid::solver::{Solver, Step};
use minegrid::{Cell, Difficulty, MineLayout, Minefield, Pos, Status, Topology};

use crate::counted;
use crate::player::{Cells, clue, decided_by, mines_among};

/// The cells that are the same in every layout that fits `clues`, and `total` if it is given.
fn forced(clues: &[(Cells, usize)], undecided: &Cells, total: Option<usize>) -> Cells {
    let near: Cells = clues.iter().flat_map(|(cells, _)| cells.clone()).collect();
    let mut layouts = vec![Cells::new()];
    for &cell in &near {
        let can_fit = |mines: &Cells| {
            clues.iter().all(|(cells, wanted)| {
                let (placed, open) =
                    ((cells & mines).len(), cells.range(cell..).filter(|&&it| it != cell));
                (placed..=placed + open.count()).contains(wanted)
            })
        };
        let both = layouts.into_iter().flat_map(|mines| [&mines | &[cell].into(), mines]);
        layouts = both.filter(can_fit).collect();
    }
    let far = undecided - &near;
    let left_over = |mines: &Cells| total?.checked_sub(mines.len()).filter(|&it| it <= far.len());
    layouts.retain(|mines| total.is_none() || left_over(mines).is_some());
    let is_forced =
        |cell: &&Pos| layouts.iter().all(|it| it.contains(cell) == layouts[0].contains(cell));
    let is_far_forced =
        [0, far.len()].iter().any(|&it| layouts.iter().all(|mines| left_over(mines) == Some(it)));
    near.iter().filter(is_forced).chain(far.iter().filter(|_| is_far_forced)).copied().collect()
}

/// Checks that `step` is true, new and the easiest, in a game whose flags all came from steps.
fn check(step: &Step, game: &Minefield, layout: &MineLayout) {
    let with =
        |keep: fn(Cell) -> bool| game.view().cells().filter(move |it| keep(it.1)).map(|it| it.0);
    let undecided: Cells = with(|cell| cell == Cell::Covered).collect();
    let all = with(|cell| matches!(cell, Cell::Open(_))).map(|pos| clue(layout, pos, &undecided));
    let all: Vec<_> = all.filter(|(cells, _)| !cells.is_empty()).collect();
    let decides = |a, b| !decided_by(a, b).is_empty();
    let easiest = if all.iter().any(|it| decides(it, it)) {
        Difficulty::Easy
    } else if all.iter().any(|a| all.iter().any(|b| !a.0.is_disjoint(&b.0) && decides(a, b))) {
        Difficulty::Medium
    } else {
        Difficulty::Hard
    };
    let context = format!("{step}\n{}", game.view());
    assert_eq!(step.level(), easiest, "{context}");
    match easiest {
        Difficulty::Easy => assert_eq!((step.clues().len(), step.uses_total()), (1, false)),
        Difficulty::Medium => assert_eq!((step.clues().len(), step.uses_total()), (2, false)),
        _ => assert!(step.uses_total() || step.clues().len() > 2, "{context}"),
    }

    let named: Vec<_> = step.needs().iter().map(|it| clue(layout, it.pos, &undecided)).collect();
    for (need, (cells, mines)) in step.needs().iter().zip(&named) {
        assert!(need.cells.iter().eq(cells) && usize::from(need.mines) == *mines, "{context}");
        assert_eq!(game.cell(need.pos), Some(Cell::Open(need.number)));
    }
    assert!(step.needs().iter().map(|it| it.pos).collect::<Cells>().iter().eq(step.clues()));
    let total = step.uses_total().then(|| mines_among(layout, &undecided));
    assert_eq!(step.mines_left(), total.map(|it| it as u64));
    let (mines, safe): (Vec<Pos>, Vec<Pos>) = forced(&named, &undecided, total)
        .into_iter()
        .partition(|&it| layout.is_mine(it) == Some(true));
    assert_eq!((step.mines(), step.safe()), (&mines[..], &safe[..]), "{context}");
    assert!(mines.len() + safe.len() > 0, "{context}");
}

#[test]
fn each_step_through_a_no_guess_board_is_true_new_and_the_easiest() {
    let (mut with_total, mut without) = (0, 0);
    for (seed, &topology) in (0..).zip(Topology::ALL) {
        for &level in Difficulty::ALL {
            // A board with more rows than columns is stored on its side.
            let (rows, cols) = if seed % 3 == 0 { (10, 7) } else { (8, 9) };
            let options = counted(rows, cols, 16, seed).topology(topology).difficulty(level);
            let mut game = options.start((3, 3)).build().unwrap();
            let (layout, mut solver) = (game.layout().unwrap().clone(), Solver::new());
            let mut hardest = Difficulty::Easy;
            while let Some(step) = solver.step(game.view()).unwrap() {
                if game.open_count() > 0 {
                    check(&step, &game, &layout);
                }
                hardest = hardest.max(step.level());
                with_total += usize::from(step.uses_total());
                without += usize::from(step.level() == Difficulty::Hard && !step.uses_total());
                step.mines().iter().for_each(|&pos| _ = game.set_flag(pos, true).unwrap());
                for &pos in step.safe() {
                    if game.cell(pos) == Some(Cell::Covered) {
                        game.reveal(pos).unwrap();
                    }
                }
            }
            assert_eq!((game.status(), hardest), (Status::Won, level), "{topology}\n{layout}");
        }
    }
    assert!(with_total > 2 && without > 2, "{with_total} {without}");
}
