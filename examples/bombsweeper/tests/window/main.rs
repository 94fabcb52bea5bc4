//! Plays Bomb Sweeper through its buttons, keys and board.

mod player;

use eframe::egui::PointerButton::{Middle, Primary, Secondary};
use eframe::egui::{Key, Shape, Theme, vec2};
use minegrid::{Cell, FirstReveal, Mines, Pos, RevealStrategy, Size, Status};
use player::{Player, scratch_file};

fn small_game(name: &str) -> Player {
    Player::start(&["--load", &scratch_file(name, "*...\n....\n....\n..*.\n")])
}

#[test]
fn with_no_options_it_is_the_classic_exercise() {
    let game = Player::start(&[]).game();
    assert_eq!(game.mines(), Mines::Probability(0.1));
    assert_eq!(game.first_reveal(), FirstReveal::Unprotected);
    assert_eq!(game.strategy(), RevealStrategy::Recursive);
}

#[test]
fn clicks_flags_and_chords_win_a_game() {
    let mut player = small_game("win");
    player.click(Primary, (0, 3));
    player.click(Secondary, (3, 2));
    assert_eq!(player.board(), ".100/.100/.111/..F.");
    assert!(player.sees("Mines left: 1"));
    player.click(Primary, (2, 2));
    assert_eq!(player.board(), ".100/.100/.111/.1F1");
    player.click(Middle, (2, 1));
    assert!(player.sees("You won!"));
}

#[test]
fn a_loss_is_announced_and_can_be_undone_or_retried() {
    let mut player = small_game("loss");
    player.click(Primary, (0, 0));
    assert!(player.sees("You lost"));
    player.press("Undo");
    assert!(player.sees("Mines left: 2"));
    player.press("Redo");
    player.press("Retry this board");
    assert_eq!(player.board(), "..../..../..../....");
}

#[test]
fn the_keyboard_alone_wins_a_game() {
    use Key::{ArrowDown, ArrowLeft, ArrowUp, C, Enter, F, Space};
    let mut player = small_game("keys");
    player.keys(&[ArrowDown, ArrowDown, F]);
    assert!(player.sees("Board, at (3, 2): flagged"));
    player.keys(&[ArrowUp, Space, Enter, ArrowLeft, C]);
    assert!(player.sees("You won!"), "{}", player.board());
    player.control(Key::Z);
    assert_eq!(player.game().status(), Status::Playing);
}

#[test]
fn hints_alone_win_a_no_guess_game() {
    let mut player = Player::start(&["--preset", "beginner", "--no-guess", "--seed", "5"]);
    for _ in 0..81 {
        if player.game().status() == Status::Playing {
            player.keys(&[Key::H]);
            assert!((player.sees(" safe") || player.sees("next hint")) && !player.sees("guess"));
            player.keys(&[if player.sees("for the next hint") { Key::F } else { Key::Space }]);
        }
    }
    assert!(player.sees("You won!"));
    player.control(Key::R);
    player.keys(&[Key::H]);
    assert!(player.sees("is safe") && !player.sees("guess"));
}

/// How often a text is drawn.
fn drawn(player: &Player, wanted: &str) -> usize {
    let is_wanted = |shape: &Shape| matches!(shape, Shape::Text(it) if it.galley.text() == wanted);
    player.window.output().shapes.iter().filter(|it| is_wanted(&it.shape)).count()
}

#[test]
fn numbers_count_down_except_under_a_hint() {
    let mut player = Player::start(&["--countdown", "--load", &scratch_file("down", "*.*...*")]);
    let numbers = |player: &Player| ["-1", "0", "1", "2"].map(|number| drawn(player, number));
    player.click(Primary, (0, 1));
    player.click(Primary, (0, 3));
    player.click(Secondary, (0, 2));
    assert_eq!(numbers(&player), [0, 1, 1, 0]);
    player.click(Secondary, (0, 4));
    assert_eq!(numbers(&player), [1, 0, 1, 0]);
    let place = player.point_of((0, 0));
    player.keys(&[Key::H]);
    assert_eq!((numbers(&player), player.point_of((0, 0))), ([0, 0, 1, 1], place));
    player.click(Secondary, (0, 4));
    player.press("Countdown");
    assert_eq!(numbers(&player), [0, 0, 1, 1]);
}

#[test]
fn a_replay_that_cannot_be_played_says_so_and_gives_its_board() {
    let file = "Width: 2\nHeight: 1\nStatus: won\nBoard:\n*0\nEvents:\n0.00 mv (1 1)\n";
    let player = Player::start(&["--load", &scratch_file("untrue.rawvf", file)]);
    assert!(player.sees("the file says that the game was won") && player.board() == "..");
}

#[test]
fn the_overlay_writes_the_odds_on_covered_cells() {
    let mut player = Player::start(&["--load", &scratch_file("odds", "*.\n..\n")]);
    player.press("Odds");
    player.wait();
    assert_eq!(drawn(&player, "25%"), 4);
    player.click(Primary, (1, 1));
    player.wait();
    assert_eq!((drawn(&player, "33%"), drawn(&player, "1")), (3, 1));
    player.press("Odds");
    assert_eq!(drawn(&player, "33%"), 0);
}

#[test]
fn the_dialog_sets_up_a_shaped_game() {
    let mut player = Player::start(&[]);
    for button in ["New game…", "Expert", "Ring", "One ring", "No guessing needed", "Start"] {
        player.press(button);
    }
    let game = player.game();
    assert_eq!((game.size(), game.mines()), (Size::new(16, 30), Mines::Count(99)));
    assert!(game.is_no_guess() && game.strategy() == RevealStrategy::OneRing);
    assert!(!game.shape().contains((8, 15)) && game.shape().contains((8, 1)));
    assert!(!player.sees("Start"));
}

#[test]
fn a_shape_comes_from_a_file() {
    let path = scratch_file("shape", "~.~\r\n...\r\n");
    let player = Player::start(&["--shape-file", &path, "--mines", "1"]);
    assert_eq!(player.board(), "~.~/...");
    assert!(bombsweeper::Arguments::parse(["--shape-file", &path, "--size", "9x9"]).is_err());
}

#[test]
fn another_size_keeps_the_density_of_the_preset() {
    let game = Player::start(&["--size", "30x30", "--preset", "expert"]).game();
    assert_eq!((game.size(), game.mines()), (Size::new(30, 30), Mines::Count(185)));
}

#[test]
fn a_bad_size_or_file_is_explained_and_the_game_is_kept() {
    let mut player = small_game("kept");
    player.click(Primary, (0, 3));
    let before = player.game();
    player.press("New game…");
    for (rows, reason) in [("many", "not a whole number"), ("0", "0×24"), ("4000000000", "Sorry")]
    {
        player.fill("Rows", rows);
        player.press("Start");
        assert!(player.sees(reason), "{rows}");
    }
    player.press("Cancel");
    player.press("Open…");
    player.fill("File", &scratch_file("letter", "Dear reader,\nthis is no board.\n"));
    player.press("Open");
    assert!(player.sees("cannot load"));
    assert_eq!(player.game(), before);
    assert!(Player::start(&["--mines", "999"]).sees("999 mines do not fit"));
}

#[test]
fn a_saved_game_opens_again() {
    let mut player = small_game("to-save");
    player.click(Primary, (0, 3));
    let saved = player.game();
    player.press("Save…");
    player.fill("File", &scratch_file("saved", "an older file"));
    player.press("Replace");
    assert!(player.sees("Saved to"));
    player.keys(&[Key::F2]);
    assert_ne!(player.game(), saved);
    player.control(Key::O);
    player.keys(&[Key::Enter]);
    assert_eq!(player.game(), saved);
}

#[test]
fn a_drag_pans_and_a_click_on_the_overview_zooms_in() {
    let mut player = Player::start(&["--size", "2000x2000"]);
    let start = player.point_of((1000, 1000));
    let end = start + vec2(90.0, 60.0);
    player.window.hover_at(start);
    player.window.drag_at(start);
    player.window.hover_at(end);
    player.window.drop_at(end);
    player.wait();
    assert!(player.point_of((1000, 1000)).distance(end) < 1.0);

    player.press("Whole board");
    player.click(Primary, (100, 1900));
    assert_eq!(player.game().undo_count(), 0);
    player.click(Secondary, (101, 1901));
    assert_eq!(player.game().cell(Pos::new(101, 1901)), Some(Cell::Flagged));
}

#[test]
fn a_huge_shape_starts_in_view_and_floods_the_fast_way() {
    let player = Player::start(&["--size", "1500x1500", "--shape", "ring"]);
    assert!(player.sees("Overview"));
    assert_eq!(player.game().strategy(), RevealStrategy::Iterative);
}

#[test]
fn the_theme_can_be_switched() {
    let mut player = Player::start(&[]);
    player.press("Light");
    assert_eq!(player.window.ctx.theme(), Theme::Light);
    player.press("Dark");
    assert_eq!(player.window.ctx.theme(), Theme::Dark);
}

#[test]
fn a_click_lands_on_the_hexagon_that_is_drawn_there() {
    let mut player = Player::start(&[]);
    for button in ["New game…", "Hexagons", "Torus", "Start"] {
        player.press(button);
    }
    assert!(player.sees("hex-torus"));
    let side = player.point_of((0, 1)).x - player.point_of((0, 0)).x;
    assert!((player.point_of((1, 0)).distance(player.point_of((0, 0))) - side).abs() < 0.01);
    // The tip of a hexagon lies between two cells of the row below.
    player.click_at(Secondary, player.point_of((2, 3)) + vec2(0.0, 0.54 * side));
    assert_eq!(player.game().cell((2, 3)), Some(Cell::Flagged));
}

#[test]
fn the_neighbours_of_the_cursor_can_be_framed() {
    let mut player = Player::start(&["--topology", "hex"]);
    let frames = |player: &Player| {
        let shapes = player.window.output().shapes.iter();
        shapes.filter(|it| matches!(&it.shape, Shape::Path(path) if path.points.len() == 6)).count()
    };
    player.keys(&[Key::ArrowDown]);
    let before = frames(&player);
    player.keys(&[Key::N]);
    assert_eq!(frames(&player), before + 6);
}

#[test]
fn lives_marks_and_a_fixed_start_are_offered() {
    let options = "--size 1x4 --mines 2 --lives 3 --start 0,0 --first-reveal safe --seed 1";
    let mut player = Player::start(&options.split(' ').collect::<Vec<_>>());
    assert!(player.sees("Start at the framed cell") && player.sees("Lives: 3"));
    player.keys(&[Key::Q]);
    assert_eq!(player.board(), "?...");
    let mine = player.game().layout().unwrap().mine_positions().next().unwrap();
    player.click(Primary, mine);
    assert!(player.sees("Lives: 2") && player.sees("Mines left: 1"));

    for button in ["New game…", "Auto-flag", "Auto-open", "Start"] {
        player.press(button);
    }
    assert!(player.game().has_auto_flag() && player.game().has_auto_open());
}

#[test]
fn a_game_is_saved_as_a_replay_and_watched() {
    let mut player = Player::start(&["--load", &scratch_file("recorded.txt", "*..*\n....\n....")]);
    player.click(Primary, (0, 1));
    player.click(Secondary, (1, 1));
    player.control(Key::Z);
    player.click(Secondary, (0, 0));
    player.click(Middle, (0, 1));
    let (played, path) = (player.board(), scratch_file("recorded.evf", ""));
    player.control(Key::S);
    player.fill("File", &path);
    player.press("Replace");
    let stats =
        minegrid::replay::Replay::read(&std::fs::read(&path).unwrap()).unwrap().stats().unwrap();
    assert_eq!([stats.left_clicks(), stats.right_clicks(), stats.chords()], [1, 1, 1]);

    let mut viewer = Player::start(&["--load", &path]);
    while viewer.sees("Pause") {
        viewer.wait();
    }
    viewer.wait();
    viewer.click(Primary, (2, 0));
    assert_eq!(viewer.board(), played);
    assert!(viewer.sees("Chord (0, 1): forced guess, risk 80.0%"));
    viewer.press("Try this board");
    viewer.click(Primary, (0, 2));
    assert_eq!(viewer.board(), "..1./..../....");
}

#[test]
fn difficulty_and_fair_guesses_are_offered() {
    let mut player = Player::start(&["--preset", "beginner", "--guesses", "strict"]);
    assert_eq!(player.game().guesses(), minegrid::Guesses::Strict);
    player.press("New game…");
    for button in ["Medium", "Forgiven", "Start"] {
        player.press(button);
    }
    let game = player.game();
    assert_eq!(
        (game.difficulty(), game.guesses()),
        (Some(minegrid::Difficulty::Medium), minegrid::Guesses::Forgiven)
    );
}
