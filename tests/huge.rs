//! The `huge` example, on boards that are not.

mod support;

use support::program::{run, scratch_file};

#[test]
fn it_floods_reports_and_draws() {
    let picture = scratch_file("opening.png", "");
    let flooded = run("huge", &["30", "2100", "0%", "--seed", "4", "--picture", &picture], b"");
    assert!(flooded.output.contains("63000 cells, seed 4\nplaced  0 mines"), "{flooded:?}");
    assert!(flooded.output.contains("opened  63000 cells (100.00%)"), "{flooded:?}");

    let file = std::io::BufReader::new(std::fs::File::open(picture).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    assert_eq!(reader.info().size(), (700, 10));
    let mut pixels = [0; 7000];
    reader.next_frame(&mut pixels).unwrap();
    assert_eq!(pixels, [255; 7000]);
}

#[test]
fn a_fraction_is_the_same_as_its_percentage() {
    let placed = |mines| {
        let output = run("huge", &["50", "50", mines, "--seed", "1"], b"").output;
        output.split_once(" mines in").unwrap().0.to_owned()
    };
    assert_eq!(placed("0.25"), placed("25%"));
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    for (arguments, cause) in [
        (["5", "5", "1.0"], "expected a count"),
        (["5", "5", "17"], "17 mines do not fit"),
        (["0", "5", "1%"], "has no cells"),
        (["1000000", "1000000", "0"], "too large"),
        (["5", "five", "0"], "\"five\""),
    ] {
        let refused = run("huge", &arguments, b"");
        assert!(!refused.success && refused.errors.contains(cause), "{refused:?}");
    }
}
