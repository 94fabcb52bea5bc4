//! The calls of a snapshot.

use minegrid::{Cell, Snapshot};
use wasm_bindgen::prelude::*;

use crate::board::{Board, Kind};
use crate::error::{Failure, Result};
use crate::options::{Drawing, Options, snapshot_from_json};
use crate::records;
use crate::values::{Array, LONGEST_LIST, from_json, or_null, pos};

impl Board {
    fn position_mut(&mut self) -> Result<&mut Snapshot> {
        match &mut self.0 {
            Kind::Position(position) => Ok(position),
            Kind::Game(_) => Err(Failure::argument("this is a Minefield, not a Snapshot")),
        }
    }
}

#[wasm_bindgen]
impl Board {
    pub fn read(file: &[u8], options: &Options) -> Result<Self> {
        Ok(options.to_reader()?.read_snapshot(file)?.into())
    }

    pub fn from_json(json: &str) -> Result<Self> {
        Ok(snapshot_from_json("json", json)?.into())
    }

    pub fn from_cells(cells: &Drawing, options: &Options) -> Result<Self> {
        let mines = options.to_required_mines()?;
        let mut position = Snapshot::new(cells.to_grid(Cell::from_code)?, mines)?;
        if let Some(topology) = options.to_topology()? {
            position = position.with_topology(topology)?;
        }
        if let Some(lives) = options.lives() {
            position.set_lives(lives)?;
        }
        Ok(position.into())
    }

    pub fn set(&mut self, row: f64, col: f64, code: i8) -> Result<()> {
        let cell =
            Cell::from_code(code).ok_or_else(|| Failure::argument("cell cannot be a hole"))?;
        Ok(self.position_mut()?.set(pos(row, col), cell)?)
    }

    /// An update that has been applied must not fail, so too long a list is left out.
    #[wasm_bindgen(unchecked_return_type = "Types.Change[] | null")]
    pub fn apply(&mut self, json: &str) -> Result<JsValue> {
        let update = from_json(json, "update is not one that Minefield.update() gives")?;
        let (changes, mut count) = (Array::new(), 0_u64);
        self.position_mut()?.apply_with(&update, |pos, cell| {
            count += 1;
            if count <= LONGEST_LIST {
                changes.push(records::change((pos, cell)));
            }
        })?;
        Ok(or_null((count <= LONGEST_LIST).then_some(changes)))
    }
}
