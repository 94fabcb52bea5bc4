//! Ordinary boards that must read, and refusals that must name their real cause. `/` parts lines.

use minegrid::format::{self, LoadError, ReadErrorKind, Reader};
use minegrid::{Minefield, Mines, Snapshot};

use crate::read;

fn layout(lines: &str) -> String {
    read(lines.replace('/', "\n"))
}

fn shown(reader: Reader, lines: &str) -> String {
    match reader.read_snapshot(lines.replace('/', "\n").as_bytes()) {
        Ok(snapshot) => snapshot.view().to_string().replace('\n', "/"),
        Err(error) => error.to_string(),
    }
}

fn position(lines: &str, mines: u64) -> String {
    shown(Reader::new().mines(Mines::Count(mines)), lines)
}

#[test]
fn more_flags_than_mines_with_nothing_covered_is_a_doubt() {
    let (text, reader) = ("11,11,11,11/1,1,1,11/0,0,1,11", Reader::new().mines(Mines::Count(2)));
    let error = reader.read_snapshot(text.replace('/', "\n").as_bytes()).unwrap_err();
    let ReadErrorKind::Ambiguous { legends, .. } = error.kind else { panic!("{error}") };
    let choices: Vec<_> =
        legends.into_iter().map(|legend| shown(reader.clone().legend(legend), text)).collect();
    assert_eq!(choices, ["FFFF/111F/001F", "..../111./001."]);
    assert_eq!(position("1,11/1,1", 1), "1F/11");
    assert_eq!(position("11,11,10/1,1,1", 1), "FF./111");
}

#[test]
fn a_position_is_never_taken_for_a_layout() {
    for text in ["- - -/0 0 0/0 0 0", ".../000", "10,10/10,10", "1,10,10", "0,1,10/0,1,10"] {
        assert!(layout(text).starts_with("this is a player's position"), "{text}");
    }
    assert_eq!(layout("Mines: 0/- - -/0 0 0"), ".../...");
}

#[test]
fn spaces_are_blanks_between_bars_and_within_borders() {
    for text in [
        "|_|1| |1|_|/|1|1| |1|1|/| |1|1|1| |/|_|_|_|_|_|",
        "│ ■ 1   1 ■ │/│ 1 1   1 1 │/│   1 1 1   │/│ ■ ■ ■ ■ ■ │",
    ] {
        assert_eq!(position(text, 3), ".101./11011/01110/.....", "{text}");
        assert!(layout(text).starts_with("this is a player's position"), "{text}");
    }
    // A whole column of spaces may only part groups of cells.
    assert!(position("??? ???/?1? ???/??? ???", 3).starts_with("line "));
}

#[test]
fn what_languages_and_libraries_save_is_a_layout() {
    let saved = |rows: &str| {
        let number = |c| match c {
            '0' | '1' => format!("{c}.000000000000000000e+00"),
            '*' => "1.000000000000000000e+01".into(),
            _ => c.to_string(),
        };
        rows.chars().map(number).collect::<String>()
    };
    for (text, rows) in [
        ("1,10,1,0/1,1,1,0/0,0,0,0", ".*../..../...."),
        ("((0, 1), (0, 0))", ".*/.."),
        ("board = [/  (0, 1),/  (0, 0),/]", ".*/.."),
        ("Made by zeros((2, 2), int)/.*/..", ".*/.."),
        ("board:/  - [0, 1, 0]/  - [0, 0, 0]", ".*./..."),
        (&saved("0 1 0/0 0 0"), ".*./..."),
        (&saved("1,*,1/1,1,1"), ".*./..."),
        (r#"{"board": [[0, 1], [0, 0]], "mines": 1.0}"#, ".*/.."),
    ] {
        assert_eq!(layout(text), rows, "{text}");
    }
    assert!(layout("Mines: 1.000/.*/..").contains("expected a count"));
}

#[test]
fn a_first_click_may_be_unset() {
    for value in ["false", "null"] {
        let text = format!(r#"{{"board": [["M",1,0],[1,1,0]], "first_click": {value}}}"#);
        let boards = format::read_boards(text.as_bytes()).unwrap();
        assert_eq!(boards, [crate::support::layout("*../...").into()]);
    }
}

#[test]
fn a_legend_may_have_a_no_break_space() {
    assert_eq!(position("Legend: .\u{a0}covered/. 1 ?/. 1 ?", 1), ".1?/.1?");
}

#[test]
fn a_total_may_come_before_its_word() {
    for (line, total) in [("10 mines", 10), ("3 mines left", 4), ("1 mine", 1), ("2 Bombs.", 2)] {
        let snapshot: Snapshot = format!("1F????\n??????\n{line}").parse().unwrap();
        assert_eq!(snapshot.view().mines(), Mines::Count(total), "{line}");
    }
    assert!(layout("2 mines/*../...").ends_with("should be 2, but is 1"));
}

#[test]
fn a_row_with_several_words_for_cells_is_no_title() {
    for text in [
        "0 0 0 0 0 0/0 mine 0 not sure 0 0",
        ".oops..TBD./..*...",
        ".,not sure/.,*",
        "TBD . oops/. . .",
        "*,1, , , /1,1, , , /mine, ,TBD,1,1",
        "| mine 1   1 mine |/| 1 1   1 1 |/| * 1       |",
    ] {
        assert!(layout(text).ends_with("is not a cell"), "{text}: {}", layout(text));
    }
}

#[test]
fn a_picture_is_no_damaged_board() {
    for file in [
        &b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0"[..],
        b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01\x01\0\0\x01\0\x01\0\0",
        b"PK\x03\x04\x14\0\0\0\x08\0\x9c\xb1\x9f\x5d",
    ] {
        assert_eq!(read(file), "this is not a board, a saved game or a replay");
        assert_eq!(format::read_snapshot(file).unwrap_err().code(), "unknown-file");
    }
    assert!(read([9, 9, 0, 2, 1, 1]).contains("MBF"));
}

#[test]
fn an_empty_file_has_nothing_to_read() {
    assert_eq!(Minefield::from_bytes(b""), Err(LoadError::Empty));
    for text in ["", "   "] {
        assert_eq!(format::read_layout(text.as_bytes()).unwrap_err().kind, ReadErrorKind::NoBoard);
    }
    // This is how Exercism's format writes three safe cells.
    assert_eq!(read("   \n"), "...");
}

#[test]
fn a_refusal_points_at_the_cell_or_row_that_is_wrong() {
    let number = "expected a number that the cells around it can give";
    for (found, place, cause) in [
        (position("01!./011./000.", 1), "1, column 3", "expected `F` for a flag"),
        (layout("Mines: 1/01!./011./000."), "2, column 3", "expected `F` for a flag"),
        (layout("3 4/1 1/0 0 0 1/0 0 0 0/0 0 0 0"), "2, column 4", "the row's length is 2"),
        (position("F1 1./11 14", 2), "2, column 5", number),
        (position("F1 1./11 11/11/F1", 3), "3, column 3", "the row's length is 2"),
        (position("1 ? ? ?/2 ? ? ?", 2), "2, column 1", "expected a number that can be"),
        (layout("?*???/11211/00000"), "1, column 2", "expected no mine on show"),
        (position("?*???/11211/00000", 2), "1, column 2", "expected a position, which shows no"),
    ] {
        assert!(found.starts_with(&format!("line {place}: {cause}")), "{found}");
    }
}

#[test]
fn a_save_of_another_kind_says_what_it_is() {
    let game = Minefield::from_layout("*.".parse().unwrap()).to_bytes();
    let endless = minegrid::Endless::from_bytes(&game).unwrap_err();
    assert_eq!(
        endless.to_string(),
        "this is the save of a game on a grid, not of an endless board"
    );
    for (file, kind) in [
        (&include_bytes!("../endless/golden/played.v1")[..], "an endless board"),
        (include_bytes!("../golden/graph.v1"), "a game on a graph"),
    ] {
        let error = Minefield::from_bytes(file).unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("this is the save of {kind}, not of a game on a grid")
        );
        assert!(read(file).contains(kind), "{}", read(file));
    }
}

#[test]
fn a_title_is_read_above_a_narrow_board() {
    for (title, rows) in [
        ("Wait...", "....*/....."),
        ("wait...", "....*/....."),
        ("Game over.", "*./.."),
        ("Version 1.2.1", "...*./....."),
        ("3 rows, 3 columns", "*./.."),
    ] {
        assert_eq!(layout(&format!("{title}/{rows}")), rows, "{title}");
    }
    assert_eq!(layout("Best time 1:23/1 1/* 1"), "../*.");
    assert_eq!(layout("2024-01-05/*10/110"), "*../...");
}

#[test]
fn a_first_or_last_row_with_phrases_for_cells_is_refused() {
    for text in [
        "......*./....not sureTBD../",
        "011/019/0not sure1",
        "oops.not sure../.1121/.1929",
        "1 9/1 1/TBD .",
        "not sure,oops/*,1",
        " ,Mine,Mine, , / , , ,1,1/ , , ,1,*",
    ] {
        assert!(layout(text).ends_with("is not a cell"), "{text}: {}", layout(text));
    }
}

#[test]
fn an_empty_field_is_blamed_on_itself() {
    for (text, place) in [("0,1,0/0,,0/0,0,0", "2, column 3"), (",1,0/0,0,0/0,0,0", "1, column 1")]
    {
        assert!(layout(text).starts_with(&format!("line {place}: this gap")), "{}", layout(text));
    }
}

#[test]
fn an_empty_last_column_or_row_is_cells_only_if_it_can_be_blanks() {
    assert_eq!(layout("*,1,/1,1,"), "*../...");
    assert_eq!(layout("0,1,/0,0,"), ".*/..");
    assert_eq!(layout("*,1,/1,1,/,,/,,"), "*../.../.../...");
    assert_eq!(format::read_boards(b"0,1\n0,0\n,\n1,0\n0,0\n").unwrap().len(), 2);
}
