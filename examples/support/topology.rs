//! How a topology is shown.

use minegrid::{Topology, Wrap};

/// Whether odd rows lie half a cell to the right.
pub fn is_hex(topology: Topology) -> bool {
    topology.wrapped(Wrap::None) == Topology::HEX
}

/// Its name after a comma, or nothing for the classic board.
pub fn remark(topology: Topology) -> String {
    if topology == Topology::KING { String::new() } else { format!(", {topology}") }
}
