//! Texts that are easy to read as another board. `/` parts their lines.

use minegrid::format::{self, Meaning, ReadErrorKind, Reader};
use minegrid::{Cell, Mines, Snapshot, Status, Topology};

use crate::read;
use crate::support::layout;

fn file(lines: &str) -> String {
    lines.replace('/', "\n") + "\nMines: 1\n"
}

fn snapshot(lines: &str) -> Snapshot {
    file(lines).parse().unwrap()
}

fn shown(snapshot: &Snapshot) -> String {
    snapshot.view().to_string().replace('\n', "/")
}

fn refusal(lines: &str) -> String {
    file(lines).parse::<Snapshot>().unwrap_err().to_string()
}

/// What a text shows under each of the legends that its error offers.
fn choices(lines: &str) -> Vec<String> {
    let error = file(lines).parse::<Snapshot>().unwrap_err();
    let ReadErrorKind::Ambiguous { legends, .. } = error.kind else { panic!("{error}") };
    let read = |legend| Reader::new().legend(legend).read_snapshot(file(lines).as_bytes());
    legends.into_iter().map(|legend| shown(&read(legend).unwrap())).collect()
}

#[test]
fn a_field_is_one_cell_however_long() {
    for text in ["[[0, 1, -1], [0, 1, -1]]", "[[ 0  1 -1]/ [ 0  1 -1]]", "0 1 10/0 1 10"] {
        assert_eq!(shown(&snapshot(text)), "01./01.", "{text}");
    }
    assert_eq!(choices("[[0, 1, -2], [0, 1, -2]]"), ["01F/01F", "01./01."]);
    assert_eq!(shown(&snapshot("[[1, -2, -1], [-3, -7, -1]]")), "1F./?~.");
    let error = format::read_layout(b"[[0, 1, 10], [0, 1, 10]]").unwrap_err();
    assert_eq!(error.kind, ReadErrorKind::PositionOnly);
}

#[test]
fn a_dot_may_be_a_blank() {
    for text in [
        ". 1 ?/. 1 ?",
        "`.',`1',`?'/`.',`1',`?'",
        "`0',`1',`2',`3'/`1',`.',`1',`?'/`2',`.',`1',`?'",
    ] {
        assert_eq!(choices(text), [".1?/.1?", "01./01."], "{text}");
    }
    let message = "the rows can be read in 2 ways: \".\" as covered and \"?\" as question-mark, \
        or \".\" as safe and \"?\" as covered; a legend settles it";
    assert_eq!(refusal(". 1 ?/. 1 ?"), message);
    assert_eq!(shown(&snapshot("Legend: . = blank, ? = unknown/. 1 ?/. 1 ?")), "01./01.");
    assert_eq!(shown(&snapshot("0 1 ?/0 1 .")), "01?/01.");
}

#[test]
fn an_empty_field_is_a_cell() {
    for text in [
        ",1,?/,1,?",
        "| A | B | C |/|---|---|---|/|   | 1 | ? |/|   | 1 | ? |",
        "| | A | B | C |/|-|-|-|-|/| 1 | | 1 | ? |/| 2 | | 1 | ? |",
    ] {
        assert_eq!(shown(&snapshot(text)), "01./01.", "{text}");
    }
}

#[test]
fn empty_fields_are_not_dropped_when_they_fail_as_cells() {
    for text in ["Title,,/,,/,1,?/,1,?", "Title,,/,,/?,1,/?,1,", ",1,?,/,1,?,", " 1?/ 1?/**Done**"]
    {
        assert!(file(text).parse::<Snapshot>().is_err(), "{text}");
    }
    assert_eq!(shown(&snapshot("1,?,/1,?,")), "1./1.");
    assert!(format::read_layout(b"[]").is_err());
}

#[test]
fn row_numbers_are_no_cells() {
    assert!(refusal("1 0 1 ?/2 0 1 ?").contains("a `:` after each row's label"));
    assert_eq!(shown(&snapshot("1: 0 1 ?/2: 0 1 ?")), "01./01.");
    assert_eq!(shown(&snapshot("1 0 1 ?/2 0 1 ?/3 0 1 ?")), "01./01./01.");
}

#[test]
fn a_hit_mine_is_not_taken_for_a_flag() {
    assert_eq!(choices("01X/01?"), ["01X/01.", "01F/01."]);
    assert_eq!(snapshot("01X/01?/Lives: 1").view().cell((0, 2)), Some(Cell::Exploded));
    let reader = Reader::new().legend([("x", Meaning::Hit)]);
    assert_eq!(reader.read_snapshot(file("01X/01?").as_bytes()).unwrap().view().lives_left(), 0);
}

#[test]
fn a_fact_is_read_whole_and_agrees_with_the_others() {
    let large = format!("{}\n", "?".repeat(50)).repeat(50) + "Mines: 1,000";
    let error = large.parse::<Snapshot>().unwrap_err().to_string();
    assert_eq!(error, "line 51, column 8: expected a count such as 40, or 15%");
    let twice = "line 4, column 8: expected the same value as this key has above";
    assert_eq!(refusal("Mines: 2/01?/01?"), twice);
    assert!(refusal("01F/01?/Mines left: 1").contains("agrees with the cells and the other facts"));
    assert!(refusal("3x1x2/HHH").contains("agrees with the cells and the other facts"));
    let given = Reader::new().mines(Mines::Count(2)).read_snapshot(file("01?/01?").as_bytes());
    assert_eq!(given.unwrap().view().mines(), Mines::Count(1));
}

#[test]
fn a_fact_counts_in_any_spelling_and_format() {
    for fact in ["lives: 2", "LIVES = 2", "Time: 7  Lives: 2", "{\"lives\": 2}"] {
        assert_eq!(snapshot(&format!("01?/01?/{fact}")).view().lives(), 2, "{fact}");
    }
    assert_eq!(snapshot("3x2x1/HHH/HHH/topology: hex").view().shape().topology(), Topology::HEX);
}

#[test]
fn a_quoted_reply_and_a_won_game_are_read() {
    assert_eq!(shown(&snapshot("> 0 1 ?/> 0 1 ?")), "01./01.");
    let won = snapshot("1 F/1 1");
    assert_eq!((shown(&won), won.view().status()), ("1F/11".into(), Status::Won));
}

#[test]
fn a_stated_total_or_size_is_checked() {
    let mines = "line 1, column 8: the number of mines should be 3, but is 2";
    assert_eq!(read("Mines: 3\n*..\n..*"), mines);
    let rows = "line 1, column 7: the number of rows should be 3, but is 2";
    assert_eq!(read("Rows: 3\nColumns: 3\n*..\n..*"), rows);
    for board in ["4x3:u180", "?b=43&m=300", "04 03 00 02 03 00 00 01", "1 2\n**", "2x1x2\n??"] {
        assert_eq!(read(format!("Mines: 3\n{board}")), mines, "{board}");
    }
}

#[test]
fn two_boards_stay_two() {
    let both = [layout("*../...").into(), layout("..*/...").into()];
    for text in [
        "*..\n...\n\n..*\n...",
        r#"[["*..", "..."], ["..*", "..."]]"#,
        "*..\n\n...\n\n\n..*\n\n...",
        "```\n*..\n...\n```\n```\n..*\n...\n```",
    ] {
        assert_eq!(format::read_boards(text.as_bytes()).unwrap(), both, "{text}");
        assert_eq!(read(text), "the file holds 2 boards, not one");
    }
    assert_eq!(read("*..\n\n...\n\n..*"), "*../.../..*");
}

#[test]
fn a_topology_is_kept() {
    for text in [
        r#"{"topology": "hex", "layout": ["*..", "..."]}"#,
        "2 3\n*..\n...\ntopology: hex",
        "*..\n...\ntopology = hex",
        "Width: 3\nHeight: 2\nBoard:\n*00\n000\nTopology: hex",
        "?b=32&m=g0\ntopology: hex",
    ] {
        assert_eq!(read(text), "*../.../topology: hex", "{text}");
    }
}

#[test]
fn a_board_from_a_web_page_or_a_chat_is_read() {
    assert_eq!(read("*1_\n11_\n___".replace('_', "\u{a0}")), "*../.../...");
    assert_eq!(read(":zero: :one: ||:bomb:||\n:zero: :one: ||:one:||"), "..*/...");
}

#[test]
fn a_file_that_is_cut_is_refused() {
    for end in ["&m=", "&m", "&"] {
        assert!(read(format!("https://example.org/?b=3{end}")).ends_with("should be 96, but is 0"));
    }
    let rows = "line 2, column 9: the number of rows should be 8, but is 1";
    assert_eq!(read("Width: 8\nHeight: 8\nMines: 10\nB"), rows);
}
