//! Small games under random combinations of all options, held against every layout that the rules
//! allow. What the player knows is taken from the options here, and not from the view.

use minegrid::replay::{Judgement, Summary, Verdict, review};
use minegrid::solver::Solver;
use minegrid::{
    Action, Cell, FirstReveal, Guesses, MineLayout, Minefield, MinefieldBuilder, Mines, Move, Pos,
    RevealStrategy, Shape, Status,
};

use crate::support::Dice;
use crate::support::model::{At, Mark, Marks, Model};
use crate::support::space::Space;

/// The layouts that fit what a player knows, as sets of cells with their weights.
struct Layouts {
    cells: Vec<At>,
    around: Vec<u32>,
    covered: u32,
    all: Vec<(u32, f64)>,
}

impl Layouts {
    /// `model` has the true mines, of which the player sees what `marks` show.
    fn new(model: &Model, marks: &Marks, mines: Mines, promised: &[At]) -> Self {
        let cells: Vec<At> = model.cells().collect();
        let set = |has: &dyn Fn(At) -> bool| -> u32 {
            cells.iter().enumerate().map(|(bit, &at)| u32::from(has(at)) << bit).sum()
        };
        let around: Vec<u32> =
            cells.iter().map(|&at| set(&|other| model.neighbours(at).contains(&other))).collect();
        let covered = set(&|(row, col)| marks[row as usize][col as usize] != Mark::Open);
        let (truth, safe) = (set(&|at| model.is_mine(at)), set(&|at| promised.contains(&at)));
        let numbers: Vec<u32> =
            bits(!covered & !truth, cells.len()).map(|bit| around[bit]).collect();
        let fits = |&layout: &u32| {
            layout & !covered == truth & !covered
                && layout & safe == 0
                && (numbers.is_empty() || covered & !layout != 0)
                && numbers.iter().all(|it| (layout & it).count_ones() == (truth & it).count_ones())
        };
        let weigh = |layout: u32| match mines {
            Mines::Count(total) => (layout.count_ones() == total as u32).then_some((layout, 1.0)),
            Mines::Probability(p) => {
                Some((layout, (p / (1.0 - p)).powi(layout.count_ones() as i32)))
            }
            _ => unreachable!(),
        };
        let all: Vec<_> = (0..1 << cells.len()).filter(fits).filter_map(weigh).collect();
        assert!(all.iter().any(|it| it.0 == truth), "the rules allow no such layout");
        Self { cells, around, covered, all }
    }

    fn set(&self, cells: &[At]) -> u32 {
        self.cells.iter().enumerate().map(|(bit, at)| u32::from(cells.contains(at)) << bit).sum()
    }

    fn chance(&self, holds: impl Fn(u32) -> bool) -> f64 {
        let weight: f64 = self.all.iter().filter(|it| holds(it.0)).map(|it| it.1).sum();
        weight.abs() / self.all.iter().map(|it| it.1).sum::<f64>()
    }

    fn risk(&self, cells: &[At]) -> f64 {
        let cells = self.set(cells);
        self.chance(|layout| layout & cells != 0)
    }

    fn has_safe_cell(&self) -> bool {
        self.all.iter().fold(self.covered, |safe, it| safe & !it.0) != 0
    }

    /// Whether, on some layout, opening only certain cells would decide one of `guessed` or win.
    fn waiting_could_spare(&self, guessed: u32) -> bool {
        let mined = |all: &[u32]| all.iter().fold(0, |any, it| any | it);
        let everything: Vec<u32> = self.all.iter().map(|it| it.0).collect();
        let uncertain = guessed & mined(&everything);
        everything.iter().any(|&truth| {
            let (mut all, mut covered) = (everything.clone(), self.covered);
            while let Some(bit) = bits(covered & !mined(&all), self.cells.len()).next() {
                let number = |layout: u32| (layout & self.around[bit]).count_ones();
                covered ^= 1 << bit;
                if covered & !truth == 0 {
                    return true;
                }
                all.retain(|&it| number(it) == number(truth) && covered & !it != 0);
            }
            all.iter().fold(0, |varying, it| varying | it ^ truth) & uncertain != uncertain
        })
    }
}

fn bits(set: u32, len: usize) -> impl Iterator<Item = usize> {
    (0..len).filter(move |bit| set >> bit & 1 == 1)
}

/// A game, and what its options told the player.
struct Trial {
    game: Minefield,
    /// The cells that are safe by the options alone.
    promised: Vec<At>,
    opens: bool,
}

impl Trial {
    /// Random options on at most nine cells, unless those make no game.
    fn new(dice: &mut Dice) -> Option<Self> {
        let topology = if dice.percent(40) { "king".to_owned() } else { dice.topology() };
        let (rows, cols) = [(3, 3), (2, 4), (1, 8), (2, 5), (3, 4)][dice.below(5)];
        let (rows, cols) = Space::enlarge(rows, cols, &topology);
        let mut cells: Vec<Pos> = minegrid::Size::new(rows, cols).positions().collect();
        while cells.len() > 9 || dice.percent(30) && cells.len() > 4 {
            cells.remove(dice.below(cells.len()));
        }
        let shape = Shape::from_fn(rows, cols, |pos| cells.contains(&pos)).unwrap();
        let shape = shape.with_topology(topology.parse().unwrap()).unwrap();
        let mines = match dice.below(5) {
            0 | 1 => Mines::Probability([0.2, 0.5][dice.below(2)]),
            count => Mines::Count(count as u64 - 1),
        };
        let (protection, guesses) = (FirstReveal::ALL[dice.below(3)], Guesses::ALL[dice.below(3)]);
        let kept: Vec<Pos> = cells.iter().copied().filter(|_| dice.percent(12)).collect();
        let start = dice.percent(35).then(|| cells[dice.below(cells.len())]);
        let mut options =
            MinefieldBuilder::from_shape(shape.clone()).mines(mines).seed(dice.word());
        options = options.first_reveal(protection).keep_clear(&kept).no_guess(dice.percent(10));
        options = start.into_iter().fold(options, MinefieldBuilder::start);
        options = options.guesses(guesses).lives([1, 1, 2, 3][dice.below(4)]);
        options = options.auto_flag(dice.percent(30)).auto_open(dice.percent(50));
        let game = options.strategy(RevealStrategy::ALL[dice.below(3)]).build().ok()?;

        let told = kept.into_iter().filter(|_| guesses != Guesses::Classic);
        let opens = protection == FirstReveal::Opening;
        let mut trial = Self { game, promised: told.map(At::from).collect(), opens };
        trial.promised = trial.promised_with(start);
        Some(trial)
    }

    fn promised_with(&self, start: Option<Pos>) -> Vec<At> {
        let around =
            start.filter(|_| self.opens).map(|it| self.game.shape().neighbours(it).unwrap());
        let at_start = start.into_iter().chain(around.into_iter().flatten()).map(At::from);
        self.promised.iter().copied().chain(at_start).collect()
    }

    fn promised(&self) -> Vec<At> {
        self.promised_with(self.game.no_guess_start())
    }

    /// The game as a puzzle that starts from its present position.
    fn into_puzzle(self) -> Self {
        let (game, promised) = (&self.game, self.promised());
        let (position, layout) = (game.view().to_snapshot().unwrap(), game.layout().unwrap());
        let options = MinefieldBuilder::from_position(position, layout.clone()).seed(5);
        let options = options.guesses(game.guesses()).strategy(game.strategy());
        let options = options.auto_flag(game.has_auto_flag()).auto_open(game.has_auto_open());
        Self { game: options.build().unwrap(), promised, opens: false }
    }
}

/// The naive model on the mines of `layout`, at the position of `game`.
fn model_at(game: &Minefield, layout: &MineLayout) -> Model {
    let mut model = Model::new(&layout.to_string());
    (model.lives, model.auto_flag, model.auto_open) =
        (game.lives() as usize, game.has_auto_flag(), game.has_auto_open());
    for (pos, cell) in game.view().cells() {
        model.marks[pos.row as usize][pos.col as usize] = match cell {
            Cell::Covered => Mark::Covered,
            Cell::Flagged => Mark::Flagged,
            _ => Mark::Open,
        };
    }
    model
}

/// Holds all that a kept solver says of a game, and a new one of its snapshot, against the layouts.
fn check_solver(trial: &Trial, solver: &mut Solver) {
    let (game, view) = (&trial.game, trial.game.view());
    let Some(layout) = game.layout() else { return };
    let model = model_at(game, layout);
    let all = Layouts::new(&model, &model.marks, game.mines(), &trial.promised());
    let risk = |pos: Pos| all.risk(&[pos.into()]);
    let snapshot = view.to_snapshot().unwrap();
    for analysis in [solver.analyse(view), Solver::new().analyse(snapshot.view())] {
        for pos in game.shape().positions() {
            let ours = analysis.as_ref().unwrap().mine_probability(pos).unwrap();
            assert!((ours - risk(pos)).abs() < 1e-12, "{pos}: {ours}, not {}", risk(pos));
            assert_eq!(ours == 0.0 || ours == 1.0, risk(pos) == 0.0 || risk(pos) == 1.0);
        }
    }
    let best = solver.best_move(view).unwrap().unwrap();
    assert_eq!(best.is_certain(), all.has_safe_cell());
    assert!((best.risk() - risk(best.pos())).abs() < 1e-12);

    let (step, hint) = (solver.step(view).unwrap(), solver.hint(view).unwrap());
    assert!(
        !all.has_safe_cell() || (step.is_some() && hint.as_ref().is_some_and(|it| !it.is_mine()))
    );
    assert!(hint.is_none_or(|hint| risk(hint.pos()) == f64::from(hint.is_mine())));
    assert!(step.iter().flat_map(|it| it.safe()).all(|&pos| risk(pos) == 0.0));
    assert!(step.iter().flat_map(|it| it.mines()).all(|&pos| risk(pos) == 1.0));
    let sample: Vec<At> = solver.sample(view, 1).unwrap().mine_positions().map(At::from).collect();
    assert!(all.all.iter().any(|it| it.0 == all.set(&sample)));
}

/// Holds the outcome and the verdicts of the last move against the layouts. Gives, for each of its
/// guesses, the chances that it hit 0, 1, 2 and so on mines.
fn check_move(
    trial: &Trial,
    before: &Minefield,
    promised: &[At],
    verdicts: &[Verdict],
) -> Vec<Vec<f64>> {
    let (game, guesses) = (&trial.game, trial.game.guesses());
    let (made, mut verdicts) = (game.moves().last().unwrap(), verdicts.iter());
    let Some(layout) = game.layout() else { return Vec::new() };
    let (mut model, at) = (model_at(before, layout), made.pos.into());
    let floods = game.strategy() != RevealStrategy::OneRing;
    match made.action {
        Action::Reveal => model.reveal(at, floods),
        Action::Chord => model.chord(at, floods),
        action => model.put(at, Mark::Flagged, Some(action == Action::Flag)),
    }
    .unwrap();
    assert_eq!(model.seen(), crate::support::seen(game));

    let (mut chances, mut may_move) = (Vec::new(), false);
    for (round, (marks, cells)) in model.reveals.iter().enumerate() {
        let is_own = round == 0 && made.action != Action::Flag && made.action != Action::Unmark;
        if is_own && before.layout().is_none() {
            assert_eq!(verdicts.next().unwrap().judgement, Judgement::Certain);
            continue;
        }
        let all = Layouts::new(&model, marks, game.mines(), promised);
        let (risk, guessed) = (all.risk(cells), all.set(cells));
        if risk == 0.0 {
            assert!(!is_own || verdicts.next().unwrap().judgement == Judgement::Certain);
            continue;
        }
        let verdict = verdicts.next().expect("a verdict for each guess");
        assert!((verdict.risk - risk).abs() < 1e-12, "{verdict:?}, not {risk}");
        let is_forced = verdict.judgement == Judgement::ForcedGuess && risk < 1.0;
        match all.has_safe_cell() {
            true => assert!(!is_forced || !all.waiting_could_spare(guessed), "{verdict:?}"),
            false => assert_eq!(is_forced, risk < 1.0),
        }
        let exactly = |count| all.chance(|layout| (layout & guessed).count_ones() == count);
        let mut hits: Vec<f64> = (0..10).map(exactly).collect();
        let was_hit = cells.iter().any(|&at| model.is_mine(at));
        if is_forced && guesses != Guesses::Classic {
            assert!(!was_hit);
            (hits, may_move) = (vec![1.0], true);
        } else if guesses == Guesses::Strict {
            assert!(was_hit);
            hits = (0..10).map(|count| if count == 0 { 0.0 } else { hits[count] / risk }).collect();
            may_move = true;
        }
        chances.push(hits);
    }
    assert!(
        verdicts.all(|verdict| verdict.judgement == Judgement::Certain && model.reveals.is_empty()
            || made.action == Action::Reveal && verdict.risk == 0.0)
    );
    assert!(may_move || before.layout().is_none_or(|it| it == layout));
    chances
}

/// The chance that guesses with these chances of `hits` cost fewer than `lives`.
fn survival(hits: &[Vec<f64>], lives: usize) -> f64 {
    let Some((first, rest)) = hits.split_first() else { return 1.0 };
    first.iter().zip((1..=lives).rev()).map(|(chance, left)| chance * survival(rest, left)).sum()
}

/// A move of a player who follows the solver, or else of one who plays at random.
fn next_move(game: &Minefield, solver: &mut Solver, follows: bool, dice: &mut Dice) -> Move {
    let cells: Vec<Pos> = game.shape().positions().collect();
    let mine = solver.step(game.view()).unwrap().and_then(|step| step.mines().first().copied());
    match (follows, mine, dice.below(6)) {
        (true, Some(mine), 0..3) => Move::new(Action::Flag, mine),
        (true, ..) | (.., 0) => {
            Move::new(Action::Reveal, solver.best_move(game.view()).unwrap().unwrap())
        }
        (.., choice) => {
            let action =
                [Action::Reveal, Action::Chord, Action::Flag, Action::Flag, Action::Unmark];
            Move::new(action[choice - 1], cells[dice.below(cells.len())])
        }
    }
}

#[test]
fn the_solver_fair_guesses_and_the_review_agree_with_every_layout() {
    let (mut guesses, mut assisted, mut followed) = (0, 0, 0);
    let games = std::env::var("GAMES").map_or(1500, |games| games.parse().unwrap());
    for seed in 0..games {
        let dice = &mut Dice(seed);
        let Some(mut trial) = Trial::new(dice) else { continue };
        let (follows, mut solver) = (dice.percent(30), Solver::new());
        // The chances of hits, for each move in the history.
        let (mut history, mut lives) = (Vec::<Vec<Vec<f64>>>::new(), trial.game.lives());
        for _ in 0..14 {
            if trial.game.status().is_over() || dice.percent(8) {
                if follows && trial.game.guesses() != Guesses::Classic {
                    assert_eq!(trial.game.lives_left(), trial.game.lives(), "seed {seed}");
                    followed += u32::from(trial.game.status() == Status::Won);
                }
                trial.game.undo();
                history.pop();
            } else if trial.game.layout().is_some() && dice.percent(5) {
                (trial, history) = (trial.into_puzzle(), Vec::new());
                lives = trial.game.lives_left();
                assert_eq!(Minefield::from_bytes(&trial.game.to_bytes()).as_ref(), Ok(&trial.game));
            }
            println!("seed {seed}: {:?}", trial.game);
            check_solver(&trial, &mut solver);

            let (before, made) =
                (trial.game.clone(), next_move(&trial.game, &mut solver, follows, dice));
            if !trial.game.play(made).is_ok_and(|outcome| outcome.changed()) {
                continue;
            }
            let verdicts = review(&trial.game, &mut Solver::new()).unwrap();
            let of_move = &verdicts[verdicts.partition_point(|it| it.index < history.len())..];
            history.push(check_move(&trial, &before, &trial.promised(), of_move));
            let luck = survival(&history.concat(), lives as usize);
            assert!((Summary::of(&verdicts).luck - luck).abs() < 1e-12, "{verdicts:?}, not {luck}");
            guesses += history.last().unwrap().len();
            assisted += usize::from(made.action == Action::Flag && !of_move.is_empty());
        }
    }
    assert!(guesses > 1000 && assisted > 50 && followed > 100, "{guesses} {assisted} {followed}");
}
