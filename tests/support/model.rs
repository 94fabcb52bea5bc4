//! The rules, written as plainly as possible. Shares no code with the crate.

use std::mem::replace;

pub use super::space::At;
use super::space::Space;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Covered,
    Flagged,
    Questioned,
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Outside,
    Hole,
    Over,
    Flagged,
    Open,
}

pub type Marks = Vec<Vec<Mark>>;
/// The board and the marks.
type Saved = (Vec<Vec<u8>>, Marks);

#[derive(Clone, Debug)]
pub struct Model {
    space: Space,
    /// `*`, `.` or `~`.
    board: Vec<Vec<u8>>,
    pub marks: Marks,
    first_board: Vec<Vec<u8>>,
    past: Vec<Saved>,
    future: Vec<Saved>,
    /// Each time that the last move revealed cells at once: the marks before that, and the cells.
    pub reveals: Vec<(Marks, Vec<At>)>,
    pub history_limit: usize,
    pub lives: usize,
    pub auto_flag: bool,
    pub auto_open: bool,
}

impl Model {
    /// From rows, and perhaps a last line `topology: NAME`.
    pub fn new(text: &str) -> Self {
        let (rows, topology) = text.split_once("topology: ").unwrap_or((text, "king"));
        let rows = rows.trim_end_matches(['/', '\n']);
        let board: Vec<Vec<u8>> =
            rows.split(['/', '\n']).map(|row| row.bytes().collect()).collect();
        let marks = vec![vec![Mark::Covered; board[0].len()]; board.len()];
        let space = Space::new(board.len(), board[0].len(), topology);
        Self {
            space,
            first_board: board.clone(),
            board,
            reveals: vec![],
            marks,
            past: vec![],
            future: vec![],
            history_limit: usize::MAX,
            lives: 1,
            auto_flag: false,
            auto_open: false,
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = At> + '_ {
        let (rows, cols) = (self.board.len() as i64, self.board[0].len() as i64);
        (0..rows)
            .flat_map(move |row| (0..cols).map(move |col| (row, col)))
            .filter(|&at| self.is_cell(at))
    }

    fn content(&self, (row, col): At) -> Option<u8> {
        self.board.get(usize::try_from(row).ok()?)?.get(usize::try_from(col).ok()?).copied()
    }

    fn is_cell(&self, at: At) -> bool {
        matches!(self.content(at), Some(b'*' | b'.'))
    }

    pub fn is_mine(&self, at: At) -> bool {
        self.content(at) == Some(b'*')
    }

    pub fn mark(&self, (row, col): At) -> Mark {
        self.marks[row as usize][col as usize]
    }

    fn set(&mut self, (row, col): At, mark: Mark) {
        self.marks[row as usize][col as usize] = mark;
    }

    pub fn neighbours(&self, at: At) -> Vec<At> {
        let mut found = self.space.neighbours(at);
        found.retain(|&other| self.is_cell(other));
        found
    }

    pub fn number(&self, at: At) -> usize {
        self.neighbours(at).into_iter().filter(|&other| self.is_mine(other)).count()
    }

    fn is_blank(&self, at: At) -> bool {
        !self.is_mine(at) && self.number(at) == 0
    }

    pub fn count(&self, mark: Mark, mine: Option<bool>) -> usize {
        let fits = |at| mine.is_none_or(|mine| mine == self.is_mine(at));
        self.cells().filter(|&at| self.mark(at) == mark && fits(at)).count()
    }

    pub fn is_lost(&self) -> bool {
        self.count(Mark::Open, Some(true)) >= self.lives
    }

    pub fn is_won(&self) -> bool {
        self.cells().all(|at| self.is_mine(at) || self.mark(at) == Mark::Open)
            && self.count(Mark::Open, Some(false)) > 0
            && !self.is_lost()
    }

    fn check(&self, at: At) -> Result<(), Refusal> {
        match self.content(at) {
            None => Err(Refusal::Outside),
            Some(b'~') => Err(Refusal::Hole),
            _ if self.is_lost() || self.is_won() => Err(Refusal::Over),
            _ => Ok(()),
        }
    }

    /// Runs a move, and keeps the marks before it if it changed them.
    fn play(&mut self, change: impl FnOnce(&mut Self)) {
        let before = self.marks.clone();
        self.reveals.clear();
        change(self);
        self.assist(before.clone());
        self.keep((self.board.clone(), before));
    }

    fn keep(&mut self, before: Saved) {
        if (&self.board, &self.marks) != (&before.0, &before.1) {
            self.future.clear();
            self.past.push(before);
            if self.past.len() > self.history_limit {
                self.past.remove(0);
            }
        }
    }

    /// Looks at the whole board in every round, for what differs from the round before.
    fn assist(&mut self, mut before: Vec<Vec<Mark>>) {
        while (self.auto_flag || self.auto_open) && !self.is_lost() && !self.is_won() {
            let near_a_change = |model: &Self, kinds: &[Mark]| -> Vec<At> {
                let has_changed = |at: At| {
                    let was = before[at.0 as usize][at.1 as usize];
                    kinds.iter().any(|&kind| (was == kind) != (model.mark(at) == kind))
                };
                let is_near =
                    |&at: &At| has_changed(at) || model.neighbours(at).into_iter().any(has_changed);
                model.cells().filter(is_near).collect()
            };
            if self.auto_flag {
                near_a_change(self, &[Mark::Open]).into_iter().for_each(|at| self.flag_if_sure(at));
            }
            let chords = near_a_change(self, &[Mark::Open, Mark::Flagged])
                .into_iter()
                .filter(|_| self.auto_open);
            let starts: Vec<At> = chords.flat_map(|at| self.chorded(at)).collect();
            before = self.marks.clone();
            if starts.is_empty() {
                break;
            }
            self.open_all(starts, true);
        }
        if self.auto_flag && self.is_won() {
            let covered: Vec<At> = self.cells().filter(|&at| self.can_open(at)).collect();
            covered.into_iter().for_each(|at| self.set(at, Mark::Flagged));
        }
    }

    fn can_open(&self, at: At) -> bool {
        matches!(self.mark(at), Mark::Covered | Mark::Questioned)
    }

    /// The neighbours of a safe, open cell: those that a chord would open, and how many
    /// others are flags or mines that were hit.
    fn surroundings(&self, at: At) -> Option<(Vec<At>, usize)> {
        let (covered, rest): (Vec<At>, Vec<At>) =
            self.neighbours(at).into_iter().partition(|&it| self.can_open(it));
        let found =
            rest.iter().filter(|&&it| self.mark(it) == Mark::Flagged || self.is_mine(it)).count();
        (self.mark(at) == Mark::Open && !self.is_mine(at)).then_some((covered, found))
    }

    fn chorded(&self, at: At) -> Vec<At> {
        self.surroundings(at).filter(|&(_, found)| found == self.number(at)).unwrap_or_default().0
    }

    fn flag_if_sure(&mut self, at: At) {
        let sure = self
            .surroundings(at)
            .filter(|(covered, found)| covered.len() + found == self.number(at));
        sure.unwrap_or_default().0.into_iter().for_each(|other| self.set(other, Mark::Flagged));
    }

    pub fn flag_around(&mut self, at: At) -> Result<(), Refusal> {
        self.check(at)?;
        self.play(|model| model.flag_if_sure(at));
        Ok(())
    }

    fn open_all(&mut self, cells: Vec<At>, floods: bool) {
        if cells.iter().any(|&at| self.can_open(at)) {
            self.reveals.push((self.marks.clone(), cells.clone()));
        }
        cells.into_iter().for_each(|at| self.open(at, floods));
    }

    pub fn set_mine(&mut self, at: At, is_mine: bool) -> Result<(), Refusal> {
        self.check(at)?;
        if self.mark(at) == Mark::Open {
            return Err(Refusal::Open);
        }
        let before = (self.board.clone(), self.marks.clone());
        self.board[at.0 as usize][at.1 as usize] = if is_mine { b'*' } else { b'.' };
        self.keep(before);
        Ok(())
    }

    fn open(&mut self, start: At, floods: bool) {
        self.set(start, Mark::Open);
        let mut todo = vec![start];
        while let Some(at) = todo.pop() {
            if !self.is_blank(at) {
                continue;
            }
            for other in self.neighbours(at) {
                if self.can_open(other) {
                    self.set(other, Mark::Open);
                    todo.extend(floods.then_some(other));
                }
            }
        }
    }

    pub fn reveal(&mut self, at: At, floods: bool) -> Result<(), Refusal> {
        self.check(at)?;
        if self.mark(at) == Mark::Flagged {
            return Err(Refusal::Flagged);
        }
        self.play(|model| model.open_all(vec![at], floods));
        Ok(())
    }

    pub fn chord(&mut self, at: At, floods: bool) -> Result<(), Refusal> {
        self.check(at)?;
        let covered = self.chorded(at);
        self.play(|model| model.open_all(covered, floods));
        Ok(())
    }

    /// Sets a flag with no check and no history, to prepare a large board.
    pub fn place_flag(&mut self, at: At) {
        self.set(at, Mark::Flagged);
    }

    /// `None` toggles.
    pub fn put(&mut self, at: At, mark: Mark, wanted: Option<bool>) -> Result<(), Refusal> {
        self.check(at)?;
        if self.mark(at) == Mark::Open {
            return Err(Refusal::Open);
        }
        let is_there = self.mark(at) == mark;
        if wanted != Some(is_there) {
            self.play(|model| model.set(at, if is_there { Mark::Covered } else { mark }));
        }
        Ok(())
    }

    pub fn undo(&mut self) -> bool {
        let Some((board, marks)) = self.past.pop() else { return false };
        self.future.push((replace(&mut self.board, board), replace(&mut self.marks, marks)));
        true
    }

    pub fn redo(&mut self) -> bool {
        let Some((board, marks)) = self.future.pop() else { return false };
        self.past.push((replace(&mut self.board, board), replace(&mut self.marks, marks)));
        true
    }

    pub fn restart(&mut self) {
        self.marks.iter_mut().for_each(|row| row.fill(Mark::Covered));
        self.board = self.first_board.clone();
        self.past.clear();
        self.future.clear();
    }

    /// How many moves can be undone, and how many redone.
    pub fn history(&self) -> (usize, usize) {
        (self.past.len(), self.future.len())
    }

    /// What the player sees, with `/` between the rows.
    pub fn seen(&self) -> String {
        let symbol = |at| match self.mark(at) {
            _ if !self.is_cell(at) => '~',
            Mark::Covered => '.',
            Mark::Flagged => 'F',
            Mark::Questioned => '?',
            Mark::Open if self.is_mine(at) => 'X',
            Mark::Open => char::from(b'0' + self.number(at) as u8),
        };
        let row = |row| (0..self.board[0].len() as i64).map(|col| symbol((row, col))).collect();
        (0..self.board.len() as i64).map(row).collect::<Vec<String>>().join("/")
    }
}
