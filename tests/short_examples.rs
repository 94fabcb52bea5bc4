//! The examples that take no input.

mod support;

use support::program::run;

#[test]
fn the_glider_moves_two_cells_in_eight_generations() {
    let output = run("life", &[], b"").output;
    let last: Vec<&str> = output.lines().skip_while(|&line| line != "generation 8").collect();
    assert_eq!(last[3..6], ["...#........", "....#.......", "..###......."]);
}

#[test]
fn the_client_is_sent_each_safe_cell_once_and_no_mine() {
    let output = run("server", &[], b"").output;
    let (moves, board) = output.split_once(", won\n").unwrap();
    let sent = moves.lines().map(|line| line.split(' ').nth(3).unwrap().parse::<usize>().unwrap());
    assert_eq!((sent.sum::<usize>(), board.matches('.').count()), (71, 10));
}

#[test]
fn on_a_torus_the_glider_comes_home() {
    let output = run("life", &["--topology", "torus"], b"").output;
    let generation =
        |title: &str| output.split(title).nth(1).unwrap().lines().take(6).collect::<Vec<_>>();
    assert_eq!(generation("generation 48\n"), generation("generation 0\n"));
}
