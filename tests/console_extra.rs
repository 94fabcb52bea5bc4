//! Transcripts of the extended console game.

mod support;

use std::fs;

use support::program::{run, scratch_file};

const BOARD: &str = "*...\n....\n....\n..*.\n";

fn play(arguments: &[&str], input: &str) -> String {
    let transcript = run("console_extra", arguments, input.as_bytes());
    assert!(transcript.success, "{transcript:?}");
    transcript.output
}

/// What each command printed, after the opening board.
fn replies(name: &str, input: &str) -> Vec<String> {
    let output = play(&["--load", &scratch_file(name, BOARD)], input);
    output.split("> \n").skip(1).map(str::to_owned).collect()
}

#[test]
fn floods_flags_and_chords_win_a_game() {
    let said = replies("extra-win", "0 3\nF 3,2\nchord (2, 2)\n2 0\n");
    assert!(said[0].contains("0 | . 1    \n1 | . 1    \n2 | . 1 1 1\n3 | . . . .\n"), "{said:?}");
    assert!(said[1].contains("3 | . . F .") && said[1].contains("Mines left: 1"));
    assert!(said[2].contains("3 | . 1 F 1"));
    assert!(said[3].contains("Congrats! You Won!"));
}

#[test]
fn a_loss_shows_the_mines_and_can_be_undone() {
    let said = replies("extra-loss", "f 0 1\n0 0\n1 1\nundo\nredo\nrestart\n");
    assert!(said[1].contains("0 | X ! . .") && said[1].contains("3 | . . * ."));
    assert!(said[1].contains("Kaboom!") && said[4] == said[1]);
    assert_eq!(said[2], "Sorry, the game is already lost.\n");
    assert_eq!(said[3], said[0]);
    assert!(said[5].contains("0 | . . . ."));
}

#[test]
fn bad_commands_are_explained_and_change_nothing() {
    let long = "7".repeat(5000);
    let faults = [
        ("4 0", "outside the board"),
        ("-1 0", "outside the board"),
        ("1", "a row and a column"),
        ("1 b", "a row and a column"),
        ("1 99999999999999999999", "a row and a column"),
        ("dance", "not a command"),
        ("undo", "nothing to undo"),
        ("undo 3", "takes nothing"),
        ("c 1 1", "opens nothing"),
        ("view 9 9", "outside the 4×4 board"),
        ("save", "name of a file"),
        ("load no\x1b[2Jwhere", "cannot load no\u{fffd}[2Jwhere"),
        (&long, "too long"),
    ];
    let input: String = faults.iter().map(|(line, _)| format!("{line}\r\n\n")).collect();
    let said = replies("extra-faults", &format!("\u{feff}\n{input}"));
    for ((_, reason), pair) in faults.iter().zip(said[1..].chunks(2)) {
        assert!(pair[0].starts_with("Sorry") && pair[0].contains(reason), "{}", pair[0]);
        assert_eq!(pair[1], said[0]);
    }
}

#[test]
fn a_saved_game_comes_back_with_its_history() {
    let path = scratch_file("extra saved game", "an older file");
    let said = replies("extra-save", &format!("\n0 3\nsave \"{path}\"\nnew\nload {path}\nu\n"));
    assert!(said[3].contains("0 | . . . .\n") && said[3].contains("4×4  Mines: 2 (seed"));
    assert_eq!((&said[4], &said[5]), (&said[1], &said[0]));
}

/// The shell's limit on the size of a file stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_save_that_fails_part_way_keeps_the_previous_file() {
    let folder = format!("{}/extra-full-disk", env!("CARGO_TARGET_TMPDIR"));
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir(&folder).unwrap();
    let path = scratch_file("extra-full-disk/game", "the previous save");
    let script = r#"trap '' XFSZ; ulimit -f 1; printf '5 5\nsave %s\n' "$1" | "$0" --size 300x300"#;
    let ended = std::process::Command::new("sh")
        .args(["-c", script])
        .arg(support::program::example("console_extra").get_program())
        .arg(&path)
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&ended.stdout).contains("Sorry, cannot save"), "{ended:?}");
    assert_eq!(fs::read_to_string(path).unwrap(), "the previous save");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn hints_give_a_reason_or_the_risk() {
    let said = replies("extra-hint", "hint\n0 3\nhint\n");
    assert!(said[0].contains("The best guess is") && said[0].contains("12.5% risk"));
    assert!(said[2].contains("Hint: The 1 at ("), "{}", said[2]);
    assert!(said.iter().flat_map(|reply| reply.lines()).all(|line| line.chars().count() <= 80));
}

#[test]
fn a_hint_builds_on_the_flags_that_are_right() {
    let board = scratch_file("extra-steps", ".*...*");
    let output = play(&["--load", &board], "0 0\n0 2\nh\nf 0 1\nh\n").replace("\n      ", " ");
    let hints: Vec<_> = output.lines().filter(|line| line.starts_with("Hint")).collect();
    assert!(hints[0].contains("The 1 at (0, 0)") && hints[0].contains("(0, 1) is a mine. Flag it"));
    assert!(hints[1].contains("The 1 at (0, 2)") && hints[1].ends_with("(0, 3) is safe."));
}

#[test]
fn numbers_count_down_except_under_a_hint() {
    let board = scratch_file("extra-countdown", "*.*...*");
    let input = "0 1\n0 3\nf 0 2\nf 0 4\nh\n\nd\n";
    let output = play(&["--countdown", "--load", &board], input);
    let rows: Vec<_> = output.lines().filter_map(|line| line.strip_prefix("0 | ")).collect();
    let (counted, plain) = (". 1 F - F . .", ". 2 F 1 F . .");
    assert_eq!(rows[2..], [". 2 . 1 . . .", ". 1 F 0 . . .", counted, plain, counted, plain]);
}

#[test]
fn a_no_guess_game_is_never_told_to_guess() {
    let output = play(&["--no-guess", "--seed", "3"], "h\n4 4\nh\nundo\nh\nrestart\nh\n");
    let output = output.replace("\n      ", " ");
    let hints: Vec<_> = output.lines().filter(|line| line.starts_with("Hint")).collect();
    assert_eq!(hints.len(), 4);
    assert!(hints.iter().all(|hint| hint.contains(" so ") && !hint.contains("guess")));
}

#[test]
fn a_game_id_starts_with_its_first_click_made() {
    let path = scratch_file("extra-id", "4x3n2:3,2,u840");
    assert!(play(&["--load", &path], "").contains("2 | . . 1  \n"));
}

#[test]
fn a_seed_repeats_its_board() {
    let board = |seed| {
        let output =
            play(&["--preset", "Expert", "--first-reveal", "opening", "--seed", seed], "8 8");
        output.lines().filter(|line| line.contains('|')).collect::<String>()
    };
    assert_eq!(board("1"), board("1"));
    assert_ne!(board("1"), board("2"));
}

#[test]
fn labels_line_up_on_a_wide_board() {
    let output = play(&["--size", "11x12"], "f 10 11\n");
    let labels = "   |                     1 1\n   | 0 1 2 3 4 5 6 7 8 9 0 1\n";
    assert!(output.contains(labels) && output.contains("10 | . . . . . . . . . . . F\n"));
    assert!(!output.contains('\x1b'), "a pipe gets no colour");
}

#[test]
fn a_huge_board_is_drawn_around_the_last_move() {
    let output = play(&["--size", "2000x2000"], "f 1999 1000\n");
    assert!(output.contains("Showing (1970, 982) to (1999, 1017)"), "{output}");
    assert!(output.lines().all(|line| line.chars().count() <= 80));
}

#[test]
fn bad_options_are_refused_and_help_is_given() {
    let empty = scratch_file("extra-empty", "");
    let faults: [(&[&str], &str); 11] = [
        (&["--load", &empty], "it is empty"),
        (&["--size", "9"], "--size \"9\": expected rows and columns, such as 16x30"),
        (&["--preset"], "--preset: expected beginner, intermediate or expert"),
        (&["--lives", "0"], "--lives \"0\": expected a whole number from 1 to"),
        (&["--start", "4"], "--start \"4\": expected a row and a column"),
        (&["--no-guess=yes"], "--no-guess takes no value"),
        (&["-x"], "-x is not an option"),
        (&["expert"], "\"expert\" belongs to no option"),
        (&["--mines", "500"], "500 mines do not fit"),
        (&["--no-guess", "--first-reveal", "unprotected"], "cannot be combined"),
        (&["--load", "game", "--seed", "1"], "no other option"),
    ];
    for (arguments, reason) in faults {
        let transcript = run("console_extra", arguments, b"");
        assert!(!transcript.success && transcript.errors.contains(reason), "{transcript:?}");
    }
    assert!(play(&["--help"], "").contains("--no-guess"));
}

#[cfg(unix)]
#[test]
fn a_save_goes_through_a_link_to_a_file_that_does_not_exist_yet() {
    let (link, target) = (scratch_file("extra-link", ""), scratch_file("extra-target", ""));
    [&link, &target].into_iter().for_each(|path| std::fs::remove_file(path).unwrap());
    std::os::unix::fs::symlink("extra-target", &link).unwrap();
    play(&[], &format!("save {link}\n"));
    assert!(std::fs::symlink_metadata(&link).unwrap().is_symlink());
    assert!(minegrid::Minefield::from_bytes(&std::fs::read(target).unwrap()).is_ok());
}

#[test]
fn odd_rows_of_hexagons_are_indented() {
    let output = play(&["--topology", "hex", "--size", "2x3", "--seed", "1"], "");
    assert!(output.contains("0 | . . .\n1 |  . . .\n") && output.contains("Topology: hex"));
}

#[test]
fn lives_marks_and_assists_are_offered() {
    let options =
        ["--size", "1x5", "--mines", "3", "--lives", "4", "--start", "0,0", "--seed", "1"];
    let output = play(&options, "m 0 4\n0 0\nmoves\n");
    assert!(output.contains("Lives: 4 of 4  Start: row 0, column 0"));
    assert!(output.contains("0 | . . . . ?"));
    assert!(output.contains("Moves: Question (0, 4), Reveal (0, 0)"), "{output}");
    let output = play(&["--load", &scratch_file("extra-around", ".*..")], "0 0\na 0 0\n");
    assert!(output.contains("0 | 1 F . ."));
    let output = play(&["--size", "1x2", "--mines", "1", "--auto-flag", "--auto-open"], "0 0\n");
    assert!(output.contains("0 | 1 F"));
}
