use minegrid::graph::{Game, Graph};
use minegrid::solver::Solver;
use minegrid::{Cell, FirstReveal, Minefield, Mines, Pos, Size, Status};

use crate::support::Dice;
use crate::{assert_same_odds, enumerated, lists, prior, random_graph};

/// The rules, written out with no care for speed.
struct Model {
    lists: Vec<Vec<usize>>,
    mines: Vec<bool>,
    cells: Vec<Cell>,
    earlier: Vec<Vec<Cell>>,
}

impl Model {
    fn status(&self) -> Status {
        let is_open = |cell: &Cell| matches!(cell, Cell::Open(_));
        let is_clear =
            self.cells.iter().zip(&self.mines).all(|(cell, &mine)| mine || is_open(cell));
        match (self.cells.contains(&Cell::Exploded), is_clear && self.cells.iter().any(is_open)) {
            (true, _) => Status::Lost,
            (_, true) => Status::Won,
            _ => Status::Playing,
        }
    }

    fn open(&mut self, cell: usize) {
        if self.cells[cell] == Cell::Covered {
            let number = self.lists[cell].iter().filter(|&&other| self.mines[other]).count();
            self.cells[cell] =
                if self.mines[cell] { Cell::Exploded } else { Cell::Open(number as u8) };
            if self.cells[cell] == Cell::Open(0) {
                self.open_around(cell);
            }
        }
    }

    fn open_around(&mut self, cell: usize) {
        self.lists[cell].clone().into_iter().for_each(|other| self.open(other));
    }

    /// 0 reveals, 1 chords and 2 toggles a flag.
    fn play(&mut self, action: usize, cell: usize) -> Result<(), &'static str> {
        let before = self.cells.clone();
        if self.status().is_over() {
            return Err("game-over");
        }
        let shown = *self.cells.get(cell).ok_or("out-of-bounds")?;
        let flags = self.lists[cell].iter().filter(|&&it| self.cells[it] == Cell::Flagged).count();
        match (action, shown) {
            (0, Cell::Flagged) => return Err("flagged"),
            (0, Cell::Open(0)) => self.open_around(cell),
            (0, _) => self.open(cell),
            (1, Cell::Open(number)) if usize::from(number) == flags => self.open_around(cell),
            (2, Cell::Covered) => self.cells[cell] = Cell::Flagged,
            (2, Cell::Flagged) => self.cells[cell] = Cell::Covered,
            (2, _) => return Err("already-open"),
            _ => {}
        }
        self.earlier.extend((before != self.cells).then_some(before));
        Ok(())
    }
}

fn shown(game: &Game) -> Vec<Cell> {
    (0..).map_while(|cell| game.cell(cell)).collect()
}

fn random_game(dice: &mut Dice, most: usize) -> Option<(Game, Mines, FirstReveal)> {
    let graph = random_graph(dice, most);
    let count = Mines::Count(dice.below(graph.cell_count() / 2 + 2) as u64);
    let mines = [count, Mines::Probability(0.25)][dice.below(2)];
    let protection = FirstReveal::ALL[dice.below(3)];
    let builder = Game::builder(graph).mines(mines).first_reveal(protection);
    Some((builder.seed(dice.below(1000) as u64).build().ok()?, mines, protection))
}

#[test]
fn games_follow_the_naive_model_through_undo_restart_and_saves() {
    let (dice, mut endings) = (&mut Dice(1), Vec::new());
    for _ in 0..400 {
        let Some((mut game, mines, protection)) = random_game(dice, 24) else { continue };
        let count = game.graph().cell_count();
        let (lists, cells) = (lists(game.graph()), vec![Cell::Covered; count]);
        let placed = (0..count).map(|cell| game.is_mine(cell) == Some(true)).collect();
        let mut model = Model { lists, mines: placed, cells, earlier: Vec::new() };
        for _ in 0..40 {
            let (mut before, cell, was_placed) =
                (shown(&game), dice.below(count + 1), game.is_mine(0).is_some());
            match [0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 4][dice.below(13)] {
                3 => assert_eq!(
                    game.undo(),
                    model.earlier.pop().map(|it| model.cells = it).is_some()
                ),
                4 => {
                    game.restart();
                    (model.cells, model.earlier) = (vec![Cell::Covered; count], Vec::new());
                    before = model.cells.clone();
                }
                action => {
                    let earlier: Vec<_> = game.changes().collect();
                    let result =
                        [Game::reveal, Game::chord, Game::toggle_flag][action](&mut game, cell);
                    let result = result.map_err(|error| error.code());
                    model.mines = (0..count).map(|cell| game.is_mine(cell) == Some(true)).collect();
                    if result != Err("too-many-mines") {
                        assert_eq!(result.map(drop), model.play(action, cell));
                    }
                    let Ok(outcome) = result else {
                        assert!(game.changes().eq(earlier));
                        continue;
                    };
                    let new = |wanted: fn(&Cell) -> bool| {
                        let count =
                            |cells: &[Cell]| cells.iter().filter(|it| wanted(it)).count() as u64;
                        count(&model.cells) - count(&before)
                    };
                    assert_eq!(outcome.opened(), new(|it| matches!(it, Cell::Open(_))));
                    assert_eq!(outcome.mines_hit(), new(|it| *it == Cell::Exploded));
                    assert_eq!(
                        (outcome.changed(), outcome.status()),
                        (before != model.cells, model.status())
                    );
                    if !was_placed && game.is_mine(0).is_some() {
                        assert!(!model.mines[cell]);
                        assert!(
                            protection == FirstReveal::Safe || model.cells[cell] == Cell::Open(0)
                        );
                    }
                }
            }
            assert_eq!((shown(&game), game.status()), (model.cells.clone(), model.status()));
            let mut changes: Vec<_> = game.changes().collect();
            changes.sort_by_key(|&(cell, _)| cell);
            let differing =
                model.cells.iter().copied().enumerate().filter(|&(at, it)| it != before[at]);
            assert_eq!(changes, differing.collect::<Vec<_>>());
            if let (Mines::Count(_), Some(_)) = (mines, game.is_mine(0)) {
                let found =
                    model.cells.iter().filter(|it| matches!(it, Cell::Flagged | Cell::Exploded));
                let total = model.mines.iter().filter(|&&it| it).count();
                assert_eq!(game.mines_left(), Some(total as i64 - found.count() as i64));
            }
            if dice.below(8) == 0 {
                let loaded = Game::from_bytes(&game.to_bytes()).unwrap();
                assert_eq!(loaded, game);
                game = loaded;
            }
            let copy = game.try_clone().unwrap();
            assert!(copy == game && copy.changes().eq(game.changes()));
            game = copy;
            endings.push(game.status());
        }
    }
    assert!(endings.contains(&Status::Won) && endings.contains(&Status::Lost));
}

#[test]
fn the_odds_of_a_game_are_those_of_the_layouts_that_fit_what_it_shows() {
    let dice = &mut Dice(7);
    for _ in 0..300 {
        let Some((mut game, mines, _)) = random_game(dice, 11) else { continue };
        let (lists, count) = (lists(game.graph()), game.graph().cell_count());
        while game.reveal(dice.below(count)).is_ok_and(|it| it.changed()) {
            let cells = shown(&game);
            let open = cells.iter().filter(|it| matches!(it, Cell::Open(_))).count();
            let fits = |layout: u32| {
                let is_mine = |cell: &usize| layout >> cell & 1 == 1;
                let is_clear = open > 0 && open + layout.count_ones() as usize == count;
                is_clear == (game.status() == Status::Won)
                    && (0..count).all(|cell| match cells[cell] {
                        Cell::Open(number) => {
                            !is_mine(&cell)
                                && lists[cell].iter().filter(|it| is_mine(it)).count()
                                    == usize::from(number)
                        }
                        shown => shown != Cell::Exploded || is_mine(&cell),
                    })
            };
            let expected = enumerated(count, |it| f64::from(fits(it)) * prior(mines, count, it));
            assert_same_odds(
                &Solver::new().odds(&game.constraints().unwrap()).unwrap(),
                &expected.unwrap(),
            );
        }
    }
}

#[test]
fn a_graph_of_a_kings_steps_plays_as_a_minefield_does() {
    let (dice, size) = (&mut Dice(3), Size::new(9, 12));
    for seed in 0..24 {
        let topology = minegrid::Topology::ALL[seed % 4];
        let builder = Minefield::builder(9, 12).topology(topology).mines(Mines::Count(14));
        let mut field =
            builder.first_reveal(FirstReveal::Unprotected).seed(seed as u64).build().unwrap();
        let index = |pos: Pos| (pos.row * 12 + pos.col) as usize;
        let graph = Graph::from_steps(size, &[(0, 1), (1, -1), (1, 0), (1, 1)], topology.wrap());
        let mines = field.layout().unwrap().mine_positions().map(index);
        let mut game = Game::from_mines(graph.unwrap(), mines).unwrap();
        for _ in 0..80 {
            let pos = Pos::from((dice.below(9), dice.below(12)));
            let (ours, theirs) = match dice.below(4) {
                0 => (game.reveal(index(pos)), field.reveal(pos)),
                1 => (game.toggle_flag(index(pos)), field.toggle_flag(pos)),
                _ => (game.chord(index(pos)), field.chord(pos)),
            };
            assert_eq!(ours.map_err(|it| it.code()), theirs.map_err(|it| it.code()));
            assert!(field.view().cells().map(|(_, cell)| cell).eq(shown(&game)));
            if game.status().is_over() {
                assert!(game.undo() && field.undo());
            }
        }
        let mut expected = [0.0; 9 * 12];
        Solver::new().analyse(field.view()).unwrap().read_probabilities(&mut expected).unwrap();
        assert_same_odds(&Solver::new().odds(&game.constraints().unwrap()).unwrap(), &expected);
    }
}

/// Reveals only what is certain, until the game is won.
fn clear_by_logic(mut game: Game) {
    while game.status() == Status::Playing {
        let odds = Solver::new().odds(&game.constraints().unwrap()).unwrap();
        let is_safe = |&cell: &usize| odds[cell] == 0.0 && game.cell(cell) == Some(Cell::Covered);
        let safe: Vec<usize> = (0..odds.len()).filter(is_safe).collect();
        assert!(!safe.is_empty(), "{game:?}");
        safe.into_iter().for_each(|cell| _ = game.reveal(cell));
    }
    assert_eq!(game.status(), Status::Won);
}

#[test]
fn logic_alone_clears_no_guess_boards_of_any_shape() {
    let shapes = [
        (Graph::cuboid(&[8, 8, 8]), Mines::Count(25)),
        (Graph::cuboid(&[4, 4, 4]), Mines::Count(20)),
        (Graph::triangles(Size::new(16, 30)), Mines::Count(70)),
        (Graph::triangles(Size::new(10, 20)), Mines::Count(80)),
        (Graph::cuboid(&[16, 30]), Mines::Probability(0.2)),
        (Graph::from_links(12, (0..7).map(|cell| (cell, cell + 1))), Mines::Count(1)),
        (Graph::from_links(5, []), Mines::Count(4)),
    ];
    for (seed, (graph, mines)) in (0..).zip(shapes.iter().cycle().take(28)) {
        let builder = Game::builder(graph.clone().unwrap()).mines(*mines).no_guess(true);
        let protection = FirstReveal::ALL[1 + seed as usize % 2];
        let mut game = builder.first_reveal(protection).seed(seed).build().unwrap();
        game.reveal(0).unwrap_or_else(|error| panic!("{game:?}: {error}"));
        let count = (0..).map_while(|cell| game.is_mine(cell)).filter(|&it| it).count();
        assert!(matches!(mines, Mines::Probability(_)) || *mines == Mines::Count(count as u64));
        clear_by_logic(game);
    }
}

#[test]
fn deduction_clears_a_no_guess_board_that_is_too_hard_to_count_and_again_after_a_restart() {
    let builder = Game::builder(Graph::cuboid(&[8, 8, 8]).unwrap()).mines(Mines::Count(70));
    let builder = builder.first_reveal(FirstReveal::Opening).no_guess(true).seed(987_654);
    assert!(!format!("{builder:?}").contains("987"));
    let first = builder.seed(0).build().unwrap();
    let mut game = first.to_builder().seed(0).build().unwrap();
    assert_eq!(game, first);
    game.reveal(292).unwrap();
    let mut solver = Solver::with_budget(1_000_000);
    assert_eq!(solver.odds(&game.constraints().unwrap()).unwrap_err().code(), "over-budget");

    game.restart();
    let mut game = Game::from_bytes(&game.to_bytes()).unwrap();
    assert_eq!(solver.odds(&game.constraints().unwrap()).unwrap()[292], 0.0);
    while game.status() == Status::Playing {
        let known = solver.deduce(&game.constraints().unwrap()).unwrap();
        assert!((0..512).all(|cell| known[cell].is_none() || known[cell] == game.is_mine(cell)));
        let before = game.open_count();
        (0..512).filter(|&cell| known[cell] == Some(false)).for_each(|cell| _ = game.reveal(cell));
        assert!(game.open_count() > before);
    }
    assert_eq!(game.status(), Status::Won);
}

#[test]
fn options_that_cannot_be_met_are_refused_and_change_nothing() {
    let square = || Game::builder(Graph::cuboid(&[2, 2]).unwrap()).seed(1);
    let cases = [
        (square().mines(Mines::Count(4)).build(), "too-many-mines"),
        (
            square().mines(Mines::Count(1)).first_reveal(FirstReveal::Opening).build(),
            "too-many-mines",
        ),
        (square().mines(Mines::Probability(1.5)).build(), "probability"),
        (square().no_guess(true).first_reveal(FirstReveal::Unprotected).build(), "conflict"),
        (Game::from_mines(Graph::cuboid(&[2]).unwrap(), [2]), "out-of-bounds"),
    ];
    cases.into_iter().for_each(|(game, code)| assert_eq!(game.unwrap_err().code(), code));

    let fresh = square().mines(Mines::Count(1)).no_guess(true).build().unwrap();
    let mut game = fresh.clone();
    assert_eq!((game.reveal(0).unwrap_err().code(), game), ("needs-guess", fresh));
}

#[test]
fn a_number_past_eight_shows_as_itself_and_never_takes_the_code_of_another_cell() {
    let star = Graph::from_links(256, (1..256).map(|cell| (0, cell))).unwrap();
    let mut game = Game::from_mines(star, 1..256).unwrap();
    game.reveal(0).unwrap();
    let number = game.cell(0).unwrap();
    assert_eq!((number.to_string(), number.code()), ("255".into(), 127));
}
