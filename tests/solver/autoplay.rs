//! The `autoplay` example.

use crate::support::program::run;

fn first_line(arguments: &[&str]) -> String {
    let played = run("autoplay", arguments, b"");
    assert!(played.success, "{played:?}");
    played.output.lines().next().unwrap().to_owned()
}

#[test]
fn it_reports_the_rate_with_its_interval() {
    let line = first_line(&["--preset", "Beginner", "--no-guess", "--games", "20"]);
    assert_eq!(line, "won 20 of 20: 100.00% (95% interval 83.89% to 100.00%)");
}

#[test]
fn threads_do_not_change_the_result() {
    let on = |threads| {
        first_line(&["--size", "4x5", "--mines", "3", "--games", "30", "--threads", threads])
    };
    assert_eq!(on("1"), on("3"));
}

#[test]
fn another_size_keeps_the_density_of_the_preset() {
    let with = |mines: &[&str]| first_line(&[&["--size", "5x5", "--games", "40"], mines].concat());
    assert_eq!(with(&[]), with(&["--mines", "5"]));
    assert!(with(&["--mines", "0%"]).starts_with("won 40 of 40"));
}

#[test]
fn an_impossible_board_is_refused() {
    let refused = run("autoplay", &["--size", "3x3", "--mines", "99"], b"");
    assert!(!refused.success && refused.errors.contains("99 mines do not fit"), "{refused:?}");
}

#[test]
fn the_rate_without_luck_is_exact_where_the_tree_is_searched() {
    // After a safe corner, one of three cells is the mine, and two guesses are needed.
    let board = ["--size", "2x2", "--mines", "1", "--games", "30"];
    let played = run("autoplay", &[&board[..], &["--without-luck"]].concat(), b"");
    assert!(played.output.contains("without luck: 33.33% ± 0.00"), "{played:?}");
    assert!(played.output.starts_with(&first_line(&board)));
}
