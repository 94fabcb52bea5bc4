//! Transcripts of the real console program.

mod support;

use std::io::Write;
use std::process::Stdio;

use support::program::{Transcript, example, run, scratch_file};

const ROW: &str = "Select a cell. Row value (a digit between 0 and 7): \n";
const COLUMN: &str = "Select a cell. Column value (a digit between 0 and 7): \n";
const BOARD: &str =
    "*.......\n........\n........\n........\n........\n........\n........\n......**\n";

fn drawing(rows: [&str; 8]) -> String {
    let spaced = |row: &str| row.chars().flat_map(|cell| [' ', cell]).collect::<String>();
    let rows = rows.iter().enumerate().map(|(number, row)| format!("{number} |{}\n", spaced(row)));
    format!("  | 0 1 2 3 4 5 6 7\n___________________\n{}", rows.collect::<String>())
}

fn play(name: &str, input: &[u8]) -> Transcript {
    let played = run("console", &["--board", &scratch_file(name, BOARD)], input);
    assert!(played.success && played.errors.is_empty(), "{played:?}");
    played
}

#[test]
fn a_loss_shows_the_whole_board() {
    let covered = "........";
    let ring = [".1  ....", ".1  ....", ".   ....", covered, covered, covered, covered, covered];
    let blank = "        ";
    let end = ["X1      ", "11      ", blank, blank, blank, blank, "     122", "     1BB"];
    let expected = [
        &drawing([covered; 8]),
        ROW,
        COLUMN,
        &drawing(ring),
        ROW,
        "Kaboom! Game Over!\n",
        &drawing(end),
    ];
    assert_eq!(play("loss.txt", b"1\n2\n0,0\n").output, expected.concat());
}

#[test]
fn opening_every_safe_cell_wins() {
    let safe = (1..62).map(|cell| format!(" {} {} \r\n", cell / 8, cell % 8));
    let output = play("win.txt", safe.collect::<String>().as_bytes()).output;
    let (_, end) = output.split_once("Congrats! You Won!\n").unwrap();
    assert_eq!(
        (end.lines().count(), end.matches('B').count(), end.contains(['.', 'X'])),
        (10, 3, false)
    );
}

#[test]
fn bad_input_is_named_and_the_same_question_comes_again() {
    let forty = "1".repeat(40);
    let long = "1".repeat(5000);
    let answers: [(&[u8], &str); 10] = [
        (b"8", "row: 8 is not between 0 and 7"),
        (b"-1", "row: -1 is not between 0 and 7"),
        (b"two", "row: \"two\" is not a whole number"),
        (b"", "row: nothing was typed"),
        (forty.as_bytes(), &format!("row: {forty} is not between 0 and 7")),
        (b"\xff\xfe", "input: the line is not UTF-8 text"),
        (long.as_bytes(), "input: the line is too long"),
        (b"3 9", "column: 9 is not between 0 and 7"),
        (b"1 2 3", "column: \"2 3\" is not a whole number"),
        (b"\x1b[2J", "row: \"\\u{1b}[2J\" is not a whole number"),
    ];
    let mut input: Vec<u8> =
        answers.iter().flat_map(|(answer, _)| [answer, &b"\n"[..]].concat()).collect();
    input.extend(b"3\n3 4\n");
    let mut expected = drawing(["........"; 8]);
    answers.iter().for_each(|(_, reason)| expected += &format!("{ROW}Invalid {reason}.\n"));
    expected += &[ROW, COLUMN, "Invalid column: \"3 4\" is not a whole number.\n", COLUMN].concat();
    assert_eq!(play("bad-input.txt", &input).output, expected);
}

#[test]
fn a_seed_replays_a_game_of_ten_mines() {
    let every_cell: String = (0..64).map(|cell| format!("{},{}\n", cell / 8, cell % 8)).collect();
    let [first, again, other] =
        ["5", "5", "6"].map(|seed| run("console", &["--seed", seed], every_cell.as_bytes()).output);
    assert!(first == again && first != other);
    assert_eq!(first.split_once("Over!").unwrap().1.matches(['B', 'X']).count(), 10);
}

#[test]
fn other_boards_and_bad_arguments_are_refused() {
    let (small, holed) = (
        scratch_file("small.txt", "*.\n.."),
        scratch_file("holed.txt", BOARD.replacen('.', "~", 1)),
    );
    for (arguments, cause) in [
        (&["--board", &small][..], "the board is 2×2, but this game needs 8×8"),
        (&["--board", &holed], "the board has holes"),
        (&["--board", "missing\x1b.txt"], "missing\u{fffd}.txt"),
        (&["--seed", "-1"], "--seed \"-1\": expected a whole number from 0 to"),
        (&["--board"], "--board: expected the name of a file"),
        (&["--seed", "1", "--board", &small], "one --seed or one --board"),
        (&["--colour"], "--colour is not an option"),
    ] {
        let refused = run("console", arguments, b"");
        assert!(
            !refused.success && refused.output.is_empty() && refused.errors.contains(cause),
            "{refused:?}"
        );
    }
}

#[test]
fn a_closed_output_ends_the_program_quietly() {
    let mut command = example("console");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    // Input stays open, so only the closed output can end it.
    let mut input = child.stdin.take().unwrap();
    let _ = input.write_all(b"x\n");
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
}
