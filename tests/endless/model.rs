//! The rules, one cell at a time. It takes nothing from the crate but where the mines are.

use std::collections::HashMap;

use minegrid::{Cell, Endless, Pos};

use crate::Oracle;

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Reveal,
    Chord,
    Toggle,
    SetFlag(bool),
}

pub struct Model {
    mines: Oracle,
    /// The cells that are not covered.
    pub shown: HashMap<Pos, Cell>,
}

fn is_on_board(pos: Pos) -> bool {
    [pos.row, pos.col].iter().all(|at| (-(1 << 61)..1 << 61).contains(at))
}

pub fn around(pos: Pos) -> impl Iterator<Item = Pos> {
    let block = (0..9).map(move |i| pos.offset(i / 3 - 1, i % 3 - 1));
    block.filter(move |&it| it != pos && is_on_board(it))
}

impl Model {
    pub fn new(untouched: Endless) -> Self {
        Self { mines: Oracle(untouched), shown: HashMap::new() }
    }

    pub fn is_mine(&mut self, pos: Pos) -> bool {
        self.mines.is_mine(pos)
    }

    pub fn cell(&self, pos: Pos) -> Option<Cell> {
        is_on_board(pos).then(|| self.shown.get(&pos).copied().unwrap_or(Cell::Covered))
    }

    /// The changed cells in reading order, or the code of the error.
    pub fn play(&mut self, action: Action, pos: Pos) -> Result<Vec<(Pos, Cell)>, &'static str> {
        let cell = self.cell(pos).ok_or("out-of-bounds")?;
        let is_flag = |it: &Pos| matches!(self.cell(*it), Some(Cell::Flagged | Cell::Exploded));
        let flags = around(pos).filter(is_flag).count() as u8;
        Ok(match (action, cell) {
            (Action::Reveal, Cell::Flagged) => return Err("flagged"),
            (Action::Reveal, Cell::Covered) => self.open(vec![pos]),
            (Action::Reveal, Cell::Open(0)) => self.open(around(pos).collect()),
            (Action::Chord, Cell::Open(n)) if n == flags => self.open(around(pos).collect()),
            (Action::Reveal | Action::Chord, _) => vec![],
            (_, Cell::Open(_) | Cell::Exploded) => return Err("already-open"),
            (Action::Toggle | Action::SetFlag(true), Cell::Covered) => {
                self.shown.insert(pos, Cell::Flagged);
                vec![(pos, Cell::Flagged)]
            }
            (Action::Toggle | Action::SetFlag(false), Cell::Flagged) => {
                self.shown.remove(&pos);
                vec![(pos, Cell::Covered)]
            }
            _ => vec![],
        })
    }

    fn open(&mut self, mut waiting: Vec<Pos>) -> Vec<(Pos, Cell)> {
        let mut changed = Vec::new();
        while let Some(pos) = waiting.pop() {
            if self.shown.contains_key(&pos) {
                continue;
            }
            let number = around(pos).filter(|&it| self.is_mine(it)).count() as u8;
            let cell = if self.is_mine(pos) { Cell::Exploded } else { Cell::Open(number) };
            self.shown.insert(pos, cell);
            changed.push((pos, cell));
            waiting.extend(around(pos).filter(|_| cell == Cell::Open(0)));
        }
        changed.sort_by_key(|&(pos, _)| pos);
        changed
    }
}
