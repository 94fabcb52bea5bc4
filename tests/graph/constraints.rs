use minegrid::Mines;
use minegrid::solver::{Constraints, SolveError, Solver};

use crate::support::Dice;
use crate::{assert_same_odds, enumerated, prior};

#[test]
fn odds_are_those_of_listing_every_layout() {
    let (dice, mut refused) = (&mut Dice(35), 0);
    for _ in 0..1500 {
        let cells = 1 + dice.below(12);
        let hidden =
            (dice.below(1 << cells) & dice.below(1 << cells) | dice.below(4)) as u32 % (1 << cells);
        let total = u64::from(hidden.count_ones()) + u64::from(dice.below(9) == 0);
        let mines = [Mines::Count(total), Mines::Probability(0.3)][dice.below(2)];
        let (mut known, mut sets) = (Constraints::new(cells, mines).unwrap(), Vec::new());
        for index in 0..dice.below(7) {
            let set = (dice.below(1 << cells) & [usize::MAX, dice.below(1 << cells)][dice.below(2)])
                as u32;
            let number = (set & hidden).count_ones() + u32::from(dice.below(25) == 0);
            let listed = (0..cells).rev().filter(|cell| set >> cell & 1 == 1);
            assert_eq!(known.add(listed, number as u8), Ok(index));
            sets.push((set, number));
        }
        let fits = |layout: u32| sets.iter().all(|&(set, it)| (set & layout).count_ones() == it);
        let expected = enumerated(cells, |it| f64::from(fits(it)) * prior(mines, cells, it));
        match (Solver::new().odds(&known), expected) {
            (Ok(odds), Some(expected)) => assert_same_odds(&odds, &expected),
            (Err(SolveError::Unsatisfiable { constraint, .. }), None) => {
                assert!(constraint < sets.len() && !(0..1 << cells).any(fits));
                refused += 1;
            }
            (Err(SolveError::WrongTotal { .. }), None) => assert_eq!(mines, Mines::Count(total)),
            other => panic!("{sets:?} {mines}: {other:?}"),
        }
    }
    assert!(refused > 30);
}

#[test]
fn sets_and_numbers_go_up_to_255() {
    let mut known = Constraints::new(1000, Mines::Count(600)).unwrap();
    known.add(0..255, 255).unwrap();
    known.add(300..555, 200).unwrap();
    known.add(554..809, 1).unwrap();
    let odds = Solver::new().odds(&known).unwrap();
    // With cell 554 a mine there are C(254, 199) × C(236, 145) layouts, and with it safe
    // C(254, 200) × 254 × C(236, 144).
    let shared = 1.0 / (1.0 + 55.0 / 200.0 * 254.0 * 145.0 / 92.0);
    assert_same_odds(&[odds[0], odds[554], odds.iter().sum()], &[1.0, shared, 600.0]);
}

#[test]
fn a_constraint_that_is_given_many_times_counts_once() {
    let mut known = Constraints::new(4, Mines::Count(1)).unwrap();
    (0..1000).for_each(|_| assert!(known.add([0, 1], 1).is_ok()));
    assert_eq!(Solver::new().odds(&known), Ok(vec![0.5, 0.5, 0.0, 0.0]));
}

#[test]
fn a_contradiction_names_a_constraint_that_takes_part() {
    let mut known = Constraints::new(9, Mines::Probability(0.5)).unwrap();
    // Only counting shows that three pairs in a ring cannot hold one mine each.
    for set in [[7, 8], [0, 1], [1, 2], [2, 0]] {
        known.add(set, 1).unwrap();
    }
    let error = Solver::new().odds(&known).unwrap_err();
    assert!(matches!(error, SolveError::Unsatisfiable { constraint: 1..4, .. }));
    assert_eq!(error.code(), "contradiction");
    assert_eq!(Solver::with_budget(5).odds(&known).unwrap_err().code(), "over-budget");
}

#[test]
fn a_bad_set_is_refused_and_adds_nothing() {
    let mut known = Constraints::new(300, Mines::Count(1)).unwrap();
    let before = known.clone();
    let errors = [known.add([1, 300], 0), known.add([4, 2, 4], 0), known.add((0..300).cycle(), 0)];
    let expected = [
        "there is no cell 300 among 300, which are numbered from 0",
        "cell 4 is listed twice",
        "a set has too many cells (at most 255)",
    ];
    assert_eq!(
        (errors.map(|it| it.unwrap_err().to_string()), known),
        (expected.map(String::from), before)
    );
    let refusal = |cells, mines| Constraints::new(cells, mines).unwrap_err().code();
    assert_eq!(refusal(usize::MAX, Mines::Count(0)), "too-large");
    assert_eq!(refusal(1, Mines::Probability(f64::NAN)), "probability");
}
