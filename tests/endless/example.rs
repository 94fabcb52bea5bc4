//! The program in which the solver plays.

use std::fs::File;
use std::io::BufReader;

use crate::support::program::{run, scratch_file};

#[test]
fn the_solver_makes_its_moves_and_draws_them() {
    // Around the nine cells at the origin lie only mines, so the second move is a flag.
    let path = scratch_file("endless.png", "");
    let output = run("endless", &["2", "--probability", "1", "--picture", &path], b"").output;
    assert!(output.starts_with("moves 2, open cells 9, flags 1, mines hit 0\n"), "{output}");
    let picture = png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
    assert_eq!(picture.info().size(), (90, 90));
}
