//! Files as editors, spreadsheets and people leave them: the same board or a
//! message, and never another board.

use minegrid::format::{self, Format};
use proptest::prelude::*;

use crate::read;
use crate::support::program::{run, scratch_file};
use crate::support::{Dice, layout, seeded};

const ROWS: &str = "*......./......../...**.../.......*";

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

fn resavings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let mut files = vec![[b"Caf\xe9 final\n", text.as_bytes()].concat()];
    if cfg!(feature = "encoding") {
        files.extend([utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)]);
    }
    let texts = [
        marked,
        text.replace('\n', "\r"),
        text.replace('\n', "\r\r\n"),
        text.replace('\n', "\n\n"),
        text.trim_end_matches('\n').to_owned(),
        text.to_uppercase(),
        text.to_lowercase(),
        format!("\n\n{text}\n\n"),
        format!("```\n{text}```\n"),
        format!("# from the club\n{text}// the end\n"),
    ];
    let titles =
        ["My board", "*** Best board ever ***", "4x8: 4 mines", "2024-01-05", "Board:", "========"];
    files.extend(texts.map(String::into_bytes));
    files.extend(titles.map(|title| format!("{title}\n{text}").into_bytes()));
    files
}

#[test]
fn every_text_format_survives_editors() {
    for &format in Format::ALL.iter().filter(|&&format| format != Format::Mbf) {
        if format == Format::TathamMasked && !cfg!(feature = "tatham") {
            continue;
        }
        let clean = format::write_layout(&layout(ROWS), format).unwrap();
        for file in resavings(str::from_utf8(&clean).unwrap()) {
            assert_eq!(read(&file), ROWS, "{format}: {}", file.escape_ascii());
        }
    }
}

#[test]
fn utf16_without_a_mark_is_not_guessed() {
    assert!(format::read_layout(&utf16("*..\n...\n", u16::to_le_bytes)).is_err());
}

#[test]
fn cells_may_be_separated_lettered_or_numbered() {
    for file in [
        "* . .\n. . .",
        "  *..  \n  ...",
        "*\t.\t.\n.\t.\t.",
        "x,.,.\n.,.,.",
        "B; .; .;\n.; .; .;\n;;;",
        "Title,,\n\"X\",\".\",\".\"\n\".\",\".\",\".\"",
        "| b | . | . |\n| . | . | . |",
        "*\u{a0}.\u{a0}.\n. . .",
        "*10\n110",
        "* 1 .\n1 1 .",
        "x  \n   ",
        "3x2 board\n2\n*..\n...",
        "> ```*..\n> ...```",
        "[*][ ][ ]\n[ ][ ][ ]",
        "Row 1: * . .\nRow 2: . . .",
        "a,b,c\n1,0,0\n0,0,0",
        "array([[1., 0., 0.],\n [0., 0., 0.]])",
        "2,3\n*,.,.\n.,.,.",
    ] {
        assert_eq!(read(file), "*../...", "{file:?}");
    }
    assert_eq!(read(format!("8x4\n{}", layout(ROWS))), ROWS);
    assert_eq!(read("*,*\n*,*"), "**/**");
    assert_eq!(read("* *\n   "), "*.*/...");
    assert_eq!(read("*,,\n,,*"), "*../..*");
    assert_eq!(read("*1 1*"), "*...*");
}

#[test]
fn what_is_ambiguous_is_named_with_its_line_and_column() {
    let gap = "this gap may or may not be a cell; write `.` for each safe cell";
    for (file, place, cause) in [
        ("*..\n..\n...", "2, column 3", "the row's length is 2, but the board's width is 3"),
        ("*.\n...", "2, column 3", "the row's length is 3, but the board's width is 2"),
        ("*20\n110", "1, column 2", "the cell shows 2, but the mines around it make 1"),
        ("*.o.\n....", "1, column 3", "'o' is not a cell"),
        ("#..#\n.*..", "1, column 1", "'#' is not a cell"),
        ("oo*o\n****", "1, column 1", "'o' is not a cell"),
        ("--*-\n....\n....", "1, column 1", "'-' is not a cell"),
        ("…*\n....", "1, column 1", "'…' is not a cell"),
        ("..*. first row\n....", "1, column 6", "'f' is not a cell"),
        ("Top row: ..*..\n.....", "1, column 1", "'T' is not a cell"),
        ("..*.\n#..#", "2, column 1", "'#' is not a cell"),
        ("*.\n\x1b.", "2, column 1", "'\\u{1b}' is not a cell"),
        ("*.\nand more\n.*", "2, column 1", "expected a row, or a blank line between boards"),
        ("* ..\n. . .", "1, column 3", "expected one cell between two separators"),
        ("  o\n * ", "1, column 3", "'o' is not a cell"),
        ("*1\n11\n  11\n  1*", "3, column 1", gap),
        ("Title,\n,\n1,1\n*,1", "2, column 1", gap),
        ("*,,.\n.,,*", "1, column 3", gap),
        (" *\n\n *", "2, column 1", gap),
    ] {
        assert_eq!(read(file), format!("line {place}: {cause}"), "{file:?}");
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_row_with_a_typo_is_never_taken_for_a_title(seed: u64, typo in "[-a#o_/+'é9]") {
        let mut dice = Dice(seed);
        let (rows, cols) = (1 + dice.below(3), 2 + dice.below(9));
        let mut text = dice.board(rows, cols, 30, 0).replace('/', "\n");
        let at = dice.below(rows) * (cols + 1) + dice.below(cols);
        text.replace_range(at..=at, &typo);
        // Unless `*` and `.` are both left, `#`, `-` or `9` can be a part of another notation.
        prop_assume!(text.contains('*') && text.contains('.'));
        assert!(format::read_layout(text.as_bytes()).is_err(), "{text}");
    }
}

#[test]
fn the_console_takes_a_board_in_any_format() {
    let board = layout(&[ROWS; 2].join("/"));
    let titled = format!("\u{feff}Title\r\n{}", board.to_string().replace('*', "x"));
    let play =
        |name, file: Vec<u8>| run("console", &["--board", &scratch_file(name, file)], b"0 0\n");
    let binary = play("any.mbf", format::write_layout(&board, Format::Mbf).unwrap());
    assert!(binary.success && binary.output.contains("2 |     1 B B 1"), "{binary:?}");
    assert_eq!(play("any.txt", titled.into_bytes()).output, binary.output);
}
