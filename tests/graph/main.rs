//! Constraints, graphs and their game.

#[path = "../support/mod.rs"]
mod support;

mod constraints;
#[path = "../golden/graph.rs"]
mod golden;
mod play;
mod saves;
mod shapes;

use minegrid::graph::Graph;
use support::Dice;

/// Up to `most` cells, with anything from no link to all of them.
fn random_graph(dice: &mut Dice, most: usize) -> Graph {
    let (cells, percent) = (1 + dice.below(most), [0, 8, 15, 30, 80, 100][dice.below(6)]);
    let pairs = (0..cells).flat_map(|a| (0..a).map(move |b| (a, b)));
    Graph::from_links(cells, pairs.filter(|_| dice.below(100) < percent)).unwrap()
}

fn lists(graph: &Graph) -> Vec<Vec<usize>> {
    (0..graph.cell_count()).map(|cell| graph.neighbours(cell).unwrap().collect()).collect()
}

/// The risks over all layouts that `weight` gives any weight, or `None` if there is no such layout.
fn enumerated(cells: usize, weight: impl Fn(u32) -> f64) -> Option<Vec<f64>> {
    let mut sums = vec![[0.0; 2]; cells];
    for (layout, weight) in (0..1 << cells).map(|layout| (layout, weight(layout))) {
        (0..cells).for_each(|cell| sums[cell][layout as usize >> cell & 1] += weight);
    }
    sums.iter().map(|[safe, mine]| (safe + mine > 0.0).then(|| mine / (safe + mine))).collect()
}

fn prior(mines: minegrid::Mines, cells: usize, layout: u32) -> f64 {
    let count = layout.count_ones() as i32;
    match mines {
        minegrid::Mines::Probability(p) => p.powi(count) * (1.0 - p).powi(cells as i32 - count),
        _ => f64::from(mines == minegrid::Mines::Count(count as u64)),
    }
}

#[track_caller]
fn assert_same_odds(ours: &[f64], expected: &[f64]) {
    let kind = |risk: f64| (risk == 0.0, risk == 1.0);
    let is_same = |(&a, &b): (&f64, &f64)| (a - b).abs() < 1e-9 && kind(a) == kind(b);
    assert!(
        ours.len() == expected.len() && ours.iter().zip(expected).all(is_same),
        "{ours:?} {expected:?}"
    );
}
