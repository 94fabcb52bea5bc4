//! Graphs that are ready made. Each works out its size first, and so refuses before it allocates.

use alloc::vec::Vec;

use super::links::{Graph, GraphError, check_size};
use crate::geometry::{Axis, Size, Topology, Wrap};
use crate::memory;
use crate::sort;

impl Graph {
    /// A box with these `sides`, in any number of dimensions, in which all cells that touch are
    /// neighbours. The last coordinate runs fastest: with sides `[a, b, c]`, the cell at
    /// `(x, y, z)` is `(x * b + y) * c + z`.
    ///
    /// # Errors
    ///
    /// [`GraphError`] if the box is empty or past a limit, or memory runs out.
    pub fn cuboid(sides: &[usize]) -> Result<Self, GraphError> {
        let product = |factor: fn(u64) -> u64| {
            sides.iter().fold(1_u64, |product, &side| product.saturating_mul(factor(side as u64)))
        };
        let cells = product(|side| side);
        check_size(cells, 0)?;
        if product(|side| side.min(3)) > 256 {
            let cell = sides.iter().fold(0, |cell, &side| cell * side + (side - 1) / 2);
            return Err(GraphError::TooManyNeighbours { cell });
        }
        // Along one side, 3 × side − 2 ordered pairs of places are the same or next to each other.
        check_size(cells, (product(|side| 3 * side - 2) - cells) / 2)?;
        let sides = memory::collect(sides.iter().copied().filter(|&side| side > 1))?;
        Self::from_ascending(cells as usize, &|link| {
            for cell in 0..cells as usize {
                for_each_touching(&sides, cells as usize, cell, 0, &mut |other| link(cell, other));
            }
        })
    }

    /// A rectangle, numbered row by row, in which each of the `steps` and its reverse lead to a
    /// neighbour. A step is so many rows and columns. One that wraps back to its own cell is left out.
    ///
    /// # Errors
    ///
    /// [`GraphError`] if the rectangle is empty, the graph is past a limit, or memory runs out.
    pub fn from_steps(size: Size, steps: &[(i64, i64)], wrap: Wrap) -> Result<Self, GraphError> {
        check_size(size.area(), 0)?;
        let [down, along] = Topology::KING.wrapped(wrap).axes(size);
        let shortened = |axis: Axis, by: i64, sign: i64| match axis.len as i64 {
            len if axis.wraps => Some((by % len * sign).rem_euclid(len) as isize),
            len => (by.unsigned_abs() < len as u64).then(|| (by * sign) as isize),
        };
        let mut ways = Vec::new();
        for &(rows, cols) in steps {
            for sign in [1, -1] {
                let way = shortened(down, rows, sign).zip(shortened(along, cols, sign));
                if let Some(way) = way.filter(|&way| way != (0, 0)) {
                    memory::push(&mut ways, way)?;
                }
            }
        }
        sort::by(&mut ways, Ord::cmp);
        ways.dedup();

        let starts = |axis: Axis, by: isize| {
            (axis.len - by.unsigned_abs() * usize::from(!axis.wraps)) as u64
        };
        let ends: u64 =
            ways.iter().map(|&(rows, cols)| starts(down, rows) * starts(along, cols)).sum();
        check_size(size.area(), ends / 2)?;
        let neighbours = |cell: usize| {
            let (row, col) = (cell / size.cols, cell % size.cols);
            ways.iter().filter_map(move |&(rows, cols)| {
                Some(down.step(row, rows)? * size.cols + along.step(col, cols)?)
            })
        };
        let middle = size.rows / 2 * size.cols + size.cols / 2;
        if neighbours(middle).count() > u8::MAX.into() {
            return Err(GraphError::TooManyNeighbours { cell: middle });
        }
        Self::from_ascending(size.area() as usize, &|link| {
            let mut later = Vec::new();
            for cell in 0..size.area() as usize {
                later.extend(neighbours(cell).filter(|&other| other > cell).map(|it| it as u32));
                later.sort_unstable();
                later.drain(..).for_each(|other| link(cell, other as usize));
            }
        })
    }

    /// Rows of triangles, numbered row by row. The first points up, and they alternate along each
    /// row and each column. The up to twelve that share a corner are neighbours.
    ///
    /// # Errors
    ///
    /// [`GraphError`] if there are none or too many, or memory runs out.
    pub fn triangles(size: Size) -> Result<Self, GraphError> {
        check_size(size.area(), size.area().saturating_mul(6))?;
        let Size { rows, cols } = size;
        Self::from_ascending(rows * cols, &|link| {
            for cell in 0..rows * cols {
                let (row, col) = (cell / cols, cell % cols);
                (col + 1..cols.min(col + 3)).for_each(|other| link(cell, row * cols + other));
                // Five triangles of the next row touch a base, and three touch a point.
                let reach = if (row + col) % 2 == 0 { 2 } else { 1 };
                let below = col.saturating_sub(reach)..cols.min(col + reach + 1);
                if row + 1 < rows {
                    below.for_each(|other| link(cell, (row + 1) * cols + other));
                }
            }
        })
    }
}

/// Visits the cells after `cell` that touch it, in ascending order, within the box of `volume`
/// cells and these `sides` that starts at the cell `corner`.
fn for_each_touching(
    sides: &[usize],
    volume: usize,
    cell: usize,
    corner: usize,
    visit: &mut dyn FnMut(usize),
) {
    let [side, inner @ ..] = sides else {
        return (corner > cell).then_some(corner).into_iter().for_each(visit);
    };
    let stride = volume / side;
    let at = cell / stride % side;
    for corner in (at.saturating_sub(1)..(at + 2).min(*side)).map(|at| corner + at * stride) {
        if corner + stride > cell + 1 {
            for_each_touching(inner, stride, cell, corner, visit);
        }
    }
}
