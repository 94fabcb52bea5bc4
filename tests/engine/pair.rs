//! A game, the model and a client that gets only updates, moved together.

use minegrid::{
    Action, Minefield, MinefieldBuilder, Outcome, Pos, RevealError, RevealStrategy, Snapshot,
    Status,
};

use crate::support::model::{At, Mark, Model, Refusal};
use crate::support::{layout, seen};

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Reveal(At, RevealStrategy),
    Chord(At, RevealStrategy),
    Flag(At, Option<bool>),
    Question(At, bool),
    FlagAround(At),
    SetMine(At, bool),
    Undo,
    Redo,
    Restart,
}

fn refusal(error: RevealError) -> Refusal {
    match error {
        RevealError::OutOfBounds(_) => Refusal::Outside,
        RevealError::Hole { .. } => Refusal::Hole,
        RevealError::GameOver { .. } => Refusal::Over,
        RevealError::Flagged { .. } => Refusal::Flagged,
        RevealError::AlreadyOpen { .. } => Refusal::Open,
        other => panic!("unexpected {other}"),
    }
}

pub struct Pair {
    pub game: Minefield,
    pub model: Model,
    client: Snapshot,
    /// The game before its first move.
    fresh: Minefield,
}

impl Pair {
    pub fn new(rows: &str) -> Self {
        Self::with_rules(rows, 1, [false; 2])
    }

    pub fn with_rules(rows: &str, lives: u32, [auto_flag, auto_open]: [bool; 2]) -> Self {
        let builder = MinefieldBuilder::from_layout(layout(rows)).lives(lives);
        let game = builder.auto_flag(auto_flag).auto_open(auto_open).build().unwrap();
        let mut model = Model::new(rows);
        (model.lives, model.auto_flag, model.auto_open) = (lives as usize, auto_flag, auto_open);
        Self { client: game.view().to_snapshot().unwrap(), fresh: game.clone(), game, model }
    }

    /// Makes a step on both, and checks everything that can be observed.
    pub fn step(&mut self, step: Step) {
        let Self { game, model, .. } = self;
        if let Step::Chord(_, strategy) = step {
            game.set_strategy(strategy);
        }
        let (game_before, model_before) = (game.clone(), model.clone());
        let floods = |strategy| strategy != RevealStrategy::OneRing;
        let (ours, theirs) = match step {
            Step::Reveal(at, by) => (game.reveal_with(at, by), model.reveal(at, floods(by))),
            Step::Chord(at, by) => (game.chord(at), model.chord(at, floods(by))),
            Step::Flag(at, None) => (game.toggle_flag(at), model.put(at, Mark::Flagged, None)),
            Step::Flag(at, Some(on)) => {
                (game.set_flag(at, on), model.put(at, Mark::Flagged, Some(on)))
            }
            Step::Question(at, on) => {
                (game.set_question(at, on), model.put(at, Mark::Questioned, Some(on)))
            }
            Step::FlagAround(at) => (game.flag_around(at), model.flag_around(at)),
            Step::SetMine(at, on) => (game.set_mine(at, on), model.set_mine(at, on)),
            Step::Undo | Step::Redo => {
                let undo = matches!(step, Step::Undo);
                let moved =
                    if undo { (game.undo(), model.undo()) } else { (game.redo(), model.redo()) };
                assert_eq!(moved.0, moved.1);
                self.check_changes(&model_before);
                return self.check_state();
            }
            Step::Restart => {
                game.restart();
                model.restart();
                assert!(game.changes().is_empty());
                return self.check_state();
            }
        };
        assert_eq!(ours.clone().map(|_| ()).map_err(refusal), theirs, "{step:?}");
        match ours {
            Ok(outcome) => self.check_outcome(outcome, &model_before),
            Err(_) => {
                assert_eq!(*game, game_before);
                assert!(game.changes().positions().eq(game_before.changes().positions()));
            }
        }
        self.check_state();
    }

    fn check_outcome(&self, outcome: Outcome, before: &Model) {
        let newly = |mine| self.model.count(Mark::Open, mine) - before.count(Mark::Open, mine);
        assert_eq!(outcome.opened(), newly(Some(false)) as u64);
        assert_eq!(outcome.mines_hit(), newly(Some(true)) as u64);
        assert_eq!(outcome.status(), self.game.status());
        let is_edit = before.cells().any(|at| before.is_mine(at) != self.model.is_mine(at));
        assert_eq!(outcome.changed(), is_edit || !self.game.changes().is_empty());
        self.check_changes(before);
    }

    fn check_changes(&self, before: &Model) {
        let shown = |model: &Model, at| {
            (
                model.mark(at),
                (model.mark(at) == Mark::Open && !model.is_mine(at)).then(|| model.number(at)),
            )
        };
        let differ = self.model.cells().filter(|&at| shown(&self.model, at) != shown(before, at));
        let expected: Vec<Pos> = differ.map(Pos::from).collect();
        let mut changed: Vec<Pos> = self.game.changes().positions().collect();
        changed.sort();
        assert!(changed == expected, "the changes differ");
        assert_eq!(self.game.changes().cell_count(), expected.len() as u64);
        assert_eq!(self.game.changes().is_empty(), expected.is_empty());
    }

    fn check_state(&mut self) {
        let Self { game, model, client, fresh } = self;
        assert_eq!(seen(game), model.seen());
        assert_eq!(game.status() == Status::Won, model.is_won());
        assert_eq!(game.status() == Status::Lost, model.is_lost());
        let (open, flags) =
            (model.count(Mark::Open, Some(false)), model.count(Mark::Flagged, None));
        let mines = model.cells().filter(|&at| model.is_mine(at)).count();
        assert_eq!((game.open_count(), game.flag_count()), (open as u64, flags as u64));
        let hit = model.count(Mark::Open, Some(true));
        let found = flags + if model.lives > 1 { hit } else { 0 };
        assert_eq!(game.mines_left(), Some(mines as i64 - found as i64));
        assert_eq!(game.lives_left() as usize, model.lives.saturating_sub(hit));
        assert_eq!(game.safe_cells_left(), Some((model.cells().count() - mines - open) as u64));
        assert_eq!((game.undo_count(), game.redo_count()), model.history());

        client.apply(&game.update().unwrap()).unwrap();
        assert_eq!((client.view(), client.view().lives_left()), (game.view(), game.lives_left()));
        assert_eq!(Minefield::from_bytes(&game.to_bytes()).as_ref(), Ok(&*game));
        if game.history_limit() == usize::MAX {
            let mut again = fresh.clone();
            for made in game.moves() {
                let outcome = match made.action {
                    Action::LayMine | Action::ClearMine => {
                        assert_eq!(again.play(made), Err(RevealError::OwnerOnly));
                        again.set_mine(made.pos, made.action == Action::LayMine)
                    }
                    _ => again.play(made),
                };
                assert!(outcome.unwrap().changed());
            }
            assert_eq!(again.view(), game.view());
        }
    }
}
