//! Follows what a player has found, to tell what comes next.

use alloc::vec::Vec;

use super::{Need, Reason, Step, StepCache};
use crate::geometry::Pos;
use crate::memory::{self, OutOfMemory};
use crate::rules::{Difficulty, FirstReveal};
use crate::solver::clue::{Clue, Key};
use crate::solver::count::{Component, Prior, is_certain};
use crate::solver::counted::Counted;
use crate::solver::deduction::Proof;
use crate::solver::error::Stop;
use crate::solver::evidence::{Argument, CHOICES, Evidence};
use crate::solver::knowledge::{Knowledge, flags, select, shown_at};
use crate::solver::work::Work;
use crate::solver::{SolveError, Solver};
use crate::sort;
use crate::view::View;

/// No hard step that does without the total has fewer numbers.
const FEWEST_HARD_CLUES: usize = 3;
/// With at most this many cells undecided, as on Expert, all are counted to prove a flag.
const MOST_COUNTED_FOR_FLAGS: u64 = 512;

impl Solver {
    /// The easiest thing that the player has yet to find: safe cells, mines that have no flag, or
    /// both. `None` if nothing else is certain, and once the game is over.
    ///
    /// A step treats a flag as a mine only if that can be proved, so it builds on earlier steps and
    /// never on a guess. Flag its mines, or it will come again. A safe start or a protected first
    /// reveal is the first step. Steps alone clear a no-guess board, and the hardest of them is the
    /// level that [`rate`](Self::rate) gives.
    ///
    /// While its steps are followed, an easy or medium one takes about a microsecond on a board
    /// of any size. A hard one can cost an [analysis](Self::analyse) and more.
    ///
    /// ```
    /// use minegrid::{Difficulty, Pos, Snapshot, solver::Solver};
    ///
    /// let position: Snapshot = "6x1x2\n1F1HHH".parse()?;
    /// let step = Solver::new().step(position.view())?.ok_or("no step")?;
    /// assert_eq!((step.level(), step.safe()), (Difficulty::Easy, &[Pos::new(0, 3)][..]));
    /// assert_eq!(step.to_string(), "The 1 at (0, 2) already touches its mine, so (0, 3) is safe.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`analyse`](Self::analyse).
    pub fn step(&mut self, view: View<'_>) -> Result<Option<Step>, SolveError> {
        if view.status().is_over() {
            return Ok(None);
        }
        if let Some(start) = self.start(view)? {
            let is_protected = view.protection() != FirstReveal::Unprotected;
            let reason = if is_protected { Reason::Protected } else { Reason::SafeStart };
            return Ok(Some(Step::by_the_rules(view, reason, &[start])?));
        }
        let flags_removed = view.generation().flags_removed;
        let is_intact =
            |it: &StepCache| it.flags_removed == flags_removed && it.found.leads_to(view);
        let mut kept = self.step_cache.take().filter(is_intact);
        let step = self.work(view, |work| {
            let (found, last_mines, unproved) = match kept.take() {
                Some(it) => (Some(it.found), it.last_mines, it.unproved),
                None => Default::default(),
            };
            let mut found = Knowledge::follow(found, view, work.known.trusts_promises)?;
            let mut search = StepSearch { view, work, found: &mut found, unproved };
            search.accept_flags_on(last_mines)?;
            let (step, unproved) = (search.next()?, search.unproved);
            let (safe, mines) =
                step.as_ref().map_or((&[][..], &[][..]), |it| (it.safe(), it.mines()));
            for cell in safe.iter().filter_map(|&pos| Key::of(view.shape(), pos)) {
                found.expect_opened(cell);
                work.known.expect_opened(cell);
            }
            let last_mines = Key::all(view.shape(), mines)?;
            kept = Some(StepCache { found, last_mines, unproved, flags_removed });
            Ok(step)
        });
        self.step_cache = kept;
        step
    }
}

/// The search for one step.
struct StepSearch<'a, 'b> {
    view: View<'a>,
    found: &'a mut Knowledge,
    /// What the solver has proved, which runs ahead of the player. It is brought up to date only
    /// when it is needed.
    work: &'a mut Work<'b>,
    /// The flags that are not known to be right.
    unproved: Vec<Key>,
}

impl StepSearch<'_, '_> {
    fn next(&mut self) -> Result<Option<Step>, Stop> {
        let view = self.view;
        if self.has_new_flags()
            || self.flags_by_numbers().next().is_some()
            || !self.work.known.is_real_game
        {
            self.work.known.deduce_all(view)?;
            self.work.check_snapshot()?;
            self.accept_proved_flags()?;
        }
        if let promised @ [_, ..] = self.found.safe_cells(view, CHOICES) {
            return Ok(Some(Step::by_the_rules(view, Reason::Promised, promised)?));
        }
        // A flag that only counting proves may still make the next step an easy one.
        if self.flags_by_numbers().next().is_some()
            && self.found.next_proof(view, Difficulty::Easy)?.is_none()
        {
            Stop::unless_over_budget(self.prove_flags())?;
            self.accept_proved_flags()?;
        }
        if let Some(proof) = self.found.next_proof(view, Difficulty::Medium)? {
            return self.simple_step(proof).map(Some);
        }

        // The cells that an earlier count proved are given before the board is counted again.
        self.work.known.deduce_all(view)?;
        let mut argument = if self.unproved.is_empty() { self.easiest_argument()? } else { None };
        if argument.as_ref().is_none_or(|it| it.uses_total || it.clues.is_empty()) {
            let (counted, flags) = (self.work.prove_by_counting(usize::MAX), self.unproved.len());
            self.accept_proved_flags()?;
            if self.unproved.len() < flags {
                return self.next();
            }
            argument = self.easiest_argument()?;
            if argument.as_ref().is_none_or(|it| it.uses_total) {
                counted?;
            }
        }
        argument.map(|argument| self.hard_step(&argument)).transpose()
    }

    /// Whether some flag is neither known to be right nor listed as unproved.
    fn has_new_flags(&self) -> bool {
        let listed = self.found.mine_count + self.unproved.len() as u64;
        listed < self.view.flag_count() + self.view.mines_hit
    }

    /// The unproved flags that touch a number. No other can make an easy or a medium step.
    fn flags_by_numbers(&self) -> impl Iterator<Item = Key> {
        self.unproved.iter().copied().filter(|&flag| !self.found.open_around(flag).is_empty())
    }

    /// Looks for proof of the flags that touch a number. On a large board it looks only near them,
    /// so that a wrong flag does not make every step count the whole board.
    fn prove_flags(&mut self) -> Result<(), Stop> {
        if self.work.known.undecided_count <= MOST_COUNTED_FOR_FLAGS {
            return self.work.prove_by_counting(usize::MAX);
        }
        for flag in memory::collect(self.flags_by_numbers())? {
            let Work { known, budget, .. } = self.work;
            let mut evidence = Evidence { view: self.view, granted: known, proved: known, budget };
            if known.is_undecided(flag) && evidence.proves_mine(flag)? {
                known.decide(flag, true)?;
            }
        }
        Ok(())
    }

    /// The mines that the solver has proved and the player has not found.
    fn unfound_mines(&self) -> impl Iterator<Item = Key> {
        let (proved, found) = (&self.work.known.mines, &self.found.mines);
        select(proved, |strip, line, mines| mines & !found.word(strip, line))
    }

    /// Adds the flags that the solver has proved right to what the player has found. Only a new
    /// flag costs a look at the whole board.
    fn accept_proved_flags(&mut self) -> Result<(), Stop> {
        let proved = self.unproved.extract_if(.., |flag| self.work.known.is_mine(*flag));
        let proved = memory::collect(proved)?;
        self.accept_flags_on(proved)?;
        if self.has_new_flags() {
            self.accept_flags_on(memory::collect(self.unfound_mines())?)?;
        }
        if self.has_new_flags() {
            self.unproved = flags(self.view)?;
            self.unproved.retain(|&flag| !self.found.is_mine(flag));
        }
        Ok(())
    }

    fn accept_flags_on(&mut self, mines: Vec<Key>) -> Result<(), Stop> {
        for cell in mines {
            if self.found.is_undecided(cell) && self.view.has_flag(cell.pos(self.found.frame())) {
                self.found.decide(cell, true)?;
                self.unproved.retain(|&flag| flag != cell);
            }
        }
        Ok(())
    }

    fn easiest_argument(&mut self) -> Result<Option<Argument>, Stop> {
        let mut cells = self.work.known.safe_cells(self.view, CHOICES).to_vec();
        cells.extend(self.unfound_mines().take(CHOICES));
        let Work { view, known, budget } = self.work;
        let mut evidence = Evidence { view: *view, granted: self.found, proved: known, budget };
        evidence.easiest(&cells, FEWEST_HARD_CLUES)
    }

    fn simple_step(&self, proof @ Proof { mines, safe }: Proof<Key>) -> Result<Step, Stop> {
        let clue = |number| self.found.clue(self.view, number);
        let (clues, frame) = ([clue(mines.centre)?, clue(safe.centre)?], &self.found.frame());
        let (reason, clues) = match mines.centre == safe.centre {
            true if mines.is_empty() => (Reason::Satisfied, &clues[..1]),
            true => (Reason::Full, &clues[..1]),
            false => (Reason::Pair, &clues[..]),
        };
        Ok(Step::new(self.view, reason, clues, &mut proof.cells(frame))?)
    }

    /// The step with all the cells that follow from the clues of `argument`, and not just its one.
    fn hard_step(&mut self, argument: &Argument) -> Result<Step, Stop> {
        let Argument { cell, clues, uses_total, .. } = argument;
        if clues.is_empty() && !uses_total {
            return Ok(Step::by_the_rules(self.view, Reason::LastSafeCell, &[*cell])?);
        }
        // Without the total, any density shows which cells are certain.
        let prior =
            if *uses_total { self.found.prior(self.view, clues)? } else { Prior::Independent(0.5) };
        let frame = &self.found.frame();
        let components = Component::all(clues, frame, self.work.budget)?;
        let counted = Counted::weigh(components, prior, frame, self.work.budget)?;
        let cells = match prior {
            Prior::Total { .. } => memory::collect(self.found.undecided_cells())?,
            _ => memory::collect(counted.frontier.iter().map(|it| it.cell))?,
        };
        let certain = &mut cells.into_iter().filter_map(|cell| {
            let risk = counted.risk(cell);
            is_certain(risk).then_some((cell, risk == 1.0))
        });
        let mut step = Step::new(self.view, Reason::Several, clues, certain)?;
        sort::by_key(&mut step.needs, |need| need.pos);
        if let Prior::Total { mines, .. } = prior {
            step.mines_left = Some(mines);
        }
        Ok(step)
    }
}

impl Step {
    /// The step for cells that are `safe` without any number.
    fn by_the_rules(view: View<'_>, reason: Reason, safe: &[Key]) -> Result<Self, OutOfMemory> {
        Self::new(view, reason, &[], &mut safe.iter().map(|&cell| (cell, false)))
    }

    /// `cells` are those that follow from `clues`, each with whether it is a mine.
    fn new(
        view: View<'_>,
        reason: Reason,
        clues: &[Clue],
        cells: &mut dyn Iterator<Item = (Key, bool)>,
    ) -> Result<Self, OutOfMemory> {
        let frame = &view.shape().frame();
        let need = |&Clue { cells: around, mines }: &Clue| {
            let mut cells: Vec<Pos> = around.cells(frame).map(|cell| cell.pos(*frame)).collect();
            cells.sort_unstable();
            let (pos, number) = (around.centre.pos(*frame), shown_at(view, around.centre));
            Need { pos, number, mines, cells }
        };
        let needs = memory::collect(clues.iter().map(need))?;
        let mut clues = memory::collect(needs.iter().map(|need| need.pos))?;
        let (mut safe, mut mines) = (Vec::new(), Vec::new());
        for (cell, is_mine) in cells {
            memory::push(if is_mine { &mut mines } else { &mut safe }, cell.pos(*frame))?;
        }
        [&mut clues, &mut safe, &mut mines].into_iter().for_each(|list| list.sort_unstable());
        mines.retain(|&pos| !view.has_flag(pos));
        let wrong_flags = memory::collect(safe.iter().copied().filter(|&it| view.has_flag(it)))?;
        let level = match reason {
            Reason::Several | Reason::LastSafeCell => Difficulty::Hard,
            Reason::Pair => Difficulty::Medium,
            _ => Difficulty::Easy,
        };
        Ok(Self { level, reason, clues, needs, mines_left: None, safe, mines, wrong_flags })
    }
}
