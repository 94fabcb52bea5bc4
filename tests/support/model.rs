//! The rules, written as plainly as possible. Shares no code with the crate.

pub use super::space::At;
use super::space::Space;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Covered,
    Flagged,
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

#[derive(Clone, Debug)]
pub struct Model {
    space: Space,
    /// `*`, `.` or `~`.
    board: Vec<Vec<u8>>,
    marks: Vec<Vec<Mark>>,
    past: Vec<Vec<Vec<Mark>>>,
    future: Vec<Vec<Vec<Mark>>>,
    pub history_limit: usize,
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
        Self { space, board, marks, past: vec![], future: vec![], history_limit: usize::MAX }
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
        self.count(Mark::Open, Some(true)) > 0
    }

    pub fn is_won(&self) -> bool {
        self.cells().all(|at| self.is_mine(at) != (self.mark(at) == Mark::Open))
            && self.count(Mark::Open, None) > 0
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
        change(self);
        if self.marks != before {
            self.future.clear();
            self.past.push(before);
            if self.past.len() > self.history_limit {
                self.past.remove(0);
            }
        }
    }

    fn open(&mut self, start: At, floods: bool) {
        self.set(start, Mark::Open);
        let mut todo = vec![start];
        while let Some(at) = todo.pop() {
            if !self.is_blank(at) {
                continue;
            }
            for other in self.neighbours(at) {
                if self.mark(other) == Mark::Covered {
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
        self.play(|model| model.open(at, floods));
        Ok(())
    }

    pub fn chord(&mut self, at: At, floods: bool) -> Result<(), Refusal> {
        self.check(at)?;
        let with = |mark| {
            self.neighbours(at).into_iter().filter(|&other| self.mark(other) == mark).collect()
        };
        let (flagged, covered): (Vec<At>, Vec<At>) = (with(Mark::Flagged), with(Mark::Covered));
        if self.mark(at) == Mark::Open && flagged.len() == self.number(at) {
            self.play(|model| covered.into_iter().for_each(|other| model.open(other, floods)));
        }
        Ok(())
    }

    /// Sets a flag with no check and no history, to prepare a large board.
    pub fn place_flag(&mut self, at: At) {
        self.set(at, Mark::Flagged);
    }

    /// `None` toggles.
    pub fn flag(&mut self, at: At, flagged: Option<bool>) -> Result<(), Refusal> {
        self.check(at)?;
        if self.mark(at) == Mark::Open {
            return Err(Refusal::Open);
        }
        let flagged = flagged.unwrap_or(self.mark(at) == Mark::Covered);
        self.play(|model| model.set(at, if flagged { Mark::Flagged } else { Mark::Covered }));
        Ok(())
    }

    pub fn undo(&mut self) -> bool {
        let Some(marks) = self.past.pop() else { return false };
        self.future.push(std::mem::replace(&mut self.marks, marks));
        true
    }

    pub fn redo(&mut self) -> bool {
        let Some(marks) = self.future.pop() else { return false };
        self.past.push(std::mem::replace(&mut self.marks, marks));
        true
    }

    pub fn restart(&mut self) {
        self.marks.iter_mut().for_each(|row| row.fill(Mark::Covered));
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
            Mark::Open if self.is_mine(at) => 'X',
            Mark::Open => char::from(b'0' + self.number(at) as u8),
        };
        let row = |row| (0..self.board[0].len() as i64).map(|col| symbol((row, col))).collect();
        (0..self.board.len() as i64).map(row).collect::<Vec<String>>().join("/")
    }
}
