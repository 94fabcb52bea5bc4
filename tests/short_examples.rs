//! The examples that need only a few tests.

mod support;

use support::program::run;

#[test]
fn the_glider_moves_two_cells_in_eight_generations() {
    let output = run("life", &[], b"").output;
    let last: Vec<&str> = output.lines().skip_while(|&line| line != "generation 8").collect();
    assert_eq!(last[3..6], ["...#........", "....#.......", "..###......."]);
}

#[test]
fn on_a_torus_the_glider_comes_home() {
    let output = run("life", &["--topology", "torus"], b"").output;
    let generation =
        |title: &str| output.split(title).nth(1).unwrap().lines().take(6).collect::<Vec<_>>();
    assert_eq!(generation("generation 48\n"), generation("generation 0\n"));
}

#[test]
fn the_game_from_scratch_plays_as_the_engine_does() {
    use minegrid::{Minefield, RevealStrategy};

    for (seed, is_recursive) in (0..12_u64).map(|seed| (seed, seed % 2 == 0)) {
        let digits = seed.to_string();
        let options =
            &["--seed", &digits, "--mines", "--recursive"][..3 + usize::from(is_recursive)];
        let boards = |input: &str| -> Vec<String> {
            let output = run("from_scratch", options, input.as_bytes()).output;
            let rows = output.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit()));
            let rows: Vec<String> =
                rows.map(|row| row.chars().skip(4).step_by(2).collect()).collect();
            rows.chunks(8).map(|rows| rows.join("\n").replace(' ', "0")).collect()
        };
        let mut game = Minefield::from_layout(boards("")[0].parse().unwrap());
        game.set_strategy(if is_recursive {
            RevealStrategy::Recursive
        } else {
            RevealStrategy::OneRing
        });
        assert_eq!(game.mines_left(), Some(10));
        let (mut input, mut expected) = (String::from("8 0\nx\n"), Vec::new());
        for pos in game.size().positions() {
            let is_skipped = seed < 10 && game.layout().unwrap().is_mine(pos) == Some(true);
            if !is_skipped && game.reveal(pos).is_ok() {
                input += &format!("{} {}\n", pos.row, pos.col);
                expected.push(game.view().to_string());
            }
        }
        let (found, last) = (boards(&input), expected.len());
        assert_eq!((&found[1..last], found.len()), (&expected[..last - 1], last + 1));
        assert_eq!(found[last].contains('X'), seed >= 10);
    }
}

#[test]
fn analyse_lists_the_steps_up_to_the_first_safe_cell() {
    let report = run("analyse", &["-"], b"6x1x2\n1H1HHH").output;
    let steps: Vec<_> = report.lines().filter(|line| line.starts_with("// Step")).collect();
    assert_eq!(steps.len(), 2, "{report}");
    assert!(steps[0].contains("(0, 1) is a mine") && steps[1].contains("(0, 3) is safe"));
}

#[test]
fn the_cube_is_won_by_following_its_hints() {
    let mut input = String::from("9 9 9\nx\nu\nh\n1, 1, 1\nF 1 1 1\n");
    for _ in 0..64 {
        let arguments = ["--side", "4", "--mines", "4", "--seed", "1"];
        let output = run("cube", &arguments, format!("{input}h\n").as_bytes()).output;
        if output.ends_with("You have won.\n") {
            let refusals =
                ["from 0 to 3.", "no move to undo", "1 1 1 is open, so it takes no flag"];
            return assert!(refusals.iter().all(|it| output.contains(it)), "{output}");
        }
        let hint = output.rsplit("> ").nth(1).unwrap();
        input += &format!("{}\n", hint.strip_suffix(" is safe.\n").unwrap());
    }
    panic!("{input}");
}
