use minegrid::graph::Graph;
use minegrid::{Size, Wrap};

use crate::lists;
use crate::support::Dice;

fn linked_where(cells: usize, are_linked: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    (0..cells).map(|a| (0..cells).filter(|&b| a != b && are_linked(a, b)).collect()).collect()
}

#[test]
fn the_cells_of_a_box_are_linked_if_no_coordinate_differs_by_more_than_one() {
    for sides in [&[][..], &[5], &[3, 4], &[4, 1, 3, 2], &[3, 3, 3, 3, 3], &[2; 8]] {
        let coordinates = |mut cell: usize| -> Vec<usize> {
            sides.iter().rev().map(|side| (cell % side, cell /= side).0).collect()
        };
        let touch =
            |a, b| coordinates(a).into_iter().zip(coordinates(b)).all(|(a, b)| a.abs_diff(b) < 2);
        assert_eq!(
            lists(&Graph::cuboid(sides).unwrap()),
            linked_where(sides.iter().product(), touch)
        );
    }
}

#[test]
fn triangles_are_linked_if_they_share_a_corner() {
    for (rows, cols) in [(1, 1), (1, 7), (5, 1), (4, 9), (5, 2)] {
        let corners = |cell: usize| {
            let (row, col) = (cell / cols, cell % cols);
            let (point, base) = if (row + col) % 2 == 0 { (row, row + 1) } else { (row + 1, row) };
            [(point, col + 1), (base, col), (base, col + 2)]
        };
        let touch = |a, b| corners(a).iter().any(|corner| corners(b).contains(corner));
        let graph = Graph::triangles(Size::new(rows, cols)).unwrap();
        assert_eq!(lists(&graph), linked_where(rows * cols, touch));
    }
}

#[test]
fn steps_count_both_ways_and_wrap_on_a_side_of_any_length() {
    let dice = &mut Dice(2);
    for _ in 0..300 {
        let (rows, cols, wraps) = (1 + dice.below(5), 1 + dice.below(6), dice.below(4));
        let wrap = [Wrap::None, Wrap::LeftRight, Wrap::TopBottom, Wrap::Both][wraps];
        let mut by = || [i64::MIN, i64::MAX, -7, -2, -1, 0, 0, 1, 1, 2, 3][dice.below(11)];
        let steps = [(); 4].map(|()| (by(), by()));
        let leads = |from: usize, by: i64, to: usize, len: usize, wraps: bool| {
            let gap = from as i128 + i128::from(by) - to as i128;
            gap == 0 || (wraps && gap % len as i128 == 0)
        };
        let reaches = |a: usize, b: usize| {
            steps.iter().any(|&(down, right)| {
                leads(a / cols, down, b / cols, rows, wraps > 1)
                    && leads(a % cols, right, b % cols, cols, wraps % 2 == 1)
            })
        };
        let graph = Graph::from_steps(Size::new(rows, cols), &steps, wrap).unwrap();
        assert_eq!(lists(&graph), linked_where(rows * cols, |a, b| reaches(a, b) || reaches(b, a)));
    }
}

#[test]
fn a_link_counts_once_and_a_graph_past_a_limit_is_refused() {
    assert_eq!(
        lists(&Graph::from_links(3, [(2, 0), (0, 2), (2, 0)]).unwrap()),
        [vec![2], vec![], vec![0]]
    );
    let star = |cells| Graph::from_links(cells, (1..cells).map(|cell| (0, cell)));
    assert_eq!(star(256).unwrap().neighbours(0).unwrap().len(), 255);
    assert!(star(2).unwrap().neighbours(2).is_err());

    let within = |radius: i64| {
        (0..=radius)
            .flat_map(move |row| (-radius..=radius).map(move |col| (row, col)))
            .collect::<Vec<_>>()
    };
    let cases = [
        (star(257), "too-many-neighbours"),
        (Graph::from_links(0, []), "empty"),
        (Graph::from_links(2, [(1, 1)]), "own-neighbour"),
        (Graph::from_links(2, [(0, 2)]), "out-of-bounds"),
        (Graph::from_links(usize::MAX, []), "too-large"),
        (Graph::from_links(2, std::iter::repeat((0, 1))), "too-many-links"),
        (Graph::cuboid(&[usize::MAX, usize::MAX, 0]), "empty"),
        (Graph::cuboid(&[usize::MAX; 3]), "too-large"),
        (Graph::cuboid(&[256; 3]), "too-many-links"),
        (Graph::cuboid(&[2; 24]), "too-many-neighbours"),
        (Graph::triangles(Size::new(usize::MAX, 9)), "too-large"),
        (Graph::from_steps(Size::new(0, 9), &[(1, 1)], Wrap::Both), "empty"),
        (Graph::from_steps(Size::new(4000, 4000), &within(2), Wrap::None), "too-many-links"),
        (Graph::from_steps(Size::new(900, 900), &within(8), Wrap::None), "too-many-neighbours"),
    ];
    for (graph, code) in cases {
        assert_eq!(graph.unwrap_err().code(), code);
    }
}
