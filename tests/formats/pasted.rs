//! Boards as they are pasted from katas, chats, reports and source files.

use minegrid::format::{self, Format, Meaning, ReadErrorKind, Reader};
use minegrid::solver::Solver;
use minegrid::{Minefield, Mines, Pos};

use crate::read;
use crate::support::layout;
use crate::support::program::{run, scratch_file};

fn position(text: &str, mines: u64) -> String {
    match Reader::new().mines(Mines::Count(mines)).read_snapshot(text.replace('/', "\n").as_bytes())
    {
        Ok(snapshot) => snapshot.view().to_string().replace('\n', "/"),
        Err(error) => error.to_string(),
    }
}

#[test]
fn each_kind_of_notation_is_read() {
    for (text, rows) in [
        ("##.#/..../....", "**.*/..../...."),
        ("####/....", "****/...."),
        ("1*1/111/   /111/1*1", ".*./.../.../.../.*."),
        ("*/1/ /1/*", "*/./././*"),
        ("2 3/#../..#", "*../..*"),
        ("3/2/.x./...", ".*./..."),
        ("- * -/- - -", ".*./..."),
        (r#"[["E","E","M"],["E","E","E"]]"#, "..*/..."),
        (r#"{"board": [/  [/    0,/    1/  ],/  [/    0,/    0/  ]/]}"#, ".*/.."),
        ("[[False, True], [False, False]]", ".*/.."),
        ("0,1/0,0", ".*/.."),
        ("0101/0000", ".*.*/...."),
        ("[0, 1]/[0, 0]", ".*/.."),
        (" 1 -1  1/ 1  1  1", ".*./..."),
        ("[[1,9,1],[1,1,1]]", ".*./..."),
        (r#"let board = ["..*", "..."];"#, "..*/..."),
        ("char board[2][2] = {{'*', '.'}, {'.', '.'}};", "*./.."),
        ("+---+/| * |/|   |/+---+", ".*./..."),
        ("┌─┬─┐/│*│.│/├─┼─┤/│.│.│/└─┴─┘", "*./.."),
        ("💣1️⃣/1️⃣1️⃣", "*./.."),
        ("||:boom:|| ||:one:||/||:one:|| ||:one:||", "*./.."),
        ("  0 1 2/0 . * ./1 . . .", ".*./..."),
        ("  1 2 3/1 . * ./2 . . .", ".*./..."),
        ("  A B C/1 . * ./2 . . .", ".*./..."),
        ("| |0|1|/|-|-|-|/|0|*|.|/|1|.|.|", "*./.."),
        ("Level 1/-------/*../...", "*../..."),
        ("4n2:u8001", "*.../..../..../...*"),
        ("4:u8001", "*.../..../..../...*"),
        ("4x3n9:u180", "...*/*.../...."),
        ("Width: 2/Height: 1/Board:/*0/0.000 lc 1 1 (8 8)/0.010 lr 1 1 (8 8)", "*."),
        ("3x2x1/1FH/?HH", ".../*.."),
        ("2x1x1/1M/Game created by Minesweeper Coach vsn 1.04b/12345", ".*"),
    ] {
        assert_eq!(read(text.replace('/', "\n")), rows, "{text}");
    }
    let fields = format::read_boards(b"Field #1:\n*1\n11\n\nField #2:\n00\n00\n").unwrap();
    assert_eq!(fields, [layout("*./..").into(), layout("../..").into()]);
}

#[test]
fn links_and_saved_files_of_other_programs_are_read() {
    let saved = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\r\nGAME    :5:Mines\nPARAMS  :6:9x9n10\n\
        CPARAMS :5:5x4n2\nDESC    :10:4,0,u80201\nMOVE    :4:O4,0\n";
    for text in [
        saved,
        "https://example.org/mines.html#5x4:4,0,u80201",
        "https://example.org/mines.html#5x4%3A4%2C0%2Cu80201",
        "Try this: https://example.org/?b=54&m=g0g1",
        "https://example.org/#/game/board-editor?b=54&m=G0G1&x=1",
        "b=54&m=g0g1",
    ] {
        assert_eq!(read(text), "*..../...../*..../....*", "{text}");
    }
    assert_eq!(format::read_boards(saved.as_bytes()).unwrap()[0].start, Some(Pos::new(0, 4)));
    assert_eq!(format::read_layout(b"?b=3").unwrap().size(), minegrid::Size::new(16, 30));
    assert_eq!(read("From https://example.org/?b=54&m=g0g1\n*."), "*.");
    for (text, cause) in [
        ("https://example.org/mines.html#5x4n3%231", "holds a seed"),
        ("?b=54&m=g0g", "should be 4, but is 3"),
        ("?b=54&m=g0gz", "a to v"),
        ("?b=99999999", "at most 100"),
        (&saved.replace("5:Mines", "3:Net"), "not of another puzzle"),
        (&saved[..100], "a record"),
    ] {
        assert!(read(text).contains(cause), "{}", read(text));
    }
}

#[test]
fn an_id_is_written_only_as_his_program_takes_it() {
    let id = |rows: &str| format::write_layout(&layout(rows), Format::Tatham);
    assert_eq!(id("..../..../....").unwrap(), b"4x3:u000\n");
    assert!(id(".../.../...").is_err() && id(&".".repeat(32768)).is_err());
}

#[test]
fn a_position_is_no_layout() {
    for text in [
        "? ? ? ?/? ? ? ?/0 0 0 0",
        "- - - -/- - - -/1 2 2 1/0 0 0 0",
        "----/----/1221/0000",
        ". . . ./1 2 2 1/0 0 0 0",
        "# # # #/1 2 2 1/0 0 0 0",
        "3x2x1/1Mh/hhh/Game created by Minesweeper Explorer vsn 0.0",
        "3x2x2/1FF/?HH",
    ] {
        let error = format::read_layout(text.replace('/', "\n").as_bytes()).unwrap_err();
        assert_eq!(error.kind, ReadErrorKind::PositionOnly, "{text}");
    }
}

#[test]
fn bare_rows_are_a_position_once_they_have_a_total() {
    for covered in ["?", "-", "#", "."] {
        let text = "? ? ? ?\n1 2 2 1\n0 0 0 0".replace('?', covered);
        let snapshot = Reader::new().mines(Mines::Count(2)).read_snapshot(text.as_bytes()).unwrap();
        assert!(
            Solver::new()
                .analyse(snapshot.view())
                .unwrap()
                .mine_cells()
                .eq([(0, 1), (0, 2)].map(Pos::from))
        );
        assert_eq!(
            format::read_snapshot(text.as_bytes()).unwrap_err().kind,
            ReadErrorKind::UnknownTotal
        );
        assert_eq!(format::read_snapshot(format!("Mines: 2\n{text}").as_bytes()), Ok(snapshot));
    }
    assert_eq!(position("3x2x1/1MM/hhh", 0), "1FF/...");
    assert_eq!(position("x 1 0/2 2 1/? F ?", 2), "X10/221/.F.");
    assert_eq!(position("..1 /.21 /11  ", 2), "..10/.210/1100");
    assert!(position("?1 /?1 ", 1).contains("can be read in 2 ways"));
}

#[test]
fn the_caller_can_give_a_legend_forbid_guessing_and_learn_the_guess() {
    let reader = Reader::new().legend([("o", Meaning::Safe), ("BOOM", Meaning::Mine)]);
    assert_eq!(reader.read_layout(b"o boom\no *"), Ok(layout(".*/.*")));
    assert_eq!(
        Reader::new().legend([(" ", Meaning::Safe)]).read_layout(b"*1 1*"),
        Ok(layout("*...*"))
    );
    for (text, format) in [
        ("*.", Format::Plain),
        ("* ", Format::Exercism),
        ("#.", Format::Pasted),
        ("? 1", Format::Pasted),
        ("1 2\n*.", Format::Contest),
        ("2x1x1\n1H", Format::Mine),
        ("?b=1", Format::Link),
    ] {
        assert_eq!(Reader::new().detect(text.as_bytes()), Ok(format), "{text}");
        assert_eq!(
            Reader::new().guess(false).read_layout(text.as_bytes()).is_ok(),
            format == Format::Plain,
            "{text}"
        );
    }
    let analyse =
        |options: &[&str], text: &str| run("analyse", &[&["-"], options].concat(), text.as_bytes());
    assert_eq!(analyse(&["--legend", "o=safe", "--to", "plain"], "o*").output, ".*\n");
    assert_eq!(analyse(&["--mines", "1", "--to", "mine"], "? 1").output, "2x1x1\nH1\n");
    assert_eq!(analyse(&["--detect"], "[[0, 1]]").output, "pasted\n");
    assert!(
        analyse(&[], "? 1").errors.contains("--mines") && !analyse(&["--strict"], "#.").success
    );
}

#[test]
fn what_our_programs_print_reads_back() {
    let rows = "*......./......../...**.../.......*/......../......../.*....../........";
    let board = scratch_file("printed.txt", layout(rows).to_string());
    let last = |output: &str, start: &str| output[output.rfind(start).unwrap()..].to_owned();
    let trimmed = |text: &str| text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
    let coloured = |text: &str| text.replace('1', "\x1b[1;94m1\x1b[0m");

    let lost = last(&run("console", &["--board", &board], b"0 0\n").output, "  | 0");
    let extra = |input: &str| run("console_extra", &["--load", &board], input.as_bytes()).output;
    let lost_with_flags = last(&extra("0 7\nf 2 3\nf 7 7\n0 0\n"), "  | 0");
    for text in [lost, lost_with_flags, run("analyse", &[&board], b"").output] {
        assert_eq!([read(&text), read(trimmed(&text)), read(coloured(&text))], [rows; 3], "{text}");
    }

    // Wider than ten, on hexagons, and in the middle of a game with lives.
    let options = "--size 5x12 --mines 14 --topology hex --lives 3 --start 2,2 --seed 1";
    let saved = scratch_file("printed.save", "");
    let play = |moves: &str| {
        let input = format!("2 2\nf 0 11\nm 4 11\n{moves}save {saved}\n\n");
        let run = run("console_extra", &options.split(' ').collect::<Vec<_>>(), input.as_bytes());
        (run.output, Minefield::from_bytes(&std::fs::read(&saved).unwrap()).unwrap())
    };
    let mine = play("").1.layout().unwrap().mine_positions().next().unwrap();
    let (output, game) = play(&format!("{} {}\n", mine.row, mine.col));
    assert_eq!(game.lives_left(), 2, "{game:?}");
    let report = run("analyse", &[&saved], b"").output;
    for text in [last(&output, "Saved"), last(&report, "Rows:")] {
        let text = text.replace(&saved, "");
        assert_eq!(
            format::read_snapshot(text.as_bytes()).as_ref().map(|it| it.view()),
            Ok(game.view()),
            "{text}"
        );
        assert_eq!(
            format::read_layout(text.as_bytes()).unwrap_err().kind,
            ReadErrorKind::PositionOnly
        );
    }
    let part = run("console_extra", &["--size", "9x50"], b"").output;
    let error = format::read_snapshot(part.as_bytes()).unwrap_err().to_string();
    assert!(error.contains("columns should be 50"), "{error}");
}

/// Were any of these quadratic, it would not end for many minutes.
#[test]
fn long_and_padded_texts_are_read_or_refused() {
    let n = 10_000;
    let padded = format!("1 1{}\n{}", " ".repeat(4 * n), "1 1\n".repeat(n));
    assert_eq!(format::read_layout(padded.as_bytes()).unwrap().size().rows, n + 1);
    for unit in [
        "[",
        "[\"",
        "{\"",
        "0\n\n",
        "Field #\n",
        "-\n",
        "1 1\n",
        "+-+\n|",
        "\x1b[",
        "a:",
        "[/*",
        "[//",
        "[\"*\"]",
    ] {
        assert!(format::read_layout((unit.repeat(n) + "\n*o").as_bytes()).is_err(), "{unit}");
    }
}

#[test]
fn a_layout_with_a_header_is_no_position() {
    for text in ["Width: 2\nHeight: 1\nMines: 1\nBoard:\n*0\n", "4x3:u180"] {
        let error = format::read_snapshot(text.as_bytes()).unwrap_err().to_string();
        assert!(
            error.ends_with("expected a player's position, not where the mines are"),
            "{error}"
        );
    }
}

#[test]
fn a_column_of_spaces_beside_numbers_is_padding_only_if_it_cannot_be_blanks() {
    assert_eq!(read("  *1\n  11"), "*./..");
    for text in ["  1*1\n  111", "1*1 \n111 "] {
        assert!(read(text).starts_with("the rows can be read in 2 ways"), "{}", read(text));
        let padded = Reader::new().legend([(" ", Meaning::Gap)]).read_layout(text.as_bytes());
        assert_eq!(padded, Ok(layout(".*./...")));
    }
}

#[test]
fn a_row_with_a_word_for_a_cell_is_no_title() {
    for word in ["NaN", "#DIV/0!", "about 1"] {
        for row in [format!("{word},1,0"), format!("*,{word},0"), format!("*,1,{word}")] {
            for file in [format!("{row}\n1,1,0\n0,0,0"), format!("0,0,0\n1,1,0\n{row}")] {
                for file in [file.replace(',', " "), file] {
                    assert!(format::read_layout(file.as_bytes()).is_err(), "{file}");
                }
            }
        }
    }
    for title in ["3 rows, 3 columns", "Board 1", "# was 1 1"] {
        let layout = format::read_layout(format!("{title}\n* 1 0\n1 1 0\n0 0 0").as_bytes());
        assert_eq!(layout.unwrap().to_string(), "*..\n...\n...");
    }
}

#[test]
fn titles_labels_and_rules_are_told_from_rows() {
    for (text, rows) in [
        ("Level 2\n-----\n..*\n...", "..*/..."),
        ("0 . * .\n1 . . .\n2 . . .", ".*./.../..."),
        ("0 1 2\n0 . * .\n1 . . .", ".*./..."),
        ("Board one\n+---+\n| * |\n+---+", ".*."),
        ("Board A B\n1 * 1\n1 1 1", ".*./..."),
        ("Game 7 2\n. * .\n. . .", ".*./..."),
    ] {
        assert_eq!(read(text), rows, "{text}");
    }
    for (text, cause) in [
        ("  0 1 2\nA . * .\nC . . .", "line 3, column 1: expected the label of the next row"),
        ("q z\n..*\n...", "line 1, column 1: 'q' is not a cell"),
        ("//1..\n111..", "line 1, column 1: '/' is not a cell"),
        ("mine,mine,mine\n.,.,.", "line 1, column 1: 'm' is not a cell"),
        ("*..   Mines: 1\n...", "line 1, column 7: 'M' is not a cell"),
        ("* . .\n . . .\n. . .", "line 2, column 1: expected rows that line up"),
        ("[0, 1, 0, 0]", "line 1, column 1: expected a list of rows"),
        ("mines = [[0, 1], [1, 1]]", "line 1, column 10: expected rows of cells"),
        ("2 2\n* *\n2 2", "line 1, column 1: expected a named format"),
        ("###\n###\n*..", "line 1, column 1: '#' is not a cell"),
    ] {
        assert!(read(text).starts_with(cause), "{text}: {}", read(text));
    }
}
