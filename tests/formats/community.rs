//! Each format against its definition, and there and back.

use minegrid::format::{self, Board, Format, Place, ReadErrorKind, Reader, WriteError};
use minegrid::{MineLayout, Pos, Shape};
use proptest::prelude::*;

use crate::support::{Dice, layout, seeded};
use crate::{any_layout, read};

fn formats() -> impl Iterator<Item = Format> {
    Format::ALL.iter().copied().filter(|&f| cfg!(feature = "tatham") || f != Format::TathamMasked)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_format_reads_back_what_it_wrote_whether_named_or_guessed(seed: u64) {
        let layout = any_layout(&mut Dice(seed), 0);
        for format in formats() {
            let Ok(file) = format::write_layout(&layout, format) else {
                let is_too_full = format.to_string().starts_with("tatham") && layout.safe_count() < 9;
                assert!(is_too_full || (format == Format::Spoilers && layout.size().area() > 99));
                continue;
            };
            assert_eq!(format::read_layout(&file).as_ref(), Ok(&layout), "{format}");
            assert_eq!(Reader::new().format(format).read_layout(&file).as_ref(), Ok(&layout));
        }
    }

    #[test]
    fn plain_text_keeps_holes(seed: u64) {
        let layout = any_layout(&mut Dice(seed), 30);
        let file = format::write_layout(&layout, Format::Plain).unwrap();
        assert_eq!(format::read_layout(&file), Ok(layout));
    }
}

#[test]
fn each_format_puts_width_and_height_where_its_definition_does() {
    let rows = "...*/*.../....";
    let files: [(Format, &[u8]); 8] = [
        (Format::Plain, b"...*\n*...\n....\n"),
        (Format::Contest, b"3 4\n...*\n*...\n....\n0 0\n"),
        (Format::Exercism, b"   *\n*   \n    \n"),
        (Format::Mbf, &[4, 3, 0, 2, 3, 0, 0, 1]),
        (Format::MbfHex, b"04 03 00 02 03 00 00 01\n"),
        (Format::Mine, b"4x3x2\nHHH?\n?HHH\nHHHH\n"),
        (Format::Tatham, b"4x3n2:u180\n"),
        (
            Format::Rawvf,
            b"RawVF_Version: Rev5\nWidth: 4\nHeight: 3\nMines: 2\nBBBV: 5\nBoard:\n000*\n*000\n0000\nEvents:\n",
        ),
    ];
    for (format, file) in files {
        assert_eq!(format::write_layout(&layout(rows), format).unwrap(), file, "{format}");
        assert_eq!(read(file), rows, "{format}");
    }
}

#[test]
fn the_optional_parts_of_each_format_are_read() {
    for file in [
        "0403000200010300",
        "04 03 00 02\n\t03 00\n00 01",
        "LEVEL: Expert\n\nheight: 3\nwidth:4\n\nboard:\n000*\n\n*000\n0000\n\nEvents:\n0.0 lc (0 0)",
        "4x3:180",
        "4X3N2AX1Y2:1,2,U180",
        "4x3x2\n11hm\nMhhh\nhhhh\nMSG: saved\n",
        "4x3x2\nHHHF\n?HHH\nHHHH",
    ] {
        assert_eq!(read(file), "...*/*.../....", "{file}");
    }
}

#[test]
#[cfg(feature = "tatham")]
fn the_mask_of_a_game_id_matches_its_definition() {
    let layout = format::read_layout(b"7x4:u1234567").unwrap();
    assert_eq!(format::write_layout(&layout, Format::TathamMasked).unwrap(), b"7x4n12:m07fa650\n");
    assert_eq!(format::read_layout(b"7x4:m07fa650"), Ok(layout));
}

#[test]
fn a_file_of_several_boards_gives_all_or_an_error() {
    let mut boards =
        ["*.../..../....", "........./.*......."].map(|rows| Board::from(layout(rows)));
    let contest = format::write_boards(&boards, Format::Contest).unwrap();
    assert_eq!(format::read_boards(&contest).unwrap(), boards);
    assert_eq!(read(contest), "the file holds 2 boards, not one");

    boards[1].start = Some(Pos::new(0, 7));
    let ids = format::write_boards(&boards, Format::Tatham).unwrap();
    assert_eq!(ids, b"4x3n1:u800\n9x2n1:7,0,u00200\n");
    assert_eq!(format::read_boards(&ids).unwrap(), boards);

    let replay = format::write_layout(&boards[0].layout, Format::Rawvf).unwrap();
    assert_eq!(read(replay.repeat(3)), "the file holds 3 boards, not one");
}

#[test]
fn facts_count_above_and_below_a_board_in_rawvf() {
    let rawvf = "Width: 3\nHeight: 2\nFirstClick: protected\nBoard:\n*00\n000\n";
    let around = |fact: &str| [format!("{fact}\n{rawvf}"), format!("{rawvf}{fact}\n")];
    for text in
        around("Start: row 1, column 2").into_iter().chain(around("First click: row 1, column 2"))
    {
        assert_eq!(format::read_boards(text.as_bytes()).unwrap()[0].start, Some(Pos::new(1, 2)));
    }
    for text in ["Rows: 3", "Columns: 2", "Size: 4x4", "Mines: 2"].into_iter().flat_map(around) {
        let error = format::read_boards(text.as_bytes()).unwrap_err();
        assert!(["count", "expected"].contains(&error.code()), "{text}: {error}");
    }
}

#[test]
fn a_topology_above_a_board_in_rawvf_needs_no_colon() {
    for fact in ["Topology: hex", "topology = hex", "Topology hex"] {
        let text = format!("{fact}\nWidth: 3\nHeight: 2\nBoard:\n*00\n000\n");
        let layout = format::read_layout(text.as_bytes()).unwrap();
        assert_eq!(layout.shape().topology(), minegrid::Topology::HEX, "{fact}");
    }
}

#[test]
fn a_file_that_contradicts_itself_is_refused_at_the_fault() {
    for (file, message) in [
        ("2 3\n*..\n....", "line 3, column 4: the row's length is 4, but the board's width is 3"),
        ("3 2\n*.\n..\n0 0", "line 1, column 1: the number of rows should be 3, but is 2"),
        ("2 2\n**", "line 1, column 1: the number of rows should be 2, but is 1"),
        ("1 3\n*..\n...", "line 1, column 1: the number of rows should be 1, but is 2"),
        ("1 1\n*\n0 0\n1 1\n.", "line 4, column 1: expected nothing after the closing `0 0`"),
        ("0 5\n", "line 1, column 1: the board has no cells (it needs at least 1)"),
        ("03 02 00 02 01 01\n01 01", "line 2, column 1: the mine at (1, 1) is listed twice"),
        ("03 02 00 01 03 00", "line 1, column 13: column 3 is outside the board (columns 0 to 2)"),
        ("03 02 00 01 0g 00", "line 1, column 14: expected a hexadecimal digit"),
        ("03 02 00 01 0a 0", "line 1, column 16: expected two hexadecimal digits for each byte"),
        ("\x03\x02\0\x02\x01\x01\x01\x01", "byte 6: the mine at (1, 1) is listed twice"),
        (
            "\x03\x02\0\x02\x01\x01",
            "byte 2: the number of bytes in an MBF file with this mine count should be 8, but is 6",
        ),
        (
            "Width: 2\nHeight: 1\nMines: 2\nBoard:\n*0",
            "line 3, column 8: the number of mines should be 2, but is 1",
        ),
        ("Width: 2\nBoard:\n*0", "line 2, column 1: expected a `Height:` line above `Board:`"),
        ("Width: two\nBoard:\n*0", "line 1, column 8: expected a whole number"),
        (
            "Width: 2\nWidth: 3\nBoard:\n*0",
            "line 2, column 8: expected the same value as this key has above",
        ),
        ("4x3:u18", "line 1, column 6: the number of hexadecimal digits should be 3, but is 2"),
        ("3x3:u801", "line 1, column 8: expected no bit past the last cell"),
        ("4x3:0,3,u180", "line 1, column 5: row 3 is outside the board (rows 0 to 2)"),
        ("4x3:3,0,u180", "line 1, column 5: expected a first click on a safe cell, not on a mine"),
        ("4x3:u180\ny4x3:u180", "line 2, column 1: expected a game ID, such as 4x3n1:0,2,u100"),
    ] {
        assert_eq!(read(file), message, "{file:?}");
    }
}

#[test]
fn a_file_without_a_layout_says_what_it_is() {
    let saved = crate::support::game("*.").to_bytes();
    for (file, kind) in [
        (&b"9x9n10#12345"[..], ReadErrorKind::SeedOnly),
        (b"9x9n10:r10,u,0123", ReadErrorKind::SeedOnly),
        (b"3x1x1\n1HH", ReadErrorKind::PositionOnly),
        (&saved, ReadErrorKind::SavedGame),
        (b"", ReadErrorKind::NoBoard),
        (b"Dear all,\n  \n", ReadErrorKind::NoBoard),
    ] {
        assert_eq!(format::read_layout(file).unwrap_err().kind, kind);
    }
}

#[test]
fn look_alikes_are_told_apart() {
    // Numbered rows that look like a header, or like hexadecimal.
    assert_eq!(read("1 1\n* 1"), "../*.");
    assert_eq!(read("1x2x1"), ".*.*.");
    assert_eq!(read("1B10\n1110"), ".*../....");
    assert_eq!(read("0 0"), "..");
    assert_eq!(read("2 2\n1 1\n* 1\n0 0"), "../*.");
    assert_eq!(read("02 04\n1B10\n1110"), ".*../....");
    // MBF that starts like UTF-16.
    let widest = format::read_layout(&[255, 254, 0, 1, 254, 0]).unwrap();
    assert_eq!(widest.mine_positions().collect::<Vec<_>>(), [Pos::new(0, 254)]);
    let error = format::read_layout(&[255, 254, 0, 2, 254, 99, 254, 99]).unwrap_err();
    assert!(matches!(error.place, Some(Place::Byte { offset: 6, .. })));
    // Text with the very length that MBF would have with `..` as its mine count.
    let text = format!("{}\n", ".".repeat(738)).repeat(32);
    assert_eq!(text.len(), 4 + 2 * 0x2e2e);
    assert_eq!(format::read_layout(text.as_bytes()).unwrap().safe_count(), 32 * 738);
}

#[test]
fn from_str_reads_plain_text_alone() {
    assert_eq!("Title\r\nx .\r\n".parse(), Ok(layout("*.")));
    assert_eq!(" BB".parse::<MineLayout>().unwrap_err().kind, ReadErrorKind::AmbiguousGap);
    for other in ["1 2\n*.", "4x3:u180", " * \n   "] {
        assert!(other.parse::<MineLayout>().is_err(), "{other}");
    }
}

#[test]
fn a_claim_past_the_limit_or_the_file_is_refused_before_allocating() {
    for file in ["999999 999999\n*.", "999999x999999x1\nHH", "999999x999999:u00"] {
        let message = "line 1, column 1: 999998000001 cells are too many (at most 17179869184)";
        assert_eq!(read(file), message);
    }
    for (file, cause) in [
        ("131072 131072\n*.", "the row's length is 2"),
        ("131072x131072x1\nHH", "the row's length is 2"),
        ("131072x131072:u00", "should be 4294967296, but is 2"),
        ("Width:131072\nHeight:131072\nBoard:", "should be 131072, but is 0"),
    ] {
        assert!(read(file).contains(cause), "{}", read(file));
    }
    let limited = |cells, file: &[u8]| Reader::new().max_cells(cells).read_boards(file);
    for format in formats() {
        let file = format::write_layout(&layout("*.../..../...."), format).unwrap();
        let kind = limited(11, &file).unwrap_err().kind;
        assert!(
            matches!(kind, ReadErrorKind::TooManyCells { cells: 12, limit: 11, .. }),
            "{format}"
        );
        assert!(limited(12, &file).is_ok());
    }
    assert!(limited(3, b"1 2\n*.\n1 2\n.*").is_err(), "the limit is for all boards together");
}

#[test]
fn a_board_that_a_format_cannot_hold_is_a_typed_error() {
    for format in formats().filter(|format| ![Format::Plain, Format::Labelled].contains(format)) {
        let error = format::write_layout(&layout("*~"), format).unwrap_err();
        assert!(matches!(error, WriteError::Holes { .. }));
    }
    let wide = MineLayout::from_fn(Shape::rectangle(1, 256).unwrap(), |_| false).unwrap();
    let mut clicked = Board::from(layout("*........."));
    clicked.start = Some(Pos::new(0, 0));
    for (boards, format, message) in [
        (vec![wide.into()], Format::Mbf, "cannot hold a 1×256 board (at most 255×255)"),
        (vec![layout("*........").into()], Format::Tatham, "fewer than 9 safe cells"),
        (vec![clicked.clone(); 2], Format::Plain, "the plain format cannot hold 2 boards"),
        (vec![], Format::Contest, "the contest format cannot hold 0 boards"),
        (vec![clicked], Format::Tatham, "the first click at (0, 0) is not on a safe cell"),
    ] {
        assert!(format::write_boards(&boards, format).unwrap_err().to_string().ends_with(message));
    }
}
