//! Shapes, layouts and their numbers.

use minegrid::{Grid, MineLayout, Pos, Shape, SizeError};

use crate::support::model::Model;
use crate::support::{Dice, layout};

#[test]
fn numbers_match_the_model_however_they_are_read() {
    let mut dice = Dice(1);
    for (rows, cols) in [(1, 1), (3, 63), (3, 64), (4, 65), (5, 200), (130, 3), (66, 33)] {
        for (mines, holes) in [(20, 0), (90, 0), (50, 20)] {
            let text = dice.board(rows, cols, mines, holes);
            let (layout, model) = (layout(&text), Model::new(&text));
            let mut expected = Grid::new(rows, cols, None).unwrap();
            model.cells().for_each(|at| expected[at] = Some(model.number(at) as u8));
            assert_eq!(Grid::from_fn(rows, cols, |pos| layout.number(pos)).unwrap(), expected);
            let expected = expected.map(|number| number.unwrap_or(0));
            assert_eq!(layout.numbers().unwrap(), expected);

            let (row, col) = (dice.below(rows), dice.below(cols));
            let mut part = vec![9; dice.below(cols - col + 1)];
            layout.read_numbers((row, col), &mut part).unwrap();
            assert_eq!(part, expected.row(row).unwrap()[col..][..part.len()]);

            let mines: Vec<Pos> =
                model.cells().filter(|&at| model.is_mine(at)).map(Pos::from).collect();
            assert_eq!(layout.mine_positions().collect::<Vec<_>>(), mines);
            assert_eq!(MineLayout::from_positions(layout.shape().clone(), mines).unwrap(), layout);
            assert_eq!(layout.to_string().replace('\n', "/"), text);
        }
    }
}

#[test]
fn reading_numbers_past_an_edge_writes_nothing() {
    let mut numbers = [9; 3];
    for (start, missed) in [((0, 1), (0, 3)), ((0, -1), (0, -1)), ((2, 0), (2, 0))] {
        let error = layout("*../...").read_numbers(start, &mut numbers).unwrap_err();
        assert_eq!((error.pos, numbers), (missed.into(), [9; 3]));
    }
}

#[test]
fn a_hole_is_nobodys_neighbour() {
    let shape = layout("..~/.~.").shape().clone();
    let around = |pos| shape.neighbours(pos).unwrap().map(Pos::into).collect::<Vec<(i64, i64)>>();
    assert_eq!(around((0, 1)), [(0, 0), (1, 0), (1, 2)]);
    assert_eq!(around((1, 1)), []);
    assert!(shape.neighbours((2, 0)).is_err());
    assert_eq!((shape.cell_count(), shape.positions().count(), shape.has_holes()), (4, 4, true));
}

#[test]
fn a_mask_without_holes_is_the_rectangle() {
    assert_eq!(Shape::from_grid(&Grid::new(2, 3, true).unwrap()), Shape::rectangle(2, 3));
}

#[test]
fn a_board_needs_a_cell() {
    for shape in [Shape::rectangle(0, 5), Shape::rectangle(5, 0), Shape::from_fn(2, 2, |_| false)] {
        assert!(matches!(shape, Err(SizeError::Empty { .. })));
    }
    assert!(matches!(MineLayout::from_grid(&Grid::default()), Err(SizeError::Empty { .. })));
}

#[test]
fn a_mine_must_be_on_a_cell_and_listed_once() {
    let message = |mines: [(i32, i32); 2]| {
        MineLayout::from_positions(layout("..~").shape().clone(), mines).unwrap_err().to_string()
    };
    assert_eq!(message([(0, 0), (0, 3)]), "column 3 is outside the board (columns 0 to 2)");
    assert_eq!(message([(0, 0), (0, 2)]), "(0, 2) is a hole, and cannot hold a mine");
    assert_eq!(message([(0, 1), (0, 1)]), "the mine at (0, 1) is listed twice");
}

#[test]
fn debug_summarises_a_large_layout() {
    assert_eq!(
        format!("{:?}", layout("*./.~")),
        r#"MineLayout { size: 2×2, mine_count: 1, cells: "*./.~" }"#
    );
    assert_eq!(
        format!("{:?}", layout(&"*".repeat(65))),
        "MineLayout { size: 1×65, mine_count: 65, cells: .. }"
    );
}
