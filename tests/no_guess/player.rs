//! A player who never guesses. Shares no code with the crate.

use std::collections::BTreeSet;

use minegrid::{MineLayout, Pos};

pub type Cells = BTreeSet<Pos>;

/// The undecided cells around an open number, and the mines among them.
pub fn clue(layout: &MineLayout, pos: Pos, undecided: &Cells) -> (Cells, usize) {
    let around = layout.shape().neighbours(pos).unwrap();
    let cells: Cells = around.filter(|pos| undecided.contains(pos)).collect();
    let mines = mines_among(layout, &cells);
    (cells, mines)
}

pub fn mines_among(layout: &MineLayout, cells: &Cells) -> usize {
    cells.iter().filter(|&&pos| layout.is_mine(pos) == Some(true)).count()
}

/// The cells that two clues decide, found by trying every count of shared mines.
/// A clue may be paired with itself.
pub fn decided_by((a, in_a): &(Cells, usize), (b, in_b): &(Cells, usize)) -> Cells {
    let parts = [a & b, a - b, b - a];
    let splits: Vec<[usize; 3]> = (0..=*in_a.min(in_b))
        .map(|shared| [shared, in_a - shared, in_b - shared])
        .filter(|split| (0..3).all(|i| split[i] <= parts[i].len()))
        .collect();
    let always = |i: usize, mines| splits.iter().all(|split| split[i] == mines);
    let decided = (0..3).filter(|&i| always(i, 0) || always(i, parts[i].len()));
    decided.flat_map(|i| parts[i].clone()).collect()
}

/// The cells that are the same in every layout of `total` mines that fits the clues.
fn decided_by_total(clues: &[(Cells, usize)], undecided: &Cells, total: usize) -> Cells {
    if total == 0 {
        return undecided.clone();
    }
    if undecided.len() > 14 {
        return Cells::new();
    }
    let bits = || undecided.iter().zip((0..).map(|i| 1_u32 << i));
    let mask = |cells: &Cells| bits().filter(|(pos, _)| cells.contains(pos)).map(|b| b.1).sum();
    let mut sums: Vec<(u32, usize)> = vec![(mask(undecided), total)];
    sums.extend(clues.iter().map(|(cells, mines)| (mask(cells), *mines)));
    let (ever, always) = (0..1_u32 << undecided.len())
        .filter(|mines| sums.iter().all(|&(mask, sum)| (mines & mask).count_ones() as usize == sum))
        .fold((0, u32::MAX), |(ever, always), mines| (ever | mines, always & mines));
    bits().filter(|(_, bit)| (ever ^ always) & bit == 0).map(|(&pos, _)| pos).collect()
}

/// Whether one or two numbers at a time, and the total if it is known, clear the board.
pub fn logic_clears(layout: &MineLayout, first: Pos, is_total_known: bool) -> bool {
    let mut undecided: Cells = layout.shape().positions().filter(|&pos| pos != first).collect();
    let mut open = vec![first];
    while mines_among(layout, &undecided) < undecided.len() {
        let mut clues: Vec<_> = open.iter().map(|&pos| clue(layout, pos, &undecided)).collect();
        let mut is_useful = clues.iter().map(|(cells, _)| !cells.is_empty());
        open.retain(|_| is_useful.next().unwrap());
        clues.retain(|(cells, _)| !cells.is_empty());

        let mut decided: Cells = clues.iter().flat_map(|clue| decided_by(clue, clue)).collect();
        if decided.is_empty() {
            let pairs = clues.iter().flat_map(|a| clues.iter().map(move |b| (a, b)));
            let overlapping = pairs.filter(|(a, b)| !a.0.is_disjoint(&b.0));
            decided = overlapping.flat_map(|(a, b)| decided_by(a, b)).collect();
        }
        if decided.is_empty() && is_total_known {
            decided = decided_by_total(&clues, &undecided, mines_among(layout, &undecided));
        }
        if decided.is_empty() {
            return false;
        }
        undecided.retain(|pos| !decided.contains(pos));
        open.extend(decided.into_iter().filter(|&pos| layout.is_mine(pos) == Some(false)));
    }
    true
}

/// The level of a board: 0 if one number at a time clears it, 1 if two do, 2 if `harder`,
/// which gives what else is certain of the undecided cells, has to help. `None` if it cannot.
pub fn level(
    layout: &MineLayout,
    first: Pos,
    harder: impl Fn(&[(Cells, usize)], &Cells) -> Cells,
) -> Option<usize> {
    let mut undecided: Cells = layout.shape().positions().filter(|&pos| pos != first).collect();
    let (mut open, mut level) = (vec![first], 0);
    while mines_among(layout, &undecided) < undecided.len() {
        open.retain(|&pos| !clue(layout, pos, &undecided).0.is_empty());
        let clues: Vec<_> = open.iter().map(|&pos| clue(layout, pos, &undecided)).collect();
        let pairs = clues.iter().flat_map(|a| clues.iter().map(move |b| (a, b)));
        let steps: [&dyn Fn() -> Cells; 3] = [
            &|| clues.iter().flat_map(|clue| decided_by(clue, clue)).collect(),
            &|| {
                pairs
                    .clone()
                    .filter(|(a, b)| !a.0.is_disjoint(&b.0))
                    .flat_map(|(a, b)| decided_by(a, b))
                    .collect()
            },
            &|| harder(&clues, &undecided),
        ];
        let (step, decided) =
            steps.iter().map(|step| step()).enumerate().find(|it| !it.1.is_empty())?;
        level = level.max(step);
        undecided.retain(|pos| !decided.contains(pos));
        open.extend(decided.into_iter().filter(|&pos| layout.is_mine(pos) == Some(false)));
    }
    Some(level)
}

/// The cells that the total decides on a small remainder, or that the clues near them do.
pub fn decided_by_search(
    layout: &MineLayout,
    clues: &[(Cells, usize)],
    undecided: &Cells,
) -> Cells {
    let by_total = decided_by_total(clues, undecided, mines_among(layout, undecided));
    let is_forced = |&cell: &Pos| {
        let mut order = vec![cell];
        for done in 0..24 {
            let Some(&at) = order.get(done) else { break };
            let near: Cells =
                clues.iter().filter(|it| it.0.contains(&at)).flat_map(|it| it.0.clone()).collect();
            order.extend(&near - &order.iter().copied().collect());
        }
        order.truncate(24);
        let mask = |cells: &Cells| {
            (0..order.len()).map(|i| u32::from(cells.contains(&order[i])) << i).sum()
        };
        let sums: Vec<(u32, usize, usize)> = clues
            .iter()
            .map(|(cells, mines)| (mask(cells), cells.len(), *mines))
            .filter(|it| it.0 != 0)
            .collect();
        !can_go_on(&sums, u32::from(layout.is_mine(cell) != Some(true)), 1, order.len())
    };
    if by_total.is_empty() {
        undecided.iter().copied().filter(is_forced).collect()
    } else {
        by_total
    }
}

/// Whether `mines` on the first `set` of `len` cells can be continued within the sums.
fn can_go_on(sums: &[(u32, usize, usize)], mines: u32, set: usize, len: usize) -> bool {
    let fits = |&(mask, cells, wanted): &(u32, usize, usize)| {
        let [placed, done] =
            [mines, (1 << set) - 1].map(|bits| (bits & mask).count_ones() as usize);
        (placed..=placed + cells - done).contains(&wanted)
    };
    sums.iter().all(fits)
        && (set == len
            || [0, 1 << set].iter().any(|next| can_go_on(sums, mines | next, set + 1, len)))
}
