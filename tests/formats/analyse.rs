//! Transcripts of the real `analyse` program.

use crate::support::game;
use crate::support::program::{run, scratch_file};

fn output(arguments: &[&str], input: &[u8]) -> String {
    let ended = run("analyse", arguments, input);
    assert!(ended.success && ended.errors.is_empty(), "{ended:?}");
    ended.output
}

#[test]
fn the_report_has_the_measures_and_the_numbered_board() {
    let expected = "\
Size:        2×7 (rows × columns)
Mines:       2 (14.3%)
First click: row 1, column 0
3BV:         6
Rating:      needs a guess, from row 1 and column 0
Openings:    2
Islands:     1
Greedy ZiNi: 6

.1*2*1.
.11211.
";
    assert_eq!(output(&[&scratch_file("id.txt", "7x2:0,1,u2800")], b""), expected);
    assert_eq!(
        output(&["-", "--to", "plain"], expected.as_bytes()),
        "..*.*..\n.......\nStart: row 1, column 0\n"
    );
}

#[test]
fn boards_and_positions_are_converted_and_drawn() {
    assert_eq!(output(&["-", "--to", "contest"], &[2, 1, 0, 1, 0, 0]), "1 2\n*.\n0 0\n");
    assert_eq!(output(&["-", "--from", "exercism", "--to", "plain"], b"*1 1*"), "*...*\n");
    assert_eq!(output(&["-", "--to", "mine"], b"3x1x1\r\n1fh"), "3x1x1\n1FH\n");
    let picture = output(&["-", "--to", "svg"], b"*.~");
    let counts =
        ["<rect", "\"#mine\"", ">1</text>", "</svg>"].map(|part| picture.matches(part).count());
    assert_eq!(counts, [2, 1, 1, 1]);
}

#[test]
fn labelled_text_and_spoilers_are_written() {
    let labelled = output(&["-", "--to", "labelled"], b"0 1 ?\nMines: 1\nLives: 2");
    assert!(
        labelled.contains("Lives: 2 of 2\n") && labelled.ends_with("0 | 0 1 .\n"),
        "{labelled}"
    );
    assert_eq!(output(&["-", "--to", "labelled"], labelled.as_bytes()), labelled);
    let spoilers = output(&["-", "--to", "spoilers", "--start", "0,0"], b"..*");
    assert!(spoilers.ends_with(":zero: :one: ||:bomb:||\n"), "{spoilers}");
    assert_eq!(
        output(&["-", "--to", "contest", "--no-start"], spoilers.as_bytes()),
        "1 3\n..*\n0 0\n"
    );
}

#[test]
fn a_saved_game_shows_how_far_it_has_come() {
    let mut game = game("..*..");
    game.reveal((0, 0)).unwrap();
    let report = output(&["-"], &game.to_bytes());
    assert!(report.contains("Solved 3BV:  1\n") && report.contains("| 0 1 . . .\n"), "{report}");
}

#[test]
fn errors_go_to_standard_error() {
    for (arguments, input, cause) in [
        (&["-"][..], "*.\n.\x1b", "standard input: line 2, column 2: '\\u{1b}' is not a cell"),
        (&["-", "--to", "mbf"], "*~", "cannot hold a board with holes"),
        (&["-", "--to", "plain"], "2x1x1\n1H", "plain needs the mines"),
        (&["-", "--to", "svg"], "1 1\n*\n1 1\n.", "the file holds 2"),
        (&["-", "--to", "mbf"], "7x2:0,1,u2800", "cannot hold a first click"),
        (&["-", "--start", "0,0"], "*.", "(0, 0) is no safe cell"),
        (&["-", "--mines", "1"], ". 1 ?", " or --legend '.=safe' --legend '?=covered'"),
        (&["-", "--to", "png"], "", "\"png\": expected plain, "),
        (&["missing\x1b.txt"], "", "missing\u{fffd}.txt"),
        (&[], "", "give a file"),
    ] {
        let ended = run("analyse", arguments, input.as_bytes());
        assert!(!ended.success && ended.output.is_empty(), "{ended:?}");
        assert!(ended.errors.contains(cause), "{ended:?}");
    }
}
