//! The topologies, written as plainly as possible. Shares no code with the crate.

pub type At = (i64, i64);

/// The names of the sixteen topologies.
pub fn topologies() -> Vec<String> {
    let wraps = ["", "-left-right", "-top-bottom", "-torus"];
    ["king", "orthogonal", "hex", "knight"]
        .iter()
        .flat_map(|kind| wraps.map(|wrap| format!("{kind}{wrap}")))
        .collect()
}

/// A rectangle, and who is next to whom in it.
#[derive(Clone, Debug)]
pub struct Space {
    rows: i64,
    cols: i64,
    ways: [Vec<At>; 2],
    wraps_rows: bool,
    wraps_cols: bool,
}

impl Space {
    pub fn new(rows: usize, cols: usize, topology: &str) -> Self {
        let (kind, wrap) = topology.split_once('-').unwrap_or((topology, ""));
        let is_near = |row: i64, (down, right): At| match kind {
            "king" => down.abs().max(right.abs()) == 1,
            "orthogonal" => down.abs() + right.abs() == 1,
            "knight" => (down * right).abs() == 2,
            // In half cells across, and rows of height √3 down, a neighbour is 2 away.
            "hex" => (2 * right + (row + down).rem_euclid(2) - row).pow(2) + 3 * down * down == 4,
            _ => panic!("{topology}"),
        };
        let block = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
        Self {
            rows: rows as i64,
            cols: cols as i64,
            ways: [0, 1].map(|row| block.clone().filter(|&way| is_near(row, way)).collect()),
            wraps_rows: ["torus", "top-bottom"].contains(&wrap),
            wraps_cols: ["torus", "left-right"].contains(&wrap),
        }
    }

    /// The size, or the next larger one that the topology allows.
    pub fn enlarge(rows: usize, cols: usize, topology: &str) -> (usize, usize) {
        let space = Self::new(rows, cols, topology);
        let least = if topology.starts_with("knight") { 5 } else { 3 };
        let pairs = if topology.starts_with("hex") { 2 } else { 1 };
        let rows = if space.wraps_rows { rows.max(least).next_multiple_of(pairs) } else { rows };
        (rows, if space.wraps_cols { cols.max(least) } else { cols })
    }

    pub fn neighbours(&self, (row, col): At) -> Vec<At> {
        let mut found = Vec::with_capacity(8);
        for &(down, right) in &self.ways[row.rem_euclid(2) as usize] {
            let row = if self.wraps_rows { (row + down).rem_euclid(self.rows) } else { row + down };
            let col =
                if self.wraps_cols { (col + right).rem_euclid(self.cols) } else { col + right };
            if row >= 0 && row < self.rows && col >= 0 && col < self.cols {
                found.push((row, col));
            }
        }
        found
    }
}
