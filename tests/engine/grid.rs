//! `Grid<T>` and the geometry under it.

use std::collections::HashSet;

use minegrid::{Grid, Pos, Size, SizeError};
use proptest::prelude::*;

use crate::support::seeded;

fn coordinate() -> impl Strategy<Value = i128> {
    let edges = vec![i64::MIN.into(), i64::MAX.into(), u64::MAX.into(), 1 << 32, 1 << 64];
    prop_oneof![8 => -2..9_i128, 1 => prop::sample::select(edges), 1 => any::<i128>()]
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn access_never_leaves_the_grid(rows in 0..8_usize, cols in 0..8_usize, row in coordinate(), col in coordinate()) {
        let mut grid = Grid::from_fn(rows, cols, |pos| (i128::from(pos.row), i128::from(pos.col))).unwrap();
        let inside = (0..rows as i128).contains(&row) && (0..cols as i128).contains(&col);
        prop_assert_eq!(grid.get((row, col)).copied(), inside.then_some((row, col)));
        prop_assert_eq!(grid.get_mut((row, col)).copied(), inside.then_some((row, col)));
        prop_assert_eq!(grid.size().contains((row, col)), inside);
        match grid.neighbours((row, col)) {
            Ok(around) => {
                let touches = |&&(r, c): &&(i128, i128)| (r - row).abs().max((c - col).abs()) == 1;
                let expected: Vec<Pos> = grid.iter().filter(touches).map(|&at| at.into()).collect();
                prop_assert_eq!(around.len(), expected.len());
                prop_assert!(around.clone().rev().eq(expected.iter().rev().copied()));
                prop_assert_eq!(around.collect::<Vec<_>>(), expected);
            }
            Err(error) => {
                prop_assert!(!inside);
                prop_assert_eq!((error.pos, error.size), ((row, col).into(), grid.size()));
            }
        }
    }
}

#[test]
fn neighbourhood_is_symmetric() {
    for size in [Size::new(1, 1), Size::new(1, 5), Size::new(5, 1), Size::new(4, 7)] {
        for a in size.positions() {
            for b in size.positions() {
                let touches = |a, b| size.neighbours(a).unwrap().any(|pos| pos == b);
                assert_eq!(touches(a, b), touches(b, a));
            }
        }
    }
}

#[test]
fn neighbours_stop_at_the_end_of_the_coordinates() {
    let endless = Size::new(usize::MAX, usize::MAX);
    let far = i64::try_from(usize::MAX - 1).unwrap_or(i64::MAX);
    assert_eq!(endless.neighbours((far, far)).unwrap().count(), 3);
    assert_eq!(Pos::new(i64::MAX, i64::MIN).offset(1, -1), Pos::new(i64::MAX, i64::MIN));
    assert_eq!(<(i64, i64)>::from(Pos::from((u128::MAX, i128::MIN))), (i64::MAX, i64::MIN));
}

#[test]
fn all_constructors_agree() {
    let grid = Grid::from_fn(2, 3, |pos| pos.row * 3 + pos.col).unwrap();
    assert_eq!(Grid::from_vec(2, 3, (0..6).collect()).unwrap(), grid);
    assert_eq!(Grid::from_rows([0..3, 3..6]).unwrap(), grid);
    assert_eq!(Grid::try_from(vec![vec![0, 1, 2], vec![3, 4, 5]]).unwrap(), grid);
    assert_eq!(Grid::new(2, 3, 7).unwrap(), grid.map(|_| 7));
    let turned = Grid::from_vec(3, 2, (0..6).collect()).unwrap();
    assert_eq!(HashSet::from([grid.clone(), grid, turned]).len(), 2);
}

#[test]
fn rows_and_iterators_read_and_write_in_reading_order() {
    let mut grid = Grid::new(2, 3, 0).unwrap();
    grid.indexed_iter_mut().for_each(|(pos, value)| *value = pos.row * 10 + pos.col);
    grid.rows_mut().for_each(|row| row.reverse());
    grid.row_mut(1).unwrap()[0] += 100;
    (&mut grid).into_iter().for_each(|value| *value += 1);
    grid[(0, 0)] *= 2;
    assert_eq!(grid.rows().collect::<Vec<_>>(), [[6, 2, 1], [113, 12, 11]]);
    assert_eq!(grid.indexed_iter().nth(4), Some((Pos::new(1, 1), &12)));
    assert_eq!((grid.row(1), grid.row(2)), (Some(&[113, 12, 11][..]), None));
    assert_eq!(grid.row_mut(2), None);
    assert_eq!((grid.len(), grid.is_empty()), (6, false));
    grid.fill(9);
    assert_eq!(grid.into_iter().collect::<Vec<_>>(), [9; 6]);
}

#[test]
fn empty_grids_are_legal() {
    for (rows, cols) in [(0, 0), (0, 3), (3, 0)] {
        let mut grid = Grid::new(rows, cols, 'x').unwrap();
        assert!(grid.is_empty());
        assert_eq!((grid.rows().count(), grid.rows_mut().count()), (rows, rows));
        assert_eq!(grid.indexed_iter().count(), 0);
        let message = grid.neighbours((0, 0)).unwrap_err().to_string();
        assert_eq!(
            message,
            format!("(0, 0) is outside the {rows}×{cols} grid, which has no cells")
        );
    }
    assert_eq!(Grid::<u8>::default().size(), Size::new(0, 0));
}

#[test]
fn bad_sizes_are_refused_with_their_cause() {
    let message = |grid: Result<Grid<u8>, SizeError>| grid.unwrap_err().to_string();
    assert_eq!(message(Grid::from_vec(2, 2, vec![0; 3])), "2×2 needs 4 values, not 3");
    assert_eq!(message(Grid::from_rows([0..2, 0..2, 0..1])), "row 2 has 1 values, but row 0 has 2");
    assert_eq!(
        message(Grid::new(131_073, 131_072, 0)),
        "131073×131072 is too large (at most 17179869184 cells)"
    );
    for (rows, cols) in [(usize::MAX, usize::MAX), (usize::MAX, 0), (2, usize::MAX / 2 + 1)] {
        assert!(matches!(Grid::from_fn(rows, cols, |_| ()), Err(SizeError::TooLarge { .. })));
    }
    assert!(matches!(Grid::from_rows([std::iter::repeat(0)]), Err(SizeError::TooLarge { .. })));
}

#[test]
#[should_panic = "column 3 is outside the board (columns 0 to 2)"]
fn indexing_does_not_wrap_into_the_next_row() {
    Grid::new(2, 3, 0).unwrap()[(0, 3)] = 1;
}

#[test]
fn debug_summarises_a_large_grid() {
    assert_eq!(
        format!("{:?}", Grid::from_rows([[1, 2], [3, 4]]).unwrap()),
        "Grid 2×2 [[1, 2], [3, 4]]"
    );
    assert_eq!(format!("{:?}", Grid::new(65, 2, 0).unwrap()), "Grid 65×2 [..]");
}

#[test]
fn positions_and_sizes_line_up_in_a_table() {
    assert_eq!(format!("{:>8}|{:<6}|", Pos::new(1, -2), Size::new(3, 4)), " (1, -2)|3×4   |");
    assert_eq!(format!("{:-^8.1}", Size::new(16, 30)), "-16×30--");
    assert_eq!(format!("{:.1}", minegrid::Mines::Probability(0.125)), "12.5%");
}

#[test]
fn no_negative_position_lies_in_the_largest_size() {
    let size = Size::new(usize::MAX, usize::MAX);
    assert!([(-2, 0), (0, -2), (-2, -2), (-3, 5)].into_iter().all(|pos| !size.contains(pos)));
}

#[test]
fn the_size_limit_is_the_last_size_allowed() {
    assert!(minegrid::Shape::rectangle(131_072, 131_072).is_ok());
    assert!(minegrid::Shape::rectangle(131_072, 131_073).is_err());
}
