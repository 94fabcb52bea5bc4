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
    assert_eq!(message(Grid::from_rows([0..2, 0..2, 0..1])), "row 2 has 1 value, but row 0 has 2");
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
#[should_panic = "column 3 is outside the grid (columns 0 to 2)"]
fn indexing_does_not_wrap_into_the_next_row() {
    Grid::new(2, 3, 0).unwrap()[(0, 3)] = 1;
}

#[test]
fn debug_summarises_a_large_grid() {
    assert_eq!(
        format!("{:?}", Grid::from_rows([[1, 2], [3, 4]]).unwrap()),
        "Grid 2×2 [[1, 2], [3, 4]]"
    );
    assert_eq!(format!("{:#?}", Grid::from_rows([[1, 2]]).unwrap()), "Grid 1×2 [\n    [1, 2],\n]");
    assert_eq!(format!("{:?}", Grid::new(65, 1, 0).unwrap()).matches("[0]").count(), 65);
    assert_eq!(format!("{:?}", Grid::new(100, 100, 0).unwrap()), "Grid 100×100 [..]");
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

#[test]
fn arithmetic_on_positions_saturates() {
    let (mut far, step) = (Pos::new(i64::MAX, i64::MIN), Pos::new(1, -1));
    assert_eq!([far + step, far - -step, far * 2, step * i64::MAX + (1, -1)], [far; 4]);
    far -= (i64::MAX, 0);
    far += (2_u8, u64::MAX);
    assert_eq!(
        (far, far.indices(), (-far * -1 + (0, 4)).indices()),
        (Pos::new(2, -1), None, Some((2, 3)))
    );
}

#[test]
fn turns_and_flips_put_each_value_where_a_formula_says() {
    for (rows, cols) in [(0, 0), (0, 2), (3, 0), (1, 4), (4, 1), (3, 3), (2, 5)] {
        let grid = Grid::from_fn(rows, cols, |pos| pos.to_string()).unwrap();
        let (bottom, right) = (rows as i64 - 1, cols as i64 - 1);
        let check = |change: fn(&mut Grid<String>),
                     (rows, cols),
                     from: &dyn Fn(Pos) -> (i64, i64)| {
            let mut changed = grid.clone();
            change(&mut changed);
            assert_eq!(changed, Grid::from_fn(rows, cols, |pos| grid[from(pos)].clone()).unwrap());
        };
        check(Grid::transpose, (cols, rows), &|pos| (pos.col, pos.row));
        check(Grid::rotate_right, (cols, rows), &|pos| (bottom - pos.col, pos.row));
        check(Grid::rotate_left, (cols, rows), &|pos| (pos.col, right - pos.row));
        check(Grid::flip_rows, (rows, cols), &|pos| (bottom - pos.row, pos.col));
        check(Grid::flip_cols, (rows, cols), &|pos| (pos.row, right - pos.col));
    }
}

#[test]
fn rows_and_columns_come_and_go() {
    let mut grid = Grid::default();
    grid.push_col([1, 7]).unwrap();
    grid.push_col([3, 9]).unwrap();
    grid.insert_row(1, [4, 6]).unwrap();
    grid.insert_col(1, [2, 5, 8]).unwrap();
    assert_eq!(grid.to_string(), "123\n456\n789");
    assert_eq!(grid.sub_grid((1, 1), Size::new(2, 2)).unwrap().to_string(), "56\n89");
    assert!(grid.cols().map(|col| col.sum::<i32>()).eq([12, 15, 18]));
    assert_eq!((grid.row_of((2, 1)), grid.row_of((2, 3))), (Some(&[7, 8, 9][..]), None));
    grid.col_mut(2).unwrap().for_each(|value| *value *= 10);
    grid.swap((0, 0), (2, 2)).unwrap();
    assert_eq!(grid.to_string(), "90  2 30\n 4  5 60\n 7  8  1");
    assert_eq!((grid.remove_col(1), grid.remove_row(0)), (Some(vec![2, 5, 8]), Some(vec![90, 30])));
    assert!(grid.col(1).unwrap().rev().eq(&[1, 60]));
}

#[test]
fn a_refused_change_names_its_cause_and_leaves_the_grid() {
    let mut grid = Grid::from_rows([[1, 2], [3, 4]]).unwrap();
    let message = |result: Result<(), minegrid::GridError>| result.unwrap_err().to_string();
    assert_eq!(message(grid.insert_col(3, [0, 0])), "cannot insert at 3 (0 to 2)");
    assert_eq!(message(grid.push_row([0])), "the new row or column must have length 2");
    assert_eq!(message(grid.push_col(0..)), "the new row or column must have length 2");
    assert!(message(Grid::default().push_row(std::iter::repeat(0))).contains("too large"));
    let outside = "row 2 is outside the grid (rows 0 to 1)";
    assert_eq!(message(grid.sub_grid((1, 0), Size::new(2, 1)).map(drop)), outside);
    assert_eq!(grid.swap((0, 0), (2, 0)).unwrap_err().to_string(), outside);
    assert_eq!((grid.remove_row(2), grid.remove_col(2), grid.col(2).is_none()), (None, None, true));
    assert_eq!(grid.as_slice(), [1, 2, 3, 4]);
}

/// It would take minutes if any of these walked the rows.
#[cfg(target_pointer_width = "64")]
#[test]
fn a_grid_of_countless_empty_rows_is_no_work() {
    let mut grid = Grid::new(1 << 34, 0, 0).unwrap();
    for change in [Grid::flip_rows, Grid::rotate_left, Grid::flip_cols, Grid::transpose] {
        change(&mut grid);
        assert_eq!(grid.to_string(), "");
        assert!(format!("{grid:?}").len() < 40);
        assert_eq!(grid.regions(minegrid::Topology::KING, |_, _| true), Ok(vec![]));
    }
    assert_eq!(grid.remove_row(5), Some(vec![]));
}
